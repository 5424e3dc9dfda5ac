//! Up to each limit a program compiles, and past it the refusal says why.

use crate::{assert_refused, compiled, compiler, report};

#[track_caller]
fn assert_limit(limit: usize, source: impl Fn(usize) -> String, reason: &str) {
    let largest = compiled(&compiler(source(limit)));
    assert!(!largest.listing().is_empty());
    for size in [limit + 1, limit * 20] {
        assert_refused(&compiler(source(size)), reason);
    }
}

#[test]
fn nesting() {
    assert_limit(64, |depth| format!("? {}1{}", "ABS(".repeat(depth), ")".repeat(depth)), "nested more than 64 deep");
    assert_limit(200, |count| format!("? A{}", "+A".repeat(count)), "more than 200 operations deep");
    assert_limit(200, |count| format!("? {}A", "NOT ".repeat(count)), "more than 200 operations deep");
    assert_limit(100, |count| format!("{}END", "IF A THEN ".repeat(count)), "more than 100 THENs");
}

#[test]
fn sizes() {
    assert_limit(32767, |length| format!("? [\"{{{length}*heart}}\"]"), "at most 32767 characters");
    assert_limit(
        3000,
        |count| (0..count.min(3100)).map(|index| format!("v{index}=1\n")).collect(),
        "more than 3000 names",
    );
    assert_refused(&compiler(vec![b' '; (4 << 20) + 1]), "the limit of 4 MB");
    assert_refused(
        &compiler(format!("$define a$=[\"{{30000*heart}}\"]\n{}", "? @a$\n".repeat(600))),
        "more than 16 MB",
    );
}

#[test]
fn a_program_may_be_larger_than_the_ataris_memory() {
    let literal = format!("\"{}\"", "x".repeat(200));
    assert!(report(&compiler(format!("? {literal}\n").repeat(200))).contains("left out of the Atari's memory"));
    assert!(
        report(&compiler(format!("dim a(2000)\n{}", format!("? {literal}\n").repeat(120)))).contains("left out of")
    );
    assert_refused(&compiler(format!("? adr({literal})\n").repeat(200)), "do not fit in the Atari's memory");
}

#[test]
fn a_flood_of_errors_is_cut_off() {
    let errors = compiler("next\n".repeat(500)).compile().unwrap_err();
    assert_eq!(errors.iter().count(), 101);
    assert!(errors.to_string().contains("has 500 errors"));
}

#[test]
fn only_speed_and_recursion_need_the_optimiser() {
    let calls = "10 GOSUB 100:END\n100 N=N+1:RETURN";
    assert!(!compiled(&compiler(calls)).needs_optimiser());
    assert!(compiled(&compiler(calls).speed(tbc_runtime::Speed::Max)).needs_optimiser());
    assert!(compiled(&compiler("10 GOSUB 100:END\n100 N=N+1:IF N<9 THEN GOSUB 100\n110 RETURN")).needs_optimiser());
}

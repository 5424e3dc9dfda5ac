//! Saved programs, and the way back to them.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tbc_compiler::Compiler;

use crate::{assert_refused, case, case_bytes, compiled, compiler, listing, report};

/// Where the part that a header's pointer leads to is in the file.
fn offset(file: &[u8], pointer: usize) -> usize {
    usize::from(u16::from_le_bytes([file[2 * pointer], file[2 * pointer + 1]])) - 0x100 + 14
}

/// The name table, and the lines up to the direct-mode line.
fn names_and_lines(file: &[u8]) -> (&[u8], &[u8]) {
    (&file[14..offset(file, 2)], &file[offset(file, 4)..offset(file, 5)])
}

fn tokenized(source: impl Into<Vec<u8>>) -> Vec<u8> {
    compiled(&compiler(source)).tokenized().unwrap()
}

fn cases(group: &str, extension: &str) -> Vec<Compiler> {
    let paths = fs::read_dir(case(group)).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|own| own == extension)).map(Compiler::new).collect();
    assert!(!cases.is_empty());
    cases
}

/// Together these files hold every token.
#[test]
fn the_listing_of_a_saved_program_gives_the_originals_tokens() {
    for case in cases("tokenized", "tur") {
        let original = compiled(&case);
        let (theirs, ours) = (original.tokenized().unwrap(), tokenized(original.listing()));
        assert_eq!(names_and_lines(&ours), names_and_lines(&theirs), "{case:?}");
    }
}

#[test]
fn listings_survive_the_way_there_and_back() {
    for case in cases("language", "bas").iter().chain(&cases("tokenized", "lst")) {
        let original = compiled(case);
        let text = original.listing();
        assert_eq!(compiled(&compiler(text.as_str())).listing(), text, "{case:?}");
        let without_dashes = |text: &str| text.lines().filter(|line| !line.contains("--")).collect::<String>();
        let saved = compiled(&compiler(original.tokenized().unwrap()));
        assert_eq!(without_dashes(&saved.listing()), without_dashes(&text), "{case:?}");
    }
}

#[test]
fn unnumbered_statements_are_packed_into_lines() {
    let source = "a=1\nrem gone\nif a then ? 1\n? 2\ndata 3\n? 4\n#l\n? 5\n50\n60\n? 6";
    assert_eq!(listing(tokenized(source)), "0 A=1:IF A THEN ? 1\n1 ? 2:DATA 3\n2 ? 4\n3 # L:? 5\n50 --\n60 ? 6");
    assert_eq!(listing(tokenized("rem only")), "0 --");
    let lines = listing(tokenized("a=1\n".repeat(43)));
    assert_eq!(lines.lines().map(|line| line.matches("A=1").count()).collect::<Vec<_>>(), [21, 21, 1]);
}

#[test]
fn what_the_original_cannot_load_compiles_but_is_not_saved() {
    let many_names: String = (0..257).map(|index| format!("v{index}=1\n")).collect();
    let too_much = [
        (format!("a=adr(\"{}\")", "x".repeat(300)), "a saved line holds 255"),
        ("1 DATA 1\nDATA 2\n2 END".to_owned(), "need more line numbers"),
        (many_names, "257 names"),
        ("a=1\n".repeat(3000), "has room for"),
    ];
    for (source, reason) in too_much {
        let errors = compiled(&compiler(source)).tokenized().unwrap_err().to_string();
        assert!(errors.contains(reason), "{errors}");
    }
}

#[test]
fn protected_programs_are_read() {
    assert!(listing(case_bytes("forms/protected-names.bas")).contains("20 DIM V0$(40)"));

    let mut same_names = tokenized("1 A=1:B=2");
    same_names[15] = same_names[14];
    same_names[10..12].fill(0);
    assert_eq!(listing(same_names), "1 A=1:A_1=2");

    let mut endless = tokenized("1 ? 1\n2 END");
    let length = offset(&endless, 5) - 4;
    endless[length] = 0;
    assert_eq!(listing(endless), "1 ? 1\n2 END");
}

#[test]
fn a_constant_of_ten_digits_is_listed_exactly() {
    let mut file = tokenized("1 ? 12.3456789");
    let last_pair = offset(&file, 5) - 2;
    file[last_pair] = 0x91;
    assert_eq!(listing(file), "1 ? (12.3456789+1E-08)");
}

#[test]
fn tokens_that_make_no_statement_are_a_bad_line() {
    let mut file = tokenized("1 ? 1\n2 POKE 1,2");
    let comma = offset(&file, 5) - 9;
    file[comma] = 0x15;
    assert!(report(&compiler(file.clone())).contains("error 17"));
    assert_eq!(listing(file), "1 ? 1\n2 ERROR- POKE 1;2");
}

#[test]
fn damage_is_named() {
    let file = tokenized("10 A=1\n20 END");
    for length in 4..file.len() {
        assert_refused(&compiler(&file[..length]), "is cut short");
    }
    let line = offset(&file, 4);
    let faults = [
        (9, 0xFF, "contradicts itself"),
        (line + 2, 0xF0, "line 10 has an impossible length"),
        (line + 3, 0x02, "a statement of impossible length"),
        (line + 4, 0x7F, "the unknown statement $7F"),
        (line + 5, 0x85, "variable 6, and there are only 1"),
        (line + 6, 0x7E, "the unknown token $7E"),
    ];
    for (place, byte, reason) in faults {
        let mut damaged = file.clone();
        damaged[place] = byte;
        assert_refused(&compiler(damaged), reason);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(200) })]

    #[test]
    fn damaged_files_are_refused_or_list_as_valid_programs(
        name in prop::sample::select(vec!["tokenized/saved-expressions.tur", "tokenized/listed-structure.lst", "forms/free-form.bas"]),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut file = case_bytes(name);
        for (place, byte) in changes {
            *place.get_mut(&mut file) = byte;
        }
        match compiler(file).compile() {
            Ok(accepted) => prop_assert!(compiler(accepted.listing()).compile().is_ok(), "{}", accepted.listing()),
            Err(errors) => prop_assert!(errors.to_string().contains("error")),
        }
    }
}

//! The wording of errors and warnings.

use insta::assert_snapshot;

use crate::{compiler, report};

/// Numbers the lines, and compiles them together.
fn numbered(lines: &[&str]) -> String {
    report(&compiler((1..).zip(lines).map(|(index, line)| format!("{index}0 {line}\n")).collect::<String>()))
}

#[test]
fn statements() {
    assert_snapshot!(numbered(&[
        "PRNT \"HI\":? 1",
        "RANDOMIZE",
        "? 1:",
        "? 1::? 2",
        "IF A THEN",
        "IF A THEN B",
        "IF A GOTO 10",
        "IF A THEN ? 1 ELSE ? 2",
        "END IF",
        "NEXT",
        "NEXT I,J",
        "FOR I=1TOBSTEP2:FOR I=A 9",
        "ON A GO TO 10",
        "? 1:PROC A",
        "POKE 1:POKE 1,2,3:SOUND 1;2",
        "OPEN 1,4,0,\"K:\"",
        "INPUT A(1):GET A$",
        "DIM A:DIM B$(1,2)",
        "? \"A\" B",
        "A=1 ' why",
        "A=1 B=2",
        "GOTO #START",
    ]));
}

#[test]
fn expressions() {
    assert_snapshot!(numbered(&[
        "? 1E0;:? 1E99",
        "? $12345",
        "A$=B$+C$",
        "A$=1:A=\"1\"",
        "? (1+2:? 1+2)",
        "? 1+",
        "? TIMER",
        "? SIN X",
        "? LEN(1):? INSTR(A$)",
        "? A(1,2,3)",
        "IF A==1 THEN 10",
        "A%=1",
        "IF THEN 10",
        "? \"€→\"",
    ]));
}

#[test]
fn free_form() {
    let lines = [
        "$import \"x\"",
        "$define a",
        "$define b$ = 1",
        "$define c = 1",
        "$options fast",
        "? @none:? c",
        "? [\"{hart}\"]",
        "exec p, 1, 2",
        "exec p, \"one\"",
        "exec q, 1",
        "proc p, n",
        "proc r, s$",
        "40000 end",
        "5",
        "? 1",
        "5 ? [\"open",
    ];
    assert_snapshot!(report(&compiler(lines.join("\n"))));
}

#[test]
fn warnings() {
    assert_snapshot!(numbered(&[
        "GOTO 15:TRAP 999:TRAP 40000",
        "EXEC NOWHERE:GO# P",
        "A$=\"X\":? B(1);MID$(1,2)",
        "X=ADR(\"{data}\")",
        "? \"\\41\"",
        "PRINTED=0",
        "LET NOTES=1:? NOTES",
        "LIST:SAVE \"D:X\":DOS",
        "RUN \"D:NEXT.BAS\"",
        "FOR I=1 TO 2:WHILE 1:IF A",
        "PROC P",
        "? 1\n120 ? 2\nREADY",
    ]));
}

#[test]
fn whole_files() {
    let files: [&[u8]; 10] = [
        b"\x1B[32m10 END\x1B[0m",
        b"10 ? \"A LONG\nLINE\"\n20 ? 2\n30 ? 3",
        b"",
        b"' only a comment",
        b"\xFF\xFF\x00\x06\x01\x06\x60\x60",
        b"PK\x03\x04",
        b"\x01\x02\x03\x04\x05\x06\x07\x08\x10\x11\x12",
        b"\xFF\xFE1\0\x20",
        b"10 ? 1\x9B20 ? 2\n30 ? 3\x9B",
        "10 ? \"caf\u{E9}\"".as_bytes(),
    ];
    assert_snapshot!(files.map(|file| report(&compiler(file))).concat());
}

#[test]
fn a_place_far_along_a_line_keeps_its_column() {
    let text = report(&compiler(format!("10 {}NEXT{}", "A=1:".repeat(500), ":A=1".repeat(500))));
    assert!(text.contains("test.bas:1:2004") && text.contains("^^^^ in BASIC line 10") && text.len() < 600, "{text}");
}

#[test]
fn colour_is_optional() {
    let errors = compiler("10 NEXT").compile().unwrap_err();
    assert_eq!([true, false].map(|color| errors.render(color).contains('\x1B')), [true, false]);
    assert_eq!(
        errors.iter().next().unwrap().to_string(),
        "test.bas:1:4: NEXT needs the variable of its FOR (BASIC line 10)"
    );
}

#[test]
fn fast_basic_gets_one_hint() {
    let report = crate::report(&crate::compiler("data a() byte = 1,2\ninc x\nif x\nelif y\nendif\n"));
    assert_eq!((report.matches("error:").count(), report.contains("FastBasic")), (1, true), "{report}");
}

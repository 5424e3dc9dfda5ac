//! How statements are read: the original's rules, and tbxl-parser's extensions.

use std::fs;

use tbc_compiler::{Compiler, Dialect};

use crate::{assert_refused, compiled, compiler, listing, report, without_escapes_comment};

#[track_caller]
fn assert_reads(pairs: &[(&str, &str)]) {
    for (written, understood) in pairs {
        assert_eq!(listing(*written), *understood, "{written}");
    }
}

#[test]
fn a_statement_is_the_first_keyword_that_fits() {
    assert_reads(&[
        ("1.A", "1 REM A"),
        (
            "1 E.\"D:X\":P.#1,2,3:DEL.\"D:X\":DO.:END.:ENDP.",
            "1 ENTER \"D:X\":POINT #1,2,3:DELETE \"D:X\":DOS:ENDIF:ENDPROC",
        ),
        ("1FORI=1TO5STEP2:NEXTI", "1 FOR I=1 TO 5 STEP 2:NEXT I"),
        ("1 IFNOTA THEN?7MOD4;ERROR1", "1 IF NOT A THEN ? 7 MOD 4;ERR OR 1"),
        ("1 PRINT.5;$ff;1e2;%3", "1 PRINT 0.5;$FF;100;%3"),
        ("1 ? \"A\"\"B\";\"open", "1 ? \"A\"\"B\";\"open\""),
        ("1 DATA a:b\n2 TIME$ = \"0\"", "1 DATA a:b\n2 TIME$= \"0\""),
        ("1 INPUT NOTE:LOCATE 1,2,TIMER", "1 INPUT _NOTE:LOCATE 1,2,_TIMER"),
        ("1 SINE=STEPS+TOTAL", "1 SINE=STEPS+TOTAL"),
    ]);
}

#[test]
fn lines_are_sorted_and_unnumbered_ones_follow_on() {
    assert_reads(&[
        ("20 ? 2\n10 ? 0\n10 ? 1\n30 ? 3\n30", "10 ? 1\n20 ? 2"),
        ("? 0\n20 ? 2\n? 3\n10\n? 1", "? 0\n10\n? 1\n20 ? 2\n? 3"),
        ("1E3 END", "1000 END"),
        ("? 1:proc a\n:endproc", "? 1\nPROC A\nENDPROC"),
    ]);
}

#[test]
fn a_name_may_begin_with_a_keyword() {
    assert_reads(&[
        ("1 DONE=3:MOVES=1", "1 LET DONE=3:LET MOVES=1"),
        ("1 PRINTED=0:LETTER=8:REMAIN=9", "1 PRINT ED=0:LET TER=8:REM AIN=9"),
        ("printed=0:letter=8:remain=9", "LET PRINTED=0:LET LETTER=8:LET REMAIN=9"),
        ("ifa=1then?\nrem=====", "IF A=1 THEN ?\nREM ====="),
    ]);
    for (source, dialect, understood) in
        [("1 PRINTED=0", Dialect::FreeForm, "1 LET PRINTED=0\n"), ("PRINTED=0", Dialect::Original, "PRINT ED=0\n")]
    {
        assert!(report(&compiler(source)).contains("--dialect"));
        let settled = compiled(&compiler(source).dialect(dialect));
        assert_eq!((settled.listing().as_str(), settled.warnings().is_empty()), (understood, true));
    }
}

#[test]
fn a_reading_that_is_dropped_leaves_no_names() {
    let saved = compiled(&compiler("1 DONE=3:PRINTED=0")).tokenized().unwrap();
    assert!(saved[14..].starts_with(b"DON\xC5E\xC4\0"));
}

#[test]
fn options_change_the_mode_from_their_line_on() {
    let source = "$ options optimize, mode=default\n? error1\n$options mode = extended, optimize=-commute+if_goto\n? error1;timer;not a";
    assert_eq!(listing(source), "? ERR OR %1\n? _ERROR1;_TIMER;NOT A");
    assert_eq!(listing("$options mode=compatible\nprinted=0"), "PRINT ED=0");
    assert_refused(&compiler("$options mode=extended\nprinta"), "`printa` is not a statement");
}

#[test]
fn definitions_and_extended_strings() {
    assert_reads(&[
        ("$define A = $2C0\n$define b=-1.5\n$define s$ = \"x:y\" ' why\n? @a;2*@B;@S$", "? $02C0;2*(-1.5);\"x:y\""),
        ("? [\"{2*ball}~A{heart}~\\41\\{\"\n {eol}\"]:end", r#"? "\14\14\C1\80A\7B""\9B \9B":END"#),
        ("' one\nif a then ' two", "' one\nIF A THEN --"),
    ]);
}

#[test]
fn parameters_and_locals_become_variables_of_their_own() {
    let source = "p_a=1\nexec p, a, \"x\"\nproc p, a, b$(9); c\nif a then endproc\nc=a+len(b$)+d\nendproc\nc=a";
    let expanded = [
        "DIM P_B$(9)",
        "P_A=1",
        "P_B$=\"x\":P_A_3=A:EXEC P",
        "PROC P",
        "IF P_A_3 THEN ENDPROC",
        "P_C=P_A_3+LEN(P_B$)+D",
        "ENDPROC",
        "C=A",
    ];
    assert_eq!(listing(source).lines().map(str::trim).collect::<Vec<_>>(), expanded);
}

#[test]
fn files_are_included_from_beside_the_listing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, included) = (folder.path().join("main.bas"), folder.path().join("Data.bin"));
    fs::write(&included, b"\x00\x9B1,2,3").unwrap();
    fs::write(&path, "$incbin a$, \"Data.bin\"\n$incbin b$, \"Data.bin\", 1, $2\n? @a$;@b$\n$incdata \"Data.bin\", 2")
        .unwrap();
    let result = compiled(&Compiler::new(&path));
    assert_eq!(without_escapes_comment(&result), "? \"\\00\\9B1,2,3\";\"\\9B1\"\nDATA 1,2,3");
    assert_eq!(result.files_read(), [path.clone(), included.clone()]);

    for (directive, reason) in
        [("\"none\"", "there is no such file"), ("\"Data.bin\", 5, 3", "it has 2 bytes from offset 5")]
    {
        fs::write(&path, format!("$incdata {directive}")).unwrap();
        assert_refused(&Compiler::new(&path), reason);
    }
    fs::write(&included, vec![0; 40_000]).unwrap();
    fs::write(&path, "$incdata \"Data.bin\"").unwrap();
    assert_refused(&Compiler::new(&path), "the limit is 32767 bytes");
}

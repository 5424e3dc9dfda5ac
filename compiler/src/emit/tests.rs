//! Each snapshot holds a listing and the Rust for it, so that a change reads as before and after.

use crate::Compiler;

fn rust(listing: &str) -> String {
    Compiler::new("test.bas").contents(listing.as_bytes()).compile().unwrap_or_else(|errors| panic!("{errors}")).rust()
}

/// The listing, and the generated functions without the tables around them.
fn side_by_side(listing: &str) -> String {
    format!("{listing}{}", functions(&rust(listing)))
}

fn functions(rust: &str) -> &str {
    rust.split_once("use tbc_runtime::basic::*;\n").unwrap().1.split_once("mod tables").unwrap().0
}

macro_rules! snapshots {
    ($($name:ident: $listing:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::assert_snapshot!(side_by_side(&$listing.lines().map(|line| line.trim().to_owned() + "\n").collect::<String>()));
        }
    )*};
}

snapshots! {
    loops_and_branches: "10 REM Counts down in steps
        20 FOR ROW=20 TO 0 STEP -2:N=ROW
        30 WHILE N>3:N=N DIV 2:WEND
        40 IF N=1
        50 ? \"ONE\"
        60 ELSE
        70 REPEAT :N=N-1:UNTIL N<0
        80 ENDIF
        90 NEXT ROW
        100 DO :IF STRIG(0)=0 THEN EXIT
        110 LOOP",
    procedures_and_subroutines: "10 EXEC DRAW_SHIP:GOSUB 100:ON STICK(0)-12 GOSUB 100,200:END
        20 REM The ship is player 0
        30 PROC DRAW_SHIP
        40 POKE 53248,X:POKE 704+X MOD 4,2*16+8:DL=DPEEK(560)
        50 ENDPROC
        100 FOR I=1 TO 9:IF PEEK(DL+I)=65 THEN POP :RETURN
        110 NEXT I:RETURN
        200 X=X/-3.5+0.25:RETURN",
    goto_loops_and_skips: "10 N=1
        20 IF N MOD 3=0 THEN 50
        30 IF N MOD 5=0 THEN 60
        40 ? N:GOTO 60
        50 ? \"FIZZ\"
        60 N=N+1:IF N<=15 THEN 20",
    a_trap_resumes_in_nested_code: "10 DO
        20 TRAP 40:LEVEL=1
        30 INPUT LEVEL
        40 TRAP 40000:FOR I=1 TO LEVEL:? I:NEXT I
        50 LOOP",
    a_computed_jump_with_few_targets: "10 DELAY=200:GOSUB DELAY:GOTO 100+10*RAND(2)
        100 ? \"HEADS\":END
        110 ? \"TAILS\":GOTO 100+10*RAND(3)
        200 PAUSE 10:RETURN",
    dispatch_stays_in_the_tangled_subroutine: "10 FOR I=1 TO 3:GOSUB 100:NEXT I:END
        100 IF RAND(2) THEN 120
        110 ? \"A\":IF RAND(2) THEN RETURN
        120 ? \"B\":GOTO 110",
    the_stack_decides_where_nothing_is_proved: "10 INPUT N:GOSUB N
        20 FOR I=1 TO 2:IF I=N THEN GOTO N*N
        30 NEXT I:RETURN",
    counted_loops_and_chains: "for row = 0 to 9
        for shade = 14 to 0 step -2: poke 712, shade: next shade
        if row < 3
        print \"TOP\"
        else
        ' the rest
        if row < 6
        print \"MIDDLE\"
        else
        print \"BOTTOM\"
        endif
        endif
        next row
        for x = 0 to 319: plot x, 5: next x
        while strig(0): pause 1: wend",
    constants_locals_and_parameters: "$define topSpeed = 12
        width = 40: score = 0
        exec moveRocks, 3: exec moveRocks, stick(0)
        print score: end
        proc moveRocks, count; left
        left = width - count
        if left > @topSpeed then score = left
        poke 53248 + count, left
        endproc",
    literals_with_an_address: "10 MOVE ADR(\"\\18\\3C\\7E\"),1536,3:SHIP=ADR(\"ABCD\")
        20 FOR I=0 TO 3:POKE 704+I,PEEK(SHIP+I):NEXT I",
    strings_and_names_that_rust_reserves: "10 DIM NAME$(10),TYPE(3):NAME$=\"ABC\":LET MATCH=LEN(NAME$)
        20 NAME$(MATCH+1)=CHR$(TYPE(1)+PEEK(PEEK(88))):IF NAME$(2,2)<\"C\" THEN EXEC MAIN
        30 END
        40 PROC MAIN:_=1/3:ENDPROC",
}

#[test]
fn rust_stands_in_for_a_procedure() {
    let listing = "exec beep, 3, \"A\"\nlives = lives + 1\nend\nproc beep, pitch, name$(5)\nendproc\n";
    let compiler = Compiler::new("test.bas").contents(listing.as_bytes()).expose("lives");
    let rust = compiler.bind_proc("beep", "crate::beep").compile().unwrap().rust();
    insta::assert_snapshot!(format!("{listing}{}", functions(&rust)));
}

#[test]
fn a_wrong_binding_is_an_error_in_the_users_terms() {
    let compiler = Compiler::new("test.bas").contents(&b"10 SCORE=USR(1536):EXEC BEEP\n20 PROC BEEP:ENDPROC"[..]);
    let compiler = compiler.expose("scroe").bind_proc("BEEB", "crate::beep").bind_usr(1537, "f(); crate::g");
    insta::assert_snapshot!(compiler.compile().unwrap_err());
}

#[test]
fn the_explanation_names_the_statements_to_change() {
    let listing = "10 TRAP 40:HALF=STICK(0)/2\n20 FOR I=1 TO 9:INPUT N\n30 GOTO N*N\n40 ? HALF:NEXT I\n";
    let compiled = Compiler::new("test.bas").contents(listing.as_bytes()).compile().unwrap();
    insta::assert_snapshot!(compiled.explanation());
}

#[test]
fn the_output_is_the_same_on_every_run_and_has_no_unsafe() {
    let listing = (1..300)
        .map(|line| format!("{line} TRAP {}:IF A>{line} THEN GOSUB {}\n", line * 7 % 299 + 1, line * 31 % 299 + 1));
    let listing = listing.collect::<String>() + "300 FOR I=1 TO A:RETURN\n";
    let first = rust(&listing);
    assert_eq!(first, rust(&listing));
    assert!(!first.contains("unsafe"));
}

#[test]
fn only_a_long_program_is_shared_out_among_modules() {
    let modules = |lines: usize, bound: &str| {
        let jumps = (1..lines).map(|line| format!("{line} ? A:A=A+1:IF A>{line} THEN {}\n", line * 7 % lines + 1));
        let listing = jumps.collect::<String>() + &format!("{lines} EXEC BEEP:END\n999 PROC BEEP:ENDPROC\n");
        let compiler = Compiler::new("test.bas").contents(listing.as_bytes()).bind_proc("beep", bound);
        let rust = compiler.compile().unwrap().rust();
        (rust.matches("mod parts_").count(), super::has_modules_of_parts(&rust))
    };
    assert_eq!([100, 300].map(|lines| modules(lines, "crate::beep")), [(0, false), (2, true)]);
    assert_eq!(modules(300, "super::beep"), (0, false));
}

use tbc_compiler::Compiler;

/// Each message with its hint.
fn said(compiler: Compiler) -> Vec<String> {
    let diagnostics = compiler.compile().map_or_else(|errors| errors, |compiled| compiled.warnings().clone());
    diagnostics.iter().map(|it| format!("{}; {}", it.message(), it.hint().unwrap_or_default())).collect()
}

fn check(text: &str) -> Vec<String> {
    said(Compiler::new("test.bas").contents(text))
}

#[test]
fn each_slip_draws_one_warning() {
    let slips = [
        ("score=1\n? scroe", "SCROE is never set, so it is always 0; did you mean SCORE?"),
        ("? lives", "LIVES is never set"),
        ("exec drow\nend\nproc draw\nendproc", "there is no PROC DROW; did you mean DRAW?"),
        ("#again\ngo# agian", "there is no label AGIAN; did you mean AGAIN?"),
        ("dim name$(9)\n? nane$", "the string NANE$ is never dimensioned; did you mean NAME$?"),
        ("dim a(5)\na(6)=1", "6 is outside `DIM A(5)`"),
        ("dim m(2,3)\n? m(1,4)", "4 is outside `DIM M(2,3)`"),
        ("dim a$(5)\n? a$(0)", "0 is outside `DIM A$(5)`; it goes from 1 to 5 there, and anything else is error 5"),
        ("poke 704,300", "POKE's value goes from 0 to 255, and this is 300"),
        ("? peek(-1)", "PEEK's address goes from 0 to 65535, and this is -1"),
        ("sound 4,1,10,8", "SOUND's voice goes from 0 to 3"),
        ("setcolor 5,1,1", "SETCOLOR's register goes from 0 to 4"),
        ("if a then ? 1:else:? 2", "an IF with THEN has no ELSE"),
        ("for i=1 to 2\nnext i\nfor j=1 to 2\nnext j\nfor i=1 to 2\nnext j", "this NEXT J meets FOR I"),
        ("for i=1 to 2\nnext j\nfor i=1 to 2\nnext i", "this NEXT J meets FOR I"),
        ("next k", "there is no FOR K"),
    ];
    for (text, start) in slips {
        let said = check(text);
        assert!(said.len() == 1 && said[0].starts_with(start), "{text}: {said:?}");
    }
}

#[test]
fn what_programs_do_on_purpose_draws_none() {
    let habits = [
        "n1=1:poke 77,n0:? z,zero",
        "read lives:get key:locate 1,1,under:input level:? lives,key,under,level:data 1",
        "dim a$(1):dpoke dpeek(134)+4,99:? a$(50),score",
        "input n:dim a(n):a(99)=1",
        "dim a(5),b$(5):a(5)=1:b$(5,5)=\"x\":poke 65535,255.4:sound 3,300,10,8",
        "for i=1 to 9:for j=1 to 9:if j=i then next i:end\nnext j:next i",
        "for i=1 to 9:if i=5 then next i\nif i=6 then next i",
        "if a then if b:? 1:else:? 2:endif",
        "if a\nif b then ? 1:else\n? 2\nendif",
    ];
    for text in habits {
        assert_eq!(check(text), [""; 0], "{text}");
    }
    assert_eq!(said(Compiler::new("test.bas").contents("? level").expose("level")), [""; 0]);
}

#[test]
fn an_error_hides_only_what_its_line_might_put_right() {
    let said = check("10 DIM A(5:SCORE=)\n20 POKE 704,300\n30 ? A(1),SCORE:WHILE 1\n40 WEND 7\n50 GOTO 99");
    let warnings: Vec<_> = said.iter().filter(|it| it.contains("POKE's") || it.contains("no line 99")).collect();
    assert!(warnings.len() == 2 && said.iter().all(|it| !it.contains("never") && !it.contains("has no")), "{said:?}");
}

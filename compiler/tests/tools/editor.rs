use std::path::Path;

use tbc_compiler::editor::{Document, Edit, Position};

const CHEESE: &str = include_str!("../../../examples/cheese.bas");

fn document(text: &str) -> Document {
    let path = Path::new("nowhere/at/all.bas");
    Document::open(path, &[(path.to_owned(), text.to_owned())].into())
}

/// The document, and the place of the `|` that is taken out of it.
fn with_cursor(marked: &str) -> (Document, Position) {
    let before = marked.split_once('|').unwrap().0;
    let column = before.rsplit('\n').next().unwrap().encode_utf16().count() as u32;
    (document(&marked.replacen('|', "", 1)), Position { line: before.matches('\n').count() as u32, column })
}

fn edited(text: &str, mut edits: Vec<Edit>) -> String {
    let mut lines: Vec<Vec<u16>> = text.split('\n').map(|line| line.encode_utf16().collect()).collect();
    edits.sort_by_key(|edit| std::cmp::Reverse(edit.extent.start));
    for Edit { extent, text } in edits {
        lines[extent.start.line as usize]
            .splice(extent.start.column as usize..extent.end.column as usize, text.encode_utf16());
    }
    lines.iter().map(|line| String::from_utf16(line).unwrap()).collect::<Vec<_>>().join("\n")
}

fn renamed(marked: &str, name: &str) -> Result<String, String> {
    let (document, cursor) = with_cursor(marked);
    document.rename(cursor, name).map(|edits| edited(&marked.replacen('|', "", 1), edits))
}

#[test]
fn renaming_finds_every_mention_and_no_other() {
    let cases = [
        ("10 F.I|=1TO9:?I;I$;\"I\":N.I:REM I\n20 DIMI$(1)", "K", "10 F.K=1TO9:?K;I$;\"I\":N.K:REM I\n20 DIMI$(1)"),
        ("dim a|$(9):a$(1,2)=a$:a=1", "word$", "dim word$(9):word$(1,2)=word$:a=1"),
        (
            "on x exec p, q|\nproc p\nendproc\nproc q:exec q\nendproc",
            "r",
            "on x exec p, r\nproc p\nendproc\nproc r:exec r\nendproc",
        ),
        ("#a|\ntrap #a:on 1 go# a:go# a", "b", "#b\ntrap #b:on 1 go# b:go# b"),
        ("x=1:exec p,x\nproc p,x;s$(3),y\ny=x|\nendproc", "n", "x=1:exec p,x\nproc p,n;s$(3),y\ny=n\nendproc"),
        (
            "10 IF A THEN 20\n20| ON A GOSUB 10,20:RESTORE 20:? 20",
            "25",
            "10 IF A THEN 25\n25 ON A GOSUB 10,25:RESTORE 25:? 20",
        ),
        ("\u{FEFF}? \"♥…\u{200B}\";a:a|=1\r\n? a:' 🧀", "b", "\u{FEFF}? \"♥…\u{200B}\";b:b=1\r\n? b:' 🧀"),
        ("10 A|=1\u{9B}20 ? A\u{9B}", "B", "10 B=1\u{9B}20 ? B\u{9B}"),
    ];
    for (before, name, after) in cases {
        assert_eq!(renamed(before, name).as_deref(), Ok(after));
    }
}

#[test]
fn a_renaming_that_would_change_the_program_is_refused() {
    let cases = [
        ("a|=1:b=2", "b", "in use"),
        ("10 A|=1:? A", "NOTES", "keyword"),
        ("10 A|=1", "PRINTED", "keyword"),
        ("a|=1", "two words", "letters"),
        ("a|=1:? a+", "b", "cannot be read"),
        ("10| ? 1\n20 ? 2", "30", "move"),
        ("10| ? 1\n20 ? 2", "20", "in use"),
        ("10| DATA 1\n20 RESTORE 12", "15", "move"),
        ("10| GOTO X*10", "5", "works out its line"),
        ("10| END", "40000", "32767"),
    ];
    for (text, name, reason) in cases {
        assert!(renamed(text, name).is_err_and(|why| why.contains(reason)), "{text}: {:?}", renamed(text, name));
    }
}

#[test]
fn formatting_changes_only_the_indentation() {
    let format = |text: &str| edited(text, document(text).formatting("  "));
    let flat: String = CHEESE
        .lines()
        .map(|line| {
            line.split_once(' ').map_or(line.to_owned(), |(number, rest)| format!("{number} {}", rest.trim_start()))
                + "\n"
        })
        .collect();
    assert_eq!(format(&flat).lines().zip(CHEESE.lines()).find(|(made, written)| made != written), None);
    let wanted = "proc p,s$(2)\n  ' why\n  for i=1 to 2\n    if a then next i:endproc\n    if b\n      endproc\n    else\n      ?  1 :' so\n    endif\n  next i\nendproc\n";
    assert_eq!(format(&wanted.lines().map(|line| format!("\t{}\n", line.trim_start())).collect::<String>()), wanted);
}

#[test]
fn completion_suits_the_place() {
    let words = |marked: &str| {
        let (document, cursor) = with_cursor(&format!("dim name$(5):Score=1\n#top\nproc draw\nendproc\n{marked}"));
        document.completions(cursor).into_iter().map(|it| it.word).collect::<Vec<_>>()
    };
    let has = |marked, word: &str| words(marked).contains(&word.to_owned());
    assert!(has("gra|", "graphics") && has("if a then |", "poke") && has("? 1:|", "Score") && !has("|", "peek"));
    assert!(has("x=1+pe|", "peek") && has("? na|", "name$") && !has("? |", "graphics"));
    assert_eq!(
        [words("exec |"), words("on x exec draw,d|"), words("go# t|"), words("trap #|")].concat(),
        ["draw", "draw", "top", "top"]
    );
    assert_eq!([words("? \"a:|"), words("rem a:|"), words("? 1 ' |"), words("data a,|")].concat(), [""; 0]);
}

#[test]
fn hover_explains_words_and_addresses() {
    let cases = [
        ("PO|S. 1,2", "POSITION x, y"),
        ("? INS|TR(\"a\",\"b\")", "INSTR(text$, sought$, [skip])"),
        ("? 1 M|OD 2", "what is left"),
        ("? PEEK(532|52)", "**P0PF**"),
        ("POKE 532|52,1", "**HPOSM0**"),
        ("? PEEK(2|0)", "**RTCLOK+2**"),
        ("C=$2C0:POKE |C+1,0", "player and missile 0"),
        ("10 GOTO 2|0\n20 END", "20 END"),
        ("1|0 A=1", "cycles"),
    ];
    for (marked, words) in cases {
        let (document, cursor) = with_cursor(marked);
        assert!(
            document.hover(cursor).is_some_and(|(_, text)| text.contains(words)),
            "{marked}: {:?}",
            document.hover(cursor)
        );
    }
    let (document, cursor) = with_cursor("POKE 15|36,712");
    assert_eq!(document.hover(cursor), None);
}

#[test]
fn half_typed_text_survives_every_question() {
    let text = "$define n=2\n10 dim a$(@n):if a then 10\nproc p,x,s$(3);y:on x go# l,m\n? [\"♥\n…\"];a$(1)+:for i=1to2:n.i\n#l:exec p,1,\"\":endproc\n\u{C}poke 20+peek(1),-1";
    for (end, _) in text.char_indices() {
        for text in [&text[..end], &text[end..]] {
            let document = document(text);
            _ = (document.notes(), document.outline(), document.formatting("  "));
            let last = text.matches('\n').count() as u32;
            for position in
                [0, last].into_iter().flat_map(|line| (0..32).step_by(3).map(move |column| Position { line, column }))
            {
                _ = (document.hover(position), document.completions(position), document.rename(position, "5"));
                assert!(document.references(position, true).iter().all(|it| it.start <= it.end && it.end.line <= last));
            }
        }
    }
}

#[test]
fn the_extension_colours_every_keyword() {
    let grammar = include_str!("../../../editors/vscode/turbobasic.tmLanguage.json").replace("\\\\$", "$");
    let words: Vec<_> = grammar.split(['|', '(', ')', ':']).collect();
    for (document, cursor) in ["10 |", "10 ? |"].map(with_cursor) {
        let uncoloured: Vec<_> =
            document.completions(cursor).into_iter().map(|it| it.word).filter(|it| !words.contains(&&**it)).collect();
        assert!(uncoloured.iter().all(|word| word == "TIME$="), "{uncoloured:?}");
    }
}

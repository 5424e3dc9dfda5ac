//! One program in every encoding that people have.

use tbc_compiler::Encoding;

use crate::{assert_refused, compiled, compiler, listing, report, without_escapes_comment};

const PLAIN: &str = "10 ? \"Hi\";A\n20 DATA one,2";

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn the_form_of_the_text_does_not_matter() {
    let atascii = |end: &[u8]| [b"10 ? \"Hi\";A\x9B20 DATA one,2\x9B", end].concat();
    let forms = [
        PLAIN.replace('\n', "\r\n").into_bytes(),
        PLAIN.replace('\n', "\r").into_bytes(),
        PLAIN.replace('\n', "\n\x0C").into_bytes(),
        PLAIN.replace('\n', "\r\r\n").into_bytes(),
        PLAIN.replace('\n', "\u{9B}").into_bytes(),
        PLAIN.replace('\n', "\u{E09B}").into_bytes(),
        PLAIN.replace(' ', "\u{A0}").into_bytes(),
        PLAIN
            .chars()
            .map(|ascii| if ascii == '\n' { '\u{E09B}' } else { char::from_u32(0xE000 + ascii as u32).unwrap() })
            .collect::<String>()
            .into_bytes(),
        format!("\u{FEFF}{PLAIN}\n").into_bytes(),
        format!("{PLAIN}\r\n\x1A\x1A\0\0").into_bytes(),
        utf_16(&format!("\u{FEFF}{PLAIN}"), u16::to_le_bytes),
        utf_16(&format!("\u{FEFF}{PLAIN}"), u16::to_be_bytes),
        utf_16(PLAIN, u16::to_le_bytes),
        utf_16(PLAIN, u16::to_be_bytes),
        atascii(b""),
        atascii(b"\r\n"),
        atascii(b"\0\0\0"),
        b"\n\t10\t?\t\"Hi\";a  \n\n  20 data\tone,2 \t\n\n".to_vec(),
        "10 ? “Hi”;\u{200B}A\n20 DATA one,2".into(),
        b"10 ? \"Hi\";\xC1\n20 \xC4\xC1\xD4\xC1 one,2".to_vec(),
    ];
    for form in forms {
        assert_eq!(listing(form.clone()), PLAIN, "{}", form.escape_ascii());
    }
}

#[test]
fn graphics_and_inverse_video_have_many_spellings() {
    let forms: [&[u8]; 6] = [
        b"10 ? \"\x00\x14\xA0\"\x9B",
        b"10 ? \"\x00\x14\xA0\"\n",
        b"10 ? \"\\00\\14\\A0\"\n",
        "10 ? \"\0\u{14}\u{A0}\"\n".as_bytes(),
        "10 ? \"♥●█\"\n".as_bytes(),
        "10 ? \"\u{E000}\u{E014}\u{E0A0}\"\n".as_bytes(),
    ];
    for form in forms {
        assert_eq!(listing(form), r#"10 ? "\00\14\A0""#, "{}", form.escape_ascii());
    }
}

#[test]
fn another_kind_of_line_end_is_data_in_a_string() {
    assert_eq!(listing(b"10 ? \"A\nB\rC\\41\"\x9B20 END\x9B"), "10 ? \"A\\0AB\\0DC\\5C41\"\n20 END");
    assert_eq!(listing(b"10 ? \"A\rB\x9BC\"\n20 END\n"), "10 ? \"A\\0DB\\9BC\"\n20 END");
    assert_eq!(listing(b"10 ? \"A\nB\"\r\n20 END\r\n"), "10 ? \"A\\0AB\"\n20 END");
    assert_eq!(listing("10 REM \"\r20 ? 2\n30 ? 3\n"), "10 REM \"\n20 ? 2\n30 ? 3");
    assert_eq!(listing("10 ? 1\r20 ? 2\n30 ? 3\r\n40 ? 4\n"), "10 ? 1\n20 ? 2\n30 ? 3\n40 ? 4");
}

#[test]
fn only_the_ataris_own_files_keep_spaces_at_the_end_of_a_line() {
    assert_eq!(listing(b"10 DATA A \x9B20 ? \"B \x9B"), "10 DATA A\u{E020}\n20 ? \"B \"");
    assert_eq!(listing("10 DATA A \n20 ? \"B \n"), "10 DATA A\n20 ? \"B\"");
}

#[test]
fn a_no_break_space_between_keywords_shows_that_those_in_strings_are_spaces() {
    assert_eq!(listing("?\u{A0}\"A\u{A0}B\""), "? \"A B\"");
}

#[test]
fn curly_quotes_inside_straight_ones_are_text() {
    assert_eq!(listing("10 ? \"say “hi” – it’s…\""), "10 ? \"say \"\"hi\"\" - it's...\"");
}

#[test]
fn flags_settle_what_is_ambiguous() {
    let source = compiler("10 ? \"é\u{A0}\"");
    assert!(report(&source).contains("`windows-1252`, `macintosh` or `unicode`"));
    let read_as = |encoding| without_escapes_comment(&compiled(&source.clone().encoding(encoding)));
    assert_eq!(read_as(Encoding::Latin1), r#"10 ? "\E9\A0""#);
    assert_eq!(read_as(Encoding::Unicode), r#"10 ? "\14 ""#);
    assert_eq!(read_as(Encoding::Bytes), r#"10 ? "\C3\A9\C2\A0""#);
    assert_eq!(report(&source.encoding(Encoding::Latin1)), "");

    let source = compiler(r#"10 ? "\41\\""#);
    assert!(report(&source).contains("--no-escapes"));
    assert_eq!(report(&source.clone().escapes(true)), "");
    assert_eq!(without_escapes_comment(&compiled(&source.escapes(false))), r#"10 ? "\5C41\5C\""#);
}

#[test]
fn a_conversion_from_a_code_page_is_undone() {
    let read = |text: &str, encoding| without_escapes_comment(&compiled(&compiler(text).encoding(encoding)));
    assert_eq!(read("10 ? \"€Á\"", Encoding::Windows1252), r#"10 ? "\80\C1""#);
    assert_eq!(read("10 ? \"Ä¡\"", Encoding::Macintosh), r#"10 ? "\80\C1""#);
}

#[test]
fn unnumbered_lines_that_start_with_a_semicolon_are_comments() {
    let tokens = |text| compiled(&compiler(text)).tokenized().unwrap();
    assert_eq!(tokens("; by me: 1985\n10 ? 1\n  ;more\n20 ? 2"), tokens("10 ? 1\n20 ? 2"));
}

#[test]
fn a_character_that_the_atari_lacks_may_stand_only_in_a_remark() {
    assert_eq!(listing("10 REM 日本"), "10 REM ??");
    assert_refused(&compiler("10 ? \"日本\""), "U+65E5");
    assert_refused(&compiler("10 DATA 日本"), "U+65E5");
}

#[test]
fn text_around_a_numbered_listing_is_skipped_but_code_never_is() {
    assert_eq!(listing(format!("My Game: part one\n\nREADY\nLIST\n{PLAIN}\n\nREADY\n")), PLAIN);
    assert_eq!(listing(format!("A=1\n{PLAIN}")), format!("A=1\n{PLAIN}"));
    assert_eq!(listing(format!("My Game\n{PLAIN}\nRUN")), format!("{PLAIN}\nRUN"));
    for doubtful in ["Print Shop\n10 ? 1\n20 ? 2\n30 ? 3", "? 1\nREADY\n10 END"] {
        assert!(report(&compiler(doubtful)).contains("is compiled as a statement"), "{doubtful}");
    }
    assert_refused(&compiler("My Game\nA=1\n10 END"), "`My` is not a statement");
    assert_refused(&compiler("10 ? 1\nMy Game\n20 END"), "`My` is not a statement");
}

//! Packed listings, `$options +optimize`, and saved programs that are to be listed and entered again.

use tbc_compiler::{Diagnostics, Packed};

use crate::{case, compiled, compiler, listing, report};

fn try_pack(source: &str, width: usize, lines: Option<usize>) -> Result<(Packed, String), String> {
    let mut warnings = Diagnostics::default();
    let packed =
        compiled(&compiler(source)).packed(width, lines, &mut warnings).map_err(|errors| errors.to_string())?;
    Ok((packed, warnings.to_string()))
}

fn text(packed: &Packed) -> String {
    let lines = packed.listing().into_iter().map(|code| if code == 0x9B { '\n' } else { char::from(code) });
    lines.collect::<String>().trim_end_matches('\n').to_owned()
}

#[track_caller]
fn assert_packs(width: usize, pairs: &[(&str, &str)]) {
    for (source, expected) in pairs {
        assert_eq!(text(&try_pack(source, width, None).unwrap().0), *expected, "{source}");
    }
}

#[track_caller]
fn assert_fails(source: &str, width: usize, reason: &str) {
    let errors = try_pack(source, width, None).err().expect("it should be refused");
    assert!(errors.contains(reason), "`{reason}` is not in:\n{errors}");
}

#[test]
fn words_names_and_numbers_are_short() {
    assert_packs(
        120,
        &[
            ("graphics 0\nlet score = 1000 : print score; \"end\"", "0GR.0:S=1E3:?S;\"end"),
            ("? 0.5;$FF;0.00001;120000;1.5E20;100", "0?.5;255;1E-5;12E4;15E19;100"),
            ("for i = a to b step c : next i", "0F.I=A TOB STEPC:N.I"),
            ("rem nothing\ndim a$(1)\ndim a(2)\nread a\nread b", "0DI.A$(1),A(2):REA.A,B"),
            (
                "? (a*b)+(c);a-(b-c);a*(b/c);2*(not a);(not a) and b;rnd(0)",
                "0?A*B+C;A-(B-C);B/C*A;2*(NOTA);NOTA ANDB;RND",
            ),
            ("trap 32768:*f +", "0T.4E4:*."),
            ("rem", "0R."),
            ("? (1.00000012)", "0?(1.00000012)"),
        ],
    );
}

#[test]
fn an_if_takes_the_form_that_suits_its_place() {
    assert_packs(
        120,
        &[
            ("if a then ? 1\n? 2", "0IFA:?1:END.:?2"),
            ("? 2\nif a\nif b\n? 1\nendif\nendif", "0?2:IFA THENIFB THEN?1"),
            ("if a\n? 1\nelse\n? 2\nendif", "0IFA:?1:EL.:?2:END."),
            ("10 if a then goto 30\n20 ? 1:if a then 10\n30 ? 2", "0IFA:G.1:END.:?1:IFA THEN0\n1?2"),
            ("if a then -move 1,2,3", "0IFA THEN-M.1,2,3"),
            // The ELSE is that of the first IF, and `THEN 10` counts as a block when it is skipped.
            ("if a\nif b then ? 1:else\n? 2\nendif", "0IFA:IFB THEN?1:EL.\n1?2:END."),
            ("10 if a\nif b then 10\nendif\nendif", "0IFA:IFB THEN0\n1END.:END."),
        ],
    );
}

#[test]
fn a_then_takes_no_number_inside_an_if_that_became_a_block() {
    assert_packs(14, &[("1 if a then ? 12345:if b then 1", "0IFA:?12345\n1IFB THENG.0\n2END.")]);
}

#[test]
fn labels_procs_and_data_bound_lines() {
    assert_packs(
        120,
        &[
            ("? 1\n# unused\n? 2\n# again\ngo# again\nproc p\nendproc", "0?1:?2\n1#A:GO#A\n2PRO.P:ENDP."),
            ("data 1\nread a\ndata 2\n? a", "0REA.A:?A:D.1,2"),
            ("restore #b\nread a\ndata 1\n# b\ndata 2", "0RES.1:REA.A:D.1\n1D.2"),
        ],
    );
    assert_packs(12, &[("data 111,222,333, 4,555", "0D.111,222\n1D.333, 4\n2D.555")]);
}

#[test]
fn a_computed_jump_keeps_the_numbers_that_it_can_reach() {
    assert_packs(
        120,
        &[
            ("10 input x\n20 goto x\n30 ? 1", "10I.X\n20G.X\n30?1"),
            ("10 ? 0\n20 goto 100+10*rand(2)\n50 ? 1\n100 ? 2\n110 rem", "0?0:G.100+10*RAND(2):?1\n100?2\n110R."),
            ("? 1:goto 0", "1?1:G.0"),
        ],
    );
    let crowded = "1 INPUT X:PRINT 12345:PRINT 12345:GOTO X\n2 END";
    assert_fails(crowded, 12, "line 2 must keep its number, since this computed jump can reach it");
    // Where there is no room to keep it, a line that is always the same can still move.
    assert_packs(12, &[("X=1:? 12345:? 12345:GOTO X\n1 END", "0X=1:?12345\n1?12345:G.2\n2END")]);
    assert!(try_pack("10 ? 12345:? 12345:? ERL", 12, None).unwrap().1.contains("such as line 11"));
}

#[test]
fn what_no_line_can_hold_is_split_or_refused() {
    assert_packs(
        16,
        &[
            ("dim a$(20):a$=\"0123456789ABCDEF\"", "0DI.A$(20)\n1A$=\"0123456789\n2A$(11)=\"ABCDEF"),
            ("? \"0123456789ABCDEF\"", "0?\"0123456789\";\n1?\"ABCDEF"),
            ("? \"A\\9B\"", "0?\"A\";CHR$(155)"),
        ],
    );
    assert_fails("a=adr(\"0123456789ABCDEF\")", 16, "needs a line of 26 characters, and the width is 16");
    assert_fails("a=adr(\"\\9B\")", 80, "the byte $9B");
    assert_fails(&format!("a=a{}", "+a".repeat(30)), 256, "too many operators");
    assert!(try_pack(&format!("a=a{}", "+a".repeat(29)), 256, None).is_ok());
}

#[test]
fn small_numbers_are_respelled_only_to_save_lines() {
    assert_packs(12, &[("?%1;%2", "0?%1;%2"), ("?%1;%2:?%3;%0", "0?1;2:?%3;%0")]);
    let ones = "?1\n".repeat(30);
    assert_eq!(try_pack(&ones, 256, None).unwrap().0.line_count(), 2);
    assert_eq!(text(&try_pack(&ones, 256, Some(1)).unwrap().0).matches('%').count(), 8);
}

#[test]
fn no_line_of_255_bytes_ends_with_a_statement_that_the_original_gets_wrong_there() {
    let lines = |last: &str| {
        let source = format!("{}?a;a;\n{last}\n# l\ngo# l:endif", "?1\n".repeat(24));
        try_pack(&source, 256, None).unwrap().0.line_count()
    };
    assert_eq!([lines("color -a"), lines("if -a")], [2, 3]);
}

#[test]
fn it_tells_the_room_left_and_the_names() {
    let (packed, _) = try_pack("dim cells(1):score=12345:? score:? 1", 12, Some(2)).unwrap();
    assert_eq!(text(&packed), "0DI.C(1)\n1S=12345:?S\n2?1");
    assert_eq!(packed.characters_after(2), 2);
    assert!(packed.report().contains("    1          11     1      19   236\n"), "{}", packed.report());
    assert_eq!(packed.names(), "S     SCORE\nC()   CELLS()\n");
}

#[test]
fn packed_listings_draw_no_false_warnings() {
    assert_eq!(report(&compiler("0IFSTRIG(%0)=%0:A=1:END.:IFA=1:PUTA=1:END.")), "");
    assert!(report(&compiler("0 PRINTED=0:ED=1:? PRINTED")).contains("is read as PRINT"));
}

#[test]
fn every_case_of_the_language_packs_within_the_width_and_compiles_again() {
    for entry in std::fs::read_dir(case("language")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_none_or(|extension| extension != "bas") {
            continue;
        }
        let source = compiled(&tbc_compiler::Compiler::new(&path));
        let packed = source.packed(256, None, &mut Diagnostics::default());
        let listing = packed.unwrap_or_else(|errors| panic!("{errors}")).listing();
        assert!(listing.split(|&code| code == 0x9B).all(|line| line.len() <= 254), "{path:?}");
        let again = compiled(&compiler(listing));
        assert!(again.warnings().iter().count() <= source.warnings().iter().count(), "{path:?}: {}", again.warnings());
    }
}

#[test]
fn each_optimisation_does_what_its_name_says() {
    for (options, source, expected) in [
        ("+const_folding", "? 2*3+a;-(1+1);1/3;1/3*3;1/0;(a);len(\"ab\")", "? 6+A;-2;1/3;1/3*3;1/0;A;2"),
        ("+const_folding", "? \"a\";chr$(66);2^-1;10/3", "? \"aB\";2^-1;3.33333333"),
        ("+const_folding", "? chr$(18):? chr$(155)", "? CHR$(18):? CHR$(155)"),
        ("+convert_percent", "? 0;3;4;1.5", "? %0;%3;4;1.5"),
        ("+commute", "? a*(b/c);a-(b-c);a<(b<c);a+(usr(1)+1)", "? B/C*A;A-(B-C);B<C>A;A+(USR(1)+1)"),
        ("+line_numbers", "10 restore 15\n20 data 1\n30 goto 40\n40 end", "RESTORE 15\n20 DATA 1\nGOTO 40\n40 END"),
        ("+line_numbers", "10 ? erl\n20 end", "10 ? ERL\n20 END"),
        ("+const_replace", "? 7;7;7;7;8", "K0=7\n? K0;K0;K0;K0;8"),
        ("+const_replace", "? 7;7;7;7:clr", "? 7;7;7;7:CLR"),
        ("+fixed_vars", "? early:early=1:size=2*3:? size;never", "? EARLY:EARLY=1:? 6;0"),
        ("+fixed_vars", "if rnd then a=1\n? a", "IF RND THEN A=1\n? A"),
        ("+then_goto", "10 if a then goto 10", "10 IF A THEN 10"),
        ("+then_goto", "10 if a:if b then goto 10\nendif", "10 IF A:IF B THEN GOTO 10\n  ENDIF"),
        ("+if_goto", "10 if a\ngoto 10\nendif", "10 IF A THEN 10"),
    ] {
        let trimmed = |text: &str| {
            text.lines().map(str::trim).filter(|line| !line.starts_with('\'')).collect::<Vec<_>>().join("\n")
        };
        assert_eq!(trimmed(&listing(format!("$options optimize={options}\n{source}"))), trimmed(expected), "{options}");
    }
    assert_eq!(listing("$options +optimize\n? 1+1\n$options optimize=-convert_percent"), "? 2");
    assert_eq!(listing("$options +optimize, -optimize\n? 1+1"), "? 1+1");
}

#[test]
fn a_saved_program_can_be_listed_and_entered() {
    let saved = |source: &str| {
        let mut warnings = Diagnostics::default();
        let file = compiled(&compiler(source)).saved(&mut warnings).unwrap();
        (file, warnings.to_string())
    };
    let (file, _) = saved("exec newrock, 1\nend\nproc newrock, n\nendproc");
    const LET: u8 = 6;
    assert!(file.windows(3).any(|tokens| tokens == [LET, 0x81, 0x2D]));
    let (file, _) = saved("$options mode=extended\ntimer=1:? timer");
    assert!(file[14..].starts_with(b"_TIME\xD2"));

    let long_names = "A_RATHER_LONG_NAME=A_RATHER_LONG_NAME:".repeat(20) + "END";
    for source in [long_names.clone(), format!("10 {long_names}\n20 END"), format!("IF 1 THEN {long_names}")] {
        let (file, warnings) = saved(&source);
        assert!(listing(file).lines().all(|line| line.len() <= 254) && warnings.is_empty(), "{source}");
    }
    assert!(saved(&format!("10 {long_names}\n11 END")).1.contains("and ENTER reads 254"));
}

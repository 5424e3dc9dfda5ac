//! `tbc profile`.

use crate::{Folder, example};

/// The numbers of the last row that ends with this text.
#[track_caller]
fn row(profile: &str, text: &str) -> Vec<f64> {
    let numbers = profile.lines().rev().find_map(|line| line.strip_suffix(text)).unwrap_or_else(|| panic!("{profile}"));
    numbers.split_whitespace().map(|number| number.replace([',', '%'], "").parse().unwrap()).collect()
}

const LISTING: &str = "\
10 FOR I=1 TO 20
20 EXEC WORK:GOSUB 200:PAUSE 2
30 NEXT I
40 ? \"<b>\":END
100 PROC WORK
110 J=0:WHILE J<5
120 J=J+1:IF J=2
130 K=SQR(I)
140 ENDIF
150 WEND
160 ENDPROC
200 K=K+1:RETURN
";

#[test]
fn lines_procs_and_the_main_loop_are_measured() {
    let folder = Folder::new();
    folder.write("p.bas", LISTING);
    let (status, profile, printed) = folder.run("profile p.bas -- --headless");
    assert!(status == 0 && printed.ends_with("<b>\n") && profile.starts_with("The run took "), "{profile}{printed}");
    assert!(profile.contains("One pass of the main loop, lines 20 to 30, takes "), "{profile}");
    let counts =
        ["10 FOR I=1 TO 20", "130 K=SQR(I)", "150 WEND", "  PROC WORK", "  GOSUB 200"].map(|it| row(&profile, it)[0]);
    assert_eq!(counts, [1.0, 20.0, 100.0, 20.0, 20.0]);
    let shares: f64 = LISTING.lines().filter_map(|line| row(&profile, line).last().copied()).sum();
    assert!((shares - 100.0).abs() < 0.6, "{profile}");

    assert_eq!(folder.run("profile p.bas -o p.html -- --headless").0, 0);
    let page = std::fs::read_to_string(folder.path("p.html")).unwrap();
    assert!(page.contains("40 ? \"&lt;b&gt;\":END") && page.contains("--heat:1.00") && !page.contains("<b>"), "{page}");
    assert!(folder.run("profile p.bas -o p.bas").2.contains("would overwrite an input"));
    assert_eq!(folder.run("profile p.bas -- --nonsense").0, 2);
}

#[test]
fn a_profiled_game_is_the_same_game_and_costs_what_the_original_does() {
    let folder = Folder::new();
    for name in ["decipede.bas", "demo/decipede.input"] {
        folder.write(name, &std::fs::read_to_string(example(name)).unwrap());
    }
    let options = "decipede.bas -- --headless --frames 1200 --input demo/decipede.input --screenshot";
    let profile = folder.run(&format!("profile {options} profiled.png")).1;
    folder.run(&format!("run {options} plain.png"));
    assert!(std::fs::read(folder.path("profiled.png")).unwrap() == std::fs::read(folder.path("plain.png")).unwrap());
    assert!(profile.contains("main loop, lines 1240 to 1330 in PROC PLAY_WAVE, takes 4."), "{profile}");
    // The cycles that TurboBASIC XL 1.5 takes on average for each of these hot lines, in the atari800 emulator.
    for (number, original) in
        [("1300 ", 7160.0), ("1530 ", 12363.0), ("2060 ", 15508.0), ("2080 ", 7717.0), ("2090 ", 7484.0)]
    {
        let listing = std::fs::read_to_string(folder.path("decipede.bas")).unwrap();
        let cycles = row(&profile, listing.lines().find(|line| line.starts_with(number)).unwrap())[2];
        assert!((cycles / original - 1.0).abs() < 0.05, "line {number} takes {cycles}");
    }
}

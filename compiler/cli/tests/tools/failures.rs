//! What a run-time error tells.

use crate::Folder;

#[test]
fn an_error_shows_its_line_its_values_and_its_callers() {
    let folder = Folder::new();
    let faults = [
        ("a(k+5)=1", "A(6) is outside DIM A(5)"),
        ("poke 704,k*150", "300 is not from 0 to 255"),
        ("? n$(k,k+2)", "N$(3,5), where N$ holds 3 characters"),
        ("graphics 7:plot k*50,3", "the point is 200,3"),
        ("open #1,4,0,\"D:NOPE.DAT\"", "the text is \"D:NOPE.DAT\""),
        ("? val(n$)", "the text is \"abc\""),
        ("sound k,1,1,1", "7 is not from 0 to 3"),
        ("dim a(5)", "A has had its DIM already"),
        ("? m(1,k)", "M(1,9) is outside DIM M(2,3)"),
    ];
    let line = |k: usize| format!("if k={k} then {}", faults[k - 1].0);
    let start = "dim a(5),n$(10),m(2,3):n$=\"abc\":input k\nexec outer\nproc outer\n exec inner\nendproc\nproc inner\n";
    let body: String = (1..=faults.len()).map(|k| line(k) + "\n").collect();
    folder.write("e.bas", &format!("{start}{body}if k=10 then exec inner\nendproc\n"));
    assert_eq!(folder.run("e.bas -o e").0, 0);
    let play = |k: usize, options: &[&str]| {
        let typed = std::fs::File::open(folder.write("typed", &format!("{k}\n"))).unwrap();
        let mut game = std::process::Command::new(folder.path("e"));
        String::from_utf8(
            game.args(["--headless", "--disk"])
                .arg(folder.path("d"))
                .args(options)
                .stdin(typed)
                .output()
                .unwrap()
                .stderr,
        )
        .unwrap()
    };
    let callers = "  called from e.bas:4: exec inner\n  called from e.bas:2: exec outer\n";
    for (k, (_, values)) in (1..).zip(faults) {
        let said = play(k, &[]);
        assert!(said.starts_with(&format!("e.bas:{}: error ", k + 6)) && !said.contains("BASIC line"), "{said}");
        assert_eq!(said.split_once('\n').unwrap().1, format!("  | {}\n  = {values}\n{callers}", line(k)));
    }
    let said = play(10, &[]);
    assert!(said.ends_with(&format!(" times from e.bas:16: if k=10 then exec inner\n{callers}")), "{said}");
    assert!(play(0, &["--trace"]).contains("] e.bas:2: exec outer\n"));
}

#[test]
fn computed_calls_count_and_a_trapped_error_leaves_nothing_behind() {
    let folder = Folder::new();
    folder.write("g.bas", "10 X=100:TRAP 20:POKE 0,X*9\n20 ON X*X*X GOTO 10:GOSUB X\n30 END\n100 ? STICK(X):RETURN\n");
    let said = folder.run("run g.bas -- --headless").2;
    let wanted = "g.bas:4: error 3: a value is out of range (BASIC line 100)\n  | 100 ? STICK(X):RETURN\n  \
                  called from g.bas:2: 20 ON X*X*X GOTO 10:GOSUB X\n";
    assert!(said.ends_with(wanted), "{said}");
}

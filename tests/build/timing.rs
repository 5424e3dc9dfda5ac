//! Makes one program of the I/O statements in the original's timing table.

const TABLE: &str = include_str!("../cases/timing/statements.tsv");
const KEYWORDS: &str = "? PUT %PUT GET BPUT BGET OPEN CLOSE STATUS XIO GRAPHICS CLS COLOR FCOLOR SETCOLOR POSITION \
                        PLOT DRAWTO FILLTO LOCATE PAINT CIRCLE TEXT SOUND DSOUND";
/// The table was taken with the screen and the interrupts off. 1791 tells how far the program is.
const FRAME: &str = "\
1 PAUSE 2:POKE 559,0:POKE 54272,0:POKE 54286,0:GOTO 10+2*PADDLE(0)
2 POKE 66,1:POKE 54272,0:POKE 54286,0:POKE 1791,1:RETURN
3 POKE 1791,2:GOTO 3
";

/// The setup, the statement and its cycles. The first row is for measuring the marks around a statement.
pub fn rows() -> Vec<(&'static str, &'static str, f64)> {
    let has_dear_operand = |setup: &str, statement: &str| setup.starts_with("A=") || statement.contains('$');
    let rows = TABLE.lines().filter_map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
        [setup, statement, cycles] if !has_dear_operand(setup, statement) => {
            Some((setup, statement, cycles.parse().ok()?))
        }
        _ => None,
    });
    let is_io = |statement: &str| KEYWORDS.split(' ').any(|keyword| statement.split(' ').next() == Some(keyword));
    [("", "", 0.0)].into_iter().chain(rows.filter(|row| is_io(row.1))).collect()
}

/// Runs the row whose index paddle 0 shows.
pub fn program() -> String {
    let line = |number, statements: &str, last| {
        format!("{number} {}\n", format!("{statements}:{last}").trim_start_matches(':'))
    };
    let rows = (10..).step_by(2).zip(rows());
    let lines = rows.flat_map(|(number, (setup, statement, _))| {
        [line(number, setup, "GOSUB 2"), line(number + 1, statement, "GOTO 3")]
    });
    [FRAME.to_owned()].into_iter().chain(lines).collect()
}

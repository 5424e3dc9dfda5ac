//! Makes one program of the I/O statements in the original's timing table.

use std::fmt::Write;

const TABLE: &str = include_str!("../cases/timing/statements.tsv");
const KEYWORDS: &str = "? PUT %PUT GET BPUT BGET OPEN CLOSE STATUS XIO GRAPHICS CLS COLOR FCOLOR SETCOLOR POSITION \
                        PLOT DRAWTO FILLTO LOCATE PAINT CIRCLE TEXT SOUND DSOUND";
/// The table was taken with the screen and the interrupts off.
const QUIET: &str = "POKE 559,0:POKE 54272,0:POKE 54286,0";

/// The setup, the statement and its cycles. The first row is for measuring the marks around a statement.
pub fn rows() -> Vec<(&'static str, &'static str, f64)> {
    let has_dear_operand = |setup: &str, statement: &str| setup.starts_with("A=") || statement.contains('$');
    let rows = TABLE.lines().filter_map(|row| match row.split('\t').collect::<Vec<_>>()[..] {
        [setup, statement, cycles] if !has_dear_operand(setup, statement) => Some((setup, statement, cycles.parse().ok()?)),
        _ => None,
    });
    let is_io = |statement: &str| KEYWORDS.split(' ').any(|keyword| statement.split(' ').next() == Some(keyword));
    [("", "", 0.0)].into_iter().chain(rows.filter(|row| is_io(row.1))).collect()
}

/// Runs the row whose index paddle 0 shows, and keeps 1 at 1791 while it does.
pub fn program() -> String {
    let mut listing = String::from("1 PAUSE 2:GOTO 10+10*PADDLE(0)\n");
    for (index, (setup, statement, _)) in rows().into_iter().enumerate() {
        let lines = [QUIET, setup, "POKE 66,1:POKE 54272,0:POKE 54286,0", "POKE 1791,1"].into_iter();
        let separator = if statement.is_empty() { "" } else { ":" };
        let measured = format!("{statement}{separator}X=X");
        for (number, line) in (10 + 10 * index..).zip(lines.chain([&measured, "POKE 1791,2", "GOTO 32000"])) {
            if !line.is_empty() {
                let _ = writeln!(listing, "{number} {line}");
            }
        }
    }
    listing + "32000 GOTO 32000\n"
}

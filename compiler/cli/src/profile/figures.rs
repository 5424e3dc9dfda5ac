//! What a run measured, as the tables that the text and the page both show.

use std::cmp::Reverse;
use std::collections::HashMap;

use tbc_compiler::inspection::Line;

const HOT_LINES: usize = 10;
const LOOPS: usize = 8;

/// A line by its program's index and its own.
pub type LineId = (usize, usize);

pub struct Figures {
    pub title: String,
    pub summary: Vec<String>,
    pub tables: Vec<Table>,
}

pub struct Table {
    pub title: String,
    /// The last is that of the rows' text.
    pub headings: &'static [&'static str],
    pub rows: Vec<Row>,
    /// Whether it has every line of a program.
    pub is_listing: bool,
}

pub struct Row {
    pub numbers: Vec<String>,
    pub text: String,
    pub line: LineId,
    /// Its share of the time, as a part of the table's largest.
    pub heat: f64,
}

struct Loop {
    first: LineId,
    last: usize,
    passes: u64,
    cycles: u64,
    least: u64,
    most: u64,
}

struct Routine {
    entry: LineId,
    calls: u64,
    own: u64,
    all: u64,
}

/// All times are in machine cycles.
#[derive(Default)]
struct Run {
    programs: Vec<Vec<Line>>,
    cycles: u64,
    frame: u64,
    /// The count and the cycles.
    lines: HashMap<LineId, (u64, u64)>,
    routines: Vec<Routine>,
    loops: Vec<Loop>,
}

impl Figures {
    /// Reads the rows that `tbc_runtime::inspect::profile` wrote. Nothing means that no line has run.
    pub fn read(title: &str, programs: Vec<Vec<Line>>, rows: &str) -> Option<Self> {
        let mut run = Run { programs, ..Run::default() };
        for (kind, numbers) in rows.lines().filter_map(|row| row.split_once(' ')) {
            let numbers: Vec<u64> = numbers.split(' ').map_while(|number| number.parse().ok()).collect();
            let id = (*numbers.first()? as usize, *numbers.get(1)? as usize);
            match (kind, &numbers[..]) {
                ("run", &[cycles, frame]) => (run.cycles, run.frame) = (cycles, frame),
                ("line", &[_, _, count, cycles]) => _ = run.lines.insert(id, (count, cycles)),
                ("routine", &[_, _, calls, own, all]) => run.routines.push(Routine { entry: id, calls, own, all }),
                ("loop", &[_, _, last, passes, cycles, least, most]) => {
                    run.loops.push(Loop { first: id, last: last as usize, passes, cycles, least, most });
                }
                _ => {}
            }
        }
        run.routines.sort_by_key(|routine| Reverse(routine.all));
        run.loops.sort_by_key(|it| Reverse(it.cycles));
        let tables = [run.hot_lines(), run.routines(), run.loops()].into_iter().chain(run.listings());
        let tables = tables.filter(|table| !table.rows.is_empty()).collect();
        (!run.lines.is_empty()).then(|| Self { title: title.to_owned(), summary: run.summary(), tables })
    }
}

fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn heat(cycles: u64, most: Option<u64>) -> f64 {
    cycles as f64 / most.unwrap_or(0).max(1) as f64
}

impl Run {
    fn line(&self, (program, line): LineId) -> &Line {
        &self.programs[program][line]
    }

    fn share(&self, cycles: u64) -> String {
        format!("{:.1}%", 100.0 * cycles as f64 / self.cycles.max(1) as f64)
    }

    fn frames(&self, cycles: u64) -> String {
        format!("{:.2}", cycles as f64 / self.frame as f64)
    }

    /// A line without a number goes by its place in the file.
    fn name(&self, id: LineId) -> String {
        let line = self.line(id);
        line.number.map_or_else(|| format!("{}:{}", line.file, line.file_line), |number| number.to_string())
    }

    fn text(&self, id: LineId) -> String {
        let line = self.line(id);
        if line.number.is_some() { line.text.clone() } else { format!("{}: {}", self.name(id), line.text) }
    }

    fn extent(&self, it: &Loop) -> String {
        let (first, last) = (self.name(it.first), self.name((it.first.0, it.last)));
        let within = self.line(it.first).procedure.as_ref().map(|name| format!(" in PROC {name}")).unwrap_or_default();
        if first == last { format!("line {first}{within}") } else { format!("lines {first} to {last}{within}") }
    }

    /// Of the loops that take most of the time, the innermost whose pass is long enough to be seen.
    fn main_loop(&self) -> Option<&Loop> {
        let slow: Vec<_> =
            self.loops.iter().filter(|it| it.passes > 1 && it.cycles / it.passes > self.frame / 2).collect();
        let longest = self.loops.first()?;
        slow.into_iter().filter(|it| it.cycles >= longest.cycles * 2 / 3).max_by_key(|it| it.passes).or(Some(longest))
    }

    fn summary(&self) -> Vec<String> {
        let (frames, cycles, frame) = (self.frames(self.cycles), grouped(self.cycles), grouped(self.frame));
        let whole = format!(
            "The run took {frames} frames, or {cycles} cycles. A frame has {frame}, counting those that DMA and interrupts take."
        );
        let main_loop = self.main_loop().map(|it| {
            let [mean, least, most] = [it.cycles / it.passes, it.least, it.most].map(|cycles| self.frames(cycles));
            format!("One pass of the main loop, {}, takes {mean} frames (from {least} to {most}).", self.extent(it))
        });
        [whole].into_iter().chain(main_loop).collect()
    }

    fn line_table(&self, title: String, lines: Vec<LineId>, is_listing: bool) -> Table {
        let most = self.lines.values().map(|it| it.1).max();
        let row = |line: LineId| {
            let (count, cycles) = self.lines.get(&line).copied().unwrap_or_default();
            let numbers = match cycles.checked_div(count) {
                Some(each) if cycles > 0 => vec![grouped(count), grouped(cycles), grouped(each), self.share(cycles)],
                None if cycles > 0 && self.line(line).is_active => {
                    vec!["0".into(), grouped(cycles), String::new(), self.share(cycles)]
                }
                _ => vec![String::new(); 4],
            };
            Row { numbers, text: self.text(line), line, heat: heat(cycles, most) }
        };
        let headings = &["count", "cycles", "each", "share", "line"];
        Table { title, headings, rows: lines.into_iter().map(row).collect(), is_listing }
    }

    fn hot_lines(&self) -> Table {
        let mut lines: Vec<_> = self.lines.keys().copied().collect();
        lines.sort_by_key(|line| (Reverse(self.lines[line].1), *line));
        lines.truncate(HOT_LINES);
        self.line_table("Hot lines".to_owned(), lines, false)
    }

    fn listings(&self) -> impl Iterator<Item = Table> {
        let has_run = |program: &usize| self.lines.keys().any(|line| line.0 == *program);
        (0..self.programs.len()).filter(has_run).map(|program| {
            let lines = (0..self.programs[program].len()).map(|line| (program, line)).collect();
            self.line_table(self.line((program, 0)).file.clone(), lines, true)
        })
    }

    fn routines(&self) -> Table {
        let most = self.routines.iter().map(|routine| routine.own).max();
        let row = |&Routine { entry, calls, own, all }: &Routine| {
            // EXEC goes on just after the PROC statement.
            let head = |line: usize| self.programs[entry.0].get(line).and_then(|line| line.procedure.as_ref());
            let text = match head(entry.1) {
                Some(name) if entry.1.checked_sub(2).and_then(head) != Some(name) => format!("PROC {name}"),
                _ => format!("GOSUB {}", self.name(entry)),
            };
            let numbers =
                vec![grouped(calls), grouped(all), grouped(all / calls.max(1)), self.share(all), self.share(own)];
            Row { numbers, text, line: entry, heat: heat(own, most) }
        };
        Table {
            title: "PROCs and subroutines, with what they call".to_owned(),
            headings: &["calls", "cycles", "each", "share", "itself", "name"],
            rows: self.routines.iter().map(row).collect(),
            is_listing: false,
        }
    }

    fn loops(&self) -> Table {
        let row = |it: &Loop| {
            let frames = [it.cycles / it.passes, it.least, it.most].map(|cycles| self.frames(cycles));
            let numbers = [grouped(it.passes)].into_iter().chain(frames).chain([self.share(it.cycles)]).collect();
            Row { numbers, text: self.extent(it), line: it.first, heat: 0.0 }
        };
        Table {
            title: "Loops, with the frames of one pass".to_owned(),
            headings: &["passes", "frames", "least", "most", "share", "loop"],
            rows: self.loops.iter().take(LOOPS).map(row).collect(),
            is_listing: false,
        }
    }
}

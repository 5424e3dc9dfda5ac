//! `cargo bench -p tbc-cli [-- NAME...]`: compiled programs beside their twins in plain Rust, and compile times.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const TBC: &str = env!("CARGO_BIN_EXE_tbc");
/// Each program with its twin. Drawing has none, and stands beside the sieve's.
const PROGRAMS: [(&str, &str); 7] = [
    ("sieve", "sieve"),
    ("queens", "queens"),
    ("life", "life"),
    ("strings", "strings"),
    ("mandelbrot", "mandelbrot"),
    ("functions", "functions"),
    ("drawing", "sieve"),
];
/// Real programs begin like this, and what follows should be no slower for it.
const TITLE_SCREEN: &str = r#"1 GRAPHICS 0:POKE 752,1:SETCOLOR 2,0,0:POSITION 5,2:? "TITLE":POSITION 5,4:? "WAIT":? :? "A WHILE"
2 DIM TITLE$(20),BEST(9):TITLE$="TITLE":SOUND 0,0,0,0:SOUND 1,0,0,0:SETCOLOR 1,0,12:GRAPHICS 0
"#;
/// Each figure is the best of this many runs. All take turns, since a shared machine is slow for seconds at a time.
const RUNS: usize = 40;
const SECONDS_A_RUN: f64 = 0.06;
/// A compile time is the best of the runs that start within this time, and of this many at the least.
const SECONDS_A_STEP: u64 = 10;
const LEAST_RUNS_A_STEP: usize = 3;

fn main() {
    let wanted: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| it == name);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let scratch = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    running(&root.join("tests/cases/bench"), &scratch, &is_wanted);
    if is_wanted("compiling") {
        compiling(&root.join("examples/cheese.bas"), &scratch);
    }
}

/// The seconds that a command takes. Its warnings would break up the tables, so they are shown only if it fails.
fn time(command: &mut Command, input: &str) -> f64 {
    let start = Instant::now();
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().expect("the command starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("the command reads its input");
    let output = child.wait_with_output().expect("the command ends");
    assert!(output.status.success(), "{command:?} failed: {}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64()
}

fn compile(listing: &Path, binary: &Path) -> f64 {
    time(Command::new(TBC).arg(listing).arg("-o").arg(binary), "")
}

/// Times one command for a given number of rounds.
struct Runner<'a> {
    run: Box<dyn Fn(u32) -> f64 + 'a>,
    rounds: u32,
    /// The best times for one round, which is mostly start-up, and for all.
    best: [f64; 2],
}

impl<'a> Runner<'a> {
    fn new(run: impl Fn(u32) -> f64 + 'a) -> Self {
        let mut rounds = 20;
        while run(rounds) < SECONDS_A_RUN {
            rounds += rounds / 2;
        }
        Self { run: Box::new(run), rounds, best: [f64::MAX; 2] }
    }

    fn measure(&mut self) {
        self.best = [self.best[0].min((self.run)(1)), self.best[1].min((self.run)(self.rounds))];
    }

    fn seconds_a_round(&self) -> f64 {
        (self.best[1] - self.best[0]) / f64::from(self.rounds - 1)
    }
}

fn running(cases: &Path, scratch: &Path, is_wanted: &dyn Fn(&str) -> bool) {
    let twins = &scratch.join("twins");
    time(
        Command::new("rustc").args(["--edition=2024", "-Copt-level=3", "-o"]).arg(twins).arg(cases.join("twins.rs")),
        "",
    );
    let twin =
        |name: &'static str| Runner::new(move |rounds| time(Command::new(twins).arg(name).arg(rounds.to_string()), ""));
    let ours = |name: &str, text: &str| {
        let (listing, binary) = (scratch.join(name).with_extension("bas"), scratch.join(name));
        fs::write(&listing, text).expect("the listing is written");
        compile(&listing, &binary);
        let command = move || Command::new(&binary);
        Runner::new(move |rounds| time(command().args(["--headless", "--speed", "max"]), &format!("{rounds}\n")))
    };
    let programs: Vec<_> = PROGRAMS.into_iter().filter(|program| is_wanted(program.0)).collect();
    if programs.is_empty() {
        return;
    }
    let mut runners = vec![];
    for &(name, twin_name) in &programs {
        let text = fs::read_to_string(cases.join(name).with_extension("bas")).expect("the listing is read");
        let titled = ours(&format!("titled-{name}"), &format!("{TITLE_SCREEN}{text}"));
        runners.push([ours(name, &text), titled, twin(twin_name)]);
    }
    for _ in 0..RUNS {
        runners.iter_mut().flatten().for_each(Runner::measure);
    }

    println!("| program | round, µs | after a title, µs | twin, µs | against twin |\n| --- | --- | --- | --- | --- |");
    for ((name, _), runners) in programs.into_iter().zip(runners) {
        let [ours, titled, twin] = runners.map(|runner| runner.seconds_a_round() * 1e6);
        println!("| {name} | {ours:.1} | {titled:.1} | {twin:.1} | {:.1} |", ours / twin);
    }
    println!();
}

fn compiling(cheese: &Path, scratch: &Path) {
    let (binary, rust) = (scratch.join("compiled"), scratch.join("compiled.rs"));
    let best = |run: &dyn Fn() -> f64| {
        let start = Instant::now();
        let runs = (0..).take_while(|&done| done < LEAST_RUNS_A_STEP || start.elapsed().as_secs() < SECONDS_A_STEP);
        runs.map(|_| run()).fold(f64::MAX, f64::min)
    };
    println!("| step | seconds |\n| --- | --- |");
    println!("| `tbc check`, Cheese | {:.3} |", best(&|| time(Command::new(TBC).arg("check").arg(cheese), "")));
    let emit = || time(Command::new(TBC).arg(cheese).args(["--emit", "rust", "-o"]).arg(&rust), "");
    println!("| `--emit rust`, Cheese | {:.3} |", best(&emit));
    println!("| Cheese to a binary | {:.1} |", best(&|| compile(cheese, &binary)));
    println!(
        "| its first frame | {:.3} |",
        best(&|| time(Command::new(&binary).args(["--headless", "--frames", "1"]), ""))
    );
    let size = fs::metadata(&binary).expect("the binary exists").len();
    let large =
        [("lines full of GOTO", tangle as fn(u32) -> String, [750, 7_500]), ("PROCs", procedures, [100, 1_000])];
    for (what, write, counts) in large {
        for count in counts {
            let (listing, text) = (scratch.join("large.bas"), write(count));
            fs::write(&listing, &text).expect("the listing is written");
            let seconds = best(&|| compile(&listing, &binary));
            println!("| {count} {what}, {} KB, to a binary | {seconds:.2} |", text.len() / 1000);
        }
    }
    println!("\nCheese's binary has {size} bytes.");
}

fn procedures(count: u32) -> String {
    let calls = (0..count).map(|n| format!("exec p{n}\n"));
    let bodies = (0..count).map(|n| format!("proc p{n}\na=a+{n}\nif a>500 then a=a-500:? a\nendproc\n"));
    calls.chain(["end\n".into()]).chain(bodies).collect()
}

/// A listing in the manner of a magazine's, with a jump on every other line.
fn tangle(lines: u32) -> String {
    let mut state = 1_u32;
    let mut below = |limit: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) % limit
    };
    let mut text = String::from("1 DIM A(100),A$(100):INPUT V0,V1,V2\n");
    for line in 2..=lines {
        let [a, b, c] = [(); 3].map(|()| format!("V{}", below(40)));
        let near = (line + below(60)).saturating_sub(25).clamp(2, lines);
        let (far, k) = (below(lines - 1) + 2, below(99) + 1);
        let statements = match below(10) {
            0 | 1 => format!("{a}={b}+{k}:IF {a}>{c} THEN {near}"),
            2 => format!("IF {a}={k} OR {b}<{c} THEN {a}={a}-1:GOTO {far}"),
            3 => format!("A({k})={a}*{b}-A({c}):ON {a} GOTO {near},{far}"),
            4 => format!("IF PEEK(764)<>255 THEN GOSUB {far}"),
            5 => format!("POSITION {a},{b}:PRINT \"SCORE \";{c}"),
            6 => format!("FOR {a}=1 TO {k}:SOUND 0,{a},10,8:NEXT {a}"),
            7 => format!("POKE {a}+{k},{b}:{c}=INT(RND(0)*{k})"),
            8 => format!("A$({k})=STR$({a}):IF {b} THEN RETURN"),
            _ => format!("{a}=({b}+{c})/2:PLOT {a},{b}:IF STICK(0)=15 THEN {near}"),
        };
        writeln!(text, "{line} {statements}").expect("a string takes any text");
    }
    text
}

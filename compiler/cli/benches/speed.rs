//! `cargo bench -p tbc-cli [-- NAME...]`: compiled programs beside their twins in plain Rust, and compile times.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

const TBC: &str = env!("CARGO_BIN_EXE_tbc");
/// The frames in a second at which atari800 runs the original, on a machine where the sieve's twin takes so long.
const EMULATOR: (f64, f64) = (12_400.0, 12e-6);
/// Each program with its twin, the most that it may take against that, and the original's frames for a round.
const PROGRAMS: [(&str, &str, f64, f64); 7] = [
    ("sieve", "sieve", 3.0, 2927.0),
    ("queens", "queens", 3.0, 5853.0),
    ("strings", "strings", 3.0, 1013.0),
    ("life", "life", 10.0, 1085.0),
    ("mandelbrot", "mandelbrot", 15.0, 4721.0),
    ("functions", "functions", 40.0, 1039.0),
    ("drawing", "sieve", 3.0, 271.0),
];
/// Each figure is the best of this many runs. All take turns, since a shared machine is slow for seconds at a time.
const RUNS: usize = 40;
const SECONDS_A_RUN: f64 = 0.06;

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

/// The seconds that a command takes.
fn time(command: &mut Command, input: &str) -> f64 {
    let start = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().expect("the command starts");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("the command reads its input");
    assert!(child.wait().expect("the command ends").success(), "{command:?} failed");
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
    let ours = |name: &'static str, speed: &'static str| {
        let command = move || Command::new(scratch.join(name));
        Runner::new(move |rounds| time(command().args(["--headless", "--speed", speed]), &format!("{rounds}\n")))
    };
    let programs: Vec<_> = PROGRAMS.into_iter().filter(|program| is_wanted(program.0)).collect();
    if programs.is_empty() {
        return;
    }
    let mut runners = vec![];
    for &(name, twin_name, ..) in &programs {
        compile(&cases.join(name).with_extension("bas"), &scratch.join(name));
        runners.push([ours(name, "max"), ours(name, "1"), twin(twin_name)]);
    }
    let mut yardstick = twin("sieve");
    for _ in 0..RUNS {
        runners.iter_mut().flatten().chain([&mut yardstick]).for_each(Runner::measure);
    }

    let emulator = EMULATOR.0 * EMULATOR.1 / yardstick.seconds_a_round();
    println!("The emulator is taken to run {emulator:.0} frames a second here.\n");
    println!("| program | round, µs | twin, µs | against twin | target | against emulator | at `--speed 1` |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    let mut gains = vec![];
    for ((name, _, target, frames), runners) in programs.into_iter().zip(runners) {
        let [flat_out, paced, plain] = runners.map(|runner| runner.seconds_a_round());
        let [gain, paced_gain] = [flat_out, paced].map(|seconds| frames / seconds / emulator);
        let (micros, twin_micros, ratio) = (flat_out * 1e6, plain * 1e6, flat_out / plain);
        println!(
            "| {name} | {micros:.1} | {twin_micros:.1} | {ratio:.1}x | {target}x | {gain:.0}x | {paced_gain:.0}x |"
        );
        gains.push([gain, paced_gain]);
    }
    let mean = |column: usize| (gains.iter().map(|row| row[column].ln()).sum::<f64>() / gains.len() as f64).exp();
    println!("| geometric mean | | | | | {:.0}x | {:.0}x |\n", mean(0), mean(1));
}

fn compiling(cheese: &Path, scratch: &Path) {
    let (binary, rust) = (scratch.join("compiled"), scratch.join("compiled.rs"));
    let best = |run: &dyn Fn() -> f64| {
        let start = Instant::now();
        std::iter::from_fn(|| (start.elapsed().as_secs() < 4).then(run)).fold(f64::MAX, f64::min)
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
    for lines in [1_000, 10_000] {
        let listing = scratch.join("tangle.bas");
        fs::write(&listing, tangle(lines)).expect("the listing is written");
        println!("| {lines} lines full of GOTO to a binary | {:.1} |", compile(&listing, &binary));
    }
    println!("\nCheese's binary has {size} bytes.");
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

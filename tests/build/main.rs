//! Compiles every case into one crate, with a test for each, so that rustc runs once and not hundreds of times.

mod generator;
mod packing;
mod timing;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tbc_compiler::Compiler;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const LISTINGS: [&str; 5] = ["bas", "lst", "tur", "atr", "xfd"];
/// What `--emit crate` excuses.
const CRATE_LINTS: &str = include_str!("../../compiler/cli/src/lints.toml");

fn main() -> Outcome {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    entries(Path::new("player"))?.iter().for_each(tbc_compiler::build);
    // Its warning is meant, so it does not go through `build`, which would pass that on to cargo.
    println!("cargo::rerun-if-changed=counter.bas");
    let counter = module(&out, "counter", &Compiler::new("counter.bas"))?;
    println!("cargo::rerun-if-changed=linked.bas");
    let linked = (["LEVEL", "grid", "name$"].into_iter().fold(Compiler::new("linked.bas"), Compiler::expose))
        .bind_proc("visit", "crate::linked::visit")
        .bind_proc("refuse", "crate::linked::refuse")
        .bind_usr(1600, "crate::linked::sum");
    let linked = module(&out, "linked_program", &linked)?;
    let timed = module(&out, "timed", &Compiler::new("timed.bas").contents(timing::program().as_bytes()))?;
    let rows = format!("const TIMED_ROWS: &[(&str, &str, f64)] = &{:?};\n", timing::rows());
    Ok(fs::write(
        out.join("cases.rs"),
        counter + &linked + &timed + &rows + &cases(&out)? + &examples(&out)? + &generated(&out)? + &packed(&out)?,
    )?)
}

fn cases(out: &Path) -> Outcome<String> {
    println!("cargo::rerun-if-changed=cases");
    let mut cases = String::new();
    for group in entries(Path::new("cases"))?.iter().filter(|group| group.is_dir()) {
        writeln!(cases, "mod {} {{", identifier(group))?;
        for listing in entries(group)?.iter().filter(|file| is_listing(file)) {
            let mut compiler = Compiler::new(listing);
            if let Ok(program) = fs::read_to_string(listing.with_extension("program")) {
                compiler = compiler.program(program.trim());
            }
            if listing.with_extension("embed").is_dir() {
                compiler = compiler.embed(listing.with_extension("embed"));
            }
            let name = identifier(listing);
            cases += &module(out, &format!("{}_{name}", identifier(group)), &compiler)?;
            writeln!(
                cases,
                "#[test] fn {name}() {{ crate::case::check({listing:?}, &{}_{name}::PROGRAM); }}",
                identifier(group)
            )?;
        }
        cases += "}\n";
    }
    Ok(cases)
}

fn examples(out: &Path) -> Outcome<String> {
    let mut tests = String::from("mod example {\n");
    for listing in entries(Path::new("../examples"))?.iter().filter(|file| is_listing(file)) {
        println!("cargo::rerun-if-changed={}", listing.display());
        let (name, compiler) = (identifier(listing), Compiler::new(listing));
        if !compiler.compile()?.warnings().is_empty() {
            return Err(format!("{} compiles with warnings", listing.display()).into());
        }
        tests += &module(out, &format!("example_{name}"), &compiler)?;
        writeln!(tests, "#[test] fn {name}() {{ crate::examples::check({name:?}, &example_{name}::PROGRAM); }}")?;
    }
    Ok(tests + "}\n")
}

/// The differential tests. `TBC_SEEDS=100..400` picks other programs than the usual ones.
fn generated(out: &Path) -> Outcome<String> {
    println!("cargo::rerun-if-env-changed=TBC_SEEDS");
    let seeds = env::var("TBC_SEEDS").unwrap_or("0..40".into());
    let (first, end) = seeds.split_once("..").ok_or("TBC_SEEDS is not of the form 100..400")?;
    let mut tests = String::from("mod generated {\n");
    for seed in first.parse()?..end.parse()? {
        let listing = generator::program(seed);
        for (form, optimize) in [("optimised", true), ("general", false)] {
            let compiler = Compiler::new("generated.bas").contents(listing.as_bytes()).optimize(optimize);
            tests += &module(out, &format!("{form}_{seed}"), &compiler)?;
        }
        let programs = format!("&optimised_{seed}::PROGRAM, &general_{seed}::PROGRAM");
        writeln!(tests, "#[test] fn seed_{seed}() {{ crate::differential::compare({listing:?}, {programs}); }}")?;
    }
    Ok(tests + "}\n")
}

/// Generated programs beside their packed and optimised forms.
fn packed(out: &Path) -> Outcome<String> {
    let mut tests = String::from("mod packed {\n");
    for seed in 0..6 {
        let (listing, options) = packing::program(seed);
        let read = |text: Vec<u8>| Compiler::new("generated.bas").contents(text);
        let (source, optimised) = (read(listing.clone().into()), read((options + &listing).into()));
        let width = packing::WIDTHS[seed as usize % packing::WIDTHS.len()];
        let packed = read(source.compile()?.packed(width, Some(10), &mut Default::default())?.listing());
        for (form, compiler) in [("source", source), ("optimised", optimised), ("packed", packed)] {
            tests += &module(out, &format!("packing_{form}_{seed}"), &compiler)?;
        }
        let others =
            ["optimised", "packed"].map(|form| format!("({form:?}, &packing_{form}_{seed}::PROGRAM)")).join(", ");
        let arguments = format!("{listing:?}, &packing_source_{seed}::PROGRAM, &[{others}]");
        writeln!(tests, "#[test] fn seed_{seed}() {{ crate::packing::compare({arguments}); }}")?;
    }
    Ok(tests + "}\n")
}

/// Compiles a program to a file, and returns the module that includes it. Any warning in it is an error.
fn module(out: &Path, name: &str, compiler: &Compiler) -> Outcome<String> {
    let file = out.join(format!("{name}.rs"));
    fs::write(&file, compiler.compile()?.rust())?;
    let allowed = CRATE_LINTS.lines().filter_map(|line| line.strip_suffix(r#" = "allow""#));
    let allowed = allowed.map(|lint| format!("clippy::{lint}")).collect::<Vec<_>>().join(",");
    Ok(format!("#[deny(warnings)] #[allow({allowed})] mod {name} {{ include!({file:?}); }}\n"))
}

fn entries(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

fn is_listing(file: &Path) -> bool {
    file.extension().is_some_and(|extension| LISTINGS.iter().any(|known| extension == *known))
}

fn identifier(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_")
}

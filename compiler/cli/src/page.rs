//! A program as one web page.

use std::fs;
use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;
use std::process::{Command, Stdio};

use tbc_runtime::page_files::{HTML, LOADER, SCRIPT, SIGNATURE, STYLE};

use crate::error::{Error, Result};
use crate::scratch::Scratch;
use crate::toolchain::{PAGE_TARGET, Toolchain};

const MODULE_MAGIC: &[u8] = b"\0asm";
const LARGEST_MODULE: u64 = 256 << 20;

const INSTALL_WASM_OPT: &str = if cfg!(windows) {
    "install Binaryen with `npm install --global binaryen` or `scoop install binaryen`"
} else if cfg!(target_os = "macos") {
    "run `brew install binaryen`"
} else {
    "run `apt install binaryen`, `dnf install binaryen` or the like"
};

/// What rustc uses for this target. A stripped module does not list them.
const FEATURES: [&str; 6] =
    ["bulk-memory", "multivalue", "mutable-globals", "nontrapping-float-to-int", "reference-types", "sign-ext"];

/// Asyncify takes any indirect call to block, and so any function that can panic. These parts of Rust's own library
/// and of the runtime never do, and saying so makes the page a fifth smaller. The names are mangled.
const NEVER_BLOCKING: &[&str] = &[
    "4core9panicking",
    "3std9panicking",
    "4core3fmt",
    "core..fmt..",
    "5alloc3fmt",
    "5alloc18handle_alloc_error",
    "5alloc11collections",
    "alloc..collections",
    "drop_in_place",
    "11tbc_runtime2os4disk",
    "7machine6memory",
    "7machine5pokey",
    "4host4keys",
    "4host4live6keymap",
    "4host4live8keyboard",
    "4host4live4help",
    "4host4live8own_keys",
    "4host7session5drive",
    "host..session..drive",
    "4host7session5place",
    "4host7session6script",
    "4host4live*6listen",
    "4host4live*10go_on_with",
    "4host7session*10find_place",
    "4host7session*10keep_place",
];

/// Names all that is missing in one message. Without a toolchain, the module is already there.
pub fn check_tools(toolchain: Option<&Toolchain>) -> Result {
    let mut missing = vec![];
    if toolchain.is_some_and(|toolchain| toolchain.check_target().is_err()) {
        missing.push((format!("Rust's {PAGE_TARGET} target"), format!("run `rustup target add {PAGE_TARGET}`")));
    }
    if !wasm_opt().arg("--version").output().is_ok_and(|answer| answer.status.success()) {
        missing.push(("Binaryen's wasm-opt".to_owned(), INSTALL_WASM_OPT.to_owned()));
    }
    let (tools, cures): (Vec<_>, Vec<_>) = missing.into_iter().unzip();
    if tools.is_empty() {
        return Ok(());
    }
    Err(Error::new(format!("a web page needs {}", tools.join(" and "))).help(cures.join(", and ")))
}

/// The file's bytes, if it is a WebAssembly module, as cargo makes of a crate that calls `play`.
pub fn read_module(path: &Path) -> Result<Option<Vec<u8>>> {
    // A pipe cannot be read twice.
    let Some(mut file) = fs::File::open(path).ok().filter(|_| path.is_file()) else { return Ok(None) };
    let mut module = vec![0; MODULE_MAGIC.len()];
    if file.read_exact(&mut module).is_err() || module != MODULE_MAGIC {
        return Ok(None);
    }
    file.take(LARGEST_MODULE).read_to_end(&mut module).map_err(Error::at("read", path))?;
    if !module.windows(SIGNATURE.len()).any(|text| text == SIGNATURE.as_bytes()) {
        let version = env!("CARGO_PKG_VERSION");
        return Err(Error::new(format!("{} is not a program for this tbc's page", path.display()))
            .help(format!("build it from a crate whose `main` calls `play` of tbc-runtime {version}")));
    }
    Ok(Some(module))
}

/// The title stands until the script has read the program's own.
pub fn around(module: &[u8], title: &str) -> Result<String> {
    let (module, script) = (packed(&suspendable(module)?), packed(SCRIPT.as_bytes()));
    let title = html_escape::encode_text(title);
    Ok(fill(HTML, [("title", &title), ("style", STYLE), ("module", &module), ("script", &script), ("loader", LOADER)]))
}

/// As gzip, which a browser undoes by itself.
fn packed(bytes: &[u8]) -> String {
    // Further rounds take as long again each, and save little.
    let options = zopfli::Options { iteration_count: NonZeroU64::MIN, ..zopfli::Options::default() };
    let mut gzip = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, bytes, &mut gzip).expect("memory takes any write");
    base85(&gzip)
}

/// Five signs for four bytes, which is 20 KB a page less than base64. The digits run from `(` and skip `<`, so the
/// text cannot end its element. A last, short group has one sign more than it has bytes. `loader.js` is the other side.
fn base85(bytes: &[u8]) -> String {
    let mut text = String::new();
    for group in bytes.chunks(4) {
        let number = u32::from_be_bytes(std::array::from_fn(|place| group.get(place).copied().unwrap_or(0)));
        let signs = [4, 3, 2, 1, 0].map(|power| b'(' + (number / 85u32.pow(power) % 85) as u8);
        text.extend(signs[..=group.len()].iter().map(|&sign| char::from(sign + u8::from(sign >= b'<'))));
    }
    text
}

/// What is put in is never searched, so it cannot pass for a later gap.
fn fill(template: &str, gaps: [(&str, &str); 5]) -> String {
    let (mut page, mut rest) = (String::new(), template);
    for (gap, text) in gaps {
        let (before, after) =
            rest.split_once(&["{{", gap, "}}"].concat()).expect("the template has its gaps in this order");
        page.extend([before, text]);
        rest = after;
    }
    page + rest
}

/// Lets the module stand still in the two imports that block.
fn suspendable(module: &[u8]) -> Result<Vec<u8>> {
    let scratch = Scratch::new()?;
    let path = scratch.path().join("program.wasm");
    fs::write(&path, module).map_err(Error::at("write", &path))?;
    let mut command = wasm_opt();
    command.args(FEATURES.map(|feature| format!("--enable-{feature}"))).arg(&path).arg("-o").arg(&path);
    command.args([
        "-O1",
        "--asyncify",
        "--strip-debug",
        "--pass-arg=asyncify-imports@tbc.wait,tbc.call_on_empty_stack",
    ]);
    command.arg(format!("--pass-arg=asyncify-removelist@*{}*", NEVER_BLOCKING.join("*,*")));
    let (status, said) =
        scratch.run(&mut command).map_err(|cause| Error::new(format!("cannot run wasm-opt: {cause}")))?;
    if !status.success() {
        let said = said.lines().take(10).collect::<Vec<_>>().join("\n");
        return Err(Error::new("wasm-opt failed").details(&said).help("a newer Binaryen may succeed"));
    }
    fs::read(&path).map_err(Error::at("read", &path))
}

fn wasm_opt() -> Command {
    let mut command = Command::new("wasm-opt");
    command.stdin(Stdio::null());
    command
}

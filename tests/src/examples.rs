//! The programs of `examples/`: each runs, shows a picture and makes sound, and the games answer their controls.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use tbc_runtime::{Program, TestRun};

use crate::case::pixels;

const FRAMES: u64 = 1200;

pub fn check(name: &str, program: &Program) {
    let idle = TestRun::new(program).run(FRAMES);
    assert!(!matches!(idle.ending, tbc_runtime::Ending::Failed(_)), "{:?}", idle.ending);
    assert!(idle.picture.iter().collect::<HashSet<_>>().len() >= 3, "the picture has hardly any colours");

    let demo = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../examples/demo/{name}.input"));
    if !demo.exists() {
        return assert!(idle.samples.iter().any(|&sample| sample.abs() > 500), "there is no sound");
    }
    let scratch = tempfile::tempdir().unwrap();
    let [picture, sound, disk] = ["last.png", "sound.wav", "disk"].map(|file| scratch.path().join(file));
    let frames = FRAMES.to_string();
    let files = [("--input", &demo), ("--screenshot", &picture), ("--wav", &sound), ("--disk", &disk)];
    let options = files.iter().flat_map(|(option, file)| [*option, file.to_str().unwrap()]);
    let mut errors = vec![];
    let options = options.chain(["--headless", "--frames", &frames]);
    let status = tbc_runtime::play_with(program, options, &b""[..], vec![], &mut errors);
    assert_eq!(status, 0, "{}", String::from_utf8_lossy(&errors));
    assert_ne!(pixels(&picture), idle.picture, "playing changes nothing");
    assert!(fs::read(sound).unwrap().iter().skip(44).any(|&byte| byte != 0), "there is no sound");
}

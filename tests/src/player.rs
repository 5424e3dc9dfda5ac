//! A compiled program's command line, headless.

use std::fs::{self, File};
use std::io::{self, BufReader};

use tbc_runtime::{Program, TestRun, include_program, play_with};

static CHATTER: &Program = include_program!("chatter");
static COLOURS: &Program = include_program!("colours");
static DIARY: &Program = include_program!("diary");

struct Folder(tempfile::TempDir);

#[derive(Debug, PartialEq)]
struct Run {
    status: u8,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("fire", "20 stick0 up\n30 fire0 on\n");
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).display().to_string()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// `@NAME` among the options is a file in the folder.
    fn play(&self, program: &Program, options: &str, stdin: &str) -> Run {
        let options = format!("--headless --printer @paper {options}");
        let expand = |word: &str| word.strip_prefix('@').map_or(word.to_owned(), |name| self.path(name));
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status =
            play_with(program, options.split_whitespace().map(expand), stdin.as_bytes(), &mut stdout, &mut stderr);
        Run { status, stdout: String::from_utf8(stdout).unwrap(), stderr: String::from_utf8(stderr).unwrap() }
    }

    fn pixels(&self, png: &str) -> Vec<u8> {
        let mut reader = png::Decoder::new(BufReader::new(File::open(self.path(png)).unwrap())).read_info().unwrap();
        let mut pixels = vec![0; 336 * 240];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    }
}

#[test]
fn a_recording_replays_with_its_seed_options_typing_restarts_and_files() {
    for (options, stdin, status) in [
        ("--seed 9 --ntsc --speed 0.5", "Ada\nBob\n", 0),
        ("--speed max", "Ada\nFAIL\n", 1),
        ("--frames 70", "Ada\nBob\n", 0),
        ("", "Ada\n", 1),
    ] {
        let folder = Folder::new();
        folder.write("script", "20 stick0 up\n50 fire0 on\n60 fire0 off\n60 restart 77\n110 fire0 on\n");
        fs::create_dir(folder.path("disk")).unwrap();
        fs::write(folder.path("disk/RUNS"), b"41\x9B").unwrap();
        let options = format!("{options} --input @script --disk @disk --record @recording --screenshot @played");
        let played = folder.play(DIARY, &options, stdin);
        assert!(played.status == status && played.stdout.contains("Ada 41 "), "{played:?}");

        let replayed = folder.play(DIARY, "--input @recording --record @again --screenshot @replayed", "ignored\n");
        assert_eq!(replayed, played);
        assert!(folder.read("replayed") == folder.read("played") && folder.read("again") == folder.read("recording"));
    }
}

#[test]
fn a_replay_leaves_the_saves_alone_and_refuses_another_seed() {
    let folder = Folder::new();
    folder.play(DIARY, "--input @fire --disk @disk --record @recording", "A\n");
    let replayed = folder.play(DIARY, "--input @recording --disk @disk", "");
    assert!(replayed.stdout.contains("A 0 ") && replayed.stderr.contains("--disk is left alone"), "{replayed:?}");
    assert_eq!(folder.read("disk/RUNS"), b"1\x9B");

    let refused = folder.play(DIARY, "--input @recording --seed 2", "");
    assert!(refused.status == 1 && refused.stderr.contains("--seed differs"), "{refused:?}");
}

#[test]
fn used_up_input_ends_the_run_unless_a_key_or_the_last_frame_is_to_come() {
    let folder = Folder::new();
    let starved = folder.play(DIARY, "--disk @disk --input @fire", "");
    assert!(starved.status == 1 && starved.stderr.starts_with("diary.bas:5: "), "{starved:?}");
    assert_eq!(folder.play(DIARY, "--disk @disk --frames 100", "").status, 0);

    folder.write("keys", "0 fire0 on\n100 key Z\n200 key RETURN\n");
    let typed = folder.play(DIARY, "--disk @disk --input @keys", "a");
    assert!(typed.status == 0 && typed.stdout.starts_with("?aZ 2 "), "{typed:?}");
}

#[test]
fn the_printer_adds_to_its_file() {
    let folder = Folder::new();
    for name in ["One\n", "Two\n"] {
        folder.play(DIARY, "--disk @disk --input @fire", name);
    }
    assert_eq!(folder.read("paper"), b"One\nTwo\n");
}

#[test]
fn the_screenshot_and_sound_are_those_of_the_frames_asked_for() {
    let folder = Folder::new();
    folder.play(COLOURS, "--frames 31 --screenshot @png --wav @wav", "");
    let expected = TestRun::new(COLOURS).run(31);
    assert!(folder.pixels("png") == expected.picture);
    let samples: Vec<i16> = hound::WavReader::open(folder.path("wav")).unwrap().samples().map(Result::unwrap).collect();
    assert!(samples == expected.samples && samples.iter().any(|&sample| sample != 0));
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_ends_on_its_last_picture() {
    for (video, hundredths) in [("--pal", 200), ("--ntsc", 166)] {
        let folder = Folder::new();
        folder.play(COLOURS, &format!("{video} --frames 100 --gif @gif --screenshot @png"), "");
        let mut decoder = gif::Decoder::new(File::open(folder.path("gif")).unwrap()).unwrap();
        let (mut canvas, mut delays) = (vec![0; 336 * 240], Vec::new());
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            for (y, row) in (usize::from(frame.top)..).zip(frame.buffer.chunks(frame.width.into())) {
                canvas[y * 336 + usize::from(frame.left)..][..row.len()].copy_from_slice(row);
            }
            delays.push(frame.delay);
        }
        assert!(canvas == folder.pixels("png"));
        assert_eq!(delays.iter().sum::<u16>(), hundredths);
        assert!((10..16).contains(&delays.len()) && delays.iter().all(|&delay| delay >= 2), "{delays:?}");
    }
}

#[test]
fn a_gif_follows_the_scale_and_starts_at_a_frame() {
    let folder = Folder::new();
    folder.play(COLOURS, "--frames 51 --screenshot @png", "");
    folder.play(COLOURS, "--frames 100 --gif @gif --gif-from 50 --scale 3", "");
    let mut decoder = gif::Decoder::new(File::open(folder.path("gif")).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (3 * 336, 3 * 240));
    let first = decoder.read_next_frame().unwrap().unwrap().clone();
    let pixels = folder.pixels("png");
    assert!((0..).zip(&*first.buffer).all(|(at, &code)| code == pixels[at / (9 * 336) * 336 + at % (3 * 336) / 3]));
    let rest = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(first.delay + rest.sum::<u16>(), 100);
}

#[test]
fn the_trace_names_each_line_and_changes_nothing() {
    let folder = Folder::new();
    let plain = folder.play(DIARY, "--disk @one --input @fire", "A\n");
    let traced = folder.play(DIARY, "--disk @two --input @fire --trace", "A\n");
    assert_eq!(traced.stdout, plain.stdout);
    assert!(traced.stderr.starts_with("[0] ") && traced.stderr.lines().last().unwrap().contains("] 70 LPRINT N$"));
}

#[test]
fn a_mistake_in_the_options_is_named() {
    let folder = Folder::new();
    folder.write("bad", "1 fire0 on\n2 jump on\n");
    for (options, status, words) in [
        ("--seed 0", 2, "--seed 0: expected a whole number from 1 to 4294967295"),
        ("--frames -1", 2, "--frames -1"),
        ("--speed fast", 2, "--speed fast: expected `max` or a number"),
        ("--key fire0=Zed", 2, "--key fire0=Zed: `Zed` is no key"),
        ("--gif @gif --gif-from 9 --frames 9", 2, "--gif-from must be less than --frames"),
        ("--resume", 2, "--resume cannot go with --headless"),
        ("--wav", 2, "--wav"),
        ("--colour", 2, "--colour"),
        ("--frames 0 --screenshot @png", 2, "no frame"),
        ("--input @absent", 1, "cannot read"),
        ("--input @bad", 1, "bad:2: `jump` is no control"),
        ("--font @fire", 1, "is not a font"),
        ("--disk @fire", 1, "is not a folder"),
        ("--screenshot @absent/png", 1, "cannot write"),
        ("--input @fire --record @fire", 1, "the same file"),
    ] {
        let run = folder.play(CHATTER, options, "");
        assert!(run.status == status && run.stderr.contains(words) && run.stdout.is_empty(), "{options}: {run:?}");
    }
}

#[test]
fn an_endless_program_stops_when_its_output_cannot_be_written() {
    let (mut room_for_little, mut stderr) = ([0; 10], Vec::new());
    assert_eq!(play_with(CHATTER, ["--headless"], io::empty(), &mut room_for_little[..], &mut stderr), 1);
    assert!(String::from_utf8(stderr).unwrap().contains("cannot write the output"));
}

#[test]
fn help_and_notices_are_printed_without_running() {
    let folder = Folder::new();
    assert!(folder.play(CHATTER, "--help", "").stdout.contains("Usage: chatter [OPTIONS]"));
    assert!(folder.play(CHATTER, "--licenses", "").stdout.contains("The Rust Project Developers"));
}

#[test]
fn a_loop_that_only_computes_is_traced_too_and_an_editor_statement_stops_the_run() {
    let run = Folder::new().play(&crate::counter::PROGRAM, "--trace", "");
    let traced = run.stderr.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').nth(1));
    assert_eq!(traced.collect::<Vec<_>>(), ["10", "20", "30", "40", "20", "30", "40", "50"]);
    assert_eq!(run.status, 1);
    assert!(run.stderr.contains("counter.bas:5: DEL needs the interpreter's editor"), "{}", run.stderr);
}

//! Runs one case of `cases/` and compares it with the files beside it; `cases/README.md` describes them.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};

use tbc_runtime::{Program, Video};

struct Case<'a> {
    listing: PathBuf,
    program: &'a Program,
    scratch: tempfile::TempDir,
}

pub fn check(listing: &str, program: &Program) {
    let listing = Path::new(env!("CARGO_MANIFEST_DIR")).join(listing);
    let case = Case { listing, program, scratch: tempfile::tempdir().unwrap() };
    let checks = [case.check_output(), case.check_pictures(), case.check_tones()];
    assert!(checks.contains(&true), "the case expects nothing");
}

impl Case<'_> {
    fn beside(&self, extension: &str) -> Option<String> {
        fs::read(self.listing.with_extension(extension)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into())
    }

    /// Runs the program on a fresh copy of its disk, and returns its standard output.
    fn run(&self, more: &[OsString], status: u8) -> String {
        let disk = tempfile::tempdir_in(&self.scratch).unwrap();
        for file in fs::read_dir(self.listing.with_extension("disk")).into_iter().flatten().flatten() {
            fs::write(disk.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
        }
        let mut options = vec!["--headless".into(), "--disk".into(), disk.path().into()];
        options.extend(self.beside("args").unwrap_or_default().split_whitespace().map(OsString::from));
        if self.beside("input").is_some() {
            options.extend(["--input".into(), self.listing.with_extension("input").into()]);
        }
        options.extend_from_slice(more);
        let (mut out, mut err) = (vec![], vec![]);
        let typed = self.beside("in").unwrap_or_default();
        let actual = tbc_runtime::play_with(self.program, options, typed.as_bytes(), &mut out, &mut err);
        let (out, err) = (String::from_utf8_lossy(&out), String::from_utf8_lossy(&err));
        assert_eq!(actual, status, "the exit status, after\n{out}{err}");
        out.into()
    }

    fn run_to_file(&self, frames: &str, option: &str) -> PathBuf {
        let file = self.scratch.path().join("result");
        self.run(&["--frames".into(), frames.into(), option.into(), file.clone().into()], 0);
        file
    }

    fn check_output(&self) -> bool {
        let Some(expected) = self.beside("out") else { return false };
        let fails = expected.lines().last().is_some_and(|line| line.starts_with("ERROR- "));
        let actual = self.run(&[], fails.into());
        // The project's own cases time short loops around the hardest parts, such as an interrupt on every row.
        let slack = if self.listing.parent().is_some_and(|group| group.ends_with("own")) { 0.05 } else { 0.03 };
        let frames = |line: &str| line.strip_prefix("FRAMES ")?.parse::<f64>().ok();
        let same = |(expected, actual): (&str, &str)| match (frames(expected), frames(actual)) {
            (Some(expected), Some(actual)) => {
                println!("pace: {actual} frames for {expected}");
                (expected - actual).abs() <= (expected * slack).max(2.0)
            }
            _ => expected == actual,
        };
        let lines = [&expected, &actual].map(|text| text.split('\n'));
        let [expected_lines, actual_lines] = lines.clone().map(Iterator::count);
        let [wanted, got] = lines;
        assert!(
            expected_lines == actual_lines && wanted.zip(got).all(same),
            "expected:\n{expected}\nactual:\n{actual}"
        );
        true
    }

    fn check_pictures(&self) -> bool {
        let prefix = format!("{}.", self.listing.file_stem().unwrap().to_string_lossy());
        let files = fs::read_dir(self.listing.parent().unwrap()).unwrap().flatten();
        let mut found = false;
        for file in files {
            let name = file.file_name().to_string_lossy().into_owned();
            let Some(frames) = name.strip_prefix(&prefix).and_then(|rest| rest.strip_suffix(".png")) else { continue };
            let (expected, actual) = (pixels(&file.path()), pixels(&self.run_to_file(frames, "--screenshot")));
            let wrong = expected.iter().zip(&actual).position(|(expected, actual)| expected != actual);
            assert_eq!(wrong.map(|at| (at % 336, at / 336)), None, "the first wrong pixel of {name}");
            found = true;
        }
        found
    }

    fn check_tones(&self) -> bool {
        let Some(tones) = self.beside("tones") else { return false };
        let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let tones: Vec<Vec<f64>> = tones.lines().map(numbers).collect();
        let frames = tones.iter().map(|tone| tone[1] as u32).max().unwrap() + 2;
        let mut wav = hound::WavReader::open(self.run_to_file(&frames.to_string(), "--wav")).unwrap();
        let rate = f64::from(wav.spec().sample_rate);
        let samples: Vec<i16> = wav.samples().map(Result::unwrap).collect();
        let video =
            if self.beside("args").is_some_and(|args| args.contains("--ntsc")) { Video::Ntsc } else { Video::Pal };
        for tone in tones {
            let [first, last] = [tone[0], tone[1]].map(|frame| (frame * rate / video.frame_rate()) as usize);
            let actual = pitch(&samples[first..last], rate);
            assert!((actual - tone[2]).abs() <= tone[2] * 0.02, "{actual} Hz for {tone:?}");
        }
        true
    }
}

pub fn pixels(path: &Path) -> Vec<u8> {
    let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut indices = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut indices).unwrap();
    indices
}

/// The frequency of a plain tone, from its rises through a band around the middle; 0 for silence.
fn pitch(samples: &[i16], rate: f64) -> f64 {
    let [low, high] = [samples.iter().min(), samples.iter().max()].map(|sample| f64::from(*sample.unwrap()));
    let (middle, band) = ((low + high) / 2.0, (high - low) / 8.0);
    let (mut rises, mut is_high) = (vec![], true);
    for (index, &sample) in samples.iter().enumerate() {
        let was_high = is_high;
        is_high = f64::from(sample) > if was_high { middle - band } else { middle + band };
        rises.extend((is_high && !was_high).then_some(index as f64));
    }
    match rises[..] {
        [first, .., last] if high - low >= 200.0 => rate * (rises.len() - 1) as f64 / (last - first),
        _ => 0.0,
    }
}

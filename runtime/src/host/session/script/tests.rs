use proptest::prelude::*;

use super::*;
use crate::{Controls, Key, Stick};

fn play(text: &str, frames: u64) -> Vec<Controls> {
    let mut playback = Playback::new(Script::parse(text).unwrap());
    (0..frames).map(|frame| playback.controls(frame)).collect()
}

#[test]
fn a_state_holds_and_a_key_lasts_three_frames() {
    let frames = play("3 fire0 on # late lines may come first\n1 stick0 up-left\n\n2 key A\n5 stick0 centre", 7);
    let keys: Vec<_> = frames.iter().map(|controls| controls.key.map(|key| key.0)).collect();
    assert_eq!(keys, [None, None, Some(63), Some(63), Some(63), None, None]);
    assert_eq!(frames[4].sticks[0], Stick { up: true, left: true, fire: true, ..Stick::default() });
    assert_eq!(frames[6].sticks[0], Stick { fire: true, ..Stick::default() });
}

#[test]
fn keys_have_the_codes_that_peek_764_gives() {
    for (name, code) in
        [("RETURN", 12), ("SPACE", 33), ("ESC", 28), ("a", 63), ("-", 14), ("#", 90), ("$", 88), ("ctrl--", 142)]
    {
        assert_eq!(play(&format!("0 key {name} # comment"), 1)[0].key, Some(Key(code)), "{name}");
    }
}

#[test]
fn every_key_has_a_name_that_reads_back() {
    for key in (0..=255).map(Key) {
        assert_eq!(play(&format!("0 {}", Action::Hold(Some(key))), 1)[0].key, Some(key));
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (text, line, expected) in [
        ("1 fire0 on\n2 stick0 left-right", 2, "not `left-right`"),
        ("# comment\n\n1 fire2 on", 3, "`fire2` is no control"),
        ("1 start yes", 1, "`on` or `off`"),
        ("1 key {", 1, "`{` is no key"),
        ("1 key $é", 1, "is no key"),
        ("1 key", 1, "a control and one value"),
        ("1x key A", 1, "`1x` is not a frame"),
        ("18446744073709551615 key A", 1, "is not a frame"),
        ("seed 5", 1, "expected FRAME CONTROL VALUE"),
        ("tbc-recording 2", 1, "has version 2"),
        ("tbc-recording 1\nfile A 123", 2, "pairs of hexadecimal digits"),
    ] {
        let (place, problem) = Script::parse(text).unwrap_err();
        assert!(place == line && problem.contains(expected), "{text}: {place}: {problem}");
    }
}

fn any_controls() -> impl Strategy<Value = Controls> {
    (any::<[bool; 15]>(), proptest::array::uniform4(1..=228u8), any::<Option<u8>>()).prop_map(|(on, paddles, key)| {
        let stick = |on: &[bool]| Stick { up: on[0], down: on[1], left: on[2], right: on[3], fire: on[4] };
        let sticks = [&on[..5], &on[5..]].map(|on| stick(on).merged(Stick::default()));
        let [.., shift, break_key, start, select, option] = on;
        Controls { sticks, paddles, key: key.map(Key), shift, break_key, start, select, option }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_recording_plays_back_what_was_recorded(frames in proptest::collection::vec(any_controls(), 1..20), speed in 0.001..100f64) {
        let header = Header {
            seed: NonZeroU32::new(7),
            video: Some(Video::Ntsc),
            speed: Some(Speed::Times(speed)),
            font: Font::new(vec![0xA5; 1024]).ok(),
            files: Files::from([("EMPTY".to_owned(), vec![]), ("SCORES.DAT".to_owned(), vec![0, 155, 255])]),
        };
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut recorder = Recorder::new(file.reopen().unwrap(), "Two\nlines", &header);
        (0..).zip(&frames).for_each(|(frame, controls)| recorder.controls(frame, controls));
        recorder.finish(frames.len() as u64).unwrap();

        let text = std::fs::read_to_string(file.path()).unwrap();
        prop_assert_eq!(Script::parse(&text).unwrap().header, Some(header));
        prop_assert_eq!(play(&text, frames.len() as u64), frames);
    }
}

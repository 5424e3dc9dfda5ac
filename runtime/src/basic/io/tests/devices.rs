//! The keyboard, the editor's input, the printer, and drawing as time passes.

use super::TestHost;
use crate::address::{CH, HATABS, LOGCOL, ROWCRS, TXTOLD, TXTROW};
use crate::basic::{Atari, EDITOR, channel};
use crate::error::{ErrorCode, Flow, Stop};
use crate::{Key, Speed};

const CAPS: Key = Key(60);
const INVERSE: Key = Key(39);
const CONTROL_1: Key = Key(159);
const CONTROL_3: Key = Key(154);

/// Two keys that make no character follow, so that the host has input left while the last one is taken.
fn pressing(keys: impl IntoIterator<Item = Key>) -> TestHost {
    TestHost { keys: keys.into_iter().chain([Key(9); 2]).collect(), ..TestHost::default() }
}

fn keys(characters: &[u8]) -> impl Iterator<Item = Key> {
    characters.iter().map(|&character| Key::for_character(character).unwrap())
}

fn input_line(atari: &mut Atari) -> Flow<Vec<u8>> {
    atari.begin_input(EDITOR, true)?;
    let text = atari.input_text()?;
    Ok(atari.bytes(text))
}

#[test]
fn caps_and_inverse_change_what_keys_type() {
    let mut host = pressing([Key(63), CAPS, Key(63), INVERSE, Key(63), Key(12), CAPS, Key(63)]);
    let mut atari = host.start();
    let typed: Vec<i64> = (0..5).map(|_| atari.get_key().unwrap()).collect();
    assert_eq!(typed, [65, 97, 97 + 128, 155, 65 + 128]);
}

#[test]
fn inkey_leaves_keys_without_a_character() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    for (code, text, left) in [(255, &b""[..], 255), (CAPS.0, b"", CAPS.0), (63, b"A", 255)] {
        atari.os.write(CH, code);
        let key = atari.inkey().unwrap();
        assert_eq!((&atari.bytes(key)[..], atari.os.read(CH)), (text, left));
    }
}

#[test]
fn input_takes_the_line_as_it_was_edited() {
    // Backspace, two steps left, insert, type, right, delete.
    let mut host = pressing(keys(b"acdxy\x7E\x1E\x1E\x1E\xFFb\x1F\x1F\xFE\x9B"));
    assert_eq!(input_line(&mut host.start()).unwrap(), b"ABCD");
    assert_eq!(host.text, b"?");
}

#[test]
fn return_on_an_older_line_enters_that_line() {
    let mut host = pressing(keys(b"\x1C\x9B"));
    let mut atari = host.start();
    let long_line = "0123456789".repeat(5);
    atari.script(&format!("? \"{long_line}\"")).unwrap();
    assert_eq!(input_line(&mut atari).unwrap(), long_line.as_bytes());
}

#[test]
fn control_3_and_break_end_an_input() {
    let mut host = pressing([Key(63), CONTROL_3]);
    assert_eq!(input_line(&mut host.start()), Err(ErrorCode::END_OF_FILE.into()));
    let mut host = TestHost { break_at: Some(3), ..TestHost::default() };
    assert_eq!(input_line(&mut host.start()), Err(ErrorCode::BREAK.into()));
}

#[test]
fn control_1_holds_output_back() {
    let mut host = TestHost { stop_at: Some(30), ..pressing([CONTROL_1]) };
    assert_eq!(host.start().script(&format!("? \"{}\"", "A".repeat(100))), Err(Stop::Halt));
    assert!((10..25).contains(&host.text.len()), "{} characters", host.text.len());
}

#[test]
fn what_cannot_be_done_is_named() {
    for (setup, cause) in [("", "input is used up"), ("POKE 842,13", "forced-read")] {
        let mut host = TestHost::default();
        let mut atari = host.start();
        atari.script(setup).unwrap();
        assert_eq!(input_line(&mut atari), Err(Stop::Halt));
        assert!(atari.os.take_failure().unwrap().contains(cause));
    }
}

#[test]
fn the_printer_gets_whole_lines() {
    let mut host = TestHost::default();
    host.start().script(r#"LPRINT "A";1:LPRINT "B";:OPEN #1,8,0,"P:":PUT #1,67:? #1;"D":CLOSE #1"#).unwrap();
    assert_eq!(host.printed, b"A1\x9BB\x9BCD\x9B");
}

#[test]
fn other_devices_do_not_exist() {
    let mut host = TestHost::default();
    for name in ["C:", "R1:", "H:FILE", "", "d:A"] {
        assert_eq!(host.start().script(&format!("OPEN #1,8,0,\"{name}\"")), Err(ErrorCode::NO_DEVICE.into()));
    }
}

#[test]
fn a_program_can_add_a_handler() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    let memory = &mut atari.os.machine.memory;
    memory.set_bytes(HATABS + 18, &[b'M', 0x00, 0x06]);
    // Put stores at $0680, get loads from there, and all entries end with LDY #1 and RTS.
    memory.set_bytes(0x0600, &[0x15, 6, 0x15, 6, 0x12, 6, 0x0F, 6, 0x15, 6, 0x15, 6]);
    memory.set_bytes(0x0610, &[0x8D, 0x80, 0x06, 0xAD, 0x80, 0x06, 0xA0, 0x01, 0x60]);
    atari.script(r#"OPEN #1,12,0,"M:":PUT #1,77"#).unwrap();
    assert_eq!(atari.get(channel(1).unwrap()), Ok(77));
    atari.script(r#"? #1;"XY";"#).unwrap();
    assert_eq!(atari.os.read(0x0680), b'Y');
}

#[test]
fn the_host_can_stop_a_long_statement_half_way() {
    for statement in ["PAINT 0,0", "PLOT 0,0:DRAWTO 0,191", "CIRCLE 160,96,90", "PLOT 0,0:FILLTO 0,100"] {
        let lit_by = |stop_at| {
            let mut host = TestHost { stop_at, ..TestHost::default() };
            let mut atari = host.start();
            atari.script("GRAPHICS 24:COLOR 1:FCOLOR 1").unwrap();
            assert_eq!(atari.script(statement).is_err(), stop_at.is_some(), "{statement}");
            atari.screen_bytes(7680).iter().map(|byte| byte.count_ones()).sum::<u32>()
        };
        assert!((1..lit_by(None)).contains(&lit_by(Some(6))), "{statement}");
    }
}

#[test]
fn pixels_and_time_do_not_depend_on_who_watches() {
    const DRAWING: &str = r#"GRAPHICS 7:COLOR 1:PLOT 3,70:DRAWTO 150,2:DRAWTO 140,79:CIRCLE 9,9,12:COLOR 2:PAINT 9,9
                             :TEXT 61,30,"Hi":? "A":? "B":? "C":? "D":? "E":CIRCLE 150,40,9:PLOT 7,7"#;
    let draw = |wants_picture, speed, on_the_bus| {
        let mut host = TestHost { wants_picture, ..TestHost::default() };
        host.settings.speed = speed;
        let mut atari = host.start();
        atari.os.machine.memory.mark_overlaid(0xB060, if on_the_bus { 4000 } else { 0 });
        atari.script(DRAWING).unwrap();
        atari.os.catch_up();
        let variables = [ROWCRS..=LOGCOL, TXTROW..=TXTOLD + 5].into_iter().flatten().map(|at| atari.os.var(at));
        (atari.screen_bytes(4000), variables.collect::<Vec<_>>(), atari.os.machine.lines_passed())
    };
    let usual = draw(false, Speed::Times(1.0), false);
    assert!(usual == draw(true, Speed::Times(1.0), false));
    assert!(usual == draw(false, Speed::Times(1.0), true));
    assert!(usual.0 == draw(false, Speed::Max, false).0);
}

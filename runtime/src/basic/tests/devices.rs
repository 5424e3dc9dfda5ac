//! The keyboard, the editor's input, the printer, and drawing as time passes.

use super::{TestHost, first, screen_bytes, text};
use crate::address::{CH, HATABS, LOGCOL, ROWCRS, TXTOLD, TXTROW};
use crate::basic::text::bytes;
use crate::basic::{Atari, EDITOR};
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
    let line = atari.input_text()?;
    Ok(bytes(&mut atari.kernel, line))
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
    for (code, typed, left) in [(255, &b""[..], 255), (CAPS.0, b"", CAPS.0), (63, b"A", 255)] {
        atari.kernel.write(CH, code);
        let key = atari.inkey().unwrap();
        assert_eq!((&bytes(&mut atari.kernel, key)[..], atari.kernel.read(CH)), (typed, left));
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
    atari.print_line(EDITOR, text(&long_line)).unwrap();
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
    assert_eq!(host.start().print_line(EDITOR, text(&"A".repeat(100))), Err(Stop::Halt));
    assert!((10..25).contains(&host.text.len()), "{} characters", host.text.len());
}

#[test]
fn input_that_is_used_up_is_named() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    assert_eq!(input_line(&mut atari), Err(Stop::Halt));
    assert!(atari.kernel.take_failure().unwrap().contains("input is used up"));
}

#[test]
fn the_printer_gets_whole_lines() {
    let mut host = TestHost::default();
    let print = |atari: &mut Atari| {
        let printer = atari.begin_lprint()?;
        atari.print(printer, "A")?;
        atari.print_line(printer, 1)?;
        atari.end_lprint()?;
        let printer = atari.begin_lprint()?;
        atari.print(printer, "B")?;
        atari.end_lprint()?;
        atari.open(first(), 8, 0, "P:")?;
        atari.put(first(), 67)?;
        atari.print_line(first(), "D")?;
        atari.close(first())
    };
    print(&mut host.start()).unwrap();
    assert_eq!(host.printed, b"A1\x9BB\x9BCD\x9B");
}

#[test]
fn other_devices_do_not_exist() {
    let mut host = TestHost::default();
    for name in ["C:", "R1:", "H:FILE", "", "d:A"] {
        assert_eq!(host.start().open(first(), 8, 0, name), Err(ErrorCode::NO_DEVICE.into()));
    }
}

#[test]
fn a_program_can_add_a_handler() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    let memory = &mut atari.kernel.machine.memory;
    memory.set_bytes(HATABS + 18, &[b'M', 0x00, 0x06]);
    // Put stores at $0680, get loads from there, and all entries end with LDY #1 and RTS.
    memory.set_bytes(0x0600, &[0x15, 6, 0x15, 6, 0x12, 6, 0x0F, 6, 0x15, 6, 0x15, 6]);
    memory.set_bytes(0x0610, &[0x8D, 0x80, 0x06, 0xAD, 0x80, 0x06, 0xA0, 0x01, 0x60]);
    atari.open(first(), 12, 0, "M:").unwrap();
    atari.put(first(), 77).unwrap();
    assert_eq!(atari.get(first()), Ok(77));
    atari.print(first(), "XY").unwrap();
    assert_eq!(atari.kernel.read(0x0680), b'Y');
}

#[test]
fn the_host_can_stop_a_long_statement_half_way() {
    let statements: [fn(&mut Atari) -> Flow; 4] = [
        |atari| atari.paint(1, 1),
        |atari| atari.drawto(0, 191),
        |atari| atari.circle(160, 96, 90),
        |atari| atari.fillto(0, 100),
    ];
    for (index, statement) in statements.into_iter().enumerate() {
        let lit_by = |stop_at| {
            let mut host = TestHost { stop_at, ..TestHost::default() };
            let mut atari = host.start();
            atari.graphics(24).and(atari.color(1)).and(atari.fcolor(1)).and(atari.plot(0, 0)).unwrap();
            assert_eq!(statement(&mut atari).is_err(), stop_at.is_some(), "statement {index}");
            screen_bytes(&atari, 7680).iter().map(|byte| byte.count_ones()).sum::<u32>()
        };
        assert!((2..lit_by(None)).contains(&lit_by(Some(6))), "statement {index}");
    }
}

#[test]
fn pixels_and_time_do_not_depend_on_who_watches() {
    let drawing = |atari: &mut Atari| {
        atari.graphics(7)?;
        atari.color(1)?;
        atari.plot(3, 70)?;
        atari.drawto(150, 2)?;
        atari.drawto(140, 79)?;
        atari.circle(9, 9, 12)?;
        atari.color(2)?;
        atari.paint(9, 9)?;
        atari.text(61, 30, "Hi")?;
        ["A", "B", "C", "D", "E"].into_iter().try_for_each(|line| atari.print_line(EDITOR, line))?;
        atari.circle(150, 40, 9)?;
        atari.plot(7, 7)
    };
    let draw = |wants_picture, speed, on_the_bus| {
        let mut host = TestHost { wants_picture, ..TestHost::default() };
        host.settings.speed = speed;
        let mut atari = host.start();
        atari.kernel.machine.memory.mark_overlaid(0xB060, if on_the_bus { 4000 } else { 0 });
        drawing(&mut atari).unwrap();
        atari.kernel.catch_up();
        let variables = [ROWCRS..=LOGCOL, TXTROW..=TXTOLD + 5].into_iter().flatten().map(|at| atari.kernel.var(at));
        (screen_bytes(&atari, 4000), variables.collect::<Vec<_>>(), atari.kernel.machine.lines_passed())
    };
    let usual = draw(false, Speed::Times(1.0), false);
    assert!(usual == draw(true, Speed::Times(1.0), false));
    assert!(usual == draw(false, Speed::Times(1.0), true));
    assert!(usual.0 == draw(false, Speed::Max, false).0);
}

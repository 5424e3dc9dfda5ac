//! Keys and mouse buttons, straight from the display.
//!
//! minifb drops every key that has no American meaning, lets a dead key eat the next, and misses a short click. A window
//! for which XInput 2 events are asked gets no others of their kind, so minifb then hears nothing.

use x11rb::errors::ReplyError;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{self, ConnectionExt as _, KeyPressEvent, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, ModMask, Window};
use x11rb::rust_connection::RustConnection;

use super::super::mouse;
use crate::host::keys::{Direction, HostKey, Side};
use crate::host::live::keyboard::KeyEvent;

type Keysym = u32;

const ALL_MASTER_DEVICES: u16 = 1;
/// The rows of an American keyboard, each with the code of its first key.
const ROWS: [(u32, &str); 4] = [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (51, "\\zxcvbnm,./")];
const KEYPAD_0: Keysym = 0xFFB0;
const F1: Keysym = 0xFFBE;

pub fn select(display: &RustConnection, window: Window) -> Result<(), ReplyError> {
    display.xinput_xi_query_version(2, 0)?.reply()?;
    let mask =
        XIEventMask::KEY_PRESS | XIEventMask::KEY_RELEASE | XIEventMask::BUTTON_PRESS | XIEventMask::BUTTON_RELEASE;
    display.xinput_xi_select_events(window, &[xinput::EventMask { deviceid: ALL_MASTER_DEVICES, mask: vec![mask] }])?;
    Ok(())
}

/// A key comes up as what it went down as, even if the layout has changed in between.
#[derive(Default)]
pub struct Input(Vec<(u32, HostKey)>);

impl Input {
    pub fn translate(&mut self, display: &RustConnection, event: &Event) -> Vec<KeyEvent> {
        let button = |number, is_down| match number {
            1 => vec![KeyEvent::of(mouse::LEFT, is_down)],
            3 => vec![KeyEvent::of(mouse::RIGHT, is_down)],
            _ => vec![],
        };
        match event {
            Event::XinputButtonPress(event) => button(event.detail, true),
            Event::XinputButtonRelease(event) => button(event.detail, false),
            Event::XinputKeyPress(event) => {
                let symbols = symbols(display, event.detail).unwrap_or_default();
                let key = host_key(event.detail, &symbols, usize::from(event.group.effective));
                self.0.retain(|&(code, _)| code != event.detail);
                self.0.push((event.detail, key));
                let character = match key {
                    HostKey::Number(_) => None,
                    _ => character(symbol(&symbols, event)),
                };
                [KeyEvent::Down(key)].into_iter().chain(character.map(KeyEvent::Character)).collect()
            }
            Event::XinputKeyRelease(event) => {
                self.0.extract_if(.., |(code, _)| *code == event.detail).map(|(_, key)| KeyEvent::Up(key)).collect()
            }
            _ => vec![],
        }
    }
}

/// Two for the first layout, two for the second, and then each one's two with AltGr.
fn symbols(display: &RustConnection, code: u32) -> Option<Vec<Keysym>> {
    Some(display.get_keyboard_mapping(code.try_into().ok()?, 1).ok()?.reply().ok()?.keysyms)
}

fn symbol(symbols: &[Keysym], event: &KeyPressEvent) -> Keysym {
    let has = |modifier: ModMask| event.mods.effective & u32::from(modifier) != 0;
    let (layout, shift) = (if event.group.effective == 1 { 2 } else { 0 }, usize::from(has(ModMask::SHIFT)));
    let columns = if has(ModMask::M5) { [4 + layout + shift, 4 + shift, 4] } else { [layout + shift, layout, 0] };
    columns.into_iter().filter_map(|column| symbols.get(column).copied()).find(|&symbol| symbol != 0).unwrap_or(0)
}

/// An accent is typed at once, as the Atari has no letters to put it on.
fn character(symbol: Keysym) -> Option<char> {
    match symbol {
        0x20..=0x7E => char::from_u32(symbol),
        0xFE50 => Some('`'),
        0xFE51 => Some('\''),
        0xFE52 => Some('^'),
        0xFE57 => Some('"'),
        // The number pad's signs.
        0xFFAA..=0xFFAF | 0xFFBD => char::from_u32(symbol - 0xFF80),
        0xFF9F => Some('.'),
        _ => None,
    }
}

/// A key that says nothing Latin is the key that an American keyboard has in its place.
fn host_key(code: u32, symbols: &[Keysym], layout: usize) -> HostKey {
    let at = |column: usize| symbols.get(column).copied().unwrap_or(0);
    if let Some(digit) = [at(0), at(1)].into_iter().find(|symbol| (KEYPAD_0..KEYPAD_0 + 10).contains(symbol)) {
        return HostKey::Number((digit - KEYPAD_0) as u8);
    }
    let symbol = if layout == 1 && at(2) != 0 { at(2) } else { at(0) };
    let in_its_place = || ROWS.iter().find_map(|(first, row)| row.chars().nth(code.checked_sub(*first)? as usize));
    match symbol {
        0x20 => HostKey::Space,
        0x30..=0x39 | 0x41..=0x5A | 0x61..=0x7A => HostKey::Sign(char::from(symbol as u8).to_ascii_lowercase()),
        0xFF08 => HostKey::Backspace,
        0xFF09 => HostKey::Tab,
        0xFF0D | 0xFF8D => HostKey::Enter,
        0xFF13 => HostKey::Pause,
        0xFF1B => HostKey::Escape,
        0xFF50 => HostKey::Home,
        0xFF51 => HostKey::Arrow(Direction::Left),
        0xFF52 => HostKey::Arrow(Direction::Up),
        0xFF53 => HostKey::Arrow(Direction::Right),
        0xFF54 => HostKey::Arrow(Direction::Down),
        0xFF55 => HostKey::PageUp,
        0xFF56 => HostKey::PageDown,
        0xFF57 => HostKey::End,
        0xFF63 => HostKey::Insert,
        F1..=0xFFCC => HostKey::Function((symbol - F1) as u8 + 1),
        0xFFE1 => HostKey::Shift(Side::Left),
        0xFFE2 => HostKey::Shift(Side::Right),
        0xFFE3 => HostKey::Control(Side::Left),
        0xFFE4 => HostKey::Control(Side::Right),
        0xFFE5 => HostKey::CapsLock,
        0xFFE9 | 0xFFEA => HostKey::Alt,
        0xFE03 => HostKey::AltGr,
        0xFFEB => HostKey::System(Side::Left),
        0xFFEC => HostKey::System(Side::Right),
        0xFFFF => HostKey::Delete,
        _ => in_its_place().map_or(HostKey::Other(code), HostKey::Sign),
    }
}

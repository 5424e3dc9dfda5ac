//! What minifb lacks on macOS. Its `is_active` is inverted and sticks, it never reports Caps Lock, and it tells only
//! whether a mouse button is down now.
#![allow(unsafe_code, reason = "the system's calls")]

use std::sync::mpsc::Sender;

use minifb::{MouseButton, MouseMode};
use objc2::msg_send;
use objc2::runtime::AnyObject;

use super::fit::Fit;
use super::{Size, mouse};
use crate::host::Picture;
use crate::host::keys::HostKey;
use crate::host::live::keyboard::KeyEvent;
use crate::host::native::region::Region;

// SAFETY: these take and give plain numbers.
#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    safe fn CGEventSourceFlagsState(state: i32) -> u64;
    safe fn CGEventSourceCounterForEventType(state: i32, event_type: u32) -> u32;
}

const WHOLE_SESSION: i32 = 0;
const CAPS_LOCK_FLAG: u64 = 1 << 16;
/// Each with the type of the event of its going down.
const BUTTONS: [(MouseButton, HostKey, u32); 2] =
    [(MouseButton::Left, mouse::LEFT, 1), (MouseButton::Right, mouse::RIGHT, 3)];

pub struct Desktop {
    events: Sender<KeyEvent>,
    has_caps_lock: bool,
    clicks: [u32; 2],
    buttons_down: [bool; 2],
}

fn has_caps_lock() -> bool {
    CGEventSourceFlagsState(WHOLE_SESSION) & CAPS_LOCK_FLAG != 0
}

fn clicks() -> [u32; 2] {
    BUTTONS.map(|(.., event_type)| CGEventSourceCounterForEventType(WHOLE_SESSION, event_type))
}

impl Desktop {
    pub fn connect(events: Sender<KeyEvent>) -> Result<Self, String> {
        Ok(Self { events, has_caps_lock: has_caps_lock(), clicks: clicks(), buttons_down: [false; 2] })
    }

    pub fn size(&self) -> Size {
        (CGDisplayPixelsWide(CGMainDisplayID()), CGDisplayPixelsHigh(CGMainDisplayID()))
    }

    pub fn adopt(&mut self, window: &mut minifb::Window, is_full: bool) {
        if is_full {
            window.set_position(0, 0);
        }
    }

    /// minifb does all the drawing here.
    pub fn paint(&mut self, _fit: &Fit, _picture: &Picture, _changes: &[Region]) -> bool {
        false
    }

    /// Says whether the window has the focus.
    pub fn listen(&mut self, window: &mut minifb::Window) -> bool {
        // SAFETY: minifb's handle is an NSWindow, which lives as long as `window`, and this is the main thread.
        let has_focus: bool = unsafe { msg_send![window.get_window_handle().cast::<AnyObject>(), isKeyWindow] };
        let mut events = Vec::new();
        if std::mem::replace(&mut self.has_caps_lock, has_caps_lock()) != self.has_caps_lock && has_focus {
            events.extend([KeyEvent::Down(HostKey::CapsLock), KeyEvent::Up(HostKey::CapsLock)]);
        }
        let earlier_clicks = std::mem::replace(&mut self.clicks, clicks());
        let is_pointed_at = has_focus && window.get_mouse_pos(MouseMode::Discard).is_some();
        for (index, (button, key, _)) in BUTTONS.into_iter().enumerate() {
            let is_down = window.get_mouse_down(button);
            if std::mem::replace(&mut self.buttons_down[index], is_down) != is_down {
                events.push(KeyEvent::of(key, is_down));
            } else if !is_down && is_pointed_at && earlier_clicks[index] != self.clicks[index] {
                events.extend([KeyEvent::Down(key), KeyEvent::Up(key)]);
            }
        }
        events.into_iter().for_each(|event| _ = self.events.send(event));
        has_focus
    }
}

//! What minifb lacks on Windows. It reports neither Alt nor the Windows keys, swallows Alt+F4, and tells only whether
//! a mouse button is down now. So its window's messages pass through here first.
#![allow(unsafe_code, reason = "the system's calls")]

use std::cell::RefCell;
use std::ptr::null_mut;
use std::sync::mpsc::Sender;

use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, WPARAM};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{ReleaseCapture, SetCapture};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::*;

use super::fit::Fit;
use super::{Size, mouse};
use crate::host::Picture;
use crate::host::keys::{HostKey, Side};
use crate::host::live::keyboard::KeyEvent;
use crate::host::native::region::Region;

// Scan codes, plus 0x100 for an extended key.
const LEFT_CONTROL: u16 = 0x1D;
const LEFT_ALT: u16 = 0x38;
const F4: u16 = 0x3E;
const RIGHT_ALT: u16 = 0x138;
const LEFT_WINDOWS: u16 = 0x15B;
const RIGHT_WINDOWS: u16 = 0x15C;

thread_local!(static EVENTS: RefCell<Option<Sender<KeyEvent>>> = const { RefCell::new(None) });

pub struct Desktop;

impl Desktop {
    pub fn connect(events: Sender<KeyEvent>) -> Result<Self, String> {
        EVENTS.set(Some(events));
        Ok(Self)
    }

    pub fn size(&self) -> Size {
        // SAFETY: it takes and gives plain numbers.
        let [width, height] = [SM_CXSCREEN, SM_CYSCREEN].map(|metric| unsafe { GetSystemMetrics(metric) }.max(1));
        (width as usize, height as usize)
    }

    pub fn adopt(&mut self, window: &mut minifb::Window, is_full: bool) {
        if is_full {
            window.set_position(0, 0);
        }
        // SAFETY: the window is this thread's, and the procedure refers to nothing that could end before it.
        unsafe { SetWindowSubclass(window.get_window_handle(), Some(overhear), 0, 0) };
    }

    /// minifb does all the drawing here.
    pub fn paint(&mut self, _fit: &Fit, _picture: &Picture, _changes: &[Region]) -> bool {
        false
    }

    /// Says whether the window has the focus.
    pub fn listen(&mut self, window: &mut minifb::Window) -> bool {
        window.is_active()
    }
}

fn send(event: KeyEvent) {
    EVENTS.with_borrow(|events| events.as_ref().map(|events| events.send(event)));
}

fn scan_code(details: LPARAM) -> u16 {
    (details >> 16) as u16 & 0x1FF
}

/// Windows reports AltGr as the left Control key and, at the same instant, the right Alt key.
fn begins_alt_gr() -> bool {
    let mut next = MSG::default();
    // SAFETY: `next` is there to be filled in.
    let is_at_once = unsafe {
        let now = GetMessageTime() as u32;
        PeekMessageW(&mut next, null_mut(), WM_KEYFIRST, WM_KEYLAST, PM_NOREMOVE) != 0 && next.time == now
    };
    is_at_once && matches!(next.message, WM_KEYDOWN | WM_SYSKEYDOWN) && scan_code(next.lParam) == RIGHT_ALT
}

extern "system" fn overhear(window: HWND, message: u32, first: WPARAM, second: LPARAM, _: usize, _: usize) -> LRESULT {
    match (message, scan_code(second)) {
        (WM_KEYDOWN | WM_SYSKEYDOWN, LEFT_CONTROL) if begins_alt_gr() => {
            send(KeyEvent::Down(HostKey::AltGr));
            return 0;
        }
        // SAFETY: these are the arguments that the system gave.
        (WM_SYSKEYDOWN, F4) => return unsafe { DefWindowProcW(window, message, first, second) },
        // Without Control, on a layout that has no AltGr, the right key is a second Alt.
        (WM_KEYDOWN | WM_SYSKEYDOWN, LEFT_ALT) => send(KeyEvent::Down(HostKey::Alt)),
        (WM_SYSKEYDOWN, RIGHT_ALT) => send(KeyEvent::Down(HostKey::Alt)),
        (WM_KEYUP | WM_SYSKEYUP, LEFT_ALT) => send(KeyEvent::Up(HostKey::Alt)),
        (WM_KEYUP | WM_SYSKEYUP, RIGHT_ALT) => {
            [HostKey::Alt, HostKey::AltGr].into_iter().map(KeyEvent::Up).for_each(send)
        }
        (WM_KEYDOWN | WM_KEYUP, LEFT_WINDOWS) => send(KeyEvent::of(HostKey::System(Side::Left), message == WM_KEYDOWN)),
        (WM_KEYDOWN | WM_KEYUP, RIGHT_WINDOWS) => {
            send(KeyEvent::of(HostKey::System(Side::Right), message == WM_KEYDOWN))
        }
        (WM_DEADCHAR, _) => send(KeyEvent::Dead),
        (WM_LBUTTONDOWN | WM_LBUTTONUP, _) => send(KeyEvent::of(mouse::LEFT, message == WM_LBUTTONDOWN)),
        (WM_RBUTTONDOWN | WM_RBUTTONUP, _) => send(KeyEvent::of(mouse::RIGHT, message == WM_RBUTTONDOWN)),
        _ => {}
    }
    // SAFETY: these are the arguments that the system gave, and a window may always take or give up the mouse.
    unsafe {
        // A button that is let go outside the window must not stay down.
        match message {
            WM_LBUTTONDOWN | WM_RBUTTONDOWN => _ = SetCapture(window),
            WM_LBUTTONUP | WM_RBUTTONUP => _ = ReleaseCapture(),
            _ => {}
        }
        DefSubclassProc(window, message, first, second)
    }
}

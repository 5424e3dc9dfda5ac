//! What minifb lacks on X11: the screen's size, a true full screen, and cheap drawing.
//!
//! This opens a second connection to the display and works on minifb's window through that.
//!
//! Every `unsafe` call here and in `painter` relies on one invariant: `display` is open from `connect` until `drop`,
//! and is used by one thread. Windows, pixmaps and pictures are only numbers to Xlib.
#![allow(unsafe_code)]

mod painter;

use std::ffi::{CStr, c_long};
use std::rc::Rc;
use std::{env, ptr};

use x11_dl::xlib::{self, Xlib};

use self::painter::Painter;
use super::Size;
use super::layout::Layout;
use crate::host::Picture;
use crate::host::native::region::Region;

pub struct Desktop {
    xlib: Rc<Xlib>,
    display: *mut xlib::Display,
    screen: i32,
    window: xlib::Window,
    painter: Option<Painter>,
}

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        let name =
            env::var_os("DISPLAY").filter(|name| !name.is_empty()).ok_or("there is no display (DISPLAY is not set)")?;
        let xlib = Rc::new(Xlib::open().map_err(|_| "the library libX11 is not installed")?);
        // SAFETY: minifb calls XInitThreads, which has to come before any other call. A null name means DISPLAY.
        let display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        if display.is_null() {
            return Err(format!("the display {} does not answer", name.display()));
        }
        // SAFETY: the display is open.
        let screen = unsafe { (xlib.XDefaultScreen)(display) };
        Ok(Self { painter: Painter::new(xlib.clone(), display, screen), xlib, display, screen, window: 0 })
    }

    pub fn size(&self) -> Size {
        // SAFETY: the display is open.
        let measure = |side: unsafe extern "C" fn(_, _) -> i32| unsafe { side(self.display, self.screen) } as usize;
        (measure(self.xlib.XDisplayWidth), measure(self.xlib.XDisplayHeight))
    }

    /// Draws on this window from now on.
    pub fn adopt(&mut self, window: &mut minifb::Window, is_full: bool) {
        // This waits for an answer on minifb's connection, after which the window exists for ours too.
        window.update();
        self.window = window.get_window_handle() as xlib::Window;
        if let Some(painter) = &mut self.painter {
            painter.adopt(self.window);
        }
        // SAFETY: the display is open. Waiting also settles all that was sent to an earlier window, before that goes.
        unsafe {
            (self.xlib.XSelectInput)(self.display, self.window, xlib::ExposureMask);
            (self.xlib.XSync)(self.display, xlib::False);
        }
        if is_full {
            self.ask_for_full_screen();
        }
    }

    /// Has the window manager put the window over its panels, and on one monitor.
    fn ask_for_full_screen(&self) {
        const ADD: c_long = 1;
        // SAFETY: the display is open, and the name ends in a zero.
        let atom = |name: &CStr| unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) };
        let mut event = xlib::XEvent::from(xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window: self.window,
            message_type: atom(c"_NET_WM_STATE"),
            format: 32,
            data: [ADD, atom(c"_NET_WM_STATE_FULLSCREEN") as c_long, 0, 1, 0].into(),
        });
        let to_the_manager = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        // SAFETY: the display is open, and the event is whole.
        unsafe {
            let root = (self.xlib.XRootWindow)(self.display, self.screen);
            (self.xlib.XSendEvent)(self.display, root, xlib::False, to_the_manager, &mut event);
            (self.xlib.XSync)(self.display, xlib::False);
        }
    }

    /// Says whether it has drawn the picture, which it does on any display with the RENDER extension.
    pub fn paint(&mut self, layout: &Layout, picture: &Picture, changes: &[Region]) -> bool {
        let was_uncovered = self.was_uncovered();
        let Some(painter) = &mut self.painter else { return false };
        painter.paint(layout, picture, changes, was_uncovered);
        true
    }

    /// That is the only event that this connection asks for.
    fn was_uncovered(&self) -> bool {
        let mut event = xlib::XEvent { pad: [0; _] };
        // SAFETY: the display is open, and XNextEvent does not block for events that are pending.
        unsafe {
            let pending = (self.xlib.XPending)(self.display);
            (0..pending).for_each(|_| _ = (self.xlib.XNextEvent)(self.display, &mut event));
            pending > 0
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

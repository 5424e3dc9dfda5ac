//! What minifb lacks on X11: the screen's size, a true full screen, and drawing only what has changed.
//!
//! minifb copies and sends the whole window for every frame, which alone takes more time than all the rest of a game.
//! This opens a second connection to the display and draws on minifb's window through that.
//!
//! Every `unsafe` call relies on one invariant: `display` is open from `connect` until `drop`, and is used by one
//! thread. A window is only a number to Xlib.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_long};
use std::{env, mem, ptr};

use x11_dl::xlib::{self, Xlib};

use super::Size;
use super::scaler::Scaler;
use crate::host::region::{Picture, Region};

/// An area is sent in bands of about this many pixels, which stay in the processor's cache.
const BAND_PIXELS: usize = 32 * 1024;

pub struct Desktop {
    xlib: Box<Xlib>,
    display: *mut xlib::Display,
    screen: i32,
    window: xlib::Window,
    pixels: Vec<u32>,
}

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        let name =
            env::var_os("DISPLAY").filter(|name| !name.is_empty()).ok_or("there is no display (DISPLAY is not set)")?;
        let xlib = Box::new(Xlib::open().map_err(|_| "the library libX11 is not installed")?);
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
        Ok(Self { xlib, display, screen, window: 0, pixels: Vec::new() })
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

    /// Whether a part of the window has been uncovered, which is the only event that this connection asks for.
    pub fn needs_redraw(&mut self) -> bool {
        let mut event = xlib::XEvent { pad: [0; _] };
        // SAFETY: the display is open, and XNextEvent does not block for events that are pending.
        unsafe {
            let pending = (self.xlib.XPending)(self.display);
            (0..pending).for_each(|_| _ = (self.xlib.XNextEvent)(self.display, &mut event));
            pending > 0
        }
    }

    pub fn paint(&mut self, _window: &mut minifb::Window, scaler: &Scaler, picture: &Picture, areas: &[Region]) {
        for area in areas.iter().filter(|area| !area.columns.is_empty()) {
            let band_rows = BAND_PIXELS.div_ceil(area.columns.len());
            for top in area.rows.clone().step_by(band_rows) {
                let band = Region { columns: area.columns.clone(), rows: top..area.rows.end.min(top + band_rows) };
                scaler.draw(picture, &band, &mut self.pixels);
                self.put(&band);
            }
        }
        if !areas.is_empty() {
            // SAFETY: the display is open. Waiting means that nothing is on its way when minifb destroys the window.
            unsafe { (self.xlib.XSync)(self.display, xlib::False) };
        }
    }

    fn put(&mut self, area: &Region) {
        let (width, height) = (area.columns.len(), area.rows.len());
        assert_eq!(self.pixels.len(), width * height);
        let byte_order = if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
        // SAFETY: the display is open. An XImage of zeros is valid, this one describes exactly `pixels`, and Xlib has
        // copied those when XPutImage returns. minifb has checked that the display takes 32 bits to a pixel.
        unsafe {
            let mut image = xlib::XImage {
                width: width as i32,
                height: height as i32,
                format: xlib::ZPixmap,
                data: self.pixels.as_mut_ptr().cast(),
                byte_order,
                bitmap_unit: 32,
                bitmap_bit_order: byte_order,
                bitmap_pad: 32,
                depth: (self.xlib.XDefaultDepth)(self.display, self.screen),
                bits_per_pixel: 32,
                ..mem::zeroed()
            };
            if (self.xlib.XInitImage)(&mut image) != 0 {
                let context = (self.xlib.XDefaultGC)(self.display, self.screen);
                let (x, y) = (area.columns.start as i32, area.rows.start as i32);
                (self.xlib.XPutImage)(
                    self.display,
                    self.window,
                    context,
                    &mut image,
                    0,
                    0,
                    x,
                    y,
                    width as u32,
                    height as u32,
                );
            }
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // SAFETY: the display is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}

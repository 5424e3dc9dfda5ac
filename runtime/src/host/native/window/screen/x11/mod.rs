//! What minifb lacks on X11: the screen's size, a true full screen, cheap drawing, and every key.
//!
//! This opens a second connection to the display and works on minifb's window through that. A request that fails there
//! does no harm: if the display has gone, minifb says that the window has closed.

mod input;
mod painter;

use std::env;
use std::sync::mpsc::Sender;

use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use self::input::Input;
use self::painter::Painter;
use super::Size;
use super::fit::Fit;
use crate::host::Picture;
use crate::host::live::keyboard::KeyEvent;
use crate::host::native::region::Region;

type Sent<T = ()> = Result<T, ReplyOrIdError>;

pub struct Desktop {
    display: RustConnection,
    screen: xproto::Screen,
    painter: Option<Painter>,
    input: Input,
    events: Sender<KeyEvent>,
    was_uncovered: bool,
}

impl Desktop {
    pub fn connect(events: Sender<KeyEvent>) -> Result<Self, String> {
        let name =
            env::var_os("DISPLAY").filter(|name| !name.is_empty()).ok_or("there is no display (DISPLAY is not set)")?;
        let (display, number) =
            x11rb::connect(None).map_err(|cause| format!("the display {} does not answer: {cause}", name.display()))?;
        let screen = display.setup().roots[number].clone();
        // minifb crashes instead of refusing such a display.
        let depth = screen.root_depth;
        if !display.setup().pixmap_formats.iter().any(|format| format.depth == depth && format.bits_per_pixel == 32) {
            return Err(format!("the display has {depth} bits of colour, and a window needs 24"));
        }
        do_without_an_input_method();
        let painter = Painter::new(&display, &screen).ok().flatten();
        Ok(Self { painter, display, screen, input: Input::default(), events, was_uncovered: false })
    }

    pub fn size(&self) -> Size {
        (self.screen.width_in_pixels.into(), self.screen.height_in_pixels.into())
    }

    /// Draws on this window from now on.
    pub fn adopt(&mut self, window: &mut minifb::Window, is_full: bool) {
        // This waits for an answer on minifb's connection, after which the window exists for ours too.
        window.update();
        let _ = self.attach(window.get_window_handle() as xproto::Window, is_full);
    }

    fn attach(&mut self, window: xproto::Window, is_full: bool) -> Sent {
        if let Some(painter) = &mut self.painter {
            painter.adopt(&self.display, window)?;
        }
        self.display
            .change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE))?;
        // Without the extension, minifb reports the keys.
        let _ = input::select(&self.display, window);
        if is_full {
            self.ask_for_full_screen(window)?;
        }
        // Waiting also settles all that was sent to an earlier window, before that goes.
        Ok(self.display.sync()?)
    }

    /// Has the window manager put the window over its panels, and on one monitor.
    fn ask_for_full_screen(&self, window: xproto::Window) -> Sent {
        const ADD: u32 = 1;
        const FROM_AN_APPLICATION: u32 = 1;
        let atom = |name: &str| -> Sent<_> { Ok(self.display.intern_atom(false, name.as_bytes())?.reply()?.atom) };
        let request = [ADD, atom("_NET_WM_STATE_FULLSCREEN")?, 0, FROM_AN_APPLICATION, 0];
        let event = ClientMessageEvent::new(32, window, atom("_NET_WM_STATE")?, request);
        let to_the_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.display.send_event(false, self.screen.root, to_the_manager, event)?;
        Ok(())
    }

    /// Says whether it has drawn the picture, which it does on any display with the RENDER extension.
    pub fn paint(&mut self, fit: &Fit, picture: &Picture, changes: &[Region]) -> bool {
        let was_uncovered = std::mem::take(&mut self.was_uncovered);
        let Some(painter) = &mut self.painter else { return false };
        let _ = painter.paint(&self.display, fit, picture, if was_uncovered { &[Region::WHOLE] } else { changes });
        true
    }

    /// Says whether the window has the focus.
    pub fn listen(&mut self, window: &mut minifb::Window) -> bool {
        while let Ok(Some(event)) = self.display.poll_for_event() {
            self.was_uncovered |= matches!(event, Event::Expose(_));
            for key in self.input.translate(&self.display, &event) {
                let _ = self.events.send(key);
            }
        }
        window.is_active()
    }
}

/// minifb crashes if the input method that XMODIFIERS names is not running, and the Atari has no use for one.
#[allow(unsafe_code, reason = "Xlib can be told so only through the environment")]
fn do_without_an_input_method() {
    if env::var_os("XMODIFIERS").is_some() {
        // SAFETY: no other thread may read the environment except through std, which locks it. The runtime's own
        // threads start after the window has opened, and the documentation of `play` asks the same of its caller.
        unsafe { env::set_var("XMODIFIERS", "@im=none") };
    }
}

//! The minifb window: its size, its pixels and its events.

#[cfg_attr(windows, path = "windows.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "x11/mod.rs")]
mod desktop;
mod fit;
mod mouse;

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::MouseMode;

use self::desktop::Desktop;
use self::fit::Fit;
use super::keys::host_key;
use crate::host::Picture;
use crate::host::live::device::Events;
use crate::host::live::keyboard::KeyEvent;
use crate::host::native::region::Region;
use crate::host::native::window_options::WindowOptions;
use crate::{Frame, Video};

/// Width and height.
type Size = (usize, usize);

/// The pointer gets out of the way when it has lain still for this many frames.
const POINTER_FRAMES: u32 = 100;

pub struct Screen {
    window: minifb::Window,
    desktop: Desktop,
    title: String,
    video: Video,
    is_full: bool,
    /// The size to come back to from the full screen.
    framed_size: Size,
    fit: Fit,
    shown: Box<Picture>,
    /// For minifb, where the desktop does not draw.
    pixels: Vec<u32>,
    events: (Sender<KeyEvent>, Receiver<KeyEvent>),
    has_focus: bool,
    pointer: Option<(f32, f32)>,
    pointer_still_for: u32,
}

impl Screen {
    pub fn open(title: &str, options: &WindowOptions, video: Video) -> Result<Self, String> {
        let failed = |cause: String| format!("cannot open a window: {cause}\nTo run without one, use --headless.");
        let events = mpsc::channel();
        let mut desktop = Desktop::connect(events.0.clone()).map_err(failed)?;
        let title = title.replace(char::is_control, " ");
        let scale = options.scale.map_or_else(|| default_scale(desktop.size()), |scale| scale as usize);
        let framed_size = (fit::width_for(Frame::HEIGHT * scale, video), Frame::HEIGHT * scale);
        let size = (!options.full_screen).then_some(framed_size);
        let window = create(&title, size, &mut desktop, events.0.clone()).map_err(failed)?;
        Ok(Self {
            fit: Fit::new(window.get_size(), video),
            window,
            desktop,
            title,
            video,
            is_full: options.full_screen,
            framed_size,
            shown: Box::new([0; _]),
            pixels: Vec::new(),
            events,
            has_focus: false,
            pointer: None,
            pointer_still_for: 0,
        })
    }

    /// minifb fixes a window's border when it makes it, so this makes another.
    pub fn toggle_full_screen(&mut self) {
        if !self.is_full {
            self.framed_size = self.window.get_size();
        }
        let size = self.is_full.then_some(self.framed_size);
        if let Ok(window) = create(&self.title, size, &mut self.desktop, self.events.0.clone()) {
            (self.window, self.is_full, self.pointer) = (window, !self.is_full, None);
            let _ = self.events.0.send(KeyEvent::FocusLost);
        }
    }

    pub fn show(&mut self, picture: &Picture) {
        if self.fit.window != self.window.get_size() {
            self.fit = Fit::new(self.window.get_size(), self.video);
        }
        let changes = Region::changes(&self.shown, picture);
        *self.shown = *picture;
        if !self.desktop.paint(&self.fit, picture, &changes) {
            let (width, height) = self.fit.with_bars(picture, &mut self.pixels);
            // This fails only for a buffer that is too small.
            let _ = self.window.update_with_buffer(&self.pixels, width, height);
        }
    }

    pub fn events(&mut self) -> Events {
        self.window.update();
        let had_focus = std::mem::replace(&mut self.has_focus, self.desktop.listen(&mut self.window));
        let mut keys: Vec<_> = self.events.1.try_iter().collect();
        keys.extend((had_focus && !self.has_focus).then_some(KeyEvent::FocusLost));
        Events { keys, pointer: self.follow_pointer(), has_closed: !self.window.is_open(), ..Events::default() }
    }

    /// Where the pointer is in the picture, if it has moved in the window.
    fn follow_pointer(&mut self) -> Option<(f32, f32)> {
        let now = self.window.get_mouse_pos(MouseMode::Discard);
        let before = std::mem::replace(&mut self.pointer, now);
        let moved_to = now.filter(|_| before.is_some() && before != now);
        if moved_to.is_some() && std::mem::take(&mut self.pointer_still_for) >= POINTER_FRAMES {
            self.window.set_cursor_visibility(true);
        }
        self.pointer_still_for = self.pointer_still_for.saturating_add(1);
        if self.pointer_still_for == POINTER_FRAMES {
            self.window.set_cursor_visibility(false);
        }
        moved_to.map(|place| self.fit.fraction_of(place))
    }
}

/// The largest whole scale, up to 4, that leaves room for a title bar and the desktop's own bars.
fn default_scale((width, height): Size) -> usize {
    (width / Frame::WIDTH).min(height * 4 / 5 / Frame::HEIGHT).clamp(1, 4)
}

/// Without a size, the window fills the screen.
fn create(
    title: &str,
    size: Option<Size>,
    desktop: &mut Desktop,
    events: Sender<KeyEvent>,
) -> Result<minifb::Window, String> {
    let is_full = size.is_none();
    let (width, height) = size.unwrap_or_else(|| desktop.size());
    let options = minifb::WindowOptions {
        borderless: is_full,
        title: !is_full,
        // Window managers on X11 give the whole screen only to a window that can be resized.
        resize: !is_full || cfg!(not(any(windows, target_os = "macos"))),
        ..minifb::WindowOptions::default()
    };
    let mut window = minifb::Window::new(title, width, height, options).map_err(|error| match error {
        minifb::Error::WindowCreate(cause) => cause,
        other => other.to_string(),
    })?;
    // The pacer keeps time.
    window.set_target_fps(0);
    window.set_input_callback(Box::new(Listener(events)));
    desktop.adopt(&mut window, is_full);
    Ok(window)
}

/// Hears of every press, however short.
struct Listener(Sender<KeyEvent>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        let _ = self.0.send(KeyEvent::Character(char::from_u32(code).unwrap_or_default()));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let _ = self.0.send(KeyEvent::of(host_key(key), is_down));
    }
}

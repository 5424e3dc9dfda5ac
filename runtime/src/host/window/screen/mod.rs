//! The minifb window: its size, its pixels and its events.

#[cfg_attr(target_os = "linux", path = "x11/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod desktop;
mod layout;

use std::sync::mpsc::{self, Receiver, Sender};

use minifb::{MouseButton, MouseMode};

use self::desktop::Desktop;
use self::layout::Layout;
use super::keyboard::Event;
use crate::host::player::WindowOptions;
use crate::host::region::{Picture, Region};
use crate::{Controls, Frame, Stick, Video};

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
    layout: Layout,
    shown: Box<Picture>,
    /// For minifb, where the desktop does not draw.
    pixels: Vec<u32>,
    events: (Sender<Event>, Receiver<Event>),
    has_focus: bool,
    pointer: Option<(f32, f32)>,
    pointer_still_for: u32,
    paddles: [u8; 4],
}

impl Screen {
    pub fn open(title: &str, options: &WindowOptions, video: Video) -> Result<Self, String> {
        let failed = |cause: String| format!("cannot open a window: {cause}\nTo run without one, use --headless.");
        let mut desktop = Desktop::connect().map_err(failed)?;
        let title = title.replace(char::is_control, " ");
        let scale = options.scale.map_or_else(|| default_scale(desktop.size()), |scale| scale as usize);
        let framed_size = (layout::width_for(Frame::HEIGHT * scale, video), Frame::HEIGHT * scale);
        let events = mpsc::channel();
        let size = (!options.full_screen).then_some(framed_size);
        let window = create(&title, size, &mut desktop, events.0.clone()).map_err(failed)?;
        Ok(Self {
            layout: Layout::new(window.get_size(), video),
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
            paddles: Controls::default().paddles,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// minifb fixes a window's border when it makes it, so this makes another.
    pub fn toggle_full_screen(&mut self) {
        if !self.is_full {
            self.framed_size = self.window.get_size();
        }
        let size = self.is_full.then_some(self.framed_size);
        if let Ok(window) = create(&self.title, size, &mut self.desktop, self.events.0.clone()) {
            (self.window, self.is_full, self.pointer) = (window, !self.is_full, None);
            let _ = self.events.0.send(Event::FocusLost);
        }
    }

    pub fn show(&mut self, picture: &Picture) {
        if self.layout.window != self.window.get_size() {
            self.layout = Layout::new(self.window.get_size(), self.video);
        }
        let changes = Region::changes(&self.shown, picture);
        *self.shown = *picture;
        if !self.desktop.paint(&self.layout, picture, &changes) {
            let (width, height) = self.layout.with_bars(picture, &mut self.pixels);
            // This fails only for a buffer that is too small.
            let _ = self.window.update_with_buffer(&self.pixels, width, height);
        }
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.window.update();
        self.follow_pointer();
        let had_focus = std::mem::replace(&mut self.has_focus, self.window.is_active());
        self.events.1.try_iter().chain((had_focus && !self.has_focus).then_some(Event::FocusLost)).collect()
    }

    /// Across is paddle 0 and down is paddle 1. Their buttons are the left and right switches of the first port.
    pub fn mouse(&self) -> Controls {
        let [left, right] = [MouseButton::Left, MouseButton::Right].map(|button| self.window.get_mouse_down(button));
        Controls {
            sticks: [Stick { left, right, ..Stick::default() }, Stick::default()],
            paddles: self.paddles,
            ..Controls::default()
        }
    }

    /// The paddles rest until the pointer moves in the window.
    fn follow_pointer(&mut self) {
        let now = self.window.get_mouse_pos(MouseMode::Discard);
        let before = std::mem::replace(&mut self.pointer, now);
        if let Some(place) = now.filter(|_| before.is_some() && before != now) {
            let (across, down) = self.layout.fraction_of(place);
            // Clockwise, which games take for right, lowers a paddle's value.
            let turned = |fraction: f32| 228 - (fraction * 227.0).round() as u8;
            (self.paddles[0], self.paddles[1]) = (turned(across), turned(down));
            if std::mem::take(&mut self.pointer_still_for) >= POINTER_FRAMES {
                self.window.set_cursor_visibility(true);
            }
        }
        self.pointer_still_for = self.pointer_still_for.saturating_add(1);
        if self.pointer_still_for == POINTER_FRAMES {
            self.window.set_cursor_visibility(false);
        }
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
    events: Sender<Event>,
) -> Result<minifb::Window, String> {
    let is_full = size.is_none();
    let (width, height) = size.unwrap_or_else(|| desktop.size());
    let options = minifb::WindowOptions {
        borderless: is_full,
        title: !is_full,
        // Window managers on X11 give the whole screen only to a window that can be resized.
        resize: !is_full || cfg!(target_os = "linux"),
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
struct Listener(Sender<Event>);

impl minifb::InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        let _ = self.0.send(Event::Character(char::from_u32(code).unwrap_or_default()));
    }

    fn set_key_state(&mut self, key: minifb::Key, is_down: bool) {
        let _ = self.0.send(if is_down { Event::Down(key) } else { Event::Up(key) });
    }
}

//! The desktop on systems other than Linux, where minifb does all the drawing.

use super::Size;
use super::fit::Fit;
use crate::host::Picture;
use crate::host::native::region::Region;

pub struct Desktop;

impl Desktop {
    pub fn connect() -> Result<Self, String> {
        Ok(Self)
    }

    pub fn size(&self) -> Size {
        screen_size()
    }

    pub fn adopt(&mut self, window: &mut minifb::Window, is_full: bool) {
        if is_full {
            window.set_position(0, 0);
        }
    }

    /// Says whether it has drawn the picture.
    pub fn paint(&mut self, _layout: &Fit, _picture: &Picture, _changes: &[Region]) -> bool {
        false
    }
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "declares a system function that takes and gives plain numbers")]
fn screen_size() -> Size {
    const SM_CXSCREEN: i32 = 0;
    const SM_CYSCREEN: i32 = 1;
    #[link(name = "user32")]
    unsafe extern "system" {
        safe fn GetSystemMetrics(index: i32) -> i32;
    }
    (GetSystemMetrics(SM_CXSCREEN).max(1) as usize, GetSystemMetrics(SM_CYSCREEN).max(1) as usize)
}

#[cfg(target_os = "macos")]
#[allow(unsafe_code, reason = "declares system functions that take and give plain numbers")]
fn screen_size() -> Size {
    #[link(name = "CoreGraphics", kind = "framework")]
    unsafe extern "C" {
        safe fn CGMainDisplayID() -> u32;
        safe fn CGDisplayPixelsWide(display: u32) -> usize;
        safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    }
    (CGDisplayPixelsWide(CGMainDisplayID()), CGDisplayPixelsHigh(CGMainDisplayID()))
}

#[cfg(not(any(windows, target_os = "macos")))]
fn screen_size() -> Size {
    (1920, 1080)
}

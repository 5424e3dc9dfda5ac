//! Sends the display only the Atari's pixels that have changed, and has it enlarge them.
//!
//! minifb scales, copies and sends the whole window for every frame, which takes 8.5% of a core at scale 3.
//!
//! The picture is enlarged in two steps: to a whole multiple with hard edges, and from there smoothly to the exact size.
//! So pixels stay crisp and evenly sized, and at a whole scale nothing is blended.

use std::ffi::CStr;
use std::ops::Range;
use std::rc::Rc;
use std::{mem, ptr};

use x11_dl::xlib::{self, Xlib};
use x11_dl::xrender::{self, Xrender};

use super::super::Size;
use super::super::layout::Layout;
use crate::Frame;
use crate::host::Picture;
use crate::host::native::region::Region;

const DEPTH: u32 = 24;
/// x11-dl has the wrong value for this.
const PICT_STANDARD_RGB24: i32 = 1;
const NATIVE: Size = (Frame::WIDTH, Frame::HEIGHT);
const LARGEST_MULTIPLE: usize = 16;

/// Something in the display's memory that RENDER can draw on.
#[derive(Clone, Copy)]
struct Surface {
    drawable: xlib::Drawable,
    picture: xrender::Picture,
    size: Size,
}

pub struct Painter {
    xlib: Rc<Xlib>,
    render: Box<Xrender>,
    display: *mut xlib::Display,
    window_format: *const xrender::XRenderPictFormat,
    rgb_format: *const xrender::XRenderPictFormat,
    context: xlib::GC,
    native: Surface,
    enlarged: Option<Surface>,
    /// Its size is the one last drawn for.
    window: Option<Surface>,
    pixels: Vec<u32>,
}

impl Painter {
    pub fn new(xlib: Rc<Xlib>, display: *mut xlib::Display, screen: i32) -> Option<Self> {
        let render = Box::new(Xrender::open().ok()?);
        // SAFETY: the display is open. The formats live as long as it does.
        unsafe {
            let (mut major, mut minor) = (0, 0);
            if (render.XRenderQueryVersion)(display, &mut major, &mut minor) == 0 || (major, minor) < (0, 10) {
                return None;
            }
            let window_format = (render.XRenderFindVisualFormat)(display, (xlib.XDefaultVisual)(display, screen));
            let rgb_format = (render.XRenderFindStandardFormat)(display, PICT_STANDARD_RGB24);
            if window_format.is_null() || rgb_format.is_null() {
                return None;
            }
            let native = Surface { drawable: (xlib.XRootWindow)(display, screen), picture: 0, size: NATIVE };
            let (context, pixels) = (ptr::null_mut(), Vec::new());
            let mut painter = Self {
                xlib,
                render,
                display,
                window_format,
                rgb_format,
                context,
                native,
                enlarged: None,
                window: None,
                pixels,
            };
            painter.native = painter.new_pixmap(NATIVE);
            painter.context = (painter.xlib.XCreateGC)(display, painter.native.drawable, 0, ptr::null_mut());
            Some(painter)
        }
    }

    /// Draws on this window from now on. An earlier one must still exist.
    pub fn adopt(&mut self, window: xlib::Window) {
        // SAFETY: the display is open, and no attribute is read.
        unsafe {
            let picture = (self.render.XRenderCreatePicture)(self.display, window, self.window_format, 0, ptr::null());
            if let Some(earlier) = self.window.replace(Surface { drawable: window, picture, size: (0, 0) }) {
                (self.render.XRenderFreePicture)(self.display, earlier.picture);
            }
        }
    }

    pub fn paint(&mut self, layout: &Layout, picture: &Picture, changes: &[Region], was_uncovered: bool) {
        let Some(window) = self.window else { return };
        let is_new = window.size != layout.window;
        if is_new {
            self.fit(window, layout);
        }
        let changes = if is_new || was_uncovered { &[Region::WHOLE] } else { changes };
        let Some(enlarged) = self.enlarged.filter(|_| !changes.is_empty()) else { return };
        let Region { columns, rows } = &layout.picture;
        for change in changes {
            self.upload(layout, picture, change);
            self.copy(self.native, enlarged, &cover(change, enlarged.size, 0), (0, 0));
            // Smoothing reaches a pixel further.
            self.copy(enlarged, window, &cover(change, (columns.len(), rows.len()), 1), (columns.start, rows.start));
        }
        // SAFETY: the display is open. Waiting means that nothing is on its way when minifb destroys the window.
        unsafe { (self.xlib.XSync)(self.display, xlib::False) };
    }

    fn fit(&mut self, window: Surface, layout: &Layout) {
        let fitted = (layout.picture.columns.len(), layout.picture.rows.len());
        let multiple = |length: usize, native: usize| length.div_ceil(native).min(LARGEST_MULTIPLE) * native;
        let enlarged = self.new_pixmap((multiple(fitted.0, NATIVE.0), multiple(fitted.1, NATIVE.1)));
        self.stretch(self.native, enlarged.size, c"nearest");
        self.stretch(enlarged, fitted, c"bilinear");
        self.window = Some(Surface { size: layout.window, ..window });
        // SAFETY: the display is open.
        unsafe {
            (self.xlib.XClearWindow)(self.display, window.drawable);
            if let Some(earlier) = self.enlarged.replace(enlarged) {
                (self.render.XRenderFreePicture)(self.display, earlier.picture);
                (self.xlib.XFreePixmap)(self.display, earlier.drawable);
            }
        }
    }

    fn new_pixmap(&self, size: Size) -> Surface {
        // SAFETY: the display is open, and attributes of zeros are valid.
        unsafe {
            let drawable =
                (self.xlib.XCreatePixmap)(self.display, self.native.drawable, size.0 as u32, size.1 as u32, DEPTH);
            let attributes = xrender::XRenderPictureAttributes { repeat: xrender::RepeatPad, ..mem::zeroed() };
            let picture = (self.render.XRenderCreatePicture)(
                self.display,
                drawable,
                self.rgb_format,
                xrender::CPRepeat as _,
                &attributes,
            );
            Surface { drawable, picture, size }
        }
    }

    /// Makes a surface seem to have another size when it is copied from.
    fn stretch(&self, surface: Surface, (width, height): Size, filter: &CStr) {
        const ONE: usize = 1 << 16;
        let [x, y, one] = [surface.size.0 * ONE / width, surface.size.1 * ONE / height, ONE].map(|fixed| fixed as i32);
        let mut transform = xrender::XTransform { matrix: [[x, 0, 0], [0, y, 0], [0, 0, one]] };
        // SAFETY: the display is open, the name ends in a zero, and the filter has no parameters.
        unsafe {
            (self.render.XRenderSetPictureTransform)(self.display, surface.picture, &mut transform);
            (self.render.XRenderSetPictureFilter)(self.display, surface.picture, filter.as_ptr(), ptr::null_mut(), 0);
        }
    }

    fn copy(&self, from: Surface, to: Surface, area: &Region, (left, top): Size) {
        let [x, y, to_x, to_y] =
            [area.columns.start, area.rows.start, left + area.columns.start, top + area.rows.start]
                .map(|place| place as i32);
        let (width, height) = (area.columns.len() as u32, area.rows.len() as u32);
        let composite = self.render.XRenderComposite;
        // SAFETY: the display is open.
        unsafe {
            composite(
                self.display,
                xrender::PictOpSrc,
                from.picture,
                0,
                to.picture,
                x,
                y,
                0,
                0,
                to_x,
                to_y,
                width,
                height,
            )
        };
    }

    fn upload(&mut self, layout: &Layout, picture: &Picture, part: &Region) {
        let (width, height) = (part.columns.len() as u32, part.rows.len() as u32);
        let (x, y) = (part.columns.start as i32, part.rows.start as i32);
        self.pixels.clear();
        layout.add_colours(picture, part, &mut self.pixels);
        assert_eq!(self.pixels.len(), (width * height) as usize);
        let byte_order = if cfg!(target_endian = "little") { xlib::LSBFirst } else { xlib::MSBFirst };
        // SAFETY: the display is open. An XImage of zeros is valid, this one describes exactly `pixels`, and Xlib has
        // copied those when XPutImage returns.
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
                depth: DEPTH as i32,
                bits_per_pixel: 32,
                ..mem::zeroed()
            };
            if (self.xlib.XInitImage)(&mut image) != 0 {
                (self.xlib.XPutImage)(
                    self.display,
                    self.native.drawable,
                    self.context,
                    &mut image,
                    0,
                    0,
                    x,
                    y,
                    width,
                    height,
                );
            }
        }
    }
}

/// Where a part of the picture lies when the whole has another size.
fn cover(part: &Region, (width, height): Size, margin: usize) -> Region {
    let along = |span: &Range<usize>, length: usize, native: usize| {
        (span.start * length / native).saturating_sub(margin)..length.min((span.end * length).div_ceil(native) + margin)
    };
    Region { columns: along(&part.columns, width, NATIVE.0), rows: along(&part.rows, height, NATIVE.1) }
}

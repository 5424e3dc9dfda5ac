//! Sends the display only the Atari's pixels that have changed, and has it enlarge them.
//!
//! minifb scales, copies and sends the whole window for every frame, which takes 8.5% of a core at scale 3.
//!
//! The picture is enlarged in two steps: to a whole multiple with hard edges, and from there smoothly to the exact size.
//! So pixels stay crisp and evenly sized, and at a whole scale nothing is blended.

use std::ops::Range;

use x11rb::connection::Connection;
use x11rb::protocol::render::{self, ConnectionExt as _, CreatePictureAux, PictOp, PictType, Pictformat, Repeat};
use x11rb::protocol::xproto::{self, ConnectionExt as _, CreateGCAux, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection as Display;
use x11rb::wrapper::ConnectionExt as _;

use super::super::Size;
use super::super::fit::Fit;
use super::Sent;
use crate::Frame;
use crate::host::Picture;
use crate::host::native::region::Region;

const DEPTH: u8 = 24;
const NATIVE: Size = (Frame::WIDTH, Frame::HEIGHT);
const LARGEST_MULTIPLE: usize = 16;
/// The first that pads a picture's edges.
const RENDER_VERSION: (u32, u32) = (0, 10);

/// Something in the display's memory that RENDER can draw on.
#[derive(Clone, Copy)]
struct Surface {
    drawable: xproto::Drawable,
    picture: render::Picture,
    size: Size,
}

pub struct Painter {
    window_format: Pictformat,
    rgb_format: Pictformat,
    context: xproto::Gcontext,
    native: Surface,
    enlarged: Option<Surface>,
    /// Its size is the one last drawn for.
    window: Option<Surface>,
    pixels: Vec<u32>,
}

impl Painter {
    pub fn new(display: &Display, screen: &xproto::Screen) -> Sent<Option<Self>> {
        let version = display.render_query_version(RENDER_VERSION.0, RENDER_VERSION.1)?.reply()?;
        let known = display.render_query_pict_formats()?.reply()?;
        let mut visuals = known.screens.iter().flat_map(|screen| &screen.depths).flat_map(|depth| &depth.visuals);
        let is_rgb = |format: &&render::Pictforminfo| {
            let shifts = (format.direct.red_shift, format.direct.green_shift, format.direct.blue_shift);
            format.type_ == PictType::DIRECT && format.depth == DEPTH && shifts == (16, 8, 0)
        };
        let formats = visuals.find(|it| it.visual == screen.root_visual).zip(known.formats.iter().find(is_rgb));
        let Some((window, rgb)) = formats.filter(|_| (version.major_version, version.minor_version) >= RENDER_VERSION)
        else {
            return Ok(None);
        };
        let (native, context) = (new_pixmap(display, screen.root, rgb.id, NATIVE)?, display.generate_id()?);
        display.create_gc(context, native.drawable, &CreateGCAux::new())?;
        let (window_format, rgb_format) = (window.format, rgb.id);
        Ok(Some(Self { window_format, rgb_format, context, native, enlarged: None, window: None, pixels: Vec::new() }))
    }

    /// Draws on this window from now on. An earlier one must still exist.
    pub fn adopt(&mut self, display: &Display, window: xproto::Window) -> Sent {
        let picture = display.generate_id()?;
        display.render_create_picture(picture, window, self.window_format, &CreatePictureAux::new())?;
        if let Some(earlier) = self.window.replace(Surface { drawable: window, picture, size: (0, 0) }) {
            display.render_free_picture(earlier.picture)?;
        }
        Ok(())
    }

    pub fn paint(&mut self, display: &Display, fit: &Fit, picture: &Picture, changes: &[Region]) -> Sent {
        let Some(window) = self.window else { return Ok(()) };
        let is_new = window.size != fit.window;
        if is_new {
            self.fit(display, window, fit)?;
        }
        let changes = if is_new { &[Region::WHOLE] } else { changes };
        let Some(enlarged) = self.enlarged.filter(|_| !changes.is_empty()) else { return Ok(()) };
        let Region { columns, rows } = &fit.picture;
        for change in changes {
            self.upload(display, fit, picture, change)?;
            copy(display, self.native, enlarged, &cover(change, enlarged.size, 0), (0, 0))?;
            // Smoothing reaches a pixel further.
            copy(
                display,
                enlarged,
                window,
                &cover(change, (columns.len(), rows.len()), 1),
                (columns.start, rows.start),
            )?;
        }
        // Waiting means that nothing is on its way when minifb destroys the window.
        Ok(display.sync()?)
    }

    fn fit(&mut self, display: &Display, window: Surface, fit: &Fit) -> Sent {
        let fitted = (fit.picture.columns.len(), fit.picture.rows.len());
        let multiple = |length: usize, native: usize| length.div_ceil(native).min(LARGEST_MULTIPLE) * native;
        let size = (multiple(fitted.0, NATIVE.0), multiple(fitted.1, NATIVE.1));
        let enlarged = new_pixmap(display, self.native.drawable, self.rgb_format, size)?;
        stretch(display, self.native, enlarged.size, "nearest")?;
        stretch(display, enlarged, fitted, "bilinear")?;
        self.window = Some(Surface { size: fit.window, ..window });
        // An area without a size is the whole window.
        display.clear_area(false, window.drawable, 0, 0, 0, 0)?;
        if let Some(earlier) = self.enlarged.replace(enlarged) {
            display.render_free_picture(earlier.picture)?;
            display.free_pixmap(earlier.drawable)?;
        }
        Ok(())
    }

    fn upload(&mut self, display: &Display, fit: &Fit, picture: &Picture, part: &Region) -> Sent {
        let (width, height) = (part.columns.len() as u16, part.rows.len() as u16);
        let (x, y) = (part.columns.start as i16, part.rows.start as i16);
        self.pixels.clear();
        fit.add_colours(picture, part, &mut self.pixels);
        let is_low_first = display.setup().image_byte_order == ImageOrder::LSB_FIRST;
        let in_order = |pixel: &u32| if is_low_first { pixel.to_le_bytes() } else { pixel.to_be_bytes() };
        let bytes = self.pixels.iter().map(in_order).collect::<Vec<_>>().into_flattened();
        display.put_image(
            ImageFormat::Z_PIXMAP,
            self.native.drawable,
            self.context,
            width,
            height,
            x,
            y,
            0,
            DEPTH,
            &bytes,
        )?;
        Ok(())
    }
}

fn new_pixmap(display: &Display, like: xproto::Drawable, format: Pictformat, size: Size) -> Sent<Surface> {
    let (drawable, picture) = (display.generate_id()?, display.generate_id()?);
    display.create_pixmap(DEPTH, drawable, like, size.0 as u16, size.1 as u16)?;
    display.render_create_picture(picture, drawable, format, &CreatePictureAux::new().repeat(Repeat::PAD))?;
    Ok(Surface { drawable, picture, size })
}

/// Makes a surface seem to have another size when it is copied from.
fn stretch(display: &Display, surface: Surface, (width, height): Size, filter: &str) -> Sent {
    const ONE: usize = 1 << 16;
    let [matrix11, matrix22, matrix33] =
        [surface.size.0 * ONE / width, surface.size.1 * ONE / height, ONE].map(|fixed| fixed as i32);
    let scaling = render::Transform { matrix11, matrix22, matrix33, ..Default::default() };
    display.render_set_picture_transform(surface.picture, scaling)?;
    display.render_set_picture_filter(surface.picture, filter.as_bytes(), &[])?;
    Ok(())
}

fn copy(display: &Display, from: Surface, to: Surface, area: &Region, (left, top): Size) -> Sent {
    let [x, y, to_x, to_y] = [area.columns.start, area.rows.start, left + area.columns.start, top + area.rows.start]
        .map(|place| place as i16);
    let (width, height) = (area.columns.len() as u16, area.rows.len() as u16);
    display.render_composite(
        PictOp::SRC,
        from.picture,
        x11rb::NONE,
        to.picture,
        x,
        y,
        0,
        0,
        to_x,
        to_y,
        width,
        height,
    )?;
    Ok(())
}

/// Where a part of the picture lies when the whole has another size.
fn cover(part: &Region, (width, height): Size, margin: usize) -> Region {
    let along = |span: &Range<usize>, length: usize, native: usize| {
        (span.start * length / native).saturating_sub(margin)..length.min((span.end * length).div_ceil(native) + margin)
    };
    Region { columns: along(&part.columns, width, NATIVE.0), rows: along(&part.rows, height, NATIVE.1) }
}

//! The statements that draw.

use super::channel;
use super::channel::{Channel, SCREEN};
use super::print::Printable;
use crate::address::{ATACHR, COLCRS, COLOR, COLOR0, DSPFLG, FILDAT, ICAX1, ICBAL, ROWCRS};
use crate::basic::drawing::{draw_ellipse, draw_text, flood_fill};
use crate::basic::math::Value;
use crate::cost::devices as cost;
use crate::error::Flow;
use crate::fault::out_of_range;
use crate::os::screen::controls::CLEAR;
use crate::os::{Cio, Kernel, SCREEN_NAME, Stroke, access, command};

const READ_AND_WRITE: u8 = access::READ | access::WRITE;
/// Adding this to a mode takes the text window away; the handler's bit has the opposite sense.
const FULL_SCREEN: u8 = 16;
const COLOUR_REGISTERS: u16 = 5;

/// GRAPHICS.
#[inline(never)]
pub fn graphics(kernel: &mut Kernel, mode: impl Value) -> Flow {
    kernel.spend(cost::GRAPHICS);
    channel::command(kernel, SCREEN, command::CLOSE)?;
    let mode = mode.word()? as u8;
    let aux = [(mode & 0xF0 ^ FULL_SCREEN) | READ_AND_WRITE, mode];
    kernel.machine.memory.set_bytes(SCREEN.iocb().field(ICAX1), &aux);
    kernel.set_word_var(SCREEN.iocb().field(ICBAL), SCREEN_NAME);
    channel::command(kernel, SCREEN, command::OPEN).map(drop)
}

/// COLOR.
#[inline]
pub fn color(kernel: &mut Kernel, colour: impl Value) -> Flow {
    kernel.spend(cost::COLOR);
    kernel.set_var(COLOR, colour.word()? as u8);
    Ok(())
}

/// FCOLOR, the colour that FILLTO fills with.
#[inline]
pub fn fcolor(kernel: &mut Kernel, colour: impl Value) -> Flow {
    kernel.spend(cost::COLOR);
    kernel.set_var(FILDAT, colour.word()? as u8);
    Ok(())
}

/// SETCOLOR.
#[inline(never)]
pub fn setcolor(kernel: &mut Kernel, register: impl Value, hue: impl Value, luminance: impl Value) -> Flow {
    kernel.spend(cost::SETCOLOR);
    let (register, hue, luminance) = (register.word()?, hue.word()? as u8, luminance.word()? as u8);
    if register >= COLOUR_REGISTERS {
        return Err(out_of_range(i64::from(register).number(), COLOUR_REGISTERS - 1));
    }
    kernel.write(COLOR0 + register, hue << 4 | luminance & 0x0F);
    Ok(())
}

/// POSITION. A place off the screen is an error only when it is used.
///
/// Listings are full of it, and inlining it at each costs compile time.
#[inline(never)]
pub fn position(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    move_cursor(kernel, x, y)
}

#[inline]
fn move_cursor(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    let column = x.word()?;
    kernel.set_word_var(COLCRS, column);
    let row = y.byte()?;
    kernel.set_var(ROWCRS, row);
    kernel.spend(cost::POSITION + cost::LARGE_COORDINATE * (u32::from(column >= 100) + u32::from(row >= 100)));
    Ok(())
}

/// PLOT.
#[inline(never)]
pub fn plot(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    move_cursor(kernel, x, y)?;
    plot_at_cursor(kernel)
}

/// DRAWTO.
#[inline(never)]
pub fn drawto(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    move_cursor(kernel, x, y)?;
    stroke(kernel, Stroke::Draw)
}

/// FILLTO.
#[inline(never)]
pub fn fillto(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    move_cursor(kernel, x, y)?;
    stroke(kernel, Stroke::Fill)
}

/// LOCATE.
#[inline(never)]
pub fn locate(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow<i64> {
    move_cursor(kernel, x, y)?;
    kernel.spend(cost::LOCATE);
    channel::get_byte(kernel, SCREEN).map(i64::from)
}

/// CIRCLE with one radius.
pub fn circle(kernel: &mut Kernel, x: impl Value, y: impl Value, radius: impl Value) -> Flow {
    kernel.spend(cost::CIRCLE);
    draw_ellipse(kernel, (x.word()?, y.word()?), (radius.byte()?, radius.byte()?), kernel.var(COLOR))
}

/// CIRCLE with two radii.
pub fn ellipse(kernel: &mut Kernel, x: impl Value, y: impl Value, x_radius: impl Value, y_radius: impl Value) -> Flow {
    kernel.spend(cost::CIRCLE + cost::SECOND_RADIUS);
    draw_ellipse(kernel, (x.word()?, y.word()?), (x_radius.byte()?, y_radius.byte()?), kernel.var(COLOR))
}

/// PAINT.
pub fn paint(kernel: &mut Kernel, x: impl Value, y: impl Value) -> Flow {
    kernel.spend(cost::PAINT);
    let (column, Ok(row)) = (x.word()?, u8::try_from(y.word()?)) else { return Ok(()) };
    flood_fill(kernel, column, row, kernel.var(COLOR))
}

/// TEXT.
pub fn text(kernel: &mut Kernel, x: impl Value, y: impl Value, item: impl Printable) -> Flow {
    kernel.spend(cost::TEXT);
    let (left, Ok(top)) = (x.word()?, u8::try_from(y.word()?)) else { return Ok(()) };
    item.with_characters(kernel, |kernel, characters| draw_text(kernel, left, top, characters, kernel.var(COLOR)))
}

/// CLS, which works wherever the cursor is and whatever DSPFLG says.
pub fn cls(kernel: &mut Kernel, channel: Channel) -> Flow {
    kernel.spend(cost::CLS + channel.cycles());
    kernel.machine.memory.set_bytes(ROWCRS, &[0; 3]);
    let show_controls = kernel.var(DSPFLG);
    kernel.set_var(DSPFLG, 0);
    channel::put_character(kernel, channel, CLEAR)?;
    kernel.set_var(DSPFLG, show_controls);
    Ok(())
}

fn plot_at_cursor(kernel: &mut Kernel) -> Flow {
    kernel.spend(cost::PLOT);
    let colour = kernel.var(COLOR);
    Cio::of(kernel).plot(colour)
}

fn stroke(kernel: &mut Kernel, stroke: Stroke) -> Flow {
    kernel.spend(cost::DRAWTO);
    kernel.set_var(ATACHR, kernel.var(COLOR));
    kernel.machine.memory.set_bytes(SCREEN.iocb().field(ICAX1), &[READ_AND_WRITE, 0]);
    Cio::of(kernel).run_stroke(SCREEN.iocb(), stroke)
}

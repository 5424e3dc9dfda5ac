//! The statements that draw.

use super::{Channel, Printable, SCREEN};
use crate::address::*;
use crate::basic::Atari;
use crate::basic::math::Value;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::{CLEAR, SCREEN_NAME, Stroke, access, command};

const READ_AND_WRITE: u8 = access::READ | access::WRITE;
/// Adding this to a mode takes the text window away; the handler's bit has the opposite sense.
const FULL_SCREEN: u8 = 16;
const COLOUR_REGISTERS: u16 = 5;

impl Atari<'_> {
    /// GRAPHICS.
    pub fn graphics(&mut self, mode: impl Value) -> Flow {
        self.os.spend(cost::GRAPHICS);
        self.command(SCREEN, command::CLOSE)?;
        let mode = mode.word()? as u8;
        let aux = [(mode & 0xF0 ^ FULL_SCREEN) | READ_AND_WRITE, mode];
        self.os.machine.memory.set_bytes(SCREEN.iocb().field(ICAX1), &aux);
        self.os.set_word_var(SCREEN.iocb().field(ICBAL), SCREEN_NAME);
        self.command(SCREEN, command::OPEN).map(drop)
    }

    /// COLOR.
    #[inline]
    pub fn color(&mut self, colour: impl Value) -> Flow {
        self.os.spend(cost::COLOR);
        self.os.set_var(COLOR, colour.word()? as u8);
        Ok(())
    }

    /// FCOLOR, the colour that FILLTO fills with.
    #[inline]
    pub fn fcolor(&mut self, colour: impl Value) -> Flow {
        self.os.spend(cost::COLOR);
        self.os.set_var(FILDAT, colour.word()? as u8);
        Ok(())
    }

    /// SETCOLOR.
    pub fn setcolor(&mut self, register: impl Value, hue: impl Value, luminance: impl Value) -> Flow {
        self.os.spend(cost::SETCOLOR);
        let (register, hue, luminance) = (register.word()?, hue.word()? as u8, luminance.word()? as u8);
        if register >= COLOUR_REGISTERS {
            return Err(ErrorCode::BAD_VALUE.into());
        }
        self.os.write(COLOR0 + register, hue << 4 | luminance & 0x0F);
        Ok(())
    }

    /// POSITION. A place off the screen is an error only when it is used.
    #[inline]
    pub fn position(&mut self, x: impl Value, y: impl Value) -> Flow {
        let column = x.word()?;
        self.os.set_word_var(COLCRS, column);
        let row = y.byte()?;
        self.os.set_var(ROWCRS, row);
        self.os.spend(cost::POSITION + cost::LARGE_COORDINATE * (u32::from(column >= 100) + u32::from(row >= 100)));
        Ok(())
    }

    /// PLOT.
    pub fn plot(&mut self, x: impl Value, y: impl Value) -> Flow {
        self.position(x, y)?;
        self.plot_at_cursor()
    }

    /// DRAWTO.
    pub fn drawto(&mut self, x: impl Value, y: impl Value) -> Flow {
        self.position(x, y)?;
        self.stroke(Stroke::Draw)
    }

    /// FILLTO.
    pub fn fillto(&mut self, x: impl Value, y: impl Value) -> Flow {
        self.position(x, y)?;
        self.stroke(Stroke::Fill)
    }

    /// LOCATE.
    pub fn locate(&mut self, x: impl Value, y: impl Value) -> Flow<i64> {
        self.position(x, y)?;
        self.os.spend(cost::LOCATE);
        self.get_byte(SCREEN).map(i64::from)
    }

    /// CIRCLE with one radius.
    pub fn circle(&mut self, x: impl Value, y: impl Value, radius: impl Value) -> Flow {
        self.os.spend(cost::CIRCLE);
        self.os.draw_ellipse((x.word()?, y.word()?), (radius.byte()?, radius.byte()?), self.os.var(COLOR))
    }

    /// CIRCLE with two radii.
    pub fn ellipse(&mut self, x: impl Value, y: impl Value, x_radius: impl Value, y_radius: impl Value) -> Flow {
        self.os.spend(cost::CIRCLE + cost::SECOND_RADIUS);
        self.os.draw_ellipse((x.word()?, y.word()?), (x_radius.byte()?, y_radius.byte()?), self.os.var(COLOR))
    }

    /// PAINT.
    pub fn paint(&mut self, x: impl Value, y: impl Value) -> Flow {
        self.os.spend(cost::PAINT);
        let (column, Ok(row)) = (x.word()?, u8::try_from(y.word()?)) else { return Ok(()) };
        self.os.flood_fill(column, row, self.os.var(COLOR))
    }

    /// TEXT.
    pub fn text(&mut self, x: impl Value, y: impl Value, item: impl Printable) -> Flow {
        self.os.spend(cost::TEXT);
        let (left, Ok(top)) = (x.word()?, u8::try_from(y.word()?)) else { return Ok(()) };
        item.with_characters(self, |atari, characters| atari.os.draw_text(left, top, characters, atari.os.var(COLOR)))
    }

    /// CLS, which works wherever the cursor is and whatever DSPFLG says.
    pub fn cls(&mut self, channel: Channel) -> Flow {
        self.os.spend(cost::CLS + channel.cycles());
        self.os.machine.memory.set_bytes(ROWCRS, &[0; 3]);
        let show_controls = self.os.var(DSPFLG);
        self.os.set_var(DSPFLG, 0);
        self.put_character(channel, CLEAR)?;
        self.os.set_var(DSPFLG, show_controls);
        Ok(())
    }

    fn plot_at_cursor(&mut self) -> Flow {
        self.os.spend(cost::PLOT);
        self.os.put_directly(SCREEN.iocb(), self.os.var(COLOR))
    }

    fn stroke(&mut self, stroke: Stroke) -> Flow {
        self.os.spend(cost::DRAWTO);
        self.os.set_var(ATACHR, self.os.var(COLOR));
        self.os.machine.memory.set_bytes(SCREEN.iocb().field(ICAX1), &[READ_AND_WRITE, 0]);
        self.command(SCREEN, stroke as u8).map(drop)
    }
}

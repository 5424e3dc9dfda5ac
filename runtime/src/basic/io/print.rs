//! PRINT, LPRINT and PUT.

use super::channel;
use super::channel::{Channel, EDITOR, SPARE};
use crate::address::{COX, ICAX1, PTABW, SCANT};
use crate::atascii::EOL;
use crate::basic::math::{Number, Value};
use crate::basic::text;
use crate::basic::text::{AsText, Text};
use crate::cost::devices as cost;
use crate::error::{Flow, Stop};
use crate::os::{Cio, Editor, Kernel, access, command};

/// Showing a string may change it, so it is copied first. One of up to this length needs no heap for that.
const ROW: usize = 40;

/// What PRINT and TEXT can show: a number or a text.
pub trait Printable {
    /// Passes the characters to `show`.
    fn with_characters(self, kernel: &mut Kernel, show: impl FnOnce(&mut Kernel, &[u8]) -> Flow) -> Flow;
}

impl Printable for Number {
    fn with_characters(self, kernel: &mut Kernel, show: impl FnOnce(&mut Kernel, &[u8]) -> Flow) -> Flow {
        kernel.spend(cost::NUMBER_TO_TEXT);
        show(kernel, &self.text())
    }
}

impl Printable for i64 {
    fn with_characters(self, kernel: &mut Kernel, show: impl FnOnce(&mut Kernel, &[u8]) -> Flow) -> Flow {
        self.number().with_characters(kernel, show)
    }
}

impl<T: AsText> Printable for T {
    fn with_characters(self, kernel: &mut Kernel, show: impl FnOnce(&mut Kernel, &[u8]) -> Flow) -> Flow {
        let (text, mut row) = (self.text(kernel)?, [0; ROW]);
        let characters = match (text, text::plain(kernel, text)) {
            (Text::Fixed(characters), _) => characters,
            (_, Some(characters)) if characters.len() <= ROW => {
                row[..characters.len()].copy_from_slice(characters);
                &row[..characters.len()]
            }
            _ => &text::bytes(kernel, text),
        };
        show(kernel, characters)
    }
}

/// One item of a PRINT.
#[inline(never)]
pub fn print(kernel: &mut Kernel, channel: Channel, item: impl Printable) -> Flow {
    item.with_characters(kernel, |kernel, characters| print_characters(kernel, channel, characters))
}

/// The last item of a PRINT, and the line's end.
#[inline(never)]
pub fn print_line(kernel: &mut Kernel, channel: Channel, item: impl Printable) -> Flow {
    print(kernel, channel, item)?;
    new_line(kernel, channel)
}

/// The end of a PRINT that does not end in `;` or `,`.
pub fn new_line(kernel: &mut Kernel, channel: Channel) -> Flow {
    channel::put_character(kernel, channel, EOL)
}

/// Begins a PRINT that has a comma: tab stops count from here.
pub fn reset_tabs(kernel: &mut Kernel) {
    let width = kernel.var(PTABW).max(1);
    kernel.set_var(PTABW, width);
    kernel.set_var(SCANT, width);
    kernel.set_var(COX, 0);
}

/// PRINT's comma: pads to the next tab stop that is at least two away.
pub fn tab(kernel: &mut Kernel, channel: Channel) -> Flow {
    kernel.spend(cost::TAB);
    let (printed, width) = (kernel.var(COX), kernel.var(PTABW).max(1));
    let (mut stop, mut wrapped) = (kernel.var(SCANT), false);
    while stop <= printed.wrapping_add(1) && !wrapped {
        (stop, wrapped) = stop.overflowing_add(width);
    }
    kernel.set_var(SCANT, stop);
    kernel.set_var(COX, printed.max(stop));
    let spaces = stop.saturating_sub(printed);
    kernel.spend(cost::TAB_SPACE * u32::from(spaces));
    channel::put_characters(kernel, channel, &[b' '; 256][..spaces.into()])
}

/// Opens the printer for one LPRINT.
pub fn begin_lprint(kernel: &mut Kernel) -> Flow<Channel> {
    channel::name_command(kernel, SPARE, command::OPEN, [access::WRITE, 0], b"P:")?;
    Ok(SPARE)
}

/// Closes the printer, which ends an unfinished line.
pub fn end_lprint(kernel: &mut Kernel) -> Flow {
    channel::command(kernel, SPARE, command::CLOSE).map(drop)
}

/// PUT, which sends the low byte.
#[inline(never)]
pub fn put(kernel: &mut Kernel, channel: Channel, value: impl Value) -> Flow {
    kernel.spend(cost::PUT + channel.cycles());
    channel::put_character(kernel, channel, value.word()? as u8)
}

/// Shows the message of STOP or of an error, as far as the editor still works.
pub fn report(kernel: &mut Kernel, message: &[u8]) -> Flow {
    // The original would now read commands from the screen and carry on.
    let access = kernel.var(ICAX1);
    Editor::of(kernel).refuse_forced_read(access)?;
    for &character in message {
        match channel::put_character(kernel, EDITOR, character) {
            Err(Stop::Error(_)) => {}
            shown => shown?,
        }
    }
    Ok(())
}

fn print_characters(kernel: &mut Kernel, channel: Channel, characters: &[u8]) -> Flow {
    kernel.spend(cost::PRINT_ITEM);
    kernel.set_var(COX, kernel.var(COX).wrapping_add(characters.len() as u8));
    if characters.is_empty() {
        return Ok(());
    }
    let result = Cio::of(kernel).put_bytes(channel.iocb(), characters);
    channel::check_io(kernel, channel, result)
}

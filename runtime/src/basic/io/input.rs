//! INPUT, GET and INKEY$.

use super::channel;
use super::channel::{Channel, EDITOR};
use crate::address::{CIX, ENTDTD, LBUFF, PROMPT};
use crate::atascii::EOL;
use crate::basic::math::Number;
use crate::basic::text::Text;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::{Kernel, Keyboard, command};

/// A line of input, with its EOL, may run on from LBUFF into page 6.
const LONGEST_LINE: u8 = 255;
/// Where a function puts a result of one character.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;

/// Begins an INPUT. Only channel 0 shows the question mark, once for each line that it needs.
pub fn begin_input(kernel: &mut Kernel, channel: Channel, question_mark: bool) -> Flow {
    kernel.spend(cost::INPUT + channel.cycles());
    kernel.set_var(ENTDTD, channel.number);
    kernel.set_var(PROMPT, if question_mark && channel.number == 0 { b'?' } else { 0 });
    kernel.set_var(CIX, 0);
    kernel.set_var(LBUFF, EOL);
    Ok(())
}

/// The next number of an INPUT, which must end at a comma or with the line.
pub fn input_number(kernel: &mut Kernel) -> Flow<Number> {
    let rest = next_field(kernel)?;
    let (number, length) = Number::parse(&rest).ok_or(ErrorCode::BAD_INPUT)?;
    if rest.get(length).is_some_and(|&next| next != b',') {
        return Err(ErrorCode::BAD_INPUT.into());
    }
    pass_over(kernel, length);
    Ok(number)
}

/// The next text of an INPUT, which is all the rest of the line.
pub fn input_text(kernel: &mut Kernel) -> Flow<Text> {
    let length = next_field(kernel)?.len();
    let text = Text::Memory { address: input_position(kernel), len: length as u16 };
    pass_over(kernel, length);
    Ok(text)
}

/// GET from a channel.
pub fn get(kernel: &mut Kernel, channel: Channel) -> Flow<i64> {
    kernel.spend(cost::GET + channel.cycles());
    channel::get_byte(kernel, channel).map(i64::from)
}

/// GET without a channel, which waits for a key.
pub fn get_key(kernel: &mut Kernel) -> Flow<i64> {
    kernel.spend(cost::GET_KEY);
    Keyboard::of(kernel).keyboard_get().map(i64::from)
}

/// INKEY$: the key that has been pressed, or nothing.
pub fn inkey(kernel: &mut Kernel) -> Flow<Text> {
    kernel.spend(cost::INKEY);
    let key = Keyboard::of(kernel).keyboard_poll()?;
    if let Some(character) = key {
        kernel.spend(cost::INKEY_FOUND);
        kernel.set_var(CHARACTER_BUFFER, character);
    }
    Ok(Text::Memory { address: CHARACTER_BUFFER, len: key.is_some().into() })
}

fn input_position(kernel: &Kernel) -> u16 {
    LBUFF + u16::from(kernel.var(CIX))
}

fn pass_over(kernel: &mut Kernel, length: usize) {
    kernel.set_var(CIX, kernel.var(CIX).saturating_add(length as u8));
}

/// Passes a comma, or reads another line, and gives what is left of the line.
fn next_field(kernel: &mut Kernel) -> Flow<Vec<u8>> {
    kernel.spend(cost::INPUT_ITEM);
    if kernel.var(input_position(kernel)) == b',' {
        pass_over(kernel, 1);
    } else {
        read_line(kernel)?;
    }
    let rest = input_position(kernel)..LBUFF + u16::from(LONGEST_LINE);
    Ok(rest.map(|address| kernel.var(address)).take_while(|&character| character != EOL).collect())
}

fn read_line(kernel: &mut Kernel) -> Flow {
    let (channel, prompt) = (Channel::implied(kernel.var(ENTDTD)), kernel.var(PROMPT));
    if prompt != 0 {
        channel::put_character(kernel, EDITOR, prompt)?;
    }
    channel::set_buffer(kernel, channel, LBUFF, LONGEST_LINE.into());
    channel::command(kernel, channel, command::GET_RECORD)?;
    kernel.set_var(CIX, 0);
    Ok(())
}

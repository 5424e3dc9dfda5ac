//! INPUT, GET and INKEY$.

use super::{Channel, EDITOR};
use crate::address::{CIX, ENTDTD, LBUFF, PROMPT};
use crate::atascii::EOL;
use crate::basic::math::Number;
use crate::basic::{Atari, Text};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::command;

/// A line of input, with its EOL, may run on from LBUFF into page 6.
const LONGEST_LINE: u8 = 255;
/// Where a function puts a result of one character.
const CHARACTER_BUFFER: u16 = LBUFF + 0x40;

impl Atari<'_> {
    /// Begins an INPUT. Only channel 0 shows the question mark, once for each line that it needs.
    pub fn begin_input(&mut self, channel: Channel, question_mark: bool) -> Flow {
        self.os.spend(cost::INPUT + channel.cycles());
        self.os.set_var(ENTDTD, channel.number);
        self.os.set_var(PROMPT, if question_mark && channel.number == 0 { b'?' } else { 0 });
        self.os.set_var(CIX, 0);
        self.os.set_var(LBUFF, EOL);
        Ok(())
    }

    /// The next number of an INPUT, which must end at a comma or with the line.
    pub fn input_number(&mut self) -> Flow<Number> {
        let rest = self.next_field()?;
        let (number, length) = Number::parse(&rest).ok_or(ErrorCode::BAD_INPUT)?;
        if rest.get(length).is_some_and(|&next| next != b',') {
            return Err(ErrorCode::BAD_INPUT.into());
        }
        self.pass_over(length);
        Ok(number)
    }

    /// The next text of an INPUT, which is all the rest of the line.
    pub fn input_text(&mut self) -> Flow<Text> {
        let length = self.next_field()?.len();
        let text = Text::Memory { address: self.input_position(), len: length as u16 };
        self.pass_over(length);
        Ok(text)
    }

    /// GET from a channel.
    pub fn get(&mut self, channel: Channel) -> Flow<i64> {
        self.os.spend(cost::GET + channel.cycles());
        self.get_byte(channel).map(i64::from)
    }

    /// GET without a channel, which waits for a key.
    pub fn get_key(&mut self) -> Flow<i64> {
        self.os.spend(cost::GET_KEY);
        self.os.keyboard_get().map(i64::from)
    }

    /// INKEY$: the key that has been pressed, or nothing.
    pub fn inkey(&mut self) -> Flow<Text> {
        self.os.spend(cost::INKEY);
        let key = self.os.keyboard_poll()?;
        if let Some(character) = key {
            self.os.spend(cost::INKEY_FOUND);
            self.os.set_var(CHARACTER_BUFFER, character);
        }
        Ok(Text::Memory { address: CHARACTER_BUFFER, len: key.is_some().into() })
    }

    pub(super) fn get_byte(&mut self, channel: Channel) -> Flow<u8> {
        self.set_buffer(channel, LBUFF, 0);
        self.command(channel, command::GET_BYTES)
    }

    fn input_position(&self) -> u16 {
        LBUFF + u16::from(self.os.var(CIX))
    }

    fn pass_over(&mut self, length: usize) {
        self.os.set_var(CIX, self.os.var(CIX).saturating_add(length as u8));
    }

    /// Passes a comma, or reads another line, and gives what is left of the line.
    fn next_field(&mut self) -> Flow<Vec<u8>> {
        self.os.spend(cost::INPUT_ITEM);
        if self.os.var(self.input_position()) == b',' {
            self.pass_over(1);
        } else {
            self.read_line()?;
        }
        let rest = self.input_position()..LBUFF + u16::from(LONGEST_LINE);
        Ok(rest.map(|address| self.os.var(address)).take_while(|&character| character != EOL).collect())
    }

    fn read_line(&mut self) -> Flow {
        let (channel, prompt) = (Channel::implied(self.os.var(ENTDTD)), self.os.var(PROMPT));
        if prompt != 0 {
            self.put_character(EDITOR, prompt)?;
        }
        self.set_buffer(channel, LBUFF, LONGEST_LINE.into());
        self.command(channel, command::GET_RECORD)?;
        self.os.set_var(CIX, 0);
        Ok(())
    }
}

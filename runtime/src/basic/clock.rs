//! TIME, TIME$ and PAUSE.

use super::math::{Number, Value, num};
use super::{AsText, Atari, Text};
use crate::address::{BRKKEY, LBUFF, RTCLOK};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow};
use crate::number::meter;

/// TIME$ assumes PAL on any machine.
const TICKS_PER_SECOND: u32 = 50;
/// Hours in a day, minutes in an hour and seconds in a minute.
const UNITS: [u8; 3] = [24, 60, 60];
/// The byte of the clock that counts single ticks.
const JIFFIES: u16 = RTCLOK + 2;

impl Atari<'_> {
    /// TIME.
    pub fn time(&mut self) -> i64 {
        let low = self.os.read(JIFFIES);
        let memory = &self.os.machine.memory;
        let ticks = u32::from_be_bytes([0, memory.byte(RTCLOK), memory.byte(RTCLOK + 1), low]);
        self.os.spend(cost::time(ticks));
        ticks.into()
    }

    /// TIME$. The original works with a fraction of a day, and what that cuts off can lose a second.
    pub fn time_text(&mut self) -> Text {
        let ticks = self.time();
        let digits = meter::unmetered(|| {
            let mut rest = (num(ticks) / i64::from(TICKS_PER_SECOND * 86_400)).frac();
            UNITS.map(|units| {
                let scaled: Number = num(units.into()) * rest;
                rest = scaled.frac();
                let count = scaled.to_int() as u8;
                [b'0' + count / 10, b'0' + count % 10]
            })
        });
        self.buffered(LBUFF, digits.as_flattened())
    }

    /// `TIME$=text`.
    pub fn set_time(&mut self, text: impl AsText) -> Flow {
        let bytes = self.bytes(text.text(self)?);
        let mut digits = bytes.iter().map_while(|&byte| char::from(byte).to_digit(10));
        let seconds = UNITS.into_iter().map(u32::from).try_fold(0, |total, units| {
            let count = digits.next()? * 10 + digits.next()?;
            (count < units).then_some(total * units + count)
        });
        let [_, ticks @ ..] = (seconds.ok_or(ErrorCode::NOT_A_NUMBER)? * TICKS_PER_SECOND).to_be_bytes();
        (RTCLOK..).zip(ticks).for_each(|(address, byte)| self.os.write(address, byte));
        Ok(())
    }

    /// PAUSE, which waits for one tick more than it is told.
    pub fn pause(&mut self, ticks: impl Value) -> Flow {
        let ticks = ticks.word()?;
        self.os.spend(cost::PAUSE);
        self.os.catch_up();
        for _ in 0..=ticks {
            let before = self.os.machine.memory.byte(JIFFIES);
            while self.os.machine.memory.byte(JIFFIES) == before {
                self.os.wait_frame()?;
                if self.os.machine.memory.byte(BRKKEY) == 0 && self.os.take_break() {
                    return super::error(ErrorCode::BREAK);
                }
            }
        }
        Ok(())
    }
}

//! TIME, TIME$ and PAUSE.

use super::math::{Number, Value, num};
use super::text;
use super::text::{AsText, Text};
use crate::address::{BRKKEY, LBUFF, RTCLOK};
use crate::cost::statements as cost;
use crate::error::{ErrorCode, Flow, error};
use crate::number::meter;
use crate::os::Kernel;

/// TIME$ assumes PAL on any machine.
const TICKS_PER_SECOND: u32 = 50;
/// Hours in a day, minutes in an hour and seconds in a minute.
const UNITS: [u8; 3] = [24, 60, 60];
/// The byte of the clock that counts single ticks.
const JIFFIES: u16 = RTCLOK + 2;

/// TIME.
pub fn time(kernel: &mut Kernel) -> i64 {
    let low = kernel.read(JIFFIES);
    let memory = &kernel.machine.memory;
    let ticks = u32::from_be_bytes([0, memory.byte(RTCLOK), memory.byte(RTCLOK + 1), low]);
    kernel.spend(cost::time(ticks));
    ticks.into()
}

/// TIME$. The original works with a fraction of a day, and what that cuts off can lose a second.
pub fn time_text(kernel: &mut Kernel) -> Text {
    let ticks = time(kernel);
    let digits = meter::unmetered(|| {
        let mut rest = (num(ticks) / i64::from(TICKS_PER_SECOND * 86_400)).frac();
        UNITS.map(|units| {
            let scaled: Number = num(units.into()) * rest;
            rest = scaled.frac();
            let count = scaled.to_int() as u8;
            [b'0' + count / 10, b'0' + count % 10]
        })
    });
    text::buffered(kernel, LBUFF, digits.as_flattened())
}

/// `TIME$=text`.
pub fn set_time(kernel: &mut Kernel, text: impl AsText) -> Flow {
    let bytes = text::bytes(kernel, text.text(kernel)?);
    let mut digits = bytes.iter().map_while(|&byte| char::from(byte).to_digit(10));
    let seconds = UNITS.into_iter().map(u32::from).try_fold(0, |total, units| {
        let count = digits.next()? * 10 + digits.next()?;
        (count < units).then_some(total * units + count)
    });
    let [_, ticks @ ..] = (seconds.ok_or(ErrorCode::NOT_A_NUMBER)? * TICKS_PER_SECOND).to_be_bytes();
    (RTCLOK..).zip(ticks).for_each(|(address, byte)| kernel.write(address, byte));
    Ok(())
}

/// PAUSE, which waits for one tick more than it is told.
pub fn pause(kernel: &mut Kernel, ticks: impl Value) -> Flow {
    let ticks = ticks.word()?;
    kernel.spend(cost::PAUSE);
    kernel.catch_up();
    for _ in 0..=ticks {
        let before = kernel.machine.memory.byte(JIFFIES);
        while kernel.machine.memory.byte(JIFFIES) == before {
            kernel.wait_frame()?;
            if kernel.machine.memory.byte(BRKKEY) == 0 && kernel.take_break() {
                return error(ErrorCode::BREAK);
            }
        }
    }
    Ok(())
}

//! The printer, `P:`.

use crate::Host;
use crate::atascii::EOL;
use crate::error::ErrorCode;

#[derive(Default)]
pub struct Printer {
    is_in_mid_line: bool,
}

impl Printer {
    pub fn put(&mut self, character: u8, host: &mut dyn Host) -> Result<(), ErrorCode> {
        host.printer(character).map_err(|_| ErrorCode::TIMEOUT)?;
        self.is_in_mid_line = character != EOL;
        Ok(())
    }

    /// Then closing the channel ends the line.
    pub fn is_in_mid_line(&self) -> bool {
        self.is_in_mid_line
    }
}

//! The drive itself, which knows only sectors.

use super::image::Sectors;
use super::raw;
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::Os;

// Bits of the status's first byte.
const MOTOR_ON: u8 = 0x10;
const DOUBLE_DENSITY: u8 = 0x20;
const ENHANCED_DENSITY: u8 = 0x80;

impl Os<'_> {
    pub(in crate::os) fn read_sector(&mut self, number: usize) -> Flow<Vec<u8>> {
        Ok(self.sectors()?.get(number).ok_or(ErrorCode::DEVICE_ERROR)?.to_vec())
    }

    pub(in crate::os) fn write_sector(&mut self, number: usize, bytes: &[u8]) -> Flow {
        let (mut disk, embedded) = (self.take_sectors()?, self.devices.disk.embedded);
        raw::write(&mut disk, number, bytes, &mut self.mount()?, embedded)?;
        self.devices.disk.sectors = Some(disk);
        Ok(())
    }

    pub(in crate::os) fn drive_status(&mut self) -> Flow<[u8; 4]> {
        let disk = self.sectors()?;
        let density = match disk.size {
            128 if disk.get(1040).is_some() && disk.get(1041).is_none() => ENHANCED_DENSITY,
            128 => 0,
            _ => DOUBLE_DENSITY,
        };
        Ok([MOTOR_ON | density, 0xFF, 1, 0])
    }

    fn sectors(&mut self) -> Flow<&Sectors<'static>> {
        let disk = self.take_sectors()?;
        Ok(self.devices.disk.sectors.insert(disk))
    }

    fn take_sectors(&mut self) -> Flow<Sectors<'static>> {
        self.pay(cost::DISK_DIRECTORY)?;
        self.running()?;
        let embedded = self.devices.disk.embedded;
        match self.devices.disk.sectors.take() {
            Some(disk) => Ok(disk),
            None => Ok(raw::sectors(&mut self.mount()?, embedded)?),
        }
    }
}

//! The eight control blocks, and the commands that they hold.

use crate::address::ICHID;

/// CIO's commands. All from 14 up are a handler's own.
pub mod command {
    pub const OPEN: u8 = 3;
    pub const GET_RECORD: u8 = 5;
    pub const GET_BYTES: u8 = 7;
    pub const PUT_BYTES: u8 = 11;
    pub const CLOSE: u8 = 12;
    pub const STATUS: u8 = 13;
    pub const RENAME: u8 = 32;
    pub const DELETE: u8 = 33;
    pub const LOCK: u8 = 35;
    pub const UNLOCK: u8 = 36;
    pub const POINT: u8 = 37;
    pub const NOTE: u8 = 38;
}

/// Bits of OPEN's first auxiliary byte.
pub mod access {
    pub const APPEND: u8 = 0x01;
    /// The editor presses RETURN by itself.
    pub const FORCED_READ: u8 = 0x01;
    pub const DIRECTORY: u8 = 0x02;
    pub const READ: u8 = 0x04;
    pub const WRITE: u8 = 0x08;
}

/// A control block, by its offset from the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iocb(u8);

impl Iocb {
    pub const COUNT: usize = 8;
    pub const EDITOR: Self = Self::numbered(0);
    pub const SCREEN: Self = Self::numbered(6);

    /// The block of a channel; only the low three bits count.
    pub const fn numbered(channel: u8) -> Self {
        Self((channel & 7) << 4)
    }

    /// The block that machine code names in X.
    pub fn at_offset(offset: u8) -> Option<Self> {
        (offset & 0x8F == 0).then_some(Self(offset))
    }

    pub fn offset(self) -> u8 {
        self.0
    }

    pub fn number(self) -> usize {
        usize::from(self.0 >> 4 & 7)
    }

    /// This block's twin of a location in the first block.
    #[inline]
    pub fn field(self, location: u16) -> u16 {
        debug_assert!((ICHID..ICHID + 16).contains(&location));
        location + u16::from(self.0)
    }
}

//! The mouse's buttons are the paddles', which are the left and right switches of the first port.

use crate::host::keys::{Direction, HostKey, Port, Role};

pub const LEFT: HostKey = HostKey::Button(Role::Steer(Port::First, Direction::Left));
pub const RIGHT: HostKey = HostKey::Button(Role::Steer(Port::First, Direction::Right));

//! DEG, RAD and the functions that they affect.

use super::math;
use super::math::{Angle, Number, Value};
use crate::address::RADFLG;
use crate::error::Flow;
use crate::os::Kernel;
/// What RADFLG holds after DEG.
const DEGREES: u8 = 6;

/// DEG.
pub fn degrees(kernel: &mut Kernel) {
    kernel.machine.memory.set_byte(RADFLG, DEGREES);
}

/// RAD.
pub fn radians(kernel: &mut Kernel) {
    kernel.machine.memory.set_byte(RADFLG, 0);
}

fn angle(kernel: &Kernel) -> Angle {
    if kernel.machine.memory.byte(RADFLG) == 0 { Angle::Radians } else { Angle::Degrees }
}

/// SIN.
pub fn sin(kernel: &Kernel, x: impl Value) -> Flow<Number> {
    math::sin(x, angle(kernel))
}

/// COS.
pub fn cos(kernel: &Kernel, x: impl Value) -> Flow<Number> {
    math::cos(x, angle(kernel))
}

/// ATN.
pub fn atn(kernel: &Kernel, x: impl Value) -> Flow<Number> {
    math::atn(x, angle(kernel))
}

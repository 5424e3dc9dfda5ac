//! The frontend that shows nothing and never waits.

use super::frontend::Frontend;
use crate::Wanted;

pub struct Headless;

impl Frontend for Headless {
    const IS_LIVE: bool = false;
    const WANTS: Wanted = Wanted::NOTHING;
}

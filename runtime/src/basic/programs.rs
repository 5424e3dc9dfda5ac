//! The programs in the binary, and what RUN does before the first line of one.

use super::data::DataCursor;
use super::listing::{Listing, Source};
use super::numbers::NativeNumbers;
use super::stack::Stack;
use super::traps::Traps;
use super::{angles, data, heap, stack};
use crate::address::{RUNSTK, STARP, STMCUR, STOPLN, TRAPLN};
use crate::error::Stop;
use crate::os::{Kernel, Position};

pub struct Programs {
    pub listings: Vec<&'static Listing>,
    /// The index of the one that runs, or that RUN or ENTER has asked for.
    pub chosen: usize,
    /// Whether that one has yet to be loaded.
    pub is_new: bool,
    pub carried: Carried,
}

impl Programs {
    pub fn choose(&mut self, index: usize) -> Stop {
        (self.chosen, self.is_new) = (index, true);
        Stop::Run
    }
}

/// What ENTER takes from one program to the next.
#[derive(Default)]
pub(super) struct Carried {
    /// By name, and oldest first. A variable that one overlay drops may come back with another.
    pub entries: Vec<(String, [u8; Listing::ENTRY as usize])>,
    /// The strings and arrays, while the program changes.
    pub contents: Option<Vec<u8>>,
    pub next_data: (u16, u8),
}

impl Carried {
    pub fn is_on_its_way(&self) -> bool {
        self.contents.is_some()
    }
}

/// Does what RUN does before the first line.
pub fn prepare(
    kernel: &mut Kernel,
    source: &mut Source,
    numbers: &NativeNumbers,
    stack: &mut Stack,
    data: &mut DataCursor,
    traps: &mut Traps,
    programs: &mut Programs,
) {
    if std::mem::take(&mut programs.is_new) {
        *source = Source::new(programs.listings[programs.chosen], source.is_traced);
        kernel.clock.position = Position::at(0);
        kernel.exposed = source.listing.exposed;
        source.listing.load(&mut kernel.machine.memory);
    }
    traps.place = None;
    kernel.set_var(TRAPLN + 1, 0xFF);
    if !programs.carried.is_on_its_way() {
        (programs.carried, traps.break_is_error, stack.for_tests_first) = Default::default();
        kernel.set_word_var(STOPLN, 0);
        angles::radians(kernel);
    }
    clear(kernel, source, numbers, stack, data);
}

/// CLR, apart from the native variables.
pub fn clear(kernel: &mut Kernel, source: &Source, numbers: &NativeNumbers, stack: &mut Stack, data: &mut DataCursor) {
    numbers.clear(&mut kernel.machine.memory, source.listing);
    let bottom = kernel.word_var(STARP);
    kernel.set_word_var(RUNSTK, bottom);
    heap::set_top(kernel, bottom);
    stack::clear_stack(stack);
    data::restore_to(kernel, data, 0, 0);
}

/// Points STMCUR at the running line, for a program that is about to read it.
pub fn point_at_line(kernel: &mut Kernel, address: u16) {
    kernel.machine.memory.set_word(STMCUR, address);
}

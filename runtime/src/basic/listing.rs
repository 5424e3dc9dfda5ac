//! What the runtime knows of one BASIC program besides its code.

use crate::address::{APPMHI, BASIC_MEMTOP, LOMEM, RUNSTK, STARP, STMCUR, STMTAB, VNTD, VNTP, VVTP};
use crate::atascii::INVERSE;
use crate::interface::{Exposed, Site};
use crate::machine::Memory;
use crate::os::Position;
use crate::{Basic, BasicError};

/// One compiled BASIC program.
#[derive(Debug)]
pub struct Listing {
    /// The source file's name, which is also what `RUN "D:NAME"` looks for.
    pub file_name: &'static str,
    /// If the source is several files, whose lines count on: where each run of lines starts, its file, and its line there.
    pub files: &'static [(u32, &'static str, u32)],
    /// The name table, with the zero that ends it.
    pub names: &'static [u8],
    /// The variable value table.
    pub values: &'static [u8],
    /// The tokenized lines, with the direct-mode line that ends them.
    pub tokens: &'static [u8],
    /// The lines, in the order in which they run.
    pub lines: &'static [SourceLine],
    /// For each file that it may ENTER: the index of the program that results.
    pub entered: &'static [(&'static str, usize)],
    /// Whether the code relies on nothing else changing its variables.
    pub trusts_variables: bool,
    /// The indices of the variables that are constants or locals in the code, and so are missing from the value table.
    pub unlisted: &'static [u16],
    /// The variables that Rust may see, each with the address of its entry.
    pub exposed: Exposed,
    /// The addresses at which USR calls Rust.
    pub usr_functions: &'static [(u16, UsrFunction)],
    /// The literals that the code names. They take the place of those in `tokens`.
    pub literals: &'static [&'static Literal],
    /// The first and the last line of each quiet mark.
    pub quiet_lines: &'static [(u32, u32)],
    /// Whether generated code names lines by their BASIC numbers, and not by their lines in the file.
    pub numbered: bool,
    /// The DATA statements, in order.
    pub data: &'static [Data],
}

/// A line's place in the file, its written number and its text.
#[derive(Debug)]
pub struct SourceLine(pub u32, pub Option<u16>, pub &'static str);

/// A string literal whose address the program takes: that address, and its characters.
#[derive(Debug)]
pub struct Literal(pub u16, pub &'static [u8]);

/// ADR of a literal.
pub const fn adr(literal: &Literal) -> i64 {
    literal.0 as i64
}

/// What stands in for machine code. It gets USR's arguments, and gives its result.
pub type UsrFunction = fn(&mut Basic, &[u16]) -> Result<u16, BasicError>;

impl Listing {
    /// The file that a line of the source comes from, and its line there.
    pub fn origin(&self, line: u32) -> (&'static str, u32) {
        let run = self.files.iter().rfind(|run| run.0 <= line);
        run.map_or((self.file_name, line), |&(first, file, first_there)| (file, line - first + first_there))
    }

    /// A program without lines or names, which generated code fills in.
    pub const EMPTY: Self = Self {
        file_name: "",
        files: &[],
        names: &[0],
        values: &[],
        tokens: &[],
        lines: &[],
        entered: &[],
        trusts_variables: false,
        unlisted: &[],
        exposed: &[],
        usr_functions: &[],
        literals: &[],
        quiet_lines: &[],
        numbered: true,
        data: &[],
    };
    /// Where TurboBASIC XL's free memory begins.
    pub const LOMEM: u16 = 0x3629;
    /// Where the name table begins, after a page for the tokenizer.
    pub const NAMES: u16 = Self::LOMEM + 0x100;
    /// The size of an entry of the value table.
    pub const ENTRY: u16 = 8;

    /// The variables' names as LIST shows them, with any `$` or `(`.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let names = self
            .names
            .split_inclusive(|character| character & INVERSE != 0)
            .take(self.values.len() / usize::from(Self::ENTRY));
        names.map(|name| name.iter().map(|character| char::from(character & !INVERSE)).collect())
    }

    pub(crate) fn values_address(&self) -> u16 {
        Self::NAMES.wrapping_add(self.names.len() as u16)
    }

    pub(super) fn end_address(&self) -> u16 {
        self.values_address().wrapping_add((self.values.len() + self.tokens.len()) as u16)
    }

    /// Lays the program out as LOAD would.
    pub(super) fn load(&self, memory: &mut Memory) {
        let values = self.values_address();
        let tokens = values.wrapping_add(self.values.len() as u16);
        memory.set_bytes(Self::NAMES, self.names);
        memory.set_bytes(tokens, self.tokens);
        self.literals.iter().for_each(|literal| memory.set_bytes(literal.0, literal.1));
        let pointers = [(LOMEM, Self::LOMEM), (VNTP, Self::NAMES), (VNTD, values.wrapping_sub(1)), (VVTP, values)];
        for (pointer, address) in pointers.into_iter().chain([(STMTAB, tokens), (STMCUR, tokens)]) {
            memory.set_word(pointer, address);
        }
        for pointer in [STARP, RUNSTK, BASIC_MEMTOP, APPMHI] {
            memory.set_word(pointer, self.end_address());
        }
    }
}

/// The running program's lines.
pub struct Source {
    pub listing: &'static Listing,
    pub is_traced: bool,
    /// The written numbers in order, each with its line's index.
    numbers: Vec<(u16, usize)>,
    /// For every number up to the last of those, how many are below it.
    ranks: Vec<u16>,
}

impl Source {
    pub fn new(listing: &'static Listing, is_traced: bool) -> Self {
        let numbers = listing.lines.iter().enumerate().filter_map(|(index, line)| Some((line.1?, index)));
        let (numbers, mut ranks) = (numbers.collect::<Vec<_>>(), Vec::new());
        for (rank, &(number, _)) in (0..=u16::MAX).zip(&numbers) {
            ranks.resize(usize::from(number) + 1, rank);
        }
        Self { listing, is_traced, numbers, ranks }
    }

    /// The line that runs, as generated code names it.
    pub fn line(&self, position: Position) -> u32 {
        self.quiet_lines(position).last().map_or(position.line, |(_, last)| last)
    }

    /// The first and last line of each quiet mark since the last other mark.
    pub fn quiet_lines(&self, position: Position) -> impl Iterator<Item = (u32, u32)> {
        let places = position.trail.into_iter().filter(|&place| place > 0);
        places.map(|place| self.listing.quiet_lines[usize::from(place - 1)])
    }

    /// The index of the line that generated code calls `id`.
    pub fn index_of(&self, id: u32) -> usize {
        if self.listing.numbered {
            self.at_or_after(id as u16)
        } else {
            self.listing.lines.iter().position(|line| line.0 == id).unwrap_or(0)
        }
    }

    /// Where the line with this index was written.
    pub fn site(&self, index: usize) -> Site {
        let line = self.listing.lines.get(index);
        let (file_line, text) = line.map_or((1, ""), |line| (line.0, line.2));
        let (file, file_line) = self.listing.origin(file_line);
        Site { file, file_line, text }
    }

    /// The index of the first line with at least this number.
    pub fn at_or_after(&self, number: u16) -> usize {
        let found = self.numbers.get(self.rank(number));
        found.map_or(self.listing.lines.len(), |&(_, index)| index)
    }

    /// The last number written at or before a line, which is what ERL gives.
    pub fn number_in_force(&self, index: usize) -> u16 {
        self.listing.lines.get(index).and_then(|line| line.1).unwrap_or_else(|| {
            let before = self.numbers.partition_point(|&(_, line)| line <= index);
            self.numbers[..before].last().map_or(0, |&(number, _)| number)
        })
    }

    /// How many lines the original passes on its way to this number: it has a shortcut to every 256th.
    #[inline]
    pub fn passed_by_search(&self, number: u16) -> u32 {
        (self.rank(number) - self.rank(number & 0xFF00)) as u32
    }

    #[inline]
    fn rank(&self, number: u16) -> usize {
        self.ranks.get(usize::from(number)).map_or(self.numbers.len(), |&rank| rank.into())
    }
}

/// A DATA statement: the index of its line, and its text.
#[derive(Debug)]
pub struct Data(pub usize, pub &'static [u8]);

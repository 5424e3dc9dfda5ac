//! The cycles that the interpreter's own statements and operands take.
//!
//! A statement's figure is its time with constant operands; an operand's is what it takes beyond a constant. The
//! compiler spends what is public, and the runtime the rest.

/// Going on to the next line. It counts for the line, so the jumps to a line are that much less.
pub const NEXT_LINE: u32 = 48;

/// A variable.
pub const VARIABLE: u32 = 43;
/// A string variable.
pub const STRING: u32 = 86;
/// Brackets.
pub const BRACKETS: u32 = 245;
/// An element of an array, by its number of subscripts.
pub const ELEMENT: [u32; 2] = [1510, 2020];
/// A substring, by its number of positions.
pub const SUBSTRING: [u32; 2] = [1020, 1480];
/// A comparison of strings, apart from the bytes that are the same.
pub const COMPARE_STRINGS: u32 = 690;

/// An assignment to a numeric variable.
pub const ASSIGN: u32 = 862;
/// An assignment to an element, by its number of subscripts.
pub const ASSIGN_ELEMENT: [u32; 2] = [2210, 2715];
/// An assignment to a string, apart from the bytes copied.
pub const ASSIGN_STRING: u32 = 1364;
/// An assignment to a substring, by its number of positions.
pub const ASSIGN_SUBSTRING: [u32; 2] = [2160, 2525];

/// REM, DATA, ENDIF, a label and the like.
pub const NOTHING: u32 = 58;
/// DEG, RAD, `*F` and `*B`.
pub const SWITCH: u32 = 66;
/// CLR.
pub const CLR: u32 = 7372;
/// TRAP, and RESTORE with a line.
pub const SET_LINE: u32 = 600;
/// RESTORE without one.
pub const RESTORE: u32 = 101;
/// `TIME$=`.
pub const SET_TIME: u32 = 1392;

/// IF.
pub const IF: u32 = 377;
/// Setting out to skip a block.
pub const SKIP: u32 = 80;
/// Each statement that is skipped.
pub const SKIP_PER_STATEMENT: u32 = 41;
/// Each line that is skipped.
pub const SKIP_PER_LINE: u32 = 59;
/// ELSE, apart from its skip.
pub const ELSE: u32 = 52;
/// EXIT, apart from its skip.
pub const EXIT: u32 = 145;
/// FOR.
pub const FOR: u32 = 1717;
/// Its STEP.
pub const STEP: u32 = 375;
/// NEXT.
pub const NEXT: u32 = 832;
/// WHILE, each time that it tests.
pub const WHILE: u32 = 496;
/// WEND.
pub const WEND: u32 = 213;
/// REPEAT and DO.
pub const OPEN_LOOP: u32 = 173;
/// UNTIL.
pub const UNTIL: u32 = 525;
/// LOOP.
pub const LOOP: u32 = 226;
/// POP.
pub const POP: u32 = 131;
/// GOTO, apart from its search.
pub const GOTO: u32 = 699 - NEXT_LINE;
/// The jump of `IF..THEN` with a line number.
pub const THEN_GOTO: u32 = 644 - NEXT_LINE;
/// GOSUB, apart from its search.
pub const GOSUB: u32 = 829 - NEXT_LINE;
/// Each line that a search passes.
pub const SEARCH_PER_LINE: u32 = 39;
/// GO#. It skips the label, so the cost of the label's line and of going on from it is taken off here.
pub const GO_LABEL: u32 = 218 - NOTHING - 2 * NEXT_LINE;
/// EXEC.
pub const EXEC: u32 = 295;
/// RETURN and ENDPROC.
pub const RETURN: u32 = 194;
/// ON, when it falls through.
pub const ON: u32 = 491;
/// What ON takes for its first target beyond that and the plain jump.
pub const ON_TAKEN: u32 = 22;
/// Each target that ON passes.
pub const ON_PER_TARGET: u32 = 176;
/// What ON takes beyond that when it has passed them all.
pub const ON_PAST_LAST: u32 = 45;

/// PEEK.
pub const PEEK: u32 = 880;
/// DPEEK.
pub const DPEEK: u32 = 980;
/// STICK, STRIG, PADDLE and PTRIG.
pub const CONTROLLER: u32 = 850;
/// RND without an argument.
pub const RND: u32 = 325;
/// RND's argument.
pub const RND_ARGUMENT: u32 = 450;
/// RAND, apart from what its product meters.
pub const RAND: u32 = 1300;
/// TIME, at least.
pub const TIME: u32 = 601;
/// TIME$, apart from its copy.
pub const TIME_TEXT: u32 = 8000;
/// FRE.
pub const FRE: u32 = 813;
/// ERR and ERL.
pub const LAST_ERROR: u32 = 230;
/// LEN.
pub const LEN: u32 = 860;
/// ASC.
pub const ASC: u32 = 825;
/// ADR.
pub const ADR: u32 = 865;
/// CHR$.
pub const CHR: u32 = 670;
/// STR$, at least.
pub const STR: u32 = 675;
/// HEX$.
pub const HEX: u32 = 840;
/// VAL, apart from its digits.
pub const VAL: u32 = 1590;
/// DEC, apart from its digits.
pub const DEC: u32 = 895;
/// INSTR and UINSTR, apart from the search.
pub const INSTR: u32 = 1125;
/// USR, apart from its routine.
pub const USR: u32 = 990;
/// Each further argument of USR or INSTR.
pub const ARGUMENT: u32 = 578;
/// DIM of a string, and of an array by its number of subscripts, apart from clearing the space.
pub const DIM: [u32; 3] = [1618, 2390, 3020];

pub(crate) const POKE: u32 = 1070;
pub(crate) const DPOKE: u32 = 1130;
pub(crate) const MOVE: u32 = 1665;
pub(crate) const PAUSE: u32 = 540;
pub(crate) const COMPARE_PER_BYTE: u32 = 61;
pub(crate) const DEC_PER_DIGIT: u32 = 146;
pub(crate) const READ: u32 = 125;
pub(crate) const READ_NUMBER: u32 = 1325;
pub(crate) const READ_TEXT: u32 = 1030;
pub(crate) const READ_PER_CHARACTER: u32 = 24;
pub(crate) const READ_PER_LINE: u32 = 108;

/// A copy of some bytes. The original's loop for whole pages is unrolled.
#[inline]
pub(crate) fn copy(bytes: u16) -> u32 {
    let bytes = u32::from(bytes);
    bytes / 256 * 3540 + bytes % 256 * 18
}

/// Clearing the space for DIM.
pub(crate) fn dim(bytes: u16) -> u32 {
    u32::from(bytes) * 223 / 20
}

/// A search that fails at some places, and may then match a text of some length.
pub(crate) fn instr(failed_places: u32, matched: Option<u16>) -> u32 {
    48 * failed_places + matched.map_or(0, |len| 320 + 28 * u32::from(len))
}

/// A place at which a search fails only after so many characters.
pub(crate) fn false_start(characters: usize) -> u32 {
    60 + 22 * characters as u32
}

/// Turning a number into so many characters.
pub(crate) fn number_to_text(nonzero: bool, characters: usize) -> u32 {
    if nonzero { 730_u32.saturating_sub(6 * characters as u32) } else { 0 }
}

/// Turning so many characters into a number.
pub(crate) fn text_to_number(characters: usize) -> u32 {
    215 * characters.min(256) as u32
}

/// Passing the items of a DATA line that are already read.
pub(crate) fn pass_data(items: u8, bytes: usize) -> u32 {
    15 * u32::from(items) + 22 * bytes as u32
}

/// What TIME takes beyond its least: once the clock passes a byte, there is a product to work out.
pub(crate) fn time(ticks: u32) -> u32 {
    if ticks > 0xFF { 1270 } else { 0 }
}

//! The run-time stack, for the loops and calls that the compiler could not match up for certain.

use super::heap;
use super::listing::Source;
use super::math::{Number, Value};
use crate::address::{APPMHI, BASIC_MEMTOP};
use crate::error::{ErrorCode, Flow, error};
use crate::os::Kernel;

/// Somewhere that a jump can lead.
///
/// Both kinds fill the same bytes. With a narrower line, a dispatcher loads more than was just stored, which stalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The start of the line with this number.
    Line(u32),
    /// Any other place, numbered by the compiler.
    Within(u32),
}

/// For a frame that nothing asks where to go.
const NOWHERE: Place = Place::Within(u32::MAX);

/// The statement that pushed a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Frame {
    For,
    While,
    Repeat,
    Do,
    Gosub,
    Exec,
    /// ON..EXEC, which ENDPROC takes for an EXEC and RETURN passes through.
    OnExec,
}

impl Frame {
    /// The kind of frame as the statement that closes it knows it.
    pub fn left_by(self) -> Self {
        if self == Self::OnExec { Self::Exec } else { self }
    }

    /// Whether RETURN and ENDPROC look no further than this frame.
    pub fn stops_a_return(self) -> bool {
        matches!(self, Self::Gosub | Self::Exec)
    }

    /// The bytes that the frame takes in the original.
    fn size(self) -> u16 {
        if self == Self::For { 17 } else { 4 }
    }
}

/// The variable of a FOR loop, by its index in the value table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counter(pub u16);

#[derive(Clone, Copy)]
struct Entry {
    frame: Frame,
    resume: Place,
    counter: Option<Counter>,
    limit: Number,
    step: Number,
    /// The line that made a call, if the frame says where to go back to.
    caller: Option<u32>,
}

impl Entry {
    fn new(frame: Frame, resume: Place) -> Self {
        Self { frame, resume, counter: None, limit: Number::ZERO, step: Number::ZERO, caller: None }
    }
}

#[derive(Default)]
pub struct Stack {
    entries: Vec<Entry>,
    /// `*F +`: FOR tests its limit before the first round.
    pub for_tests_first: bool,
}

impl Stack {
    /// The lines of the open calls that are not those of Rust functions, innermost first.
    pub(crate) fn dispatched_callers(&self) -> impl Iterator<Item = u32> {
        self.entries.iter().rev().filter_map(|entry| entry.caller)
    }

    /// How many loops and calls are open, and whether the innermost is such a call.
    #[cfg(all(feature = "player", not(target_family = "wasm")))]
    pub(crate) fn top(&self) -> (usize, bool) {
        (self.entries.len(), self.entries.last().is_some_and(|entry| entry.caller.is_some()))
    }
}

/// Whether a FOR loop's variable has passed its limit.
#[inline]
pub fn past(value: impl Value, limit: impl Value, step: impl Value) -> bool {
    if step.number() < 0 { value.number() < limit.number() } else { value.number() > limit.number() }
}

pub fn clear_stack(stack: &mut Stack) {
    stack.entries.clear();
}

/// Inlined, it writes the entry in its place. A copy would wait for the stores that just made it.
#[inline(always)]
fn push_entry(kernel: &mut Kernel, stack: &mut Stack, entry: Entry) -> Flow {
    // A program that pokes the top of the stack down again must not outgrow the native stack.
    if stack.entries.len() >= usize::from(u16::MAX / Frame::Gosub.size()) {
        return error(ErrorCode::OUT_OF_MEMORY);
    }
    heap::reserve(kernel, entry.frame.size())?;
    stack.entries.push(entry);
    Ok(())
}

fn pop_entry(kernel: &mut Kernel, stack: &mut Stack) -> Option<Entry> {
    let entry = stack.entries.pop()?;
    heap::set_top(kernel, kernel.machine.memory.word(BASIC_MEMTOP).wrapping_sub(entry.frame.size()));
    Some(entry)
}

/// Opens a loop or call that nothing will ask where to go back to.
pub fn push(kernel: &mut Kernel, stack: &mut Stack, frame: Frame) -> Flow {
    push_entry(kernel, stack, Entry::new(frame, NOWHERE))
}

/// Opens a loop or call whose closer goes to `resume`.
pub fn push_at(kernel: &mut Kernel, source: &Source, stack: &mut Stack, frame: Frame, resume: Place) -> Flow {
    let caller = frame.left_by().stops_a_return().then(|| source.line(kernel.clock.position));
    push_entry(kernel, stack, Entry { caller, ..Entry::new(frame, resume) })
}

/// Opens a FOR loop that NEXT will not ask for its limit.
pub fn push_for(kernel: &mut Kernel, stack: &mut Stack, counter: Counter) -> Flow {
    push_entry(kernel, stack, Entry { counter: Some(counter), ..Entry::new(Frame::For, NOWHERE) })
}

/// Opens a FOR loop.
#[inline(never)]
pub fn push_for_at(
    kernel: &mut Kernel,
    stack: &mut Stack,
    counter: Counter,
    limit: impl Value,
    step: impl Value,
    body: Place,
) -> Flow {
    let (limit, step) = (limit.number(), step.number());
    push_entry(kernel, stack, Entry { counter: Some(counter), limit, step, ..Entry::new(Frame::For, body) })
}

/// Drops an older FOR loop of this variable, with the FOR loops inside it.
pub fn drop_for(kernel: &mut Kernel, stack: &mut Stack, counter: Counter) {
    let mut loops = stack.entries.iter().rev().take_while(|entry| entry.frame == Frame::For);
    if let Some(inner_loops) = loops.position(|entry| entry.counter == Some(counter)) {
        (0..=inner_loops).for_each(|_| pop(kernel, stack));
    }
}

/// POP.
pub fn pop(kernel: &mut Kernel, stack: &mut Stack) {
    pop_entry(kernel, stack);
}

/// Finishes UNTIL, WEND or LOOP: the top frame stays if it is of the right kind.
fn resume_of(kernel: &mut Kernel, stack: &mut Stack, frame: Frame, when_empty: ErrorCode) -> Flow<Place> {
    let top = *stack.entries.last().ok_or(when_empty)?;
    if top.frame != frame {
        pop(kernel, stack);
        return error(ErrorCode::NESTING);
    }
    Ok(top.resume)
}

/// NEXT: where the loop goes on, unless it is over.
pub fn next(kernel: &mut Kernel, stack: &mut Stack, counter: Counter, value: &mut Number) -> Flow<Option<Place>> {
    let &Entry { limit, step, resume, .. } = loop {
        if let Some(entry) = stack.entries.last().filter(|entry| entry.counter == Some(counter)) {
            break entry;
        }
        if pop_entry(kernel, stack).is_none_or(|entry| entry.frame != Frame::For) {
            return error(ErrorCode::NO_FOR);
        }
    };
    *value = (*value + step).ok().inspect_err(|_| pop(kernel, stack))?;
    if past(*value, limit, step) {
        pop(kernel, stack);
        return Ok(None);
    }
    // The original takes the frame off and puts it back, which sets APPMHI.
    kernel.set_word_var(APPMHI, kernel.word_var(BASIC_MEMTOP));
    Ok(Some(resume))
}

/// UNTIL: where the loop goes on, unless it is over.
pub fn until(kernel: &mut Kernel, stack: &mut Stack, done: bool) -> Flow<Option<Place>> {
    let resume = resume_of(kernel, stack, Frame::Repeat, ErrorCode::NO_REPEAT)?;
    if done {
        pop(kernel, stack);
    }
    Ok((!done).then_some(resume))
}

/// WEND: where the loop's test is.
pub fn wend(kernel: &mut Kernel, stack: &mut Stack) -> Flow<Place> {
    resume_of(kernel, stack, Frame::While, ErrorCode::NO_WHILE)
}

/// LOOP: where the loop goes on.
pub fn loop_back(kernel: &mut Kernel, stack: &mut Stack) -> Flow<Place> {
    resume_of(kernel, stack, Frame::Do, ErrorCode::NO_DO)
}

/// EXIT: the kind of frame that it leaves.
pub fn exit(kernel: &mut Kernel, stack: &mut Stack) -> Flow<Frame> {
    Ok(pop_entry(kernel, stack).ok_or(ErrorCode::NO_LOOP)?.frame.left_by())
}

/// RETURN for [`Frame::Gosub`], or ENDPROC for [`Frame::Exec`]: where the caller goes on.
pub fn leave(kernel: &mut Kernel, stack: &mut Stack, call: Frame) -> Flow<Place> {
    loop {
        match pop_entry(kernel, stack) {
            Some(entry) if entry.frame.left_by() == call => return Ok(entry.resume),
            Some(entry) if !entry.frame.stops_a_return() => {}
            _ => return error(if call == Frame::Gosub { ErrorCode::NO_GOSUB } else { ErrorCode::NO_EXEC }),
        }
    }
}

/// `*F`.
pub fn set_for_tests_first(stack: &mut Stack, on: bool) {
    stack.for_tests_first = on;
}

/// Whether `*F +` is in force.
#[inline]
pub fn for_tests_first(stack: &Stack) -> bool {
    stack.for_tests_first
}

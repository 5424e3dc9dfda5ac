//! The run-time stack, for the loops and calls that the compiler could not match up for certain.

use super::math::{Number, Value};
use super::{Atari, error};
use crate::address::{APPMHI, BASIC_MEMTOP, MEMTOP};
use crate::error::{ErrorCode, Flow};

/// Somewhere that a jump can lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The start of the line with this number.
    Line(u16),
    /// Any other place, numbered by the compiler.
    Within(u32),
}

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
}

#[derive(Default)]
pub(super) struct Stack(Vec<Entry>);

/// Whether a FOR loop's variable has passed its limit.
#[inline]
pub fn past(value: impl Value, limit: impl Value, step: impl Value) -> bool {
    if step.number() < 0 { value.number() < limit.number() } else { value.number() > limit.number() }
}

impl Atari<'_> {
    /// Takes bytes from the free memory above the stack.
    pub(super) fn reserve(&mut self, bytes: u16) -> Flow {
        let memory = &self.os.machine.memory;
        let top = memory.word(BASIC_MEMTOP).checked_add(bytes).filter(|&top| top <= memory.word(MEMTOP));
        self.set_top(top.ok_or(ErrorCode::OUT_OF_MEMORY)?);
        Ok(())
    }

    pub(super) fn set_top(&mut self, top: u16) {
        self.os.machine.memory.set_word(BASIC_MEMTOP, top);
        self.os.machine.memory.set_word(APPMHI, top);
    }

    pub(super) fn clear_stack(&mut self) {
        self.stack.0.clear();
    }

    fn push_entry(&mut self, entry: Entry) -> Flow {
        // A program that pokes the top of the stack down again must not outgrow the native stack.
        if self.stack.0.len() >= usize::from(u16::MAX / Frame::Gosub.size()) {
            return error(ErrorCode::OUT_OF_MEMORY);
        }
        self.reserve(entry.frame.size())?;
        self.stack.0.push(entry);
        Ok(())
    }

    fn pop_entry(&mut self) -> Option<Entry> {
        let entry = self.stack.0.pop()?;
        self.set_top(self.os.machine.memory.word(BASIC_MEMTOP).wrapping_sub(entry.frame.size()));
        Some(entry)
    }

    /// Opens a loop or call that nothing will ask where to go back to.
    pub fn push(&mut self, frame: Frame) -> Flow {
        self.push_at(frame, Place::Within(u32::MAX))
    }

    /// Opens a loop or call whose closer goes to `resume`.
    pub fn push_at(&mut self, frame: Frame, resume: Place) -> Flow {
        self.push_entry(Entry { frame, resume, counter: None, limit: Number::ZERO, step: Number::ZERO })
    }

    /// Opens a FOR loop that NEXT will not ask for its limit.
    pub fn push_for(&mut self, counter: Counter) -> Flow {
        self.push_for_at(counter, 0, 0, Place::Within(u32::MAX))
    }

    /// Opens a FOR loop.
    pub fn push_for_at(&mut self, counter: Counter, limit: impl Value, step: impl Value, body: Place) -> Flow {
        let (limit, step) = (limit.number(), step.number());
        self.push_entry(Entry { frame: Frame::For, resume: body, counter: Some(counter), limit, step })
    }

    /// Drops an older FOR loop of this variable, with the FOR loops inside it.
    pub fn drop_for(&mut self, counter: Counter) {
        let mut loops = self.stack.0.iter().rev().take_while(|entry| entry.frame == Frame::For);
        if let Some(inner_loops) = loops.position(|entry| entry.counter == Some(counter)) {
            (0..=inner_loops).for_each(|_| self.pop());
        }
    }

    /// POP.
    pub fn pop(&mut self) {
        self.pop_entry();
    }

    /// Finishes UNTIL, WEND or LOOP: the top frame stays if it is of the right kind.
    fn resume_of(&mut self, frame: Frame, when_empty: ErrorCode) -> Flow<Place> {
        let top = *self.stack.0.last().ok_or(when_empty)?;
        if top.frame != frame {
            self.pop();
            return error(ErrorCode::NESTING);
        }
        Ok(top.resume)
    }

    /// NEXT: where the loop goes on, unless it is over.
    pub fn next(&mut self, counter: Counter, value: &mut Number) -> Flow<Option<Place>> {
        let entry = loop {
            match self.pop_entry() {
                Some(entry) if entry.counter == Some(counter) => break entry,
                Some(entry) if entry.frame == Frame::For => {}
                _ => return error(ErrorCode::NO_FOR),
            }
        };
        *value = (*value + entry.step).ok()?;
        if past(*value, entry.limit, entry.step) {
            return Ok(None);
        }
        self.set_top(self.os.machine.memory.word(BASIC_MEMTOP).wrapping_add(entry.frame.size()));
        self.stack.0.push(entry);
        Ok(Some(entry.resume))
    }

    /// UNTIL: where the loop goes on, unless it is over.
    pub fn until(&mut self, done: bool) -> Flow<Option<Place>> {
        let resume = self.resume_of(Frame::Repeat, ErrorCode::NO_REPEAT)?;
        if done {
            self.pop();
        }
        Ok((!done).then_some(resume))
    }

    /// WEND: where the loop's test is.
    pub fn wend(&mut self) -> Flow<Place> {
        self.resume_of(Frame::While, ErrorCode::NO_WHILE)
    }

    /// LOOP: where the loop goes on.
    pub fn loop_back(&mut self) -> Flow<Place> {
        self.resume_of(Frame::Do, ErrorCode::NO_DO)
    }

    /// EXIT: the kind of frame that it leaves.
    pub fn exit(&mut self) -> Flow<Frame> {
        Ok(self.pop_entry().ok_or(ErrorCode::NO_LOOP)?.frame.left_by())
    }

    /// RETURN for [`Frame::Gosub`], or ENDPROC for [`Frame::Exec`]: where the caller goes on.
    pub fn leave(&mut self, call: Frame) -> Flow<Place> {
        loop {
            match self.pop_entry() {
                Some(entry) if entry.frame.left_by() == call => return Ok(entry.resume),
                Some(entry) if !entry.frame.stops_a_return() => {}
                _ => return error(if call == Frame::Gosub { ErrorCode::NO_GOSUB } else { ErrorCode::NO_EXEC }),
            }
        }
    }
}

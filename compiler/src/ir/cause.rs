//! Why generated code needs some piece of machinery: a statement, and what it does.

use super::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cause(pub NodeId, pub Deed);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Deed {
    Traps,
    JumpsAnywhere,
    JumpsIntoLoop,
    MeetsOtherFrames,
    PilesUp,
    MeasuresMemory,
    SpoilsSubroutine,
    CallsNoFunction,
    StartsTangle,
    StartsLongCode,
}

impl Deed {
    /// What follows the statement's name in a sentence.
    pub fn text(self) -> &'static str {
        match self {
            Self::Traps => "can make any error a jump",
            Self::JumpsAnywhere => "jumps to a line that is worked out as the program runs",
            Self::JumpsIntoLoop => "jumps into the middle of other code",
            Self::MeetsOtherFrames => "can meet another loop or call than its own",
            Self::PilesUp => "can run again before it is closed, which uses up memory",
            Self::MeasuresMemory => "can see how much memory the stack takes",
            Self::SpoilsSubroutine => "keeps a subroutine from being a function",
            Self::CallsNoFunction => "calls code that does not simply return",
            Self::StartsTangle => "starts code whose loops and calls were not matched up",
            Self::StartsLongCode => "starts code that is too long or tangled for one function",
        }
    }
}

//! Stops the program where `tbc debug` asks. It goes back by running again from the start, on the same input.
//!
//! Orders come on standard input, one a line: `break PROGRAM:LINE...`, `errors on` or `off`, `pause`, and the ways to
//! go on, which are `entry`, `continue`, `in`, `over`, `out`, `back` and `reverse`. Each stop is one line on standard
//! output, with tabs between its reason, the frame, the open lines from the innermost on, the address of the value
//! table, the names, the memory in hexadecimal, and a message. The program's own text goes to standard error.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use super::tape::{Reel, Tape};
use crate::basic::failure;
use crate::basic::probe::{Before, LineId, Probe, View, Watcher};
use crate::error::{ErrorCode, Flow, Stop};
use crate::machine::Machine;
use crate::program::{replace_run, run_watched};
use crate::{Ending, Frame, Host, Next, Program, Settings};

/// While the program is held, the window gets its turn this often.
const PATIENCE: Duration = Duration::from_millis(5);
/// A runaway recursion has thousands of calls open.
const MOST_CALLERS: usize = 200;

/// Plays a program under the orders of `tbc debug`.
pub fn debug(program: &Program) -> ExitCode {
    let (sender, orders) = mpsc::channel();
    std::thread::spawn(move || {
        _ = io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.send(line));
        // Nobody is left to give orders, and no file is open for writing.
        std::process::exit(0);
    });
    let mut debugger = Debugger::new(orders);
    replace_run(move |program, settings, host| debugger.run(program, settings, host));
    crate::play_with(program, std::env::args_os().skip(1), io::empty(), io::stderr(), io::stderr()).into()
}

/// What the program runs until.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// The first order to go on.
    Orders,
    Breakpoint,
    /// The next line, with the reason to give.
    Line(&'static str),
    /// The next line with no more calls open than this. The rest of the present line does not count.
    Over(usize),
    /// Fewer calls are open than this.
    Out(usize),
    /// A pass that only looks for the last place to stop before a step: a breakpoint, or a line within a depth.
    Search {
        end: u64,
        depth: Option<usize>,
        found: Option<(u64, &'static str)>,
    },
    /// A step, with the reason to give.
    Step(u64, &'static str),
}

struct Debugger {
    orders: Receiver<String>,
    reel: Rc<Reel>,
    breakpoints: HashSet<LineId>,
    stops_at_errors: bool,
    goal: Goal,
    /// The line of the latest step.
    line: Option<LineId>,
    rewinds: bool,
}

impl Debugger {
    fn new(orders: Receiver<String>) -> Self {
        let (reel, breakpoints) = Default::default();
        Self { orders, reel, breakpoints, stops_at_errors: true, goal: Goal::Orders, line: None, rewinds: false }
    }

    fn run(&mut self, program: &Program, settings: &Settings, host: &mut dyn Host) -> Ending {
        self.reel = Rc::default();
        if self.goal != Goal::Orders {
            self.goal = Goal::Breakpoint;
        }
        let reel = self.reel.clone();
        let mut tape = Tape::new(host, &reel);
        loop {
            self.line = None;
            let ending = run_watched(program, settings, &mut tape, Some(&mut *self));
            if !std::mem::take(&mut self.rewinds) || reel.is_over.get() {
                return ending;
            }
            tape.rewind();
        }
    }

    fn rewind(&mut self, goal: Goal, hurries_to: u64) -> Flow {
        (self.goal, self.rewinds) = (goal, true);
        self.reel.hurries_to.set(hurries_to);
        Err(Stop::Halt)
    }

    /// Follows an order that needs no stop, and gives any other back.
    fn settle<'o>(&mut self, order: &'o str) -> Option<&'o str> {
        let line = |word: &str| {
            let (program, line) = word.split_once(':')?;
            Some(LineId { program: program.parse().ok()?, line: line.parse().ok()? })
        };
        let mut words = order.split(' ');
        match words.next() {
            Some("break") => self.breakpoints = words.filter_map(line).collect(),
            Some("errors") => self.stops_at_errors = words.next() == Some("on"),
            other => return other,
        }
        None
    }

    /// Keeps the window alive until an order says how to go on. `end` is the first step that is not in the past.
    fn hold(&mut self, view: &mut View, end: u64) -> Flow {
        let depth = view.stack.dispatched_callers().count();
        let picture = self.reel.picture.take().unwrap_or_else(|| Box::new([0; _]));
        self.reel.picture.set(Some(picture.clone()));
        self.goal = loop {
            match self.orders.recv_timeout(PATIENCE) {
                Ok(order) => match self.settle(&order) {
                    Some("continue") => break Goal::Breakpoint,
                    Some("entry") => break Goal::Line("entry"),
                    Some("in") => break Goal::Line("step"),
                    Some("over") => break Goal::Over(depth),
                    Some("out") => break Goal::Out(depth),
                    Some("back") => {
                        return self.rewind(Goal::Search { end, depth: Some(depth), found: None }, u64::MAX);
                    }
                    Some("reverse") => return self.rewind(Goal::Search { end, depth: None, found: None }, u64::MAX),
                    _ => {}
                },
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Halt),
                Err(RecvTimeoutError::Timeout) => {
                    let memory = view.kernel.machine.memory.image();
                    let frame = Frame { number: 0, picture: Some(&picture), samples: &[], memory };
                    if view.kernel.host.repeat(&frame) == Next::Stop {
                        return Err(Stop::Halt);
                    }
                }
            }
        };
        Ok(())
    }

    /// Why to stop at a step, if at all.
    fn reason(&mut self, step: u64, probe: Probe, view: &View) -> Flow<Option<&'static str>> {
        let begins = probe.before == Before::Line;
        let is_breakpoint = begins && !self.breakpoints.is_empty() && self.breakpoints.contains(&probe.line);
        let is_within = |depth| view.stack.dispatched_callers().nth(depth).is_none();
        Ok(match self.goal {
            Goal::Search { end, depth, found } => {
                let found = match depth {
                    _ if step >= end => found,
                    _ if is_breakpoint => Some((step, "breakpoint")),
                    Some(depth) if begins && is_within(depth) => Some((step, "step")),
                    _ => found,
                };
                self.goal = Goal::Search { end, depth, found };
                if step + 1 >= end {
                    let (step, reason) = found.unwrap_or((0, "entry"));
                    self.rewind(Goal::Step(step, reason), step + 1)?;
                }
                None
            }
            Goal::Step(wanted, reason) => (step == wanted).then_some(reason),
            Goal::Line("entry") => Some("entry"),
            _ if is_breakpoint => Some("breakpoint"),
            Goal::Line(reason) => Some(reason),
            Goal::Over(depth) if begins && is_within(depth) => Some("step"),
            Goal::Over(depth) | Goal::Out(depth) => depth.checked_sub(1).is_some_and(is_within).then_some("step"),
            Goal::Orders | Goal::Breakpoint => None,
        })
    }
}

impl Watcher for Debugger {
    fn probe(&mut self, probe: Probe, mut view: View) -> Flow {
        // A step is the start of a line, or its going on after a call.
        let is_elsewhere = probe.before >= Before::Statement && self.line.replace(probe.line) != Some(probe.line);
        if probe.before != Before::Line && !is_elsewhere {
            return Ok(());
        }
        view.kernel.running()?;
        let step = self.reel.step.replace(self.reel.step.get() + 1);
        if self.goal == Goal::Orders {
            self.hold(&mut view, step)?;
        }
        // What comes while the past runs again must wait, or it would change the search.
        while !matches!(self.goal, Goal::Search { .. } | Goal::Step(..))
            && let Ok(order) = self.orders.try_recv()
        {
            if self.settle(&order) == Some("pause") {
                self.goal = Goal::Line("pause");
            }
        }
        let Some(reason) = self.reason(step, probe, &view)? else { return Ok(()) };
        tell(reason, probe.line.line, &mut view, "");
        self.hold(&mut view, step)
    }

    fn failing(&mut self, error: ErrorCode, mut view: View) -> Flow {
        if !self.stops_at_errors || error == ErrorCode::BREAK {
            return Ok(());
        }
        let values = failure::values(view.kernel, view.source, error).map(|values| format!(": {values}"));
        let message = format!("error {}: {}{}", error.0, error.meaning(), values.unwrap_or_default());
        tell("exception", view.source.index_of(view.source.line(view.kernel.clock.position)), &mut view, &message);
        self.hold(&mut view, self.reel.step.get())
    }

    fn ends(&mut self, _: &Machine) -> bool {
        !self.rewinds && !self.reel.is_over.get()
    }
}

fn tell(reason: &str, line: usize, view: &mut View, message: &str) {
    let (source, machine) = (view.source, &mut view.kernel.machine);
    let callers = view.stack.dispatched_callers().take(MOST_CALLERS).map(|caller| source.index_of(caller));
    let lines: Vec<_> = [line].into_iter().chain(callers).map(|line| format!("{}:{line}", view.program)).collect();
    let (lines, names) = (lines.join(" "), source.listing.names().collect::<Vec<_>>().join(" "));
    let mut text =
        format!("{reason}\t{}\t{lines}\t{}\t{names}\t", machine.frame_number(), source.listing.values_address());
    (0..=u16::MAX).for_each(|address| _ = write!(text, "{:02X}", machine.memory.load(address)));
    // If `tbc` has gone, the end of the orders ends the process.
    _ = writeln!(io::stdout(), "{text}\t{}", message.replace(char::is_control, " "));
}

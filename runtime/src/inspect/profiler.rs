//! Times the lines, the subroutines and the loops by the machine's own clock, so that DMA and interrupts count too.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::process::ExitCode;
use std::rc::Rc;

use crate::basic::probe::{Before, LineId, Probe, View, Watcher};
use crate::cost::machine::{SCAN_LINE, VBI_ENTRY, VBI_EXIT, VBI_STAGE_ONE, VBI_STAGE_TWO};
use crate::error::Flow;
use crate::machine::Machine;
use crate::program::{replace_run, run_watched};
use crate::{Program, Settings, Speed};

const VERTICAL_BLANK: u32 = VBI_ENTRY + VBI_STAGE_ONE + VBI_STAGE_TWO + VBI_EXIT;

/// Plays a program, and then writes its figures to the file that `TBC_PROFILE` names. The rows of that are
///
/// ```text
/// run CYCLES CYCLES-IN-A-FRAME
/// line PROGRAM LINE COUNT CYCLES
/// routine PROGRAM FIRST-LINE CALLS OWN-CYCLES ALL-CYCLES
/// loop PROGRAM FIRST-LINE LAST-LINE PASSES CYCLES LEAST MOST
/// ```
pub fn profile(program: &Program) -> ExitCode {
    let profiler = Rc::new(RefCell::new(Profiler::default()));
    let shared = profiler.clone();
    replace_run(move |program, settings, host| {
        let profiler = &mut *shared.borrow_mut();
        profiler.start(settings);
        run_watched(program, settings, host, Some(profiler))
    });
    let status = crate::play(program);
    let written = std::env::var_os("TBC_PROFILE").map(|path| std::fs::write(path, profiler.borrow().rows()));
    if let Some(Err(cause)) = written {
        eprintln!("{}: cannot write the profile: {cause}", program.name);
        return ExitCode::FAILURE;
    }
    status
}

#[derive(Default)]
struct Line {
    count: u64,
    cycles: f64,
}

#[derive(Default)]
struct Routine {
    calls: u64,
    own: f64,
    all: u64,
    /// The calls under way. Only the outermost counts for `all`.
    open: u32,
}

struct Call {
    entry: LineId,
    /// The height of the stack with this call's frame.
    height: usize,
    since: u64,
}

struct Loop {
    passes: u64,
    cycles: u64,
    least: u64,
    most: u64,
}

#[derive(Default)]
struct Profiler {
    lines: BTreeMap<LineId, Line>,
    routines: BTreeMap<LineId, Routine>,
    /// By the first line and the last.
    loops: BTreeMap<(LineId, usize), Loop>,
    cycles: u64,
    frame_cycles: u64,
    /// Machine cycles for a statement's cycle, were there no DMA.
    pace: f64,
    calls: Vec<Call>,
    height: usize,
    /// The latest probe with its time, and the latest at a statement's start with the calls that were open then.
    last: Option<(LineId, u64)>,
    last_statement: Option<(Probe, usize)>,
    /// When each statement last began.
    visits: HashMap<(usize, usize), u64>,
}

impl Profiler {
    fn start(&mut self, settings: &Settings) {
        self.frame_cycles = u64::from(settings.video.scan_lines()) * u64::from(SCAN_LINE);
        self.pace = if let Speed::Times(factor) = settings.speed { factor.recip() } else { 0.0 };
        (self.height, self.last, self.last_statement) = (0, None, None);
        self.visits.clear();
    }

    fn now(&self, machine: &Machine) -> u64 {
        machine.frame_number() * self.frame_cycles + u64::from(machine.machine_cycle())
    }

    fn charge_until(&mut self, now: u64) {
        if let Some((line, then)) = self.last {
            let cycles = now.saturating_sub(then);
            self.cycles += cycles;
            self.charge(line, cycles as f64);
        }
    }

    fn charge(&mut self, line: LineId, cycles: f64) {
        self.lines.entry(line).or_default().cycles += cycles;
        if let Some(call) = self.calls.last() {
            self.routines.entry(call.entry).or_default().own += cycles;
        }
    }

    fn leave_calls(&mut self, height: usize, now: u64) {
        while let Some(call) = self.calls.pop_if(|call| call.height > height) {
            let routine = self.routines.entry(call.entry).or_default();
            routine.open -= 1;
            if routine.open == 0 {
                routine.all += now.saturating_sub(call.since);
            }
        }
    }

    fn follow_calls(&mut self, entry: LineId, (height, is_call): (usize, bool), now: u64) {
        self.leave_calls(height, now);
        if is_call && height > self.height {
            let routine = self.routines.entry(entry).or_default();
            (routine.calls, routine.open) = (routine.calls + 1, routine.open + 1);
            self.calls.push(Call { entry, height, since: now });
        }
        self.height = height;
    }

    /// A pass of a loop ends where the program goes back, other than by a call or a return.
    fn follow_loops(&mut self, probe: Probe, now: u64) {
        let visit = self.visits.insert((probe.line.program, probe.statement), now);
        if let (Some((last, depth)), Some(then)) = (self.last_statement.replace((probe, self.calls.len())), visit)
            && (last.line.program, depth) == (probe.line.program, self.calls.len())
            && last.statement >= probe.statement
        {
            let (cycles, unseen) = (now.saturating_sub(then), Loop { passes: 0, cycles: 0, least: u64::MAX, most: 0 });
            let it = self.loops.entry((probe.line, last.line.line)).or_insert(unseen);
            (it.passes, it.cycles) = (it.passes + 1, it.cycles + cycles);
            (it.least, it.most) = (it.least.min(cycles), it.most.max(cycles));
        }
    }

    fn rows(&self) -> String {
        let mut rows = format!("run {} {}\n", self.cycles, self.frame_cycles);
        for (LineId { program, line }, Line { count, cycles }) in &self.lines {
            _ = writeln!(rows, "line {program} {line} {count} {}", *cycles as u64);
        }
        for (LineId { program, line }, Routine { calls, own, all, .. }) in &self.routines {
            _ = writeln!(rows, "routine {program} {line} {calls} {} {all}", (*own as u64).min(*all));
        }
        for ((LineId { program, line }, last), Loop { passes, cycles, least, most }) in &self.loops {
            _ = writeln!(rows, "loop {program} {line} {last} {passes} {cycles} {least} {most}");
        }
        rows
    }
}

impl Watcher for Profiler {
    fn probe(&mut self, probe: Probe, view: View) -> Flow {
        view.kernel.catch_up();
        view.kernel.running()?;
        let machine = &view.kernel.machine;
        let now = self.now(machine);
        self.charge_until(now);
        // Cycles that are moved from one line to another take the frame's average pace.
        let free = machine.antic.start_of(machine.lines_per_frame()) - VERTICAL_BLANK;
        let pace = self.pace * self.frame_cycles as f64 / f64::from(free);
        let arrival = f64::from(probe.arrival) * pace;
        let (left, _) = self.last.replace((probe.line, now)).unwrap_or((probe.line, now));
        self.charge(left, arrival);
        self.follow_calls(probe.line, view.stack.top(), now);
        if probe.before != Before::Part {
            self.follow_loops(probe, now);
        }
        if matches!(probe.before, Before::Line | Before::IdleLine) {
            self.lines.entry(probe.line).or_default().count += 1;
        }
        self.charge(probe.line, f64::from(probe.owed) * pace - arrival);
        Ok(())
    }

    fn ends(&mut self, machine: &Machine) -> bool {
        let now = self.now(machine);
        self.charge_until(now);
        self.leave_calls(0, now);
        true
    }
}

//! Lets the machine catch up with the program, hands frames to the host, and waits on the video clock.

use super::{Context, Kernel};
use crate::address::{BRKKEY, SDLSTL, SDMCTL, SSFLAG};
use crate::cost::machine::{SCAN_LINE, VBI_ENTRY, VBI_EXIT, VBI_STAGE_ONE, VBI_STAGE_TWO};
use crate::error::{Flow, Stop};
use crate::machine::VERTICAL_BLANK;
use crate::number::meter;
use crate::os::interrupts::Interrupts;
use crate::{Basic, Ending, Next};

impl Kernel<'_> {
    /// Spends so many of the original's cycles.
    #[inline]
    pub fn spend(&mut self, cycles: u32) {
        self.clock.spend(cycles);
    }

    /// Whether [`Kernel::catch_up`] must be called before the program goes on.
    #[inline]
    pub fn is_due(&self) -> bool {
        self.clock.is_due()
    }

    /// Runs the chips, the interrupts and the host up to the program's present.
    #[cold]
    #[inline(never)]
    pub fn catch_up(&mut self) {
        if self.context == Context::Program {
            self.run_to_present();
            self.set_deadline();
        }
    }

    /// The same for a caller that sets the deadline itself.
    #[inline]
    pub(super) fn run_to_present(&mut self) {
        if self.context != Context::Program {
            return;
        }
        let spent = self.clock.take_spent() + meter::take();
        let cycles = self.clock.convert(spent);
        match if self.clock.is_max && self.stop.is_none() { self.host.frame_is_due() } else { None } {
            None => self.elapse(cycles),
            Some(is_due) => self.follow_wall_clock(cycles, is_due),
        }
    }

    /// Waits until just after the next vertical blank.
    pub fn wait_frame(&mut self) -> Flow {
        self.catch_up();
        self.wait_for_line(VERTICAL_BLANK)
    }

    /// Waits until so many scan lines have begun.
    pub fn wait_scan_lines(&mut self, lines: u32) -> Flow {
        self.catch_up();
        self.wait_until(self.machine.lines_passed() + u64::from(lines))
    }

    /// Waits until VCOUNT has this value, which it may have already.
    pub fn wait_vcount(&mut self, vcount: u8) -> Flow {
        self.catch_up();
        if self.machine.vcount() == vcount {
            return self.running();
        }
        self.wait_for_line(2 * u16::from(vcount) % self.machine.lines_per_frame())
    }

    /// Tells the host that the program is over, and runs frames for as long as it wants them.
    pub fn linger(&mut self, ending: &Ending) {
        self.catch_up();
        if self.host.ended(ending) == Next::Continue {
            while !self.host_has_stopped {
                self.stop = None;
                let _ = self.wait_frame();
            }
        }
    }

    /// The program has looked at something that only time can change. At `max`, that is what moves time on.
    #[inline]
    pub fn poll(&mut self) {
        if self.context != Context::Program {
            return;
        }
        self.run_to_present();
        if self.clock.is_max && !self.is_held_by_wall_clock() {
            self.elapse(self.cycles_left_in_line().into());
        }
        self.set_deadline();
    }

    /// Waits for the next start of a scan line.
    fn wait_for_line(&mut self, line: u16) -> Flow {
        let lines = self.machine.lines_per_frame();
        let ahead = (line + lines - 1 - self.machine.line()) % lines + 1;
        self.wait_until(self.machine.lines_passed() + u64::from(ahead))
    }

    /// Waits until so many scan lines have passed since the start.
    pub fn wait_until(&mut self, target: u64) -> Flow {
        while self.stop.is_none() && self.context != Context::Starting && self.machine.lines_passed() < target {
            let line = u64::from(self.machine.line()) + (target - self.machine.lines_passed());
            let cycles = self.machine.cycles_until(line.min(self.machine.next_stop().into()) as u16).into();
            if self.context == Context::Interrupt { self.elapse_uninterrupted(cycles) } else { self.elapse(cycles) }
        }
        self.set_deadline();
        self.running()
    }

    /// Gives the program so many CPU cycles. What interrupts take comes on top.
    #[inline]
    fn elapse(&mut self, mut cycles: u64) {
        while self.stop.is_none() {
            if self.is_interrupt_pending() {
                let delay = u64::from(self.machine.cycles_until_nmi());
                if delay > 0 {
                    self.elapse_uninterrupted(delay.min(cycles));
                    let Some(rest) = cycles.checked_sub(delay) else { break };
                    cycles = rest;
                }
                cycles += u64::from(self.serve_interrupt());
            } else if cycles == 0 {
                break;
            } else if self.machine.advance(&mut cycles) {
                self.next_frame();
            }
        }
    }

    /// Lets so many CPU cycles pass, and leaves interrupts pending.
    #[inline]
    pub fn elapse_uninterrupted(&mut self, cycles: u64) {
        if self.stop.is_none() && !self.machine.advance_within_line(cycles) {
            self.cross_lines(cycles);
        }
    }

    #[inline(never)]
    fn cross_lines(&mut self, mut cycles: u64) {
        while cycles > 0 && self.stop.is_none() {
            if self.machine.advance(&mut cycles) {
                self.next_frame();
            }
        }
    }

    /// The beam waits in the frame's last line until the host calls for the next frame, and hurries there if it does.
    #[inline(never)]
    fn follow_wall_clock(&mut self, mut cycles: u64, is_due: bool) {
        self.clock.follows_wall_clock = true;
        if is_due {
            let _ = self.wait_for_line(0);
        }
        while cycles > 0 && self.stop.is_none() && !self.is_held_by_wall_clock() {
            let step = cycles.min(self.cycles_left_in_line().into());
            self.elapse(step);
            cycles -= step;
        }
    }

    fn is_held_by_wall_clock(&self) -> bool {
        self.clock.follows_wall_clock && self.machine.line() + 1 == self.machine.lines_per_frame()
    }

    pub(super) fn cycles_left_in_line(&self) -> u32 {
        self.machine.cycles_until(self.machine.line() + 1)
    }

    #[inline]
    fn next_frame(&mut self) {
        let frame = self.machine.finish_frame();
        let (number, next) = (frame.number, self.host.frame(&frame));
        let outcome = self.host.between_frames(number, &mut Basic { bus: &mut self.machine, exposed: self.exposed });
        let _ = self.heed_rust(outcome);
        self.machine.begin_frame();
        if next == Next::Continue {
            self.ask_host_about_frame();
        } else {
            self.host_has_stopped = true;
            self.halt(Stop::Halt);
        }
    }

    #[inline]
    pub fn ask_host_about_frame(&mut self) {
        let wanted = self.host.begin_frame(self.machine.frame_number(), &mut self.controls);
        self.machine.set_wanted(wanted);
        if self.controls != self.presented_controls {
            self.presented_controls = self.controls;
            self.machine.set_controls(&self.controls);
        }
    }

    /// Makes the clock due at the next moment at which it could show that the machine lags behind the program.
    #[inline]
    pub fn set_deadline(&mut self) {
        if self.stop.is_some() {
            return self.clock.expire();
        }
        let memory = &self.machine.memory;
        let cycles = if self.clock.is_tracing || memory.byte(BRKKEY) == 0 {
            0
        } else if self.clock.follows_wall_clock {
            SCAN_LINE
        } else if self.machine.watches_every_line()
            || self.call_depth > 0
            || Interrupts::may_run_machine_code(memory)
            || !self.machine.antic.is_settled_on(memory.word(SDLSTL), memory.byte(SDMCTL))
        {
            self.cycles_left_in_line()
        } else {
            let interrupt = VBI_ENTRY + VBI_STAGE_ONE + VBI_STAGE_TWO + VBI_EXIT;
            let taken = if self.machine.line() < VERTICAL_BLANK { interrupt } else { 0 };
            self.machine.cycles_until(self.machine.lines_per_frame()) - taken
        };
        self.clock.grant(cycles);
    }

    /// Spends cycles and lets the machine catch up, so that what is done next is seen at its time.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn keep_up(&mut self, cycles: u32) -> Flow {
        self.spend(cycles);
        if self.is_due() {
            self.catch_up();
            return self.running();
        }
        Ok(())
    }

    /// The same for a caller that looks for a stop later.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn keep_up_quietly(&mut self, cycles: u32) {
        let _ = self.keep_up(cycles);
    }

    /// Spends for as many of `steps` as fit before the clock is due. Nothing can watch those, so they may be done at
    /// once.
    #[inline]
    pub fn spend_on_batch(&mut self, steps: u16, cycles_each: u32) -> u16 {
        let left = u32::try_from(self.clock.countdown().max(0)).unwrap_or(u32::MAX);
        let batch = if u32::from(steps) * cycles_each <= left { steps } else { (left / cycles_each) as u16 };
        self.spend(u32::from(batch) * cycles_each);
        batch
    }

    /// Waits while Control-1 holds output back.
    #[inline]
    pub fn wait_while_held(&mut self) -> Flow {
        while self.var(SSFLAG) != 0 {
            self.wait_frame()?;
        }
        Ok(())
    }

    /// Ends the setting up. Nothing spent so far is the program's, not even what an earlier run left on the meter.
    pub fn start_the_clock(&mut self) {
        self.clock.expire();
        meter::take();
        self.context = Context::Program;
        self.ask_host_about_frame();
        self.set_deadline();
    }
}

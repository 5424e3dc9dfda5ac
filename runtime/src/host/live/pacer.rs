//! Keeps frames in step with the wall clock.

use std::time::Duration;

use crate::Video;

/// A shorter delay is made up for. After a longer one, such as a suspended process, the game just goes on.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

/// Its times count from any moment, the same for all.
pub struct Pacer {
    period: Duration,
    /// Moves on by whole periods, so that oversleeping does not add up.
    deadline: Duration,
}

impl Pacer {
    pub fn new(video: Video, now: Duration) -> Self {
        let period = Duration::from_secs_f64(1.0 / video.frame_rate());
        Self { period, deadline: now + period }
    }

    /// The time that has passed is not to be made up for.
    pub fn start_afresh(&mut self, now: Duration) {
        self.deadline = now + self.period;
    }

    pub fn is_due(&self, now: Duration) -> bool {
        now >= self.deadline
    }

    /// Gives the time at which this frame ends, and begins the next.
    pub fn advance(&mut self, now: Duration) -> Duration {
        let end = if now > self.deadline + LONGEST_CATCH_UP { now } else { self.deadline };
        self.deadline = end + self.period;
        end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_delay_is_made_up_for_and_a_long_one_is_not() {
        let mut pacer = Pacer::new(Video::Pal, Duration::ZERO);
        let period = pacer.period;
        let late = period + Duration::from_millis(5);
        assert_eq!([pacer.advance(late), pacer.advance(late)], [period, 2 * period]);

        let much_later = Duration::from_secs(60);
        assert_eq!([pacer.advance(much_later), pacer.advance(much_later)], [much_later, much_later + period]);
    }
}

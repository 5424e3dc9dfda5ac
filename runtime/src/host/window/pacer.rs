//! Keeps frames in step with the wall clock.

use std::time::{Duration, Instant};

use crate::Video;

/// A shorter delay is made up for. After a longer one, such as a suspended process, the game just goes on.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(250);

pub struct Pacer {
    period: Duration,
    /// Moves on by whole periods, so that oversleeping does not add up.
    deadline: Instant,
}

impl Pacer {
    pub fn new(video: Video) -> Self {
        let period = Duration::from_secs_f64(1.0 / video.frame_rate());
        Self { period, deadline: Instant::now() + period }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.deadline
    }

    pub fn wait(&mut self) {
        std::thread::sleep(self.advance(Instant::now()));
    }

    /// Gives the time left of this frame, and begins the next.
    fn advance(&mut self, now: Instant) -> Duration {
        if now > self.deadline + LONGEST_CATCH_UP {
            self.deadline = now;
        }
        let left = self.deadline.saturating_duration_since(now);
        self.deadline += self.period;
        left
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_delay_is_made_up_for_and_a_long_one_is_not() {
        let mut pacer = Pacer::new(Video::Pal);
        let (start, period) = (pacer.deadline, pacer.period);
        let late = start + Duration::from_millis(5);
        assert_eq!(pacer.advance(late), Duration::ZERO);
        assert_eq!(pacer.advance(late), period - Duration::from_millis(5));

        let much_later = start + Duration::from_secs(60);
        assert_eq!(pacer.advance(much_later), Duration::ZERO);
        assert_eq!(pacer.advance(much_later), period);
    }
}

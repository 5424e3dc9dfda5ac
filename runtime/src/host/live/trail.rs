//! Pictures of the last seconds, which run backwards while the player holds the key.
//!
//! The machine itself goes back only when the key is let go, or when the pictures run out.

use std::collections::VecDeque;

use crate::host::Picture;

const FRAMES_BETWEEN_PICTURES: u64 = 4;
const MOST_PICTURES: u64 = 150;

/// Each picture has its frame's number. The oldest is first.
#[derive(Default)]
pub struct Trail(VecDeque<(u64, Box<Picture>)>);

impl Trail {
    /// Whether a replay that ends with frame `last` should draw this one.
    pub fn lacks(&self, number: u64, last: u64) -> bool {
        let is_near = number + FRAMES_BETWEEN_PICTURES * MOST_PICTURES > last;
        is_near && self.is_next(number)
    }

    fn is_next(&self, number: u64) -> bool {
        number.is_multiple_of(FRAMES_BETWEEN_PICTURES) && self.0.back().is_none_or(|&(newest, _)| number > newest)
    }

    pub fn add(&mut self, number: u64, picture: &Picture) {
        if self.is_next(number) {
            if self.0.len() as u64 == MOST_PICTURES {
                self.0.pop_front();
            }
            self.0.push_back((number, Box::new(*picture)));
        }
    }

    /// Drops the newest picture, unless it is the only one.
    pub fn step_back(&mut self) {
        if !self.is_used_up() {
            self.0.pop_back();
        }
    }

    pub fn is_used_up(&self) -> bool {
        self.0.len() <= 1
    }

    pub fn newest(&self) -> Option<(u64, Box<Picture>)> {
        self.0.back().cloned()
    }
}

//! The parts in which two pictures differ.

use std::ops::Range;

use crate::Frame;
use crate::host::Picture;

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

impl Region {
    pub const WHOLE: Self = Self { columns: 0..Frame::WIDTH, rows: 0..Frame::HEIGHT };
    pub const ONE_PIXEL: Self = Self { columns: 0..1, rows: 0..1 };

    /// A rectangle around the changes in each run of changed rows.
    pub fn changes(before: &Picture, after: &Picture) -> Vec<Self> {
        let mut regions: Vec<Self> = Vec::new();
        let rows = before.chunks_exact(Frame::WIDTH).zip(after.chunks_exact(Frame::WIDTH));
        for (row, (before, after)) in rows.enumerate().filter(|(_, (before, after))| before != after) {
            let differences = || before.iter().zip(after).map(|(before, after)| before != after);
            let first = differences().position(|differs| differs).unwrap_or(0);
            let last = differences().rposition(|differs| differs).unwrap_or(0);
            let changed = Self { columns: first..last + 1, rows: row..row + 1 };
            match regions.last_mut() {
                Some(above) if above.rows.end == row => *above = above.clone().union(changed),
                _ => regions.push(changed),
            }
        }
        regions
    }

    pub fn union(self, other: Self) -> Self {
        let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: span(self.columns, other.columns), rows: span(self.rows, other.rows) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_rows_share_a_region() {
        let before = [0; _];
        let mut after = before;
        for (x, y) in [(5, 10), (9, 11), (335, 239)] {
            after[y * Frame::WIDTH + x] = 1;
        }
        let expected = [Region { columns: 5..10, rows: 10..12 }, Region { columns: 335..336, rows: 239..240 }];
        assert_eq!(Region::changes(&before, &after), expected);
        assert_eq!(Region::changes(&after, &after), []);
    }
}

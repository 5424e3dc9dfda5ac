//! Finds the collisions of lines that nobody sees, with as little work as will give the same.
//!
//! Collisions only add up until HITCLR, so a line that is as it was the last time has nothing to add.

use std::ops::Range;

use super::antic::{Antic, BitmapRow, VERTICAL_BLANK};
use super::gtia::{Arrangement, Gtia, Lineup};
use super::shapes::Shapes;

const LINES: usize = VERTICAL_BLANK as usize;

/// Stands for one row under one arrangement of the objects, and never for another.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Stamp(u64);

/// What the collisions of each line were last found from.
pub struct Known {
    /// For each mode line of a bitmap, by its first scan line.
    rows: Box<[(Stamp, BitmapRow); LINES]>,
    lines: Box<[(Stamp, Shapes); LINES]>,
    newest: Stamp,
    arrangement: Arrangement,
    /// The last stamp from before that arrangement.
    outdated: Stamp,
}

impl Known {
    pub fn new() -> Self {
        Self {
            rows: Box::new([(Stamp::default(), BitmapRow::NONE); LINES]),
            lines: Box::new([Default::default(); LINES]),
            newest: Stamp::default(),
            arrangement: Arrangement::default(),
            outdated: Stamp::default(),
        }
    }

    pub fn collide(&mut self, lines: Range<u16>, antic: &Antic, gtia: &mut Gtia, ram: &[u8; 0x10000]) {
        if gtia.arrangement() != self.arrangement {
            (self.arrangement, self.outdated) = (gtia.arrangement(), self.newest);
        }
        let (source, taken) = (antic.shape_source(), gtia.taken(antic.fetched()));
        let (mut shapes, mut line) = (gtia.shapes(), lines.start);
        // The stamp of the line before, if it had objects, and the lineup of the shapes that GTIA holds.
        let (mut stamp_before, mut lined_up) = (None, None);
        while line < lines.end {
            let before = shapes;
            shapes = shapes.with(source.at(line, ram), taken[usize::from(line & 1)]);
            if shapes == Shapes::NONE {
                (stamp_before, line) = (None, source.end_of_blank(line..lines.end, ram));
                continue;
            }
            let repeated = stamp_before.filter(|_| antic.repeats_playfield(line));
            let stamp = repeated.unwrap_or_else(|| self.stamp(antic.bitmap_row(line, ram)));
            let known = std::mem::replace(&mut self.lines[usize::from(line)], (stamp, shapes));
            if known != (stamp, shapes) && (repeated.is_none() || shapes != before) {
                collide_line(line, shapes, &mut lined_up, antic, gtia, ram);
            }
            (stamp_before, line) = (Some(stamp), line + 1);
        }
        gtia.set_shapes(shapes);
    }

    /// What is no row of a bitmap gets a new stamp every time.
    #[inline]
    fn stamp(&mut self, row: Option<(u16, BitmapRow)>) -> Stamp {
        let fresh = Stamp(self.newest.0 + 1);
        if let Some((first_line, row)) = row {
            let known = &mut self.rows[usize::from(first_line)];
            if known.0 > self.outdated && known.1 == row {
                return known.0;
            }
            *known = (fresh, row);
        }
        self.newest = fresh;
        fresh
    }
}

#[inline(never)]
fn collide_line(
    line: u16,
    shapes: Shapes,
    lined_up: &mut Option<Lineup>,
    antic: &Antic,
    gtia: &mut Gtia,
    ram: &[u8; 0x10000],
) {
    lined_up.take_if(|_| gtia.shapes() != shapes);
    gtia.set_shapes(shapes);
    let lineup = lined_up.get_or_insert_with(|| gtia.line_up());
    gtia.collide(lineup, |clocks| antic.playfield(line, clocks, ram));
}

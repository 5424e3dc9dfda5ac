//! PAINT: a flood fill by runs, in the original's order. Places in a row are counted in bits.

use super::canvas::{Canvas, bits_from};
use crate::address::{BASIC_MEMTOP, MEMTOP};
use crate::cost::devices as cost;
use crate::error::{ErrorCode, Flow};
use crate::os::Kernel;
use crate::os::screen::mode::Mode;

/// What the original takes from free memory for each unfinished run.
const BYTES_PER_RUN: u16 = 3;

/// A painted run whose neighbours are being searched: first the row below, then the row above.
struct Run {
    row: u8,
    start: u32,
    end: u32,
    searching_above: bool,
    searched_to: u32,
}

/// A paintable pixel, with all the paintable ones of its word.
#[derive(Clone, Copy)]
struct Spot {
    row: u8,
    at: u32,
    paintable: u64,
}

struct Brush {
    canvas: Canvas,
    pattern: u64,
    pixel: u32,
    /// The first bit of every pixel.
    first_bits: u64,
}

impl Brush {
    fn new(canvas: Canvas, colour: u8) -> Self {
        let pixel = u32::from(canvas.mode.bits_per_pixel);
        let first_bits = (u64::MAX / ((1 << pixel) - 1)) << (pixel - 1);
        Self { canvas, pattern: canvas.pattern(colour), pixel, first_bits }
    }

    /// The first bit of each pixel of a word that paint would cover: the dark ones, or the lit ones for colour 0.
    #[inline]
    fn paintable(&self, kernel: &mut Kernel, row: u8, word: u32) -> u64 {
        let bits = self.canvas.load(kernel, row, word * 8);
        // Adding carries into a pixel's first bit if any of its other bits is set.
        let lit = ((bits & !self.first_bits) + !self.first_bits) | bits;
        (if self.pattern == 0 { lit } else { !lit }) & self.first_bits
    }

    /// The first paintable pixel of `from..to`, which must not be empty.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn find(&self, kernel: &mut Kernel, row: u8, from: u32, to: u32) -> Option<Spot> {
        let (mut word, mut wanted) = (from / 64, bits_from(from % 64));
        loop {
            let paintable = self.paintable(kernel, row, word);
            if paintable & wanted != 0 {
                let at = word * 64 + (paintable & wanted).leading_zeros();
                return (at < to).then_some(Spot { row, at, paintable });
            }
            (word, wanted) = (word + 1, u64::MAX);
            if word * 64 >= to {
                return None;
            }
        }
    }

    /// Where the paintable run begins that has this pixel.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn start_of_run(&self, kernel: &mut Kernel, Spot { row, at, paintable }: Spot) -> u32 {
        let (mut word, mut walls) = (at / 64, (paintable ^ self.first_bits) & !bits_from(at % 64));
        while walls == 0 {
            let Some(earlier) = word.checked_sub(1) else { return 0 };
            (word, walls) = (earlier, self.paintable(kernel, row, earlier) ^ self.first_bits);
        }
        word * 64 + 63 - walls.trailing_zeros() + self.pixel
    }

    /// Where it ends.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn end_of_run(&self, kernel: &mut Kernel, Spot { row, at, paintable }: Spot) -> u32 {
        let (mut word, mut walls) = (at / 64, (paintable ^ self.first_bits) & bits_from(at % 64));
        while walls == 0 {
            word += 1;
            if word * 64 >= self.canvas.width() {
                return self.canvas.width();
            }
            walls = self.paintable(kernel, row, word) ^ self.first_bits;
        }
        self.canvas.width().min(word * 64 + walls.leading_zeros())
    }

    #[inline]
    fn pixels(&self, bits: u32) -> u32 {
        bits >> self.pixel.trailing_zeros()
    }

    /// Paints the whole run that has this pixel.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn paint_run(&self, kernel: &mut Kernel, spot: Spot) -> Flow<Run> {
        let (row, start, end) = (spot.row, self.start_of_run(kernel, spot), self.end_of_run(kernel, spot));
        kernel.keep_up(cost::PAINT_RUN + cost::PAINT_PIXEL * self.pixels(end - start))?;
        let (mut word, mut mask) = (start / 64, bits_from(start % 64));
        while word < (end - 1) / 64 {
            self.canvas.store(kernel, row, word * 8, mask, self.pattern);
            (word, mask) = (word + 1, u64::MAX);
        }
        self.canvas.store(kernel, row, word * 8, mask & u64::MAX << (end.wrapping_neg() % 64), self.pattern);
        Ok(Run { row, start, end, searching_above: false, searched_to: start })
    }

    /// The next paintable pixel that touches a run.
    #[inline]
    fn next_neighbour(&self, kernel: &mut Kernel, run: &mut Run) -> Option<Spot> {
        loop {
            let row = if run.searching_above { run.row.wrapping_sub(1) } else { run.row + 1 };
            if row < self.canvas.mode.rows && run.searched_to < run.end {
                let found = self.find(kernel, row, run.searched_to, run.end);
                kernel.spend(cost::PAINT_PROBE * self.pixels(found.map_or(run.end, |spot| spot.at) - run.searched_to));
                if found.is_some() {
                    return found;
                }
            }
            if run.searching_above {
                return None;
            }
            (run.searching_above, run.searched_to) = (true, run.start);
        }
    }
}

/// Floods the dark pixels that are joined to one. Colour 0 erases the joined lit pixels instead.
pub fn flood_fill(kernel: &mut Kernel, column: u16, row: u8, colour: u8) -> Flow {
    if !Mode::in_force(kernel).contains(column, row) {
        return Ok(());
    }
    let brush = Brush::new(Canvas::of(kernel), colour);
    let at = u32::from(column) * brush.pixel;
    let Some(first) = brush.find(kernel, row, at, at + brush.pixel) else { return Ok(()) };
    let free = kernel.word_var(MEMTOP).saturating_sub(kernel.word_var(BASIC_MEMTOP));
    let most_runs = usize::from((free / BYTES_PER_RUN).saturating_sub(3));

    let mut unfinished = Vec::with_capacity(64);
    let mut run = brush.paint_run(kernel, first)?;
    loop {
        if let Some(spot) = brush.next_neighbour(kernel, &mut run) {
            if unfinished.len() >= most_runs {
                return Err(ErrorCode::OUT_OF_MEMORY.into());
            }
            let neighbour = brush.paint_run(kernel, spot)?;
            run.searched_to = neighbour.end + brush.pixel;
            unfinished.push(std::mem::replace(&mut run, neighbour));
        } else if let Some(earlier) = unfinished.pop() {
            run = earlier;
        } else {
            return Ok(());
        }
    }
}

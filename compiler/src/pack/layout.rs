//! Picks where the lines end: as few lines as can be, then as few numbers respelled, then as few characters.

use std::collections::BTreeMap;
use std::ops::Range;

use super::pieces::{Piece, Pieces};
use super::spelling::Spelled;
use crate::limits::MAX_LINE_NUMBER;
use crate::rewrite::jumps::{self, Pin};
use crate::source::{Parsed, Problem};
use crate::syntax::Keyword;
use crate::syntax::image::{self, LINE_HEADER_SIZE};

/// What `%1` saves against `1` in a tokenized line.
pub const PERCENT_SAVES: usize = 6;

/// A statement's length and keyword, which one that joins the one before it does without.
const STATEMENT_HEADER: usize = 2;

/// What goes before a piece in its line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joint {
    Number,
    Colon,
    Then,
    /// A comma, in place of the keyword.
    Comma,
    /// THEN, in place of GOTO.
    ThenLine,
}

#[derive(Clone)]
pub struct Line {
    pub number: u16,
    pub pieces: Range<usize>,
    /// One for each piece that is written. The others are ENDIFs that THEN makes needless.
    pub joints: Vec<Joint>,
    /// How many of 0 to 3 get a `%` to save bytes or, if negative, lose it to save characters.
    pub respelled: isize,
    pub bytes: usize,
    pub bytes_left: usize,
}

#[derive(Clone, Copy, Default)]
struct Size {
    characters: usize,
    bytes: usize,
    digits: usize,
    percents: usize,
}

/// The best way to a place between pieces.
#[derive(Clone, Copy)]
struct Path {
    /// Lines, numbers respelled and characters.
    cost: (usize, usize, usize),
    /// Where its last line starts, and that line's number.
    start: usize,
    number: Option<u32>,
}

pub struct Layout<'a> {
    pieces: &'a [Piece],
    spelled: &'a [Spelled],
    pins: &'a BTreeMap<u16, Pin>,
    /// The pinned numbers that pieces have. No line may get one of the others.
    taken: Vec<u16>,
    width: usize,
    may_add_percents: bool,
    /// For each place, the size of all pieces before it if they were one line without THEN.
    sums: Vec<Size>,
}

impl<'a> Layout<'a> {
    pub fn new(pieces: &'a Pieces, spelled: &'a [Spelled], pins: &'a BTreeMap<u16, Pin>, width: usize) -> Self {
        let mut sums = vec![Size::default()];
        for (piece, it) in pieces.list.iter().zip(spelled) {
            let (sum, (keyword, header)) = (sums[sums.len() - 1], saved_by_joining(piece, it));
            sums.push(Size {
                characters: sum.characters + 1 + it.text.len() - keyword,
                bytes: sum.bytes + it.bytes - header,
                digits: sum.digits + it.digits.len(),
                percents: sum.percents + it.percents.len(),
            });
        }
        let taken = pieces.list.iter().filter_map(|piece| piece.number).collect();
        Self { pieces: &pieces.list, spelled, pins, taken, width, may_add_percents: false, sums }
    }

    /// If there must be more than `most_lines`, those hold all that they can, so that the rest is what has to go.
    pub fn lines(mut self, most_lines: Option<usize>) -> Parsed<Vec<Line>> {
        // Writing `%1` for `1` makes the listing longer, so it is the last resort.
        match self.best(most_lines) {
            Ok(lines) if most_lines.is_none_or(|most| lines.len() <= most) => Ok(lines),
            _ => {
                self.may_add_percents = true;
                self.best(most_lines)
            }
        }
    }

    fn best(&self, most_lines: Option<usize>) -> Parsed<Vec<Line>> {
        let mut paths = self.paths(0)?;
        let within = |path: &Option<Path>| path.is_some_and(|path| Some(path.cost.0) <= most_lines);
        if let Some(furthest) = paths.iter().rposition(within).filter(|&furthest| furthest < self.pieces.len()) {
            let lines = |paths: &[Option<Path>]| paths[self.pieces.len()].map(|path| path.cost.0);
            paths = self.paths(furthest).ok().filter(|full| lines(full) == lines(&paths)).unwrap_or(paths);
        }
        let (mut lines, mut end) = (Vec::new(), self.pieces.len());
        while let Some(Path { start, number: Some(number), .. }) = paths[end] {
            lines.push((number, start..end));
            end = start;
        }
        lines.reverse();
        self.check_numbers(&lines)?;
        Ok(lines.into_iter().map(|(number, pieces)| self.line(number as u16, pieces)).collect())
    }

    /// The best path to each place, with a line's end at `cut`.
    fn paths(&self, cut: usize) -> Parsed<Vec<Option<Path>>> {
        let mut paths = vec![None; self.pieces.len() + 1];
        paths[0] = Some(Path { cost: (0, 0, 0), start: 0, number: None });
        for start in 0..self.pieces.len() {
            let Some(before) = paths[start] else { continue };
            let number = self.number(start, before.number);
            let mut must_end = None;
            for (end, best) in paths.iter_mut().enumerate().skip(start + 1).take(self.width) {
                let last = end - 1;
                if last > start && (self.pieces[last].begins_line || last == cut) {
                    break;
                }
                must_end = must_end.or((last > start && self.ends_line_before(last)).then_some(last));
                if must_end.is_some() && self.pieces[last].closes.is_none() {
                    break;
                }
                let (shown, size) = self.size(number, start..end);
                // What follows makes it longer, unless it is an ENDIF that vanishes.
                let may_vanish = self.pieces[last].closes.is_some_and(|closer| closer.opener >= start);
                if size.characters - size.percents > self.width && !may_vanish {
                    break;
                }
                let may_end = must_end.is_none_or(|limit| shown <= limit)
                    && !self.pieces.get(end).is_some_and(|next| next.is_bound);
                let Some(respelled) = self.respelled(size, shown).filter(|_| may_end) else { continue };
                let (lines, changes, characters) = before.cost;
                let cost = (lines + 1, changes + respelled.unsigned_abs(), characters + size.characters);
                if best.is_none_or(|known: Path| cost <= known.cost) {
                    *best = Some(Path { cost, start, number: Some(number) });
                }
            }
        }
        match paths.iter().enumerate().rev().find_map(|(place, path)| Some((place, (*path)?))) {
            Some((stuck, path)) if stuck < self.pieces.len() => {
                Err(self.too_long(stuck, self.number(stuck, path.number)))
            }
            _ => Ok(paths),
        }
    }

    /// Whether nothing of this piece may be written in the line of the one before it.
    fn ends_line_before(&self, index: usize) -> bool {
        let (before, piece) = (&self.pieces[index - 1], &self.pieces[index]);
        before.statement.keyword.takes_raw_text() && !piece.joins
            || piece.closes.is_some_and(|closer| closer.must_vanish)
    }

    fn number(&self, start: usize, before: Option<u32>) -> u32 {
        let is_avoided = |number: u32| {
            u16::try_from(number).is_ok_and(|it| self.pins.contains_key(&it) && self.taken.binary_search(&it).is_err())
        };
        let next = || (before.map_or(0, |before| before + 1)..).find(|&number| !is_avoided(number)).unwrap_or(0);
        self.pieces[start].number.map_or_else(next, u32::from)
    }

    /// The IFs of a line that take THEN, from the outermost in. As many ENDIFs vanish from its end.
    fn thens(&self, pieces: Range<usize>) -> impl Iterator<Item = usize> {
        let start = pieces.start;
        pieces.rev().map_while(move |index| {
            let closer = self.pieces[index].closes?;
            (closer.opener >= start && (closer.must_vanish || closer.opener + 1 < index)).then_some(closer.opener)
        })
    }

    /// Whether the line ends with `THEN GOTO 100`, and may do without the GOTO.
    fn ends_with_then_line(&self, pieces: Range<usize>) -> bool {
        let Some((count, innermost)) = self.thens(pieces.clone()).enumerate().last() else { return false };
        let outermost = self.pieces[pieces.end - 1].closes.filter(|closer| closer.is_outermost);
        let is_then = |index: usize| self.thens(pieces.clone()).any(|then| then == index);
        let is_only = innermost + 2 == pieces.end - count - 1 && self.pieces[innermost].statement.is_block_if();
        let jump = &self.pieces[innermost + 1].statement;
        is_only
            && jumps::constant_goto(jump).is_some()
            && !self.spelled[innermost + 1].text.contains(&b'%')
            && outermost.is_some_and(|closer| {
                (closer.opener..innermost)
                    .all(|index| self.pieces[index].statement.keyword != Keyword::If || is_then(index))
            })
    }

    /// Where the pieces that are written end, and the line's size with the numbers as they were written.
    fn size(&self, number: u32, pieces: Range<usize>) -> (usize, Size) {
        let shown = pieces.end - self.thens(pieces.clone()).count();
        let (from, to) = (self.sums[pieces.start], self.sums[shown]);
        let (keyword, header) = saved_by_joining(&self.pieces[pieces.start], &self.spelled[pieces.start]);
        let thens = self.thens(pieces.clone()).filter(|&then| self.pieces[then].statement.is_block_if());
        let words: usize = thens.map(|then| "THEN".len() - 1 + usize::from(self.spelled[then].ends_with_name)).sum();
        let (goto, goto_header) = match self.ends_with_then_line(pieces) {
            true => (self.spelled[shown - 1].operands, STATEMENT_HEADER),
            false => (0, 0),
        };
        let digits = number.checked_ilog10().unwrap_or(0) as usize + 1;
        let left_out = 1 + goto + usize::from(self.spelled[shown - 1].ends_with_quote);
        let size = Size {
            characters: digits + to.characters - from.characters + keyword + words - left_out,
            bytes: LINE_HEADER_SIZE + to.bytes - from.bytes + header - goto_header,
            digits: to.digits - from.digits,
            percents: to.percents - from.percents,
        };
        (shown, size)
    }

    /// For the tokens of a line whose written pieces end here.
    fn room(&self, shown: usize) -> usize {
        image::room_in_line(self.pieces[shown - 1].statement.keyword)
    }

    /// The least change that makes a line fit.
    fn respelled(&self, size: Size, shown: usize) -> Option<isize> {
        let room = self.room(shown);
        let lose = size.characters.saturating_sub(self.width);
        let gain = size.bytes.saturating_sub(room).div_ceil(PERCENT_SAVES);
        let fits = match (lose, gain) {
            (0, 0) => true,
            (0, _) => self.may_add_percents && gain <= size.digits && size.characters + gain <= self.width,
            _ => lose <= size.percents && size.bytes + lose * PERCENT_SAVES <= room,
        };
        fits.then_some(gain as isize - lose as isize)
    }

    fn line(&self, number: u16, pieces: Range<usize>) -> Line {
        let (shown, size) = self.size(number.into(), pieces.clone());
        let thens: Vec<_> =
            self.thens(pieces.clone()).filter(|&then| self.pieces[then].statement.is_block_if()).collect();
        let joint = |index: usize| match index {
            _ if index == pieces.start => Joint::Number,
            _ if index + 1 == shown && self.ends_with_then_line(pieces.clone()) => Joint::ThenLine,
            _ if thens.contains(&(index - 1)) => Joint::Then,
            _ if self.pieces[index].joins => Joint::Comma,
            _ => Joint::Colon,
        };
        let (joints, respelled) =
            ((pieces.start..shown).map(joint).collect(), self.respelled(size, shown).unwrap_or(0));
        let bytes = size.bytes.saturating_add_signed(-respelled * PERCENT_SAVES as isize);
        Line { number, pieces, joints, respelled, bytes, bytes_left: self.room(shown).saturating_sub(bytes) }
    }

    fn too_long(&self, start: usize, number: u32) -> Problem {
        let bound = self.pieces[start + 1..].iter().take_while(|piece| piece.is_bound).count();
        let (shown, size) = self.size(number, start..start + 1 + bound);
        let (what, help) = match bound {
            0 => ("this statement", "split it into shorter statements"),
            _ => (
                "this IF with all that it rules",
                "it must stay in one line, as it holds DATA or a part of another IF, or is `THEN` and a number inside a block; write it with IF and ENDIF",
            ),
        };
        let message = if size.characters > self.width {
            format!("{what} needs a line of {} characters, and the width is {}", size.characters, self.width)
        } else {
            format!("{what} takes {} bytes, and a line holds {}", size.bytes, self.room(shown))
        };
        Problem::error(self.pieces[start].statement.span, message).help(help)
    }

    fn check_numbers(&self, lines: &[(u32, Range<usize>)]) -> Parsed<()> {
        let mut first = 0;
        for (index, (number, pieces)) in lines.iter().enumerate() {
            let piece = &self.pieces[pieces.start];
            if *number > MAX_LINE_NUMBER.into() {
                return Err(Problem::error(piece.statement.span, "no line number is free for this statement"));
            }
            let Some(kept) = piece.number else { continue };
            if index > 0 && lines[index - 1].0 >= *number {
                let (span, why) = match self.pins[&kept] {
                    Pin::Computed(span) | Pin::Missing(span) => (span, "this computed jump can reach it"),
                    Pin::Seen(span) => (span, "this can tell which line is which"),
                };
                let (needed, from) = (index - first, lines[first].0.min(*number));
                let message = format!(
                    "line {kept} must keep its number, since {why}, but at this width the statements before it need {needed} lines from number {from} on"
                );
                return Err(
                    Problem::error(span, message).help("leave wider gaps between the line numbers, or use labels")
                );
            }
            first = index;
        }
        Ok(())
    }
}

/// In characters and in bytes.
fn saved_by_joining(piece: &Piece, spelled: &Spelled) -> (usize, usize) {
    if piece.joins { (spelled.operands, STATEMENT_HEADER) } else { (0, 0) }
}

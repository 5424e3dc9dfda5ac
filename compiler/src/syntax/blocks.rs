//! How a listing's blocks nest to the eye. The original matches them only as it runs.

use std::ops::Range;

use super::{Keyword, Line, NameId, Operands, Program, Statement};

/// The blocks that are open at some place in the text.
#[derive(Default)]
pub struct Nesting<'a>(Vec<Open<'a>>);

struct Open<'a> {
    keyword: Keyword,
    statement: &'a Statement,
    /// How deep its lines go. The blocks that one line opens go one step deeper together.
    depth: usize,
}

fn opener_of(closer: Keyword) -> Option<Keyword> {
    use Keyword as K;
    Some(match closer {
        K::Next => K::For,
        K::Wend => K::While,
        K::Until => K::Repeat,
        K::Loop => K::Do,
        K::Endif => K::If,
        K::Endproc => K::Proc,
        _ => return None,
    })
}

impl<'a> Nesting<'a> {
    /// Goes past a line, and tells how deep it is to be indented.
    pub fn pass(&mut self, line: &'a Line) -> usize {
        use Keyword as K;
        let mut depth = self.0.last().map_or(0, |open| open.depth);
        let open = |statement: &'a Statement, depth| Open { keyword: statement.keyword, statement, depth };
        // What THEN rules can close only what it has opened, since that is an early way out.
        let mut floor = 0;
        for (index, statement) in line.statements.iter().enumerate() {
            match statement.keyword {
                K::If if statement.has_then() => floor = self.0.len(),
                K::Proc => (self.0, depth) = (vec![open(statement, 1)], 0),
                K::For | K::While | K::Repeat | K::Do | K::If => self.0.push(open(statement, depth + 1)),
                K::Else if index == 0 && self.0.last().is_some_and(|open| open.keyword == K::If) => depth -= 1,
                // Programs leave FOR loops open, and so these do not stand in a closer's way.
                K::Return if floor == 0 && self.0.iter().all(|open| open.keyword == K::For) => self.0.clear(),
                closer => {
                    let Some(opener) = opener_of(closer) else { continue };
                    let closes =
                        |open: &Open| open.keyword == opener && open.statement.counter() == statement.counter();
                    let met = self.0.iter().rposition(|open| closes(open) || open.keyword != K::For);
                    if let Some(met) = met.filter(|&met| met >= floor && closes(&self.0[met])) {
                        depth = if index == 0 { self.0[met].depth - 1 } else { depth };
                        self.0.truncate(met);
                    }
                }
            }
        }
        depth
    }
}

/// Each PROC with the indices of its lines, up to its last ENDPROC.
pub fn procedures(program: &Program) -> Vec<(NameId, Range<usize>)> {
    let mut found: Vec<(NameId, Range<usize>)> = Vec::new();
    for (index, line) in program.lines.iter().enumerate() {
        for statement in &line.statements {
            match (statement.keyword, &statement.operands, found.last_mut()) {
                (Keyword::Proc, &Operands::Label(name), _) => found.push((name, index..index + 1)),
                (Keyword::Endproc, _, Some((_, lines))) => lines.end = index + 1,
                _ => {}
            }
        }
    }
    found
}

impl Statement {
    /// The variable of a FOR or a NEXT.
    pub fn counter(&self) -> Option<NameId> {
        match (self.keyword, &self.operands) {
            (_, Operands::For { variable, .. }) => Some(*variable),
            (Keyword::Next, Operands::List { items, .. }) => items.first()?.name(),
            _ => None,
        }
    }
}

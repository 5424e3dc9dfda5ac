//! Prepares a saved program so that the original can LIST it and ENTER that again.

use tbc_runtime::shared::Number;

use super::{constants, depth, jumps, split};
use crate::limits::{ENTERED_LINE, MAX_LINE_NUMBER};
use crate::source::{Parsed, Problem};
use crate::syntax::image::{self, LINE_HEADER_SIZE, MAX_LINE_SIZE, Tokenized};
use crate::syntax::lister::{self, Lister};
use crate::syntax::{ExprKind, Keyword, Line, Name, NameKind, Operands, Program, Statement, Then, token, tokenize};

/// The file, and a warning of each line that will not come back.
pub fn saved(program: &Program) -> Parsed<(Vec<u8>, Vec<Problem>)> {
    if program.names.len() > image::MAX_SAVED_NAMES
        || program.literals.iter().map(Vec::len).sum::<usize>() > image::ROOM
    {
        return Ok((Tokenized::of(program).saved(program)?, Vec::new()));
    }
    let mut program = program.clone();
    constants::make_typeable(&mut program);
    rename(&mut program);
    let lister = Lister::like_the_original(&program.names);
    let mut roomy = program.clone();
    // The line's number and its indentation are not yet known.
    const MARGIN: usize = 24;
    split::split_all(&mut roomy, &|statement, program| {
        let size = Size::of(std::slice::from_ref(statement), program, &lister);
        size.fits(MARGIN) && depth::can_be_parsed(statement, program)
    });
    let finish = |program: &Program| {
        let program = number_lines(program, &lister)?;
        Some((Tokenized::of(&program).saved(&program).ok()?, losses(&program, &lister)))
    };
    if let Some(best) = [&program, &roomy].into_iter().filter_map(finish).min_by_key(|(_, losses)| losses.len()) {
        return Ok(best);
    }
    // With so few numbers free, the lines must be as full as they can be.
    let problem =
        Problem::warning(image::first_span(&program), "some lines may LIST too long for ENTER to read them again");
    Ok((Tokenized::of(&program).saved(&program)?, vec![problem.help("leave wider gaps between the line numbers")]))
}

/// Changes the names that would be misread in an expression, and writes LET before those that begin like a statement.
fn rename(program: &mut Program) {
    program.names = lister::readable(&program.names);
    let listed =
        |it: &Statement| if let Operands::OnLabels { labels, .. } = &it.operands { labels.clone() } else { vec![] };
    // Only before a comma is a label mistaken for the word that it spells.
    for label in program.statements().flat_map(listed).collect::<Vec<_>>() {
        let mut text = program.name(label).text.clone();
        if token::is_reserved(&text) {
            while program.names.contains(&Name { text: text.clone(), kind: NameKind::Label }) {
                text.insert(0, '_');
            }
            program.names[usize::from(label.0)].text = text;
        }
    }
    for statement in program.lines.iter_mut().flat_map(|line| &mut line.statements) {
        if let (Keyword::Assignment, Operands::Assign { target, .. }) = (statement.keyword, &statement.operands)
            && let ExprKind::Variable(name) | ExprKind::Element(name, ..) | ExprKind::Substring(name, ..) = target.kind
            && Keyword::starting(&program.names[usize::from(name.0)].to_string()).is_some()
        {
            statement.keyword = Keyword::Let;
        }
    }
}

/// What statements take in a line: as LIST shows them, each with the colon before it, and as tokens.
#[derive(Clone, Copy, Default)]
struct Size {
    characters: usize,
    bytes: usize,
    /// For the bytes of a line that ends with these statements.
    room: usize,
}

impl Size {
    fn of(statements: &[Statement], program: &Program, lister: &Lister) -> Self {
        statements.iter().fold(Self::default(), |sum, statement| {
            let (tokens, mut text) = (tokenize::tokens(statement, program), Vec::new());
            lister.statement(statement.keyword, &tokens, &mut text);
            let characters = match statement.keyword {
                Keyword::Dashes => 31,
                // LIST puts a space after every keyword, and no colon after THEN.
                _ => text.len() + usize::from(tokens.is_empty()) + usize::from(!statement.ends_with_then()),
            };
            let operands = image::size_of_tokens(&tokens, |name| name.0 >= token::NAME.into());
            let bytes = image::size_around_operands(statement) + operands;
            sum.plus(Self { characters, bytes, room: image::room_in_line(statement.keyword) })
        })
    }

    fn plus(self, other: Self) -> Self {
        Self { characters: self.characters + other.characters, bytes: self.bytes + other.bytes, room: other.room }
    }

    /// The space after the line's number takes the place of the first colon.
    fn fits(self, margin: usize) -> bool {
        margin + self.characters <= ENTERED_LINE && LINE_HEADER_SIZE + self.bytes <= self.room.max(LINE_HEADER_SIZE)
    }
}

/// How far LIST indents.
#[derive(Clone, Copy, Default)]
struct Indent(usize);

impl Indent {
    fn pass(&mut self, statements: &[Statement]) {
        for statement in statements {
            // As in a skip, `THEN 100` counts as the start of a block.
            let opens = matches!(statement.operands, Operands::If { then: Then::Line(_), .. });
            self.0 = self.0.saturating_add_signed(2 * (lister::indents(statement) + isize::from(opens))).min(126);
        }
    }

    /// The characters before a line's statements.
    fn margin(self, number: u16) -> usize {
        Number::whole(number.into()).text().len() + self.0
    }
}

/// Gives every line a number. Statements without one fill up the line before them, and a numbered line that would list
/// too long goes on in the next free number, unless the program could notice.
fn number_lines(program: &Program, lister: &Lister) -> Option<Program> {
    let written: Vec<u16> = program.lines.iter().filter_map(|line| line.number).collect();
    let pins = jumps::pinned(program, &Default::default());
    let may_split = jumps::sees_lines(program).is_none();
    let mut lines: Vec<Line> = Vec::new();
    let (mut indent, mut margin, mut size) = (Indent::default(), 0, Size::default());
    let size_of = |statements: &[Statement]| Size::of(statements, program, lister);
    for line in &program.lines {
        if let Some(number) = line.number {
            (margin, size) = (indent.margin(number), Size::default());
            lines.push(Line { statements: Vec::new(), ..line.clone() });
        }
        let is_kept = |statement: &&Statement| line.number.is_some() || !statement.keyword.is_remark();
        let then = line.statements.iter().position(Statement::has_then).unwrap_or(line.statements.len());
        let (plain, ruled) = line.statements.split_at(then);
        let mut groups: Vec<Vec<Statement>> = plain.iter().filter(is_kept).map(|it| vec![it.clone()]).collect();
        let may_grow = may_split && line.number.is_none_or(|number| written.binary_search(&(number + 1)).is_err());
        let widest = indent.margin(MAX_LINE_NUMBER) + 2 * plain.len();
        let block = (may_grow && !size_of(ruled).fits(widest)).then(|| as_block(ruled));
        match block.flatten() {
            Some(statements) => groups.extend(statements.into_iter().map(|statement| vec![statement])),
            None => groups.extend((!ruled.is_empty()).then(|| ruled.to_vec())),
        }
        for group in groups {
            let (more, last) = (size_of(&group), lines.last());
            let next = last.and_then(|last| last.number).map_or(0, |number| number + 1);
            // A jump to a missing line must go on finding none.
            let is_sought = |number: &u16| pins.contains_key(number) && written.binary_search(number).is_err();
            let number = (next..u16::MAX).find(|number| !is_sought(number))?;
            let is_free = number <= MAX_LINE_NUMBER && written.binary_search(&number).is_err();
            let goes_on = last.is_some_and(|last| {
                let is_sealed = last.statements.iter().any(|it| it.has_then() || it.keyword.takes_raw_text());
                let stays_whole = line.number.is_some() && !(is_free && may_split);
                let has_room = size.plus(more).fits(margin)
                    || stays_whole && LINE_HEADER_SIZE + size.plus(more).bytes <= MAX_LINE_SIZE;
                last.statements.is_empty() || !is_sealed && !group[0].keyword.names_its_line() && has_room
            });
            if !goes_on {
                (margin, size) = (indent.margin(is_free.then_some(number)?), Size::default());
                lines.push(Line {
                    number: Some(number),
                    file_line: line.file_line,
                    text: String::new(),
                    statements: Vec::new(),
                });
            }
            size = size.plus(more);
            indent.pass(&group);
            lines.last_mut()?.statements.extend(group);
        }
    }
    Some(Program { lines, ..program.clone() })
}

/// `IF A THEN B` as `IF A:B:ENDIF`, which can take several lines. `None` if B holds a part of another IF.
fn as_block(ruled: &[Statement]) -> Option<Vec<Statement>> {
    let (mut block, mut ends, mut open) = (Vec::new(), Vec::new(), 0);
    for statement in ruled.iter().filter(|statement| !statement.keyword.is_remark()) {
        let mut statement = statement.clone();
        match &mut statement.operands {
            Operands::If { then: then @ Then::Statements, .. } if open == 0 => {
                *then = Then::Block;
                ends.push(Statement::with_items(Keyword::Endif, Vec::new(), statement.span));
            }
            Operands::If { then: Then::Block, .. } => open += 1,
            _ if open > 0 && statement.keyword == Keyword::Else => {}
            _ if open > 0 && statement.keyword == Keyword::Endif => open -= 1,
            _ if matches!(statement.keyword, Keyword::If | Keyword::Else | Keyword::Endif) => return None,
            _ => {}
        }
        block.push(statement);
    }
    (open == 0).then(|| [block, ends].concat())
}

fn losses(program: &Program, lister: &Lister) -> Vec<Problem> {
    let (mut problems, mut indent) = (Vec::new(), Indent::default());
    for line in &program.lines {
        let length = indent.margin(line.number.unwrap_or(0)) + Size::of(&line.statements, program, lister).characters;
        indent.pass(&line.statements);
        if let Some(first) = line.statements.first().filter(|_| length > ENTERED_LINE) {
            let message = format!("LIST gives this line {length} characters, and ENTER reads {ENTERED_LINE}");
            problems.push(Problem::warning(first.span, message).help(
                "the file LOADs and runs; to LIST and ENTER it too, shorten the line or leave the next number free",
            ));
        }
        for statement in &line.statements {
            if split::holds_line_end(statement, program) {
                let problem = Problem::warning(statement.span, "LIST breaks the line at the byte $9B in this string");
                problems.push(problem.help("the file LOADs and runs, but ENTER cannot read its listing"));
            } else if !depth::can_be_parsed(statement, program) {
                problems.push(Problem::warning(statement.span, depth::TOO_DEEP).help(depth::TOO_DEEP_HELP));
            }
        }
    }
    problems
}

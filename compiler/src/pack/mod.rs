//! Writes the shortest listing that the original can ENTER.
//!
//! `shorten` rewrites statements, `pieces` finds where lines must and may end, `spelling` gives each piece its text,
//! and `layout` picks the ends. A jump's text depends on the layout, so the last two are repeated until they agree.

mod layout;
mod names;
mod packed;
mod pieces;
mod shorten;
mod spelling;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tbc_runtime::shared::Number;

use self::layout::Layout;
use self::names::ShortNames;
pub use self::packed::Packed;
use self::pieces::{Data, Pieces};
use crate::limits::ENTERED_LINE;
use crate::rewrite::jumps::{self, Pin};
use crate::rewrite::{depth, split, values};
use crate::source::Problem;
use crate::syntax::image::{self, LINE_HEADER_SIZE, ROOM};
use crate::syntax::{Keyword, Operands, Program, Statement};

type Outcome = Result<(Packed, Vec<Problem>), Vec<Problem>>;

/// The listing and its warnings, or the errors.
pub fn pack(program: &Program, width: usize, most_lines: Option<usize>) -> Outcome {
    let too_large = |what: String| vec![Problem::error(image::first_span(program), what)];
    // What is far too large is refused before any work. The exact size is known only at the end.
    let least = |statement: &Statement| match &statement.operands {
        Operands::Raw(_) if statement.keyword.is_remark() => 0,
        Operands::Raw(data) => data.len(),
        _ => 1,
    };
    if program.statements().map(least).chain(program.literals.iter().map(Vec::len)).sum::<usize>() > 2 * ROOM {
        return Err(too_large(format!("the program takes more than the {ROOM} bytes that the original has room for")));
    }
    let width = width.min(ENTERED_LINE);
    let mut program = program.clone();
    shorten::shorten(&mut program);
    let mut variants = vec![program.clone()];
    if shorten::settle_jumps(&mut program) {
        variants.push(program);
    }
    let mut outcomes = Vec::new();
    for (variant, mut program) in variants.into_iter().enumerate() {
        let pins = jumps::pinned(&program, &BTreeSet::new());
        split_long_statements(&mut program, &pins, width)?;
        for data in [Data::InPlace, Data::AtTheEnd] {
            let pieces = Pieces::of(&program, &pins, data);
            outcomes.extend(pieces.map(|pieces| (attempt(&program, &pins, pieces, width, most_lines), variant)));
        }
    }
    // A computed jump is changed only to save a line.
    let rank = |(outcome, variant): &(Outcome, usize)| match outcome {
        Ok((packed, _)) => (packed.line_count(), *variant, packed.listing().len()),
        Err(_) => (usize::MAX, 0, 0),
    };
    outcomes.into_iter().min_by_key(rank).expect("DATA can always stay in place").0
}

fn split_long_statements(program: &mut Program, pins: &BTreeMap<u16, Pin>, width: usize) -> Result<(), Vec<Problem>> {
    let names = ShortNames::of(program.statements(), program)?;
    let number = pins.keys().last().map_or(0, |highest| highest.to_string().len()).max(2);
    split::split_all(program, &|statement, program| {
        let spelled = spelling::spell(statement, program, &names, false);
        number + spelled.text.len() - usize::from(spelled.ends_with_quote) <= width
            && LINE_HEADER_SIZE + spelled.bytes <= image::room_in_line(statement.keyword)
            && depth::can_be_parsed(statement, program)
    });
    Ok(())
}

fn attempt(
    program: &Program,
    pins: &BTreeMap<u16, Pin>,
    mut pieces: Pieces,
    width: usize,
    most_lines: Option<usize>,
) -> Outcome {
    let problems: Vec<_> = pieces.statements().filter_map(|statement| obstacle(statement, program)).collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    let names = ShortNames::of(pieces.statements(), program)?;
    // For each place that is jumped to, the highest number that it has had. These only grow, so this ends.
    let mut assumed = HashMap::new();
    let (lines, numbers) = loop {
        pieces.link(&assumed);
        let spelled = pieces.spell(program, &names);
        let lines = Layout::new(&pieces, &spelled, pins, width).lines(most_lines).map_err(|problem| vec![problem])?;
        let numbers = pieces.numbers(lines.iter().map(|line| (line.number, line.pieces.clone())));
        let length = |number: u16| spelling::number(Number::whole(number.into())).len();
        let mut has_grown = false;
        for (&anchor, &number) in &numbers {
            let before = assumed.entry(anchor).or_insert(0);
            if length(number) > length(*before) {
                (*before, has_grown) = (number, true);
            }
        }
        if !has_grown {
            break (lines, numbers);
        }
    };
    pieces.link(&numbers);
    let packed = Packed::write(&lines, &pieces.spell(program, &names), &names, width);
    if packed.size() > ROOM {
        let message = format!("the program takes {} bytes, and the original has room for {ROOM}", packed.size());
        return Err(vec![Problem::error(image::first_span(program), message)]);
    }
    let mut warnings = Vec::new();
    if let Some((span, line)) =
        jumps::sees_lines(program).zip(lines.iter().find(|line| !pins.contains_key(&line.number)))
    {
        let message =
            format!("this can tell lines apart, and the packed listing has new ones, such as line {}", line.number);
        warnings.push(
            Problem::warning(span, message)
                .help("the written numbers are kept; give a number to each line that it must know"),
        );
    }
    if let Some(span) = values::reaches_variables(program).filter(|_| !names.keep_their_places()) {
        let problem =
            Problem::warning(span, "this can reach the table of variables, whose order differs in the packed listing");
        warnings.push(problem.help("ENTER adds the names in the order in which they first appear"));
    }
    if let Some(statement) = program.statements().find(|statement| statement.keyword == Keyword::Enter) {
        let problem = Problem::warning(statement.span, "the file that this enters does not know the short names");
        warnings.push(problem.help("make it a part of the program with `$include`"));
    }
    Ok((packed, warnings))
}

fn obstacle(statement: &Statement, program: &Program) -> Option<Problem> {
    let (message, help) = if statement.keyword == Keyword::BadLine {
        ("the program was saved with a syntax error here", "`--emit listing` gives a text in which to correct it")
    } else if split::holds_line_end(statement, program) {
        (
            "this holds the byte $9B, which would end the line",
            "store another byte there, and change it with POKE or CHR$(155)",
        )
    } else if !depth::can_be_parsed(statement, program) {
        (depth::TOO_DEEP, depth::TOO_DEEP_HELP)
    } else {
        return None;
    };
    Some(Problem::error(statement.span, message).help(help))
}

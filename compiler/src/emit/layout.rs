//! Joins again the statements that the formatter has broken up, as its lines are too short for deeply nested code.

const WIDTH: usize = 120;

pub fn rejoin(formatted: &str) -> Vec<String> {
    let lines: Vec<_> = formatted.lines().collect();
    let (mut out, mut rest) = (vec![], &lines[..]);
    while !rest.is_empty() {
        let (statement, later) = rest.split_at(length_of_first(rest));
        out.extend(filled(statement));
        rest = later;
    }
    out
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// How many lines the first statement takes, up to its end or to a block that it opens.
fn length_of_first(lines: &[&str]) -> usize {
    let depth = indent(lines[0]);
    let is_last = |index: usize| {
        let (line, code) = (lines[index], lines[index].trim_start());
        let closes_block = lines.get(index + 1).is_none_or(|next| next.trim_start().starts_with('}'));
        code.starts_with(['#', '/'])
            || line.ends_with([';', '{', '}'])
            || closes_block
            || line.ends_with(',') && indent(line) <= depth
    };
    (0..lines.len()).position(is_last).map_or(lines.len(), |last| last + 1)
}

/// Puts as many of the pieces on each line as fit.
fn filled(pieces: &[&str]) -> Vec<String> {
    let mut lines = vec![pieces[0].to_owned()];
    for piece in &pieces[1..] {
        let (code, last) = (piece.trim_start(), lines.last_mut().expect("there is a first line"));
        if code.starts_with([')', ']']) {
            last.truncate(last.trim_end_matches(',').len());
        } else if last.len() + code.len() >= WIDTH {
            lines.push((*piece).to_owned());
            continue;
        } else if !last.ends_with(['(', '[']) && !code.starts_with('.') {
            last.push(' ');
        }
        *last += code;
    }
    lines
}

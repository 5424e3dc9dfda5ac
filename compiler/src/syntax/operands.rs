//! What each statement takes after its keyword.

use super::expression::Types;
use super::{Expr, ExprKind, Keyword, Operands, PrintItem, Prompt, Punctuation, Span, Statement};
use crate::source::{Parsed, Problem};

/// Most statements take a row of these.
pub enum Element {
    Channel(Expr),
    Value(Expr),
    Comma(Span),
    Semicolon(Span),
}

/// What one operand may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Channel,
    Number,
    String,
    NumberOrString,
    NumericVariable,
    AnyVariable,
    Declaration,
}

impl Slot {
    fn of(word: &str) -> Self {
        match word.trim_end_matches("...") {
            "#channel" => Self::Channel,
            "item" => Self::NumberOrString,
            "variable" => Self::NumericVariable,
            "target" => Self::AnyVariable,
            "name(size)" => Self::Declaration,
            word if word.ends_with('$') => Self::String,
            _ => Self::Number,
        }
    }

    fn check(self, keyword: Keyword, operand: &Operand, types: Types) -> Parsed<()> {
        let expr = &operand.expr;
        let error = |message: &str| Err(Problem::error(expr.span, message));
        match (self, &expr.kind) {
            (Self::Channel, _) if !operand.is_channel => error("expected `#` and a channel"),
            (Self::Channel, _) => types.expect_number(expr),
            _ if operand.is_channel && matches!(keyword, Keyword::Goto | Keyword::GoTo | Keyword::Gosub) => {
                Err(Problem::error(expr.span, format!("{} takes a line number, not a label", keyword.text()))
                    .help("`GO# NAME` jumps to a label, and `EXEC NAME` calls a PROC"))
            }
            _ if operand.is_channel => error("a channel does not belong here"),
            (Self::Number, _) | (Self::NumericVariable, ExprKind::Variable(_)) => types.expect_number(expr),
            (Self::String, _) => types.expect_string(expr),
            (Self::NumberOrString, _) | (Self::AnyVariable, ExprKind::Variable(_)) => Ok(()),
            (Self::NumericVariable | Self::AnyVariable, ExprKind::Element(..) | ExprKind::Substring(..)) => {
                Err(Problem::error(expr.span, format!("{} takes no subscripts", keyword.text()))
                    .help("use a plain variable, and then assign it"))
            }
            (Self::NumericVariable | Self::AnyVariable, _) => error("expected a variable"),
            (Self::Declaration, ExprKind::Element(..) | ExprKind::Substring(_, _, None)) => Ok(()),
            (Self::Declaration, ExprKind::Substring(..)) => {
                Err(Problem::error(expr.span, "a string has only one size")
                    .help("there are no arrays of strings; keep the parts in one long string"))
            }
            (Self::Declaration, _) => error("expected a name with its size in brackets"),
        }
    }
}

struct Operand {
    expr: Expr,
    is_channel: bool,
}

/// A hint that shows how the statement is written.
pub fn usage(keyword: Keyword) -> String {
    let text = keyword.text();
    let forms: Vec<_> =
        keyword.forms().iter().map(|form| format!("`{}`", format!("{text} {form}").trim_end())).collect();
    format!("write {}, which {}", forms.join(" or "), keyword.help())
}

pub fn takes_nothing(keyword: Keyword) -> bool {
    keyword.forms() == [""]
}

pub fn statement(keyword: Keyword, mut elements: Vec<Element>, span: Span, types: Types) -> Parsed<Statement> {
    if matches!(keyword, Keyword::Print | Keyword::QuestionMark | Keyword::Lprint) {
        return Ok(Statement::new(keyword, print(keyword, elements, types)?, span));
    }
    let prompt = if keyword == Keyword::Input { take_prompt(&mut elements) } else { None };
    let checked = separate(keyword, elements).and_then(|(operands, punctuation)| {
        check(keyword, &operands, span, types)?;
        Ok((operands, punctuation))
    });
    let (operands, punctuation) = checked.map_err(|problem| problem.or_help(|| usage(keyword)))?;
    let (mut channel, mut items) = (None, Vec::new());
    for Operand { expr, is_channel } in operands {
        if is_channel { channel = Some(expr) } else { items.push(expr) }
    }
    let operands = match keyword {
        Keyword::Input if prompt.is_some() && channel.is_some() => {
            return Err(Problem::error(span, "INPUT takes a prompt or a channel, but not both"));
        }
        Keyword::Input => Operands::Input { channel, prompt, targets: items },
        _ => Operands::List { channel, items },
    };
    Ok(Statement { keyword, operands, span, punctuation })
}

fn print(keyword: Keyword, elements: Vec<Element>, types: Types) -> Parsed<Operands> {
    let (mut channel, mut items) = (None, Vec::new());
    for (index, element) in elements.into_iter().enumerate() {
        match element {
            Element::Channel(expr) if index == 0 && keyword != Keyword::Lprint => channel = Some(types.number(expr)?),
            Element::Channel(expr) => {
                return Err(Problem::error(expr.span, "a channel does not belong here")
                    .help("it comes straight after PRINT, as in `PRINT #6;A$`"));
            }
            Element::Value(value) => items.push(PrintItem::Value(value)),
            Element::Comma(_) => items.push(PrintItem::Comma),
            Element::Semicolon(_) => items.push(PrintItem::Semicolon),
        }
    }
    Ok(Operands::Print { channel, items })
}

fn take_prompt(elements: &mut Vec<Element>) -> Option<Prompt> {
    let [Element::Value(Expr { kind: ExprKind::Literal(text), .. }), separator, ..] = elements.as_slice() else {
        return None;
    };
    let prompt = Prompt { text: *text, question_mark: matches!(separator, Element::Semicolon(_)) };
    elements.drain(..2);
    Some(prompt)
}

/// Takes the commas out from between the operands.
fn separate(keyword: Keyword, elements: Vec<Element>) -> Parsed<(Vec<Operand>, Punctuation)> {
    use Keyword as K;
    let allows_semicolon = matches!(keyword, K::Input | K::Get | K::PercentGet | K::Put | K::PercentPut | K::Status);
    let allows_trailing_comma = matches!(keyword, K::Dim | K::Com | K::List | K::Read | K::Input);
    let mut operands: Vec<Operand> = Vec::new();
    let mut punctuation = Punctuation::default();
    let mut open_separator = None;
    for element in elements {
        let after_channel = operands.last().is_some_and(|operand| operand.is_channel);
        open_separator = match element {
            Element::Comma(span) | Element::Semicolon(span) if open_separator.is_some() || operands.is_empty() => {
                return Err(Problem::error(span, "expected a value before this"));
            }
            Element::Comma(span) => Some(span),
            Element::Semicolon(span) if allows_semicolon && after_channel => {
                punctuation.semicolon_after_channel = true;
                Some(span)
            }
            Element::Semicolon(span) => return Err(Problem::error(span, "expected a comma, found a semicolon")),
            Element::Channel(expr) => {
                operands.push(Operand { expr, is_channel: true });
                None
            }
            Element::Value(expr) => {
                operands.push(Operand { expr, is_channel: false });
                None
            }
        };
    }
    match open_separator {
        Some(span) if !allows_trailing_comma => Err(Problem::error(span.after(), "expected a value after the comma")),
        _ => Ok((operands, Punctuation { trailing_comma: open_separator.is_some(), ..punctuation })),
    }
}

fn check(keyword: Keyword, operands: &[Operand], span: Span, types: Types) -> Parsed<()> {
    let slots = |form: &'static str| form.split(", ").filter(|word| !word.is_empty()).map(Slot::of);
    let starts_with_channel = operands.first().is_some_and(|operand| operand.is_channel);
    let mut first_problem = None;
    let mut most = 0;
    for &form in keyword.forms() {
        let (count, repeats) = (slots(form).count(), form.ends_with("..."));
        most = most.max(if repeats { usize::MAX } else { count });
        if operands.len() < count || operands.len() > count && !repeats || repeats && starts_with_channel && count == 1
        {
            continue;
        }
        let mut pairs = slots(form).chain(slots(form).last().into_iter().cycle()).zip(operands);
        match pairs.try_for_each(|(slot, operand)| slot.check(keyword, operand, types)) {
            Ok(()) => return Ok(()),
            Err(problem) => first_problem = first_problem.or(Some(problem)),
        }
    }
    let name = keyword.text();
    Err(first_problem.unwrap_or_else(|| match (operands.get(most), operands.first()) {
        (Some(extra), _) => Problem::error(extra.expr.span, format!("too many operands for {name}")),
        (_, Some(first)) if first.is_channel && !keyword.forms().iter().any(|form| form.contains('#')) => {
            Problem::error(first.expr.span, format!("{name} takes no channel"))
        }
        _ if keyword == Keyword::Next => Problem::error(span, "NEXT needs the variable of its FOR"),
        _ => Problem::error(span, format!("too few operands for {name}")),
    }))
}

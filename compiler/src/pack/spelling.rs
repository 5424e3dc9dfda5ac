//! The shortest text of a statement.

use tbc_runtime::shared::Number;

use super::names::ShortNames;
use crate::rewrite::constants::has_short_token;
use crate::syntax::token::{self, Token};
use crate::syntax::{Keyword, NameKind, Program, Statement, image, tokenize};

#[derive(Default)]
pub struct Spelled {
    pub text: Vec<u8>,
    /// Where the operands start in the text.
    pub operands: usize,
    /// What it takes in a tokenized line.
    pub bytes: usize,
    /// Where the text has 0 to 3, and where `%0` to `%3`. The first are shorter, and the second take fewer bytes.
    pub digits: Vec<usize>,
    pub percents: Vec<usize>,
    /// Whether a word after it would become a part of its last name.
    pub ends_with_name: bool,
    /// The end of a line closes a string.
    pub ends_with_quote: bool,
}

pub fn spell(statement: &Statement, program: &Program, names: &ShortNames, may_follow_then: bool) -> Spelled {
    let tokens = tokenize::tokens(statement, program);
    let text = match statement.keyword {
        // A dot alone would be a part of the line's number.
        Keyword::Rem => "R.".to_owned(),
        // After THEN, `-.5` would be a line's number.
        Keyword::MinusMove if may_follow_then => "-M.".to_owned(),
        keyword => abbreviation(keyword),
    };
    let bytes = image::size_around_operands(statement) + image::size_of_tokens(&tokens, |name| names.is_high(name));
    let mut it = Spelled { operands: text.len(), text: text.into_bytes(), bytes, ..Spelled::default() };
    // The number of a line may change its length, and THEN takes no `%`.
    let is_flexible = crate::rewrite::jumps::targets(statement).is_empty();
    for token in tokens {
        let at = it.text.len();
        match token {
            Token::Name(name) => it.text.extend(names.get(name).to_string().bytes()),
            Token::Decimal(value) | Token::Hex(value) => {
                it.digits.extend((is_flexible && has_short_token(value)).then_some(at));
                it.text.extend(number(value).bytes());
            }
            Token::Literal(_, literal) => {
                let doubled = literal.iter().flat_map(|&code| std::iter::repeat_n(code, 1 + usize::from(code == b'"')));
                it.text.extend([b'"'].into_iter().chain(doubled).chain([b'"']));
            }
            Token::Code(code) => {
                let word = token::spelling(code).unwrap_or_default();
                it.percents.extend((is_flexible && word.starts_with('%')).then_some(at));
                it.text.extend((it.ends_with_name && word.starts_with(char::is_alphabetic)).then_some(b' '));
                it.text.extend(word.bytes());
            }
            Token::Raw(text) => it.text.extend(text),
        }
        it.ends_with_name = matches!(token, Token::Name(name) if names.get(name).kind != NameKind::String);
        it.ends_with_quote = matches!(token, Token::Literal(..));
    }
    it
}

/// Where both are as long, the dot is better: it keeps the keyword apart from a name.
fn abbreviation(keyword: Keyword) -> String {
    let full = keyword.text();
    let mut shorter = (1..full.len()).map(|length| format!("{}.", &full[..length]));
    shorter.find(|text| Keyword::starting(text) == Some((keyword, text.len()))).unwrap_or_else(|| full.to_owned())
}

/// The shortest text that the original reads as this number.
pub fn number(value: Number) -> String {
    let printed = value.to_string();
    let (mantissa, exponent) = printed.split_once('E').unwrap_or((&printed, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let digits = all.trim_matches('0');
    let zeros = all.len() - all.trim_end_matches('0').len();
    let power = exponent.parse::<isize>().unwrap_or(0) - fraction.len() as isize + zeros as isize;
    let plain = match (usize::try_from(power), digits.len().checked_add_signed(power)) {
        (Ok(zeros), _) => format!("{digits}{}", "0".repeat(zeros)),
        (_, Some(point)) => format!("{}.{}", &digits[..point], &digits[point..]),
        _ => format!(".{digits:0>width$}", width = power.unsigned_abs()),
    };
    let reads_back = |text: &String| Number::parse(text.as_bytes()) == Some((value, text.len()));
    let texts = [plain, format!("{digits}E{power}"), printed.clone()];
    texts.into_iter().filter(reads_back).min_by_key(String::len).unwrap_or(printed)
}

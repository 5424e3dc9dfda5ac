//! Variables and memory, as the protocol shows them.

use std::ops::RangeInclusive;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tbc_runtime::shared::{Number, address, atascii};

use super::snapshot::{NUMBER_SIZE, Snapshot, Variable};

type Answer<T = Value> = Result<T, String>;

/// Reading these could change the run.
const REGISTERS: RangeInclusive<u16> = 0xD000..=0xD7FF;
/// So many elements stand beside an array's name.
const PREVIEW: u16 = 8;

/// What has children. The protocol knows each by a number.
#[derive(Clone, Copy)]
enum Parent {
    Variables,
    Locations,
    /// By the index of its name.
    Array(usize),
    Row(usize, u16),
}

impl Parent {
    fn reference(self) -> u64 {
        match self {
            Self::Variables => 1,
            Self::Locations => 2,
            Self::Array(index) => (index as u64 + 1) << 16,
            Self::Row(index, row) => Self::Array(index).reference() + u64::from(row) + 1,
        }
    }

    fn of(reference: u64) -> Self {
        match (reference >> 16, reference as u16) {
            (0, 2) => Self::Locations,
            (0, _) => Self::Variables,
            (array, 0) => Self::Array(array as usize - 1),
            (array, row) => Self::Row(array as usize - 1, row - 1),
        }
    }
}

pub fn scopes() -> Value {
    json!({"scopes": [
        {"name": "Variables", "variablesReference": Parent::Variables.reference(), "expensive": false},
        {"name": "Memory", "variablesReference": Parent::Locations.reference(), "expensive": false},
    ]})
}

fn plain(value: impl ToString) -> Value {
    json!({"value": value.to_string(), "variablesReference": 0})
}

fn with(mut shown: Value, field: &str, value: impl Into<Value>) -> Value {
    shown[field] = value.into();
    shown
}

fn at(shown: Value, address: u16) -> Value {
    with(shown, "memoryReference", format!("0x{address:04X}"))
}

/// As it could be written in a listing.
fn string(snapshot: &Snapshot, start: u16, len: u16) -> Value {
    let character = |offset| match snapshot.byte(start.wrapping_add(offset)) {
        b'"' => "\"\"".to_owned(),
        b'\\' => "\\\\".to_owned(),
        code if code != atascii::EOL && atascii::to_char(code) == char::from(code) => char::from(code).to_string(),
        code => format!("\\{code:02X}"),
    };
    at(plain(format!("\"{}\"", (0..len).map(character).collect::<String>())), start)
}

fn element_address(start: u16, columns: u16, row: u16, column: u16) -> u16 {
    start.wrapping_add(row.wrapping_mul(columns).wrapping_add(column).wrapping_mul(NUMBER_SIZE))
}

fn numbers(snapshot: &Snapshot, start: u16, count: u16, parent: Parent) -> Value {
    let first = (0..count.min(PREVIEW)).map(|index| snapshot.number(element_address(start, 1, index, 0)).to_string());
    let text = first.chain((count > PREVIEW).then(|| "...".to_owned())).collect::<Vec<_>>().join(", ");
    at(json!({"value": text, "variablesReference": parent.reference(), "indexedVariables": count}), start)
}

fn show(snapshot: &Snapshot, index: usize, variable: Variable) -> Value {
    match variable {
        Variable::Number(value) => plain(value),
        Variable::WithoutDim => plain("no DIM yet"),
        Variable::String { start, len, capacity } => {
            with(string(snapshot, start, len), "type", format!("{len} of {capacity} characters"))
        }
        Variable::Array { start, rows, columns: 1 } => numbers(snapshot, start, rows, Parent::Array(index)),
        Variable::Array { start, rows, columns } => {
            let (size, reference) = (format!("{rows} by {columns}"), Parent::Array(index).reference());
            at(json!({"value": size, "variablesReference": reference, "indexedVariables": rows}), start)
        }
    }
}

pub fn children(snapshot: &Snapshot, arguments: &Value) -> Answer {
    let parent = Parent::of(arguments["variablesReference"].as_u64().unwrap_or(0));
    let all: Vec<(String, Value)> = match parent {
        Parent::Variables => {
            let named = |(index, name): (usize, &String)| {
                Some((name.replace('(', "()"), show(snapshot, index, snapshot.variable(index)?)))
            };
            let mut all: Vec<_> = snapshot.names.iter().enumerate().filter_map(named).collect();
            all.sort_by(|one, other| one.0.cmp(&other.0));
            all
        }
        Parent::Locations => {
            let named =
                |at: u16| Some((format!("{} ({at})", address::name(at)?), self::at(plain(snapshot.byte(at)), at)));
            [("frame".to_owned(), plain(snapshot.frame))]
                .into_iter()
                .chain((0..address::LBUFF).filter_map(named))
                .collect()
        }
        Parent::Array(_) | Parent::Row(..) if arguments["filter"] == "named" => Vec::new(),
        Parent::Array(index) | Parent::Row(index, _) => {
            let Some(Variable::Array { start, rows, columns }) = snapshot.variable(index) else {
                return Err("that is not an array".to_owned());
            };
            let (name, address) = (&snapshot.names[index], |row, column| element_address(start, columns, row, column));
            let element = |row, column| plain(snapshot.number(address(row, column)));
            match parent {
                Parent::Row(_, row) => {
                    (0..columns).map(|column| (format!("{name}{row},{column})"), element(row, column))).collect()
                }
                _ if columns == 1 => (0..rows).map(|row| (format!("{name}{row})"), element(row, 0))).collect(),
                _ => (0..rows)
                    .map(|row| {
                        (format!("{name}{row},)"), numbers(snapshot, address(row, 0), columns, Parent::Row(index, row)))
                    })
                    .collect(),
            }
        }
    };
    let count = |name| arguments[name].as_u64().filter(|&count| count > 0).map(|count| count as usize);
    let page = all.into_iter().skip(count("start").unwrap_or(0)).take(count("count").unwrap_or(usize::MAX));
    Ok(json!({"variables": page.map(|(name, shown)| with(shown, "name", name)).collect::<Value>()}))
}

/// Looks up a name, with any subscripts, or a PEEK or DPEEK. It works nothing out.
pub fn evaluate(snapshot: &Snapshot, procedure: Option<&str>, text: &str) -> Answer {
    const LONGEST: usize = 200;
    if text.len() > LONGEST {
        return Err(format!("a name with its subscripts has at most {LONGEST} characters"));
    }
    let shown = Lookup { snapshot, procedure }.value(&text.to_ascii_uppercase().replace(' ', ""))?;
    let result = shown["value"].clone();
    Ok(with(shown, "result", result))
}

struct Lookup<'a> {
    snapshot: &'a Snapshot,
    /// Its own variables come first.
    procedure: Option<&'a str>,
}

impl Lookup<'_> {
    fn find(&self, name: &str) -> Option<(usize, Variable)> {
        let own = self.procedure.map(|procedure| format!("{procedure}_{name}"));
        let spelled = |wanted: &str| {
            (0..)
                .zip(&self.snapshot.names)
                .filter(|(_, it)| *it == wanted)
                .find_map(|(index, _)| Some((index, self.snapshot.variable(index)?)))
        };
        own.and_then(|own| spelled(&own)).or_else(|| spelled(name))
    }

    fn location(name: &str) -> Option<u16> {
        (0..=u16::MAX).find(|&at| address::name(at) == Some(name) || address::name_when_read(at) == Some(name))
    }

    fn value(&self, text: &str) -> Answer {
        let unknown = || format!("{text} is not a variable, an element, a location's name, or PEEK or DPEEK of one");
        let Some((name, inside)) =
            text.strip_suffix(')').and_then(|text| text.split_once('(')).filter(|it| !it.1.is_empty())
        else {
            let name = text.trim_end_matches("()");
            return match self.find(name).filter(|_| name == text).or_else(|| self.find(&format!("{name}("))) {
                Some((index, variable)) => Ok(show(self.snapshot, index, variable)),
                None => self.peek(Self::location(text).ok_or_else(unknown)?, |at| self.snapshot.byte(at).into()),
            };
        };
        let mut depth = 0;
        let parts = inside.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        let operands = parts.map(|part| self.word(part)).collect::<Answer<Vec<_>>>()?;
        let variable =
            self.find(&if name.ends_with('$') { name.to_owned() } else { format!("{name}(") }).map(|it| it.1);
        let outside = || Err(format!("{text} is outside {name}"));
        match (name, variable, &operands[..]) {
            ("PEEK", _, &[address]) => self.peek(address, |at| self.snapshot.byte(at).into()),
            ("DPEEK", _, &[address]) => self.peek(address, |at| self.snapshot.word(at)),
            (_, Some(Variable::Array { start, rows, columns }), &[row, ref rest @ ..]) if rest.len() < 2 => {
                match rest.first().copied().unwrap_or(0) {
                    column if row < rows && column < columns => {
                        Ok(plain(self.snapshot.number(element_address(start, columns, row, column))))
                    }
                    _ => outside(),
                }
            }
            (_, Some(Variable::String { start, len, .. }), &[first, ref rest @ ..]) if rest.len() < 2 => {
                match rest.first().copied().unwrap_or(len) {
                    last if (1..=last).contains(&first) && last <= len => {
                        Ok(string(self.snapshot, start.wrapping_add(first - 1), last - first + 1))
                    }
                    _ => outside(),
                }
            }
            (_, Some(Variable::WithoutDim), _) => Err(format!("{name} has had no DIM")),
            _ => Err(unknown()),
        }
    }

    /// A subscript or an address.
    fn word(&self, text: &str) -> Answer<u16> {
        let written = text.strip_prefix('$').map_or(text.parse(), |digits| u16::from_str_radix(digits, 16)).ok();
        if let Some(word) = written.or_else(|| Self::location(text).filter(|_| self.find(text).is_none())) {
            return Ok(word);
        }
        let shown = self.value(text)?;
        let value = Number::parse(shown["value"].as_str().unwrap_or_default().as_bytes());
        value.and_then(|(value, _)| value.to_word()).ok_or_else(|| format!("{text} is not from 0 to 65535"))
    }

    fn peek(&self, address: u16, read: impl Fn(u16) -> u16) -> Answer {
        if REGISTERS.contains(&address) {
            return Err(format!("{address} is a chip's register, and reading it could change the run"));
        }
        Ok(at(plain(read(address)), address))
    }
}

pub fn read_memory(snapshot: &Snapshot, arguments: &Value) -> Answer {
    let reference =
        arguments["memoryReference"].as_str().and_then(|it| u16::from_str_radix(it.strip_prefix("0x")?, 16).ok());
    let start =
        i64::from(reference.ok_or("that is not an address")?).saturating_add(arguments["offset"].as_i64().unwrap_or(0));
    let end = start.saturating_add(arguments["count"].as_i64().unwrap_or(0).max(0));
    let [start, end] = [start, end].map(|address| address.clamp(0, snapshot.memory.len() as i64) as usize);
    Ok(json!({"address": format!("0x{start:04X}"), "data": BASE64_STANDARD.encode(&snapshot.memory[start..end])}))
}

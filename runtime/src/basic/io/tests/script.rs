//! Runs I/O statements whose operands are constants, written as in BASIC.

use crate::basic::math::Number;
use crate::basic::{Atari, Channel, EDITOR, Text, channel};
use crate::cost::devices as cost;
use crate::error::Flow;

/// Splits at separators that are outside quotes.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let mut is_quoted = false;
    let is_separator = |character| {
        is_quoted ^= character == '"';
        !is_quoted && separators.contains(&character)
    };
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty()).collect()
}

fn literal(operand: &str) -> Text {
    Text::Fixed(operand.trim_matches('"').to_owned().leak().as_bytes())
}

/// A variable stands for 5.
fn number(operand: &str) -> Number {
    Number::parse(operand.trim_start_matches('%').as_bytes()).map_or(Number::whole(5), |(number, _)| number)
}

impl Atari<'_> {
    /// Runs statements that are joined by colons.
    pub(super) fn script(&mut self, statements: &str) -> Flow {
        split(statements, &[':']).into_iter().try_for_each(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &str) -> Flow {
        let (keyword, rest) = statement.split_once(' ').unwrap_or((statement, ""));
        let mut operands = split(rest, &[',', ';']);
        let named = operands.iter().position(|operand| operand.starts_with('#')).map(|at| operands.remove(at));
        let to = named.map_or(Ok(EDITOR), |operand| channel(number(&operand[1..])))?;
        let n = |index: usize| number(operands[index]);
        let text = || literal(operands[operands.len() - 1]);
        match (keyword, operands.len()) {
            ("?", _) => self.print_items(to, &operands, rest),
            ("LPRINT", _) => {
                self.begin_lprint().and_then(|to| self.print_items(to, &operands, rest)).and(self.end_lprint())
            }
            ("POKE", _) => {
                self.os.write(n(0).to_int() as u16, n(1).to_int() as u8);
                Ok(())
            }
            ("PUT", _) => self.put(to, n(0)),
            ("%PUT", _) => self.put_number(to, n(0)),
            ("GET", _) if named.is_none() => self.get_key().map(drop),
            ("GET", _) => self.get(to).map(drop),
            ("BPUT", _) => self.bput(to, n(0), n(1)),
            ("BGET", _) => self.bget(to, n(0), n(1)),
            ("OPEN", _) => self.open(to, n(0), n(1), text()),
            ("XIO", _) => self.xio(n(0), to, n(1), n(2), text()),
            ("CLOSE", _) if named.is_none() => self.close_all(),
            ("CLOSE", _) => self.close(to),
            ("STATUS", _) => self.status(to).map(drop),
            ("POINT", _) => self.point(to, n(0), n(1)),
            ("DIR", _) => self.dir(text()),
            ("LOCK", _) => self.lock(text()),
            ("UNLOCK", _) => self.unlock(text()),
            ("RENAME", _) => self.rename(text()),
            ("DELETE", _) => self.delete(text()),
            ("BLOAD", _) => self.bload(text()),
            ("GRAPHICS", _) => self.graphics(n(0)),
            ("CLS", _) => self.cls(to),
            ("COLOR", _) => self.color(n(0)),
            ("FCOLOR", _) => self.fcolor(n(0)),
            ("SETCOLOR", _) => self.setcolor(n(0), n(1), n(2)),
            ("POSITION", _) => self.position(n(0), n(1)),
            ("PLOT", _) => self.plot(n(0), n(1)),
            ("DRAWTO", _) => self.drawto(n(0), n(1)),
            ("FILLTO", _) => self.fillto(n(0), n(1)),
            ("LOCATE", _) => self.locate(n(0), n(1)).map(drop),
            ("PAINT", _) => self.paint(n(0), n(1)),
            ("CIRCLE", 3) => self.circle(n(0), n(1), n(2)),
            ("CIRCLE", _) => self.ellipse(n(0), n(1), n(2), n(3)),
            ("TEXT", _) if rest.ends_with('"') => self.text(n(0), n(1), text()),
            ("TEXT", _) => self.text(n(0), n(1), n(2)),
            ("SOUND" | "DSOUND", 0) => self.silence(),
            ("SOUND", _) => self.sound(n(0), n(1), n(2), n(3)),
            ("DSOUND", _) => self.dsound(n(0), n(1), n(2), n(3)),
            _ => panic!("a script cannot run {statement}"),
        }
    }

    fn print_items(&mut self, to: Channel, items: &[&str], written: &str) -> Flow {
        self.os.spend(cost::PRINT_STATEMENT + if to == EDITOR { 0 } else { cost::PRINT_CHANNEL });
        self.reset_tabs();
        for item in items {
            if item.starts_with('"') { self.print(to, literal(item)) } else { self.print(to, number(item)) }?;
        }
        match written.chars().last() {
            Some(';') => Ok(()),
            Some(',') => self.tab(to),
            _ => self.new_line(to),
        }
    }
}

//! Results and cycles recorded on the original interpreter.

use std::fs;

use crate::basic::math::*;
use crate::cost::arithmetic as cost;
use crate::error::{ErrorCode, Flow, Stop};
use crate::number::meter;

fn rows(table: &str) -> Vec<Vec<String>> {
    let path = format!("{}/../tests/cases/{table}", env!("CARGO_MANIFEST_DIR"));
    let text = fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

/// The result of an operator or function, and the cycles that the compiler spends for it.
fn apply(operation: &str, a: Number, b: Number, angle: Angle) -> Option<(Flow<Number>, u32)> {
    Some(match operation {
        "+" => ((a + b).ok(), cost::ADD),
        "-" => ((a - b).ok(), cost::SUBTRACT),
        "*" => ((a * b).ok(), cost::MULTIPLY),
        "/" => ((a / b).ok(), cost::DIVIDE),
        "^" => (power(a, b), cost::POWER),
        "DIV" => (quotient(a, b), cost::DIV),
        "MOD" => (modulo(a, b), cost::MOD),
        "INT" => (Ok(a.floor()), cost::INT),
        "TRUNC" => (Ok(a.trunc()), cost::TRUNC),
        "FRAC" => (Ok(a.frac()), cost::FRAC),
        "SQR" => (sqr(a), cost::SQR),
        "EXP" => (exp(a), cost::EXP),
        "LOG" => (log(a), cost::LOG),
        "CLOG" => (clog(a), cost::CLOG),
        "SIN" => (sin(a, angle), cost::SIN),
        "COS" => (cos(a, angle), cost::COS),
        "ATN" => (atn(a, angle), cost::ATN),
        _ => return None,
    })
}

fn from_hex(hex: &str) -> Number {
    let [_, _, bytes @ ..] = u64::from_str_radix(hex, 16).unwrap_or(0).to_be_bytes();
    Number::from_bytes(bytes)
}

fn result_of(operation: &str, a: &str, b: &str) -> String {
    let angle = if operation.ends_with("-DEG") { Angle::Degrees } else { Angle::Radians };
    let result = match operation.trim_end_matches("-DEG").trim_end_matches("-RAD") {
        "STR$" => return from_hex(a).to_string(),
        "VAL" => Number::parse(a.as_bytes()).map(|(number, _)| number).ok_or(ErrorCode::NOT_A_NUMBER.into()),
        operation => apply(operation, from_hex(a), from_hex(b), angle).expect("a known operation").0,
    };
    match result {
        Ok(number) => number.to_bytes().map(|byte| format!("{byte:02X}")).concat(),
        Err(Stop::Error(code)) => format!("error {}", code.0),
        Err(stop) => format!("{stop:?}"),
    }
}

#[test]
fn every_result_is_the_originals() {
    let rows = rows("numbers.tsv");
    assert_eq!(rows.len(), 2969);
    let results = rows.iter().map(|row| (row, result_of(&row[0], &row[1], &row[2])));
    let wrong: Vec<_> = results.filter(|(row, ours)| row[3] != *ours).map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// Our cycles for a statement of the form `X=A op B` or `X=F(A)`.
fn cycles_of(setup: &str, statement: &str) -> Option<u64> {
    const COPY: u64 = 907;
    const VARIABLE_BEYOND_CONSTANT: u64 = 45;
    let value = |name| setup.split(':').find_map(|part| Some(Number::parse(part.strip_prefix(name)?.as_bytes())?.0));
    let expression = statement.strip_prefix("X=")?;
    let (operation, b, operands) = match expression.strip_suffix("(A)") {
        Some(function) => (function, Number::ZERO, COPY),
        None => (expression.strip_prefix('A')?.strip_suffix('B')?, value("B=")?, COPY + VARIABLE_BEYOND_CONSTANT),
    };
    let angle = if setup.starts_with("DEG") { Angle::Degrees } else { Angle::Radians };
    meter::take();
    let (_, spent) = apply(operation.trim(), value("A=")?, b, angle)?;
    Some(operands + u64::from(spent) + meter::take())
}

#[test]
fn cycles_are_close_to_the_originals() {
    let mut errors = Vec::new();
    for row in rows("timing/statements.tsv") {
        let Some(ours) = cycles_of(&row[0], &row[1]) else { continue };
        let error = ours as f64 / row[2].parse::<f64>().expect("a count of cycles") - 1.0;
        println!("{row:?}: {ours} ({:+.1}%)", 100.0 * error);
        errors.push(error.abs());
    }
    errors.sort_by(f64::total_cmp);
    assert_eq!(errors.len(), 115);
    let (median, worst) = (errors[errors.len() / 2], errors[errors.len() - 1]);
    assert!(median < 0.015 && worst < 0.17, "median {median}, worst {worst}");
}

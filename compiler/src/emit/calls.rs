//! Writes calls of the runtime, and the actions that are made of them.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use tbc_runtime::shared::{Frame, address};

use super::block::Block;
use super::code::{Code, Type};
use super::expr::arithmetic;
use super::names::Constant;
use super::{Emitter, literals};
use crate::ir::{Access, Action, Expr, Lending, Local, Op, Origin, Role, Service, Word, Yields};
use crate::syntax::{Binary, NameId};

pub fn frame(frame: Frame) -> TokenStream {
    let variant = format_ident!("{frame:?}");
    quote!(Frame::#variant)
}

fn local(local: Local) -> TokenStream {
    match local {
        Local::Stream => quote!(stream),
        Local::Place => quote!(place),
    }
}

impl Emitter<'_> {
    pub(super) fn action(&mut self, action: &Action, block: &mut Block) {
        let statement = match action {
            Action::Assign(name, value) => self.assignment(*name, value),
            Action::Dimension(name, array) => {
                let field = self.field(*name, false);
                self.expr(array).statement(|array| quote!(#field = #array;))
            }
            Action::Bind(name, value) => {
                let name = local(*name);
                self.expr(value).statement(|value| quote!(let #name = #value;))
            }
            Action::ClearVariables => quote!(*v = Variables::default();),
            Action::Do(call) => self.expr(call).statement(|call| quote!(#call;)),
        };
        block.statement(action.expr().and_then(|expr| self.export_for(expr)).unwrap_or_default());
        match action {
            Action::Assign(_, value) if self.program.can_precede_mark(value) => block.aside(statement),
            _ => block.statement(statement),
        }
        if self.program.value_table.is_read_after(action) {
            block.statement(quote!(atari.import(v);));
        }
    }

    pub(super) fn export_for(&self, expr: &Expr) -> Option<TokenStream> {
        self.program.value_table.is_filled_for(expr).then(|| quote!(atari.export(v);))
    }

    pub(super) fn word(&mut self, word: &Word, origin: Option<&Origin>) -> Code {
        let tokens = match word {
            Word::Literal(text, address) => {
                let mut text = literals::text(text);
                if let Some(Origin::Defined(name)) = origin {
                    let written = text.to_string();
                    let kind = if written.starts_with('b') { quote!(&[u8]) } else { quote!(&str) };
                    text = self.names.constant(Constant::Defined(name.to_uppercase(), written), name, kind, text);
                }
                address.map(literals::hex).map_or(text.clone(), |address| quote!(literal_at(#address, #text)))
            }
            Word::Mutable(name) => {
                let variable = self.variable(*name);
                quote!(&mut #variable)
            }
            Word::Frame(kind) => frame(*kind),
            Word::Flag(flag) => quote!(#flag),
            Word::Editor => quote!(EDITOR),
            Word::Screen => quote!(SCREEN),
            Word::Local(name) => local(*name),
            named => self.names.word(named).unwrap_or_default(),
        };
        Code::atom(Type::Other, tokens)
    }

    /// An array access or a call of a service.
    pub(super) fn call(&mut self, expr: &Expr) -> Code {
        match expr.op {
            Op::Call(Service::CallRust) => self.call_rust(&expr.operands),
            Op::Call(service) => self.service(service, expr),
            Op::Element(name) => self.element(name, &expr.operands, false),
            Op::SetElement(name) => self.element(name, &expr.operands, true),
            _ => Code::atom(Type::Other, TokenStream::new()),
        }
    }

    /// The value to set, if any, is the last of the operands.
    fn element(&mut self, name: NameId, operands: &[Expr], sets: bool) -> Code {
        let has_column = operands.len() - usize::from(sets) > 1;
        let (suffix, names): (_, &[_]) =
            if has_column { ("_2d", &["row", "column", "value"]) } else { ("", &["row", "value"]) };
        let operands: Vec<_> = operands.iter().collect();
        let codes = checked(&operands, operands.iter().map(|operand| self.expr(operand)).collect(), !has_column);
        let conflicts = |operand: &&Expr| {
            self.program.value_table.is_lent_within(operand) || sets && operand.access() >= Access::Changes
        };
        let last_conflict = operands.iter().rposition(conflicts);
        let (prelude, arguments) = hoist(&operands, codes, |index| self.names.temporary(names[index]), last_conflict);
        let (field, method) = (self.field(name, true), format_ident!("{}{suffix}", if sets { "set" } else { "at" }));
        let call = if sets {
            quote!(atari.#method(&#field, #(#arguments),*)?)
        } else {
            quote!(#field.#method(#(#arguments),*)?)
        };
        Code { prelude, ..Code::atom(Type::Number, call) }
    }

    /// The function's type is spelled out where it is named, so that rustc reports a wrong one in the user's terms.
    fn call_rust(&mut self, operands: &[Expr]) -> Code {
        let [Expr { op: Op::Word(Word::Bound(label)), .. }, parameters @ ..] = operands else {
            unreachable!("the PROC comes first")
        };
        let (mut prelude, mut arguments, mut kinds) = (vec![], vec![], vec![]);
        for (index, parameter) in parameters.iter().enumerate() {
            let (name, code) = (self.names.temporary(&format!("argument_{}", index + 1)), self.expr(parameter));
            let (value, argument, kind) = match code.kind {
                Type::Other => (quote!(atari.to_bytes(#code)?), quote!(&#name), quote!(&[u8])),
                _ => (code.decimal().then(Type::Other, quote!(to_f64())).tokens, quote!(#name), quote!(f64)),
            };
            prelude.push(quote!(let #name = #value;));
            arguments.push(argument);
            kinds.push(kind);
        }
        let path = self.unit.bindings.procedures[label].parse().expect("the path has been checked");
        let kind = quote!(fn(&mut Basic #(, #kinds)*) -> Result<(), BasicError>);
        let function =
            self.names.constant(Constant::Bound(*label), &format!("PROC_{}", self.names.text(*label)), kind, path);
        let call = if arguments.is_empty() { function } else { quote!(|basic| #function(basic, #(#arguments),*)) };
        Code { prelude, ..Code::atom(Type::Other, quote!(atari.call_rust(#call)?)) }
    }

    fn service(&mut self, service: Service, expr: &Expr) -> Code {
        let operands: Vec<_> = expr.operands.iter().collect();
        let codes =
            operands.iter().enumerate().map(|(index, operand)| self.argument(service, index, operand)).collect();
        let codes: Vec<_> = checked(&operands, codes, service.takes_address(0));
        let last_conflict = operands.iter().rposition(|operand| operand.access() >= Access::Changes);
        let last_conflict = last_conflict.filter(|_| service.access() != Access::None);
        let (prelude, arguments) = match (service, last_conflict) {
            (Service::Usr, None) => (vec![], vec![quote!(&[#(#codes),*])]),
            (Service::Usr, Some(_)) => (vec![quote!(let arguments = [#(#codes),*];)], vec![quote!(&arguments)]),
            _ => hoist(&operands, codes, |index| self.names.temporary(service.parameters()[index]), last_conflict),
        };
        let method = format_ident!("{}", service.method());
        let call = match (service.access(), self.program.value_table.lending(expr)) {
            (Access::None, _) => quote!(#method(#(#arguments),*)),
            (_, Lending::Always) => quote!(atari.#method(#(#arguments,)* v)),
            (_, Lending::ForAddress) => {
                let method = format_ident!("{method}_any");
                quote!(atari.#method(#(#arguments),*, v))
            }
            (_, Lending::No) => quote!(atari.#method(#(#arguments),*)),
        };
        let kind = match service.yields() {
            Yields::Whole(_) => Type::Int,
            Yields::Number => Type::Number,
            Yields::Truth => Type::Bool,
            Yields::Nothing | Yields::Other => Type::Other,
        };
        Code { prelude, ..Code::atom(kind, if service.can_fail() { quote!(#call?) } else { call }) }
    }

    fn argument(&mut self, service: Service, index: usize, operand: &Expr) -> Code {
        match service {
            Service::Until => Code { kind: Type::Other, ..self.condition(operand, true) },
            Service::Usr => self.expr(operand).value().decimal(),
            _ if service.takes_address(index) => self.address(operand, service.role(index) == Role::Source),
            _ => self.expr(operand),
        }
    }

    /// An address, by its name if it has one, or from the named address that it is an offset to.
    fn address(&mut self, address: &Expr, is_read: bool) -> Code {
        // A smaller number in a sum is more likely an offset.
        const LEAST_BASE: i64 = 512;
        let number = address.constant().and_then(|it| u16::try_from(it.as_whole()?).ok());
        let name = number.filter(|_| address.origin.is_none()).and_then(if is_read {
            address::name_when_read
        } else {
            address::name
        });
        let mut term = |term: &Expr| match term.constant() {
            Some(offset) if offset < LEAST_BASE => self.expr(term),
            _ => self.address(term, is_read),
        };
        match (number.zip(name), &address.op, &address.operands[..]) {
            (Some((number, name)), ..) => Code::atom(Type::Int, self.names.address(number, name)),
            (_, Op::Binary(Binary::Add), [a, b]) => arithmetic(address, Binary::Add, term(a), term(b)),
            (_, Op::Binary(Binary::Subtract), [a, b]) => arithmetic(address, Binary::Subtract, term(a), self.expr(b)),
            _ => self.expr(address),
        }
    }
}

/// Checks arguments for overflow. A first one that the callee turns into an address or a subscript is checked by that,
/// which is soon enough if the others do nothing.
fn checked(operands: &[&Expr], codes: Vec<Code>, checks_first: bool) -> Vec<Code> {
    let skips_first = checks_first && operands[1..].iter().all(|operand| operand.is_inert());
    codes
        .into_iter()
        .enumerate()
        .map(|(index, code)| if index == 0 && skips_first { code.numeric() } else { code.value() })
        .collect()
}

/// An argument cannot borrow what its call has borrowed, so such a one is worked out beforehand, and to keep the order
/// so are those before it that do anything.
fn hoist(
    operands: &[&Expr],
    codes: Vec<Code>,
    mut name_of: impl FnMut(usize) -> Ident,
    last: Option<usize>,
) -> (Vec<TokenStream>, Vec<TokenStream>) {
    let mut prelude = vec![];
    let can_set_variables = |operand: &&Expr| operand.any(&mut |expr| expr.op == Op::Call(Service::Usr));
    let mut argument = |(index, code): (usize, Code)| {
        let operand = operands[index];
        let may_change = operand.any(&mut |expr| matches!(expr.op, Op::Scalar(_)))
            && operands[index + 1..].iter().any(can_set_variables);
        let is_plain = operand.is_inert() && operand.access() == Access::None && !may_change;
        if last.is_none_or(|last| index > last) || is_plain {
            return quote!(#code);
        }
        let name = name_of(index);
        // The first may spill its own prelude, since there is no earlier name that it could hide.
        prelude.push(if prelude.is_empty() {
            code.statement(|value| quote!(let #name = #value;))
        } else {
            quote!(let #name = #code;)
        });
        quote!(#name)
    };
    let arguments = codes.into_iter().enumerate().map(&mut argument).collect();
    (prelude, arguments)
}

//! Writes calls of the runtime, and the actions that are made of them.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use tbc_runtime::shared::{Frame, address};

use super::code::{Code, Type};
use super::names::Constant;
use super::{Emitter, literals};
use crate::ir::{Access, Action, Expr, Lending, Local, Op, Role, Service, Word, Yields};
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
    pub(super) fn action(&mut self, action: &Action) -> TokenStream {
        let statement = match action {
            Action::Assign(name, value) => self.assignment(*name, value),
            Action::Dimension(name, array) => {
                let field = self.names.field(*name).clone();
                self.expr(array).statement(|array| quote!(v.#field = #array;))
            }
            Action::Bind(name, value) => {
                let name = local(*name);
                self.expr(value).statement(|value| quote!(let #name = #value;))
            }
            Action::ClearVariables => quote!(*v = Variables::default();),
            Action::Do(call) => self.expr(call).statement(|call| quote!(#call;)),
        };
        let export = action.expr().and_then(|expr| self.export_for(expr));
        let import = self.program.value_table.is_read_after(action).then(|| quote!(atari.import(v);));
        quote!(#export #statement #import)
    }

    pub(super) fn export_for(&self, expr: &Expr) -> Option<TokenStream> {
        self.program.value_table.is_filled_for(expr).then(|| quote!(atari.export(v);))
    }

    fn assignment(&mut self, name: NameId, value: &Expr) -> TokenStream {
        let target = self.variable(name);
        let code = self.expr(value);
        if let (Op::Binary(op @ (Binary::Add | Binary::Subtract)), [first, second]) = (&value.op, &value.operands[..])
            && first.op == Op::Scalar(name)
            && code.kind == target.kind
            && !self.program.value_table.is_lent_within(second)
        {
            let operator = if *op == Binary::Add { quote!(+=) } else { quote!(-=) };
            return self.expr(second).numeric().statement(|second| quote!(#target #operator #second;));
        }
        if code.tokens.to_string() == target.tokens.to_string() {
            return TokenStream::new();
        }
        let code = if target.kind == Type::Int { code.int() } else { code.value().decimal() };
        code.statement(|value| quote!(#target = #value;))
    }

    pub(super) fn word(&mut self, word: &Word) -> Code {
        let tokens = match word {
            Word::Literal(text, None) => literals::text(text),
            Word::Literal(text, Some(address)) => {
                let (address, text) = (literals::hex(*address), literals::text(text));
                quote!(literal_at(#address, #text))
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
            Op::Call(service) => self.service(service, expr),
            Op::Element(name) => self.element(name, "at", &expr.operands, None),
            Op::SetElement(name) => {
                let (subscripts, value) = expr.operands.split_at(expr.operands.len() - 1);
                self.element(name, "set", subscripts, value.first())
            }
            _ => Code::atom(Type::Other, TokenStream::new()),
        }
    }

    fn element(&mut self, name: NameId, method: &str, subscripts: &[Expr], value: Option<&Expr>) -> Code {
        let (suffix, names): (_, &[_]) =
            if subscripts.len() == 1 { ("", &["row", "value"]) } else { ("_2d", &["row", "column", "value"]) };
        let operands: Vec<_> = subscripts.iter().chain(value).collect();
        let codes = operands.iter().map(|operand| self.expr(operand)).collect();
        let codes = checked(&operands, codes, subscripts.len() == 1);
        let last_conflict = operands.iter().rposition(|operand| self.program.value_table.is_lent_within(operand));
        let (prelude, arguments) = hoist(&operands, codes, names, last_conflict);
        let (field, method) = (self.names.field(name), format_ident!("{method}{suffix}"));
        Code { prelude, ..Code::atom(Type::Number, quote!(v.#field.#method(#(#arguments),*)?)) }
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
            _ => hoist(&operands, codes, service.parameters(), last_conflict),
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
        let number = address.constant().and_then(|it| u16::try_from(it.as_whole()?).ok());
        let name = number.and_then(if is_read { address::name_when_read } else { address::name });
        match (number.zip(name), &address.op, &address.operands[..]) {
            (Some((number, name)), ..) => Code::atom(Type::Int, self.names.constant(Constant::Address(number, name))),
            // A small number before a plus is more likely an offset.
            (_, Op::Binary(Binary::Add), [base, offset]) if base.constant().is_some_and(|base| base >= 512) => {
                let base = self.address(base, is_read);
                self.arithmetic(address, Binary::Add, base, offset)
            }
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
    names: &[&str],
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
        let name = format_ident!("{}", names[index]);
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

//! Writes variables in their three forms: constants, locals and fields.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::block::Block;
use super::code::{Code, Level, Shape, Type};
use super::locals::Held;
use super::names::Constant;
use super::regions::{Binding, Usage};
use super::structure::Counted;
use super::{Emitter, literals};
use crate::ir::{Access, Expr, NodeId, Op};
use crate::syntax::{Binary, NameId, Notation};

impl Emitter<'_> {
    pub(super) fn binding(&self, name: NameId) -> Option<Binding> {
        self.locals.binding(self.here?, name)
    }

    pub(super) fn local(&self, name: NameId) -> Ident {
        self.short_names.get(&name).unwrap_or(self.names.variable(name)).clone()
    }

    pub(super) fn field(&mut self, name: NameId, is_read: bool) -> TokenStream {
        *self.fields.entry(name).or_default() |= is_read;
        let field = self.names.variable(name);
        quote!(v.#field)
    }

    pub(super) fn variable(&mut self, name: NameId) -> Code {
        match self.locals.constants.get(&name) {
            Some(&setter) => self.constant_variable(name, setter),
            None => self.place(name, true),
        }
    }

    fn place(&mut self, name: NameId, is_read: bool) -> Code {
        let (is_whole, local) = (self.program.whole[usize::from(name.0)], self.local(name));
        match self.binding(name) {
            Some(binding) => Code::atom(Type::of_variable(binding.is_whole), quote!(#local)),
            None => Code { shape: Shape::Place, ..Code::atom(Type::of_variable(is_whole), self.field(name, is_read)) },
        }
    }

    fn constant_variable(&mut self, name: NameId, setter: NodeId) -> Code {
        let value = self.program.graph[setter].value_for(name).expect("its setter gives a constant its value");
        let (key, kind) = (Constant::Variable(name), Type::of_variable(value.range.get().is_int()));
        let tokens = self.names.known(&key).unwrap_or_else(|| {
            let value = self.expr(value).tokens;
            self.names.constant(key, self.names.text(name), kind.tokens(), value)
        });
        Code::atom(kind, tokens)
    }

    pub(super) fn zeroed(&mut self, Held { name, is_mut }: Held) -> TokenStream {
        let zero = self.expr(&Expr::int(0)).stored(self.program.whole[usize::from(name.0)]);
        self.declaration(name, is_mut, zero)
    }

    fn declaration(&self, name: NameId, is_mut: bool, value: Code) -> TokenStream {
        let (name, mutable) = (self.local(name), is_mut.then(|| quote!(mut)));
        let kind = (value.shape == Shape::Literal && self.has_wide_integers).then(|| quote!(: i64));
        value.statement(|value| quote!(let #mutable #name #kind = #value;))
    }

    pub(super) fn assignment(&mut self, name: NameId, value: &Expr) -> TokenStream {
        match self.binding(name) {
            _ if self.locals.constants.contains_key(&name) => return TokenStream::new(),
            Some(Binding { usage: Usage::Deferred | Usage::Counts { .. }, .. }) => return TokenStream::new(),
            Some(Binding { usage: Usage::Declares { is_mut }, is_whole }) => {
                let value = self.expr(value).stored(is_whole);
                return self.declaration(name, is_mut, value);
            }
            _ => {}
        }
        let (target, code) = (self.place(name, false), self.expr(value));
        if let Some(update) = self.update(name, &target, value).filter(|_| code.kind == target.kind) {
            return update;
        }
        if code.tokens.to_string() == target.tokens.to_string() {
            return TokenStream::new();
        }
        code.stored(target.kind == Type::Int).statement(|value| quote!(#target = #value;))
    }

    /// `+=` and the like.
    fn update(&mut self, name: NameId, target: &Code, value: &Expr) -> Option<TokenStream> {
        let (Op::Binary(op), [first, second]) = (&value.op, &value.operands[..]) else { return None };
        let is_bitwise = target.kind == Type::Int && value.works_on_words();
        let operator = match op {
            Binary::Add => quote!(+=),
            Binary::Subtract => quote!(-=),
            Binary::BitAnd if is_bitwise => quote!(&=),
            Binary::BitOr if is_bitwise => quote!(|=),
            Binary::BitXor if is_bitwise => quote!(^=),
            _ => return None,
        };
        let other = match (first.op == Op::Scalar(name), second.op == Op::Scalar(name) && *op != Binary::Subtract) {
            (true, _) => second,
            (false, true) if target.kind == Type::Int => first,
            _ => return None,
        };
        if self.program.value_table.is_lent_within(other) {
            return None;
        }
        let other = if target.kind == Type::Int { self.expr(other).int() } else { self.expr(other).numeric() };
        Some(other.statement(|other| quote!(#target #operator #other;)))
    }

    /// What a call passes for one of the function's parameters.
    pub(super) fn passed(&mut self, name: NameId) -> Code {
        let code = match (self.binding(name).map(|binding| binding.usage), self.here) {
            (Some(Usage::TakesFrom(setter)), Some(call @ (part, _))) => {
                self.here = Some((part, setter));
                let code = self.expr(self.program.graph[setter].value_for(name).expect("its setter has the value"));
                self.here = Some(call);
                code
            }
            _ => self.variable(name),
        };
        code.stored(self.program.whole[usize::from(name.0)])
    }

    /// The variable of a `for`, what it runs over, and the statement that keeps its field up to date if it needs one.
    pub(super) fn counting(&mut self, counted: Counted, block: &mut Block) -> (Ident, TokenStream, TokenStream) {
        let (opener, counting) = (&self.program.graph[counted.opener], self.plan.counting(counted.next));
        let given = |expr: &'_ Expr| if let Op::Scalar(name) = expr.op { opener.value_for(name) } else { None };
        let name = counting.variable;
        let binding = self.binding(name).expect("the variable of a `for` is a local");
        let bounds = [
            opener.value_for(name).expect("FOR sets its variable"),
            given(&counting.limit).unwrap_or(&counting.limit),
            given(&counting.step).unwrap_or(&counting.step),
        ];
        let range = self.range(bounds, binding.is_whole);
        let (range, local) = (block.head(range), self.local(name));
        let store = (binding.usage == Usage::Counts { is_stored: true }).then(|| {
            let value = Code::atom(Type::of_variable(binding.is_whole), quote!(#local));
            let (field, value) = (self.field(name, false), value.stored(self.program.whole[usize::from(name.0)]));
            quote!(#field = #value;)
        });
        (local, range, store.unwrap_or_default())
    }

    fn range(&mut self, [start, limit, step]: [&Expr; 3], is_whole: bool) -> Code {
        let (from, to) = (start.range.get(), limit.range.get());
        let first = self.expr(start).stored(is_whole);
        let first = if self.has_wide_integers { first.typed() } else { first };
        let last = if to.is_int() { self.expr(limit).int() } else { self.expr(limit).value() };
        let can_swap = [start, limit].iter().any(|it| it.is_inert() && it.access() == Access::None);
        let span = |low: &Code, high: &Code| [low.at(Level::Or), quote!(..=), high.at(Level::Or)].into_iter().collect();
        let stride = step.constant().and_then(|step| step.as_whole());
        // BASIC's loop runs at least once.
        let span: TokenStream =
            match stride.filter(|stride| is_whole && to.is_int() && stride.abs() <= i64::from(u16::MAX)) {
                Some(1..) if is_long_and_written_out(start, limit) => {
                    let (low, end) = (first.at(Level::Or), literals::int(to.low as i64 + 1));
                    quote!(#low..#end)
                }
                Some(1..) if from.high <= to.low => span(&first, &last),
                Some(..=-1) if from.low >= to.high && can_swap => span(&last, &first),
                _ if stride == Some(1) => return Code::atom(Type::Other, quote!(from_to(#first, #last))),
                _ => {
                    let step = self.expr(step).stored(is_whole);
                    return Code::atom(Type::Other, quote!(from_to_step(#first, #last, #step)));
                }
            };
        let stride = stride.unwrap_or(1);
        let size = literals::int(stride.abs());
        let (back, skip) = ((stride < 0).then(|| quote!(.rev())), (stride.abs() > 1).then(|| quote!(.step_by(#size))));
        Code::atom(Type::Other, if stride == 1 { span } else { quote!((#span) #back #skip) })
    }
}

/// Such a range is written half-open, as `0..320`. rustc makes a tighter loop of that than of `0..=319`.
fn is_long_and_written_out(start: &Expr, limit: &Expr) -> bool {
    const SHORT_SPAN: f64 = 100.0;
    matches!(limit.op, Op::Constant(_, Notation::Decimal))
        && limit.origin.is_none()
        && limit.range.get().low - start.range.get().high > SHORT_SPAN
}

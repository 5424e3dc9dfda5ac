//! A Rust expression, with what its surroundings need to know to use it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Bool,
    /// An `i64` below 1E10 in size.
    Int,
    Number,
    /// A `Number` that may be the marker for an overflow.
    Unchecked,
    Other,
}

/// Rust's precedence, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Or,
    And,
    Comparison,
    BitOr,
    BitAnd,
    Sum,
    Product,
    Prefix,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    /// `let` statements that have to come first.
    pub prelude: Vec<TokenStream>,
    pub tokens: TokenStream,
    pub kind: Type,
    pub level: Level,
}

impl Code {
    pub fn new(kind: Type, level: Level, tokens: TokenStream) -> Self {
        Self { prelude: vec![], tokens, kind, level }
    }

    pub fn atom(kind: Type, tokens: TokenStream) -> Self {
        Self::new(kind, Level::Atom, tokens)
    }

    /// The expression for a place that binds this tightly.
    pub fn at(&self, level: Level) -> TokenStream {
        if self.level < level && self.prelude.is_empty() { quote!((#self)) } else { quote!(#self) }
    }

    /// Builds on the expression, and keeps its prelude outside.
    fn wrap(self, kind: Type, level: Level, inner: Level, build: impl FnOnce(TokenStream) -> TokenStream) -> Self {
        let tokens = build(Self::new(self.kind, self.level, self.tokens).at(inner));
        Self { prelude: self.prelude, tokens, kind, level }
    }

    /// Calls a method of the value.
    pub fn then(self, kind: Type, call: TokenStream) -> Self {
        self.wrap(kind, Level::Atom, Level::Atom, |value| quote!(#value.#call))
    }

    pub fn prefixed(self, operator: TokenStream) -> Self {
        let kind = self.kind;
        self.wrap(kind, Level::Prefix, Level::Atom, |value| quote!(#operator #value))
    }

    /// An `i64` or a `Number`, which may still be unchecked.
    pub fn numeric(self) -> Self {
        match self.kind {
            Type::Bool => self.wrap(Type::Int, Level::Atom, Level::Or, |truth| quote!(i64::from(#truth))),
            _ => self,
        }
    }

    /// What can be stored, compared or passed on.
    pub fn value(self) -> Self {
        if self.kind == Type::Unchecked { self.then(Type::Number, quote!(ok()?)) } else { self.numeric() }
    }

    /// A `Number`, which may still be unchecked.
    pub fn decimal(self) -> Self {
        match self.numeric() {
            code if code.kind == Type::Int => code.wrap(Type::Number, Level::Atom, Level::Or, |int| quote!(num(#int))),
            code => code,
        }
    }

    /// An `i64`, for a value that is proved to be one.
    pub fn int(self) -> Self {
        match self.value() {
            code if code.kind == Type::Number => code.then(Type::Int, quote!(to_int())),
            code => code,
        }
    }

    /// Whether the value is, or is not, other than zero.
    pub fn truth(self, wanted: bool) -> Self {
        match (self.kind, wanted) {
            (Type::Bool, true) => self,
            (Type::Bool, false) => self.prefixed(quote!(!)),
            (_, true) => self.value().wrap(Type::Bool, Level::Comparison, Level::BitOr, |value| quote!(#value != 0)),
            (_, false) => self.value().wrap(Type::Bool, Level::Comparison, Level::BitOr, |value| quote!(#value == 0)),
        }
    }

    /// Joins two expressions with an operator that groups from the left.
    pub fn infix(self, operator: TokenStream, right: &Self, kind: Type, level: Level) -> Self {
        let tighter = match level {
            Level::Or => Level::And,
            Level::And => Level::Comparison,
            Level::Comparison => Level::BitOr,
            Level::BitOr => Level::BitAnd,
            Level::BitAnd => Level::Sum,
            Level::Sum => Level::Product,
            _ => Level::Prefix,
        };
        let right = right.at(tighter);
        self.wrap(
            kind,
            level,
            if level == Level::Comparison { tighter } else { level },
            |left| quote!(#left #operator #right),
        )
    }

    /// The statements for a use of the value, with the prelude before them.
    pub fn statement(&self, build: impl FnOnce(&TokenStream) -> TokenStream) -> TokenStream {
        let (prelude, statement) = (&self.prelude, build(&self.tokens));
        quote!(#(#prelude)* #statement)
    }
}

impl ToTokens for Code {
    fn to_tokens(&self, out: &mut TokenStream) {
        let Self { prelude, tokens, .. } = self;
        out.extend(if prelude.is_empty() { tokens.clone() } else { quote!({ #(#prelude)* #tokens }) });
    }
}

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

/// The two kinds of expression that Rust does not treat as plain values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Value,
    /// An integer that takes its type from its surroundings, and is an `i32` if they have none.
    Literal,
    /// A variable, which a comparison borrows instead of reading.
    Place,
}

impl Type {
    pub fn of_variable(is_whole: bool) -> Self {
        if is_whole { Self::Int } else { Self::Number }
    }

    pub fn tokens(self) -> TokenStream {
        if self == Self::Int { quote!(i64) } else { quote!(Number) }
    }
}

#[derive(Clone)]
pub struct Code {
    /// `let` statements that have to come first.
    pub prelude: Vec<TokenStream>,
    pub tokens: TokenStream,
    pub kind: Type,
    pub level: Level,
    pub shape: Shape,
}

impl Code {
    pub fn new(kind: Type, level: Level, tokens: TokenStream) -> Self {
        Self { prelude: vec![], tokens, kind, level, shape: Shape::Value }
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
        Self { prelude: self.prelude, ..Self::new(kind, level, tokens) }
    }

    /// For surroundings that say nothing of the type.
    pub fn typed(self) -> Self {
        if self.shape != Shape::Literal {
            return self;
        }
        let tokens = format!("{}_i64", self.tokens).parse().expect("an integer can take a suffix");
        Self::new(Type::Int, self.level, tokens)
    }

    /// Passes the value to a function.
    pub fn through(self, kind: Type, function: TokenStream) -> Self {
        self.wrap(kind, Level::Atom, Level::Or, |value| quote!(#function(#value)))
    }

    /// `&&`, without brackets around a chain of them.
    pub fn and(self, right: &Self) -> Self {
        let right = right.at(Level::And);
        self.wrap(Type::Bool, Level::And, Level::And, |left| quote!(#left && #right))
    }

    /// A bit operator, with brackets around both sides unless they are plain.
    pub fn bitwise(self, operator: TokenStream, right: &Self) -> Self {
        let right = right.at(Level::Prefix);
        self.wrap(Type::Int, Level::BitOr, Level::Prefix, |left| quote!(#left #operator #right))
    }

    /// The value in the type of a variable.
    pub fn stored(self, is_whole: bool) -> Self {
        if is_whole { self.int() } else { self.value().decimal() }
    }

    /// Reads a variable now, and not when the rest of the expression has been worked out.
    pub fn read_first(self) -> Self {
        if self.shape != Shape::Place {
            return self;
        }
        Self { prelude: vec![quote!(let left = #self;)], ..Self::atom(self.kind, quote!(left)) }
    }

    /// Calls a method of the value.
    pub fn then(self, kind: Type, call: TokenStream) -> Self {
        self.typed().wrap(kind, Level::Atom, Level::Atom, |value| quote!(#value.#call))
    }

    pub fn prefixed(self, operator: TokenStream) -> Self {
        let kind = self.kind;
        self.typed().wrap(kind, Level::Prefix, Level::Atom, |value| quote!(#operator #value))
    }

    /// An `i64` or a `Number`, which may still be unchecked.
    pub fn numeric(self) -> Self {
        match self.kind {
            Type::Bool => self.through(Type::Int, quote!(i64::from)),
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
            code if code.kind == Type::Int => code.through(Type::Number, quote!(num)),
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
            (_, true) => {
                self.value().typed().wrap(Type::Bool, Level::Comparison, Level::BitOr, |value| quote!(#value != 0))
            }
            (_, false) => {
                self.value().typed().wrap(Type::Bool, Level::Comparison, Level::BitOr, |value| quote!(#value == 0))
            }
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
        let left = if right.shape == Shape::Literal { self.typed() } else { self };
        let right = right.at(tighter);
        left.wrap(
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

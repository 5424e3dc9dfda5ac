//! Collects the statements of a Rust block, and folds each mark into the statement after it where that means the same.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::quote;

use super::code::{Code, Type};

#[derive(Default)]
pub struct Block {
    pieces: Vec<TokenStream>,
    /// A mark that is not yet written, and the piece that it becomes if it has to stand alone.
    pending: Option<(TokenStream, usize)>,
}

impl Block {
    pub fn mark(&mut self, mark: Option<TokenStream>) {
        if let Some(mark) = mark {
            self.settle();
            self.pending = Some((mark, self.pieces.len()));
            self.pieces.push(TokenStream::new());
        }
    }

    /// A comment, or a statement that may as well run before the mark.
    pub fn aside(&mut self, tokens: TokenStream) {
        self.pieces.push(tokens);
    }

    /// Statements without branches.
    pub fn statement(&mut self, tokens: TokenStream) {
        if tokens.is_empty() {
            return;
        }
        let marked = self.pending.as_ref().and_then(|(mark, _)| with_mark(&tokens, mark));
        self.pending.take_if(|_| marked.is_some());
        self.compound(marked.unwrap_or(tokens));
    }

    /// Any other statements.
    pub fn compound(&mut self, tokens: TokenStream) {
        self.settle();
        self.pieces.push(tokens);
    }

    /// Writes what has to come before an expression, and returns the rest with the mark in it if it can be.
    pub fn head(&mut self, code: Code) -> TokenStream {
        code.prelude.into_iter().for_each(|statement| self.statement(statement));
        let marked = self.pending.as_ref().and_then(|(mark, _)| with_mark(&code.tokens, mark));
        self.pending.take_if(|_| marked.is_some());
        marked.unwrap_or(code.tokens)
    }

    /// The same for a condition, which can always take the mark.
    pub fn condition(&mut self, mut test: Code) -> Code {
        std::mem::take(&mut test.prelude).into_iter().for_each(|statement| self.statement(statement));
        after_mark(self.pending.take().map(|(mark, _)| mark), test)
    }

    pub fn finish(mut self) -> TokenStream {
        self.settle();
        self.pieces.into_iter().collect()
    }

    fn settle(&mut self) {
        if let Some((mark, index)) = self.pending.take() {
            self.pieces[index] = quote!(atari.at(#mark)?;);
        }
    }
}

/// A condition that first passes a mark.
pub fn after_mark(mark: Option<TokenStream>, test: Code) -> Code {
    let Some(mark) = mark else { return test };
    match with_mark(&test.tokens, &mark).filter(|_| test.prelude.is_empty()) {
        Some(tokens) => Code { tokens, ..test },
        None => Code::atom(Type::Bool, quote!(atari.passes(#mark)?)).and(&test),
    }
}

/// Statements under a condition, which joins theirs if they are a lone `if`.
pub fn guarded(condition: TokenStream, statements: TokenStream) -> TokenStream {
    let is_block = |tree: &TokenTree| matches!(tree, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
    let operand = |test: TokenStream| if test.to_string().contains("||") { quote!((#test)) } else { test };
    match &statements.clone().into_iter().collect::<Vec<_>>()[..] {
        [] => statements,
        [TokenTree::Ident(word), test @ .., body] if word == "if" && is_block(body) && !test.iter().any(is_block) => {
            let [outer, inner] = [condition, test.iter().cloned().collect()].map(operand);
            quote!(if #outer && #inner #body)
        }
        _ => quote!(if #condition { #statements }),
    }
}

pub fn mentions(tokens: &TokenStream, name: &str) -> bool {
    let mut is_member = false;
    let mut is_range = false;
    tokens.clone().into_iter().any(|token| {
        let is_it = match &token {
            TokenTree::Ident(ident) => !is_member && ident == name,
            TokenTree::Group(group) => mentions(&group.stream(), name),
            _ => false,
        };
        let dot =
            if let TokenTree::Punct(punct) = &token { Some(punct).filter(|it| it.as_char() == '.') } else { None };
        (is_member, is_range) = (dot.is_some() && !is_range, dot.is_some());
        is_it
    })
}

/// Puts the mark on the first `atari`, if nothing before that can fail, take time or skip it.
fn with_mark(tokens: &TokenStream, mark: &TokenStream) -> Option<TokenStream> {
    let mut trees: Vec<_> = tokens.clone().into_iter().collect();
    let first = trees.iter().position(|tree| mentions(&tree.clone().into(), "atari"))?;
    if has_effect(&trees[..first]) {
        return None;
    }
    let marked = match (&trees[first], &trees[first + 1..]) {
        (TokenTree::Group(group), _) => {
            TokenTree::from(Group::new(group.delimiter(), with_mark(&group.stream(), mark)?)).into()
        }
        // What `at` returns cannot be lent to the operands as well.
        (_, [_, _, TokenTree::Group(operands), ..]) if mentions(&operands.stream(), "atari") => return None,
        _ => quote!(atari.at(#mark)?),
    };
    trees.splice(first..=first, marked);
    Some(trees.into_iter().collect())
}

fn has_effect(trees: &[TokenTree]) -> bool {
    trees.iter().enumerate().any(|(index, tree)| match tree {
        TokenTree::Punct(punct) if punct.as_char() == '&' => punct.spacing() == Spacing::Joint,
        TokenTree::Punct(punct) => matches!(punct.as_char(), '?' | '*' | '/' | '|' | ';'),
        TokenTree::Ident(ident) => ident == "times" && index + 1 < trees.len(),
        TokenTree::Group(group) => has_effect(&group.stream().into_iter().collect::<Vec<_>>()),
        TokenTree::Literal(_) => false,
    })
}

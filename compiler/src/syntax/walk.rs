//! Ways through the tree.

use super::{Expr, ExprKind, Name, NameId, Operands, PrintItem, Program, Statement, Then};

impl Program {
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.lines.iter().flat_map(|line| &line.statements)
    }

    pub fn name(&self, id: NameId) -> &Name {
        &self.names[usize::from(id.0)]
    }
}

impl Statement {
    /// Calls `visit` on every expression, each before those inside it.
    pub fn visit_expressions<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        let each = |expr: &'a Expr| expr.visit(visit);
        match &self.operands {
            Operands::List { channel, items } | Operands::Input { channel, targets: items, .. } => {
                channel.iter().chain(items).for_each(each);
            }
            Operands::Assign { target, value } => [target, value].into_iter().for_each(each),
            Operands::Print { channel, items } => {
                let values =
                    items.iter().filter_map(|item| if let PrintItem::Value(value) = item { Some(value) } else { None });
                channel.iter().chain(values).for_each(each);
            }
            Operands::If { condition: only, .. } | Operands::OnLabels { selector: only, .. } => only.visit(visit),
            Operands::For { start, limit, step, .. } => [start, limit].into_iter().chain(step).for_each(each),
            Operands::OnLines { selector, lines, .. } => [selector].into_iter().chain(lines).for_each(each),
            Operands::Raw(_) | Operands::Label(_) | Operands::Switch(_) => {}
        }
    }

    /// Whether this is an IF that ends at ELSE or ENDIF.
    pub fn is_block_if(&self) -> bool {
        matches!(self.operands, Operands::If { then: Then::Block, .. })
    }

    /// Whether this is an IF that rules the rest of its line.
    pub fn has_then(&self) -> bool {
        matches!(self.operands, Operands::If { .. }) && !self.is_block_if()
    }

    /// Whether this ends with THEN, so that the next statement follows without a colon.
    pub fn ends_with_then(&self) -> bool {
        matches!(self.operands, Operands::If { then: Then::Statements, .. })
    }
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let (pair, list): ([Option<&Self>; 2], &[Self]) = match &self.kind {
            ExprKind::Constant(..) | ExprKind::Literal(_) | ExprKind::Variable(_) => ([None, None], &[]),
            ExprKind::Element(_, first, second) | ExprKind::Substring(_, first, second) => {
                ([Some(first), second.as_deref()], &[])
            }
            ExprKind::Brackets(inner) | ExprKind::Unary(_, inner) => ([Some(inner), None], &[]),
            ExprKind::Binary(_, left, right)
            | ExprKind::Compare(_, left, right)
            | ExprKind::CompareStrings(_, left, right) => ([Some(left), Some(right)], &[]),
            ExprKind::Call(_, arguments) => ([None, None], arguments),
        };
        pair.into_iter().flatten().chain(list)
    }

    fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts().for_each(|part| part.visit(visit));
    }
}

//! Ways through the tree.

use tbc_runtime::shared::Number;

use super::{Expr, ExprKind, Keyword, LiteralId, Name, NameId, Operands, PrintItem, Program, Statement, Then};

impl Program {
    pub fn statements(&self) -> impl Iterator<Item = &Statement> {
        self.lines.iter().flat_map(|line| &line.statements)
    }

    pub fn statements_mut(&mut self) -> impl Iterator<Item = &mut Statement> {
        self.lines.iter_mut().flat_map(|line| &mut line.statements)
    }

    /// For a line of a program in several files: its file's name without the folder, and its line there.
    pub fn origin(&self, file_line: u32) -> Option<(&str, u32)> {
        let stretch = self.stretches[..self.stretches.partition_point(|it| it.start < file_line as usize)].last()?;
        let name = stretch.name.rsplit(std::path::is_separator).next()?;
        Some((name, file_line - stretch.start as u32 + stretch.start_in_file as u32))
    }

    pub fn literal(&self, id: LiteralId) -> &[u8] {
        &self.literals[id.0 as usize]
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

    /// The outermost expressions, with what is stored into.
    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.operands {
            Operands::List { channel, items } | Operands::Input { channel, targets: items, .. } => {
                channel.iter_mut().chain(items).collect()
            }
            Operands::Assign { target, value } => vec![target, value],
            Operands::Print { channel, items } => {
                let values = items
                    .iter_mut()
                    .filter_map(|item| if let PrintItem::Value(value) = item { Some(value) } else { None });
                channel.iter_mut().chain(values).collect()
            }
            Operands::If { condition: only, .. } | Operands::OnLabels { selector: only, .. } => vec![only],
            Operands::For { start, limit, step, .. } => [start, limit].into_iter().chain(step).collect(),
            Operands::OnLines { selector, lines, .. } => [selector].into_iter().chain(lines).collect(),
            Operands::Raw(_) | Operands::Label(_) | Operands::Switch(_) => Vec::new(),
        }
    }

    /// The operands that name lines, except for the number after THEN.
    pub fn jump_operands(&self) -> &[Expr] {
        match &self.operands {
            Operands::List { items, .. } if self.takes_a_line() => items,
            Operands::OnLines { lines, .. } => lines,
            _ => &[],
        }
    }

    pub fn jump_operands_mut(&mut self) -> &mut [Expr] {
        match (self.takes_a_line(), &mut self.operands) {
            (true, Operands::List { items, .. }) | (_, Operands::OnLines { lines: items, .. }) => items,
            _ => &mut [],
        }
    }

    fn takes_a_line(&self) -> bool {
        matches!(self.keyword, Keyword::Goto | Keyword::GoTo | Keyword::Gosub | Keyword::Trap | Keyword::Restore)
    }

    /// The whole variables that it gives values to.
    pub fn stores(&self) -> Vec<NameId> {
        use Keyword as K;
        let targets = match (self.keyword, &self.operands) {
            (_, Operands::For { variable, .. }) => return vec![*variable],
            (_, Operands::Assign { target, .. }) => std::slice::from_ref(target),
            (_, Operands::Input { targets, .. }) => targets,
            (K::Locate, Operands::List { items, .. }) => &items[2..],
            (K::Next | K::Read | K::Get | K::PercentGet | K::Note | K::Status, Operands::List { items, .. }) => items,
            _ => &[],
        };
        targets.iter().filter_map(|it| if let ExprKind::Variable(name) = it.kind { Some(name) } else { None }).collect()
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

    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let (pair, list): ([Option<&mut Self>; 2], &mut [Self]) = match &mut self.kind {
            ExprKind::Constant(..) | ExprKind::Literal(_) | ExprKind::Variable(_) => ([None, None], &mut []),
            ExprKind::Element(_, first, second) | ExprKind::Substring(_, first, second) => {
                ([Some(first), second.as_deref_mut()], &mut [])
            }
            ExprKind::Brackets(inner) | ExprKind::Unary(_, inner) => ([Some(inner), None], &mut []),
            ExprKind::Binary(_, left, right)
            | ExprKind::Compare(_, left, right)
            | ExprKind::CompareStrings(_, left, right) => ([Some(left), Some(right)], &mut []),
            ExprKind::Call(_, arguments) => ([None, None], arguments),
        };
        pair.into_iter().flatten().chain(list)
    }

    /// Its value, if it is a plain number.
    pub fn constant(&self) -> Option<Number> {
        if let ExprKind::Constant(value, _) = self.kind { Some(value) } else { None }
    }

    /// Whether this or any expression inside it passes a test.
    pub fn any(&self, test: &impl Fn(&ExprKind) -> bool) -> bool {
        test(&self.kind) || self.parts().any(|part| part.any(test))
    }

    /// Calls `change` on every expression, each after those inside it.
    pub fn change(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.parts_mut().for_each(|part| part.change(change));
        change(self);
    }

    fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.parts().for_each(|part| part.visit(visit));
    }
}

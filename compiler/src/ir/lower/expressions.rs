//! Lowers expressions, spends their cycles and folds their constants.

use tbc_runtime::shared::cost::statements as cost;

use super::Lowering;
use crate::ir::{Expr, Math, Op, Origin, Service, Word, fold};
use crate::syntax::{self, Binary, ExprKind, Function, LiteralId, NameId, NameKind, Notation, Unary};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &syntax::Expr) -> Expr {
        let (cycles, op, operands) = match &expr.kind {
            ExprKind::Constant(value, notation) => {
                return Expr::new(Op::Constant(*value, *notation), vec![]).with_origin(self.definition(expr));
            }
            ExprKind::Literal(literal) => return self.literal(*literal).with_origin(self.definition(expr)),
            ExprKind::Variable(name) if self.is_string(*name) => (cost::STRING, Op::Word(Word::String(*name)), vec![]),
            ExprKind::Variable(name) => (cost::VARIABLE, Op::Scalar(*name), vec![]),
            ExprKind::Element(name, row, column) => {
                let subscripts = self.subscripts(row, column.as_deref());
                (cost::ELEMENT[subscripts.len() - 1], Op::Element(*name), subscripts)
            }
            ExprKind::Substring(name, first, last) => {
                let positions = self.subscripts(first, last.as_deref());
                let form = positions.len() - 1;
                let operands = [vec![Expr::word(Word::String(*name))], positions].concat();
                (cost::SUBSTRING[form], Op::Call([Service::Tail, Service::Slice][form]), operands)
            }
            ExprKind::Brackets(inner) => return self.costing(cost::BRACKETS, inner),
            ExprKind::Unary(Unary::Plus, inner) => return self.costing(Unary::Plus.cycles(), inner),
            ExprKind::Unary(Unary::Minus, inner) => (Unary::Minus.cycles(), Op::Negate, vec![self.expr(inner)]),
            ExprKind::Unary(Unary::Not, inner) => (Unary::Not.cycles(), Op::Not, vec![self.expr(inner)]),
            ExprKind::Binary(op, a, b) => (op.cycles(), Op::Binary(*op), vec![self.expr(a), self.expr(b)]),
            ExprKind::Compare(op, a, b) => (op.cycles(), Op::Compare(*op), vec![self.expr(a), self.expr(b)]),
            ExprKind::CompareStrings(op, a, b) => {
                let ordering = Expr::call(Service::Compare, [self.expr(a), self.expr(b)]);
                (cost::COMPARE_STRINGS, Op::Ordered(*op), vec![ordering])
            }
            ExprKind::Call(function, arguments) => self.function(*function, arguments),
        };
        self.spend(cycles);
        let constants: Option<Vec<_>> = operands.iter().map(Expr::constant).collect();
        let Some((value, metered)) = constants.and_then(|constants| fold::evaluate(&op, &constants)) else {
            return Expr::new(op, operands);
        };
        self.spend(metered);
        let is_hex = operands.iter().any(|operand| matches!(operand.op, Op::Constant(_, Notation::Hex)));
        let keeps_names = operands.iter().any(|operand| operand.origin.is_some())
            && matches!(op, Op::Negate | Op::Binary(Binary::Add | Binary::Subtract | Binary::Multiply));
        let written = Some(Expr::new(op, operands)).filter(|written| keeps_names && written.range.get().is_int());
        Expr::new(Op::Constant(value, if is_hex { Notation::Hex } else { Notation::Decimal }), vec![])
            .with_origin(written.map(Origin::Folded))
    }

    fn definition(&self, expr: &syntax::Expr) -> Option<Origin> {
        self.outline.program.definitions_used.get(&expr.span.start).cloned().map(Origin::Defined)
    }

    pub(super) fn exprs(&mut self, exprs: &[syntax::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn costing(&mut self, cycles: u32, inner: &syntax::Expr) -> Expr {
        self.spend(cycles);
        self.expr(inner)
    }

    pub(super) fn literal(&self, literal: LiteralId) -> Expr {
        let bytes = self.outline.program.literals[literal.0 as usize].clone();
        Expr::word(Word::Literal(bytes, self.tables.literal(literal)))
    }

    pub(super) fn subscripts(&mut self, first: &syntax::Expr, second: Option<&syntax::Expr>) -> Vec<Expr> {
        std::iter::once(first).chain(second).map(|subscript| self.expr(subscript)).collect()
    }

    pub(super) fn is_string(&self, name: NameId) -> bool {
        self.graph.names[usize::from(name.0)].kind == NameKind::String
    }

    pub(super) fn is_text(&self, expr: &syntax::Expr) -> bool {
        match expr.kind {
            ExprKind::Literal(_) | ExprKind::Substring(..) => true,
            ExprKind::Variable(name) => self.is_string(name),
            ExprKind::Call(function, _) => function.gives_text(),
            _ => false,
        }
    }

    fn function(&mut self, function: Function, arguments: &[syntax::Expr]) -> (u32, Op, Vec<Expr>) {
        let mut operands = self.exprs(arguments);
        let further = |given: usize| cost::ARGUMENT * arguments.len().saturating_sub(given) as u32;
        self.spend(match function {
            Function::Usr => further(1),
            Function::Instr | Function::Uinstr => further(2),
            Function::Rnd => cost::RND_ARGUMENT * arguments.len() as u32,
            _ => 0,
        });
        let op = match function {
            Function::Abs => Op::Math(Math::Abs),
            Function::Sgn => Op::Math(Math::Sgn),
            Function::Int => Op::Math(Math::Int),
            Function::Trunc => Op::Math(Math::Trunc),
            Function::Frac => Op::Math(Math::Frac),
            Function::Sqr => Op::Math(Math::Sqr),
            Function::Exp => Op::Math(Math::Exp),
            Function::Log => Op::Math(Math::Log),
            Function::Clog => Op::Math(Math::Clog),
            Function::Sin => Op::Call(Service::Sin),
            Function::Cos => Op::Call(Service::Cos),
            Function::Atn => Op::Call(Service::Atn),
            Function::Adr => Op::Call(Service::Adr),
            Function::Asc => Op::Call(Service::Asc),
            Function::Chr => Op::Call(Service::Chr),
            Function::Dec => Op::Call(Service::Dec),
            Function::Hex => Op::Call(Service::Hex),
            Function::Len => Op::Call(Service::Len),
            Function::Str => Op::Call(Service::Str),
            Function::Val => Op::Call(Service::Val),
            Function::Peek => Op::Call(Service::Peek),
            Function::Dpeek => Op::Call(Service::Dpeek),
            Function::Usr => Op::Call(Service::Usr),
            Function::Fre => Op::Call(Service::Fre),
            Function::Err => Op::Call(Service::Err),
            Function::Erl => Op::Call(Service::Erl),
            Function::Inkey => Op::Call(Service::Inkey),
            Function::Stick => Op::Call(Service::Stick),
            Function::Strig => Op::Call(Service::Strig),
            Function::Paddle => Op::Call(Service::Paddle),
            Function::Ptrig => Op::Call(Service::Ptrig),
            Function::Time => Op::Call(Service::Time),
            Function::TimeText => Op::Call(Service::TimeText),
            Function::Rand => Op::Call(Service::Rand),
            Function::Rnd => {
                operands.retain(|ignored| !ignored.is_inert());
                Op::Call(if operands.is_empty() { Service::Rnd } else { Service::RndAfter })
            }
            Function::Instr | Function::Uinstr => {
                operands.resize(3, Expr::int(0));
                Op::Call(if function == Function::Instr { Service::Instr } else { Service::Uinstr })
            }
        };
        (function.cycles(), op, operands)
    }
}

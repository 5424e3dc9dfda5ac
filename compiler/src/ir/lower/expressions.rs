//! Lowers expressions, charges their cost and folds their constants.

use tbc_runtime::shared::cost::{arithmetic, statements as cost};

use super::Lowering;
use crate::ir::{Expr, Op, Service, Word, fold};
use crate::syntax::{self, Binary, ExprKind, Function, LiteralId, NameId, NameKind, Notation, Unary};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &syntax::Expr) -> Expr {
        let (cycles, op, operands) = match &expr.kind {
            ExprKind::Constant(value, notation) => (0, Op::Constant(*value, *notation), vec![]),
            ExprKind::Literal(literal) => return self.literal(*literal),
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
            ExprKind::Unary(Unary::Plus, inner) => return self.costing(arithmetic::PLUS, inner),
            ExprKind::Unary(Unary::Minus, inner) => (arithmetic::NEGATE, Op::Negate, vec![self.expr(inner)]),
            ExprKind::Unary(Unary::Not, inner) => (arithmetic::NOT, Op::Not, vec![self.expr(inner)]),
            ExprKind::Binary(op, a, b) => (binary_cost(*op), Op::Binary(*op), vec![self.expr(a), self.expr(b)]),
            ExprKind::Compare(op, a, b) => (arithmetic::COMPARE, Op::Compare(*op), vec![self.expr(a), self.expr(b)]),
            ExprKind::CompareStrings(op, a, b) => {
                let ordering = Expr::call(Service::Compare, [self.expr(a), self.expr(b)]);
                (cost::COMPARE_STRINGS, Op::Ordered(*op), vec![ordering])
            }
            ExprKind::Call(function, arguments) => self.function(*function, arguments),
        };
        self.charge(cycles);
        let constants: Option<Vec<_>> = operands.iter().map(Expr::constant).collect();
        let Some((value, metered)) = constants.and_then(|constants| fold::evaluate(&op, &constants)) else {
            return Expr::new(op, operands);
        };
        self.charge(metered);
        let is_hex = operands.iter().any(|operand| matches!(operand.op, Op::Constant(_, Notation::Hex)));
        Expr::new(Op::Constant(value, if is_hex { Notation::Hex } else { Notation::Decimal }), vec![])
    }

    pub(super) fn exprs(&mut self, exprs: &[syntax::Expr]) -> Vec<Expr> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn costing(&mut self, cycles: u32, inner: &syntax::Expr) -> Expr {
        self.charge(cycles);
        self.expr(inner)
    }

    pub(super) fn literal(&self, literal: LiteralId) -> Expr {
        let bytes = self.outline.program.literals[literal.0 as usize].clone();
        Expr::word(Word::Literal(bytes, self.layout.literal(literal)))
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
            ExprKind::Call(function, _) => {
                matches!(function, Function::Chr | Function::Hex | Function::Inkey | Function::Str | Function::TimeText)
            }
            _ => false,
        }
    }

    fn function(&mut self, function: Function, arguments: &[syntax::Expr]) -> (u32, Op, Vec<Expr>) {
        let mut operands = self.exprs(arguments);
        let further = |given: usize| cost::ARGUMENT * arguments.len().saturating_sub(given) as u32;
        let math = |cycles| (cycles, Op::Math(function));
        let call = |cycles, service| (cycles, Op::Call(service));
        let (cycles, op) = match function {
            Function::Abs => math(arithmetic::ABS),
            Function::Sgn => math(arithmetic::SGN),
            Function::Int => math(arithmetic::INT),
            Function::Trunc => math(arithmetic::TRUNC),
            Function::Frac => math(arithmetic::FRAC),
            Function::Sqr => math(arithmetic::SQR),
            Function::Exp => math(arithmetic::EXP),
            Function::Log => math(arithmetic::LOG),
            Function::Clog => math(arithmetic::CLOG),
            Function::Sin => call(arithmetic::SIN, Service::Sin),
            Function::Cos => call(arithmetic::COS, Service::Cos),
            Function::Atn => call(arithmetic::ATN, Service::Atn),
            Function::Adr => call(cost::ADR, Service::Adr),
            Function::Asc => call(cost::ASC, Service::Asc),
            Function::Chr => call(cost::CHR, Service::Chr),
            Function::Dec => call(cost::DEC, Service::Dec),
            Function::Hex => call(cost::HEX, Service::Hex),
            Function::Len => call(cost::LEN, Service::Len),
            Function::Str => call(cost::STR, Service::Str),
            Function::Val => call(cost::VAL, Service::Val),
            Function::Peek => call(cost::PEEK, Service::Peek),
            Function::Dpeek => call(cost::DPEEK, Service::Dpeek),
            Function::Usr => call(cost::USR + further(1), Service::Usr),
            Function::Fre => call(cost::FRE, Service::Fre),
            Function::Err => call(cost::LAST_ERROR, Service::Err),
            Function::Erl => call(cost::LAST_ERROR, Service::Erl),
            Function::Inkey => call(0, Service::Inkey),
            Function::Stick => call(cost::CONTROLLER, Service::Stick),
            Function::Strig => call(cost::CONTROLLER, Service::Strig),
            Function::Paddle => call(cost::CONTROLLER, Service::Paddle),
            Function::Ptrig => call(cost::CONTROLLER, Service::Ptrig),
            Function::Time => call(cost::TIME, Service::Time),
            Function::TimeText => call(cost::TIME_TEXT, Service::TimeText),
            Function::Rand => call(cost::RAND, Service::Rand),
            Function::Rnd => {
                operands.retain(|ignored| !ignored.is_inert());
                let service = if operands.is_empty() { Service::Rnd } else { Service::RndAfter };
                call(cost::RND + cost::RND_ARGUMENT * arguments.len() as u32, service)
            }
            Function::Instr | Function::Uinstr => {
                operands.resize(3, Expr::int(0));
                call(
                    cost::INSTR + further(2),
                    if function == Function::Instr { Service::Instr } else { Service::Uinstr },
                )
            }
        };
        (cycles, op, operands)
    }
}

fn binary_cost(op: Binary) -> u32 {
    match op {
        Binary::Add => arithmetic::ADD,
        Binary::Subtract => arithmetic::SUBTRACT,
        Binary::Multiply => arithmetic::MULTIPLY,
        Binary::Divide => arithmetic::DIVIDE,
        Binary::Div => arithmetic::DIV,
        Binary::Mod => arithmetic::MOD,
        Binary::Power => arithmetic::POWER,
        Binary::BitAnd | Binary::BitOr | Binary::BitXor => arithmetic::BITWISE,
        Binary::And | Binary::Or => arithmetic::LOGICAL,
    }
}

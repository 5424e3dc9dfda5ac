//! Finds where the runtime may see or change the numbers, which generated code keeps in variables of its own.

use std::ops::Range;

use super::{Action, Expr, Op, Role, Service, Word};

/// Where the original would keep the numbers.
pub struct ValueTable {
    pub addresses: Range<u16>,
    /// Whether the program can know those addresses, and so lay a string or a buffer over them.
    pub is_reached: bool,
}

/// Whether a call takes the variables along.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lending {
    No,
    Always,
    /// In case its address lies in the table.
    ForAddress,
}

impl ValueTable {
    /// For this very call, whatever its operands do.
    pub fn lending(&self, expr: &Expr) -> Lending {
        match expr.op {
            Op::Call(service) if service.uses_variables() => Lending::Always,
            // These go through the bytes, like strings.
            Op::Call(Service::Bget | Service::Bput) => Lending::No,
            Op::Call(service) if self.may_be_touched(service, &expr.operands) => Lending::ForAddress,
            _ => Lending::No,
        }
    }

    fn may_be_touched(&self, service: Service, operands: &[Expr]) -> bool {
        const WORD: f64 = 2.0;
        const MEMORY: f64 = 65536.0;
        let with_role = |role| (0..operands.len()).filter(move |&index| service.role(index) == role);
        let range = |index: usize| operands[index].range.get();
        let length = with_role(Role::Length).next().map(|index| range(index).high);
        let (start, end) = (f64::from(self.addresses.start), f64::from(self.addresses.end));
        with_role(Role::Source).chain(with_role(Role::Target)).map(range).any(|address| {
            let wraps = length.is_some_and(|length| address.high + length > MEMORY + start);
            wraps || address.overlaps(start - length.unwrap_or(WORD), end)
        })
    }

    pub fn is_lent_within(&self, expr: &Expr) -> bool {
        expr.any(&mut |expr| self.lending(expr) != Lending::No)
    }

    /// Whether the numbers must stand in the table before this is worked out.
    pub fn is_filled_for(&self, expr: &Expr) -> bool {
        let uses_bytes =
            &mut |expr: &Expr| matches!(expr.op, Op::Word(Word::String(_)) | Op::Call(Service::Bget | Service::Bput));
        self.is_reached && expr.op != Op::Call(Service::DimString) && expr.any(uses_bytes)
    }

    /// Whether they must be taken from it again afterwards.
    pub fn is_read_after(&self, action: &Action) -> bool {
        use Service::{Assign, AssignSlice, AssignTail, Bget, Xio};
        matches!(action, Action::Do(call @ Expr { op: Op::Call(Assign | AssignTail | AssignSlice | Bget | Xio), .. })
            if self.is_filled_for(call))
    }
}

//! Finds which of BASIC's own tables a program goes looking for, by way of the pointers in page zero.
//!
//! What it does not look for need not be kept in the Atari's memory. If a program changes a variable there all the same,
//! the runtime stops it, since what was proved of its variables no longer holds.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tbc_runtime::shared::address::{APPMHI, BASIC_MEMTOP, LOMEM, MEMLO, STMCUR, STMTAB, VNTP, VVTP};

use super::{Action, Expr, Graph, Lending, Node, NodeId, Op, Outline, Role, Service, ValueTable};
use crate::syntax::{Binary, NameId};

/// A range of addresses up to this wide was meant, and is not just what the analysis could not rule out.
const NARROW: f64 = 64.0;
/// A number from this on is taken for an address, and a smaller one for an offset.
const PAGE: i64 = 256;
/// The 6502's loads, additions and stores with an operand in page zero, direct or as a pointer.
const PAGE_ZERO_OPCODES: [u8; 9] = [0xA4, 0xA5, 0xA6, 0x65, 0xB1, 0x91, 0xA1, 0x81, 0x71];
/// PLA, with which a routine for USR begins.
const PULL: u8 = 0x68;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// From here it may store anything in any variable.
    pub value_table: Option<NodeId>,
    /// It may change any string literal.
    pub program: bool,
    /// It may ask where the running line is.
    pub running_line: bool,
    /// Here it may ask how much memory the stack takes.
    pub stack: Option<NodeId>,
}

/// The graph's expressions must have their ranges.
pub fn find(graph: &Graph, outline: &Outline) -> Reach {
    let search = Search::new(graph, outline);
    let finds = |pointer| search.reads(&pointer).or_else(|| search.follows(&pointer));
    let measures = |pointer: u16| {
        let pointer = pointer..=pointer + 1;
        search.reads(&pointer).or_else(|| graph.find_expr(|expr| search.may_read(expr, &pointer)))
    };
    let fre = graph.find_expr(|expr| expr.op == Op::Call(Service::Fre));
    Reach {
        value_table: search.reads(&(VNTP..=STMTAB + 1)).or(finds(VVTP..=VVTP + 1)).or(search.code_uses(VVTP)),
        program: finds(STMTAB..=STMCUR + 1).is_some(),
        running_line: graph.calls(Service::Save) || finds(STMCUR..=STMCUR + 1).is_some(),
        stack: fre.or(measures(APPMHI)).or(measures(BASIC_MEMTOP)),
    }
}

/// Where the program may come upon its variables without looking for them, as a memory monitor does. A read is not
/// counted if its address starts from a place that is known to lie elsewhere.
pub fn stray_read(graph: &Graph, outline: &Outline, table: &ValueTable) -> Option<NodeId> {
    let search = Search::new(graph, outline);
    let is_above = |expr: &Expr| expr.constant().is_some_and(|it| it >= i64::from(table.addresses.end));
    let is_base = |expr: &Expr| {
        let is_offset = expr.op == Op::Binary(Binary::Add)
            && expr.operands.iter().any(|it| it.constant().is_some_and(|it| it >= PAGE));
        locates(expr) || is_above(expr) || is_offset
    };
    let is_below_strings = |expr: &Expr| match (&expr.op, &expr.operands[..]) {
        (Op::Binary(Binary::Subtract), [from, _]) => from.op == Op::Call(Service::Adr) || from.is_address_of_literal(),
        _ => [LOMEM, MEMLO]
            .into_iter()
            .any(|pointer| address_read(expr, &(pointer..=pointer)).is_some_and(|at| at.constant().is_some())),
    };
    let (based, lowered) = (holders(&search.stores, &is_base), holders(&search.stores, &is_below_strings));
    graph.find_expr(|expr| match (table.lending(expr), &expr.op) {
        (Lending::Always, op) => *op != Op::Call(Service::Usr),
        (Lending::ForAddress, Op::Call(service)) if service.role(0) == Role::Source => {
            let (address, range) = (&expr.operands[0], expr.operands[0].range.get());
            let is_aimed = range.high - range.low <= NARROW
                && range.overlaps(table.addresses.start.into(), table.addresses.end.into());
            is_aimed || !comes_from(address, &is_base, &based) || comes_from(address, &is_below_strings, &lowered)
        }
        _ => false,
    })
}

struct Search<'a> {
    graph: &'a Graph,
    /// Every value that is stored, with its variable or array.
    stores: Vec<(NameId, &'a Expr)>,
    /// The variables that hold what came from PEEK or ADR: an address elsewhere, or a byte.
    located: HashSet<NameId>,
    /// What may be machine code: the literals, and the numbers in DATA.
    bytes: Vec<Vec<u8>>,
}

impl<'a> Search<'a> {
    fn new(graph: &'a Graph, outline: &Outline) -> Self {
        let store = |action: &'a Action| match action {
            Action::Assign(name, value) => Some((*name, value)),
            Action::Do(Expr { op: Op::SetElement(name), operands, .. }) => Some((*name, operands.last()?)),
            _ => None,
        };
        let stores: Vec<_> = graph.nodes.iter().flat_map(|node| &node.actions).filter_map(store).collect();
        let in_data = outline.numbers_in_data().filter_map(|number| u8::try_from(number.as_whole()?).ok());
        let bytes = outline.program.literals.iter().cloned().chain([in_data.collect()]).collect();
        Self { graph, located: holders(&stores, &locates), stores, bytes }
    }

    /// Where it surely reads one of these bytes.
    fn reads(&self, pointer: &RangeInclusive<u16>) -> Option<NodeId> {
        self.graph.find_expr(|expr| {
            address_read(expr, pointer)
                .is_some_and(|address| address.range.get().high - address.range.get().low <= NARROW)
        })
    }

    /// Whether this reads at an address that could be the pointer's, because it comes from DATA, INPUT or the like.
    fn may_read(&self, expr: &Expr, pointer: &RangeInclusive<u16>) -> bool {
        address_read(expr, pointer).is_some_and(|address| !comes_from(address, &locates, &self.located))
    }

    /// Where what may be the pointer is used as an address.
    fn follows(&self, pointer: &RangeInclusive<u16>) -> Option<NodeId> {
        let is_source = |expr: &Expr| self.may_read(expr, pointer);
        let holders = holders(&self.stores, &is_source);
        self.graph.find_expr(|expr| {
            let Op::Call(service) = expr.op else { return false };
            let is_address = |&(index, _): &(usize, _)| service.takes_address(index) || service == Service::Usr;
            expr.operands
                .iter()
                .enumerate()
                .filter(is_address)
                .any(|(_, address)| comes_from(address, &is_source, &holders))
        })
    }

    /// A USR, if the program's machine code seems to use the pointer.
    fn code_uses(&self, pointer: u16) -> Option<NodeId> {
        let uses = |pair: &[u8]| PAGE_ZERO_OPCODES.contains(&pair[0]) && u16::from(pair[1]) == pointer;
        let is_used = self.bytes.iter().any(|code| code.contains(&PULL) && code.windows(2).any(uses));
        self.graph.find_expr(|expr| is_used && expr.op == Op::Call(Service::Usr))
    }
}

fn address_read<'e>(expr: &'e Expr, within: &RangeInclusive<u16>) -> Option<&'e Expr> {
    let address =
        expr.operands.first().filter(|_| matches!(expr.op, Op::Call(service) if service.role(0) == Role::Source))?;
    address.range.get().overlaps((*within.start()).into(), (*within.end()).into()).then_some(address)
}

fn locates(expr: &Expr) -> bool {
    matches!(expr.op, Op::Call(Service::Peek | Service::Dpeek | Service::Adr | Service::Usr))
        || expr.is_address_of_literal()
}

fn comes_from(expr: &Expr, is_source: &impl Fn(&Expr) -> bool, holders: &HashSet<NameId>) -> bool {
    expr.any(&mut |expr| {
        is_source(expr) || matches!(expr.op, Op::Scalar(name) | Op::Element(name) if holders.contains(&name))
    })
}

/// The variables and arrays to which a source's value can flow.
fn holders(stores: &[(NameId, &Expr)], is_source: &impl Fn(&Expr) -> bool) -> HashSet<NameId> {
    let mut flows = std::collections::HashMap::<_, Vec<_>>::new();
    let mut waiting = vec![];
    for &(target, value) in stores {
        value.each(|expr| match expr.op {
            Op::Scalar(name) | Op::Element(name) => flows.entry(name).or_default().push(target),
            _ => waiting.extend(is_source(expr).then_some(target)),
        });
    }
    let mut holders = HashSet::new();
    while let Some(name) = waiting.pop() {
        holders.insert(name);
        waiting.extend(flows.remove(&name).unwrap_or_default());
    }
    holders
}

/// Whether a node may read where the running line is.
pub fn may_read_running_line(node: &Node) -> bool {
    let reads =
        &mut |expr: &Expr| expr.op == Op::Call(Service::Save) || address_read(expr, &(STMCUR..=STMCUR + 1)).is_some();
    node.exprs().any(|expr| expr.any(reads))
}

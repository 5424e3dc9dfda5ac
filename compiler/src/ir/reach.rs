//! Finds which of BASIC's own tables a program goes looking for, by way of the pointers in page zero.
//!
//! What it does not look for need not be kept in the Atari's memory. If a program changes a variable there all the same,
//! the runtime stops it, since what was proved of its variables no longer holds.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use tbc_runtime::shared::Number;
use tbc_runtime::shared::address::{APPMHI, BASIC_MEMTOP, STMCUR, STMTAB, VNTP, VVTP};

use super::{Action, Expr, Graph, Node, Op, Outline, Role, Service};
use crate::syntax::{Keyword, NameId, Operands};

/// A range of addresses up to this wide was meant, and is not just what the analysis could not rule out.
const NARROW: f64 = 64.0;
/// The 6502's loads, additions and stores with an operand in page zero, direct or as a pointer.
const PAGE_ZERO_OPCODES: [u8; 9] = [0xA4, 0xA5, 0xA6, 0x65, 0xB1, 0x91, 0xA1, 0x81, 0x71];
/// PLA, with which a routine for USR begins.
const PULL: u8 = 0x68;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// It may store anything in any variable.
    pub value_table: bool,
    /// It may change any string literal.
    pub program: bool,
    /// It may ask where the running line is.
    pub running_line: bool,
    /// It may ask how much memory the stack takes.
    pub stack: bool,
}

/// The graph's expressions must have their ranges.
pub fn find(graph: &Graph, outline: &Outline) -> Reach {
    let search = Search::new(graph, outline);
    let tables = VNTP..=STMTAB + 1;
    Reach {
        value_table: search.reads(&tables) || search.follows(&(VVTP..=VVTP + 1)) || search.code_uses(VVTP),
        program: search.reads(&(STMTAB..=STMCUR + 1)) || search.follows(&(STMTAB..=STMCUR + 1)),
        running_line: graph.calls(Service::Save)
            || search.reads(&(STMCUR..=STMCUR + 1))
            || search.follows(&(STMCUR..=STMCUR + 1)),
        stack: graph.calls(Service::Fre)
            || [APPMHI, BASIC_MEMTOP].into_iter().any(|pointer| {
                let pointer = pointer..=pointer + 1;
                search.reads(&pointer) || graph.any_expr(|expr| search.may_read(expr, &pointer))
            }),
    }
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
        let bytes = outline.program.literals.iter().cloned().chain([bytes_in_data(outline)]).collect();
        Self { graph, located: holders(&stores, &locates), stores, bytes }
    }

    /// Whether it surely reads one of these bytes.
    fn reads(&self, pointer: &RangeInclusive<u16>) -> bool {
        self.graph.any_expr(|expr| {
            address_read(expr, pointer)
                .is_some_and(|address| address.range.get().high - address.range.get().low <= NARROW)
        })
    }

    /// Whether this reads at an address that could be the pointer's, because it comes from DATA, INPUT or the like.
    fn may_read(&self, expr: &Expr, pointer: &RangeInclusive<u16>) -> bool {
        address_read(expr, pointer).is_some_and(|address| !comes_from(address, &locates, &self.located))
    }

    /// Whether what may be the pointer is used as an address.
    fn follows(&self, pointer: &RangeInclusive<u16>) -> bool {
        let is_source = |expr: &Expr| self.may_read(expr, pointer);
        let holders = holders(&self.stores, &is_source);
        self.graph.any_expr(|expr| {
            let Op::Call(service) = expr.op else { return false };
            let is_address = |&(index, _): &(usize, _)| service.takes_address(index) || service == Service::Usr;
            expr.operands
                .iter()
                .enumerate()
                .filter(is_address)
                .any(|(_, address)| comes_from(address, &is_source, &holders))
        })
    }

    /// Whether the program's machine code seems to use the pointer.
    fn code_uses(&self, pointer: u16) -> bool {
        let uses = |pair: &[u8]| PAGE_ZERO_OPCODES.contains(&pair[0]) && u16::from(pair[1]) == pointer;
        self.graph.calls(Service::Usr)
            && self.bytes.iter().any(|code| code.contains(&PULL) && code.windows(2).any(uses))
    }
}

fn address_read<'e>(expr: &'e Expr, within: &RangeInclusive<u16>) -> Option<&'e Expr> {
    let address =
        expr.operands.first().filter(|_| matches!(expr.op, Op::Call(service) if service.role(0) == Role::Source))?;
    address.range.get().overlaps((*within.start()).into(), (*within.end()).into()).then_some(address)
}

fn locates(expr: &Expr) -> bool {
    matches!(expr.op, Op::Call(Service::Peek | Service::Dpeek | Service::Adr | Service::Usr))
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

fn bytes_in_data(outline: &Outline) -> Vec<u8> {
    let data = outline.program.statements().filter_map(|statement| match &statement.operands {
        Operands::Raw(text) if statement.keyword == Keyword::Data => Some(text),
        _ => None,
    });
    let byte = |item: &[u8]| u8::try_from(Number::parse(item)?.0.as_whole()?).ok();
    data.flat_map(|text| text.split(|&byte| byte == b',')).filter_map(byte).collect()
}

/// Whether a node may read where the running line is.
pub fn may_read_running_line(node: &Node) -> bool {
    let reads =
        &mut |expr: &Expr| expr.op == Op::Call(Service::Save) || address_read(expr, &(STMCUR..=STMCUR + 1)).is_some();
    node.exprs().any(|expr| expr.any(reads))
}

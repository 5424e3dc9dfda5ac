//! Which controls a program can read, so that a page can offer those first.

use std::collections::BTreeSet;

use tbc_runtime::shared::Input::{self, Console, Keyboard, Paddles, Stick0, Stick1, Trigger0, Trigger1};
use tbc_runtime::shared::address as at;

use super::{Expr, Graph, Node, Op, Range, Service, Word};

/// The addresses at which a control shows. On an XL, ports 2 and 3 repeat ports 0 and 1.
const REGISTERS: [(Input, &[u16]); 7] = [
    (Stick0, &[at::STICK0, at::STICK2, at::STRIG0, at::STRIG2, at::TRIG0, at::PORTA]),
    (Stick1, &[at::STICK1, at::STICK3, at::STRIG1, at::STRIG3, at::TRIG1]),
    (Trigger0, &[at::STRIG0, at::STRIG2, at::TRIG0]),
    (Trigger1, &[at::STRIG1, at::STRIG3, at::TRIG1]),
    (Paddles, &[at::PADDL0, at::PADDL1, at::PADDL2, at::PADDL3, at::POT0, at::POT1, at::POT2, at::POT3]),
    (Console, &[at::CONSOL]),
    (Keyboard, &[at::CH, at::CH1, at::KBCODE, at::SKSTAT, at::HELPFG]),
];

/// A PEEK with a wider range of addresses looks at a screen or a table.
const NARROW: f64 = 8.0;

pub fn read_by(graph: &Graph) -> BTreeSet<Input> {
    let mut inputs = BTreeSet::new();
    let mut note = |expr: &Expr| inputs.extend(read_in(expr));
    graph.nodes.iter().flat_map(Node::exprs).for_each(|expr| expr.each(&mut note));
    // Machine code can read anything, and most often reads the stick.
    if graph.calls(Service::Usr) && ![Stick0, Stick1, Paddles].iter().any(|input| inputs.contains(input)) {
        inputs.insert(Stick0);
    }
    inputs
}

fn read_in(expr: &Expr) -> Vec<Input> {
    let Op::Call(service) = expr.op else { return vec![] };
    let first = expr.operands.first().map_or(Range::ANY, |operand| operand.range.get());
    let can_be = |value: u16| first.overlaps(value.into(), value.into());
    match service {
        Service::Stick | Service::Strig => {
            let ports = (0..4).filter(|&port| can_be(port)).map(|port| usize::from(port % 2));
            let count = if service == Service::Strig { 2 } else { 1 };
            ports.flat_map(|port| [[Stick0, Trigger0], [Stick1, Trigger1]][port].into_iter().take(count)).collect()
        }
        Service::Paddle | Service::Ptrig => vec![Paddles],
        Service::Inkey | Service::GetKey => vec![Keyboard],
        Service::BeginInput | Service::Get if expr.operands[0].op == Op::Word(Word::Editor) => vec![Keyboard],
        Service::Open if expr.operands.last().is_some_and(names_the_keyboard) => vec![Keyboard],
        // INPUT #16 is the editor without a prompt.
        Service::Channel if first.low == first.high && can_be(16) => vec![Keyboard],
        Service::Peek | Service::Dpeek if first.high - first.low <= NARROW => {
            let read = REGISTERS.iter().filter(|(_, addresses)| addresses.iter().copied().any(can_be));
            read.map(|&(input, _)| input).collect()
        }
        _ => vec![],
    }
}

fn names_the_keyboard(name: &Expr) -> bool {
    matches!(&name.op, Op::Word(Word::Literal(text, _)) if matches!(text.first(), Some(b'K' | b'E')))
}

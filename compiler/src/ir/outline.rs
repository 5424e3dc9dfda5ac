//! The program as one row of statements, with the searches that the original makes through its text.

use std::collections::{BTreeMap, HashMap};

use tbc_runtime::shared::cost::statements as cost;
use tbc_runtime::shared::{Frame, Number};

use super::NodeId;
use crate::syntax::{Keyword, NameId, Operands, Program, Statement, Then};

/// For each kind of frame, the statement that nests and the one that EXIT seeks: simply the next in the token table.
pub const BRACKETS: [(Frame, Keyword, Keyword); 6] = [
    (Frame::For, Keyword::For, Keyword::Next),
    (Frame::While, Keyword::While, Keyword::Wend),
    (Frame::Repeat, Keyword::Repeat, Keyword::Until),
    (Frame::Do, Keyword::Do, Keyword::Loop),
    (Frame::Gosub, Keyword::Gosub, Keyword::Trap),
    (Frame::Exec, Keyword::Exec, Keyword::Endproc),
];

pub struct Outline<'a> {
    pub program: &'a Program,
    /// Each statement with the index of its line. A line without statements has one `None`.
    pub statements: Vec<(usize, Option<&'a Statement>)>,
    /// The first statement of each line, and then the end of the program.
    pub line_starts: Vec<NodeId>,
    /// The first statement of each numbered line, and the line's rank among those.
    pub numbered: BTreeMap<u16, (NodeId, u32)>,
    /// The PROC or `#` statement of each label.
    pub labels: HashMap<NameId, (Keyword, NodeId)>,
    /// By the keyword that is sought: where a skip from each statement stops.
    skips: HashMap<Keyword, Vec<Option<NodeId>>>,
    /// The cycles that a skip from the start to each statement would take.
    skip_cycles: Vec<u64>,
}

impl<'a> Outline<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (mut statements, mut line_starts, mut skip_cycles) = (vec![], vec![], vec![]);
        let (mut numbered, mut labels, mut cycles) = (BTreeMap::new(), HashMap::new(), 0);
        for (index, line) in program.lines.iter().enumerate() {
            let start = NodeId(statements.len());
            line_starts.push(start);
            if let Some(number) = line.number {
                numbered.insert(number, (start, numbered.len() as u32));
                cycles += u64::from(cost::SKIP_PER_LINE);
            }
            if line.statements.is_empty() {
                statements.push((index, None));
                skip_cycles.push(cycles);
            }
            for statement in &line.statements {
                if let (Keyword::Proc | Keyword::Label, &Operands::Label(name)) =
                    (statement.keyword, &statement.operands)
                    && (statements.len() == start.0 || line.number.is_none())
                    && labels.get(&name).is_none_or(|&(earlier, _)| earlier != statement.keyword)
                {
                    labels.insert(name, (statement.keyword, NodeId(statements.len())));
                }
                statements.push((index, Some(statement)));
                cycles += u64::from(cost::SKIP_PER_STATEMENT);
                skip_cycles.push(cycles);
            }
        }
        line_starts.push(NodeId(statements.len()));
        let pairs =
            BRACKETS.map(|(_, opener, closer)| (opener, closer)).into_iter().chain([(Keyword::If, Keyword::Endif)]);
        let skips = pairs.map(|(opener, closer)| (closer, skip_table(&statements, opener, closer))).collect();
        Self { program, statements, line_starts, numbered, labels, skips, skip_cycles }
    }

    /// The items of DATA that READ could take for numbers.
    pub fn numbers_in_data(&self) -> impl Iterator<Item = Number> {
        let data = self.program.statements().filter_map(|statement| match &statement.operands {
            Operands::Raw(text) if statement.keyword == Keyword::Data => Some(text),
            _ => None,
        });
        data.flat_map(|text| text.split(|&byte| byte == b',')).filter_map(|item| Some(Number::parse(item)?.0))
    }

    /// What generated code calls a line: its BASIC number if all have one, and else its line in the file.
    pub fn line_id(&self, line: usize) -> u32 {
        let line = self.program.lines.get(line);
        line.map_or(0, |line| line.number.filter(|_| self.is_numbered()).map_or(line.file_line, u32::from))
    }

    pub fn is_numbered(&self) -> bool {
        self.numbered.len() == self.program.lines.len()
    }

    pub fn statement(&self, id: NodeId) -> Option<&'a Statement> {
        self.statements.get(id.0)?.1
    }

    /// The number of the line that starts with this node.
    pub fn number_at(&self, id: NodeId) -> Option<u16> {
        let &(line, _) = self.statements.get(id.0)?;
        self.program.lines[line].number.filter(|_| self.line_starts[line] == id)
    }

    /// The statement at which a skip from `from` stops, and the cycles that it takes.
    pub fn skip(&self, from: NodeId, closer: Keyword) -> Option<(NodeId, u32)> {
        let found = self.skips[&closer][from.0]?;
        let passed = self.skip_cycles[found.0] - self.skip_cycles[from.0];
        Some((found, cost::SKIP - cost::SKIP_PER_STATEMENT + passed as u32))
    }

    /// The start of a line, and the cycles that the search for it takes: there is a shortcut to every 256th number.
    pub fn search(&self, number: u16) -> Option<(NodeId, u32)> {
        let &(start, rank) = self.numbered.get(&number)?;
        let (_, &(_, first_rank)) = self.numbered.range(number & 0xFF00..).next()?;
        Some((start, cost::SEARCH_PER_LINE * (rank - first_rank)))
    }
}

/// For each statement, the first closer after it that is not matched by an opener after it. ELSE also stops a skip
/// for ENDIF.
fn skip_table(statements: &[(usize, Option<&Statement>)], opener: Keyword, closer: Keyword) -> Vec<Option<NodeId>> {
    let mut table = vec![None; statements.len()];
    let mut stops = vec![];
    for (index, (_, statement)) in statements.iter().enumerate().rev() {
        table[index] = stops.last().copied();
        let Some(statement) = statement else { continue };
        // The original looks only at an IF's last token, so it takes `IF A THEN 100` for the start of a block.
        let ends_with_then = matches!(statement.operands, Operands::If { then: Then::Statements, .. });
        let is_else = statement.keyword == Keyword::Else && closer == Keyword::Endif;
        if is_else || statement.keyword == opener && !ends_with_then {
            stops.pop();
        }
        if is_else || statement.keyword == closer {
            stops.push(NodeId(index));
        }
    }
    table
}

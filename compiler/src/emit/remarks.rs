//! Decides where each line of the listing stands as a comment.

use std::collections::HashSet;

use crate::ir::{Analysed, NodeId};
use crate::syntax::{Keyword, Line};

pub struct Remarks<'a> {
    program: &'a Analysed<'a>,
    /// For each line, whether it has code, or has been shown as a remark.
    is_placed: Vec<bool>,
    /// The lines that already stand in the function that is being written.
    in_function: HashSet<usize>,
}

fn is_only(line: &Line, keyword: Keyword) -> bool {
    matches!(&line.statements[..], [only] if only.keyword == keyword)
}

impl<'a> Remarks<'a> {
    pub fn new(program: &'a Analysed<'a>) -> Self {
        let (lines, ways) = (&program.outline.program.lines, program.graph.ways_in());
        // A brace says as much as an ENDIF.
        let mut is_placed: Vec<_> = lines.iter().map(|line| is_only(line, Keyword::Endif)).collect();
        let mut remarks = Self { program, is_placed: vec![], in_function: HashSet::new() };
        for id in program.graph.ids().filter(|&id| ways[id.0] > 0 && remarks.shows_line(id)) {
            is_placed[program.graph[id].line] = true;
        }
        remarks.is_placed = is_placed;
        remarks
    }

    /// An ELSE runs at the end of the first branch, but belongs to the second.
    fn shows_line(&self, id: NodeId) -> bool {
        let (outline, node) = (&self.program.outline, &self.program.graph[id]);
        node.statement.0 != outline.statements.len()
            && outline.statement(node.statement).is_none_or(|statement| statement.keyword != Keyword::Else)
            && !is_only(&outline.program.lines[node.line], Keyword::Endif)
    }

    /// What goes above the function that starts here.
    pub fn heading(&mut self, entry: NodeId) -> Vec<String> {
        self.in_function.clear();
        self.before(self.program.graph[entry].line)
    }

    /// Whether a node would bring a comment with it.
    pub fn has_line_for(&self, id: NodeId) -> bool {
        self.shows_line(id) && !self.in_function.contains(&self.program.graph[id].line)
    }

    /// A node's line and the remarks before it, if the function does not have them yet.
    pub fn line_for(&mut self, id: NodeId) -> Vec<String> {
        if !self.has_line_for(id) {
            return vec![];
        }
        let line = self.program.graph[id].line;
        self.in_function.insert(line);
        let mut lines = self.before(line);
        lines.push(self.program.outline.program.lines[line].text.trim().to_owned());
        lines
    }

    pub fn at_end(&mut self) -> Vec<String> {
        self.before(self.is_placed.len())
    }

    /// The lines just before this one that never run, such as remarks and the PROC line, unless they are shown already.
    fn before(&mut self, line: usize) -> Vec<String> {
        let end = line.min(self.is_placed.len());
        let first = self.is_placed[..end].iter().rposition(|&is_placed| is_placed).map_or(0, |placed| placed + 1);
        self.is_placed[first..end].fill(true);
        // DATA has its own table.
        let is_data = |line: &&Line| line.statements.first().is_some_and(|it| it.keyword == Keyword::Data);
        let lines = self.program.outline.program.lines[first..end].iter();
        lines.filter(|line| !is_data(line)).map(|line| line.text.trim().to_owned()).collect()
    }
}

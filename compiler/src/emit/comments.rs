//! Token streams have no comments or blank lines, so those travel as markers and are put in after formatting.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

const COMMENT: &str = "__comment!(";
const VERBATIM: &str = "__verbatim_";

#[derive(Default)]
pub struct Comments {
    /// The lines for each marker; none for a blank line.
    blocks: Vec<Vec<String>>,
    verbatim: Vec<String>,
}

impl Comments {
    /// A statement or an item that becomes these comment lines.
    pub fn above(&mut self, lines: &[String]) -> TokenStream {
        self.blocks.push(lines.iter().map(|line| printable(line)).collect());
        let index = Literal::usize_unsuffixed(self.blocks.len() - 1);
        quote!(__comment!(#index);)
    }

    /// The same, but nothing if there are no lines.
    pub fn if_any(&mut self, lines: &[String]) -> TokenStream {
        if lines.is_empty() { TokenStream::new() } else { self.above(lines) }
    }

    /// A blank line.
    pub fn gap(&mut self) -> TokenStream {
        self.above(&[])
    }

    /// An expression that is already laid out: a table that the formatter would spread out or be slow on.
    pub fn verbatim(&mut self, text: String) -> TokenStream {
        self.verbatim.push(text);
        let marker = format_ident!("{VERBATIM}{}_", self.verbatim.len() - 1);
        quote!(#marker)
    }

    /// Formats a file, and fills in its markers.
    pub fn print(&self, file: TokenStream) -> String {
        let formatted = match syn::parse2(file) {
            Ok(file) => prettyplease::unparse(&file),
            // This is a fault of ours, which rustc will then report.
            Err(fault) => return fault.to_compile_error().to_string(),
        };
        let mut text = String::with_capacity(2 * formatted.len());
        for line in &super::layout::rejoin(&formatted) {
            let code = line.trim_start();
            let indent = &line[..line.len() - code.len()];
            let index = code.strip_prefix(COMMENT).and_then(|rest| rest.strip_suffix(");")?.parse::<usize>().ok());
            match index.and_then(|index| self.blocks.get(index)) {
                Some(block) if block.is_empty() => text.push('\n'),
                Some(block) => block
                    .iter()
                    .for_each(|comment| text += &format!("{}\n", format!("{indent}// {comment}").trim_end())),
                None => text += &format!("{}\n", self.with_verbatim(&with_close_signs(line), indent)),
            }
        }
        text
    }

    fn with_verbatim(&self, line: &str, indent: &str) -> String {
        let (mut text, mut rest) = (String::new(), line);
        while let Some(start) = find_in_code(rest, VERBATIM) {
            let (index, after) = rest[start + VERBATIM.len()..].split_once('_').expect("a marker ends as it was made");
            let block = &self.verbatim[index.parse::<usize>().expect("a marker holds its number")];
            text.extend([&rest[..start], &block.replace('\n', &format!("\n{indent}"))]);
            rest = after;
        }
        text + rest
    }
}

/// The formatter parts a sign from its digits within a macro.
fn with_close_signs(line: &str) -> String {
    const PARTED: &str = "dec!(- ";
    let mut line = line.to_owned();
    while let Some(start) = find_in_code(&line, PARTED) {
        line.remove(start + PARTED.len() - 1);
    }
    line
}

/// Looks outside string literals, which are all that holds users' text. No name of theirs has two underscores in a row.
fn find_in_code(line: &str, wanted: &str) -> Option<usize> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    line.char_indices().find_map(|(at, character)| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        (!is_quoted && line[at..].starts_with(wanted)).then_some(at)
    })
}

/// Leaves out what would end a comment, and the marks of text direction, which rustc refuses in one.
pub fn printable(text: &str) -> String {
    let is_hidden = |character: char| {
        character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
    };
    text.chars().map(|character| if is_hidden(character) { ' ' } else { character }).collect()
}

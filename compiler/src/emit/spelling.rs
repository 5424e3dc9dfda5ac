//! BASIC ignores letter case, but the way that a listing writes `moveRocks` shows where its words part.

use std::collections::HashMap;

use crate::syntax::Program;

/// By their upper case, the names that are written in camel case.
pub struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn new(program: &Program) -> Self {
        let lines = program.lines.iter().rev();
        let words = lines.flat_map(|line| line.text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_'));
        let humped = words.filter(|word| word.as_bytes().windows(2).any(is_hump));
        Self(humped.map(|word| (word.to_ascii_uppercase(), word.to_owned())).collect())
    }

    pub fn snake_case(&self, name: &str) -> String {
        // A PROC's own variable is named after the PROC and itself.
        let joined = || name.split('_').map(|word| self.0.get(word).map_or(word, String::as_str)).collect::<Vec<_>>();
        let written = self.0.get(name).cloned().unwrap_or_else(|| joined().join("_")).into_bytes();
        let mut text = String::new();
        for (index, letter) in written.iter().enumerate() {
            text.extend((index > 0 && is_hump(&written[index - 1..=index])).then_some('_'));
            text.push(letter.to_ascii_lowercase().into());
        }
        text
    }
}

fn is_hump(pair: &[u8]) -> bool {
    pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
}

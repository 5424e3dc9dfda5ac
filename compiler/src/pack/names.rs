//! Gives the shortest names to those that are used most.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::source::Problem;
use crate::syntax::image::{self, MAX_SAVED_NAMES};
use crate::syntax::token::{self, Token};
use crate::syntax::{Name, NameId, NameKind, Program, Statement, tokenize};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_";

pub struct ShortNames {
    /// In the order in which ENTER meets them.
    pub list: Vec<ShortName>,
    places: HashMap<NameId, usize>,
}

pub struct ShortName {
    id: NameId,
    pub short: Name,
    pub long: Name,
    uses: usize,
}

impl ShortNames {
    pub fn of<'a>(statements: impl Iterator<Item = &'a Statement>, program: &Program) -> Result<Self, Vec<Problem>> {
        let (mut list, mut places) = (Vec::<ShortName>::new(), HashMap::new());
        for token in statements.flat_map(|statement| tokenize::tokens(statement, program)) {
            let Token::Name(id) = token else { continue };
            let place = *places.entry(id).or_insert(list.len());
            if place == list.len() {
                let long = program.name(id).clone();
                list.push(ShortName { id, short: Name { text: String::new(), kind: long.kind }, long, uses: 0 });
            }
            list[place].uses += 1;
        }
        if list.len() > MAX_SAVED_NAMES {
            let message = format!("the program has {} names, and the original takes {MAX_SAVED_NAMES}", list.len());
            return Err(vec![Problem::error(image::first_span(program), message)]);
        }
        // Each kind has names of its own.
        for kind in [NameKind::Number, NameKind::Array, NameKind::String, NameKind::Label] {
            assign(list.iter_mut().filter(|name| name.long.kind == kind).collect());
        }
        Ok(Self { list, places })
    }

    pub fn get(&self, id: NameId) -> &Name {
        &self.list[self.places[&id]].short
    }

    /// Whether its token takes two bytes.
    pub fn is_high(&self, id: NameId) -> bool {
        self.places[&id] >= token::NAME.into()
    }

    pub fn keep_their_places(&self) -> bool {
        self.list.iter().enumerate().all(|(place, name)| place == usize::from(name.id.0))
    }
}

fn assign(mut names: Vec<&mut ShortName>) {
    names.sort_by_key(|name| Reverse(name.uses));
    let count = names.len().min(LETTERS.len());
    let (common, rare) = names.split_at_mut(count);
    // A name of one letter stays, and a longer one takes a letter of its own if one is free.
    common.sort_by_key(|name| name.long.text.len() > 1);
    let mut free = LETTERS.to_owned();
    for name in common {
        let place = name.long.text.chars().find_map(|letter| free.find(letter)).unwrap_or(free.len().saturating_sub(2));
        name.short.text = free.remove(place).into();
    }
    // With a digit no name is a keyword. After a line's number, `E1` would be an exponent.
    let pairs =
        LETTERS.chars().filter(|&letter| letter != 'E').flat_map(|it| (0..10).map(move |digit| format!("{it}{digit}")));
    rare.iter_mut().zip(pairs).for_each(|(name, pair)| name.short.text = pair);
}

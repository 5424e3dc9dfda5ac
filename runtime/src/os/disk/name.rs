//! DOS's file names: eight characters and three, with wildcards.

use crate::error::ErrorCode;

const STEM: usize = 8;
const ANY: u8 = b'?';

/// A name or a pattern, in upper case, with both parts padded by spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileName([u8; 11]);

/// Which characters make up a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// DOS 2.0S: capitals and digits, beginning with a capital.
    Dos,
    /// Also what other DOSes and hosts allow: small letters, `_`, `-` and `@`, and a digit first.
    Wide,
}

impl Alphabet {
    fn has(self, character: u8) -> bool {
        match self {
            Self::Dos => matches!(character, b'A'..=b'Z' | b'0'..=b'9'),
            Self::Wide => character.is_ascii_alphanumeric() || b"_-@".contains(&character),
        }
    }

    /// Reads one part of a name into `field`, dropping what does not fit, and gives the rest of the text.
    fn read_part<'a>(self, text: &'a [u8], field: &mut [u8]) -> &'a [u8] {
        let length = text.iter().take_while(|&&character| self.has(character) || b"?*".contains(&character)).count();
        let (part, rest) = text.split_at(length);
        for (index, &character) in part.iter().take(field.len()).enumerate() {
            if character == b'*' {
                field[index..].fill(ANY);
                break;
            }
            field[index] = character.to_ascii_uppercase();
        }
        rest
    }
}

impl FileName {
    /// Reads a pattern up to the first character that cannot be part of it, and gives the rest too.
    pub fn parse(text: &[u8], alphabet: Alphabet) -> Result<(Self, &[u8]), ErrorCode> {
        let mut name = [b' '; 11];
        let mut rest = alphabet.read_part(text, &mut name[..STEM]);
        if let [b'.', extension @ ..] = rest {
            rest = alphabet.read_part(extension, &mut name[STEM..]);
        }
        if name[0] == b' ' || alphabet == Alphabet::Dos && name[0].is_ascii_digit() {
            return Err(ErrorCode::BAD_NAME);
        }
        Ok((Self(name), rest))
    }

    /// The name under which a program sees an embedded file: a long one is cut, as the program's own would be.
    pub fn shortened(name: &str) -> Option<Self> {
        Self::parse(name.as_bytes(), Alphabet::Wide).ok().map(|(name, _)| name).filter(|name| !name.is_pattern())
    }

    /// The name under which a program sees a stored file. Files with names that DOS cannot hold stay out of reach.
    pub fn exactly(name: &str) -> Option<Self> {
        Self::shortened(name).filter(|short| short.to_string().eq_ignore_ascii_case(name))
    }

    /// Whether there is a wildcard.
    pub fn is_pattern(&self) -> bool {
        self.0.contains(&ANY)
    }

    /// Whether a name fits this pattern.
    pub fn matches(&self, name: &Self) -> bool {
        self.0.iter().zip(name.0).all(|(&wanted, found)| wanted == ANY || wanted == found)
    }

    /// This pattern with its wildcards filled in from `name`.
    pub fn applied_to(&self, name: &Self) -> Option<Self> {
        let filled =
            Self(std::array::from_fn(|index| if self.0[index] == ANY { name.0[index] } else { self.0[index] }));
        Self::exactly(&filled.to_string())
    }

    /// The eleven columns of a directory line.
    pub fn columns(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Display for FileName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let part = |part: &[u8]| String::from_utf8_lossy(part).replace(' ', "");
        match (part(&self.0[..STEM]), part(&self.0[STEM..])) {
            (stem, extension) if extension.is_empty() => write!(out, "{stem}"),
            (stem, extension) => write!(out, "{stem}.{extension}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dos(text: &str) -> Result<String, ErrorCode> {
        FileName::parse(text.as_bytes(), Alphabet::Dos).map(|(name, _)| name.to_string())
    }

    #[test]
    fn names_are_cut_and_end_at_a_foreign_character() {
        assert_eq!(dos("HIGHSCORES.DATA").unwrap(), "HIGHSCOR.DAT");
        assert_eq!(dos("A/../B").unwrap(), "A");
        assert_eq!(dos("A*Z.*").unwrap(), "A???????.???");
        for bad in ["", "1A", "a", "../A", "/A", ".A"] {
            assert_eq!(dos(bad), Err(ErrorCode::BAD_NAME), "{bad}");
        }
    }

    #[test]
    fn only_short_host_names_are_seen() {
        assert_eq!(FileName::exactly("hi_score.dat").unwrap().to_string(), "HI_SCORE.DAT");
        for hidden in ["highscores.dat", "a.b.c", "a b", ".catalog", "a?"] {
            assert_eq!(FileName::exactly(hidden), None, "{hidden}");
        }
    }
}

//! DOS's file names: eight characters and three, with wildcards.

use crate::error::ErrorCode;

const STEM: usize = 8;
const ANY: u8 = b'?';
/// DOS makes files whose names have wildcards or no stem. A host's cannot, so it gets these in their place.
const STORED_ANY: &str = "%3F";
const NO_STEM: &str = "%20";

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

/// What follows `D:` or `D1:`.
pub fn after_device(text: &[u8]) -> Option<&[u8]> {
    match text {
        [_, b':', rest @ ..] | [_, _, b':', rest @ ..] => Some(rest),
        _ => None,
    }
}

impl FileName {
    /// The pattern in a text such as `D1:NAME`.
    pub fn on_drive(text: &[u8], alphabet: Alphabet) -> Option<Self> {
        let name = after_device(text).filter(|_| text.starts_with(b"D"))?;
        Self::parse(name, alphabet).ok().map(|(name, _)| name)
    }

    /// Reads a pattern up to the first character that cannot be part of it, and gives the rest too.
    pub fn parse(text: &[u8], alphabet: Alphabet) -> Result<(Self, &[u8]), ErrorCode> {
        let mut name = [b' '; 11];
        let mut rest = alphabet.read_part(text, &mut name[..STEM]);
        if let [b'.', extension @ ..] = rest {
            rest = alphabet.read_part(extension, &mut name[STEM..]);
        }
        if name == [b' '; 11] || alphabet == Alphabet::Dos && name[0].is_ascii_digit() {
            return Err(ErrorCode::BAD_NAME);
        }
        Ok((Self(name), rest))
    }

    /// The name under which a program sees an embedded file: a long one is cut, as the program's own would be.
    pub fn shortened(name: &str) -> Option<Self> {
        Self::parse(name.as_bytes(), Alphabet::Wide)
            .ok()
            .map(|(name, _)| name)
            .filter(|name| !name.is_pattern() && name.0[0] != b' ')
    }

    /// The name under which a program sees a stored file. Files with names that DOS cannot hold stay out of reach.
    pub fn exactly(name: &str) -> Option<Self> {
        let plain = name.trim_start_matches(NO_STEM).replace(STORED_ANY, "?");
        let (short, _) = Self::parse(plain.as_bytes(), Alphabet::Wide).ok()?;
        short.to_string().eq_ignore_ascii_case(name).then_some(short)
    }

    /// Whether there is a wildcard.
    fn is_pattern(&self) -> bool {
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
        Self::shortened(&filled.to_string()).filter(|short| *short == filled)
    }

    /// The eleven columns of a directory line.
    pub fn columns(&self) -> &[u8] {
        &self.0
    }
}

impl std::fmt::Display for FileName {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let part = |part: &[u8]| String::from_utf8_lossy(part).replace(' ', "").replace('?', STORED_ANY);
        match (part(&self.0[..STEM]), part(&self.0[STEM..])) {
            (stem, extension) if stem.is_empty() => write!(out, "{NO_STEM}.{extension}"),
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
        assert_eq!(FileName::parse(b"A*Z.*", Alphabet::Dos).unwrap().0.columns(), b"A??????????");
        for bad in ["", "1A", "a", "../A", "/A", "."] {
            assert_eq!(dos(bad), Err(ErrorCode::BAD_NAME), "{bad}");
        }
    }

    #[test]
    fn a_name_that_no_host_could_hold_is_spelled_otherwise() {
        for (written, stored) in [("SAVEGA*", "SAVEGA%3F%3F"), (".DAT", "%20.DAT")] {
            assert_eq!(dos(written).unwrap(), stored);
            assert_eq!(
                FileName::exactly(stored),
                FileName::parse(written.as_bytes(), Alphabet::Dos).ok().map(|it| it.0)
            );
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

//! The names of keys in a script.

use crate::Key;

const NAMED: [(&str, Key); 8] = [
    ("RETURN", Key::RETURN),
    ("SPACE", Key::SPACE),
    ("ESC", Key::ESCAPE),
    ("TAB", Key::TAB),
    ("BACKSPACE", Key::BACKSPACE),
    ("CAPS", Key::CAPS),
    ("INVERSE", Key::INVERSE),
    ("HELP", Key::HELP),
];
const MODIFIERS: [(&str, u8); 2] = [("ctrl-", Key::CONTROL), ("shift-", Key::SHIFT)];

pub fn parse(text: &str) -> Result<Key, String> {
    let (mut rest, mut modifiers) = (text, 0);
    while let Some((after, bit)) = MODIFIERS.iter().find_map(|&(prefix, bit)| Some((rest.strip_prefix(prefix)?, bit))) {
        (rest, modifiers) = (after, modifiers | bit);
    }
    let key = match rest.as_bytes() {
        // Letters are unshifted, whichever way they are written.
        [character @ (b'!'..=b'_' | b'a'..=b'z' | b'|')] => Key::for_character(character.to_ascii_lowercase()),
        [b'$', _, _] => u8::from_str_radix(&rest[1..], 16).ok().map(Key),
        _ => NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|&(_, key)| key),
    };
    key.map(|Key(code)| Key(code | modifiers)).ok_or_else(|| {
        let names = NAMED.map(|(name, _)| name).join(", ");
        format!("`{text}` is no key; a key is a letter, digit or sign of the Atari's keyboard, or {names}")
    })
}

pub fn name(Key(code): Key) -> String {
    let bare = Key(code & !(Key::CONTROL | Key::SHIFT));
    let named = NAMED.iter().find(|&&(_, key)| key == bare).map(|(name, _)| name.to_string());
    let character = || (b'!'..=b'z').find(|&character| Key::for_character(character) == Some(bare));
    match named.or_else(|| Some(char::from(character()?).to_ascii_uppercase().to_string())) {
        Some(name) => {
            MODIFIERS.iter().filter(|(_, bit)| code & bit != 0).map(|(prefix, _)| *prefix).chain([&*name]).collect()
        }
        None => format!("${code:02X}"),
    }
}

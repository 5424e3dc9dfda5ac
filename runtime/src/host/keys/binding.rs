//! One line of a list of keys, such as `fire0 = Z, pad-south`.

use std::fmt;
use std::str::FromStr;

use super::role::Role;
use super::source::Source;

/// Gives a control other keys or pad buttons. It is parsed from text such as `fire0 = Z, pad-south`.
///
/// ```
/// let binding: tbc_runtime::KeyBinding = "FIRE0=z pad-south".parse().unwrap();
/// assert_eq!(binding.to_string(), "fire0 = Z, pad-south");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyBinding {
    pub(crate) role: Role,
    pub(crate) sources: Vec<Source>,
}

/// The text is not a [`KeyBinding`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseKeyBindingError(String);

impl fmt::Display for ParseKeyBindingError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for ParseKeyBindingError {}

impl KeyBinding {
    /// One binding a line, each with its line's number. `#` starts a comment.
    pub(crate) fn list(text: &str) -> Vec<(usize, Result<Self, ParseKeyBindingError>)> {
        let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or_default());
        (1..)
            .zip(lines)
            .filter(|(_, line)| !line.trim().is_empty())
            .map(|(number, line)| (number, line.parse()))
            .collect()
    }
}

impl FromStr for KeyBinding {
    type Err = ParseKeyBindingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text).map_err(ParseKeyBindingError)
    }
}

fn parse(text: &str) -> Result<KeyBinding, String> {
    let (control, names) = text.split_once('=').ok_or("expected a control and its keys, such as `fire0 = Z, Space`")?;
    let control = control.trim();
    let Some((_, role)) = Role::all().into_iter().find(|(name, _)| name.eq_ignore_ascii_case(control)) else {
        return Err(format!(
            "`{control}` is no control; there are up0, down0, left0, right0, up-left0 and so on, fire0, the same with 1, \
             paddle0 to paddle3, {}",
            Role::UNNUMBERED.map(|(name, _)| name).join(", ")
        ));
    };
    let mut sources = Vec::new();
    if names.trim().eq_ignore_ascii_case("none") {
        return Ok(KeyBinding { role, sources });
    }
    for name in names.split([',', ' ', '\t']).filter(|name| !name.is_empty()) {
        let named = Source::named(name);
        match (role, named.first()) {
            (Role::Paddle(_), Some(Source::Mouse(_))) if sources.is_empty() => {}
            (Role::Paddle(_), _) => return Err("a paddle follows one of mouse-x, mouse-y and none".to_owned()),
            (_, Some(Source::Mouse(_))) => return Err(format!("only a paddle can follow {name}")),
            (_, None) => {
                return Err(format!(
                    "`{name}` is no key; expected a name such as Z, 5, Num5, F5, Up, Space, Comma, LeftCtrl, Alt+Z or \
                     pad-south"
                ));
            }
            _ => {}
        }
        sources.extend(named);
    }
    if sources.is_empty() {
        Err("expected keys after `=`, or `none`".to_owned())
    } else {
        Ok(KeyBinding { role, sources })
    }
}

impl fmt::Display for KeyBinding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let control = Role::all().into_iter().find(|&(_, role)| role == self.role).map(|(name, _)| name);
        let names = self.sources.iter().map(Source::to_string).collect::<Vec<_>>().join(", ");
        write!(out, "{} = {}", control.unwrap_or_default(), if names.is_empty() { "none" } else { &names })
    }
}

#[cfg(test)]
mod tests {
    use super::super::HostKey;
    use super::*;

    #[test]
    fn every_key_and_control_has_a_name_that_reads_back() {
        let keys = HostKey::nameable().map(|key| KeyBinding { role: Role::Start, sources: vec![Source::Plain(key)] });
        for binding in keys.chain(Role::all().into_iter().map(|(_, role)| KeyBinding { role, sources: vec![] })) {
            assert_eq!(binding.to_string().parse(), Ok(binding));
        }
    }

    #[test]
    fn a_list_may_be_saved_in_any_way() {
        let read = |text| KeyBinding::list(text).into_iter().map(|(_, it)| it.unwrap().to_string()).collect::<Vec<_>>();
        let expected = ["up0 = I, Alt+Up", "fire1 = LeftCtrl, RightCtrl"];
        assert_eq!(read("up0 = I, Alt+Up\nfire1 = Ctrl"), expected);
        assert_eq!(read("\u{FEFF}# mine\r\n\r\n UP0=i\talt+up, # too\rFire1 =CTRL \r"), expected);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, expected) in [
            ("fire0 Z", "a control and its keys"),
            ("fire2 = Z", "`fire2` is no control"),
            ("fire0 =", "expected keys"),
            ("fire0 = Zed", "`Zed` is no key"),
            ("fire0 = Alt+LeftCtrl", "is no key"),
            ("fire0 = mouse-x", "only a paddle"),
            ("paddle0 = mouse-x, mouse-y", "a paddle follows one"),
        ] {
            let problem = text.parse::<KeyBinding>().unwrap_err().to_string();
            assert!(problem.contains(expected), "{text}: {problem}");
        }
    }
}

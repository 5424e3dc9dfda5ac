//! Which key or button does what.

use crate::Program;
use crate::host::keys::{Direction, HostKey, HotKey, KeyBinding, MouseAxis, PadButton, Port, Role, Source};
use crate::interface::Input;

/// What every front end has. A pad's roles are those of the first pad; the second has the ports crossed.
const COMMON: &str = "
    up0 = Up, Num8, pad-up
    down0 = Down, Num2, pad-down
    left0 = Left, Num4, pad-left
    right0 = Right, Num6, pad-right
    up-left0 = Num7
    up-right0 = Num9
    down-left0 = Num1
    down-right0 = Num3
    fire0 = Space, Num0, pad-south, pad-east, pad-north, pad-west, pad-r1
    up1 = W
    left1 = A
    down1 = S
    right1 = D
    paddle0 = mouse-x
    paddle1 = mouse-y
    option = F2, pad-l1
    select = F3, pad-select
    start = F4, pad-start
    break = F7, Pause
    help = F1
    pause = F8
    fast-forward = F9
    mute = F10
    rewind = PageUp, pad-l2
    resume = PageDown
    full-screen = Alt+Enter
    clip = Alt+C
    remap = Alt+K
";

#[derive(Clone, Debug)]
pub struct Keymap {
    bindings: Vec<(Source, Role)>,
    /// The arrows type the Atari's cursor keys while one of these is down.
    pub cursor_modifiers: &'static [HostKey],
    /// They type them always.
    pub arrows_type: bool,
    /// The controls that the program can read.
    pub reads: &'static [Input],
}

impl Keymap {
    /// The keys that every front end has, as changed by its own list.
    pub fn new(own: &str, cursor_modifiers: &'static [HostKey]) -> Self {
        let mut keymap = Self { bindings: Vec::new(), cursor_modifiers, arrows_type: false, reads: &[] };
        for list in [COMMON, own] {
            let problem = keymap.bind_all(list);
            debug_assert_eq!(problem, None);
        }
        keymap
    }

    /// With the author's keys.
    pub fn for_program(mut self, program: &Program) -> Self {
        self.reads = program.reads;
        self.bind_all(&program.keys.join("\n"));
        self
    }

    /// Takes the good lines of a list, and gives the first bad one's number and fault.
    pub fn bind_all(&mut self, list: &str) -> Option<String> {
        let mut problem = None;
        for (line, binding) in KeyBinding::list(list) {
            match binding {
                Ok(binding) => self.bind(&binding),
                Err(fault) => drop(problem.get_or_insert_with(|| format!("{line}: {fault}"))),
            }
        }
        problem
    }

    /// Keys replace the control's keys, and buttons its buttons. Each loses the role that it had.
    pub fn bind(&mut self, KeyBinding { role, sources }: &KeyBinding) {
        let replaces = |old: Source| sources.is_empty() || sources.iter().any(|new| new.is_pad() == old.is_pad());
        let is_taken = |old: Source| sources.contains(&old) && !matches!(old, Source::Mouse(_));
        self.bindings.retain(|&(old, its_role)| !(its_role == *role && replaces(old) || is_taken(old)));
        self.bindings.extend(sources.iter().map(|&source| (source, *role)));
    }

    pub fn role_of(&self, source: Source) -> Option<Role> {
        match source {
            Source::Plain(HostKey::Button(role)) => Some(role),
            _ => self.bindings.iter().find(|&&(bound, _)| bound == source).map(|&(_, role)| role),
        }
    }

    pub fn role_on_pad(&self, button: PadButton, is_second: bool) -> Option<Role> {
        self.role_of(Source::Pad(button)).map(|role| if is_second { role.crossed() } else { role })
    }

    pub fn axis_of(&self, paddle: u8) -> Option<MouseAxis> {
        self.bindings.iter().find_map(|&(source, role)| match source {
            Source::Mouse(axis) if role == Role::Paddle(paddle) => Some(axis),
            _ => None,
        })
    }

    /// Whether the program would see a key both as a control and as typing. Letters that steer are left to type, since
    /// menus ask for them.
    pub fn is_read_as_a_control(&self, key: HostKey) -> bool {
        let input = match (self.role_of(Source::Plain(key)), key) {
            (Some(Role::Fire(port)), _) => [Input::Trigger0, Input::Trigger1][port as usize],
            (Some(Role::Steer(port, _) | Role::Diagonal(port, ..)), HostKey::Number(_)) => {
                [Input::Stick0, Input::Stick1][port as usize]
            }
            _ => return false,
        };
        self.reads.contains(&input)
    }

    /// The names of the keys that have a role, without the pad's buttons.
    pub fn names_for(&self, role: Role) -> String {
        let keys = self.bindings.iter().filter(|&&(source, bound)| bound == role && !source.is_pad());
        let names = keys.map(|(source, _)| source.to_string()).collect::<Vec<_>>().join(", ");
        names.replace("LeftCtrl, RightCtrl", "Ctrl").replace("LeftShift, RightShift", "Shift")
    }

    pub fn first_name_for(&self, role: Role) -> String {
        self.names_for(role).split(',').next().unwrap_or_default().to_owned()
    }

    /// Such as "F8 goes on", or nothing if there is no such key.
    pub fn hint(&self, hot_key: HotKey, does: &str) -> String {
        let key = self.first_name_for(Role::Hot(hot_key));
        if key.is_empty() { key } else { format!("{key} {does}") }
    }

    pub fn stick_names(&self, port: Port) -> String {
        let roles = Direction::ALL.map(|direction| Role::Steer(port, direction));
        let keys = roles.map(|role| self.first_name_for(role)).join(" ").trim().replace("Up Left Down Right", "Arrows");
        let has_number_pad = roles.iter().all(|&role| self.names_for(role).contains(", Num"));
        if has_number_pad { keys + ", number pad" } else { keys }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_binding_replaces_its_own_kind_and_takes_the_key_from_other_controls() {
        let mut keymap = Keymap::new("fire0 = W", &[]);
        let (fire, up) = (Role::Fire(Port::First), Role::Steer(Port::Second, Direction::Up));
        assert_eq!([keymap.names_for(fire), keymap.names_for(up)], ["W", ""]);
        assert_eq!(keymap.role_on_pad(PadButton::South, false), Some(fire));

        assert_eq!(keymap.bind_all("\nfire0 Z\nfire0 = none").unwrap()[..2], *"2:");
        assert_eq!((keymap.names_for(fire), keymap.role_on_pad(PadButton::South, false)), (String::new(), None));
    }

    #[test]
    fn two_paddles_may_follow_one_axis() {
        let keymap = Keymap::new("paddle0 = mouse-y", &[]);
        assert_eq!(
            [0, 1, 2].map(|paddle| keymap.axis_of(paddle)),
            [Some(MouseAxis::Down), Some(MouseAxis::Down), None]
        );
    }
}

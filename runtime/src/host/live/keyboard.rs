//! The host's keyboard as two sticks, the console keys, the Atari's keyboard and hot keys.

use super::keymap::Keymap;
use super::typing::{self, Typing};
use crate::host::keys::{Direction, HostKey, HotKey, Port, Role, Source};
use crate::{Controls, Key, Stick};

/// BASIC looks at a stick seldom, so even the shortest tap lasts this many frames.
const SHORTEST_TAP: u64 = 3;
/// A program that reads a line stops asking for keys while it clicks, echoes and scrolls.
const FRAMES_BETWEEN_REQUESTS: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    Down(HostKey),
    Up(HostKey),
    /// Follows the press that made it, if there was one.
    Character(char),
    /// The key that went down just before is an accent, which types nothing by itself.
    #[cfg(any(windows, test))]
    Dead,
    /// The keys that come up now will not be heard of.
    FocusLost,
}

impl KeyEvent {
    pub fn of(key: HostKey, is_down: bool) -> Self {
        if is_down { Self::Down(key) } else { Self::Up(key) }
    }
}

/// A key has gone down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressed {
    Hot(HotKey),
    /// It is meant for the game, unless that has ended.
    Escape,
    Other,
}

struct Held {
    key: HostKey,
    role: Option<Role>,
    since: u64,
    is_down: bool,
}

pub struct Keyboard {
    keymap: Keymap,
    frame: u64,
    /// Oldest first.
    held: Vec<Held>,
    /// The keys that went down with Alt, and do not have their own roles.
    hidden: Vec<HostKey>,
    /// Until this frame the program counts as waiting for a key.
    waits_until: u64,
    typing: Typing,
}

impl Keyboard {
    pub fn new(keymap: Keymap) -> Self {
        Self { keymap, frame: 0, held: Vec::new(), hidden: Vec::new(), waits_until: 0, typing: Typing::default() }
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn keys_down(&self) -> Vec<HostKey> {
        self.held.iter().filter(|held| held.is_down).map(|held| held.key).chain(self.hidden.iter().copied()).collect()
    }

    /// The program is blocked in INPUT or GET. Then every key types, whatever else it does.
    pub fn note_waiting(&mut self) {
        self.waits_until = self.frame + FRAMES_BETWEEN_REQUESTS;
    }

    pub fn typing(&mut self) -> &mut Typing {
        &mut self.typing
    }

    pub fn read(&mut self, events: Vec<KeyEvent>) -> Vec<Pressed> {
        let mut pressed = Vec::new();
        let mut events = events.into_iter().peekable();
        while let Some(event) = events.next() {
            match event {
                KeyEvent::Down(key) if key.is_modifier() => {
                    let role = self.keymap.role_of(Source::Plain(key));
                    if let (Some(Role::Hot(hot_key)), false) = (role, self.is_down(&[key])) {
                        pressed.push(Pressed::Hot(hot_key));
                    }
                    self.hold(key, role);
                }
                #[cfg(any(windows, test))]
                KeyEvent::Down(key) if events.next_if_eq(&KeyEvent::Dead).is_some() => {
                    self.hold(key, self.keymap.role_of(Source::Plain(key)));
                }
                #[cfg(any(windows, test))]
                KeyEvent::Dead => {}
                KeyEvent::Down(key) => {
                    let character = match events.next_if(|next| matches!(next, KeyEvent::Character(_))) {
                        Some(KeyEvent::Character(character)) => Some(character),
                        _ => None,
                    };
                    pressed.extend(self.press(key, character));
                }
                KeyEvent::Character(character) => {
                    self.type_key(typing::for_character(character, self.is_down(&HostKey::SHIFT)), None);
                    pressed.push(Pressed::Other);
                }
                KeyEvent::Up(key) => self.release(key),
                KeyEvent::FocusLost => *self = Self::new(self.keymap.clone()),
            }
        }
        pressed
    }

    /// Drops what was tapped or typed while the game stood still.
    pub fn forget_taps(&mut self) {
        self.held.retain(|held| held.is_down);
        self.typing.forget_queue();
    }

    pub fn holds(&self, hot_key: HotKey) -> bool {
        self.held.iter().any(|held| held.is_down && held.role == Some(Role::Hot(hot_key)))
    }

    pub fn next_frame(&mut self) -> Controls {
        let frame = self.frame;
        self.frame += 1;
        self.held.retain(|held| held.is_down || frame < held.since + SHORTEST_TAP);
        let key = self.typing.key_in(frame);
        if key == Some(Key::RETURN) {
            self.waits_until = 0;
        }
        let shift = self.held.iter().any(|held| HostKey::SHIFT.contains(&held.key));
        Controls {
            sticks: Port::ALL.map(|port| self.stick(port)),
            key,
            // The layouts differ in which signs need Shift, and the program must see the Atari's.
            shift: key.map_or(shift, |key| key.0 & Key::SHIFT != 0),
            break_key: self.rank(Role::Break).is_some(),
            option: self.rank(Role::Option).is_some(),
            select: self.rank(Role::Select).is_some(),
            start: self.rank(Role::Start).is_some(),
            ..Controls::default()
        }
    }

    fn press(&mut self, key: HostKey, character: Option<char>) -> Option<Pressed> {
        // The host repeats a held key, but the Atari does that itself.
        if self.is_down(&[key]) || self.hidden.contains(&key) {
            return None;
        }
        let is_for_the_system = self.is_down(&HostKey::SYSTEM) && !matches!(key, HostKey::Button(_));
        // Alt+R is the key that says R, wherever the layout has it.
        let letter = character.filter(char::is_ascii_alphabetic);
        let labelled = letter.map_or(key, |letter| HostKey::Sign(letter.to_ascii_lowercase()));
        let with_control = self.keymap.role_of(Source::Control(labelled)).filter(|_| self.has_control());
        let role = if is_for_the_system {
            self.hidden.push(key);
            self.keymap.role_of(Source::Alt(labelled))
        } else {
            with_control.or(self.keymap.role_of(Source::Plain(key)))
        };
        self.hold(key, role);
        if let Some(Role::Hot(hot_key)) = role {
            if hot_key == HotKey::Restart {
                // What was tapped or typed before was meant for the run that ends.
                self.forget_taps();
                self.typing = Typing::default();
            }
            return Some(Pressed::Hot(hot_key));
        }
        let (is_waiting, shift) = (self.frame < self.waits_until, self.is_down(&HostKey::SHIFT));
        let only_controls = !is_waiting && self.keymap.is_read_as_a_control(key);
        let types = match key {
            HostKey::Arrow(_) => is_waiting || self.keymap.arrows_type || self.is_down(self.keymap.cursor_modifiers),
            _ => !is_for_the_system && with_control.is_none() && (shift || !only_controls),
        };
        if types {
            // Shift is what makes such a key type, for a game that asks for the space bar too.
            let shift = shift && !only_controls;
            let typed = match character.filter(char::is_ascii_graphic) {
                Some(character) => typing::for_character(character, shift),
                None => typing::for_host_key(key, shift),
            };
            self.type_key(typed, Some(key));
        }
        (!is_for_the_system).then_some(if key == HostKey::Escape { Pressed::Escape } else { Pressed::Other })
    }

    fn type_key(&mut self, key: Option<Key>, held_by: Option<HostKey>) {
        let only_fires = |key| self.frame >= self.waits_until && self.keymap.is_read_as_a_control(key);
        let control =
            self.has_control() && HostKey::CONTROL.iter().any(|&key| self.is_down(&[key]) && !only_fires(key));
        if let Some(Key(code)) = key {
            self.typing.press(Key(if control { code | Key::CONTROL } else { code }), held_by);
        }
    }

    fn has_control(&self) -> bool {
        self.is_down(&HostKey::CONTROL) && !self.is_down(&[HostKey::AltGr])
    }

    fn hold(&mut self, key: HostKey, role: Option<Role>) {
        // Windows reports AltGr with Control, which must not fire.
        if key == HostKey::AltGr {
            self.held.retain(|held| held.key != HostKey::CONTROL[0]);
        }
        self.held.retain(|held| held.key != key);
        self.held.push(Held { key, role, since: self.frame, is_down: true });
    }

    fn release(&mut self, key: HostKey) {
        // While Command is down, a Mac tells of no other key that comes up.
        if matches!(key, HostKey::System(_)) && self.is_down(&[key]) {
            std::mem::take(&mut self.hidden).into_iter().for_each(|hidden| self.release(hidden));
        }
        self.held.iter_mut().filter(|held| held.key == key).for_each(|held| held.is_down = false);
        self.hidden.retain(|&hidden| hidden != key);
        self.typing.release(key);
    }

    fn is_down(&self, keys: &[HostKey]) -> bool {
        self.held.iter().any(|held| held.is_down && keys.contains(&held.key))
    }

    /// If a key with this role is down, or was tapped a moment ago: how late it was pressed among the others.
    fn rank(&self, role: Role) -> Option<usize> {
        self.held.iter().rposition(|held| held.role.is_some_and(|its_role| its_role.includes(role)))
    }

    /// Of two opposite directions, the one pressed later wins.
    fn stick(&self, port: Port) -> Stick {
        let [up, left, down, right] = Direction::ALL.map(|direction| self.rank(Role::Steer(port, direction)));
        let fire = self.rank(Role::Fire(port)).is_some();
        Stick { up: up > down, down: down > up, left: left > right, right: right > left, fire }
    }
}

#[cfg(test)]
mod tests {
    use KeyEvent::{Character, Down, FocusLost, Up};

    use super::*;
    use crate::interface::Input;

    fn keymap() -> Keymap {
        Keymap::new("fire0 = Space, Ctrl\nrestart = F5\nquit = Alt+Q\npaste = Ctrl+V", &HostKey::SYSTEM)
    }

    fn after(events: &[KeyEvent], frames: usize) -> Vec<Controls> {
        let mut keyboard = Keyboard::new(keymap());
        keyboard.read(events.to_vec());
        (0..frames).map(|_| keyboard.next_frame()).collect()
    }

    fn code(events: &[KeyEvent]) -> Option<u8> {
        after(events, 1)[0].key.map(|key| key.0)
    }

    #[test]
    fn a_tap_between_two_frames_is_not_lost() {
        let frames = after(&[Down(HostKey::Arrow(Direction::Left)), Up(HostKey::Arrow(Direction::Left))], 4);
        assert_eq!(frames.iter().map(|frame| frame.sticks[0].left).collect::<Vec<_>>(), [true, true, true, false]);
    }

    #[test]
    fn the_later_of_two_opposite_directions_wins() {
        let keys = [
            HostKey::Arrow(Direction::Left),
            HostKey::Arrow(Direction::Up),
            HostKey::Arrow(Direction::Right),
            HostKey::Arrow(Direction::Left),
            HostKey::Sign('s'),
            HostKey::Sign('w'),
        ];
        let sticks = after(&keys.map(Down), 1)[0].sticks;
        assert_eq!(
            sticks,
            [Stick { up: true, right: true, ..Stick::default() }, Stick { up: true, ..Stick::default() }]
        );
    }

    #[test]
    fn arrows_type_only_when_asked_to() {
        assert_eq!(code(&[Down(HostKey::Arrow(Direction::Up))]), None);
        let with_alt = after(&[Down(HostKey::Alt), Down(HostKey::Arrow(Direction::Up))], 1)[0];
        assert_eq!((with_alt.key, with_alt.sticks[0].up), (Some(Key(142)), false));

        let mut keyboard = Keyboard::new(Keymap::new("", &HostKey::SYSTEM));
        keyboard.keymap.arrows_type = true;
        keyboard.read(vec![Down(HostKey::Arrow(Direction::Left))]);
        let controls = keyboard.next_frame();
        assert_eq!((controls.key, controls.sticks[0].left), (Some(Key(134)), true));
    }

    /// The key and the first stick, in a game that reads both.
    fn in_a_game(is_waiting: bool, events: &[KeyEvent]) -> (Option<u8>, Stick) {
        let mut keyboard = Keyboard::new(keymap());
        keyboard.keymap.reads = &[Input::Stick0, Input::Trigger0, Input::Keyboard];
        if is_waiting {
            keyboard.note_waiting();
        }
        keyboard.read(events.to_vec());
        let controls = keyboard.next_frame();
        (controls.key.map(|key| key.0), controls.sticks[0])
    }

    #[test]
    fn a_game_s_controls_type_only_while_it_waits_for_a_key() {
        let stick = |up, left, fire| Stick { up, left, fire, ..Stick::default() };
        for (events, playing, waiting, stick) in [
            (&[Down(HostKey::Space), Character(' ')][..], None, 33, stick(false, false, true)),
            (&[Down(HostKey::CONTROL[0]), Down(HostKey::Sign('a'))], Some(63), 191, stick(false, false, true)),
            (&[Down(HostKey::SHIFT[0]), Down(HostKey::Space)], Some(33), 97, stick(false, false, true)),
            (&[Down(HostKey::Number(7)), Character('7')], None, 51, stick(true, true, false)),
            (&[Down(HostKey::Arrow(Direction::Up))], None, 142, stick(true, false, false)),
        ] {
            assert_eq!([in_a_game(false, events), in_a_game(true, events)], [(playing, stick), (Some(waiting), stick)]);
        }
    }

    #[test]
    fn a_sign_with_alt_gr_does_not_fire_and_an_accent_types_nothing() {
        let at = [Down(HostKey::CONTROL[0]), Down(HostKey::AltGr), Down(HostKey::Sign('q')), Character('@')];
        assert_eq!(in_a_game(false, &at), (Some(117), Stick::default()));
        assert_eq!(code(&[Down(HostKey::Sign('`')), KeyEvent::Dead]), None);
        assert_eq!(code(&[Down(HostKey::Sign('a')), Character('ф')]), Some(63));
    }

    #[test]
    fn a_key_whose_release_command_hid_works_again() {
        let command = HostKey::SYSTEM[1];
        let chord = [Down(command), Down(HostKey::Sign('q')), Up(command)];
        assert_eq!(Keyboard::new(keymap()).read([chord, chord].concat()), [Pressed::Hot(HotKey::Quit); 2]);
    }

    #[test]
    fn pasted_text_is_typed_as_the_program_takes_it() {
        let mut keyboard = Keyboard::new(keymap());
        keyboard.typing().paste("aA€\r\n");
        assert_eq!(keyboard.next_frame().key, None);
        let mut keys = Vec::from([(); 20].map(|()| {
            keyboard.typing().feed();
            keyboard.next_frame().key
        }));
        keys.dedup();
        assert_eq!(keys.into_iter().flatten().collect::<Vec<_>>(), [Key(63), Key(127), Key::RETURN]);
    }

    #[test]
    fn space_and_control_type_for_a_program_that_reads_no_trigger() {
        let space = after(&[Down(HostKey::Space), Character(' ')], 1)[0];
        let control_a = after(&[Down(HostKey::CONTROL[0]), Down(HostKey::Sign('a')), Character('\u{1}')], 1)[0];
        assert_eq!((space.key, space.sticks[0].fire), (Some(Key(33)), true));
        assert_eq!((control_a.key, control_a.sticks[0].fire), (Some(Key(191)), true));
    }

    #[test]
    fn signs_follow_the_layout_and_letters_ignore_caps_lock() {
        assert_eq!(code(&[Down(HostKey::SHIFT[0]), Down(HostKey::Sign('=')), Character('+')]), Some(6));
        assert_eq!(code(&[Down(HostKey::Sign('q')), Character('@')]), Some(117));
        assert_eq!(code(&[Character('#')]), Some(90));
        assert_eq!(code(&[Down(HostKey::Sign('a')), Character('A')]), Some(63));
        assert_eq!(code(&[Down(HostKey::SHIFT[1]), Down(HostKey::Sign('a')), Character('A')]), Some(127));
    }

    #[test]
    fn the_special_keys_are_there() {
        let keys = [
            HostKey::Function(6),
            HostKey::CapsLock,
            HostKey::Sign('`'),
            HostKey::Home,
            HostKey::Insert,
            HostKey::Delete,
        ];
        assert_eq!(keys.map(|key| code(&[Down(key)])), [17, 60, 39, 118, 183, 180].map(Some));
        let controls = after(&[HostKey::Function(2), HostKey::Function(4), HostKey::Function(7)].map(Down), 1)[0];
        assert_eq!([controls.option, controls.select, controls.start, controls.break_key], [true, false, true, true]);
    }

    #[test]
    fn fast_typing_is_spread_out_with_a_gap_between_equal_keys() {
        let tap = |key| [Down(key), Up(key)];
        let frames = after(&[tap(HostKey::Sign('a')), tap(HostKey::Sign('l')), tap(HostKey::Sign('l'))].concat(), 14);
        let letters: String =
            frames.iter().map(|frame| frame.key.map_or('.', |key| if key.0 == 63 { 'A' } else { 'L' })).collect();
        assert_eq!(letters, "AAALLL....LLL.");
    }

    #[test]
    fn a_restart_drops_earlier_taps_and_typing_but_not_a_held_stick() {
        let tap = |key| [Down(key), Up(key)];
        let mut keyboard = Keyboard::new(keymap());
        keyboard
            .read([tap(HostKey::Sign('b')), tap(HostKey::Sign('c')), tap(HostKey::Arrow(Direction::Left))].concat());
        assert!(keyboard.next_frame().key.is_some());
        keyboard.read(vec![Down(HostKey::Arrow(Direction::Up)), Down(HostKey::Function(5))]);
        for controls in [(); 9].map(|()| keyboard.next_frame()) {
            assert_eq!((controls.key, controls.sticks[0]), (None, Stick { up: true, ..Stick::default() }));
        }
    }

    #[test]
    fn a_repeated_hot_key_acts_once_and_losing_the_focus_lets_go() {
        assert_eq!(
            Keyboard::new(keymap()).read(vec![Down(HostKey::Function(8)), Down(HostKey::Function(8))]),
            [Pressed::Hot(HotKey::Pause)]
        );
        assert_eq!(
            after(&[Down(HostKey::Arrow(Direction::Up)), Down(HostKey::Sign('a')), FocusLost], 1),
            [Controls::default()]
        );
    }

    #[test]
    fn a_hot_key_with_alt_follows_the_layout_and_types_nothing() {
        let events = [Down(HostKey::Alt), Down(HostKey::Sign('a')), Character('q')];
        assert_eq!(Keyboard::new(keymap()).read(events.to_vec()), [Pressed::Hot(HotKey::Quit)]);
        assert_eq!(after(&events, 1), [Controls::default()]);
    }

    #[test]
    fn a_button_works_its_control_and_types_nothing() {
        let controls = after(&[Down(HostKey::Button(Role::Fire(Port::Second)))], 1)[0];
        assert_eq!((controls.sticks[1].fire, controls.key), (true, None));
    }
}

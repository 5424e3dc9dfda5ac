//! Asks the player for a key or a button for each control in turn.

use super::keyboard::KeyEvent;
use super::keymap::Keymap;
use crate::host::keys::{Direction, HostKey, HotKey, KeyBinding, Port, Role, Source};
use crate::interface::Input;

pub struct Remap {
    /// What is left to ask for, the next one last.
    questions: Vec<(String, Role)>,
    /// The host repeats these.
    held: Vec<HostKey>,
    /// `None` asks for the program's own keys back.
    pub chosen: Option<Vec<KeyBinding>>,
}

impl Remap {
    pub fn new(keymap: &Keymap, held: Vec<HostKey>) -> Self {
        let mut questions = Vec::new();
        let ports = if keymap.reads.contains(&Input::Stick1) { &Port::ALL[..] } else { &[Port::First] };
        for &port in ports {
            let steer = |direction| Role::Steer(port, direction);
            let stick = [
                ("up", steer(Direction::Up)),
                ("down", steer(Direction::Down)),
                ("left", steer(Direction::Left)),
                ("right", steer(Direction::Right)),
                ("fire", Role::Fire(port)),
            ];
            questions.extend(stick.map(|(name, role)| (format!("Stick {} {name}", port as u8), role)));
        }
        let others = [
            ("Start", Role::Start),
            ("Select", Role::Select),
            ("Option", Role::Option),
            ("Rewind", Role::Hot(HotKey::Rewind)),
        ];
        questions.extend(others.map(|(name, role)| (name.to_owned(), role)));
        questions.reverse();
        Self { questions, held, chosen: Some(Vec::new()) }
    }

    /// `None` when all is answered.
    pub fn question(&self) -> Option<String> {
        let (control, _) = self.questions.last()?;
        Some(format!("{control}: press a key or a pad's button. Enter skips, Esc ends, Backspace resets all."))
    }

    pub fn hear(&mut self, event: KeyEvent) {
        match event {
            KeyEvent::Down(key) if !self.held.contains(&key) => {
                self.held.push(key);
                match key {
                    HostKey::Enter => drop(self.questions.pop()),
                    HostKey::Escape | HostKey::Button(_) => self.questions.clear(),
                    HostKey::Backspace if !self.questions.is_empty() => (self.questions, self.chosen) = (vec![], None),
                    _ if HostKey::nameable().any(|known| known == key) => self.answer(Source::Plain(key)),
                    _ => {}
                }
            }
            KeyEvent::Up(key) => self.held.retain(|&held| held != key),
            KeyEvent::FocusLost => self.held.clear(),
            _ => {}
        }
    }

    pub fn answer(&mut self, source: Source) {
        if let (Some((_, role)), Some(chosen)) = (self.questions.pop(), &mut self.chosen) {
            chosen.push(KeyBinding { role, sources: vec![source] });
        }
    }
}

//! Gamepads and joysticks as the Atari's sticks. They may come and go at any time.

use super::keyboard::KeyEvent;
use super::keymap::Keymap;
use crate::host::keys::{HostKey, PadButton, Role};
use crate::{Controls, Stick};

/// How far an analogue stick must lean. At this the eight directions get about equal angles.
const THRESHOLD: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    StickX,
    StickY,
    HatX,
    HatY,
    LeftTrigger,
    RightTrigger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Connected,
    Disconnected,
    Button(PadButton, bool),
    /// From -1, which is left, up or let go, to 1.
    Axis(Axis, f32),
}

struct Pad {
    id: usize,
    port: usize,
    held: Vec<PadButton>,
    axes: [f32; 6],
}

impl Pad {
    fn controls(&self) -> Controls {
        let leans = |axis: Axis, sign: f32| self.axes[axis as usize] * sign > THRESHOLD;
        let mut controls = Controls::default();
        controls.sticks[self.port] = Stick {
            up: leans(Axis::StickY, -1.0),
            down: leans(Axis::StickY, 1.0),
            left: leans(Axis::StickX, -1.0),
            right: leans(Axis::StickX, 1.0),
            fire: false,
        };
        controls
    }

    /// Some systems report the D-pad and the triggers as axes.
    fn buttons(&self) -> impl Iterator<Item = PadButton> {
        let ends = [
            (Axis::HatY, -1.0, PadButton::Up),
            (Axis::HatY, 1.0, PadButton::Down),
            (Axis::HatX, -1.0, PadButton::Left),
            (Axis::HatX, 1.0, PadButton::Right),
            (Axis::LeftTrigger, 1.0, PadButton::LeftTrigger),
            (Axis::RightTrigger, 1.0, PadButton::RightTrigger),
        ];
        let leaning = ends.into_iter().filter(|&(axis, sign, _)| self.axes[axis as usize] * sign > THRESHOLD);
        self.held.iter().copied().chain(leaning.map(|(.., button)| button))
    }
}

#[derive(Default)]
pub struct Pads(Vec<Pad>);

impl Pads {
    /// Gives what the event means, as keys that have their roles whatever the keymap says.
    pub fn read(&mut self, id: usize, event: Event, keymap: &Keymap) -> Vec<KeyEvent> {
        let before = self.roles(keymap);
        self.apply(id, event);
        let after = self.roles(keymap);
        let released = before.iter().filter(|role| !after.contains(role)).map(|&role| (role, false));
        let pressed = after.iter().filter(|role| !before.contains(role)).map(|&role| (role, true));
        released.chain(pressed).map(|(role, is_down)| KeyEvent::of(HostKey::Button(role), is_down)).collect()
    }

    /// Gives the button that went down.
    pub fn read_button(&mut self, id: usize, event: Event) -> Option<PadButton> {
        let buttons = |pads: &Self| pads.0.iter().flat_map(Pad::buttons).collect::<Vec<_>>();
        let before = buttons(self);
        self.apply(id, event);
        buttons(self).into_iter().find(|button| !before.contains(button))
    }

    fn roles(&self, keymap: &Keymap) -> Vec<Role> {
        let of_pads = self.0.iter().map(|pad| pad.buttons().filter_map(|it| keymap.role_on_pad(it, pad.port == 1)));
        of_pads.flatten().collect()
    }

    fn apply(&mut self, id: usize, event: Event) {
        match (event, self.0.iter_mut().find(|pad| pad.id == id)) {
            (Event::Connected, None) => {
                // A pad keeps its port while it stays. A new one takes the port with fewer pads.
                let users = |port| self.0.iter().filter(|pad| pad.port == port).count();
                let port = usize::from(users(1) < users(0));
                self.0.push(Pad { id, port, held: Vec::new(), axes: [0.0; 6] });
            }
            (Event::Disconnected, _) => self.0.retain(|pad| pad.id != id),
            (Event::Button(button, is_down), Some(pad)) => {
                pad.held.retain(|&held| held != button);
                pad.held.extend(is_down.then_some(button));
            }
            (Event::Axis(axis, position), Some(pad)) => pad.axes[axis as usize] = position,
            _ => {}
        }
    }

    /// What the analogue sticks say.
    pub fn controls(&self) -> Controls {
        self.0.iter().map(Pad::controls).fold(Controls::default(), Controls::merged)
    }
}

/// The controls after some events, with these changes to the keymap.
#[cfg(test)]
pub fn after(bindings: &str, events: &[(usize, Event)]) -> Controls {
    let keymap = Keymap::new(bindings, &[]);
    let (mut pads, mut keyboard) = (Pads::default(), super::keyboard::Keyboard::new(keymap.clone()));
    keyboard.read(events.iter().flat_map(|&(id, event)| pads.read(id, event, &keymap)).collect());
    keyboard.forget_taps();
    keyboard.next_frame().merged(pads.controls())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(events: &[(usize, Event)]) -> Controls {
        super::after("", events)
    }

    #[test]
    fn buttons_follow_the_keymap() {
        let events = [Event::Connected, Event::Button(PadButton::South, true), Event::Axis(Axis::HatY, -1.0)];
        let controls = super::after("start = pad-south\nfire1 = pad-up", &events.map(|event| (0, event)));
        assert_eq!(
            (controls.start, controls.sticks),
            (true, [Stick::default(), Stick { fire: true, ..Stick::default() }])
        );
    }

    #[test]
    fn a_pad_that_is_plugged_in_takes_the_free_port() {
        let fire = Event::Button(PadButton::South, true);
        let mut events = vec![(7, Event::Connected), (8, Event::Connected), (7, fire)];
        let triggers = |events: &[_]| after(events).sticks.map(|stick| stick.fire);
        assert_eq!(triggers(&events), [true, false]);
        events.extend([(7, Event::Disconnected), (8, fire)]);
        assert_eq!(triggers(&events), [false, true]);
        events.extend([(9, Event::Connected), (9, fire)]);
        assert_eq!(triggers(&events), [true, true]);
    }

    #[test]
    fn opposite_directions_cancel_and_a_slight_lean_is_ignored() {
        let events = [
            Event::Connected,
            Event::Axis(Axis::StickX, 1.0),
            Event::Button(PadButton::Left, true),
            Event::Axis(Axis::StickY, 0.3),
        ];
        assert_eq!(after(&events.map(|event| (0, event))), Controls::default());
    }

    #[test]
    fn the_trigger_stays_down_while_any_fire_button_does() {
        let fire =
            |number: usize, is_down| (0, Event::Button([PadButton::South, PadButton::East][number - 1], is_down));
        assert!(after(&[(0, Event::Connected), fire(1, true), fire(2, true), fire(1, false)]).sticks[0].fire);
    }
}

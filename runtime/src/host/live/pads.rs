//! Gamepads and joysticks as the Atari's sticks. They may come and go at any time.

use crate::{Controls, Stick};

/// How far an analogue stick must lean. At this the eight directions get about equal angles.
const THRESHOLD: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    /// Several buttons fire, and the number tells them apart.
    Fire(u16),
    Start,
    Select,
    Option,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    StickX,
    StickY,
    HatX,
    HatY,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Connected,
    Disconnected,
    Button(Button, bool),
    /// From -1, which is left or up, to 1.
    Axis(Axis, f32),
}

struct Pad {
    id: usize,
    port: usize,
    held: Vec<Button>,
    axes: [f32; 4],
}

impl Pad {
    fn controls(&self) -> Controls {
        let holds = |button| self.held.contains(&button);
        let leans = |axes: [Axis; 2], sign: f32| axes.iter().any(|&axis| self.axes[axis as usize] * sign > THRESHOLD);
        let (across, along) = ([Axis::StickX, Axis::HatX], [Axis::StickY, Axis::HatY]);
        let mut controls = Controls {
            start: holds(Button::Start),
            select: holds(Button::Select),
            option: holds(Button::Option),
            ..Controls::default()
        };
        controls.sticks[self.port] = Stick {
            up: holds(Button::Up) || leans(along, -1.0),
            down: holds(Button::Down) || leans(along, 1.0),
            left: holds(Button::Left) || leans(across, -1.0),
            right: holds(Button::Right) || leans(across, 1.0),
            fire: self.held.iter().any(|button| matches!(button, Button::Fire(_))),
        };
        controls
    }
}

#[derive(Default)]
pub struct Pads(Vec<Pad>);

impl Pads {
    pub fn apply(&mut self, id: usize, event: Event) {
        match (event, self.0.iter_mut().find(|pad| pad.id == id)) {
            (Event::Connected, None) => {
                // A pad keeps its port while it stays. A new one takes the port with fewer pads.
                let users = |port| self.0.iter().filter(|pad| pad.port == port).count();
                let port = usize::from(users(1) < users(0));
                self.0.push(Pad { id, port, held: Vec::new(), axes: [0.0; 4] });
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

    pub fn controls(&self) -> Controls {
        self.0.iter().map(Pad::controls).fold(Controls::default(), Controls::merged)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(events: &[(usize, Event)]) -> Controls {
        let mut pads = Pads::default();
        events.iter().for_each(|&(id, event)| pads.apply(id, event));
        pads.controls()
    }

    #[test]
    fn a_pad_that_is_plugged_in_takes_the_free_port() {
        let fire = Event::Button(Button::Fire(0), true);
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
            Event::Button(Button::Left, true),
            Event::Axis(Axis::StickY, 0.3),
        ];
        assert_eq!(after(&events.map(|event| (0, event))), Controls::default());
    }

    #[test]
    fn the_trigger_stays_down_while_any_fire_button_does() {
        let fire = |number, is_down| (0, Event::Button(Button::Fire(number), is_down));
        assert!(after(&[(0, Event::Connected), fire(1, true), fire(2, true), fire(1, false)]).sticks[0].fire);
    }
}

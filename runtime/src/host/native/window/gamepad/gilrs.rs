//! Gamepads on Windows and macOS.

use gilrs::{EventType, Gilrs};

use crate::host::keys::PadButton as Button;
use crate::host::live::pads::{Axis, Event};

pub struct Devices {
    gilrs: Option<Gilrs>,
    /// The pads that were there at the start, which gilrs does not announce.
    unannounced: Vec<(usize, Event)>,
}

impl Devices {
    pub fn start() -> Self {
        let gilrs = Gilrs::new().ok();
        let unannounced = gilrs.iter().flat_map(Gilrs::gamepads).map(|(id, _)| (id.into(), Event::Connected)).collect();
        Self { gilrs, unannounced }
    }

    pub fn events(&mut self) -> Vec<(usize, Event)> {
        let mut events = std::mem::take(&mut self.unannounced);
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            events.extend(translate(event.event).map(|translated| (event.id.into(), translated)));
        }
        events
    }
}

fn translate(event: EventType) -> Option<Event> {
    Some(match event {
        EventType::Connected => Event::Connected,
        EventType::Disconnected => Event::Disconnected,
        EventType::ButtonPressed(pressed, _) => Event::Button(button(pressed)?, true),
        EventType::ButtonReleased(released, _) => Event::Button(button(released)?, false),
        EventType::AxisChanged(gilrs::Axis::LeftStickX, position, _) => Event::Axis(Axis::StickX, position),
        EventType::AxisChanged(gilrs::Axis::LeftStickY, position, _) => Event::Axis(Axis::StickY, -position),
        EventType::AxisChanged(gilrs::Axis::DPadX, position, _) => Event::Axis(Axis::HatX, position),
        EventType::AxisChanged(gilrs::Axis::DPadY, position, _) => Event::Axis(Axis::HatY, -position),
        _ => return None,
    })
}

fn button(button: gilrs::Button) -> Option<Button> {
    Some(match button {
        gilrs::Button::DPadUp => Button::Up,
        gilrs::Button::DPadDown => Button::Down,
        gilrs::Button::DPadLeft => Button::Left,
        gilrs::Button::DPadRight => Button::Right,
        gilrs::Button::South => Button::South,
        gilrs::Button::East => Button::East,
        gilrs::Button::North => Button::North,
        gilrs::Button::West => Button::West,
        gilrs::Button::LeftTrigger => Button::LeftShoulder,
        gilrs::Button::RightTrigger => Button::RightShoulder,
        gilrs::Button::LeftTrigger2 => Button::LeftTrigger,
        gilrs::Button::RightTrigger2 => Button::RightTrigger,
        gilrs::Button::Start => Button::Start,
        gilrs::Button::Select => Button::Select,
        _ => return None,
    })
}

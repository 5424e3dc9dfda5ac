//! Gamepads on Windows and macOS.

use gilrs::{EventType, Gilrs};

use crate::host::live::pads::{Axis, Button, Event};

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
    use gilrs::Button::{
        DPadDown, DPadLeft, DPadRight, DPadUp, East, LeftTrigger, North, RightTrigger, Select, South, Start, West,
    };
    Some(match button {
        DPadUp => Button::Up,
        DPadDown => Button::Down,
        DPadLeft => Button::Left,
        DPadRight => Button::Right,
        South | East | North | West | RightTrigger => Button::Fire(button as u16),
        Start => Button::Start,
        Select => Button::Select,
        LeftTrigger => Button::Option,
        _ => return None,
    })
}

//! Gamepads on Linux, read from `/dev/input`.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{fs, io, thread};

use evdevil::Evdev;
use evdevil::event::{Abs, EventKind, InputEvent, Key, KeyState};

use crate::host::keys::PadButton as Button;
use crate::host::live::pads::{Axis, Event};

const SCAN_INTERVAL: Duration = Duration::from_secs(1);
const AXES: [(Abs, Axis); 6] = [
    (Abs::X, Axis::StickX),
    (Abs::Y, Axis::StickY),
    (Abs::HAT0X, Axis::HatX),
    (Abs::HAT0Y, Axis::HatY),
    (Abs::Z, Axis::LeftTrigger),
    (Abs::RZ, Axis::RightTrigger),
];

/// The least and greatest value of each of `AXES`.
type Ranges = [(i32, i32); AXES.len()];

struct Device {
    path: PathBuf,
    evdev: Evdev,
    ranges: Ranges,
}

pub struct Devices {
    found: Receiver<Vec<Device>>,
    open: Vec<(usize, Device)>,
    next_id: usize,
}

impl Devices {
    /// Opening and closing input devices is slow, so a thread looks for them.
    pub fn start() -> Self {
        let (sender, found) = mpsc::channel();
        let _ = thread::Builder::new().name("gamepads".to_owned()).spawn(move || watch(&sender));
        Self { found, open: Vec::new(), next_id: 0 }
    }

    pub fn events(&mut self) -> Vec<(usize, Event)> {
        let mut events = Vec::new();
        self.open.retain(|(id, device)| {
            let is_there = device.read(|event| events.push((*id, event))).is_ok();
            events.extend((!is_there).then_some((*id, Event::Disconnected)));
            is_there
        });
        for device in self.found.try_iter().flatten() {
            if self.open.iter().all(|(_, open)| open.path != device.path) {
                events.push((self.next_id, Event::Connected));
                self.open.push((self.next_id, device));
                self.next_id += 1;
            }
        }
        events
    }
}

/// Tries each device once, and again when its permissions change, as they do just after it is plugged in.
fn watch(found: &Sender<Vec<Device>>) {
    let mut tried = HashSet::new();
    loop {
        let entries = fs::read_dir("/dev/input").into_iter().flatten().flatten();
        let nodes = entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"));
        let stamped =
            nodes.filter_map(|node| node.metadata().ok().map(|about| (node.path(), about.ctime(), about.ctime_nsec())));
        let present: HashSet<_> = stamped.collect();
        let mut new: Vec<&PathBuf> = present.difference(&tried).map(|(path, ..)| path).collect();
        new.sort_by_key(|path| (path.as_os_str().len(), *path));
        if found.send(new.into_iter().filter_map(|path| Device::open(path)).collect()).is_err() {
            return;
        }
        tried = present;
        thread::sleep(SCAN_INTERVAL);
    }
}

impl Device {
    fn open(path: &Path) -> Option<Self> {
        let evdev = Evdev::open(path).ok()?;
        let keys = evdev.supported_keys().ok()?;
        if !keys.contains(Key::BTN_SOUTH) && !keys.contains(Key::BTN_TRIGGER) {
            return None;
        }
        evdev.set_nonblocking(true).ok()?;
        // Without a right stick of its own, a device has that or a throttle where a gamepad has its triggers.
        let has_triggers = keys.contains(Key::BTN_SOUTH) && evdev.supported_abs_axes().ok()?.contains(Abs::RX);
        let ranges = AXES.map(|(abs, _)| {
            let about = evdev.abs_info(abs).ok().filter(|_| has_triggers || ![Abs::Z, Abs::RZ].contains(&abs));
            about.map_or((0, 0), |about| (about.minimum(), about.maximum()))
        });
        Some(Self { path: path.to_owned(), evdev, ranges })
    }

    /// Fails when the device has gone.
    fn read(&self, mut take: impl FnMut(Event)) -> io::Result<()> {
        for event in self.evdev.raw_events() {
            translate(event?, &self.ranges).into_iter().for_each(&mut take);
        }
        Ok(())
    }
}

fn translate(event: InputEvent, ranges: &Ranges) -> Option<Event> {
    match event.kind() {
        EventKind::Key(event) => Some(Event::Button(button(event.key())?, event.state() != KeyState::RELEASED)),
        EventKind::Abs(event) => {
            let index = AXES.iter().position(|&(abs, _)| abs == event.abs())?;
            let (least, greatest) = (ranges[index].0 as f32, ranges[index].1 as f32);
            let position = (event.value() as f32 - least) / (greatest - least) * 2.0 - 1.0;
            position.is_finite().then_some(Event::Axis(AXES[index].1, position))
        }
        _ => None,
    }
}

/// Pads have the first names of each row. Joysticks, and pads without a driver of their own, have the others.
fn button(key: Key) -> Option<Button> {
    Some(match key {
        Key::BTN_DPAD_UP | Key::BTN_TRIGGER_HAPPY3 => Button::Up,
        Key::BTN_DPAD_DOWN | Key::BTN_TRIGGER_HAPPY4 => Button::Down,
        Key::BTN_DPAD_LEFT | Key::BTN_TRIGGER_HAPPY1 => Button::Left,
        Key::BTN_DPAD_RIGHT | Key::BTN_TRIGGER_HAPPY2 => Button::Right,
        Key::BTN_SOUTH | Key::BTN_TRIGGER => Button::South,
        Key::BTN_EAST | Key::BTN_THUMB => Button::East,
        Key::BTN_NORTH | Key::BTN_TOP => Button::North,
        Key::BTN_WEST | Key::BTN_THUMB2 => Button::West,
        Key::BTN_TR | Key::BTN_PINKIE => Button::RightShoulder,
        Key::BTN_TL2 | Key::BTN_BASE => Button::LeftTrigger,
        Key::BTN_TR2 | Key::BTN_BASE2 => Button::RightTrigger,
        Key::BTN_START | Key::BTN_BASE4 => Button::Start,
        Key::BTN_SELECT | Key::BTN_BASE3 => Button::Select,
        Key::BTN_TL | Key::BTN_TOP2 => Button::LeftShoulder,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use evdevil::event::{AbsEvent, KeyEvent};

    use super::*;
    use crate::host::live::pads;
    use crate::{Controls, Stick};

    fn after(stick_range: (i32, i32), events: &[InputEvent]) -> Controls {
        let ranges = [stick_range, stick_range, (-1, 1), (-1, 1), (0, 255), (0, 0)];
        let translated = events.iter().filter_map(|&event| translate(event, &ranges));
        pads::after(
            "break = pad-l2",
            &[Event::Connected].into_iter().chain(translated).map(|event| (0, event)).collect::<Vec<_>>(),
        )
    }

    fn press(key: Key) -> InputEvent {
        KeyEvent::new(key, KeyState::PRESSED).into()
    }

    fn lean(abs: Abs, value: i32) -> InputEvent {
        AbsEvent::new(abs, value).into()
    }

    #[test]
    fn a_pad_with_signed_axes_and_a_hat() {
        let events = [
            lean(Abs::X, 30000),
            lean(Abs::Y, 900),
            lean(Abs::HAT0Y, -1),
            press(Key::BTN_SOUTH),
            press(Key::BTN_START),
        ];
        let controls = after((-32768, 32767), &events);
        assert_eq!(controls.sticks[0], Stick { up: true, right: true, fire: true, ..Stick::default() });
        assert_eq!([controls.start, controls.select, controls.option], [true, false, false]);
    }

    #[test]
    fn a_joystick_whose_axes_rest_in_the_middle_of_a_byte() {
        let mut events = vec![lean(Abs::X, 0), lean(Abs::Y, 255), press(Key::BTN_TRIGGER)];
        assert_eq!(
            after((0, 255), &events).sticks[0],
            Stick { down: true, left: true, fire: true, ..Stick::default() }
        );
        events.extend([
            lean(Abs::X, 127),
            lean(Abs::Y, 128),
            KeyEvent::new(Key::BTN_TRIGGER, KeyState::RELEASED).into(),
        ]);
        assert_eq!(after((0, 255), &events), Controls::default());
    }

    #[test]
    fn a_trigger_that_is_an_axis_is_a_button() {
        assert_eq!([0, 255].map(|value| after((0, 255), &[lean(Abs::Z, value)]).break_key), [false, true]);
    }

    #[test]
    fn other_axes_and_one_without_a_range_do_nothing() {
        assert_eq!(after((0, 0), &[lean(Abs::X, 5), lean(Abs::RZ, 255), press(Key::BTN_MODE)]), Controls::default());
    }
}

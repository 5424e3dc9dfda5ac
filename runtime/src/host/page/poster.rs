//! The picture that a page shows before the game starts. A silent run of its own finds it, and leaves nothing behind.

use std::time::Duration;

use super::script::{self, tell};
use crate::host::Picture;
use crate::{Controls, Ending, Frame, Host, Next, Program, Wanted};

const FRAMES_BETWEEN_LOOKS: u64 = 25;
/// A picture that keeps changing is taken as it is after this many looks.
const MOST_LOOKS_AT_A_PICTURE: u32 = 12;
const MOST_FRAMES: u64 = 3000;
/// A row of an empty text screen changes its colour at the two borders and around the cursor.
const EDGES_IN_A_BLANK_ROW: usize = 4;

pub fn show(program: &Program) {
    crate::run(program, &program.settings(), &mut Camera::default());
}

#[derive(Default)]
struct Camera {
    previous: Vec<u8>,
    looks_at_a_picture: u32,
}

impl Host for Camera {
    fn begin_frame(&mut self, number: u64, _controls: &mut Controls) -> Wanted {
        Wanted { picture: (number + 1).is_multiple_of(FRAMES_BETWEEN_LOOKS), sound: false }
    }

    fn frame(&mut self, frame: &Frame) -> Next {
        script::sleep_until(Duration::ZERO);
        let Some(picture) = frame.picture else { return Next::Continue };
        tell("picture", "", picture);
        let stands_still = std::mem::replace(&mut self.previous, picture.to_vec()) == picture;
        let has_content = !is_blank(picture);
        self.looks_at_a_picture += u32::from(has_content);
        let is_found = has_content && stands_still || self.looks_at_a_picture >= MOST_LOOKS_AT_A_PICTURE;
        if is_found || frame.number >= MOST_FRAMES { Next::Stop } else { Next::Continue }
    }

    fn ended(&mut self, ending: &Ending) -> Next {
        if *ending == Ending::Stopped { Next::Stop } else { Next::Continue }
    }
}

fn is_blank(picture: &Picture) -> bool {
    let edges = |row: &[u8]| row.windows(2).filter(|pair| pair[0] != pair[1]).count();
    picture.chunks(Frame::WIDTH).all(|row| edges(row) <= EDGES_IN_A_BLANK_ROW)
}

//! Two BASIC programs inside a Rust crate: a game, and a routine that Rust calls.

use tbc_runtime::{Ending, Frame, Host, Next, Program, Typed, Wanted};

/// A drawing toy for the joystick.
pub static SKETCH: &Program = tbc_runtime::include_program!("sketch");

static FACTORS: &Program = tbc_runtime::include_program!("factors");

/// The prime factors of a number, as the BASIC program finds them.
pub fn factors(number: u32) -> Vec<u32> {
    let mut host = Pipe { input: number.to_string().into_bytes().into_iter(), output: String::new() };
    let ending = tbc_runtime::run(FACTORS, &FACTORS.settings(), &mut host);
    assert_eq!(ending, Ending::Finished);
    host.output.split(|letter: char| !letter.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// A host that types one line and keeps what is printed.
struct Pipe {
    input: std::vec::IntoIter<u8>,
    output: String,
}

impl Host for Pipe {
    fn begin_frame(&mut self, _number: u64, _controls: &mut tbc_runtime::Controls) -> Wanted {
        Wanted::NOTHING
    }

    fn frame(&mut self, _frame: &Frame) -> Next {
        Next::Continue
    }

    fn text(&mut self, character: u8) {
        self.output.push(character.into());
    }

    fn typed(&mut self) -> Typed {
        const RETURN: u8 = 0x9B;
        Typed::Character(self.input.next().unwrap_or(RETURN))
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;

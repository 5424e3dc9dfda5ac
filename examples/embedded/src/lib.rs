//! BASIC programs inside a Rust crate: a game, a routine that Rust calls, and a program that calls Rust.

use tbc_runtime::{Basic, BasicError, Ending, Frame, Host, Next, Program, Typed, Wanted};

/// A drawing toy for the joystick.
pub static SKETCH: &Program = tbc_runtime::include_program!("sketch");

/// Calls the two functions below.
pub static GREETER: &Program = tbc_runtime::include_program!("greeter");

fn shout(basic: &mut Basic, word: &[u8], times: f64) -> Result<(), BasicError> {
    basic.set_string("REPLY$", &[word.to_ascii_uppercase(), b"!".repeat(times as usize)].concat())
}

fn common_divisor(_: &mut Basic, numbers: &[u16]) -> Result<u16, BasicError> {
    let divides_all = |divisor: &u16| numbers.iter().all(|number| number.is_multiple_of(*divisor));
    Ok((1..=u16::MAX).rfind(divides_all).unwrap_or(1))
}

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

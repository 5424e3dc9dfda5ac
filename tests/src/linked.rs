//! Rust that reads and sets BASIC's variables, and that BASIC calls.

use tbc_runtime::{Basic, BasicError, Ending, Outcome, TestRun};

fn run(hook: impl FnMut(u64, &mut Basic) -> Result<(), BasicError>) -> Outcome {
    TestRun::new(&crate::linked_program::PROGRAM).between_frames(hook).run(100)
}

#[track_caller]
fn failure(outcome: &Outcome) -> String {
    let Ending::Failed(failure) = &outcome.ending else { panic!("{outcome:?}") };
    failure.to_string()
}

/// Makes the loop skip, by way of its variable.
pub fn visit(basic: &mut Basic, half: f64, start: &[u8]) -> Result<(), BasicError> {
    assert_eq!((half * 2.0, start), (basic.number("LEVEL")?, &basic.string("NAME$")?[..2]));
    basic.set_number("LEVEL", half * 2.0 + 3.0)
}

pub fn refuse(basic: &mut Basic) -> Result<(), BasicError> {
    basic.set_number("SPEED", 1.0)
}

pub fn sum(_: &mut Basic, numbers: &[u16]) -> Result<u16, BasicError> {
    Ok(numbers.iter().sum())
}

#[test]
fn basic_sees_what_rust_sets_and_calls_what_is_bound() {
    let outcome = run(|frame, basic| {
        if frame == 3 {
            assert_eq!((basic.number("level")?, basic.element("Grid", &[1, 2])?), (1.0, 7.0));
            assert_eq!(basic.string("name$")?, b"ANN");
            basic.set_number("LEVEL", 1.25)?;
            basic.set_element("GRID", &[2, 3], -0.5)?;
            basic.set_string("NAME$", b"BEATRICE")?;
            basic.poke(1536, 42);
        }
        Ok(())
    });
    assert!(outcome.text.starts_with("2.5 BEATR -0.5 42\n4812 305 0\n"), "{outcome:?}");
    assert!(failure(&outcome).contains("exposes no numeric variable SPEED") && !outcome.text.contains("NOT"));
}

#[test]
fn a_mistake_in_a_hook_ends_the_run_with_its_cause() {
    type Mistake = fn(&mut Basic) -> Result<(), BasicError>;
    let mistakes: [(Mistake, &str); 4] = [
        (|basic| basic.element("GRID", &[3, 0]).map(drop), "3 by 4 elements, and none at [3, 0]"),
        (|basic| basic.set_number("LEVEL", f64::NAN), "LEVEL cannot hold NaN"),
        (|basic| basic.string("LATE$").map(drop), "exposes no string LATE$"),
        (|basic| basic.number("GRID").map(drop), "exposes no numeric variable GRID"),
    ];
    for (mistake, cause) in mistakes {
        let said = failure(&run(|frame, basic| if frame == 3 { mistake(basic) } else { Ok(()) }));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_look_at_a_variable_that_is_not_in_memory_never_gives_a_wrong_answer() {
    const VVTP: u16 = 134;
    let outcome = run(|_, basic| {
        let table = u16::from_le_bytes([basic.peek(VVTP), basic.peek(VVTP + 1)]);
        (0..5 * 8).for_each(|offset| _ = basic.peek(table + offset));
        Ok(())
    });
    assert!(failure(&outcome).contains("looked for SPEED in the value table"), "{outcome:?}");
}

use tbc_example_embedded::{GREETER, SKETCH, factors};
use tbc_runtime::{Ending, TestRun};

#[test]
fn basic_finds_the_factors() {
    assert_eq!(factors(800_080), [2, 2, 2, 2, 5, 73, 137]);
}

#[test]
fn basic_calls_rust() {
    assert_eq!(TestRun::new(GREETER).run(10).text, "HELLO!!! 6\n");
}

#[test]
fn the_stick_draws_a_green_line_with_a_tone() {
    let (mut x, mut y) = (0.0, 0.0);
    let outcome = TestRun::new(SKETCH)
        .controls(|frame, controls| {
            controls.sticks[0].right = frame < 60;
            controls.sticks[0].fire = frame >= 70;
        })
        .between_frames(|_, basic| {
            (x, y) = (basic.number("X")?, basic.number("Y")?);
            Ok(())
        })
        .run(100);

    assert_eq!(outcome.ending, Ending::Stopped);
    assert!(x > 45.0 && y == 24.0, "the pen is at {x},{y}");
    // The playfield starts at 8,24, and a pixel of GRAPHICS 5 is four wide and four high.
    assert_eq!(outcome.pixel(8 + 45 * 4, 24 + 24 * 4), 0xCA);
    assert_eq!(outcome.pixel(8 + 35 * 4, 24 + 24 * 4), 0x00);
    assert!(outcome.samples.iter().any(|&sample| sample > 1000));
}

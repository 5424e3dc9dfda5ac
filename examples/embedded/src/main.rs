//! Plays the game, with the same options as a program that `tbc` compiled.

const COLOR0: u16 = 708;

fn main() -> std::process::ExitCode {
    // The drawing's hue follows the pen across the screen.
    tbc_runtime::play_with_hook(tbc_example_embedded::SKETCH, |_frame, basic| {
        let hue = (basic.number("X")? / 5.0) as u8;
        basic.poke(COLOR0, hue << 4 | 10);
        Ok(())
    })
}

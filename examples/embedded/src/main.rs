//! Plays the game, with the same options as a program that `tbc` compiled.

fn main() -> std::process::ExitCode {
    tbc_runtime::play(tbc_example_embedded::SKETCH)
}

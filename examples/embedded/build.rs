use tbc_compiler::{Compiler, Speed};

fn main() {
    tbc_compiler::build("programs/sketch.bas");
    Compiler::new("programs/factors.bas").speed(Speed::Max).build();
}

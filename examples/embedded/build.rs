use tbc_compiler::{Compiler, Speed};

fn main() {
    Compiler::new("programs/sketch.bas").expose("X").expose("Y").build();
    Compiler::new("programs/factors.bas").speed(Speed::Max).build();
    Compiler::new("programs/greeter.bas")
        .expose("REPLY$")
        .bind_proc("SHOUT", "crate::shout")
        .bind_usr(1536, "crate::common_divisor")
        .build();
}

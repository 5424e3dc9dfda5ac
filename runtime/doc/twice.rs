// The program that the documentation's examples run, as this package cannot call the compiler:
// 10 INPUT N:PRINT "TWICE THAT IS ";N+N
{
    use tbc_runtime::basic::*;

    fn run(atari: &mut Atari) -> Flow {
        atari.begin_input(EDITOR, true)?;
        let n = atari.input_number()?;
        atari.print(EDITOR, "TWICE THAT IS ")?;
        atari.print_line(EDITOR, (n + n).ok()?)?;
        end()
    }

    static LISTING: Listing = Listing { file_name: "twice.bas", ..Listing::EMPTY };
    static PROGRAM: tbc_runtime::Program = tbc_runtime::Program {
        name: "twice",
        title: "twice",
        video: tbc_runtime::Video::Pal,
        speed: tbc_runtime::Speed::Times(1.0),
        artifacts: None,
        keys: &[],
        reads: &[],
        files: &[],
        listings: &[(&LISTING, run)],
    };
    &PROGRAM
}

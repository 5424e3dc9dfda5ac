//! What every fuzz target checks.

use tbc_compiler::{Compiled, Compiler, Encoding};

fn compile(bytes: &[u8]) -> Result<Compiled, String> {
    Compiler::new("fuzzed").contents(bytes).compile().map_err(|diagnostics| diagnostics.render(false))
}

/// Nothing panics or hangs, a refusal gives its reason, and what is accepted can be written out and read again.
pub fn check(bytes: &[u8]) {
    let compiled = match compile(bytes) {
        Ok(compiled) => compiled,
        Err(errors) => return assert!(errors.contains("error"), "refused without an error:\n{errors}"),
    };
    compiled.warnings().render(true);
    let listing = compiled.listing();
    if let Err(errors) = compile(listing.as_bytes()) {
        panic!("its listing does not compile:\n{listing}\n{errors}");
    }
    if let Ok(Err(errors)) = compiled.tokenized().map(|saved| compile(&saved)) {
        panic!("its tokenized form does not compile:\n{listing}\n{errors}");
    }
    if let Ok(packed) = compiled.packed(80, Some(10), &mut Default::default()) {
        let again = Compiler::new("packed").contents(packed.listing()).encoding(Encoding::Atascii).compile();
        assert!(again.is_ok(), "its packed form does not compile:\n{listing}\n{again:?}");
    }
}

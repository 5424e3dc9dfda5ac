//! A generated program must print the same when it is packed or optimised.

use tbc_runtime::{Program, Settings, Speed, TestRun};

const FRAMES: u64 = 400;

pub fn compare(listing: &str, source: &Program, others: &[(&str, &Program)]) {
    let mut settings = Settings::default();
    settings.speed = Speed::Max;
    let text = |program| TestRun::new(program).settings(settings.clone()).run(FRAMES).text;
    let expected = text(source);
    assert!(expected.ends_with("END\n") || expected.contains("ERROR "), "it did not end:\n{expected}");
    for (form, program) in others {
        assert_eq!(text(program), expected, "{form}, for\n{listing}");
    }
}

//! The run-time stack.

use super::TestHost;
use crate::address::{APPMHI, BASIC_MEMTOP};
use crate::basic::{Counter, Line, dec, num};
use crate::error::{ErrorCode, error};

#[test]
fn next_keeps_its_frame_only_while_the_loop_goes_on() {
    let mut host = TestHost::default();
    let mut atari = host.start();
    let empty = atari.kernel.word_var(BASIC_MEMTOP);
    let (outer, inner, mut value) = (Counter(0), Counter(1), num(1));
    atari.push_for_at(outer, 2, 1, Line(10)).unwrap();
    atari.push_for_at(inner, 9, 1, Line(20)).unwrap();
    for (place, bytes) in [(Some(Line(10)), 17), (None, 0)] {
        assert_eq!(atari.next(outer, &mut value), Ok(place));
        assert_eq!([APPMHI, BASIC_MEMTOP].map(|top| atari.kernel.word_var(top)), [empty + bytes; 2]);
    }

    let mut value = dec(9, 97);
    atari.push_for_at(outer, value, value, Line(10)).unwrap();
    assert_eq!(atari.next(outer, &mut value), error(ErrorCode::OVERFLOW));
    assert_eq!((value, atari.kernel.word_var(BASIC_MEMTOP)), (dec(9, 97), empty));

    let mut value = num(1);
    atari.push_for_at(outer, 2, 1, Line(10)).unwrap();
    atari.dpoke(i64::from(APPMHI), 0).unwrap();
    assert_eq!(atari.next(outer, &mut value), Ok(Some(Line(10))));
    assert_eq!(atari.kernel.word_var(APPMHI), empty + 17);
}

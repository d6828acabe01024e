//! A profile charges each instruction to the calls that led to it, whichever stack they are on.

use simnet83_cpu::{Clocks, Profile, bare};

use crate::rig::{NOP, RTE, STOP};

const RTS: u16 = 0x4E75;

/// Runs words laid out from address 0x100, with a handler for TRAP #0 at 0x110.
fn counts(program: &[u16]) -> Vec<(u32, Vec<u32>, u64)> {
    let bytes: Vec<u8> = program.iter().flat_map(|word| word.to_be_bytes()).collect();
    let vector = bare::Segment { address: 0x80, bytes: &0x110_u32.to_be_bytes() };
    let segments = [vector, bare::Segment { address: 0x100, bytes: &bytes }];
    let mut profile = Profile::default();
    let _ = bare::run_profiled(&segments, 0x100, Clocks(100_000), Some(&mut profile));
    let mut counts: Vec<_> = profile.counts().map(|c| (c.address, c.callers, c.clocks.0)).collect();
    counts.sort();
    counts
}

#[test]
fn a_task_gets_its_own_callers_back_after_another_has_run() {
    #[rustfmt::skip]
    let counts = counts(&[
        0x307C, 0x0118, // 100: MOVEA.W #$118,A0, the second task's stack
        0x6104,         // 104: BSR 10A
        STOP, 0x2700,   // 106
        0x6104,         // 10A: BSR 110
        NOP, RTS,       // 10C
        0xC14F, RTS,    // 110: EXG A0,A7, the switch
        0, 0,
        0, 0x011C,      // 118: where the second task begins
        0x61F2,         // 11C: BSR 110
    ]);
    let expected = [
        (0x100, vec![], 8),
        (0x104, vec![], 18),
        (0x106, vec![], 4),
        (0x10A, vec![0x104], 18),
        (0x10C, vec![0x104], 4),
        (0x10E, vec![0x104], 16),
        (0x110, vec![0x104, 0x10A], 6),
        (0x110, vec![0x11C], 6),
        (0x112, vec![0x104, 0x10A], 16),
        (0x112, vec![0x11C], 16),
        (0x11C, vec![], 18),
    ];
    assert_eq!(counts, expected);
}

#[test]
fn a_handler_has_no_callers_and_returns_to_those_that_it_interrupted() {
    // BSR 106; STOP; 106: TRAP #0; RTS; 110: RTE
    let counts = counts(&[0x6104, STOP, 0x2700, 0x4E40, RTS, 0, 0, 0, RTE]);
    let expected = [(0x106, vec![0x100], 34), (0x108, vec![0x100], 16), (0x110, vec![], 20)];
    assert_eq!(counts[2..], expected);
}

#[test]
fn endless_recursion_is_counted_in_full_to_a_bounded_depth() {
    let counts = counts(&[0x61FE]);
    assert_eq!(counts.len(), 65);
    assert_eq!(counts.iter().map(|count| count.2).sum::<u64>(), 100_000_u64.next_multiple_of(18));
}

//! Programs on bare memory, and how each way of failing is told.

use simnet83_cpu::Clocks;
use simnet83_cpu::bare::{self, Error, Outcome, Segment};

use crate::rig::{PROGRAM, STOP};

const LIMIT: Clocks = Clocks(10_000);

fn run(program: &[u16]) -> Result<Outcome, Error> {
    let bytes: Vec<u8> = program.iter().flat_map(|word| word.to_be_bytes()).collect();
    bare::run(&[Segment { address: PROGRAM, bytes: &bytes }], PROGRAM, LIMIT)
}

#[test]
fn a_loop_takes_the_sum_of_the_manuals_times() {
    // MOVEQ #9,D1; loop: ADD.L D1,D0; DBRA D1,loop; STOP
    let outcome = run(&[0x7209, 0xD081, 0x51C9, 0xFFFC, STOP, 0x2700]);
    assert_eq!(outcome, Ok(Outcome { d0: 45, clocks: Clocks(4 + 10 * 8 + 9 * 10 + 14 + 4) }));
}

#[test]
fn the_stack_starts_at_the_top() {
    // MOVE.L SP,D0; STOP
    assert_eq!(run(&[0x200F, STOP, 0x2700]).unwrap().d0, 0x100_0000);
}

#[test]
fn a_program_may_handle_its_own_exceptions() {
    // MOVE.W #handler,$82.W; TRAP #0; STOP; handler: MOVEQ #5,D0; RTE
    let program = [0x31FC, 0x100C, 0x0082, 0x4E40, STOP, 0x2700, 0x7005, 0x4E73];
    assert_eq!(run(&program).unwrap().d0, 5);
}

#[test]
fn a_program_that_does_not_stop_is_told_why() {
    let message = |program: &[u16]| run(program).unwrap_err().to_string();
    // BRA to itself
    assert_eq!(message(&[0x60FE]), "no STOP within 10000 clocks; the program was at $001000");
    assert_eq!(
        message(&[0x4AFC]),
        "illegal instruction at $001000, and the program has no handler for it"
    );
    // SUBQ.L #1,SP; RTS
    assert_eq!(
        message(&[0x538F, 0x4E75]),
        "double fault: the processor halted while handling the address error at $001002, \
         accessing $FFFFFF"
    );
}

#[test]
fn a_program_that_does_not_fit_is_refused() {
    for address in [0xFF_FFFF, u32::MAX] {
        let outcome = bare::run(&[Segment { address, bytes: &[0; 2] }], 0, LIMIT);
        assert_eq!(outcome, Err(Error::SegmentOutOfRange { address, length: 2 }));
    }
    for entry in [1, 0x100_0000] {
        assert_eq!(bare::run(&[], entry, LIMIT), Err(Error::BadEntry(entry)));
    }
}

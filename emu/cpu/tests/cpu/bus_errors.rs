//! Bus errors, address errors and the double fault.

use simnet83_cpu::{State, Vector};

use crate::rig::{NOP, PROGRAM, Rig, STACK, UNMAPPED, handler};

/// MOVE.W (A0),D0
const LOAD: u16 = 0x3010;
/// MOVE.B D0,(A0)
const STORE_BYTE: u16 = 0x1080;
/// JMP (A0)
const JUMP: u16 = 0x4ED0;

// The low bits of the frame's first word, above the function code.
const READ: u16 = 0x10;
const NOT_INSTRUCTION: u16 = 0x08;

#[test]
fn a_bus_error_takes_50_clocks_after_the_failed_cycle_and_describes_it() {
    for (opcode, sr, address, access) in [
        (LOAD, 0x0300, UNMAPPED + 4, READ | 1),
        (STORE_BYTE, 0x2304, UNMAPPED + 5, 5),
        (JUMP, 0x0300, UNMAPPED + 6, READ | 2),
    ] {
        let mut rig = Rig::new(sr, &[opcode]).with(|r| r.a[0] = address);
        let failed_reads = usize::from(access & READ != 0);
        assert_eq!(rig.step(), (4 + 50, 4 + failed_reads, 8 - failed_reads));
        assert_eq!(rig.stack()[0] & 0x1F, access);
        assert_eq!(rig.stack()[1..6], [1, address as u16, opcode, sr, 0]);
        assert!((PROGRAM + 2..=PROGRAM + 10).contains(&rig.stack()[6].into()));
        assert_eq!(rig.cpu.pc(), handler(Vector::BUS_ERROR));
    }
}

#[test]
fn a_failed_load_changes_nothing_and_is_reported_by_address() {
    let mut rig = Rig::new(0x2000, &[NOP, LOAD]).with(|r| (r.a[0], r.d[0]) = (UNMAPPED, 7));
    rig.run(1_000);
    assert_eq!(rig.cpu.registers().d[0], 7);
    let report = rig.cpu.last_exception().unwrap().to_string();
    assert_eq!(report, "bus error at $001002, accessing $010000");
}

#[test]
fn the_second_half_of_a_long_word_can_fail_alone() {
    // MOVE.L (A0),D0
    let mut rig = Rig::new(0x2000, &[0x2010]).with(|r| r.a[0] = UNMAPPED - 2);
    assert_eq!(rig.step(), (8 + 50, 6, 7));
    assert_eq!(rig.cpu.last_exception().unwrap().access_address, Some(UNMAPPED));
}

#[test]
fn prefetch_fails_before_the_program_reaches_the_end_of_memory() {
    let mut rig = Rig::new(0x2000, &[NOP]).with(|r| r.pc = UNMAPPED - 4);
    rig.step();
    assert_eq!(rig.cpu.pc(), handler(Vector::BUS_ERROR));
    assert_eq!(rig.stack()[0] & 0x1F, READ | 6);
}

#[test]
fn an_aborted_instruction_is_not_traced() {
    let mut rig = Rig::new(0x8000, &[LOAD]).with(|r| r.a[0] = UNMAPPED);
    rig.step();
    rig.step();
    assert_eq!(rig.cpu.pc(), handler(Vector::BUS_ERROR) + 2);
}

#[test]
fn an_odd_handler_is_an_address_error_that_says_what_was_going_on() {
    // TRAP #0 counts as an instruction's work; ILLEGAL's exception does not.
    for (opcode, vector, access) in
        [(0x4E40, 32, READ | 6), (0x4AFC, 4, READ | NOT_INSTRUCTION | 6)]
    {
        let mut rig = Rig::new(0x2000, &[opcode]);
        rig.board.store_long(Vector(vector).address(), 0x3001);
        rig.step();
        assert_eq!(rig.cpu.pc(), handler(Vector::ADDRESS_ERROR));
        assert_eq!((rig.stack()[0] & 0x1F, rig.stack()[2]), (access, 0x3001));
    }
}

#[test]
fn a_second_error_while_taking_the_first_halts() {
    let good_handler = handler(Vector::BUS_ERROR);
    for (ssp, handler) in
        [(STACK + 1, good_handler), (UNMAPPED + 0x100, good_handler), (STACK, 1), (STACK, UNMAPPED)]
    {
        let mut rig = Rig::new(0x2000, &[LOAD]).with(|r| (r.a[0], r.ssp) = (UNMAPPED, ssp));
        rig.board.store_long(Vector::BUS_ERROR.address(), handler);
        rig.step();
        assert_eq!(rig.cpu.state(), State::Halted);
        assert_eq!(rig.cpu.last_exception().unwrap().vector, Vector::BUS_ERROR);
    }
}

#[test]
fn only_reset_ends_a_halt() {
    let mut rig = Rig::new(0x2000, &[NOP]);
    rig.board.store_long(4, PROGRAM + 1);
    rig.reset();
    assert_eq!(rig.cpu.state(), State::Halted);

    rig.cpu.set_interrupt_level(7);
    assert_eq!(rig.step(), (1, 0, 0));
    rig.board.store_long(4, PROGRAM);
    rig.reset();
    assert_eq!((rig.cpu.state(), rig.cpu.pc()), (State::Running, PROGRAM));
}

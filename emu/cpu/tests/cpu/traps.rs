//! Trace, reset, and the exceptions that instructions cause.

use simnet83_cpu::{FunctionCode, State, Vector};

use crate::rig::{Event, NOP, PROGRAM, Rig, STACK, STOP, frame, handler};

#[test]
fn reset_takes_40_clocks_and_reads_its_vectors_as_program() {
    let mut rig = Rig::new(0x8000, &[NOP]).with(|r| (r.ssp, r.pc) = (0, 0x500));
    assert_eq!(rig.reset(), (40, 6, 0));
    let registers = rig.cpu.registers();
    assert_eq!((registers.ssp, registers.pc, registers.sr), (STACK, PROGRAM, 0x2700));
    assert!(rig.board.cycles.iter().all(|c| c.function_code == FunctionCode::SupervisorProgram));
}

#[test]
fn the_reset_instruction_resets_only_the_devices() {
    let mut rig = Rig::new(0x2000, &[0x4E70]);
    rig.run(1_000);
    assert_eq!(rig.board.log, [(4, Event::Reset), (128, Event::Read(PROGRAM + 4))]);
    assert_eq!((rig.cpu.clock().0, rig.cpu.pc()), (132, PROGRAM + 2));
}

#[test]
fn trace_follows_the_instruction_and_takes_34_clocks() {
    let mut rig = Rig::new(0x8000, &[NOP]);
    assert_eq!(rig.step(), (4, 1, 0));
    assert_eq!(rig.step(), (34, 4, 3));
    assert_eq!(rig.stack(), frame(0x8000, PROGRAM + 2));
    assert_eq!((rig.cpu.pc(), rig.cpu.registers().sr), (handler(Vector::TRACE), 0x2000));
}

#[test]
fn trace_goes_by_the_bit_as_the_instruction_begins() {
    // MOVE #$A000,SR is not traced, but the NOP after it is.
    let mut rig = Rig::new(0x2000, &[0x46FC, 0xA000]);
    rig.run(1_000);
    assert_eq!(rig.stack(), frame(0xA000, PROGRAM + 6));

    // MOVE #$2000,SR is traced, though it clears the bit.
    let mut rig = Rig::new(0xA000, &[0x46FC, 0x2000]);
    rig.run(1_000);
    assert_eq!(rig.stack(), frame(0x2000, PROGRAM + 4));
}

#[test]
fn a_traced_stop_does_not_wait() {
    let mut rig = Rig::new(0xA000, &[STOP, 0x2700]);
    rig.step();
    assert_eq!(rig.step(), (34, 4, 3));
    assert_eq!(rig.stack(), frame(0x2700, PROGRAM + 4));
    assert_eq!(rig.cpu.state(), State::Running);
}

#[test]
fn a_trap_is_taken_first_then_its_trace_then_an_interrupt() {
    let mut rig = Rig::new(0x8000, &[0x4E43]);
    rig.step();
    rig.cpu.set_interrupt_level(1);
    rig.step();
    rig.step();
    let frames = [
        frame(0x2000, handler(Vector::TRACE)),
        frame(0x2000, handler(Vector::trap(3))),
        frame(0x8000, PROGRAM + 2),
    ];
    assert_eq!(rig.stack(), frames.as_flattened());
}

#[test]
fn a_refused_instruction_stacks_its_own_address_and_is_not_traced() {
    for (opcode, vector) in [(0x4AFC, 4), (0x4E7A, 4), (STOP, 8), (0xA123, 10), (0xF123, 11)] {
        let mut rig = Rig::new(0x8000, &[opcode]);
        assert_eq!(rig.step(), (34, 4, 3));
        rig.step();
        assert_eq!(rig.stack(), frame(0x8000, PROGRAM));
        assert_eq!(rig.cpu.pc(), handler(Vector(vector)) + 2);
    }
}

#[test]
fn division_by_zero_takes_38_clocks_after_its_operand() {
    // DIVU #0,D0 and DIVS #0,D0
    for opcode in [0x80FC, 0x81FC] {
        let mut rig = Rig::new(0x2001, &[opcode, 0]).with(|r| r.d[0] = 0x1234_5678);
        assert_eq!(rig.step(), (4 + 38, 1 + 4, 3));
        assert_eq!(rig.stack()[0] & 1, 0, "carry is always cleared");
        assert_eq!(rig.stack()[1..], frame(0, PROGRAM + 4)[1..]);
        assert_eq!(rig.cpu.registers().d[0], 0x1234_5678);
        assert_eq!(rig.cpu.last_exception().unwrap().to_string(), "division by zero at $001000");
    }
}

#[test]
fn dbra_takes_10_clocks_to_loop_and_14_to_fall_through() {
    let mut rig = Rig::new(0x2000, &[0x51C8, 0xFFFE]).with(|r| r.d[0] = 0x7_0001);
    assert_eq!([rig.step(), rig.step()], [(10, 2, 0), (14, 3, 0)]);
    assert_eq!((rig.cpu.registers().d[0], rig.cpu.pc()), (0x7_FFFF, PROGRAM + 4));
}

#[test]
fn a_write_to_the_next_instruction_comes_too_late() {
    // MOVE.W D1,(A0) stores MOVEQ #2,D0 over the MOVEQ #1,D0 that is already in the queue.
    let mut rig = Rig::new(0x2000, &[0x3081, 0x7001]);
    rig = rig.with(|r| (r.d[1], r.a[0]) = (0x7002, PROGRAM + 2));
    rig.run(12);
    assert_eq!(rig.cpu.registers().d[0], 1);
}

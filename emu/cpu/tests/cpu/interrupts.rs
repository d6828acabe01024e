//! Interrupts, and the STOP that waits for them.

use simnet83_cpu::{Acknowledge, Clocks, State, Vector};

use crate::rig::{Event, NOP, PROGRAM, RTE, Rig, STACK, STOP, USER_STACK, frame, handler};

const DEVICE: Vector = Vector(64);

fn interrupted(sr: u16, level: u8) -> Rig {
    let mut rig = Rig::new(sr, &[NOP]);
    rig.cpu.set_interrupt_level(level);
    rig
}

#[test]
fn an_interrupt_takes_44_clocks_and_raises_the_mask() {
    let mut rig = interrupted(0x8215, 5);
    assert_eq!(rig.step(), (44, 5, 3));
    assert_eq!(rig.stack(), frame(0x8215, PROGRAM));
    let registers = rig.cpu.registers();
    assert_eq!((registers.sr, registers.pc, registers.usp), (0x2515, handler(DEVICE), USER_STACK));
}

#[test]
fn the_acknowledge_comes_after_the_first_stacked_word() {
    let mut rig = interrupted(0x2000, 3);
    rig.step();
    assert_eq!(rig.board.log[..2], [(6, Event::Write(STACK - 2)), (10, Event::Acknowledge(3))]);
}

#[test]
fn only_a_level_above_the_mask_or_level_7_interrupts() {
    for (mask, level) in (0..8).flat_map(|mask| (0..8).map(move |level| (mask, level))) {
        let mut rig = interrupted(0x2000 | u16::from(mask) << 8, level);
        rig.step();
        assert_eq!(rig.cpu.pc() == handler(DEVICE), level > mask || level == 7, "{level} {mask}");
    }
}

#[test]
fn level_7_interrupts_once_each_time_it_is_raised() {
    let mut rig = interrupted(0x2700, 7);
    assert_eq!(rig.step().0, 44);
    rig.cpu.set_interrupt_level(7);
    assert_eq!(rig.step().0, 4);
    rig.cpu.set_interrupt_level(6);
    rig.cpu.set_interrupt_level(7);
    assert_eq!(rig.step().0, 44);
}

#[test]
fn a_slow_or_spurious_acknowledge_adds_its_wait_states() {
    for (answer, vector) in [
        (Acknowledge::Vectored { vector: 200, wait_states: 3 }, Vector(200)),
        (Acknowledge::Spurious { wait_states: 3 }, Vector(24)),
    ] {
        let mut rig = interrupted(0x2000, 1);
        rig.board.acknowledge = answer;
        assert_eq!(rig.step(), (47, 5, 3));
        assert_eq!(rig.cpu.pc(), handler(vector));
    }
}

#[test]
fn an_autovector_keeps_step_with_the_e_clock() {
    let mut acknowledge_lengths: Vec<u64> = (100..110)
        .map(|raised_at| {
            let mut rig = Rig::new(0x2700, &[STOP, 0x2000]);
            rig.board.acknowledge = Acknowledge::Autovector;
            rig.step();
            rig.run(raised_at);
            rig.cpu.set_interrupt_level(4);
            let (clocks, ..) = rig.step();
            assert_eq!(rig.cpu.pc(), handler(Vector(28)));
            assert_eq!(rig.cpu.clock().0 % 10, 0);
            clocks - 40
        })
        .collect();
    acknowledge_lengths.sort();
    assert_eq!(acknowledge_lengths, Vec::from_iter(10..=19));
}

#[test]
fn lowering_the_mask_lets_a_waiting_interrupt_in_at_once() {
    // NOP; MOVE #$2000,SR
    let mut rig = Rig::new(0x2700, &[NOP, 0x46FC, 0x2000]);
    rig.cpu.set_interrupt_level(1);
    rig.run(1_000);
    assert_eq!(rig.cpu.clock(), Clocks(4 + 16 + 44));
    assert_eq!(rig.stack(), frame(0x2000, PROGRAM + 6));
}

#[test]
fn stop_waits_off_the_bus_and_resumes_after_itself() {
    let mut rig = Rig::new(0x2700, &[STOP, 0x2200]);
    rig.board.store(handler(DEVICE), &[RTE]);
    assert_eq!(rig.step(), (4, 0, 0));
    rig.cpu.set_interrupt_level(2);
    rig.run(1_000);
    assert!(rig.cpu.is_idle() && rig.board.log.is_empty());
    assert_eq!((rig.cpu.clock(), rig.cpu.stopped_clocks()), (Clocks(1_000), Clocks(996)));

    rig.cpu.set_interrupt_level(3);
    assert_eq!(rig.step(), (44, 5, 3));
    rig.cpu.set_interrupt_level(0);
    assert_eq!(rig.step(), (20, 5, 0));
    assert_eq!((rig.cpu.state(), rig.cpu.pc()), (State::Running, PROGRAM + 4));
}

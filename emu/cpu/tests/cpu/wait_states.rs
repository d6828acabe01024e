//! What a board's answers do to time.

use simnet83_cpu::{Clocks, Cpu, bare::EmptyBus};

use crate::rig::{Event, NOP, PROGRAM, Rig, UNMAPPED};

/// One-word instructions with their clocks, reads and writes, when D0 is zero.
const TIMED: [(u16, u64, usize, usize); 6] = [
    (NOP, 4, 1, 0),
    (0x2290, 20, 3, 2), // MOVE.L (A0),(A1)
    (0xD190, 20, 3, 2), // ADD.L D0,(A0)
    (0xC2C0, 38, 1, 0), // MULU D0,D1
    (0x4E90, 16, 2, 2), // JSR (A0)
    (0x4E40, 34, 4, 3), // TRAP #0
];

fn rig_for(opcode: u16) -> Rig {
    Rig::new(0x2000, &[opcode]).with(|r| (r.a[0], r.a[1]) = (0x4000, 0x5000))
}

#[test]
fn each_bus_cycle_is_lengthened_and_internal_work_is_not() {
    for (opcode, clocks, reads, writes) in TIMED {
        for wait_states in [0, 1, 7] {
            let expected = clocks + u64::from(wait_states) * (reads + writes) as u64;
            let mut rig = rig_for(opcode);
            rig.board.wait_states = wait_states;
            assert_eq!(rig.step(), (expected, reads, writes), "{opcode:04X} on the bus");

            let mut cpu: Cpu = rig_for(opcode).cpu;
            cpu.set_ram_wait_states(wait_states);
            cpu.step(&mut vec![0; UNMAPPED as usize], &mut EmptyBus);
            assert_eq!(cpu.clock(), Clocks(expected), "{opcode:04X} in private memory");
        }
    }
}

#[test]
fn a_cycle_starts_when_the_one_before_has_been_answered() {
    // MOVE.W -(A0),(A1)
    let mut rig = rig_for(0x32A0);
    rig.board.wait_states = 3;
    rig.step();
    let expected = [(2, Event::Read(0x3FFE)), (9, Event::Write(0x5000)), (16, Event::Read(0x1004))];
    assert_eq!(rig.board.log, expected);
}

#[test]
fn a_board_can_end_the_run_after_the_instruction_that_touched_it() {
    // NOP; MOVE.W D0,(A0)
    let mut rig = Rig::new(0x2000, &[NOP, 0x3080]).with(|r| r.a[0] = 0x4000);
    rig.board.ends_run = 0x4000..0x4002;
    rig.run(1_000);
    assert_eq!((rig.cpu.clock(), rig.cpu.instruction_address()), (Clocks(12), PROGRAM + 2));
    rig.run(1_001);
    assert_eq!(rig.cpu.clock(), Clocks(1_004));
}

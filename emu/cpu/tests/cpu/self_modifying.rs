//! A program that rewrites itself runs what memory held when each word was fetched.

use proptest::collection::vec;
use proptest::prelude::*;
use simnet83_cpu::bare::EmptyBus;
use simnet83_cpu::{Clocks, Registers};

use crate::random::{Noise, seeded};

const START: u16 = 0x400;
const CELLS: usize = 6;
const PASSES: u16 = 4;

/// `ADDQ.L #amount, D0`
fn add(amount: u16) -> u16 {
    0x5080 | amount << 9
}

/// Each cell stores an addition into some cell, and then does its own.
fn program(cells: &[(u16, u16, usize)]) -> Vec<u8> {
    const STORE: u16 = 0x31FC; // MOVE.W #word, address.W
    let cell = |&(own, stored, into): &(u16, u16, usize)| {
        [STORE, add(stored), START + 8 * into as u16 + 6, add(own)]
    };
    // DBRA D1, START; STOP #$2700
    let end = [0x51C9, (8 * CELLS as u16 + 2).wrapping_neg(), 0x4E72, 0x2700];
    cells.iter().flat_map(cell).chain(end).flat_map(u16::to_be_bytes).collect()
}

/// A cell's own addition is already in the prefetch queue when it stores.
fn expected_sum(cells: &[(u16, u16, usize)]) -> u32 {
    let mut amounts: Vec<_> = cells.iter().map(|cell| cell.0).collect();
    let run_cell = |(index, &(_, stored, into)): (usize, &(u16, u16, usize))| {
        let fetched = amounts[index];
        amounts[into] = stored;
        u32::from(fetched)
    };
    (0..PASSES).flat_map(|_| cells.iter().enumerate()).map(run_cell).sum()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_does_so_in_private_memory_and_step_by_step_on_the_bus(
        cells in vec((1..8_u16, 1..8_u16, 0..CELLS), CELLS),
    ) {
        let mut memory = Noise::new(0);
        memory.store(START.into(), &program(&cells));
        let mut registers = Registers { pc: START.into(), sr: 0x2700, ..Registers::default() };
        registers.d[1] = u32::from(PASSES) - 1;
        let mut on_bus = memory.processor(&registers);
        let mut direct = on_bus.clone();
        let mut ram: Vec<u8> = (0..0x500).map(|address| memory.byte(address)).collect();

        direct.run(&mut ram, &mut EmptyBus, Clocks(10_000));
        while on_bus.clock() < direct.clock() {
            on_bus.step(&mut [], &mut memory);
        }
        prop_assert_eq!(direct.registers().d[0], expected_sum(&cells));
        prop_assert_eq!(direct, on_bus);
    }
}

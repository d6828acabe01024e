//! A brief memory test that leaves the contents as they were.

use core::ops::Range;

/// One word in each stretch of this many bytes is tested, which reaches every chip many times.
const STRIDE: usize = 2048;

pub(super) trait Words {
    fn read(&self, address: usize) -> u16;
    fn write(&mut self, address: usize, value: u16);
}

/// Whether the data lines, the address lines and a sample of the cells all work.
pub(super) fn works(memory: &mut impl Words, range: Range<usize>) -> bool {
    let first = range.start;
    let data_lines = (0..u16::BITS).all(|bit| holds(memory, first, 1 << bit));
    let cells = (range.clone().step_by(STRIDE))
        .all(|address| holds(memory, address, 0x5555) && holds(memory, address, 0xAAAA));
    // A dead address line makes one word of two that differ only in that bit.
    let address_lines = (1..24).all(|bit| {
        let line = 1 << bit;
        let low = if first & line == 0 { first } else { (first | (line - 1)) + 1 };
        low + line >= range.end || are_distinct(memory, low, low + line)
    });
    data_lines && cells && address_lines
}

fn holds(memory: &mut impl Words, address: usize, pattern: u16) -> bool {
    let kept = memory.read(address);
    memory.write(address, pattern);
    let held = memory.read(address) == pattern;
    memory.write(address, kept);
    held
}

fn are_distinct(memory: &mut impl Words, one: usize, other: usize) -> bool {
    let (kept, watched) = (memory.read(one), memory.read(other));
    memory.write(one, !watched);
    let distinct = memory.read(other) == watched;
    memory.write(one, kept);
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    const RANGE: Range<usize> = 0x1234..0x1_0000;

    #[derive(Clone, PartialEq)]
    struct Board {
        words: Vec<u16>,
        dead_address_lines: usize,
        /// These bits read as zero from this address up.
        dead_chips: (u16, usize),
    }

    impl Words for Board {
        fn read(&self, address: usize) -> u16 {
            let (bits, from) = self.dead_chips;
            let word = self.words[(address & !self.dead_address_lines) / 2];
            if address >= from { word & !bits } else { word }
        }

        fn write(&mut self, address: usize, value: u16) {
            assert!(RANGE.contains(&address));
            self.words[(address & !self.dead_address_lines) / 2] = value;
        }
    }

    fn sound() -> Board {
        Board { words: (0..0x8000).collect(), dead_address_lines: 0, dead_chips: (0, 0) }
    }

    #[test]
    fn sound_memory_passes_and_is_left_as_it_was() {
        let mut board = sound();
        assert!(works(&mut board, RANGE));
        assert!(board == sound());
    }

    #[test]
    fn any_dead_address_line_or_chip_fails() {
        for bit in 1..16 {
            assert!(
                !works(&mut Board { dead_address_lines: 1 << bit, ..sound() }, RANGE),
                "A{bit}"
            );
        }
        for bit in 0..16 {
            assert!(
                !works(&mut Board { dead_chips: (1 << bit, 0xC000), ..sound() }, RANGE),
                "D{bit}"
            );
        }
    }
}

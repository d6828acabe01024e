//! A kernel's inputs and the digest of its results.

use core::fmt;

pub(crate) struct Trial {
    state: u32,
    digest: u32,
}

impl Trial {
    pub(crate) fn new(seed: u32) -> Self {
        Self { state: seed.wrapping_mul(0x9e37_79b9) | 1, digest: 0 }
    }

    pub(crate) fn digest(&self) -> u32 {
        self.digest
    }

    /// Marsaglia's xorshift.
    #[inline(never)]
    pub(crate) fn random(&mut self) -> u32 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 17;
        self.state ^= self.state << 5;
        self.state
    }

    pub(crate) fn below(&mut self, limit: u16) -> usize {
        usize::from((self.random() >> 8) as u16 % limit)
    }

    pub(crate) fn bytes<const N: usize>(&mut self) -> [u8; N] {
        core::array::from_fn(|_| self.random() as u8)
    }

    /// A number for a type of `bits`: of any magnitude, and often at or beside a power of two.
    #[inline(never)]
    pub(crate) fn edgy(&mut self, bits: u32) -> u64 {
        let any = u64::from(self.random()) << 32 | u64::from(self.random());
        let choice = self.random();
        let place = (choice >> 8) % bits;
        let magnitude = match choice % 8 {
            0 => any % 4,
            1 => (1u64 << (bits - 1)) - 1 + any % 3,
            2 | 3 => (1u64 << place) - 1 + any % 3,
            4 | 5 => any >> (63 - place),
            _ => any,
        };
        if choice & 0x30 == 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    /// Each step is reversible, so that one wrong result always changes the digest.
    #[inline(never)]
    pub(crate) fn record(&mut self, result: u32) {
        let mixed = (self.digest ^ result).rotate_left(7);
        self.digest = mixed.wrapping_add(mixed << 3).wrapping_add(0x6d2b_79f5);
    }

    #[inline(never)]
    pub(crate) fn record_wide(&mut self, result: u64) {
        self.record((result >> 32) as u32);
        self.record(result as u32);
    }

    pub(crate) fn record_index(&mut self, index: Option<usize>) {
        self.record(index.map_or(u32::MAX, |index| index as u32));
    }

    pub(crate) fn record_bytes(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.record(byte.into()));
    }

    pub(crate) fn record_text(&mut self, text: fmt::Arguments) {
        fmt::write(self, text).expect("a digest takes any text");
    }
}

impl fmt::Write for Trial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.record_bytes(text.as_bytes());
        Ok(())
    }
}

//! Choices that look random, but follow from a place, so that they are the same on every visit.

use simnet83_fixed::mulu;

/// A stream of well-mixed numbers.
pub(crate) struct Scatter(u32);

impl Scatter {
    pub(crate) fn at(x: u16, y: u16, seed: u16) -> Self {
        let mut scatter = Self(mulu(x, 40_503) ^ u32::from(seed));
        scatter.next();
        scatter.0 ^= mulu(y, 52_429).rotate_left(16);
        scatter.next();
        scatter.0 = scatter.0.rotate_left(16) ^ 0x3C6E_F372;
        scatter.next();
        scatter
    }

    /// A number less than `limit`.
    pub(crate) fn below(&mut self, limit: u16) -> u16 {
        (mulu(self.next(), limit) >> 16) as u16
    }

    /// Multiply with carry, which takes one `mulu.w`.
    fn next(&mut self) -> u16 {
        self.0 = mulu(self.0 as u16, 36_969) + (self.0 >> 16);
        self.0 as u16
    }
}

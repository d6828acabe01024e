//! The firmware's dice: Marsaglia's 32-bit xorshift, which needs no multiplication.

/// A stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random(u32);

impl Random {
    /// One of the streams that follow from the game's seed.
    pub fn new(seed: u64, stream: u16) -> Self {
        let mut state = seed as u32 ^ ((seed >> 32) as u32).rotate_left(13);
        for salt in [stream.into(), 0x9E37_79B9, 0x7F4A_7C15] {
            state = state.wrapping_add(salt).wrapping_mul(0x2C1B_3C6D);
            state ^= state >> 15;
        }
        Self(state.max(1))
    }

    /// Any number but zero.
    pub fn long(&mut self) -> u32 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 17;
        self.0 ^= self.0 << 5;
        self.0
    }

    /// A number from 0 up to `end`.
    pub fn below(&mut self, end: u16) -> u16 {
        (((self.long() >> 16) * u32::from(end)) >> 16) as u16
    }

    /// True so many times in a hundred.
    pub fn chance(&mut self, percent: u16) -> bool {
        self.below(100) < percent
    }

    /// A number of about the normal distribution, whose standard deviation is 1,024.
    pub fn normal(&mut self) -> i32 {
        (0..12).map(|_| i32::from(self.below(1025)) - 512).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_normal_numbers_of_neighbouring_seeds_have_the_stated_spread() {
        let firsts = (0..4000).map(|seed| f64::from(Random::new(seed, 1).normal()) / 1024.0);
        let (sum, squares) =
            firsts.fold((0.0, 0.0), |(sum, squares), x| (sum + x, squares + x * x));
        assert!((sum / 4000.0).abs() < 0.05 && (squares / 4000.0 - 1.0).abs() < 0.07);
    }
}

//! Exact division by one multiplication (Granlund and Montgomery, 1994, section 9).

/// A divisor, ready to be tried on many numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct ExactDivisor {
    /// Of its odd part, modulo 2^64.
    inverse: u64,
    twos: u32,
    greatest_quotient: u64,
}

impl ExactDivisor {
    /// `divisor` is not zero.
    pub(crate) fn new(divisor: u64) -> ExactDivisor {
        let twos = divisor.trailing_zeros();
        let odd = divisor >> twos;
        // An odd number is its own inverse to three bits, and each of Newton's steps doubles that.
        let refine = |x: u64, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x)));
        ExactDivisor {
            inverse: (0..5).fold(odd, refine),
            twos,
            greatest_quotient: u64::MAX / divisor,
        }
    }

    /// The quotient, if there is no remainder.
    #[inline(always)]
    pub(crate) fn quotient(self, number: u64) -> Option<u64> {
        let quotient = number.wrapping_mul(self.inverse).rotate_right(self.twos);
        (quotient <= self.greatest_quotient).then_some(quotient)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_division_for_every_length_of_bus_cycle() {
        for divisor in 1..=10_000 {
            let exact = ExactDivisor::new(divisor);
            for times in [0, 1, 2, 83, 1 << 40, u64::MAX / divisor] {
                for offset in [-2, -1, 0, 1, 2, divisor as i64 / 2] {
                    let number = (times * divisor).wrapping_add_signed(offset);
                    let expected = number.is_multiple_of(divisor).then(|| number / divisor);
                    assert_eq!(exact.quotient(number), expected, "{number} / {divisor}");
                }
            }
        }
    }
}

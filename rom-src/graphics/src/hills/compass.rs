//! Finds the hills on a view's bearings without looking at all the others.

use super::MAX_HILLS;
use crate::lengths::Odometer;
use crate::wedge::Bearings;
use simnet83_abi::units::Angle;

const SECTOR_BITS: u32 = 5;
const SECTORS: usize = 1 << SECTOR_BITS;
/// Hills up to this wide are chained by the sector where they begin, and the rest all together.
const NARROW: u16 = 0x1000;
const WIDE: u8 = SECTORS as u8;

/// Where one hill lies.
#[derive(Clone, Copy)]
pub(super) struct Fix {
    bearings: Bearings,
    /// When the bearings may no longer hold it.
    pub(super) due: Odometer,
    chain: u8,
    /// The next hill on the chain, counting from one; zero at the end.
    next: u16,
}

impl Fix {
    pub(super) const UNKNOWN: Self = Self {
        bearings: Bearings { first: Angle(0), width: 0 },
        due: Odometer::PASSED,
        chain: 0,
        next: 0,
    };

    pub(super) fn new(bearings: Bearings, due: Odometer) -> Self {
        let chain = if bearings.width <= NARROW { sector(bearings.first) } else { WIDE };
        Self { bearings, due, chain, next: 0 }
    }
}

pub(super) struct Compass {
    chains: [u16; 2 * SECTORS],
    pub(super) fixes: [Fix; MAX_HILLS],
}

impl Compass {
    pub(super) const fn new() -> Self {
        Self { chains: [0; 2 * SECTORS], fixes: [Fix::UNKNOWN; MAX_HILLS] }
    }

    /// Chains the first `count` hills, asking `renew` for the fix of each that has fallen due.
    #[inline]
    pub(super) fn survey(
        &mut self,
        count: usize,
        now: Odometer,
        mut renew: impl FnMut(usize) -> Fix,
    ) {
        self.chains[..=SECTORS].fill(0);
        let mut number = 0;
        for fix in &mut self.fixes[..count] {
            if now >= fix.due {
                *fix = renew(number.into());
            }
            number += 1;
            let chain = &mut self.chains[usize::from(fix.chain) % (2 * SECTORS)];
            fix.next = core::mem::replace(chain, number);
        }
    }

    /// Visits the index of each hill that may lie on some of these bearings.
    #[inline]
    pub(super) fn find(&self, bearings: Bearings, mut visit: impl FnMut(usize)) {
        let first = sector(bearings.first - Angle(NARROW));
        let sectors = match bearings.width {
            ..0x8000 => sector(bearings.last()).wrapping_sub(first) % WIDE + 1,
            _ => WIDE,
        };
        for turn in 0..=sectors {
            let chain = if turn == 0 { WIDE } else { (first + turn - 1) % WIDE };
            let mut next = self.chains[usize::from(chain)];
            while let Some(fix) = self.fixes.get(usize::from(next.wrapping_sub(1))) {
                if fix.bearings.overlaps(bearings) {
                    visit(usize::from(next - 1));
                }
                next = fix.next;
            }
        }
    }
}

fn sector(bearing: Angle) -> u8 {
    (bearing.0 >> (16 - SECTOR_BITS)) as u8
}

//! Bus arbitration. Cycles lie end to end from power-on, and each goes to whoever claims it first;
//! the schedulers see to it that higher masters ask first.

use crate::divisor::ExactDivisor;
use crate::time::Time;
use crate::timing::SHORTEST_BUS_CYCLE_NS;
use serde::{Deserialize, Serialize};

const GROUP_CYCLES: u64 = u64::BITS as u64;
/// Enough for the longest slice of the shortest cycles.
const RING_GROUPS: usize = (Time::of_line(2).0 / SHORTEST_BUS_CYCLE_NS as u64 / GROUP_CYCLES + 2)
    .next_power_of_two() as usize;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Arbiter {
    cycles_taken: u64,
    #[serde(skip)]
    cycle_ns: u64,
    #[serde(skip)]
    divisor: ExactDivisor,
    /// The cycles taken in this slice, in a ring. Earlier slices no longer matter.
    #[serde(skip)]
    recent: Ring,
}

/// Sixty-four cycles in a row, and a bit for each that is taken.
#[derive(Clone, Copy, Default)]
struct Group {
    number: u64,
    taken: u64,
}

#[derive(Clone)]
struct Ring([Group; RING_GROUPS]);

impl Default for Ring {
    fn default() -> Ring {
        Ring([Group::default(); RING_GROUPS])
    }
}

impl Arbiter {
    pub(crate) fn new(cycle_ns: u32) -> Arbiter {
        let mut arbiter = Arbiter::default();
        arbiter.restore(cycle_ns);
        arbiter
    }

    pub(crate) fn restore(&mut self, cycle_ns: u32) {
        self.cycle_ns = cycle_ns.into();
        self.divisor = ExactDivisor::new(self.cycle_ns);
    }

    /// Takes the cycle that starts at `at`, or says how long it is until the next one.
    #[inline(always)]
    pub(crate) fn claim(&mut self, at: Time) -> Result<(), Time> {
        self.try_claim(at).ok_or_else(|| Time(self.cycle_ns - at.0 % self.cycle_ns))
    }

    /// Takes the cycle that starts at `at`, if one does and it is free.
    #[inline(always)]
    pub(crate) fn try_claim(&mut self, at: Time) -> Option<()> {
        let cycle = self.divisor.quotient(at.0)?;
        let (number, bit) = (cycle / GROUP_CYCLES, 1 << (cycle % GROUP_CYCLES));
        let group = &mut self.recent.0[number as usize % RING_GROUPS];
        let taken = if group.number == number { group.taken } else { 0 };
        if taken & bit != 0 {
            return None;
        }
        *group = Group { number, taken: taken | bit };
        self.cycles_taken = self.cycles_taken.wrapping_add(1);
        Some(())
    }

    /// The start of the first cycle at or after `at`.
    pub(crate) fn next_cycle(&self, at: Time) -> Time {
        Time(at.0.div_ceil(self.cycle_ns).saturating_mul(self.cycle_ns))
    }

    pub(crate) fn busy(&self) -> Time {
        Time(self.cycles_taken.saturating_mul(self.cycle_ns))
    }
}

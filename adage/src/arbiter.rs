//! Bus arbitration. Cycles lie end to end from power-on, and each goes to whoever claims it first;
//! the schedulers see to it that higher masters ask first.

use crate::time::Time;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Arbiter {
    cycles_taken: u64,
    #[serde(skip)]
    cycle_ns: u64,
    /// The ends of the cycles taken in this slice, in a ring. Earlier slices no longer matter.
    #[serde(skip)]
    recent: Vec<Time>,
}

impl Arbiter {
    pub(crate) fn new(cycle_ns: u32) -> Arbiter {
        let mut arbiter = Arbiter { cycles_taken: 0, cycle_ns: 0, recent: Vec::new() };
        arbiter.restore(cycle_ns);
        arbiter
    }

    pub(crate) fn restore(&mut self, cycle_ns: u32) {
        self.cycle_ns = cycle_ns.into();
        let cycles_in_longest_slice = Time::of_line(2).0 / self.cycle_ns + 2;
        self.recent = vec![Time::ZERO; cycles_in_longest_slice.next_power_of_two() as usize];
    }

    /// Takes the cycle that starts at `at`, or says how long it is until the next one.
    #[inline(always)]
    pub(crate) fn claim(&mut self, at: Time) -> Result<(), Time> {
        let (cycle, into_cycle) = (at.0 / self.cycle_ns, at.0 % self.cycle_ns);
        let end = Time(at.0 + self.cycle_ns);
        let place = cycle as usize & (self.recent.len() - 1);
        if into_cycle != 0 || self.recent[place] == end {
            return Err(Time(self.cycle_ns - into_cycle));
        }
        self.recent[place] = end;
        self.cycles_taken = self.cycles_taken.wrapping_add(1);
        Ok(())
    }

    /// The start of the first cycle at or after `at`.
    pub(crate) fn next_cycle(&self, at: Time) -> Time {
        Time(at.0.div_ceil(self.cycle_ns).saturating_mul(self.cycle_ns))
    }

    pub(crate) fn busy(&self) -> Time {
        Time(self.cycles_taken.saturating_mul(self.cycle_ns))
    }
}

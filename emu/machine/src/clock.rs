//! The arithmetic between a 68000's clocks and the machine's time.

use simnet83_adage::Time;
use simnet83_cpu::Clocks;

pub(crate) const NANOSECONDS_A_SECOND: u64 = 1_000_000_000;

/// The period of a processor's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Period(pub(crate) Time);

impl Period {
    pub(crate) fn time_of(self, clocks: Clocks) -> Time {
        Time(clocks.0.saturating_mul(self.0.0))
    }

    /// The first clock that begins at or after `time`.
    pub(crate) fn clocks_to(self, time: Time) -> Clocks {
        Clocks(time.0.div_ceil(self.0.0))
    }
}

//! Emulated time, and the scan lines and fields that divide it.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::{Add, AddAssign, Sub};

/// Nanoseconds: since power-on, or between two moments.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Time(pub u64);

// 15,750 lines a second is 63 lines in 4 ms.
const GROUP_NS: u64 = 4_000_000;
const GROUP_LINES: u64 = 63;
const LINES_IN_TWO_FIELDS: u64 = 525;

impl Time {
    /// Power-on.
    pub const ZERO: Time = Time(0);
    /// Later than anything that happens.
    pub const NEVER: Time = Time(u64::MAX);

    /// So many microseconds.
    pub const fn from_micros(micros: u64) -> Time {
        Time(micros.saturating_mul(1_000))
    }

    /// So many milliseconds.
    pub const fn from_millis(millis: u64) -> Time {
        Time(millis.saturating_mul(1_000_000))
    }

    /// The start of a scan line.
    #[inline]
    pub const fn of_line(line: u64) -> Time {
        let within_group = line % GROUP_LINES * GROUP_NS / GROUP_LINES;
        Time((line / GROUP_LINES).saturating_mul(GROUP_NS).saturating_add(within_group))
    }

    /// The retrace that begins a field.
    #[inline]
    pub const fn of_field(field: u64) -> Time {
        Time::of_line(field.saturating_mul(LINES_IN_TWO_FIELDS) / 2)
    }

    /// The scan line that this moment falls in.
    pub const fn line(self) -> u64 {
        self.0 / GROUP_NS * GROUP_LINES + ((self.0 % GROUP_NS + 1) * GROUP_LINES - 1) / GROUP_NS
    }

    /// The field that this moment falls in.
    #[inline]
    pub const fn field(self) -> u64 {
        (self.line() * 2 + 1) / LINES_IN_TWO_FIELDS
    }

    /// When a signal raised now takes effect: the start of the second line after this one.
    #[inline]
    pub const fn signal_arrival(self) -> Time {
        Time::of_line(self.line() + 2)
    }
}

impl Add for Time {
    type Output = Time;
    #[inline]
    fn add(self, other: Time) -> Time {
        Time(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Time {
    #[inline]
    fn add_assign(&mut self, other: Time) {
        *self = *self + other;
    }
}

/// Stops at zero.
impl Sub for Time {
    type Output = Time;
    #[inline]
    fn sub(self, other: Time) -> Time {
        Time(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{:09} s", self.0 / 1_000_000_000, self.0 % 1_000_000_000)
    }
}

/// How processors take turns on the host. Both ways give the same machine, bit for bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scheduler {
    /// Each processor runs a whole slice in turn.
    #[default]
    Fast,
    /// Whichever processor is earliest takes one step.
    Reference,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_fields_begin_on_the_nanosecond() {
        for n in (1..3000).chain(1_000_000_000..1_000_000_100) {
            let start = Time::of_line(n);
            assert_eq!(start.0, n * 4_000_000 / 63);
            assert_eq!((start.line(), (start - Time(1)).line()), (n, n - 1));
            let retrace = Time::of_field(n);
            assert_eq!((retrace.field(), (retrace - Time(1)).field()), (n, n - 1));
        }
        assert_eq!(Time::of_field(12), Time::from_millis(200));
    }
}

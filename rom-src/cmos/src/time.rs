//! Time, in ticks of the DUART's counter.

use core::ops::Add;

/// Ticks in a second.
pub const TICKS_A_SECOND: u16 = 50;

/// A station that hears nothing on the cable for this long takes the network to have failed.
pub const SILENCE: Ticks = Ticks::from_millis(1500);

/// A length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u16);

impl Ticks {
    /// The fewest ticks that last this long.
    pub const fn from_millis(millis: u16) -> Self {
        Self((millis as u32 * TICKS_A_SECOND as u32).div_ceil(1000) as u16)
    }
}

/// Ticks since the kernel started. The count lasts 994 days.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(pub u32);

impl Instant {
    /// A deadline that does not come.
    pub const NEVER: Self = Self(u32::MAX);
}

impl Add<Ticks> for Instant {
    type Output = Self;

    fn add(self, length: Ticks) -> Self {
        Self(self.0.saturating_add(length.0.into()))
    }
}

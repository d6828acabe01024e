//! Events: what tasks wait for.

use core::ops::BitOr;

/// A set of events. A signalled event is remembered for each task until that task waits for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Events(u16);

impl Events {
    /// No event.
    pub const NONE: Self = Self(0);
    /// The task's own deadline has come.
    pub const TIMEOUT: Self = Self(1 << 0);
    /// A frame has come from the cable.
    pub const NETWORK: Self = Self(1 << 1);
    /// A byte has come from a serial line.
    pub const SERIAL: Self = Self(1 << 2);
    /// A frame has left, so the network interface has room for another.
    pub const NETWORK_ROOM: Self = Self(1 << 3);
    /// The disk has finished a command.
    pub const DISK: Self = Self(1 << 4);
    /// An order has come from the other 68000, or it has given an order's bank back.
    pub const ORDER: Self = Self(1 << 5);
    /// The station data block has been renewed.
    pub const STATION_DATA: Self = Self(1 << 6);

    /// One of the eight events, 0 to 7, that a program may use as it likes.
    pub const fn program(number: u8) -> Self {
        assert!(number < 8);
        Self(0x100 << number)
    }

    /// Both sets together.
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether the sets have an event in common.
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Removes and returns those of `wanted` that are in the set.
    pub(crate) fn take(&mut self, wanted: Self) -> Self {
        let taken = self.0 & wanted.0;
        self.0 ^= taken;
        Self(taken)
    }
}

impl BitOr for Events {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.or(other)
    }
}

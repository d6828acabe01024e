//! An RS-232 wire, a character at a time. A character arrives at the end of its stop bit.

use serde::{Deserialize, Serialize};
use simnet83_adage::Time;

use crate::clock::NANOSECONDS_A_SECOND;

/// How one end of a wire frames its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Format {
    /// In tenths of a baud, since one standard rate is 134.5.
    pub(crate) rate: u32,
    pub(crate) data_bits: u8,
    pub(crate) parity: bool,
}

impl Format {
    /// One stop bit, in sixteenths of a bit.
    pub(crate) const ONE_STOP_BIT: u8 = 16;

    pub(crate) const fn eight_bits(baud: u32) -> Self {
        Self { rate: baud * 10, data_bits: 8, parity: false }
    }

    /// Puts a character on the wire at `start`.
    pub(crate) fn send(self, start: Time, value: u8, stop_sixteenths: u8) -> Character {
        let bits = 1 + u64::from(self.data_bits) + u64::from(self.parity);
        let sixteenths = 16 * bits + u64::from(stop_sixteenths);
        let length = (sixteenths * 10 * NANOSECONDS_A_SECOND).div_ceil(16 * u64::from(self.rate));
        Character { value, format: self, arrives: start + Time(length) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Character {
    value: u8,
    format: Format,
    pub(crate) arrives: Time,
}

impl Character {
    /// The value, if a receiver set to `format` can make it out.
    pub(crate) fn read_as(self, format: Format) -> Option<u8> {
        (self.format == format).then_some(self.value)
    }
}

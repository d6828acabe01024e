//! The figures of the Ethernet, and the shape of a frame on it.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use simnet83_adage::Time;

const CHECK_SEQUENCE_BYTES: usize = 4;

/// Bit times: since power-on, or between two moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Bits(pub(crate) u64);

impl Add for Bits {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ethernet {
    pub(crate) bit: Time,
    pub(crate) preamble: Bits,
    /// With the check sequence.
    pub(crate) least_frame_bytes: usize,
    pub(crate) gap: Bits,
    pub(crate) slot: Bits,
    pub(crate) jam: Bits,
    pub(crate) backoff_limit: u16,
    pub(crate) attempt_limit: u16,
    /// The delay from one end of the cable to the other.
    pub(crate) length: Bits,
    pub(crate) loss_per_thousand: u64,
    /// Through an interface, either way.
    pub(crate) latency: Time,
}

impl Ethernet {
    pub(super) fn time_of(&self, bits: Bits) -> Time {
        Time(bits.0.saturating_mul(self.bit.0))
    }

    /// The first bit that begins at or after `time`.
    pub(super) fn bits_to(&self, time: Time) -> Bits {
        Bits(time.0.div_ceil(self.bit.0))
    }

    pub(super) fn pad(&self, mut frame: Vec<u8>) -> Vec<u8> {
        frame.resize(frame.len().max(self.least_frame_bytes - CHECK_SEQUENCE_BYTES), 0);
        frame
    }

    /// How long a padded frame takes, with its preamble and check sequence.
    pub(super) fn duration(&self, bytes: usize) -> Bits {
        self.preamble + Bits(8 * (bytes + CHECK_SEQUENCE_BYTES) as u64)
    }
}

pub(super) fn with_check_sequence(mut frame: Vec<u8>) -> Vec<u8> {
    let check_sequence = crc32fast::hash(&frame);
    frame.extend(check_sequence.to_le_bytes());
    frame
}

//! An RS-232 wire, a character at a time. A character arrives at the end of its stop bit.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use simnet83_adage::Time;

use crate::clock::NANOSECONDS_A_SECOND;
use crate::random::Random;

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

/// Spells of noise on a wire, each with the characters in a thousand that it harms.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Interference(Vec<(Range<Time>, u16, Random)>);

impl Interference {
    pub(crate) fn add(&mut self, spell: Range<Time>, per_thousand: u16, random: Random) {
        self.0.push((spell, per_thousand, random));
    }

    /// What arrives. Of the characters that are harmed, half are lost and half have a bit turned.
    pub(crate) fn carry(&mut self, mut character: Character) -> Option<Character> {
        for (spell, per_thousand, random) in &mut self.0 {
            if spell.contains(&character.arrives) && random.below(1000) < (*per_thousand).into() {
                character.value ^= 1_u8.checked_shl(random.below(16) as u32)?;
            }
        }
        Some(character)
    }
}

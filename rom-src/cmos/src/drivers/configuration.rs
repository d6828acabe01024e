//! The station's switches and jumpers.

use simnet83_abi::messages::StationId;
use simnet83_abi::registers::configuration::{DISPLAYS, OPTIONS, STATION};

use crate::register::read_word;

/// This station's number.
pub fn station() -> StationId {
    StationId(read_word(STATION))
}

/// Whether the Adage boards are fitted.
pub fn has_displays() -> bool {
    read_word(OPTIONS) & DISPLAYS != 0
}

//! Times a frame's work by the video's field and line counters.

use simnet83_abi::registers::adage::LINE;
use simnet83_cmos::register::read_word;
use simnet83_fixed::mulu;

use super::adage::fields;

/// A time in scan lines, of which there are 15,750 a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lines(pub(super) u32);

impl Lines {
    pub(super) fn of_fields(fields: u16) -> Self {
        Self(mulu(fields, 525) / 2)
    }
}

pub(super) struct Stopwatch {
    field: u16,
    line: u16,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        loop {
            let (field, line) = (fields(), read_word(LINE));
            if field == fields() {
                return Self { field, line };
            }
        }
    }

    pub(super) fn elapsed(&self) -> Lines {
        let now = Self::start();
        let whole = Lines::of_fields(now.field.wrapping_sub(self.field));
        Lines((whole.0 + u32::from(now.line)).saturating_sub(self.line.into()))
    }
}

//! Lets the gunsight pass over a ribbon for as long as none of its segments can come to show.
//!
//! A ribbon stays in a slewing sight for several frames, and most lie across the line of sight, far
//! under a pixel thick. Such a one is given a mark, and rests until the clock here reaches it.

use super::record::records;
use crate::lengths::Odometer;
use crate::patch::Store;

/// A reading of the clock, in grid steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(pub(super) u16);

/// The longest rest, in grid steps.
const LONGEST: u16 = 64;

impl Mark {
    /// The end of a rest, if nothing shows until the eye has moved so many quarter steps.
    #[inline]
    pub(super) fn after(self, leeway: u16) -> Self {
        // Half of it is given up, for the rounding of directions and readings.
        Self(self.0 + (leeway / 8).min(LONGEST))
    }
}

/// Runs as the eye travels, and jumps past every mark when the sight grows sharper.
pub(super) struct RestClock {
    /// In fine steps.
    travel: u32,
    /// Every mark holds up to this [sharpness](super::pen::Sight::sharpness).
    ceiling: u16,
}

impl RestClock {
    pub(super) const ZERO: Self = Self { travel: 0, ceiling: 0 };

    pub(super) fn travel(&mut self, length: u32) {
        self.travel = self.travel.saturating_add(length);
    }

    /// Marks that are made from this reading must hold for a sight that is an eighth sharper.
    #[inline(never)]
    pub(super) fn read(&mut self, sharpness: u16, store: &mut Store) -> Mark {
        let ceiling = sharpness.saturating_add(sharpness / 8);
        if sharpness > self.ceiling {
            self.travel(u32::from(LONGEST) << 8);
            self.ceiling = ceiling;
        }
        self.ceiling = self.ceiling.min(ceiling);
        if self.travel >> 8 > u32::from(u16::MAX - LONGEST) {
            self.travel = 0;
            store.each_due(Odometer::NEVER, |_, pairs| {
                records(pairs).for_each(|mut record| record.rest_until(Mark(0)));
                Odometer::PASSED
            });
        }
        Mark((self.travel >> 8) as u16)
    }
}

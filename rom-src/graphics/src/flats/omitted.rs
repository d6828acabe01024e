//! [Scene management](crate::scene) for flats: those that would be drawn, but lie too far away.

use simnet83_abi::units::Square;

use super::MOST_DRAWINGS;
use super::record::{Kind, records};
use crate::lengths::{Odometer, TO_RANGE, metres};
use crate::patch::Store;
use crate::scene::{Coarseness, Detail};

/// One eye's switching distances, in quarter steps.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    pub(super) ground: u16,
    clouds: u16,
    pub(super) shapes: Coarseness,
}

impl Reach {
    pub(super) fn new(detail: &Detail) -> Self {
        let reach = |coarseness: Coarseness, full: i32| match coarseness {
            Coarseness::NONE => u16::MAX,
            _ => coarseness.shorten((metres(full) >> TO_RANGE) as u16),
        };
        Self {
            ground: reach(detail.ground, 5000),
            clouds: reach(detail.clouds, 8000),
            shapes: detail.shapes,
        }
    }

    #[inline]
    pub(super) fn covers(self, subject: Subject) -> bool {
        self.excess(subject) == 0
    }

    /// How far out of reach a record lies.
    #[inline]
    pub(super) fn excess(self, Subject { kind, gap, .. }: Subject) -> u16 {
        gap.saturating_sub(if kind == Kind::Cloud { self.clouds } else { self.ground })
    }

    /// Whether a near channel is to be taken for straight, as a farther one always is.
    pub(super) fn straightens_channels(self) -> bool {
        self.shapes.0 >= 2 * Coarseness::NONE.0
    }
}

/// The nth record of a square, as it was last looked at.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) owner: Square,
    pub(super) number: u16,
    pub(super) kind: Kind,
    pub(super) gap: u16,
}

impl Subject {
    pub(super) const NONE: Self =
        Self { owner: Square { column: 0, row: 0 }, number: 0, kind: Kind::Ribbon, gap: 0 };
}

/// They are remembered until they fall due, to be counted, and to come back if the reach grows.
pub(super) struct Omitted {
    count: usize,
    records: [(Subject, Odometer); MOST_DRAWINGS],
}

impl Omitted {
    pub(super) const NONE: Self =
        Self { count: 0, records: [(Subject::NONE, Odometer::PASSED); MOST_DRAWINGS] };

    pub(super) fn count(&self) -> u32 {
        self.count as u32
    }

    /// Returns false if there is no room, in which case the record is to be drawn.
    pub(super) fn add(&mut self, subject: Subject, due: Odometer) -> bool {
        let Some(place) = self.records.get_mut(self.count) else { return false };
        *place = (subject, due);
        self.count += 1;
        true
    }

    /// Forgets those that are due, and makes due those that have come within reach.
    #[inline(never)]
    pub(super) fn review(&mut self, store: &mut Store, reach: Reach, now: Odometer) {
        for index in (0..self.count).rev() {
            let (subject @ Subject { owner, number, .. }, due) = self.records[index];
            if now < due {
                if !reach.covers(subject) {
                    continue;
                }
                if let Some(mut record) = records(store.hasten_flats(owner)).nth(number.into()) {
                    record.set_due(Odometer::PASSED);
                }
            }
            self.count -= 1;
            self.records[index] = self.records[self.count];
        }
    }
}

//! [Scene management](crate::scene) for flats: those that would be drawn, but lie too far away.

use simnet83_abi::units::Square;

use super::drawings::{Drawing, MOST_DRAWINGS};
use super::mileage::Mileage;
use super::record::{Kind, records};
use crate::lengths::{Odometer, TO_RANGE, metres};
use crate::patch::Store;
use crate::scene::{Coarseness, Detail};

/// One eye's switching distances, in quarter steps.
#[derive(Clone, Copy, PartialEq, Eq)]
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

    /// The bits by which a border may stray beyond half a pixel.
    pub(super) fn laxity(self) -> u16 {
        [2, 4, 8].map(|times| u16::from(self.shapes.0 >= times * Coarseness::NONE.0)).iter().sum()
    }

    pub(super) fn is_unlimited(self) -> bool {
        self.ground & self.clouds == u16::MAX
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
}

/// The nth record of a square, as it was last looked at.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub(super) owner: Square,
    pub(super) number: u16,
    pub(super) kind: Kind,
    pub(super) gap: u16,
    /// Whether it is drawn for the present [`Reach`].
    pub(super) is_fresh: bool,
}

impl Subject {
    pub(super) const NONE: Self = Self {
        owner: Square { column: 0, row: 0 },
        number: 0,
        kind: Kind::Ribbon,
        gap: 0,
        is_fresh: false,
    };

    fn make_due(self, store: &mut Store) {
        if let Some(mut record) = records(store.hasten_flats(self.owner)).nth(self.number.into()) {
            record.set_due(Odometer::PASSED);
        }
    }
}

/// They are remembered until they fall due, to be counted, and to come back if the reach grows.
pub(super) struct Omitted {
    /// The last frame's, and whether anything may still be drawn for another.
    reach: Reach,
    is_redrawing: bool,
    count: usize,
    records: [(Subject, Odometer); MOST_DRAWINGS],
    /// When each must next be reviewed, on the plain's odometer.
    reviews: [Odometer; MOST_DRAWINGS],
}

impl Omitted {
    pub(super) const NONE: Self = Self {
        reach: Reach { ground: 0, clouds: 0, shapes: Coarseness(0) },
        is_redrawing: false,
        count: 0,
        records: [(Subject::NONE, Odometer::PASSED); MOST_DRAWINGS],
        reviews: [Odometer::PASSED; MOST_DRAWINGS],
    };

    pub(super) fn count(&self) -> u32 {
        self.count as u32
    }

    /// Returns false if there is no room, in which case the record is to be drawn.
    pub(super) fn add(&mut self, subject: Subject, due: Odometer) -> bool {
        let Some(place) = self.records.get_mut(self.count) else { return false };
        *place = (subject, due);
        self.reviews[self.count] = Odometer::PASSED;
        self.count += 1;
        true
    }

    /// What is drawn of a thing on the plain depends on the reach. When that changes, this makes a few
    /// due in each frame, the nearest first, as a tank that stands still would never redraw them.
    #[inline(never)]
    pub(super) fn outdate(&mut self, drawings: &mut [Drawing], store: &mut Store, reach: Reach) {
        const REDRAWN_A_FRAME: usize = 1;
        let old = core::mem::replace(&mut self.reach, reach);
        if reach.ground > old.ground || reach.clouds > old.clouds {
            self.reviews[..self.count].fill(Odometer::PASSED);
        }
        if (old.ground, old.shapes) != (reach.ground, reach.shapes) {
            drawings.iter_mut().for_each(|drawing| drawing.subject.is_fresh = false);
            self.is_redrawing = true;
        }
        for _ in 0..if self.is_redrawing { REDRAWN_A_FRAME } else { 0 } {
            let stale = drawings
                .iter_mut()
                .filter(|Drawing { subject, .. }| !subject.is_fresh && subject.kind.is_on_plain());
            let Some(drawing) = stale.min_by_key(|drawing| drawing.subject.gap) else {
                self.is_redrawing = false;
                break;
            };
            (drawing.due, drawing.subject.is_fresh) = (Odometer::PASSED, true);
            drawing.subject.make_due(store);
        }
    }

    /// Forgets those that are due, and makes due those that have come within reach.
    #[inline(never)]
    pub(super) fn review(&mut self, store: &mut Store, reach: Reach, now: &Mileage) {
        let (mut index, plain) = (self.count, now.plain);
        while let Some(next) = self.reviews[..index].iter().rposition(|&review| plain >= review) {
            index = next;
            let (subject, due) = self.records[index];
            if now.of(subject.kind) < due {
                if !reach.covers(subject) {
                    let is_on_plain = subject.kind.is_on_plain();
                    self.reviews[index] = if is_on_plain { due } else { now.on_plain(due) };
                    continue;
                }
                subject.make_due(store);
            }
            self.count -= 1;
            self.reviews[index] = self.reviews[self.count];
            self.records[index] = self.records[self.count];
        }
    }
}

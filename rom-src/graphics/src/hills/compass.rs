//! The hills in order of bearing, so that a view's are a run or two of one array.
//!
//! The array is a row of groups. A hill changes group by being swapped across each boundary on the
//! way, and there is seldom more than one. The MA1024 keeps a copy of the array's outlines.
//!
//! Each sector has two groups: the hills that are drawn, then those that scene management has shed.

use core::ops::Range;

use simnet83_abi::lists::Op;
use simnet83_abi::units::Angle;

use super::MAX_HILLS;
use super::look::Method;
use crate::list::{List, Sink, Slot};
use crate::wedge::Bearings;

const SECTOR_BITS: u32 = 5;
const SECTORS: u8 = 1 << SECTOR_BITS;
/// The widest hill that is grouped by the sector where it begins.
const NARROW: u16 = 0x0E00;

/// The groups after the sectors.
const WIDE: u8 = 2 * SECTORS;
const EXACT: u8 = WIDE + 1;
const UNSEEN: u8 = EXACT + 1;
const GROUPS: usize = UNSEEN as usize + 1;

/// The marks that the MA1024 has room for.
pub(super) const KEPT: u16 = (Slot::ROWS.0 - Slot::HILLS.0) / 3;
/// After more changes than this, it is sent them all.
const CHANGES: usize = 256;

/// What the vision blocks need of one hill.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Mark {
    pub(super) bearings: Bearings,
    pub(super) hill: u16,
    /// In quarters of a pixel.
    pub(super) height: u8,
    group: u8,
    /// Its outline's record, as from the map's corner. Positions wrap.
    pub(super) words: [u32; 6],
}

impl Mark {
    const NONE: Self = Self {
        bearings: Bearings { first: Angle(0), width: 0 },
        hill: 0,
        height: 0,
        group: 0,
        words: [0; 6],
    };

    pub(super) fn outline(hill: u16, bearings: Bearings, height: u8, words: [u32; 6]) -> Self {
        let group = if bearings.width <= NARROW { 2 * sector(bearings.first) } else { WIDE };
        Self { bearings, hill, height, group, words }
    }

    pub(super) fn exact(hill: u16, bearings: Bearings, shade: u8) -> Self {
        Self { bearings, hill, height: u8::MAX, group: EXACT, words: [0, shade.into(), 0, 0, 0, 0] }
    }

    pub(super) fn shade(&self) -> u8 {
        self.words[1] as u8
    }

    /// Its group, when outlines under a height are shed.
    fn group_for(&self, least: u8) -> u8 {
        if self.group < WIDE { self.group & !1 | u8::from(self.height < least) } else { self.group }
    }

    pub(super) fn unseen(hill: u16, bearings: Bearings) -> Self {
        Self { bearings, hill, group: UNSEEN, ..Self::NONE }
    }
}

pub(super) struct Compass {
    /// Where each group starts, and where the last ends.
    starts: [u16; GROUPS + 1],
    /// The least height that is drawn, and how many hills after the cursor are not yet sorted by it.
    least: u8,
    cursor: u16,
    unsorted: u16,
    /// The places that have changed since the MA1024 was last told.
    change_count: usize,
    changes: [u16; CHANGES],
    /// Where each hill's mark is.
    places: [u16; MAX_HILLS],
    marks: [Mark; MAX_HILLS],
}

impl Compass {
    pub(super) const fn new() -> Self {
        Self {
            starts: [0; GROUPS + 1],
            least: 0,
            cursor: 0,
            unsorted: 0,
            change_count: 0,
            changes: [0; CHANGES],
            places: [0; MAX_HILLS],
            marks: [Mark::NONE; MAX_HILLS],
        }
    }

    /// The hills that have marks are the first so many.
    pub(super) fn len(&self) -> u16 {
        self.starts[GROUPS]
    }

    /// How a hill is drawn, and its outline's record.
    pub(super) fn look(&self, hill: u16) -> Option<(Method, &[u32; 6])> {
        let place = self.places[..self.len().into()].get(usize::from(hill))?;
        let mark = &self.marks[usize::from(*place)];
        let method = match mark.group {
            EXACT => Method::Exact,
            group if group <= WIDE && group.is_multiple_of(2) => Method::Outline,
            _ => Method::Unseen,
        };
        Some((method, &mark.words))
    }

    /// Replaces a hill's mark, or gives one to the first hill that has none.
    #[inline(never)]
    pub(super) fn set(&mut self, mark: &Mark) {
        if mark.hill == self.len() {
            self.starts[GROUPS] += 1;
            self.put(mark.hill, &Mark::unseen(mark.hill, mark.bearings));
        }
        let group = mark.group_for(self.least);
        let mut place = self.places[usize::from(mark.hill)];
        if self.marks[usize::from(place)].group != group {
            place = self.make_room(mark.hill, group);
        }
        self.put(place, &Mark { group, ..*mark });
    }

    /// Does a frame's share of shedding the narrow outlines under a height, and restoring the rest.
    #[inline(never)]
    pub(super) fn shed_under(&mut self, least: u8) {
        /// A frame's work, in hills looked at. To move one costs as much as to look at `MOVE`.
        const EFFORT: u16 = 600;
        const MOVE: u16 = 12;
        if core::mem::replace(&mut self.least, least) != least {
            self.unsorted = self.len();
        }
        let mut effort = 0;
        while self.unsorted > 0 && effort < EFFORT && self.len() > 0 {
            self.cursor = if self.cursor + 1 < self.len() { self.cursor + 1 } else { 0 };
            let mark = &self.marks[usize::from(self.places[usize::from(self.cursor)])];
            if mark.group != mark.group_for(least) {
                self.set(&{ *mark });
                effort += MOVE;
            }
            (self.unsorted, effort) = (self.unsorted - 1, effort + 1);
        }
    }

    /// How many narrow outlines are shed.
    pub(super) fn shed(&self) -> u16 {
        let (sectors, _) = self.starts[1..=WIDE.into()].as_chunks();
        sectors.iter().map(|[first, end]| end - first).sum()
    }

    /// Passes on the runs of some sectors' places that are not shed.
    #[inline]
    pub(super) fn drawn(&self, sectors: Range<u8>, mut visit: impl FnMut(Range<u16>)) {
        if self.least == 0 && self.unsorted == 0 {
            return visit(self.sectors(sectors));
        }
        sectors.for_each(|sector| visit(self.groups(2 * sector..2 * sector + 1)));
    }

    pub(super) fn sectors(&self, sectors: Range<u8>) -> Range<u16> {
        self.groups(2 * sectors.start..2 * sectors.end)
    }

    /// Forgets a hill, and gives its number to the last.
    pub(super) fn swap_remove(&mut self, hill: u16) {
        let gap = self.make_room(hill, UNSEEN);
        self.starts[GROUPS] -= 1;
        if self.unsorted > 0 {
            self.unsorted = self.len();
        }
        self.fill(gap, self.len());
        if hill != self.len() {
            let place = self.places[usize::from(self.len())];
            self.marks[usize::from(place)].hill = hill;
            self.places[usize::from(hill)] = place;
        }
    }

    /// Takes a hill's mark out, and moves the gap into a group.
    fn make_room(&mut self, hill: u16, group: u8) -> u16 {
        let mut gap = self.places[usize::from(hill)];
        let (from, to) = (usize::from(self.marks[usize::from(gap)].group), usize::from(group));
        for boundary in from + 1..to + 1 {
            self.starts[boundary] -= 1;
            gap = self.fill(gap, self.starts[boundary]);
        }
        for boundary in (to + 1..from + 1).rev() {
            gap = self.fill(gap, self.starts[boundary]);
            self.starts[boundary] += 1;
        }
        gap
    }

    /// Fills a gap from a place, which becomes the gap.
    fn fill(&mut self, gap: u16, from: u16) -> u16 {
        if gap != from {
            let mark = self.marks[usize::from(from)];
            self.put(gap, &mark);
        }
        from
    }

    fn put(&mut self, place: u16, mark: &Mark) {
        self.marks[usize::from(place)] = *mark;
        self.places[usize::from(mark.hill)] = place;
        if place < KEPT && mark.group < WIDE && mark.group.is_multiple_of(2) {
            if let Some(change) = self.changes.get_mut(self.change_count) {
                *change = place;
            }
            self.change_count += 1;
        }
    }

    /// Brings the MA1024's copy up to date.
    #[inline(never)]
    pub(super) fn keep(&mut self, list: &mut List<impl Sink>) {
        let mut keep = |place: u16| {
            let [a, b, c, d, e, f] = self.marks[usize::from(place)].words;
            list.record([Op::Keep.word(3), (2 * slot(place).0).into(), a, b, c, d, e, f]);
        };
        match self.changes.get(..core::mem::take(&mut self.change_count)) {
            Some(changes) => changes.iter().copied().for_each(keep),
            None => (0..KEPT.min(self.starts[usize::from(EXACT)])).for_each(&mut keep),
        }
    }

    /// The sectors that hold every narrow outline on these bearings.
    pub(super) fn narrow(&self, bearings: Bearings) -> [Range<u8>; 2] {
        let (first, last) = (sector(bearings.first - Angle(NARROW)), sector(bearings.last()));
        match bearings.width {
            0x8000.. => [0..SECTORS, 0..0],
            _ if first <= last => [first..last + 1, 0..0],
            _ => [first..SECTORS, 0..last + 1],
        }
    }

    pub(super) fn wide(&self) -> Range<u16> {
        self.groups(WIDE..EXACT)
    }

    pub(super) fn exact(&self) -> Range<u16> {
        self.groups(EXACT..UNSEEN)
    }

    /// Every mark that is not a narrow outline.
    pub(super) fn others(&self) -> Range<u16> {
        self.groups(WIDE..UNSEEN + 1)
    }

    /// Those of some marks that lie on some bearings.
    #[inline]
    pub(super) fn on(&self, places: Range<u16>, bearings: Bearings) -> impl Iterator<Item = &Mark> {
        let marks = &self.marks[places.start.into()..places.end.into()];
        marks.iter().filter(move |mark| mark.bearings.overlaps(bearings))
    }

    fn groups(&self, groups: Range<u8>) -> Range<u16> {
        self.starts[usize::from(groups.start)]..self.starts[usize::from(groups.end)]
    }
}

/// Where the MA1024 keeps the outline that is at a place.
pub(super) fn slot(place: u16) -> Slot {
    Slot(Slot::HILLS.0 + 3 * place)
}

fn sector(bearing: Angle) -> u8 {
    (bearing.0 >> (16 - SECTOR_BITS)) as u8
}

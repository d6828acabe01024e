//! The hills in order of bearing, so that a view's are a run or two of one array.
//!
//! The array is a row of groups. A hill changes group by being swapped across each boundary on the
//! way, and there is seldom more than one.

use core::ops::Range;

use simnet83_abi::units::Angle;

use super::MAX_HILLS;
use crate::wedge::Bearings;

const SECTOR_BITS: u32 = 5;
const SECTORS: u8 = 1 << SECTOR_BITS;
/// The widest hill that is grouped by the sector where it begins.
const NARROW: u16 = 0x0E00;

/// The groups after the sectors.
const WIDE: u8 = SECTORS;
const EXACT: u8 = WIDE + 1;
const UNSEEN: u8 = EXACT + 1;
const GROUPS: usize = UNSEEN as usize + 1;

/// What the vision blocks need of one hill.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Mark {
    pub(super) bearings: Bearings,
    pub(super) hill: u16,
    pub(super) shade: u8,
    group: u8,
    /// Its outline's record, as from the map's corner. Positions wrap.
    pub(super) words: [u32; 6],
}

impl Mark {
    const NONE: Self = Self {
        bearings: Bearings { first: Angle(0), width: 0 },
        hill: 0,
        shade: 0,
        group: 0,
        words: [0; 6],
    };

    pub(super) fn outline(hill: u16, bearings: Bearings, words: [u32; 6]) -> Self {
        let group = if bearings.width <= NARROW { sector(bearings.first) } else { WIDE };
        Self { bearings, hill, shade: 0, group, words }
    }

    pub(super) fn exact(hill: u16, bearings: Bearings, shade: u8) -> Self {
        Self { bearings, hill, shade, group: EXACT, ..Self::NONE }
    }

    pub(super) fn unseen(hill: u16, bearings: Bearings) -> Self {
        Self { bearings, hill, group: UNSEEN, ..Self::NONE }
    }
}

pub(super) struct Compass {
    /// Where each group starts, and where the last ends.
    starts: [u16; GROUPS + 1],
    /// Where each hill's mark is.
    places: [u16; MAX_HILLS],
    marks: [Mark; MAX_HILLS],
}

impl Compass {
    pub(super) const fn new() -> Self {
        Self { starts: [0; GROUPS + 1], places: [0; MAX_HILLS], marks: [Mark::NONE; MAX_HILLS] }
    }

    /// The hills that have marks are the first so many.
    pub(super) fn len(&self) -> u16 {
        self.starts[GROUPS]
    }

    /// Replaces a hill's mark, or gives one to the first hill that has none.
    #[inline(never)]
    pub(super) fn set(&mut self, mark: &Mark) {
        if mark.hill == self.len() {
            self.starts[GROUPS] += 1;
            self.put(mark.hill, &Mark::unseen(mark.hill, mark.bearings));
        }
        let place = self.make_room(mark.hill, mark.group);
        self.put(place, mark);
    }

    /// Forgets a hill, and gives its number to the last.
    pub(super) fn swap_remove(&mut self, hill: u16) {
        let gap = self.make_room(hill, UNSEEN);
        self.starts[GROUPS] -= 1;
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
    }

    /// Runs that hold every outline on these bearings.
    pub(super) fn outlines(&self, bearings: Bearings) -> [&[Mark]; 3] {
        let (first, last) = (sector(bearings.first - Angle(NARROW)), sector(bearings.last()));
        let [before_north, after_north] = match bearings.width {
            0x8000.. => [0..SECTORS, 0..0],
            _ if first <= last => [first..last + 1, 0..0],
            _ => [first..SECTORS, 0..last + 1],
        };
        [self.groups(WIDE..EXACT), self.groups(before_north), self.groups(after_north)]
    }

    pub(super) fn exact(&self) -> &[Mark] {
        self.groups(EXACT..UNSEEN)
    }

    pub(super) fn unseen(&self) -> &[Mark] {
        self.groups(UNSEEN..UNSEEN + 1)
    }

    fn groups(&self, groups: Range<u8>) -> &[Mark] {
        let start = |group: u8| usize::from(self.starts[usize::from(group)]);
        &self.marks[start(groups.start)..start(groups.end)]
    }
}

fn sector(bearing: Angle) -> u8 {
    (bearing.0 >> (16 - SECTOR_BITS)) as u8
}

//! What a view can see, from above: a wedge of bearings, and the cells of a grid that it touches.

use simnet83_abi::units::Angle;
use simnet83_fixed::{div, mul, mulu, sin_cos};

/// A side that crosses a hundred columns to a row is taken to run along the row.
const STEEPEST: i16 = 100 << 8;
/// An eye farther than fifty cells from a lattice's corner is taken to be there.
const FARTHEST: i16 = 50 << 8;

/// The bearings clockwise from `first` to `first + width`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bearings {
    pub(crate) first: Angle,
    pub(crate) width: u16,
}

impl Bearings {
    /// All zeros, for tables that must take no room in the image.
    pub(crate) const NONE: Self = Self { first: Angle(0), width: 0 };
    pub(crate) const ALL: Self = Self { first: Angle(0), width: u16::MAX };

    /// Those that cover a circle of some radius, a distance away on a bearing.
    pub(crate) fn of_circle(bearing: Angle, distance: u16, radius: u16) -> Self {
        if radius >= distance {
            return Self::ALL;
        }
        // The arcsine of x is at most x + 0.571 x³ radians.
        let times = |a: u16, b: u16| (mulu(a, b) >> 16) as u16;
        let sine = simnet83_fixed::divu(u32::from(radius) << 16, distance).quotient;
        let per_sine =
            if sine < 0x4000 { 10_550 } else { 10_431 + times(times(sine, sine), 5_956) };
        let half = times(sine, per_sine) + 2;
        Self { first: bearing - Angle(half), width: 2 * half }
    }

    #[inline]
    pub(crate) fn last(self) -> Angle {
        self.first + Angle(self.width)
    }

    #[inline]
    pub(crate) fn contains(self, bearing: Angle) -> bool {
        (bearing - self.first).0 <= self.width
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.contains(other.first) || other.contains(self.first)
    }
}

/// The part of the map that lies on some bearings from the eye.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wedge {
    pub(crate) bearings: Bearings,
    /// Its parts north and south of the eye, if it has any.
    north: Option<Fan>,
    south: Option<Fan>,
}

/// How far a wedge's sides run east for each step away from the eye's row, in 256ths; `None` for a
/// side that runs along the row.
#[derive(Clone, Copy, Debug)]
struct Fan {
    west: Option<i16>,
    east: Option<i16>,
}

/// Square cells, measured in any one unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// From the eye to the south-west corner of the first cell.
    pub(crate) corner: [i16; 2],
    /// The side of a cell.
    pub(crate) pitch: i16,
    /// How far a cell's contents may stick out of it: less than half its side.
    pub(crate) overhang: i16,
}

/// The columns `first..end` of a row of cells; none if `end` is not the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) first: u16,
    pub(crate) end: u16,
}

impl Wedge {
    const OPEN: Option<Fan> = Some(Fan { west: None, east: None });
    pub(crate) const ALL: Self =
        Self { bearings: Bearings::ALL, north: Self::OPEN, south: Self::OPEN };

    /// The bearings must span less than half a turn.
    pub(crate) fn new(bearings: Bearings) -> Self {
        let [(left, left_north), (right, right_north)] =
            [bearings.first, bearings.last()].map(|side| {
                let (east, north) = sin_cos(side);
                (div(i32::from(east) << 8, north.abs().max(1)), north >= 0)
            });
        // Each side is rounded outwards.
        let west = |run: i16| (run > -STEEPEST).then(|| run.min(STEEPEST) - 1);
        let east = |run: i16| (run < STEEPEST).then(|| run.max(-STEEPEST) + 1);
        let fan = |first, first_is_in: bool, second, second_is_in: bool| {
            (first_is_in || second_is_in).then(|| Fan {
                west: west(first).filter(|_| first_is_in),
                east: east(second).filter(|_| second_is_in),
            })
        };
        Self {
            bearings,
            north: fan(left, left_north, right, right_north),
            south: fan(right, !right_north, left, !left_north),
        }
    }

    /// For each row of a lattice `N` cells square, the cells that the wedge touches. `N` is at most 40.
    #[inline]
    pub(crate) fn spans<const N: usize>(&self, lattice: &Lattice) -> [Span; N] {
        let mut spans = [Span { first: N as u16, end: 0 }; N];
        let in_cells = |length: i16| div(i32::from(length) << 8, lattice.pitch);
        let [x, y] = lattice.corner.map(|length| in_cells(-length).clamp(-FARTHEST, FARTHEST));
        let overhang = in_cells(lattice.overhang) + 2;
        if let Some(fan) = &self.north {
            fan.sweep(&mut spans, false, [x, y], overhang);
        }
        if let Some(fan) = &self.south {
            fan.sweep(&mut spans, true, [x, ((N as i16) << 8) - y], overhang);
        }
        spans
    }
}

impl Fan {
    /// Widens the spans of the rows from the eye's outwards, following each side by adding. Lengths
    /// are in 256ths of a cell, and `y` is from the edge of the lattice that is behind the eye.
    #[inline(never)]
    fn sweep(&self, spans: &mut [Span], southwards: bool, [x, y]: [i16; 2], overhang: i16) {
        let size = spans.len() as i16;
        let first_row = ((y - overhang) >> 8).clamp(0, size);
        let near = (first_row << 8) - overhang - y;
        let far = near + 256 + 2 * overhang;
        let (west_of_eye, east_of_eye) = (x - overhang, x + overhang + 256);
        // In 65,536ths: where a side is outermost in the first row, and how it moves in each.
        let side = |from: i16, run: i16, at: i16| {
            ((i32::from(from) << 8) + mul(run, at), i32::from(run) << 8)
        };
        let (west, west_step, least) = match self.west {
            None => (0, 0, 0),
            Some(run) => {
                let (at, step) = side(west_of_eye, run, if run < 0 { far } else { near });
                (at, step, if run < 0 { 0 } else { (west_of_eye >> 8).max(0) })
            }
        };
        let (east, east_step, most) = match self.east {
            None => (i32::from(size) << 16, 0, size),
            Some(run) => {
                let (at, step) = side(east_of_eye, run, if run > 0 { far } else { near });
                (at, step, if run > 0 { size } else { (east_of_eye >> 8).min(size) })
            }
        };
        let sides = Sides { west, west_step, least, east, east_step, most };
        if southwards {
            sides.follow(spans[..(size - first_row) as usize].iter_mut().rev());
        } else {
            sides.follow(spans[first_row as usize..].iter_mut());
        }
    }
}

/// A fan's sides in one row, in 65,536ths of a cell, with the columns that they may not pass.
struct Sides {
    west: i32,
    west_step: i32,
    least: i16,
    east: i32,
    east_step: i32,
    most: i16,
}

impl Sides {
    #[inline(always)]
    fn follow<'a>(mut self, mut spans: impl Iterator<Item = &'a mut Span>) {
        // The other fan may have had a part of the first two rows.
        for _ in 0..2 {
            if let (Some(span), Some(Span { first, end })) = (spans.next(), self.step()) {
                *span = Span { first: first.min(span.first), end: end.max(span.end) };
            }
        }
        for span in spans {
            if let Some(next) = self.step() {
                *span = next;
            }
        }
    }

    #[inline(always)]
    fn step(&mut self) -> Option<Span> {
        let (first, end) = ((self.west >> 16) as i16, (self.east >> 16) as i16);
        (self.west, self.east) = (self.west + self.west_step, self.east + self.east_step);
        let (first, end) = (first.max(self.least), end.min(self.most));
        (first < end).then_some(Span { first: first as u16, end: end as u16 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spans_hold_every_point_of_the_wedge_and_few_cells_more() {
        let (mut spanned, mut touched) = (0, 0);
        for case in 0..600_u16 {
            let first = Angle(case % 8 * 0x2000) + Angle((case / 8).pow(2) * 3) - Angle(40);
            let bearings = Bearings { first, width: [1100, 11_000, 28_000][usize::from(case % 3)] };
            let corner = [131, 197].map(|step| 200 - (u32::from(case) * step % 2400) as i16);
            let spans =
                Wedge::new(bearings).spans::<20>(&Lattice { corner, pitch: 100, overhang: 9 });
            for (row, span) in (0..).zip(spans) {
                for column in 0..20 {
                    let offsets = [-9, 12, 31, 50, 69, 88, 109];
                    let is_touched = offsets.iter().any(|east| {
                        offsets.iter().any(|north| {
                            let x = f64::from(corner[0] + 100 * column + east);
                            let y = f64::from(corner[1] + 100 * row + north);
                            bearings.contains(Angle((x.atan2(y) * 10_430.378) as i32 as u16))
                        })
                    });
                    let is_spanned = (span.first..span.end).contains(&(column as u16));
                    assert!(is_spanned || !is_touched, "{case}: {column}, {row}");
                    (spanned, touched) =
                        (spanned + u32::from(is_spanned), touched + u32::from(is_touched));
                }
            }
        }
        assert!(spanned < touched + touched / 20, "{spanned} for {touched}");
    }
}

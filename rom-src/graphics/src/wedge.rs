//! What a view can see, from above: a wedge of bearings, and the cells of a grid that it touches.

use core::ops::Range;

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

/// How far a wedge's sides run east for each step away from the eye's row, in 256ths. An open side
/// runs along the row.
#[derive(Clone, Copy, Debug)]
struct Fan {
    west: i16,
    east: i16,
}

/// Square cells, and where an eye stands among them. Lengths are in 256ths of a cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    x: i16,
    y: i16,
    overhang: i16,
    /// The cells that may be visited.
    pub(crate) columns: Span,
    pub(crate) rows: Span,
}

/// The columns or rows `first..end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) first: u16,
    pub(crate) end: u16,
}

impl Span {
    pub(crate) const NONE: Self = Self { first: 0, end: 0 };

    #[inline(always)]
    pub(crate) fn range(self) -> Range<usize> {
        self.first.into()..self.end.into()
    }
}

impl Lattice {
    pub(crate) const NONE: Self =
        Self { x: 0, y: 0, overhang: 0, columns: Span::NONE, rows: Span::NONE };

    /// Up to 40 cells `across`, each `pitch` wide, whose south-west `corner` is so far from the eye.
    /// What a cell holds may stick out of it by `overhang`, which is less than half its side.
    #[inline(never)]
    pub(crate) fn new(corner: [i16; 2], pitch: i16, overhang: i16, across: u16) -> Self {
        let in_cells = |length: i16| div(i32::from(length) << 8, pitch);
        let [x, y] = corner.map(|length| in_cells(-length).clamp(-FARTHEST, FARTHEST));
        let all = Span { first: 0, end: across };
        Self { x, y, overhang: in_cells(overhang) + 2, columns: all, rows: all }
    }
}

impl Wedge {
    pub(crate) const ALL: Self =
        Self { bearings: Bearings::ALL, north: Some(Fan::OPEN), south: Some(Fan::OPEN) };

    /// The bearings must span less than half a turn.
    pub(crate) fn new(bearings: Bearings) -> Self {
        let run = |side: Angle| {
            let (east, north) = sin_cos(side);
            (div(i32::from(east) << 8, north.abs().max(1)), north >= 0)
        };
        let ((left, left_north), (right, right_north)) =
            (run(bearings.first), run(bearings.last()));
        // Each side is rounded outwards.
        let fan = |west: i16, west_is_in: bool, east: i16, east_is_in: bool| {
            let mut fan = Fan::OPEN;
            if west_is_in && west > -STEEPEST {
                fan.west = west.min(STEEPEST) - 1;
            }
            if east_is_in && east < STEEPEST {
                fan.east = east.max(-STEEPEST) + 1;
            }
            (west_is_in || east_is_in).then_some(fan)
        };
        Self {
            bearings,
            north: fan(left, left_north, right, right_north),
            south: fan(right, !right_north, left, !left_north),
        }
    }

    /// Visits each row that the wedge touches, from the eye's outwards, with the columns that it
    /// touches there. `rows` gives whatever the caller keeps for some rows.
    #[inline(always)]
    pub(crate) fn walk<Rows: DoubleEndedIterator>(
        &self,
        lattice: &Lattice,
        rows: impl Fn(Range<usize>) -> Rows,
        mut visit: impl FnMut(Rows::Item, Span),
    ) {
        if let Some((mut sides, range)) = self.northern(lattice) {
            sides.follow(rows(range), &mut visit);
        }
        if let Some((mut sides, range)) = self.southern(lattice) {
            sides.follow(rows(range).rev(), &mut visit);
        }
    }

    /// The rows that the northern part may touch, and its sides in the first of them.
    #[inline(always)]
    pub(crate) fn northern(&self, lattice: &Lattice) -> Option<(Sides, Range<usize>)> {
        let (fan, Span { first, end }) = (self.north.as_ref()?, lattice.rows);
        let from = self.parting(lattice).0.max(first as i16);
        if from >= end as i16 {
            return None;
        }
        Some((fan.sides(lattice, (from << 8) - lattice.y), from as usize..end.into()))
    }

    /// The same for the southern part, with its sides in the last.
    #[inline(always)]
    pub(crate) fn southern(&self, lattice: &Lattice) -> Option<(Sides, Range<usize>)> {
        let (fan, Span { first, end }) = (self.south.as_ref()?, lattice.rows);
        let to = self.parting(lattice).1.min(end as i16);
        if to <= first as i16 {
            return None;
        }
        Some((fan.sides(lattice, lattice.y - (to << 8)), first.into()..to as usize))
    }

    /// The northern fan's first row, and the row after the southern's last. Rows that both touch go
    /// to one that covers the other's share: if there are two, that with a side leaning back.
    #[inline(always)]
    fn parting(&self, &Lattice { y, overhang, .. }: &Lattice) -> (i16, i16) {
        let (from, to) = ((y - overhang) >> 8, ((y + overhang) >> 8) + 1);
        match (&self.north, &self.south) {
            (Some(_), Some(south)) if south.west < 0 && south.east > 0 => (to, to),
            (Some(_), Some(_)) => (from, from),
            _ => (from, to),
        }
    }
}

impl Fan {
    const OPEN: Self = Self { west: i16::MIN, east: i16::MAX };

    /// Its sides in a row whose near edge is `gap` from the eye's.
    #[inline(always)]
    fn sides(&self, lattice: &Lattice, gap: i16) -> Sides {
        let &Lattice { x, overhang, columns, .. } = lattice;
        let (near, far) = (gap - overhang, gap + 256 + overhang);
        let (first, end) = (columns.first as i16, columns.end as i16);
        let mut sides = Sides {
            west: 0,
            west_step: 0,
            least: first,
            east: 0x4000_0000,
            east_step: 0,
            most: end,
            is_inside: (first..end).contains(&(x >> 8)),
        };
        // Where a side is outermost in the first row.
        let side = |from: i16, run: i16, at: i16| (i32::from(from) << 8) + mul(run, at);
        if self.west != Self::OPEN.west {
            let from = x - overhang;
            sides.west = side(from, self.west, if self.west < 0 { far } else { near });
            sides.west_step = i32::from(self.west) << 8;
            if self.west >= 0 {
                sides.least = first.max(from >> 8);
            }
        }
        if self.east != Self::OPEN.east {
            let from = x + overhang + 256;
            sides.east = side(from, self.east, if self.east > 0 { far } else { near });
            sides.east_step = i32::from(self.east) << 8;
            if self.east <= 0 {
                sides.most = end.min(from >> 8);
            }
        }
        sides
    }
}

/// A fan's sides in one row, in 65,536ths of a cell, with the columns that they may not pass.
/// `asm/rows.s` reads the fields in this order.
#[repr(C)]
pub(crate) struct Sides {
    west: i32,
    east: i32,
    west_step: i32,
    east_step: i32,
    least: i16,
    most: i16,
    /// If the eye is within those columns, a fan that has left them does not come back.
    is_inside: bool,
}

impl Sides {
    /// Moves on through some rows, visiting those in which the fan touches any column.
    #[inline(always)]
    pub(crate) fn follow<T>(
        &mut self,
        rows: impl Iterator<Item = T>,
        visit: &mut impl FnMut(T, Span),
    ) {
        for row in rows {
            let (first, end) = ((self.west >> 16) as i16, (self.east >> 16) as i16);
            (self.west, self.east) = (self.west + self.west_step, self.east + self.east_step);
            let (first, end) = (first.max(self.least), end.min(self.most));
            if first < end {
                visit(row, Span { first: first as u16, end: end as u16 });
            } else if self.is_inside {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_visits_every_point_of_the_wedge_once_and_few_cells_more() {
        let (mut spanned, mut touched) = (0, 0);
        for case in 0..1200_u16 {
            let first = Angle(case % 8 * 0x2000) + Angle((case / 16).pow(2) * 3) - Angle(40);
            let bearings = Bearings { first, width: [1100, 11_000, 28_000][usize::from(case % 3)] };
            let corner = [131, 197].map(|step| 200 - (u32::from(case) * step % 2400) as i16);
            let mut spans = [Span::NONE; 20];
            let visit = |row: usize, span| {
                assert_eq!(core::mem::replace(&mut spans[row], span), Span::NONE, "{case}: {row}");
            };
            Wedge::new(bearings).walk(&Lattice::new(corner, 100, 9, 20), |rows| rows, visit);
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
                    let is_spanned = span.range().contains(&(column as usize));
                    assert!(is_spanned || !is_touched, "{case}: {column}, {row}");
                    (spanned, touched) =
                        (spanned + u32::from(is_spanned), touched + u32::from(is_touched));
                }
            }
        }
        assert!(spanned < touched + touched / 20, "{spanned} for {touched}");
    }
}

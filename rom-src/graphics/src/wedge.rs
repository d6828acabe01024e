//! What a view can see, from above: a wedge of bearings, and the cells of a grid that it touches.

use simnet83_abi::units::Angle;
use simnet83_fixed::{mul, mulu, sin_cos};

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
        let half = times(sine, 10_431 + times(times(sine, sine), 5_956)) + 2;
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
    /// The inward normals of its left side, its right side and the plane across its tip.
    normals: [[i16; 2]; 3],
}

/// Square cells, measured in any one unit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// From the eye to the south-west corner of the first cell.
    pub(crate) corner: [i16; 2],
    /// The side of a cell.
    pub(crate) pitch: i16,
    /// How far a cell's contents may stick out of it.
    pub(crate) overhang: i16,
}

/// The columns `first..end` of a row of cells; none if `end` is not the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) first: u16,
    pub(crate) end: u16,
}

impl Wedge {
    /// The whole map: with zero normals, no cell is outside any side.
    pub(crate) const ALL: Self = Self { bearings: Bearings::ALL, normals: [[0; 2]; 3] };

    /// `forward` is a level direction within a quarter turn of all the bearings.
    pub(crate) fn new(bearings: Bearings, forward: [i16; 2]) -> Self {
        let (left, right) = (sin_cos(bearings.first), sin_cos(bearings.last()));
        Self { bearings, normals: [[left.1, -left.0], [-right.1, right.0], forward] }
    }

    /// For each row of a lattice `N` cells square, the cells that reach inside all three sides.
    pub(crate) fn spans<const N: usize>(&self, lattice: &Lattice) -> [Span; N] {
        let mut spans = [Span { first: 0, end: N as u16 }; N];
        for normal in self.normals {
            trim(&mut spans, N as u16, lattice, normal);
        }
        spans
    }
}

/// Cuts away the cells wholly outside one side. It follows the side from row to row by adding.
#[inline(never)]
fn trim(spans: &mut [Span], columns: u16, lattice: &Lattice, [east, north]: [i16; 2]) {
    let Lattice { corner, pitch, overhang } = *lattice;
    let (per_column, per_row) = (mul(east.abs(), pitch), mul(north, pitch));
    // Columns count from the side's outside. `depth` is how far inside the column at `edge` reaches.
    let outermost = if east < 0 { corner[0] + (columns as i16) * pitch } else { corner[0] };
    let mut depth = mul(east, outermost) + mul(north, corner[1]) + (i32::from(overhang) << 15);
    depth += per_column + per_row.max(0);
    let mut edge = 0;
    for span in spans {
        while depth < 0 && edge < columns {
            edge += 1;
            depth += per_column;
        }
        while edge > 0 && depth >= per_column {
            edge -= 1;
            depth -= per_column;
        }
        if east < 0 {
            span.end = span.end.min(columns - edge);
        } else {
            span.first = span.first.max(edge);
        }
        depth += per_row;
    }
}

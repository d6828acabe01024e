//! Sectors of the compass, by which a view chooses among drawings.
//!
//! Each eighth of the compass is parted at the slopes ¼, ½ and ¾. The sectors are not quite equal,
//! but a point's is found without a product or a quotient.

use simnet83_abi::units::Angle;

use super::plane::Point;
use crate::wedge::Bearings;

/// Some of the 32 sectors, clockwise from north.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sectors(pub(super) u32);

/// The bearings of those slopes within a quarter of the compass.
const BORDERS: [u16; 7] = [2556, 4837, 6712, 8192, 9672, 11_548, 13_829];

/// Each sector, and all that follow it.
const FROM: [u32; 32] = {
    let (mut table, mut sector) = ([0; 32], 0);
    while sector < table.len() {
        table[sector] = u32::MAX << sector;
        sector += 1;
    }
    table
};

impl Sectors {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(u32::MAX);

    pub(super) fn new(bearings: Bearings) -> Self {
        let sector = |Angle(bearing)| {
            let passed = BORDERS.iter().take_while(|&&border| border <= bearing & 0x3FFF).count();
            (bearing >> 14) * 8 + passed as u16
        };
        match bearings.width {
            0xF000.. => Self::ALL,
            _ => Self::spanning(sector(bearings.first), sector(bearings.last())),
        }
    }

    /// Those of a box, given the ways to its centre and from there to its north-east corner.
    #[inline(never)]
    pub(super) fn of_box(x: i16, y: i16, half_x: u16, half_y: u16) -> Self {
        // In a unit twice as long, no corner overflows.
        let (x, y, half_x, half_y) =
            (x >> 1, y >> 1, (half_x / 2) as i16 + 2, (half_y / 2) as i16 + 2);
        let (west, east, south, north) = (x - half_x, x + half_x, y - half_y, y + half_y);
        let (first, last) = if west > 0 {
            (
                [if north > 0 { west } else { east }, north],
                [if south < 0 { west } else { east }, south],
            )
        } else if east < 0 {
            (
                [if south < 0 { east } else { west }, south],
                [if north > 0 { east } else { west }, north],
            )
        } else if south > 0 {
            ([west, south], [east, south])
        } else if north < 0 {
            ([east, north], [west, north])
        } else {
            return Self::ALL;
        };
        Self::spanning(sector_of(first), sector_of(last))
    }

    #[inline(always)]
    fn spanning(first: u16, last: u16) -> Self {
        let (from, up_to) = (FROM[usize::from(first % 32)], !(FROM[usize::from(last % 32)] << 1));
        Self(if first <= last { from & up_to } else { from | up_to })
    }

    #[inline]
    pub(super) fn meet(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[inline(always)]
fn sector_of([x, y]: Point) -> u16 {
    // Each fold mirrors the sectors, which inverts the low bits of their numbers.
    let (x, mirrors) = if x < 0 { (-x as u16, 31) } else { (x as u16, 0) };
    let (y, mirrors) = if y < 0 { (-y as u16, mirrors ^ 15) } else { (y as u16, mirrors) };
    let (short, long, mirrors) = if x > y { (y, x, mirrors ^ 7) } else { (x, y, mirrors) };
    let (short, half) = (2 * short, long / 2);
    mirrors
        ^ if short < long { u16::from(short > half) } else { 2 + u16::from(short > long + half) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scatter::Scatter;

    #[test]
    fn a_box_meets_every_view_of_any_of_its_points_and_few_others() {
        let mut scatter = Scatter::at(1, 0, 0);
        let mut sectors = 0;
        for case in 0..4000 {
            let reach = 28_000 >> (case % 8);
            let [x, y] = [(); 2].map(|()| scatter.below(2 * reach).wrapping_sub(reach) as i16);
            let half = [(); 2].map(|()| scatter.below(reach / 5));
            let found = Sectors::of_box(x, y, half[0], half[1]);
            sectors += found.0.count_ones();
            for point in 0..25 {
                let share = |step: i32| f64::from(step - 2) / 2.0;
                let east = f64::from(x) + share(point % 5) * f64::from(half[0]);
                let north = f64::from(y) + share(point / 5) * f64::from(half[1]);
                let first = Angle((east.atan2(north) * 10_430.378).floor() as i32 as u16);
                let view = Sectors::new(Bearings { first, width: 1 });
                assert!(found.meet(view), "{x}, {y}, {half:?}: {found:?}");
            }
        }
        assert!(sectors < 4 * 4000, "{sectors}");
    }
}

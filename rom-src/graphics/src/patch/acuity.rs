//! Which of a cell's entries could be a pixel high from its nearest point (report §5.1.3.4).
//!
//! Sizes are compared as *keys*, four times their squares, so that the least key that shows in a
//! cell is the sum of one for its row and one for its column.

use core::ops::Range;

use simnet83_abi::lists::{self, Feature};
use simnet83_fixed::{divu, mulu, sqrt};

use super::{CELLS, Cell};
use crate::list::Pair;
use crate::views::{Eye, Optics};

/// The side of a cell, in the quarter grid steps that are this file's unit.
pub(super) const PITCH: i16 = 655;
/// How far the rounding of that, and the seats' own eyes, can move a cell's edge.
pub(super) const ROUNDING: i16 = 20;
/// That unit in 2²⁰ths of a size; less 1%, to err towards showing.
pub(super) const PIXEL_UNIT: u32 = 3_168_000;
/// The farthest cell whose ranges the expander can sort.
const FARTHEST: u16 = lists::Range::FARTHEST.0 - 2 * PITCH as u16;

/// Each size's key. Those that would not fit are above any least key.
static KEYS: [u16; 1 << Feature::SIZE_BITS] = {
    let mut keys = [u16::MAX - 1; _];
    let mut size = 0;
    while size < 128 {
        keys[size] = (4 * size * size) as u16;
        size += 1;
    }
    keys
};

/// The entries at the start of a cell that show.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    pub(super) count: u16,
    /// The count holds for as long as the least key is one of the `width` from `lowest` on.
    lowest: u16,
    width: u16,
}

impl Prefix {
    pub(super) const UNKNOWN: Self = Self { count: 0, lowest: 0, width: 0 };

    #[inline(never)]
    fn find(&mut self, entries: &[Pair], least: u16) {
        let key = |entry: &Pair| KEYS[usize::from(Feature(*entry).size())];
        let count = match entries.last() {
            Some(last) if key(last) < least => entries.partition_point(|entry| key(entry) >= least),
            _ => entries.len(),
        };
        let (shown, unshown) = entries.split_at(count);
        let lowest = unshown.first().map_or(0, |entry| key(entry) + 1);
        let end = shown.last().map_or(u16::MAX, |entry| key(entry) + 1);
        *self = Self { count: count as u16, lowest, width: end - lowest };
    }
}

/// The least keys for one eye.
pub(super) struct Acuity {
    optics: Optics,
    /// From the eye to the patch's south-west corner.
    corner: [i16; 2],
    slack: i16,
    /// The size that is a pixel high a unit away, in 2²⁰ths.
    per_unit: u16,
    columns: [u16; CELLS],
}

impl Acuity {
    /// Allows for the eye to move by `slack`.
    #[inline(never)]
    pub(super) fn new(corner: [i16; 2], eye: &Eye, slack: i16) -> Self {
        let (per_unit, slack) = (divu(PIXEL_UNIT, eye.lens.focal).quotient, slack + ROUNDING);
        let mut acuity = Self { optics: eye.optics, corner, slack, per_unit, columns: [0; CELLS] };
        let mut start = corner[0];
        for key in &mut acuity.columns {
            *key = least_key(gap(start, slack), per_unit);
            start += PITCH;
        }
        acuity
    }

    /// Renews the prefixes of some cells of a row, and returns their sum.
    #[inline(never)]
    pub(super) fn judge(
        &self,
        cells: &mut [Cell; CELLS],
        row: usize,
        columns: Range<usize>,
        memory: &[Pair],
    ) -> u16 {
        let (gap, optics) =
            (gap(self.corner[1] + row as i16 * PITCH, self.slack), self.optics as usize);
        let columns = if gap > FARTHEST / 2 { self.drop_far(cells, columns, gap) } else { columns };
        let (north, mut total) = (least_key(gap, self.per_unit), 0_u16);
        for (cell, east) in cells[columns.clone()].iter_mut().zip(&self.columns[columns]) {
            let (least, prefix) = (north + east, &mut cell.showing[optics]);
            if least.wrapping_sub(prefix.lowest) >= prefix.width {
                prefix.find(&memory[cell.start..][..cell.count.into()], least);
            }
            total = total.wrapping_add(prefix.count);
        }
        total
    }

    /// Empties the prefixes of the cells that are out of range, which some are only from a corner
    /// of the map. Returns the other columns.
    #[inline(never)]
    fn drop_far(
        &self,
        cells: &mut [Cell; CELLS],
        mut columns: Range<usize>,
        north: u16,
    ) -> Range<usize> {
        let reach = sqrt(mulu(FARTHEST, FARTHEST).saturating_sub(mulu(north, north)));
        let is_far =
            |&column: &usize| gap(self.corner[0] + column as i16 * PITCH, self.slack) > reach;
        let mut empty =
            |column: usize| cells[column].showing[self.optics as usize] = Prefix::UNKNOWN;
        columns.start += columns.clone().take_while(is_far).map(&mut empty).count();
        columns.end -= columns.clone().rev().take_while(is_far).map(empty).count();
        columns
    }
}

/// From the eye to a column or row that starts this far east or north of it, less some slack.
#[inline]
pub(super) fn gap(start: i16, slack: i16) -> u16 {
    (start.max(-PITCH - start) - slack).max(0) as u16
}

/// Two of these never overflow.
#[inline]
fn least_key(distance: u16, per_unit: u16) -> u16 {
    const LIMIT: u16 = 1448;
    let sixteenths = ((mulu(distance, per_unit) >> 16) as u16).min(LIMIT);
    (mulu(sixteenths << 5, sixteenths << 5) >> 16) as u16
}

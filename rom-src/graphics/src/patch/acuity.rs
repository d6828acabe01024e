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

const MOST_ROOT: u16 = 46_336;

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

    /// The old count is mostly out by one, so the search starts beside it.
    #[inline(always)]
    fn find(&mut self, entries: &[Pair], least: u16) {
        // The entries before `low` show, and those from `high` on do not.
        let (mut low, mut high) = (0, entries.len() as u16);
        let (mut lowest, mut end) = (0, u16::MAX);
        let mut probe = match self.width {
            0 => high.wrapping_sub(1),
            _ if least < self.lowest => self.count,
            _ => self.count.wrapping_sub(1),
        };
        let mut is_beside = self.width != 0;
        while low < high {
            let after = KEYS[usize::from(Feature(entries[usize::from(probe)]).size())] + 1;
            if after > least {
                (low, end, probe) = (probe + 1, after, probe + 1);
            } else {
                (high, lowest, probe) = (probe, after, probe.wrapping_sub(1));
            }
            if !core::mem::take(&mut is_beside) {
                probe = (low + high) / 2;
            }
        }
        *self = Self { count: low, lowest, width: end - lowest };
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
        let own = ((-corner[0]).max(0) as u16 / PITCH as u16).min(CELLS as u16 - 1);
        let (west, east) = acuity.columns.split_at_mut(own.into());
        let start = corner[0] + mulu(own, PITCH as u16) as i16;
        if let [own, east @ ..] = east {
            *own = least_key(gap(start, slack), per_unit);
            fill_keys(east.iter_mut(), start + PITCH - slack, per_unit);
        }
        fill_keys(west.iter_mut().rev(), -start - slack, per_unit);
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
        let mut total = 0_u16;
        let add = |_: &Cell, count| total = total.wrapping_add(count);
        self.judge_each(self.optics, cells, (row, columns), memory, add);
        total
    }

    /// The same, visiting each cell that is in range with its count. `optics` are the eye's.
    #[inline(always)]
    pub(super) fn judge_each(
        &self,
        optics: Optics,
        cells: &mut [Cell; CELLS],
        (row, columns): (usize, Range<usize>),
        memory: &[Pair],
        mut visit: impl FnMut(&Cell, u16),
    ) {
        let gap = gap(self.corner[1] + row as i16 * PITCH, self.slack);
        let columns = if gap > FARTHEST / 2 { self.drop_far(cells, columns, gap) } else { columns };
        let north = least_key(gap, self.per_unit);
        for (cell, east) in cells[columns.clone()].iter_mut().zip(&self.columns[columns]) {
            let (least, prefix) = (north + east, &mut cell.showing[optics as usize]);
            if least.wrapping_sub(prefix.lowest) >= prefix.width {
                prefix.find(&memory[cell.start..][..cell.count.into()], least);
            }
            visit(cell, cell.count_for(optics));
        }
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

/// The root of a key, times 256. It is limited so that two keys never overflow.
#[inline]
fn least_root(distance: u16, per_unit: u16) -> u16 {
    (((mulu(distance, per_unit) >> 16) as u16).min(MOST_ROOT >> 5)) << 5
}

#[inline]
fn least_key(distance: u16, per_unit: u16) -> u16 {
    let root = least_root(distance, per_unit);
    (mulu(root, root) >> 16) as u16
}

/// The least keys of columns that go away from the eye, from one at a distance, by differences.
#[inline(always)]
fn fill_keys<'a>(mut keys: impl Iterator<Item = &'a mut u16>, mut distance: i16, per_unit: u16) {
    const MOST: u32 = (MOST_ROOT as u32).pow(2);
    if distance < 0 {
        keys.next().into_iter().for_each(|key| *key = 0);
        distance += PITCH;
    }
    let root = least_root(distance.max(0) as u16, per_unit);
    // Limited, so that the square after the last that fits does not overflow.
    let step = ((mulu(PITCH as u16, per_unit) >> 11) as u16).min(u16::MAX - MOST_ROOT);
    let growth = 2 * mulu(step, step);
    let (mut square, mut difference) = (mulu(root, root), 2 * mulu(root, step) + growth / 2);
    while square < MOST
        && let Some(key) = keys.next()
    {
        *key = (square >> 16) as u16;
        (square, difference) = (square + difference, difference.wrapping_add(growth));
    }
    keys.for_each(|key| *key = (MOST >> 16) as u16);
}

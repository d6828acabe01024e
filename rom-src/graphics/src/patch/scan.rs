//! The two scans of the patch (report §5.1.3.4): what is large enough to show, and in which view.

use simnet83_abi::lists::{Feature, Range};
use simnet83_abi::units::Grid;
use simnet83_fixed::{divu, mulu};

use super::{CELLS, Cell, Store};
use crate::lengths::{Odometer, Place, TO_RANGE, metres};
use crate::list::{List, Pair, Sink};
use crate::views::{Camera, Eye, Optics};
use crate::wedge::{Lattice, Span};

/// The side of a cell, in the quarter grid steps that are this file's unit.
const PITCH: i16 = 1311;
/// How far the rounding of cells to the grid, and the seats' own eyes, can move a cell's edge.
const ROUNDING: i16 = 16;
/// How far the eye may travel before a row of cells must be scanned again.
const SLACK: i32 = metres(24);
/// Rows that are scanned each frame in any case, so that they seldom fall due together.
const ROWS_A_FRAME: usize = CELLS / 4;

/// What the first scan has found. The counts of each cell are in the cell.
pub(crate) struct Scans {
    edition: u16,
    next_row: usize,
    due: [Odometer; CELLS],
    visible: [u16; CELLS],
}

impl Scans {
    pub(crate) const NONE: Self =
        Self { edition: 0, next_row: 0, due: [Odometer::PASSED; CELLS], visible: [0; CELLS] };

    /// The first scan: finds the entries that may be a pixel high in a vision block, and returns
    /// how many there are.
    #[inline(never)]
    pub(crate) fn first(&mut self, store: &mut Store, eye: &Eye, odometer: Odometer) -> u32 {
        let changed = core::mem::replace(&mut self.edition, store.edition) != store.edition;
        let turn = self.next_row..self.next_row + ROWS_A_FRAME;
        self.next_row = if turn.end < CELLS { turn.end } else { 0 };
        let acuity = Acuity::new(store.corner(eye.place), eye, (SLACK >> TO_RANGE) as i16);
        let mut total = 0;
        for (row, cells) in store.cells.iter_mut().enumerate() {
            if changed || turn.contains(&row) || odometer >= self.due[row] {
                self.due[row] = odometer.after(SLACK as u32);
                let columns = 0..CELLS;
                self.visible[row] = acuity.judge(cells, row, columns, &store.arena.memory);
            }
            total += u32::from(self.visible[row]);
        }
        total
    }
}

impl Store {
    /// The second scan: sends what shows of each cell that the view touches, the nearest rows first.
    /// The gunsight's first scan is made here, every frame, of those cells alone.
    #[inline(never)]
    pub(crate) fn send(&mut self, camera: &Camera, list: &mut List<impl Sink>) {
        let corner = self.corner(camera.eye.place);
        // A building's corner is 1.08 of its height from its centre; a size is 0.33 of this unit.
        let overhang = (self.totals.tallest * 3 / 8) as i16 + ROUNDING;
        let spans = camera.wedge.spans::<CELLS>(&Lattice { corner, pitch: PITCH, overhang });
        let optics = camera.eye.optics;
        let sight = (optics == Optics::Gunsight).then(|| Acuity::new(corner, &camera.eye, 0));
        let own_row = (((-corner[1]).max(0) as u16 / PITCH as u16) as usize).min(CELLS - 1);
        for turn in 0..CELLS {
            let row = if turn < CELLS - own_row { own_row + turn } else { CELLS - 1 - turn };
            let Span { first, end } = spans[row];
            if first >= end {
                continue;
            }
            let (cells, columns) = (&mut self.cells[row], usize::from(first)..usize::from(end));
            if let Some(sight) = &sight {
                sight.judge(cells, row, columns.clone(), &self.arena.memory);
            }
            for cell in &cells[columns] {
                let showing = usize::from(cell.showing[optics as usize]);
                if showing > 0 {
                    list.features(&self.arena.memory[cell.start..cell.start + showing]);
                }
            }
        }
    }

    /// From a place to the patch's south-west corner. A place far outside counts as nearer.
    fn corner(&self, from: Place) -> [i16; 2] {
        const BEYOND: i32 = 2 * PITCH as i32;
        let first = self.patch.south_west();
        [(first.column, from.x), (first.row, from.y)].map(|(kilometre, from)| {
            let offset = (Grid::first_of_kilometre(kilometre).fine().0 - from) >> TO_RANGE;
            offset.clamp(-(CELLS as i32) * i32::from(PITCH) - BEYOND, BEYOND) as i16
        })
    }
}

/// The least size that is a pixel high from the nearest point of each cell. It is kept in 16ths
/// and squared, so that a cell's is the sum of its row's and its column's.
struct Acuity {
    optics: Optics,
    columns: [u32; CELLS],
    rows: [u32; CELLS],
    /// The same for the farthest cell whose ranges the expander can sort.
    limit: u32,
}

impl Acuity {
    #[inline(never)]
    fn new(corner: [i16; 2], eye: &Eye, slack: i16) -> Self {
        /// This file's unit in 16ths of a size, times 65,536; less 1%, to err towards showing.
        const UNIT: u32 = 3_168_000;
        const CELL_DIAGONAL: u16 = 1900;
        let per_unit = divu(UNIT, eye.lens.focal).quotient;
        let least_squared = |distance: u16| {
            let least = (mulu(distance, per_unit) >> 16) as u16;
            mulu(least, least)
        };
        let mut sides = [[0; CELLS]; 2];
        for (side, mut start) in sides.iter_mut().zip(corner) {
            for square in side {
                let gap = start.max(-PITCH - start) - ROUNDING - slack;
                *square = if gap > 0 { least_squared(gap as u16) } else { 0 };
                start += PITCH;
            }
        }
        let limit = least_squared(Range::FARTHEST.0 - CELL_DIAGONAL);
        Self { optics: eye.optics, columns: sides[0], rows: sides[1], limit }
    }

    /// Renews the counts of some cells of a row, and returns their sum.
    #[inline(never)]
    fn judge(
        &self,
        cells: &mut [Cell; CELLS],
        row: usize,
        columns: core::ops::Range<usize>,
        memory: &[Pair],
    ) -> u16 {
        let mut total: u16 = 0;
        let north = self.rows[row];
        for (cell, east) in cells[columns.clone()].iter_mut().zip(&self.columns[columns]) {
            let least = north + east;
            let shows = |entry: &Pair| {
                let size = Feature(*entry).size() << 4;
                mulu(size, size) >= least
            };
            let count = if least <= self.limit { cell.count.into() } else { 0 };
            let entries = &memory[cell.start..cell.start + count];
            let showing = &mut cell.showing[self.optics as usize];
            // The count is nearly always what it was.
            let (shown, unshown) = entries.split_at(count.min((*showing).into()));
            *showing = if unshown.first().is_some_and(shows) {
                shown.len() + unshown.partition_point(shows)
            } else if shown.last().is_none_or(shows) {
                shown.len()
            } else {
                shown.partition_point(shows)
            } as u16;
            total = total.saturating_add(*showing);
        }
        total
    }
}

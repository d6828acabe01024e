//! The visible list: the rows of cells that the MA1024 keeps, so that a view need only name them.
//!
//! Rows are replaced in turn, so their slots are handed out and come back as in a queue.

use super::thinning::Thinning;
use super::{CELLS, Cell, slide_line};
use crate::list::{List, Pair, Run, Sink, Slot};
use crate::views::Optics;
use crate::wedge::{Lattice, Span, Wedge};

const FIRST_SLOT: u16 = Slot::ROWS.0;

#[derive(Clone, Copy)]
struct Row {
    /// The first slot that it holds, or zero if the MA1024 has none of it.
    first: u16,
    /// The entries that scene management left out of it.
    shed: u16,
    /// Where each cell's entries start, and where the last one's end.
    slots: [u16; CELLS + 1],
}

impl Row {
    const NONE: Self = Self { first: 0, shed: 0, slots: [0; CELLS + 1] };

    #[inline(always)]
    fn recall(&self, Span { first, end }: Span, list: &mut List<impl Sink>) {
        let first = self.slots[usize::from(first)];
        list.recall(Slot(first), self.slots[usize::from(end)] - first);
    }
}

pub(super) struct Kept {
    /// The slots handed out since the queue last went round.
    used: u16,
    shed: u32,
    rows: [Row; CELLS],
}

impl Kept {
    pub(super) const NONE: Self = Self { used: 0, shed: 0, rows: [Row::NONE; CELLS] };

    /// Follows the patch, which has moved by some cells. The rows stay in the same rotation.
    pub(super) fn slide(&mut self, east: isize, north: isize) {
        slide_line(&mut self.rows, north, Row::NONE);
        for Row { slots, .. } in &mut self.rows {
            let edge = slots[if east > 0 { CELLS } else { 0 }];
            slide_line(slots, east, edge);
        }
        self.shed = self.rows.iter().map(|row| u32::from(row.shed)).sum();
    }

    /// Replaces the oldest row with the `total` entries that now show of these cells, if there is room.
    #[inline(never)]
    pub(super) fn replace(
        &mut self,
        (index, total): (usize, u16),
        cells: &[Cell; CELLS],
        memory: &[Pair],
        thinning: Option<&Thinning>,
        list: &mut List<impl Sink>,
    ) {
        self.shed -= u32::from(self.rows[index].shed);
        (self.rows[index].first, self.rows[index].shed) = (0, 0);
        let Some(mut slot) = self.allocate(index, total) else { return };
        let row = &mut self.rows[index];
        row.first = slot;
        let mut firsts = row.slots.iter_mut();
        if let Some(thinning) = thinning {
            let north = thinning.gap(1, index);
            for (column, (cell, first)) in cells.iter().zip(&mut firsts).enumerate() {
                *first = slot;
                let count = cell.count_for(Optics::VisionBlock);
                if count > 0 {
                    let entries = cell.entries(memory, 0, count);
                    row.shed += thinning.select(column, north, entries, |run| {
                        list.keep_few(Slot(slot), run);
                        slot += run.len() as u16;
                    });
                }
            }
        } else {
            let mut run = Run::kept(Slot(slot), total);
            for (cell, first) in cells.iter().zip(&mut firsts) {
                *first = slot;
                let count = cell.count_for(Optics::VisionBlock);
                if count > 0 {
                    list.extend(&mut run, cell.entries(memory, 0, count));
                    slot += count;
                }
            }
        }
        row.slots[CELLS] = slot;
        self.used -= row.shed;
        self.shed += u32::from(row.shed);
    }

    /// The entries that scene management has left out.
    pub(super) fn shed(&self) -> u32 {
        self.shed
    }

    /// The entries that are kept outside the cells that may be visited.
    pub(super) fn count_outside(&self, &Lattice { columns, rows, .. }: &Lattice) -> u16 {
        let count = |rows: &[Row], first: u16, end: u16| -> u16 {
            let kept = rows.iter().filter(|row| row.first != 0);
            kept.map(|row| row.slots[usize::from(end)] - row.slots[usize::from(first)]).sum()
        };
        let inside = &self.rows[rows.range()];
        count(&self.rows, 0, CELLS as u16) - count(inside, columns.first, columns.end)
    }

    fn allocate(&mut self, index: usize, count: u16) -> Option<u16> {
        let by_age = self.rows[index..].iter().chain(&self.rows[..index]);
        let mut occupied = by_age.filter(|row| row.first != 0 && row.first < row.slots[CELLS]);
        let next = FIRST_SLOT + self.used;
        let first = match occupied.next().map_or(Slot::END.0, |oldest| oldest.first) {
            oldest if oldest >= next && count <= oldest - next => next,
            oldest if oldest >= next && oldest < Slot::END.0 => return None,
            _ if count <= Slot::END.0 - next => next,
            oldest if count <= oldest - FIRST_SLOT => FIRST_SLOT,
            _ => return None,
        };
        self.used = first + count - FIRST_SLOT;
        Some(first)
    }

    /// Draws what is kept of the cells that a wedge touches. Returns whether all their rows are kept.
    #[inline(never)]
    pub(super) fn recall(
        &self,
        wedge: &Wedge,
        lattice: &Lattice,
        list: &mut List<impl Sink>,
    ) -> bool {
        let mut is_all_kept = true;
        wedge.walk(
            lattice,
            |rows| self.rows[rows].iter(),
            #[inline(always)]
            |row, span| match row.first {
                0 => is_all_kept = false,
                _ => row.recall(span, list),
            },
        );
        is_all_kept
    }

    pub(super) fn has(&self, row: usize) -> bool {
        self.rows[row].first != 0
    }

    /// Draws some cells of a row, if all that a vision block could show of them is kept.
    #[inline(always)]
    pub(super) fn recall_whole(&self, row: usize, span: Span, list: &mut List<impl Sink>) -> bool {
        let row = &self.rows[row];
        let is_whole = row.first != 0 && row.shed == 0;
        if is_whole {
            row.recall(span, list);
        }
        is_whole
    }
}

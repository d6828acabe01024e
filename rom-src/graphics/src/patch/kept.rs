//! The visible list: the rows of cells that the MA1024 keeps, so that a view need only name them.
//!
//! Rows are replaced in turn, so their slots are handed out and come back as in a queue.

use super::thinning::{Confines, Thinning};
use super::{CELLS, Cell, slide_line};
use crate::list::{List, Pair, Sink, Slot};
use crate::views::Optics;
use crate::wedge::Span;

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
}

pub(super) struct Kept {
    /// The slots handed out since the queue last went round.
    used: u16,
    rows: [Row; CELLS],
}

impl Kept {
    pub(super) const NONE: Self = Self { used: 0, rows: [Row::NONE; CELLS] };

    /// Follows the patch, which has moved by some cells. The rows stay in the same rotation.
    pub(super) fn slide(&mut self, east: isize, north: isize) {
        slide_line(&mut self.rows, north, Row::NONE);
        for Row { slots, .. } in &mut self.rows {
            let edge = slots[if east > 0 { CELLS } else { 0 }];
            slide_line(slots, east, edge);
        }
    }

    /// Replaces the oldest row with what now shows of these cells, if there is room.
    #[inline(never)]
    pub(super) fn replace(
        &mut self,
        index: usize,
        cells: &[Cell; CELLS],
        memory: &[Pair],
        thinning: Option<&Thinning>,
        list: &mut List<impl Sink>,
    ) {
        let showing = |cell: &Cell| cell.showing[Optics::VisionBlock as usize].count;
        (self.rows[index].first, self.rows[index].shed) = (0, 0);
        let total = cells.iter().fold(0, |total: u16, cell| total.wrapping_add(showing(cell)));
        let Some(mut slot) = self.allocate(index, total) else { return };
        let row = &mut self.rows[index];
        row.first = slot;
        for (column, (cell, first)) in cells.iter().zip(&mut row.slots).enumerate() {
            *first = slot;
            if showing(cell) > 0 {
                let entries = &memory[cell.start..][..showing(cell).into()];
                let mut keep = |run: &[Pair]| {
                    list.keep(Slot(slot), run);
                    slot += run.len() as u16;
                };
                match thinning {
                    None => keep(entries),
                    Some(thinning) => row.shed += thinning.select([column, index], entries, keep),
                }
            }
        }
        row.slots[CELLS] = slot;
        self.used -= row.shed;
    }

    /// The entries that scene management has left out.
    pub(super) fn shed(&self) -> u32 {
        self.rows.iter().map(|row| u32::from(row.shed)).sum()
    }

    /// The entries that are kept outside some confines.
    pub(super) fn count_outside(&self, Confines { columns, rows }: Confines) -> u16 {
        let count = |rows: &[Row], first: u16, end: u16| -> u16 {
            let kept = rows.iter().filter(|row| row.first != 0);
            kept.map(|row| row.slots[usize::from(end)] - row.slots[usize::from(first)]).sum()
        };
        let inside = &self.rows[rows.first.into()..rows.end.into()];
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

    /// Draws the spans of the rows that are kept, from the eye's row outwards, and empties them.
    /// Returns whether that was all of them.
    #[inline(never)]
    pub(super) fn recall(
        &self,
        spans: &mut [Span; CELLS],
        own_row: usize,
        list: &mut List<impl Sink>,
    ) -> bool {
        let (south_spans, north_spans) = spans.split_at_mut(own_row);
        let (south, north) = self.rows.split_at(own_row);
        recall(north_spans.iter_mut(), north.iter(), list)
            & recall(south_spans.iter_mut().rev(), south.iter().rev(), list)
    }
}

/// It does without `zip`, which would multiply to find each row.
#[inline(always)]
fn recall<'a>(
    spans: impl Iterator<Item = &'a mut Span>,
    mut rows: impl Iterator<Item = &'a Row>,
    list: &mut List<impl Sink>,
) -> bool {
    let mut is_all_kept = true;
    for span in spans {
        let Some(row) = rows.next().filter(|_| span.end > 0) else { continue };
        if row.first == 0 {
            is_all_kept = false;
            continue;
        }
        let (first, end) = (row.slots[usize::from(span.first)], row.slots[usize::from(span.end)]);
        list.recall(Slot(first), end - first);
        span.end = 0;
    }
    is_all_kept
}

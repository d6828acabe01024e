//! The visible list: the rows of cells that the MA1024 keeps, so that a view need only name them.
//!
//! Rows are replaced in turn, so their slots are handed out and come back as in a queue.

use super::thinning::Thinning;
use super::{CELLS, Cell, slide_line};
use crate::list::{List, Pair, Run, Sink, Slot};
use crate::views::Optics;
use crate::wedge::{Lattice, Sides, Span, Wedge};

const FIRST_SLOT: u16 = Slot::ROWS.0;

/// `asm/rows.s` reads it too.
#[derive(Clone, Copy)]
#[repr(C)]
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
        if let Some((mut sides, rows)) = wedge.northern(lattice) {
            is_all_kept &= recall_rows::<true>(&mut sides, &self.rows[rows], list);
        }
        if let Some((mut sides, rows)) = wedge.southern(lattice) {
            is_all_kept &= recall_rows::<false>(&mut sides, &self.rows[rows], list);
        }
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

/// Draws what is kept of a fan's rows, and returns whether they are all kept.
#[inline(always)]
fn recall_rows<const NORTHWARD: bool>(
    sides: &mut Sides,
    rows: &[Row],
    list: &mut List<impl Sink>,
) -> bool {
    let next = |left: usize| &rows[if NORTHWARD { rows.len() - left } else { left - 1 }];
    let (mut left, mut is_all_kept) = (rows.len(), true);
    while left > 0 {
        #[cfg(target_arch = "m68k")]
        {
            let (first, step) = if NORTHWARD { (rows.len() - left, 1) } else { (left - 1, -1) };
            left = recall_quickly(sides, rows.as_ptr().wrapping_add(first), step, left, list);
            if left == 0 {
                break;
            }
        }
        is_all_kept &= recall_row(sides, next(left), list);
        left -= 1;
    }
    is_all_kept
}

#[inline(never)]
fn recall_row(sides: &mut Sides, row: &Row, list: &mut List<impl Sink>) -> bool {
    let mut is_kept = true;
    sides.follow([row].into_iter(), &mut |row, span| match row.first {
        0 => is_kept = false,
        _ => row.recall(span, list),
    });
    is_kept
}

/// Does the same for `count` rows that are a `step` apart, up to the first that needs Rust, and
/// returns how many are left.
#[cfg(target_arch = "m68k")]
#[inline(always)]
fn recall_quickly(
    sides: &mut Sides,
    first: *const Row,
    step: isize,
    count: usize,
    list: &mut List<impl Sink>,
) -> usize {
    use simnet83_abi::lists::{BANK_WORDS, Op};
    unsafe extern "C" {
        fn graphics_recall_rows(
            sides: &mut Sides,
            first: *const Row,
            stride: isize,
            head: u32,
            count: usize,
            room: &mut u16,
        ) -> usize;
    }
    const _: () = assert!(
        core::mem::offset_of!(Row, slots) == 4 && BANK_WORDS == 1024 && Slot::END.0 < 0x4000,
        "asm/rows.s counts on these"
    );
    let stride = step * size_of::<Row>() as isize;
    // SAFETY: the caller has so many rows, and sides keep within a lattice of the patch's cells.
    unsafe { graphics_recall_rows(sides, first, stride, Op::Recall.word(0), count, list.room()) }
}

//! The visible list: the rows of cells that the MA1024 keeps, so that a view need only name them.
//!
//! Rows are replaced in turn, so their slots are handed out and come back as in a queue.

use super::{CELLS, Cell};
use crate::list::{List, Pair, Sink, Slot};
use crate::texture;
use crate::views::Optics;
use crate::wedge::Span;

const FIRST_SLOT: u16 = texture::SLOTS;

/// A cell's place on the whole map, east and north.
pub(super) type MapCell = [u16; 2];

#[derive(Clone, Copy)]
struct Row {
    /// Whether the MA1024 has any of it.
    is_kept: bool,
    /// Its first cell. The patch may have moved since.
    origin: MapCell,
    /// Where each cell's entries start, and where the last one's end.
    slots: [u16; CELLS + 1],
}

pub(super) struct Kept {
    /// The slots handed out since the queue last went round.
    used: u16,
    /// By their place on the map, modulo their number.
    rows: [Row; CELLS],
}

impl Kept {
    pub(super) const NONE: Self = Self {
        used: 0,
        rows: [Row { is_kept: false, origin: [0; 2], slots: [0; CELLS + 1] }; CELLS],
    };

    /// Replaces the oldest row with what now shows of these cells, if there is room.
    #[inline(never)]
    pub(super) fn replace(
        &mut self,
        origin: MapCell,
        cells: &[Cell; CELLS],
        memory: &[Pair],
        list: &mut List<impl Sink>,
    ) {
        let showing = |cell: &Cell| cell.showing[Optics::VisionBlock as usize].count;
        let index = usize::from(origin[1] % CELLS as u16);
        self.rows[index].is_kept = false;
        let total = cells.iter().fold(0, |total: u16, cell| total.wrapping_add(showing(cell)));
        let Some(mut slot) = self.allocate(index, total) else { return };
        let row = &mut self.rows[index];
        (row.is_kept, row.origin, row.slots[CELLS]) = (true, origin, slot + total);
        for (cell, first) in cells.iter().zip(&mut row.slots) {
            *first = slot;
            if showing(cell) > 0 {
                list.keep(Slot(slot), &memory[cell.start..][..showing(cell).into()]);
                slot += showing(cell);
            }
        }
    }

    fn allocate(&mut self, index: usize, count: u16) -> Option<u16> {
        let by_age = self.rows[index..].iter().chain(&self.rows[..index]);
        let mut occupied = by_age.filter(|row| row.is_kept && row.slots[0] < row.slots[CELLS]);
        let next = FIRST_SLOT + self.used;
        let first = match occupied.next().map_or(Slot::END.0, |oldest| oldest.slots[0]) {
            oldest if oldest >= next && count <= oldest - next => next,
            oldest if oldest >= next && oldest < Slot::END.0 => return None,
            _ if count <= Slot::END.0 - next => next,
            oldest if count <= oldest - FIRST_SLOT => FIRST_SLOT,
            _ => return None,
        };
        self.used = first + count - FIRST_SLOT;
        Some(first)
    }

    /// Draws a span of the row that starts at `origin`, and returns whether the row is kept.
    #[inline(always)]
    pub(super) fn recall(&self, origin: MapCell, span: Span, list: &mut List<impl Sink>) -> bool {
        let row = &self.rows[usize::from(origin[1] % CELLS as u16)];
        let is_kept = row.is_kept && row.origin[1] == origin[1];
        if is_kept {
            let moved = origin[0].wrapping_sub(row.origin[0]) as i16;
            let slot =
                |column: u16| row.slots[(column as i16 + moved).clamp(0, CELLS as i16) as usize];
            let first = slot(span.first);
            list.recall(Slot(first), slot(span.end) - first);
        }
        is_kept
    }
}

//! The entries near a place or along a line, for the simulation's questions.

use super::acuity::{PITCH, ROUNDING};
use super::{CELLS, Store};
use crate::lengths::{Place, TO_RANGE};
use crate::list::Pair;
use crate::wedge::{Lattice, Span, Wedge};

impl Store {
    /// How far any entry reaches from its middle, in quarter steps.
    pub(crate) fn overhang(&self) -> i16 {
        // A building's corner is 1.08 of its height from its centre; a size is 0.33 of this unit.
        (self.totals.tallest * 3 / 8) as i16 + ROUNDING
    }

    /// The size of the tallest entry.
    pub(crate) fn tallest(&self) -> u16 {
        self.totals.tallest
    }

    /// Visits the entries of each cell that could reach within so many quarter steps of a place.
    #[inline(never)]
    pub(crate) fn each_around(&self, place: Place, reach: i16, visit: &mut dyn FnMut(&[Pair])) {
        let reach = reach + self.overhang();
        let [columns, rows] = self.corner(place).map(|corner| cells_between(corner, -reach, reach));
        rows.range().for_each(|row| self.each_in(row, columns, visit));
    }

    /// The same for each that could touch a line, from one place on a bearing to another. A cell's
    /// entries come largest first.
    #[inline(never)]
    pub(crate) fn each_along(
        &self,
        [from, to]: [Place; 2],
        wedge: &Wedge,
        visit: &mut dyn FnMut(&[Pair]),
    ) {
        let (corner, overhang, way) = (self.corner(from), self.overhang(), to - from);
        let mut lattice = Lattice::new(corner, PITCH, overhang, CELLS as u16);
        [lattice.columns, lattice.rows] =
            [(corner[0], way.x), (corner[1], way.y)].map(|(corner, way)| {
                let way = (way >> TO_RANGE) as i16;
                cells_between(corner, way.min(0) - overhang, way.max(0) + overhang)
            });
        wedge.walk(&lattice, |rows| rows, |row, columns| self.each_in(row, columns, visit));
    }

    #[inline(never)]
    fn each_in(&self, row: usize, columns: Span, visit: &mut dyn FnMut(&[Pair])) {
        for cell in &self.cells[row][columns.range()] {
            visit(cell.entries(&self.arena.memory, 0, cell.count));
        }
    }
}

/// The columns or rows that lie between two offsets from a place.
fn cells_between(corner: i16, least: i16, most: i16) -> Span {
    let cell = |offset: i16, more: i16| {
        let from_corner = i32::from(offset) - i32::from(corner);
        (simnet83_fixed::div(from_corner, PITCH) + more).clamp(0, CELLS as i16) as u16
    };
    Span { first: cell(least, 0), end: cell(most, 1) }
}

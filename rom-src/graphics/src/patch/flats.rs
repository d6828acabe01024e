//! The way to each square's records of [other features](crate::flats), which follow its entries.

use simnet83_abi::units::Square;
use simnet83_fixed::{div, mul};

use super::{Cell, Census, SPLIT, SQUARES, Store};
use crate::lengths::{Odometer, TO_RANGE, metres};
use crate::list::Pair;
use crate::views::Camera;
use crate::wedge::{Lattice, Span};

/// How far rounding can move the edge of a square or of what it holds, in quarter steps.
const OVERHANG: i16 = 16;

impl Store {
    /// Nothing, if the square is not in the patch.
    pub(crate) fn flats_of(&mut self, square: Square) -> &mut [Pair] {
        match self.index(square) {
            Some((column, row)) => self.flats_at(column, row),
            None => &mut [],
        }
    }

    /// The same, having made the square due.
    pub(crate) fn hasten_flats(&mut self, square: Square) -> &mut [Pair] {
        if let Some((column, row)) = self.index(square) {
            self.squares[row][column].flats_due = Odometer::PASSED;
        }
        self.flats_of(square)
    }

    /// Visits each square that has fallen due. `visit` says when it is next due.
    #[inline]
    pub(crate) fn each_due(
        &mut self,
        now: Odometer,
        mut visit: impl FnMut(Square, &mut [Pair]) -> Odometer,
    ) {
        let first = self.patch.south_west();
        let cells = self.cells.as_chunks::<SPLIT>().0;
        for ((squares, [.., cells]), row) in self.squares.iter_mut().zip(cells).zip(first.row..) {
            let mut rest = squares.iter_mut();
            while let Some(census) = rest.find(|census| now >= census.flats_due) {
                let column = SQUARES - 1 - rest.len();
                let pairs =
                    flats(&mut self.arena.memory, &cells[SPLIT * column + SPLIT - 1], census);
                census.flats_due =
                    visit(Square { column: first.column + column as u8, row }, pairs);
            }
        }
    }

    /// Visits each square that a view touches, within a reach, with the least distances east
    /// and north to anything in it. All are in quarter steps.
    #[inline]
    pub(crate) fn each_in_view(
        &mut self,
        camera: &Camera,
        reach: u16,
        mut visit: impl FnMut(&mut [Pair], [i16; 2]),
    ) {
        let corner = self.corner(camera.eye.place);
        let pitch = (metres(1000) >> TO_RANGE) as i16;
        let mut lattice = Lattice::new(corner, pitch, OVERHANG, SQUARES as u16);
        [lattice.columns, lattice.rows] = corner.map(|corner| {
            let square = |offset: i32| {
                div(offset - i32::from(corner), pitch).clamp(0, SQUARES as i16) as u16
            };
            let reach = i32::from(reach);
            Span { first: square(-reach), end: square(reach + i32::from(pitch)) }
        });
        let edge =
            |axis: usize, line: u16| corner[axis].wrapping_add(mul(line as i16, pitch) as i16);
        let gap = |edge: i16| (edge.max(-edge.saturating_add(pitch)) - OVERHANG).max(0);
        let mut visit_row = |row: usize, span: Span| {
            let (mut west, north) = (edge(0, span.first), gap(edge(1, row as u16)));
            let cells = &self.cells[SPLIT * row + SPLIT - 1].as_chunks::<SPLIT>().0[span.range()];
            for (census, [.., last]) in self.squares[row][span.range()].iter().zip(cells) {
                visit(flats(&mut self.arena.memory, last, census), [gap(west), north]);
                west = west.wrapping_add(pitch);
            }
        };
        camera.wedge.walk(&lattice, |rows| rows, &mut visit_row as &mut dyn FnMut(_, _));
    }

    #[inline(never)]
    fn flats_at(&mut self, column: usize, row: usize) -> &mut [Pair] {
        let last = &self.cells[SPLIT * row + SPLIT - 1][SPLIT * column + SPLIT - 1];
        flats(&mut self.arena.memory, last, &self.squares[row][column])
    }
}

/// A square's records, given its last cell.
#[inline(always)]
fn flats<'a>(memory: &'a mut [Pair], last: &Cell, census: &Census) -> &'a mut [Pair] {
    &mut memory[last.start + usize::from(last.count)..][..census.flats.into()]
}

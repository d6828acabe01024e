//! The local terrain patch (report §5.1.2.1), and the order in which its feature lists travel.

use crate::disk::PATCH_SQUARES_ACROSS;
use crate::units::{Fine, SQUARES_ACROSS, Square};

/// 10 x 10 squares. Near an edge of the playing area the patch stops there, and is off-centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Patch {
    south_west: Square,
}

impl Patch {
    /// Squares along one side.
    pub const ACROSS: u8 = PATCH_SQUARES_ACROSS;

    /// The patch with this south-west square, if all of it is on the playing area.
    pub const fn new(south_west: Square) -> Option<Self> {
        let last = SQUARES_ACROSS - Self::ACROSS;
        if south_west.column <= last && south_west.row <= last {
            Some(Self { south_west })
        } else {
            None
        }
    }

    /// The patch whose centre is nearest to a corner of the kilometre grid.
    pub fn around(kilometres_east: u8, kilometres_north: u8) -> Self {
        let first =
            |centre: u8| centre.saturating_sub(Self::ACROSS / 2).min(SQUARES_ACROSS - Self::ACROSS);
        Self { south_west: Square { column: first(kilometres_east), row: first(kilometres_north) } }
    }

    /// The patch whose centre is nearest to a place, which a tank that starts there loads first.
    pub fn nearest(x: Fine, y: Fine) -> Self {
        let kilometres = |at: Fine| {
            ((u32::from(at.grid().0) * u32::from(SQUARES_ACROSS) + (1 << 15)) >> 16) as u8
        };
        Self::around(kilometres(x), kilometres(y))
    }

    /// Its first square.
    pub const fn south_west(self) -> Square {
        self.south_west
    }

    /// Its centre, in kilometres east and north.
    pub const fn centre(self) -> (u8, u8) {
        (self.south_west.column + Self::ACROSS / 2, self.south_west.row + Self::ACROSS / 2)
    }

    /// Whether it holds a square.
    pub const fn contains(self, square: Square) -> bool {
        square.column.wrapping_sub(self.south_west.column) < Self::ACROSS
            && square.row.wrapping_sub(self.south_west.row) < Self::ACROSS
    }

    /// The square after one of its own, row by row from the south-west.
    fn after(self, Square { column, row }: Square) -> Option<Square> {
        let along = Square { column: column.wrapping_add(1), row };
        let above = Square { column: self.south_west.column, row: row.wrapping_add(1) };
        [along, above].into_iter().find(|&square| self.contains(square))
    }
}

/// Names a list of [features](crate::terrain).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    /// Those of one square.
    Square(Square),
    /// The distant background around a patch.
    Background(Patch),
}

/// Says which part of a list some bytes are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The list.
    pub list: List,
    /// Where the bytes begin in it.
    pub offset: u16,
    /// The length of the whole list.
    pub total: u16,
}

/// The next byte that a transfer needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// The list that it is in.
    pub list: List,
    /// Its place there.
    pub offset: u16,
}

/// The squares of a new patch that the old one lacks, then the new background (§5.1.3.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// `None` for the report's `request_patch`; the patch now held for its `update_patch`.
    pub old: Option<Patch>,
    /// The patch wanted.
    pub new: Patch,
}

impl Transfer {
    /// Where the transfer begins.
    pub fn start(self) -> Cursor {
        self.first_needed(Some(self.new.south_west))
    }

    /// Where it goes on after a piece of `length` bytes, unless that was the last.
    pub fn after(self, piece: Piece, length: u16) -> Option<Cursor> {
        let offset = piece.offset.saturating_add(length);
        match piece.list {
            list if offset < piece.total => Some(Cursor { list, offset }),
            List::Square(square) => Some(self.first_needed(self.new.after(square))),
            List::Background(_) => None,
        }
    }

    fn first_needed(self, from: Option<Square>) -> Cursor {
        let square = core::iter::successors(from, |&square| self.new.after(square))
            .find(|&square| !self.old.is_some_and(|old| old.contains(square)));
        Cursor { list: square.map_or(List::Background(self.new), List::Square), offset: 0 }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::vec::Vec;

    use super::*;

    fn lists(transfer: Transfer) -> Vec<List> {
        let next =
            |cursor: &Cursor| transfer.after(Piece { list: cursor.list, offset: 0, total: 0 }, 0);
        core::iter::successors(Some(transfer.start()), next).map(|cursor| cursor.list).collect()
    }

    #[test]
    fn a_patch_stops_at_the_edges_of_the_playing_area() {
        assert_eq!(Patch::around(50, 50).south_west(), Square { column: 45, row: 45 });
        assert_eq!(Patch::around(0, 100).south_west(), Square { column: 0, row: 90 });
        assert_eq!(Patch::new(Square { column: 91, row: 0 }), None);
    }

    #[test]
    fn a_transfer_is_the_new_squares_and_then_the_background() {
        let new = Patch::around(50, 50);
        for (old, squares) in [(None, 100), (Some((49, 50)), 10), (Some((51, 51)), 19)] {
            let old = old.map(|(east, north)| Patch::around(east, north));
            let mut expected: Vec<List> = (45..55)
                .flat_map(|row| (45..55).map(move |column| Square { column, row }))
                .filter(|&square| old.is_none_or(|old| !old.contains(square)))
                .map(List::Square)
                .collect();
            assert_eq!(expected.len(), squares);
            expected.push(List::Background(new));
            assert_eq!(lists(Transfer { old, new }), expected);
        }
    }
}

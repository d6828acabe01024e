//! The thousand texture points around the tank (report §5.1.4.4): ten in each of 10 x 10 cells.
//!
//! A cell of the map has the same place in the array wherever the tank is, so moving on replaces
//! only the cells left behind.

use simnet83_abi::lists::{Feature, Shape};
use simnet83_abi::units::{Fine, Grid, Height};

use crate::hills::Hills;
use crate::lengths::{Place, TO_RANGE, to_height};
use crate::list::{List, Pair, Sink, Slot};
use crate::scatter::Scatter;
use crate::scene::Coarseness;
use crate::views::Camera;
use crate::wedge::{Lattice, Span};

const ACROSS: usize = 10;
const POINTS: usize = 10;
/// The side of a cell in grid steps: 19.8 m.
const PITCH: u16 = 13;
const CELLS_ACROSS_MAP: u16 = u16::MAX / PITCH;
/// A quarter of a metre, which is a pixel at 110 m.
const SIZE: u16 = 2;

/// At its top speed, on a diagonal, the tank needs three new cells a frame. Across country two do.
const CELLS_A_FRAME: u16 = 2;
/// With more than a row to fill, it hurries.
const CELLS_IN_HASTE: u16 = 4;

/// How far a slope can carry an eye from over the middle of the hull, in quarter steps.
const TILTED_EYE: i16 = 5;

/// The MA1024 keeps the array in its first slots.
const SLOTS: u16 = ACROSS as u16 * ROW;
const ROW: u16 = (ACROSS * POINTS) as u16;
const _: () = assert!(SLOTS <= Slot::HILLS.0);
/// For each row, the cells at either end that lie mostly outside the report's 100 m circle.
const CORNERS: [u16; ACROSS] = [2, 1, 0, 0, 0, 0, 0, 0, 1, 2];

/// A row of the window.
#[derive(Clone, Copy)]
struct Row {
    first: Slot,
    /// The cells left out at either end.
    corner: u16,
}

pub(crate) struct Texture {
    seed: u16,
    /// The map's cell at the south-west of the array's window.
    corner: [u16; 2],
    /// Whether it has ever been filled.
    is_placed: bool,
    /// Where the eye stands in the window.
    cells: Lattice,
    /// The window's rows from the south, and where its western column is in each.
    rows: [Row; ACROSS],
    west: u16,
    /// For each row of the array, a bit for each cell that has come into the window unfilled.
    stale: [u16; ACROSS],
    /// For each row, a bit for each cell whose points the MA1024 has not yet had.
    unsent: [u16; ACROSS],
    points: [[[Pair; POINTS]; ACROSS]; ACROSS],
}

impl Texture {
    pub(crate) const EMPTY: Self = Self {
        seed: 0,
        corner: [0; 2],
        is_placed: false,
        cells: Lattice::NONE,
        rows: [Row { first: Slot(0), corner: 0 }; ACROSS],
        west: 0,
        stale: [0; ACROSS],
        unsent: [0; ACROSS],
        points: [[[[0; 2]; POINTS]; ACROSS]; ACROSS],
    };

    pub(crate) fn set_seed(&mut self, seed: u64) {
        self.seed = (seed ^ seed >> 16 ^ seed >> 32 ^ seed >> 48) as u16;
    }

    /// Centres the window on the tank, and fills a few of the cells that have come into it.
    /// The others keep points that lie on the ground 200 m away, so no harm comes of the wait.
    #[inline(never)]
    pub(crate) fn follow(&mut self, tank: Place, hills: &Hills) {
        let corner = [tank.x, tank.y].map(|at| {
            let nearest_line = Fine(at).grid().0.saturating_add(PITCH / 2) / PITCH;
            nearest_line.saturating_sub(ACROSS as u16 / 2).min(CELLS_ACROSS_MAP - ACROSS as u16)
        });
        let was_placed = self.is_placed;
        if !was_placed || corner != self.corner {
            self.move_to(corner);
        }
        let from_tank =
            |cell: u16, at: i32| ((Grid(cell * PITCH).fine().0 - at) >> TO_RANGE) as i16;
        let offset = [from_tank(corner[0], tank.x), from_tank(corner[1], tank.y)];
        self.cells = Lattice::new(offset, 4 * PITCH as i16, TILTED_EYE, ACROSS as u16);
        if self.stale != [0; ACROSS] {
            self.fill(was_placed, hills);
        }
    }

    #[inline(never)]
    fn move_to(&mut self, corner: [u16; 2]) {
        const ALL: u16 = (1 << ACROSS) - 1;
        let [columns, rows] = [0, 1].map(|axis| {
            let old = self.corner[axis]..self.corner[axis] + ACROSS as u16;
            let fresh = (corner[axis]..corner[axis] + ACROSS as u16)
                .filter(|cell| !self.is_placed || !old.contains(cell));
            fresh.fold(0, |bits: u16, cell| bits | 1 << (cell % ACROSS as u16))
        });
        for (index, stale) in self.stale.iter_mut().enumerate() {
            *stale |= if rows >> index & 1 == 0 { columns } else { ALL };
        }
        let mut first = corner[1] % ACROSS as u16 * ROW;
        for (row, corner) in self.rows.iter_mut().zip(CORNERS) {
            *row = Row { first: Slot(first), corner };
            first = if first + ROW < SLOTS { first + ROW } else { 0 };
        }
        (self.corner, self.west, self.is_placed) = (corner, corner[0] % ACROSS as u16, true);
    }

    #[inline(never)]
    fn fill(&mut self, is_rationed: bool, hills: &Hills) {
        let backlog: u32 = self.stale.iter().map(|bits| bits.count_ones()).sum();
        let mut quota = match backlog {
            _ if !is_rationed => u16::MAX,
            ..=10 => CELLS_A_FRAME,
            _ => CELLS_IN_HASTE,
        };
        for row in 0..ACROSS {
            while self.stale[row] != 0 && quota > 0 {
                let column = self.stale[row].trailing_zeros() as usize;
                self.stale[row] ^= 1 << column;
                self.unsent[row] |= 1 << column;
                let cell = [in_window(self.corner[0], column), in_window(self.corner[1], row)];
                scatter(&mut self.points[row][column], cell, self.seed, hills);
                quota -= 1;
            }
        }
    }

    /// Sends the MA1024 the cells that have changed.
    #[inline(never)]
    pub(crate) fn keep(&mut self, list: &mut List<impl Sink>) {
        for (row, unsent) in self.unsent.iter_mut().enumerate() {
            while *unsent != 0 {
                let column = unsent.trailing_zeros() as usize;
                *unsent &= *unsent - 1;
                list.keep(
                    Slot(((row * ACROSS + column) * POINTS) as u16),
                    &self.points[row][column],
                );
            }
        }
    }

    #[inline(never)]
    pub(crate) fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        let mut cells = self.cells;
        if camera.eye.detail.texture > Coarseness::NONE {
            Self::thin(&mut cells, camera.eye.detail.texture);
        }
        camera.wedge.walk(
            &cells,
            |rows| self.rows[rows].iter(),
            #[inline(always)]
            |row, span| {
                let Span { first, end } = row.trim(span);
                if first >= end {
                    return;
                }
                let (mut first, count) = ((self.west + first) * POINTS as u16, end - first);
                let mut count = count * POINTS as u16;
                if first >= ROW {
                    first -= ROW;
                } else if first + count > ROW {
                    list.recall(row.first, first + count - ROW);
                    count = ROW - first;
                }
                list.recall(Slot(row.first.0 + first), count);
            },
        );
    }

    /// Draws the window in towards the tank. To count what that sheds would cost more than it saves.
    #[inline(never)]
    fn thin(cells: &mut Lattice, by: Coarseness) {
        const HALF: u16 = ACROSS as u16 / 2;
        let inset = HALF - by.shorten(2 * HALF).div_ceil(2);
        let inner = Span { first: inset, end: 2 * HALF - inset };
        (cells.columns, cells.rows) = (inner, inner);
    }
}

impl Row {
    #[inline(always)]
    fn trim(&self, Span { first, end }: Span) -> Span {
        Span { first: first.max(self.corner), end: end.min(ACROSS as u16 - self.corner) }
    }
}

/// Which of the ten cells from `first` on has this place in the array.
fn in_window(first: u16, place: usize) -> u16 {
    let cell = first - first % ACROSS as u16 + place as u16;
    if cell < first { cell + ACROSS as u16 } else { cell }
}

#[inline(never)]
fn scatter(points: &mut [Pair; POINTS], [column, row]: [u16; 2], seed: u16, hills: &Hills) {
    const HALF_CELL: i32 = Grid(PITCH).fine().0 / 2;
    let (west, south) = (column * PITCH, row * PITCH);
    let middle = |edge: u16| Grid(edge).fine().0 + HALF_CELL;
    let mut heights = [0; POINTS];
    let mut scatter = Scatter::at(column, row, seed);
    let mut places = [(Grid(0), Grid(0)); POINTS];
    for place in &mut places {
        *place = (Grid(west + scatter.below(PITCH)), Grid(south + scatter.below(PITCH)));
    }
    for dome in hills.around(middle(west), middle(south), HALF_CELL) {
        for (height, (x, y)) in heights.iter_mut().zip(&places) {
            *height = dome.height_at(x.fine().0, y.fine().0).max(*height);
        }
    }
    for (point, (&(x, y), &height)) in points.iter_mut().zip(places.iter().zip(&heights)) {
        let ground = if height > 0 { to_height(height).0 } else { 0 };
        // Sunk by half its height, it is centred on the ground.
        *point = Feature::new(x, y, Height(ground - SIZE as i16), Shape::TEXTURE_POINT, SIZE).0;
    }
}

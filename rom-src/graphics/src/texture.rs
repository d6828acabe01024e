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

/// At its top speed, on a diagonal, the tank needs three new cells a frame.
const CELLS_A_FRAME: u16 = 4;

/// The MA1024 keeps the array in its first slots.
const SLOTS: u16 = (ACROSS * ACROSS * POINTS) as u16;
const _: () = assert!(SLOTS <= Slot::HILLS.0);
/// For each row, the cells at either end that lie mostly outside the report's 100 m circle.
const CORNERS: [u16; ACROSS] = [2, 1, 0, 0, 0, 0, 0, 0, 1, 2];

pub(crate) struct Texture {
    seed: u16,
    /// The map's cell at the south-west of the array's window.
    corner: [u16; 2],
    /// Whether every cell in the window has its points.
    complete: bool,
    /// The map's cell that each holds, plus one; zero for none.
    holds: [[[u16; 2]; ACROSS]; ACROSS],
    /// For each row, a bit for each cell whose points the MA1024 has not yet had.
    unsent: [u16; ACROSS],
    points: [[[Pair; POINTS]; ACROSS]; ACROSS],
}

impl Texture {
    pub(crate) const EMPTY: Self = Self {
        seed: 0,
        corner: [0; 2],
        complete: false,
        holds: [[[0; 2]; ACROSS]; ACROSS],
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
        if self.complete && corner == self.corner {
            return;
        }
        (self.corner, self.complete) = (corner, false);
        let mut quota = if self.holds[0][0] == [0; 2] { u16::MAX } else { CELLS_A_FRAME };
        let (columns, rows) = (window(corner[0]), window(corner[1]));
        for (index, &row) in rows.iter().enumerate() {
            for (place, (held, &column)) in self.holds[index].iter_mut().zip(&columns).enumerate() {
                if held[0] != column + 1 || held[1] != row + 1 {
                    if quota == 0 {
                        return;
                    }
                    quota -= 1;
                    *held = [column + 1, row + 1];
                    self.unsent[index] |= 1 << place;
                    scatter(&mut self.points[index][place], column, row, self.seed, hills);
                }
            }
        }
        self.complete = true;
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
        const ROW: u16 = (ACROSS * POINTS) as u16;
        let from_eye =
            |cell: u16, eye: i32| ((Grid(cell * PITCH).fine().0 - eye) >> TO_RANGE) as i16;
        let eye = camera.eye.place;
        let corner = [from_eye(self.corner[0], eye.x), from_eye(self.corner[1], eye.y)];
        let lattice = Lattice { corner, pitch: 4 * PITCH as i16, overhang: 1 };
        let west = self.corner[0] % ACROSS as u16;
        let mut row = self.corner[1] % ACROSS as u16 * ROW;
        let mut spans = camera.wedge.spans::<ACROSS>(&lattice);
        if camera.eye.detail.texture > Coarseness::NONE {
            list.shed += thin(&mut spans, camera.eye.detail.texture);
        }
        for (span, corner) in spans.iter().zip(&CORNERS) {
            if span.end > *corner {
                let first = (west + span.first.max(*corner)) * POINTS as u16;
                let end = (west + span.end.min(ACROSS as u16 - corner)) * POINTS as u16;
                list.recall(Slot(row + first), end.min(ROW).saturating_sub(first));
                let first = first.max(ROW);
                list.recall(Slot(row + first - ROW), end.saturating_sub(first));
            }
            row = if row + ROW < SLOTS { row + ROW } else { 0 };
        }
    }
}

/// Draws a view's spans in towards the tank, and returns how many points that sheds.
#[inline(never)]
fn thin(spans: &mut [Span; ACROSS], by: Coarseness) -> u32 {
    const HALF: u16 = ACROSS as u16 / 2;
    let inset = HALF - by.shorten(2 * HALF).div_ceil(2);
    let (first, end, mut cells) = (inset, 2 * HALF - inset, 0);
    for (row, (span, &corner)) in (0..).zip(spans.iter_mut().zip(&CORNERS)) {
        let drawn =
            |span: &Span| span.end.min(2 * HALF - corner).saturating_sub(span.first.max(corner));
        cells += drawn(span);
        *span = Span { first: span.first.max(first), end: span.end.min(end) };
        if !(first..end).contains(&row) || span.first >= span.end {
            span.end = 0;
        }
        cells -= drawn(span);
    }
    u32::from(cells * POINTS as u16)
}

/// The ten cells from `first` on, in the order in which the array holds them.
fn window(first: u16) -> [u16; ACROSS] {
    let base = first - first % ACROSS as u16;
    core::array::from_fn(|index| {
        let cell = base + index as u16;
        if cell < first { cell + ACROSS as u16 } else { cell }
    })
}

#[inline(never)]
fn scatter(points: &mut [Pair; POINTS], column: u16, row: u16, seed: u16, hills: &Hills) {
    let mut scatter = Scatter::at(column, row, seed);
    for point in points {
        let x = Grid(column * PITCH + scatter.below(PITCH));
        let y = Grid(row * PITCH + scatter.below(PITCH));
        let ground = to_height(hills.ground(x.fine().0, y.fine().0).0);
        // Sunk by half its height, it is centred on the ground.
        *point = Feature::new(x, y, Height(ground.0 - SIZE as i16), Shape::TEXTURE_POINT, SIZE).0;
    }
}

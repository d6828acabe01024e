//! [Scene management](crate::scene) for the entries of the patch: which of those that show to keep.

use core::ops::Range;

use simnet83_abi::lists::{Feature, Shape};
use simnet83_fixed::{divu, mulu};

use super::acuity::{PITCH, PIXEL_UNIT, gap};
use super::{CELLS, Cell};
use crate::lengths::{TO_RANGE, metres};
use crate::list::{List, Pair, Sink};
use crate::scene::{Coarseness, Detail};
use crate::views::{Eye, Optics};
use crate::wedge::{Lattice, Span};

/// Whatever stands this near is an obstacle. Lengths are in quarter grid steps.
const OBSTACLE_REACH: u16 = (metres(200) >> TO_RANGE) as u16;
/// From here an 8 m tree is a pixel high in a vision block.
const TREE_REACH: u16 = (metres(3550) >> TO_RANGE) as u16;

/// The least sizes that one eye keeps.
pub(super) struct Thinning {
    /// From the eye to the patch's south-west corner.
    corner: [i16; 2],
    slack: i16,
    /// The least size a unit away, in 65,536ths.
    obstacles: u16,
    cover: u16,
    landmarks: u16,
}

impl Thinning {
    /// `None` if it would keep everything. It allows for the eye to move by `slack`.
    #[inline]
    pub(super) fn new(corner: [i16; 2], eye: &Eye, slack: i16) -> Option<Self> {
        let Detail { obstacles, cover, landmarks, .. } = eye.detail;
        (cover > Coarseness::NONE).then(|| {
            let pixel = divu(PIXEL_UNIT, eye.lens.focal).quotient;
            let least = |coarseness: Coarseness| match coarseness {
                Coarseness::NONE => 0,
                Coarseness(sixteenths) => (mulu(pixel, sixteenths) >> 8) as u16,
            };
            let (obstacles, cover, landmarks) = (least(obstacles), least(cover), least(landmarks));
            Self { corner, slack, obstacles, cover, landmarks }
        })
    }

    /// Sends the gunsight what is kept of some cells of a row. Its scan has thinned its cover already,
    /// so its landmarks are sought, and its loss counted, among what a vision block could show.
    #[inline(never)]
    pub(super) fn send(
        &self,
        row: usize,
        columns: Range<usize>,
        cells: &[Cell; CELLS],
        memory: &[Pair],
        list: &mut List<impl Sink>,
    ) {
        let north = self.gap(1, row);
        let mut shed = 0;
        for (column, cell) in (columns.start..).zip(&cells[columns]) {
            let [visible, sighted] =
                [Optics::VisionBlock, Optics::Gunsight].map(|optics| cell.count_for(optics));
            let mut send = |run: &[Pair]| list.few_features(run);
            if sighted > 0 {
                send(cell.entries(memory, 0, sighted));
            }
            if visible > sighted {
                let rest = cell.entries(memory, sighted, visible);
                shed += self.select_landmarks(self.distance(column, north), rest, send);
            }
        }
        list.shed += u32::from(shed);
    }

    /// Passes on the runs to keep of a cell's entries, and returns how many entries it shed.
    #[inline(always)]
    pub(super) fn select(
        &self,
        column: usize,
        north: u16,
        entries: &[Pair],
        mut keep: impl FnMut(&[Pair]),
    ) -> u16 {
        let distance = self.distance(column, north);
        let per_unit = if distance < OBSTACLE_REACH { self.obstacles } else { self.cover };
        let least = (mulu(distance, per_unit) >> 16) as u16;
        let small = entries.iter().position(|&entry| Feature(entry).size() < least);
        let (large, small) = entries.split_at(small.unwrap_or(entries.len()));
        if !large.is_empty() {
            keep(large);
        }
        self.select_landmarks(distance, small, keep)
    }

    /// The same, for entries that are too small to be kept as cover.
    #[inline(always)]
    fn select_landmarks(
        &self,
        distance: u16,
        entries: &[Pair],
        mut keep: impl FnMut(&[Pair]),
    ) -> u16 {
        let mut shed = entries.len() as u16;
        if self.landmarks < self.cover {
            let least = (mulu(distance, self.landmarks) >> 16) as u16;
            let shows = |entry: &Pair| Feature(*entry).size() >= least;
            if entries.first().is_some_and(shows) {
                let mut rest = entries.iter();
                while let Some(entry) = rest.find(|&&entry| is_landmark(Feature(entry)))
                    && shows(entry)
                {
                    keep(core::slice::from_ref(entry));
                    shed -= 1;
                }
            }
        }
        shed
    }

    /// From the eye to a column of cells, along axis 0, or to a row, along axis 1.
    #[inline(always)]
    pub(super) fn gap(&self, axis: usize, line: usize) -> u16 {
        gap(self.corner[axis] + line as i16 * PITCH, self.slack)
    }

    #[inline(always)]
    fn distance(&self, column: usize, north: u16) -> u16 {
        let east = self.gap(0, column);
        east.max(north) + east.min(north) / 2
    }
}

#[inline]
fn is_landmark(feature: Feature) -> bool {
    // The shape lies above the size, so it need not be shifted out.
    feature.0[1] as u16 >= u16::from(Shape::SILO.0) << Feature::SIZE_BITS
}

/// The cells to which an eye is confined, when it needs less than the list that it shares.
#[inline(never)]
pub(super) fn confined(mut cells: Lattice, corner: [i16; 2], cover: Coarseness) -> Lattice {
    let reach = cover.shorten(TREE_REACH).max(OBSTACLE_REACH) as i16;
    let cell = |offset: i16| (offset.max(0) as u16 / PITCH as u16).min(CELLS as u16);
    let span = |corner: i16| Span {
        first: cell((-reach).saturating_sub(corner)),
        end: cell((reach + PITCH).saturating_sub(corner)),
    };
    (cells.columns, cells.rows) = (span(corner[0]), span(corner[1]));
    cells
}

//! The two scans of the patch (report §5.1.3.4): what is large enough to show, and in which view.

use simnet83_abi::units::{Grid, Square};

use super::acuity::{Acuity, PITCH};
use super::kept::Kept;
use super::thinning::{Thinning, confined};
use super::{CELLS, SPLIT, Store, slide_line};
use crate::lengths::{Odometer, Place, TO_RANGE, metres};
use crate::list::{List, Sink};
use crate::scene::Coarseness;
use crate::views::{Camera, Eye, Optics};
use crate::wedge::{Lattice, Span};

/// The first scan takes a row each time that the eye travels this far: the whole patch in 96 m.
const TRAVEL_A_ROW: u32 = metres(96) as u32 / ROWS as u32;
/// After a change it takes at least this many a frame, until it has been round. A new square is
/// kilometres off, and comes when the manager needs the time.
const ROWS_AFTER_SQUARE: u16 = 2;
const ROWS_AFTER_DETAIL: u16 = 4;
const ROWS: u16 = CELLS as u16;
/// How far the eye can move before a row is scanned again.
const SLACK: i16 = ((TRAVEL_A_ROW * ROWS as u32) >> TO_RANGE) as i16;

pub(crate) struct Scans {
    /// Of the store, when it was last looked at.
    edition: u16,
    south_west: Square,
    /// Rows that have not been scanned since the store last changed.
    outdated: u16,
    /// Whether any of them was scanned for another detail.
    is_hurried: bool,
    /// The next row, and when it is due.
    next: u16,
    due: Odometer,
    /// How many rows before that have been scanned and not yet sent.
    unsent: u16,
    visible: [u16; CELLS],
    kept: Kept,
    /// Of the cover in the rows that are now being kept.
    coarseness: Coarseness,
    /// From the eye to the patch's south-west corner. The seats' eyes are near enough to share it.
    corner: [i16; 2],
    all_cells: Lattice,
    /// Those that matter to the eye whose views are being made.
    cells: Lattice,
}

impl Scans {
    pub(crate) const NONE: Self = Self {
        edition: 0,
        south_west: Square { column: 0, row: 0 },
        outdated: 0,
        is_hurried: false,
        next: 0,
        due: Odometer::PASSED,
        unsent: 0,
        visible: [0; CELLS],
        kept: Kept::NONE,
        coarseness: Coarseness(0),
        corner: [0; 2],
        all_cells: Lattice::NONE,
        cells: Lattice::NONE,
    };

    /// The first scan: finds the entries that may be a pixel high in a vision block, and returns
    /// how many there are.
    #[inline(never)]
    pub(crate) fn first(&mut self, store: &mut Store, eye: &Eye, odometer: Odometer) -> u32 {
        if core::mem::replace(&mut self.edition, store.edition) != store.edition {
            self.outdated = ROWS;
            self.follow(store.patch.south_west());
        }
        if core::mem::replace(&mut self.coarseness, eye.detail.cover) != eye.detail.cover {
            (self.outdated, self.is_hurried) = (ROWS, true);
        }
        self.corner = store.corner(eye.place);
        self.all_cells = Lattice::new(self.corner, PITCH, store.overhang(), CELLS as u16);

        let mut rows = if self.due == Odometer::PASSED { ROWS } else { 0 };
        while odometer >= self.due && rows < ROWS {
            (self.due, rows) = (self.due.after(TRAVEL_A_ROW), rows + 1);
        }
        if rows == ROWS {
            self.due = odometer.after(TRAVEL_A_ROW);
        }
        let least = if self.is_hurried { ROWS_AFTER_DETAIL } else { ROWS_AFTER_SQUARE };
        let rows = rows.max(self.outdated.min(least));
        if rows > 0 {
            let acuity = Acuity::new(self.corner, eye, SLACK);
            for _ in 0..rows {
                let row = usize::from(self.next);
                self.visible[row] =
                    acuity.judge(&mut store.cells[row], row, 0..CELLS, &store.arena.memory);
                self.next = (self.next + 1) % ROWS;
            }
        }
        self.outdated = self.outdated.saturating_sub(rows);
        self.is_hurried &= self.outdated > 0;
        self.unsent = ROWS.min(self.unsent + rows);
        self.visible.iter().map(|&count| u32::from(count)).sum()
    }

    fn follow(&mut self, south_west: Square) {
        let old = core::mem::replace(&mut self.south_west, south_west);
        if old != south_west {
            let cells = |new: u8, old: u8| (isize::from(new) - isize::from(old)) * SPLIT as isize;
            let north = cells(south_west.row, old.row);
            self.kept.slide(cells(south_west.column, old.column), north);
            slide_line(&mut self.visible, north, 0);
            self.next = (self.next as isize - north).rem_euclid(CELLS as isize) as u16;
        }
    }

    /// Sends the MA1024 the rows that the first scan has renewed.
    #[inline(never)]
    pub(crate) fn keep(&mut self, store: &Store, eye: &Eye, list: &mut List<impl Sink>) {
        let thinning = Thinning::new(self.corner, eye, SLACK);
        for turn in self.next + ROWS - core::mem::take(&mut self.unsent)..self.next + ROWS {
            let row = usize::from(turn % ROWS);
            let (cells, memory) = (&store.cells[row], &store.arena.memory);
            self.kept.replace((row, self.visible[row]), cells, memory, thinning.as_ref(), list);
        }
        list.shed += self.kept.shed();
    }

    /// Call before the views of each eye.
    #[inline]
    pub(crate) fn change_eye(&mut self, eye: &Eye, list: &mut List<impl Sink>) {
        self.cells = self.all_cells;
        if eye.optics == Optics::VisionBlock && eye.detail.cover > self.coarseness {
            self.cells = confined(self.all_cells, self.corner, eye.detail.cover);
            list.shed += u32::from(self.kept.count_outside(&self.cells));
        }
    }

    /// The second scan: draws what shows of the cells that the view touches, the nearest rows first.
    /// The gunsight's first scan is made here, every frame, of those cells alone.
    #[inline(never)]
    pub(crate) fn second(&self, store: &mut Store, camera: &Camera, list: &mut List<impl Sink>) {
        let sight = match camera.eye.optics {
            Optics::VisionBlock if self.kept.recall(&camera.wedge, &self.cells, list) => return,
            Optics::VisionBlock => None,
            Optics::Gunsight => {
                let mut eye = camera.eye;
                eye.lens.focal = eye.detail.cover.shorten(eye.lens.focal);
                Some(Acuity::new(self.corner, &eye, 0))
            }
        };
        // Rows that the MA1024 has no room for go whole: to thin them for each view would cost more.
        let thinning = sight.as_ref().and_then(|_| Thinning::new(self.corner, &camera.eye, 0));
        let mut send = |row, span| match (&sight, &thinning) {
            (Some(sight), None) => self.send_sighted(store, row, span, sight, list),
            _ => self.send(store, (row, span), sight.as_ref(), thinning.as_ref(), list),
        };
        camera.wedge.walk(&self.cells, |rows| rows, &mut send);
    }

    /// Scans and draws some cells of a row for the gunsight. What a vision block shows of each is a
    /// prefix of what the gunsight does, and is recalled if the MA1024 has it.
    #[inline(never)]
    fn send_sighted(
        &self,
        store: &mut Store,
        row: usize,
        span: Span,
        sight: &Acuity,
        list: &mut List<impl Sink>,
    ) {
        let (cells, memory) = (&mut store.cells[row], &store.arena.memory);
        let is_kept = self.kept.recall_whole(row, span, list);
        sight.judge_each(
            Optics::Gunsight,
            cells,
            (row, span.range()),
            memory,
            #[inline(always)]
            |cell, all| {
                let kept = if is_kept { cell.count_for(Optics::VisionBlock) } else { 0 };
                if all > kept {
                    list.features(cell.entries(memory, kept, all));
                }
            },
        );
    }

    /// Sends what the MA1024 does not keep of some cells of a row.
    #[inline(never)]
    fn send(
        &self,
        store: &mut Store,
        (row, span): (usize, Span),
        sight: Option<&Acuity>,
        thinning: Option<&Thinning>,
        list: &mut List<impl Sink>,
    ) {
        let (cells, memory) = (&mut store.cells[row], &store.arena.memory);
        let optics = match sight {
            None if self.kept.has(row) => return,
            None => Optics::VisionBlock,
            Some(sight) => {
                sight.judge(cells, row, span.range(), memory);
                Optics::Gunsight
            }
        };
        if let Some(thinning) = thinning {
            return thinning.send(row, span.range(), cells, memory, list);
        }
        for cell in &cells[span.range()] {
            list.features(cell.entries(memory, 0, cell.count_for(optics)));
        }
    }
}

impl Store {
    /// From a place to the patch's south-west corner. A place far outside counts as nearer.
    pub(super) fn corner(&self, from: Place) -> [i16; 2] {
        const BEYOND: i32 = 4 * PITCH as i32;
        let first = self.patch.south_west();
        [(first.column, from.x), (first.row, from.y)].map(|(kilometre, from)| {
            let offset = (Grid::first_of_kilometre(kilometre).fine().0 - from) >> TO_RANGE;
            offset.clamp(-(CELLS as i32) * i32::from(PITCH) - BEYOND, BEYOND) as i16
        })
    }
}

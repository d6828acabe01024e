//! Gathers a feature list from its pieces, and sorts a square into the form in which it is kept.

use simnet83_abi::capacity::MAX_SHAPE_BYTES;
use simnet83_abi::disk::MAX_SQUARE_BYTES;
use simnet83_abi::lists::{self, Shape};
use simnet83_abi::patch::Piece;
use simnet83_abi::terrain::{Feature, Hill, Simple, SimpleKind};
use simnet83_abi::units::{Grid, SQUARES_ACROSS, Square};
use simnet83_fixed::mulu;

use super::SPLIT;
use crate::flats::Draughtsman;
use crate::list::Pair;

const MAX_SIMPLE: usize = MAX_SQUARE_BYTES / Simple::BYTES;
const SIZES: usize = 1 << lists::Feature::SIZE_BITS;
const CELLS: usize = SPLIT * SPLIT;

/// A square, ready to store.
pub(crate) struct Sorted<'a> {
    pub(super) square: Square,
    /// Every feature of the square, but for hills whose summits lie elsewhere.
    pub(super) features: u16,
    /// The size of the tallest entry.
    pub(super) tallest: u16,
    /// The entries in each cell, row by row from the south-west.
    pub(super) counts: [u16; CELLS],
    chains: &'a [u16],
    links: &'a [Link],
    /// The records of whatever is neither an entry nor a hill.
    pub(super) flats: &'a [Pair],
    /// Features for whose records there was no room.
    pub(super) dropped: u16,
}

/// An entry, on the chain of those that have its size.
#[derive(Clone, Copy)]
struct Link {
    entry: Pair,
    cell: u16,
    /// The next on the chain, counting from one; zero at the end.
    next: u16,
}

/// The data base manager's work space.
pub(crate) struct Intake {
    /// How much of the list has come.
    length: usize,
    bytes: [u8; MAX_SQUARE_BYTES],
    chains: [u16; SIZES],
    links: [Link; MAX_SIMPLE],
    draughtsman: Draughtsman,
    flats: [Pair; MAX_SHAPE_BYTES / size_of::<Pair>()],
}

impl Intake {
    pub(crate) const fn new() -> Self {
        Self {
            length: 0,
            bytes: [0; MAX_SQUARE_BYTES],
            chains: [0; SIZES],
            links: [Link { entry: [0; 2], cell: 0, next: 0 }; MAX_SIMPLE],
            draughtsman: Draughtsman::new(),
            flats: [[0; 2]; _],
        }
    }

    /// Adds a piece, and returns whether its list is whole. A list that has a gap, or that is longer
    /// than any disk holds, never is.
    pub(crate) fn gather(&mut self, piece: Piece, bytes: &[u8]) -> bool {
        let offset = usize::from(piece.offset);
        let room = self.bytes.get_mut(offset..offset + bytes.len());
        match room {
            Some(room) if offset == 0 || offset == self.length => {
                room.copy_from_slice(bytes);
                self.length = offset + bytes.len();
                self.length == piece.total.into()
            }
            _ => false,
        }
    }

    pub(crate) fn list(&self) -> &[u8] {
        &self.bytes[..self.length]
    }

    /// Sorts the list, as far as it is well formed, and passes its hills to `found`.
    #[inline(never)]
    pub(crate) fn sort(&mut self, square: Square, mut found: impl FnMut(&Hill)) -> Sorted<'_> {
        let (mut counts, mut linked, mut others, mut other_bytes) = ([0; CELLS], 0, 0, 0);
        let mut rest = 0;
        self.chains.fill(0);
        while rest < self.length {
            let bytes = &self.bytes[rest..self.length];
            if let Some((simple, _)) = Simple::read(bytes)
                && let Some(entry) = entry(&simple)
            {
                let at = simple.position;
                let cell = part_of_square(at.x) + SPLIT as u16 * part_of_square(at.y);
                counts[usize::from(cell)] += 1;
                let chain = &mut self.chains[usize::from(entry.size())];
                self.links[usize::from(linked)] = Link { entry: entry.0, cell, next: *chain };
                linked += 1;
                *chain = linked;
                rest += Simple::BYTES;
                continue;
            }
            let Ok((feature, after)) = Feature::read(bytes) else { break };
            let record = rest..self.length - after.len();
            rest = record.end;
            if let Feature::Hill(hill) = feature {
                others += u16::from(hill.home() == square);
                found(&hill);
            } else {
                others += 1;
            }
            self.bytes.copy_within(record.clone(), other_bytes);
            other_bytes += record.len();
        }
        let tallest = self.chains.iter().rposition(|&chain| chain != 0).unwrap_or(0);
        let (flats, dropped) = self.draughtsman.draft(&self.bytes[..other_bytes], &mut self.flats);
        Sorted {
            square,
            features: linked + others,
            tallest: tallest as u16,
            counts,
            chains: &self.chains[..=tallest],
            links: &self.links[..linked.into()],
            flats: &self.flats[..flats],
            dropped,
        }
    }
}

impl Sorted<'_> {
    pub(super) fn entries(&self) -> usize {
        self.links.len()
    }

    /// Writes the cells' entries in turn, each from the largest to the smallest.
    #[inline(never)]
    pub(super) fn deal(&self, entries: &mut [Pair]) {
        let mut places = [0; CELLS];
        for cell in 1..CELLS {
            places[cell] = places[cell - 1] + self.counts[cell - 1];
        }
        for &chain in self.chains.iter().rev() {
            let mut next = chain;
            while let Some(link) = self.links.get(usize::from(next.wrapping_sub(1))) {
                let place = &mut places[usize::from(link.cell) % CELLS];
                entries[usize::from(*place)] = link.entry;
                *place += 1;
                next = link.next;
            }
        }
    }
}

/// The column or row of cells, within its square, that holds a coordinate.
fn part_of_square(at: Grid) -> u16 {
    (mulu(at.0, SPLIT as u16 * u16::from(SQUARES_ACROSS)) >> 16) as u16 % SPLIT as u16
}

/// The list entry that draws a simple feature. A cloud is too big for one.
#[inline]
fn entry(simple: &Simple) -> Option<lists::Feature> {
    let shape = match simple.kind {
        SimpleKind::Cloud => return None,
        SimpleKind::Rock => Shape::ROCK,
        SimpleKind::Tree if simple.variant % 2 == 1 => Shape::CONIFER,
        SimpleKind::Tree if simple.variant % 8 == 6 => Shape::POPLAR,
        SimpleKind::Tree => Shape::BROADLEAF,
        SimpleKind::Bush => Shape::BUSH,
        SimpleKind::Building => Shape::building(simple.heading()),
        SimpleKind::Silo => Shape::SILO,
    };
    let (at, eighths) = (simple.position, simple.height().0 as u16 / 2);
    Some(lists::Feature::new(at.x, at.y, at.z, shape, eighths.max(1)))
}

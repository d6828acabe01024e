//! Keeps what was last read from the disk, since stations that start together want the same squares.

use simnet83_abi::disk::{SECTOR_BYTES, SQUARE_SECTORS, Sector};
use simnet83_cmos::drivers::disk::{ReadError, Sectors};

/// A quarter of a square's slot, which holds a square of the report's density whole.
pub(crate) const PAGE_SECTORS: u32 = SQUARE_SECTORS / 4;
pub(crate) const PAGE_BYTES: usize = PAGE_SECTORS as usize * SECTOR_BYTES;
pub(crate) const PAGES: usize = 40;

/// Runs of sectors; the oldest makes way for the next.
pub(crate) struct Cache<'a, D> {
    disk: D,
    pages: &'a mut [u8],
    held: [Option<Sector>; PAGES],
    oldest: usize,
}

impl<'a, D: Sectors> Cache<'a, D> {
    pub(crate) fn new(disk: D, pages: &'a mut [u8]) -> Self {
        Self { disk, pages, held: [None; PAGES], oldest: 0 }
    }

    /// `bytes` from `first` on: at most a page, and always as many for the same sector.
    pub(crate) fn page(&mut self, first: Sector, bytes: usize) -> Result<&[u8], ReadError> {
        let found = self.held.iter().position(|&held| held == Some(first));
        let index = found.unwrap_or(self.oldest);
        let page = &mut self.pages[index * PAGE_BYTES..][..bytes];
        if found.is_none() {
            self.held[index] = None;
            self.disk.read(first, page)?;
            self.held[index] = Some(first);
            self.oldest = if index + 1 == PAGES { 0 } else { index + 1 };
        }
        Ok(page)
    }
}

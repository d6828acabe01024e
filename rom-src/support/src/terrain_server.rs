//! Answers `request_patch` and `update_patch` from the disk (report §5.1.3.1).
//!
//! The server remembers nothing of a transfer: each request says where to go on from.

use simnet83_abi::disk::{
    BACKGROUND_SECTORS, SECTOR_BYTES, SLOT_HEADER_BYTES, SQUARE_SECTORS, Sector, list_length,
};
use simnet83_abi::messages::{Destination, MAX_PIECE_BYTES, Message, TerrainReply, TerrainRequest};
use simnet83_abi::patch::{Cursor, List, Piece};
use simnet83_cmos::drivers::disk::Sectors;
use simnet83_cmos::drivers::network::Cable;

use crate::Unreadable;
use crate::cache::{Cache, PAGE_BYTES, PAGE_SECTORS, PAGES};

/// The memory that the server wants for its cache.
pub(crate) const CACHE_BYTES: usize = PAGES * PAGE_BYTES;

/// The terrain server.
pub struct TerrainServer<'a, D> {
    cache: Cache<'a, D>,
}

impl<'a, D: Sectors> TerrainServer<'a, D> {
    /// The length of the memory that [`new`](Self::new) needs.
    pub const MEMORY_BYTES: usize = CACHE_BYTES;

    /// A server with an empty cache in `memory`.
    pub fn new(disk: D, memory: &'a mut [u8]) -> Self {
        Self { cache: Cache::new(disk, memory) }
    }

    /// Sends as many pieces as the request allows.
    pub fn serve(
        &mut self,
        request: TerrainRequest,
        cable: &mut impl Cable,
    ) -> Result<(), Unreadable> {
        let mut cursor = request.from;
        for still_allowed in (0..request.window).rev() {
            let Some((piece, bytes)) = self.piece_at(cursor)? else { break };
            let next = request.transfer.after(piece, bytes.len() as u16);
            let last = still_allowed == 0 || next.is_none();
            let reply = TerrainReply { serial: request.serial, last, piece, bytes };
            cable.send(Destination::Station(request.station), &Message::TerrainReply(reply));
            let Some(next) = next else { break };
            cursor = next;
        }
        Ok(())
    }

    /// The longest piece that starts at the cursor, if the terrain has such a place.
    fn piece_at(&mut self, cursor: Cursor) -> Result<Option<(Piece, &[u8])>, Unreadable> {
        let Cursor { list, offset } = cursor;
        let (slot, sectors) = match list {
            List::Square(square) => (Sector::of_square(square), SQUARE_SECTORS),
            List::Background(patch) => {
                (Sector::of_background(patch.south_west()), BACKGROUND_SECTORS)
            }
        };
        let Some(mut first) = slot else { return Ok(None) };
        let slot_bytes = sectors as usize * SECTOR_BYTES;
        let page_bytes = slot_bytes.min(PAGE_BYTES);
        let total = list_length(self.cache.page(first, page_bytes)?)
            .filter(|total| SLOT_HEADER_BYTES + total <= slot_bytes)
            .ok_or(Unreadable::List(list))?;
        let left = total.saturating_sub(offset.into());
        if left == 0 && offset > 0 {
            return Ok(None);
        }
        let mut start = SLOT_HEADER_BYTES + usize::from(offset);
        while start >= PAGE_BYTES {
            start -= PAGE_BYTES;
            first.0 += PAGE_SECTORS;
        }
        let rest = &self.cache.page(first, page_bytes)?[start..];
        let bytes = &rest[..rest.len().min(left).min(MAX_PIECE_BYTES)];
        Ok(Some((Piece { list, offset, total: total as u16 }, bytes)))
    }
}

//! How much terrain the graphics 68000 has memory for (report §5.1.5).
//!
//! The firmware sizes its tables from these, and the host refuses a terrain that exceeds them. A
//! single square is limited by [`MAX_SQUARE_BYTES`](crate::disk::MAX_SQUARE_BYTES), which is both
//! its slot on the disk and the firmware's buffer.

use crate::lists;
use crate::terrain::{Feature, Features, SimpleKind};

/// The memory for a patch's squares. The report's density takes about 520 KB of it.
pub const PATCH_BYTES: usize = 1088 * 1024;

/// The most hills. While a patch moves, it holds those of the old and the new, and both
/// backgrounds. A patch at the report's density has about 600.
pub const MAX_HILLS: usize = 1792;

/// How much of [`PATCH_BYTES`] the square with this feature list takes.
pub fn stored_bytes(list: &[u8]) -> usize {
    const ENTRY_BYTES: usize = size_of::<lists::Feature>();
    let (mut entries, mut other_bytes) = (0, 0);
    let (mut features, mut unread) = (Features::new(list), list.len());
    while let Some(feature) = features.next() {
        let length = unread - features.rest().len();
        unread -= length;
        match feature {
            Feature::Simple(simple) if simple.kind != SimpleKind::Cloud => entries += 1,
            Feature::Hill(_) => {}
            _ => other_bytes += length,
        }
    }
    (entries + other_bytes / ENTRY_BYTES + 1) * ENTRY_BYTES
}

//! The wooded cap above a hill's tree line.
//!
//! The cap is a smaller hill of the same sphere. From below, its near edge arches upwards, which no
//! convex polygon can show. So a *lip* follows it: the disc at the tree line, in the hill's shade.

use simnet83_abi::lists::Range;

/// How much nearer than its hill a cap is taken to be, and its lip, and a spherical patch.
pub(super) const CAP: u16 = 1;
pub(super) const LIP: u16 = 2;
pub(super) const PATCH: u16 = 3;

pub(super) fn nearer(range: Range, by: u16) -> Range {
    Range(range.0.saturating_sub(by))
}

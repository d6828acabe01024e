//! Terrain features as they lie on disk and cross the cable (report §5.1.4).
//!
//! A square's feature list is records laid end to end, in no promised order. Words are 16 bits,
//! big-endian. Every record starts with its type and has an even length.
//!
//! | Type | Template | Words after the type | Bytes |
//! |---|---|---|---|
//! | 1-6 | [`Simple`] | x, y, z, size and variant | 10 |
//! | 7 | [`Flat`] | ground, n, x, y, n × (radius, x, y) | 10 + 6n |
//! | 8 | [`Segmented`] | ground, n, 2 × (n+1) × (x, y) | 6 + 8(n+1) |
//! | 9 | [`Fence`] | colour, height, n, (n+1) × (x, y, z) | 8 + 6(n+1) |
//! | 10 | [`Compound`] | wall, bottom, two depths, n, 6 × (n+1) × (x, y) | 12 + 24(n+1) |
//! | 11 | [`Hill`] | radius, foot radius, height, tree line, x, y, z | 16 |
//! | 12 | [`SphericalPatch`] | ground, n, (n+1) × (x, y, z) | 6 + 6(n+1) |
//!
//! A hill is listed in every square that it touches; [`Hill::home`] picks out one of the copies.
//! Every other feature lies within its square, except that a part cut at the east or north edge
//! ends on the next square's first grid line, where the next part begins.
//!
//! Where flat things overlap, the later in the list lies on top.

mod hill;
mod read;
mod templates;
mod write;

pub use hill::Hill;
pub use read::{Features, Malformed, Record, Records};
pub use templates::{
    BorderSection, Compound, CompoundProfile, Feature, Fence, FenceColour, Flat, GroundType,
    Segmented, Simple, SimpleKind, SphericalPatch, Xy, Xyz,
};
pub use write::{BadSegmentCount, Writer};

/// The most segments or border sections in one feature.
pub const MAX_SEGMENTS: usize = 255;

/// The first word of each record that is not a [`SimpleKind`].
pub mod feature_type {
    /// A pond or field.
    pub const FLAT: u16 = 7;
    /// A road or stream.
    pub const SEGMENTED: u16 = 8;
    /// A fence.
    pub const FENCE: u16 = 9;
    /// A river or trench.
    pub const COMPOUND: u16 = 10;
    /// A hill.
    pub const HILL: u16 = 11;
    /// Part of a hill's surface.
    pub const SPHERICAL_PATCH: u16 = 12;
}

//! The display lists that the graphics 68000 sends to the Adage boards (report §5.2.3, step 4).
//!
//! Lists stream through a ring of scratchpad banks. Every record starts with an [`Op`] in the high
//! half of a word, no record crosses a bank, and a bank ends with [`Op::EndBank`] or
//! [`Op::EndFrame`]. A frame is eight times a [`View`], its entries and [`Op::EndView`].
//!
//! Entries may come in any order, as the expander sorts them by [`Range`]. Of two with the same
//! range, the one sent later is painted first. When the expander's memory is full it sheds whatever
//! comes next, so send what matters most first.

mod bands;
mod constants;
mod entries;
mod map_polygon;
pub mod shade;
mod shapes;
mod view;

pub use bands::{Band, Horizon};
pub use constants::MICROCODE_CONSTANTS;
pub use entries::{Feature, Figure, MAX_VERTICES, Polygon, Range, Smoothing, Upright, Vector};
pub use map_polygon::MapPolygon;
pub use shapes::{HillOutline, Shape, TankModel, Template, Wood};
pub use view::View;

/// Words in a scratchpad bank.
pub const BANK_WORDS: u16 = 1024;

/// Consecutive scratchpad banks that one board fills in turn and another empties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ring {
    /// The first bank, where both boards start.
    pub first: u8,
    /// How many banks there are.
    pub banks: u8,
}

impl Ring {
    /// Display lists, from the graphics 68000 to the MA1024.
    pub const LISTS: Self = Self { first: 0, banks: 6 };
    /// Not a ring, but the MA1024's memory for [`Op::Keep`]. It must be given them at start-up.
    pub const KEPT: Self = Self::LISTS.followed_by(20);
    /// Entries placed in their views, from the MA1024, which must be given them at start-up.
    pub const PLACED: Self = Self::KEPT.followed_by(10);
    /// Spans and polygons, from the expander, which must be given them at start-up, through the
    /// MA1024 to the rasterizer.
    pub const PAINT: Self = Self::PLACED.followed_by(28);

    /// The bank after the last.
    pub const fn end(self) -> u8 {
        self.first + self.banks
    }

    const fn followed_by(self, banks: u8) -> Self {
        Self { first: self.end(), banks }
    }
}

/// What a record holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u16)]
pub enum Op {
    /// The list goes on in the ring's next bank.
    EndBank,
    /// The frame is complete, and so is the bank.
    EndFrame,
    /// The view is complete.
    EndView,
    /// A [`View`].
    View,
    /// The low half counts the [`Feature`]s that follow, at least one.
    Features,
    /// An [`Upright`].
    Upright,
    /// A [`Figure`].
    Figure,
    /// A [`Polygon`] whose vertices are east, north and up from the eye.
    Polygon,
    /// A [`Polygon`] whose vertices are X, Y and W, seen 256 X / W pixels right of the view's centre
    /// and 256 Y / W below it. It is not counted as an entry.
    Overlay,
    /// Paints the smoothed [`Figure`]s that were sent straight after it, with the [`Range`] that is
    /// in its low half. It is not counted as an entry.
    Blend,
    /// As [`Op::Features`], but a second word comes first, and nothing is drawn. The features are
    /// kept for later frames, that many words into [`Ring::KEPT`]. It may come outside a view.
    Keep,
    /// Draws kept features. The low half counts them, from 1 to 511, and a second word says where.
    Recall,
    /// As [`Op::Recall`], for up to 255 [`Upright`]s that were kept as three features each. A
    /// vertex follows, which is taken from each of their positions.
    RecallUprights,
    /// A [`MapPolygon`].
    MapPolygon,
    /// A [`Horizon`] and its [`Band`]s, which are painted in layer 0 and not counted as entries.
    Bands,
}

impl Op {
    /// The first word of a record.
    pub const fn word(self, low: u16) -> u32 {
        pack(self as i16, low as i16)
    }
}

const fn pack(high: i16, low: i16) -> u32 {
    (high as u16 as u32) << 16 | low as u16 as u32
}

//! The entries of a display list.

use super::{Op, Shape, Template, pack};
use crate::units::{Grid, Height};

/// The most vertices that a [`Polygon`] may have.
pub const MAX_VERTICES: usize = 64;

/// East, north and up. Only directions from the eye matter to a perspective, so an entry may use
/// any unit that is the same on all three axes; the smallest that fits is the most precise.
pub type Vector = [i16; 3];

/// The distance by which entries are sorted, in quarters of a grid step (about 0.38 m).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range(pub u16);

impl Range {
    /// In front of everything.
    pub const NEAREST: Self = Self(0);
    /// The greatest range for things that stand in the landscape.
    pub const FARTHEST: Self = Self::layer(15);
    /// The expander sorts ranges into buckets by dropping this many bits.
    pub const BUCKET_BITS: u32 = 5;

    /// One of 15 layers behind the landscape, for sky, ground and flat features; 0 is painted first.
    /// Each has a bucket to itself, so any number of entries sort quickly there.
    pub const fn layer(number: u8) -> Self {
        Self(0x7FFF - ((number as u16) << Self::BUCKET_BITS))
    }
}

/// A simple vertical feature or a texture point, in the form that the MA1024 reads.
///
/// The MA1024 drops it if it is out of view, or if its height over its range is under a pixel, and
/// chooses between icon and polygons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Feature(pub [u32; 2]);

impl Feature {
    /// Bits of the size, which is the height in eighths of a metre.
    pub const SIZE_BITS: u32 = 9;
    const SIZE_MASK: u16 = (1 << Self::SIZE_BITS) - 1;
    /// The MA1024 multiplies signed numbers, so coordinates count from the middle of the map.
    pub(super) const MIDDLE: u16 = 0x8000;

    /// A feature that stands on `ground` and is `size` eighths of a metre high, from 1 to 511.
    pub const fn new(x: Grid, y: Grid, ground: Height, shape: Shape, size: u16) -> Self {
        let size = size & Self::SIZE_MASK;
        // Icons stay upright when the view rolls, which shows least if they turn about their centres.
        let centre = ground.0.wrapping_add(size as i16);
        let look = (shape.0 as u16) << Self::SIZE_BITS | size;
        Self([
            pack((x.0 ^ Self::MIDDLE) as i16, (y.0 ^ Self::MIDDLE) as i16),
            pack(centre, look as i16),
        ])
    }

    /// Where it stands, east and north.
    pub const fn position(self) -> (Grid, Grid) {
        (Grid((self.0[0] >> 16) as u16 ^ Self::MIDDLE), Grid(self.0[0] as u16 ^ Self::MIDDLE))
    }

    /// Its height in eighths of a metre.
    pub const fn size(self) -> u16 {
        self.0[1] as u16 & Self::SIZE_MASK
    }

    /// What it looks like.
    pub const fn shape(self) -> Shape {
        Shape((self.0[1] as u16 >> Self::SIZE_BITS) as u8)
    }
}

/// A template that stands upright, turned about the vertical. A template's X axis is to its right,
/// Y ahead and Z up, and its coordinates are fractions of the axes given here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Upright {
    /// Its place in the painting order.
    pub range: Range,
    /// What to draw.
    pub template: Template,
    /// Added to each of the template's shades.
    pub tint: u8,
    /// From the eye to the template's origin.
    pub position: Vector,
    /// No vertex is farther than this from the origin. Must be positive.
    pub radius: i16,
    /// The template's X axis, east and north. Its Y axis is this turned left a quarter.
    pub right: [i16; 2],
    /// The length of the template's Z axis.
    pub height: i16,
}

impl Upright {
    /// All zeros, to fill a table with. It is not a valid entry.
    pub const NONE: Self = Self {
        range: Range::NEAREST,
        template: Template(0),
        tint: 0,
        position: [0; 3],
        radius: 0,
        right: [0; 2],
        height: 0,
    };

    /// The record.
    pub const fn words(&self) -> [u32; 6] {
        [
            Op::Upright.word(self.range.0),
            pack(self.template.0 as i16, self.tint as i16),
            pack(self.position[0], self.position[1]),
            pack(self.position[2], self.radius),
            pack(self.right[0], self.right[1]),
            pack(self.height, 0),
        ]
    }
}

/// How a tank is anti-aliased. Its figures follow an [`Op::Blend`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum Smoothing {
    /// Hard edges, at any size.
    #[default]
    None,
    /// Four samples a pixel, for a tank of up to twice [`Self::FINE_RADIUS`].
    Coarse,
    /// Sixteen samples a pixel.
    Fine,
}

impl Smoothing {
    /// The radius, in pixels, of the largest tank that the rasterizer can smooth finely.
    pub const FINE_RADIUS: u16 = 12;
    pub(super) const SHIFT: u32 = 8;
}

/// A template in any attitude, such as a part of a tank. See [`Upright`] for the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    /// Its place in the painting order.
    pub range: Range,
    /// What to draw.
    pub template: Template,
    /// Added to each of the template's shades.
    pub tint: u8,
    /// From the eye to the template's origin.
    pub position: Vector,
    /// No vertex is farther than this from the origin. Must be positive.
    pub radius: i16,
    /// The template's X, Y and Z axes, none more than four times as long as the radius.
    pub axes: [Vector; 3],
    /// Only for templates in a tank's shades.
    pub smoothing: Smoothing,
}

impl Figure {
    /// The record.
    pub const fn words(&self) -> [u32; 10] {
        let [right, ahead, up] = self.axes;
        [
            Op::Figure.word(self.range.0),
            pack(
                self.template.0 as i16,
                (self.smoothing as i16) << Smoothing::SHIFT | self.tint as i16,
            ),
            pack(self.position[0], self.position[1]),
            pack(self.position[2], self.radius),
            pack(right[0], right[1]),
            pack(right[2], 0),
            pack(ahead[0], ahead[1]),
            pack(ahead[2], 0),
            pack(up[0], up[1]),
            pack(up[2], 0),
        ]
    }
}

/// The head of a polygon, which its vertices follow.
///
/// The polygon must look convex from the eye, though it need not be flat, and it shows only if its
/// vertices run clockwise as the eye sees them. Coordinates are within ±16,383, and each vertex may
/// have a unit of its own. Polygons that share two vertices meet without a crack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Polygon {
    /// Its place in the painting order.
    pub range: Range,
    /// Its colour.
    pub shade: u8,
    /// From 3 to [`MAX_VERTICES`].
    pub vertices: u8,
}

impl Polygon {
    /// The record's head, for [`Op::Polygon`] or [`Op::Overlay`].
    pub const fn words(&self, op: Op) -> [u32; 2] {
        [op.word(self.range.0), pack(self.shade as i16, self.vertices as i16)]
    }

    /// The words of one vertex.
    pub const fn vertex(at: Vector) -> [u32; 2] {
        [pack(at[0], at[1]), pack(at[2], 0)]
    }
}

//! The feature templates of report §5.1.4.2.

use super::{Hill, Records};
use crate::units::{Angle, Grid, Height, Square};

/// One record of a feature list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature<'a> {
    /// A cloud, rock, tree, bush, building or silo.
    Simple(Simple),
    /// A pond or field.
    Flat(Flat<'a>),
    /// A road or stream.
    Segmented(Segmented<'a>),
    /// A fence.
    Fence(Fence<'a>),
    /// A river or trench.
    Compound(Compound<'a>),
    /// A hill.
    Hill(Hill),
    /// Part of a hill's surface.
    SphericalPatch(SphericalPatch<'a>),
}

/// A place on the surface plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Xy {
    /// East.
    pub x: Grid,
    /// North.
    pub y: Grid,
}

/// A place in space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Xyz {
    /// East.
    pub x: Grid,
    /// North.
    pub y: Grid,
    /// Up.
    pub z: Height,
}

impl Xy {
    /// The place at a height above this one.
    pub const fn at(self, z: Height) -> Xyz {
        Xyz { x: self.x, y: self.y, z }
    }

    /// The square that holds this place.
    pub const fn square(self) -> Square {
        Square::containing(self.x, self.y)
    }
}

impl Xyz {
    /// The place on the surface plane below.
    pub const fn xy(self) -> Xy {
        Xy { x: self.x, y: self.y }
    }
}

/// What a surface looks like, and is like to drive on (§5.1.4.1).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum GroundType {
    /// Wherever no feature says otherwise.
    #[default]
    Grass = 0,
    /// Ponds, streams and rivers.
    Water = 1,
    /// Fields, banks and tracks.
    Dirt = 2,
    /// Made roads.
    Road = 3,
}

impl GroundType {
    /// The ground type that a word names.
    pub const fn from_word(word: u16) -> Option<Self> {
        match word {
            0 => Some(Self::Grass),
            1 => Some(Self::Water),
            2 => Some(Self::Dirt),
            3 => Some(Self::Road),
            _ => None,
        }
    }
}

/// The simple vertical features, numbered by feature type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum SimpleKind {
    /// Sized in metres.
    Cloud = 1,
    /// Sized in eighths of a metre.
    Rock = 2,
    /// Sized in eighths of a metre.
    Tree = 3,
    /// Sized in eighths of a metre.
    Bush = 4,
    /// Sized in quarters of a metre.
    Building = 5,
    /// Sized in quarters of a metre.
    Silo = 6,
}

impl SimpleKind {
    /// The kind that a feature type names.
    #[inline]
    pub const fn from_word(word: u16) -> Option<Self> {
        match word {
            1 => Some(Self::Cloud),
            2 => Some(Self::Rock),
            3 => Some(Self::Tree),
            4 => Some(Self::Bush),
            5 => Some(Self::Building),
            6 => Some(Self::Silo),
            _ => None,
        }
    }

    /// The left shift that turns a size byte into a [`Height`].
    #[inline]
    pub const fn size_shift(self) -> u32 {
        match self {
            Self::Rock | Self::Tree | Self::Bush => 1,
            Self::Building | Self::Silo => 2,
            Self::Cloud => 4,
        }
    }

    /// Whether it stops a tank (§3.2).
    pub const fn is_obstacle(self) -> bool {
        !matches!(self, Self::Bush | Self::Cloud)
    }
}

/// A feature for which the graphics system has an icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Simple {
    /// Which icon.
    pub kind: SimpleKind,
    /// The middle of its base: on the ground, or for a cloud in the air.
    pub position: Xyz,
    /// Its height, in the kind's unit.
    pub size: u8,
    /// The byte that pads the report's record. A building's heading in 256ths of a turn;
    /// otherwise a choice of shape, by its low bits. An odd tree is a conifer.
    pub variant: u8,
}

impl Simple {
    /// The length of the record.
    pub const BYTES: usize = 10;

    /// From base to top.
    #[inline]
    pub const fn height(&self) -> Height {
        Height((self.size as i16) << self.kind.size_shift())
    }

    /// The bearing of a building's ridge.
    pub const fn heading(&self) -> Angle {
        Angle((self.variant as u16) << 8)
    }
}

/// One side of a [`Flat`] feature, from the end of the side before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BorderSection {
    /// In metres. Zero is a straight line; otherwise the shorter arc, clockwise if positive.
    pub radius: i16,
    /// Where it ends.
    pub end: Xy,
}

/// A pond or field on the surface plane. Its border runs clockwise and ends at `start`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flat<'a> {
    /// What is inside the border.
    pub ground: GroundType,
    /// Where the border begins.
    pub start: Xy,
    /// The sides in order.
    pub border: Records<'a, BorderSection>,
}

/// A road or stream on the surface plane: a chain of quadrilaterals between two edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Segmented<'a> {
    /// What is between the edges.
    pub ground: GroundType,
    /// The edge on the left, going from first point to last.
    pub left: Records<'a, Xy>,
    /// The other edge, with as many points.
    pub right: Records<'a, Xy>,
}

/// What a fence is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum FenceColour {
    /// Boards.
    #[default]
    Brown = 0,
    /// Stone.
    Grey = 1,
    /// A hedge.
    Green = 2,
}

impl FenceColour {
    /// The colour that a word names.
    pub const fn from_word(word: u16) -> Option<Self> {
        match word {
            0 => Some(Self::Brown),
            1 => Some(Self::Grey),
            2 => Some(Self::Green),
            _ => None,
        }
    }
}

/// A chain of opaque upright panels with no thickness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fence<'a> {
    /// The colour of every panel.
    pub colour: FenceColour,
    /// The height of every panel.
    pub height: Height,
    /// The foot of each post.
    pub posts: Records<'a, Xyz>,
}

/// What is the same all along a river or trench.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CompoundProfile {
    /// The banks or walls.
    pub wall: GroundType,
    /// The bed or floor.
    pub bottom: GroundType,
    /// From the surface plane down to the bottom.
    pub bottom_depth: Height,
    /// From the bottom up to the water's surface; zero in a trench.
    pub water_depth: Height,
}

/// A river or trench, sunk below the surface plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Compound<'a> {
    /// Its surfaces and depths.
    pub profile: CompoundProfile,
    /// Six lines of equally many points, from left to right: top of the wall, water level, corner
    /// of the bottom; then corner, water level, top.
    pub lines: [Records<'a, Xy>; 6],
}

/// A polygon on one hill, with a ground type of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SphericalPatch<'a> {
    /// What is inside.
    pub ground: GroundType,
    /// The corners, clockwise; the last repeats the first.
    pub vertices: Records<'a, Xyz>,
}

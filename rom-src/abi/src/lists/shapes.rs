//! The names of what the expander can draw. The templates themselves are in its microcode.

use crate::units::Angle;

/// The look of a [`Feature`](super::Feature). Its top two bits say how early it turns from icon to
/// polygons: at 10.5 pixels high, or a half, a quarter or an eighth of that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape(pub u8);

impl Shape {
    /// A round-topped tree.
    pub const BROADLEAF: Self = Self(0);
    /// A pointed tree.
    pub const CONIFER: Self = Self(1);
    /// A tall, narrow tree.
    pub const POPLAR: Self = Self(2);
    /// A bush.
    pub const BUSH: Self = Self(3);
    /// A boulder.
    pub const ROCK: Self = Self(4);
    /// A spot on the ground. Its size is its width: centre it on the ground, and make it 2.
    pub const TEXTURE_POINT: Self = Self(5);
    /// A silo, 0.4 of its height across.
    pub const SILO: Self = Self(32);
    /// The first of the buildings, whose ridge runs north.
    pub const BUILDING: Self = Self(64);
    /// Headings that a building can have in half a turn.
    pub const BUILDING_HEADINGS: u8 = 32;

    /// A building, 1.8 times its height long and 1.2 wide, with its ridge along `heading`.
    pub const fn building(heading: Angle) -> Self {
        let step = (heading.0.wrapping_add(0x200) >> 10) as u8;
        Self(Self::BUILDING.0 + step % Self::BUILDING_HEADINGS)
    }
}

/// The look of an [`Upright`](super::Upright) or a [`Figure`](super::Figure).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Template(pub u16);

impl Template {
    /// A flat cloud, spanning -1 to 1 in X and 0 to 1 in Z, to be seen from -Y.
    pub const CLOUD: Self = Self(8);
    /// A flat, round puff spanning -1 to 1 in X and Z, to be seen from -Y. Its tint is its shade.
    pub const PUFF: Self = Self(9);
    pub(super) const FIRST_TANK_PART: u16 = 10;
    pub(super) const HILL: u16 = 0x4000;
}

/// The outline of a distant hill, for an [`Upright`](super::Upright) whose origin is the centre of
/// the hill's foot, whose Y axis is the foot's radius pointing away from the eye, whose height is
/// the hill's and whose tint is its shade. It takes the hill for a paraboloid, far from the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HillOutline {
    /// Where the line of sight grazes the hill, in quarters of the radius beyond its centre: from
    /// -1 to 3, or 4 if the whole foot is in sight.
    pub crest: i8,
    /// The skyline has twelve sides divided by this: 1, 2, 3, 4 or 6. With n sides, it is out by
    /// its height over n².
    pub crest_stride: u8,
    /// Likewise for the near side of the foot; 12 makes it one straight line.
    pub foot_stride: u8,
}

impl HillOutline {
    /// The template that draws it.
    pub const fn template(self) -> Template {
        let strides = (self.crest_stride as u16) << 4 | self.foot_stride as u16;
        Template(Template::HILL | ((self.crest + 1) as u16) << 8 | strides)
    }
}

/// The wooded cap of a [`HillOutline`]: a smaller hill with the same summit, painted just after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wood {
    /// Its radius in 128ths of the hill's, from 1 to 127. Its share of the height is the square.
    pub width: u8,
    /// Its own outline.
    pub outline: HillOutline,
    /// The step of haze of its shade of forest.
    pub haze: u8,
    /// Whether the near half of its foot is then painted in the hill's shade, as seen from below.
    pub has_lip: bool,
}

impl Wood {
    pub(super) const CAP: u16 = 0x2000;
    pub(super) const LIP: u16 = 0x0800;
    pub(super) const WIDTH_SHIFT: u32 = 8;

    /// Adds it to the record of its hill's [`Upright`](super::Upright).
    #[inline]
    pub const fn add_to(self, hill: &mut [u32; 6]) {
        // The haze goes in the two bits that an outline's template has to spare, 7 and 12.
        let HillOutline { crest, crest_stride, foot_stride } = self.outline;
        let strides = (self.haze as u16 & 1) << 7 | (crest_stride as u16) << 4 | foot_stride as u16;
        let kind = Template::HILL | Self::CAP | if self.has_lip { Self::LIP } else { 0 };
        hill[1] |= (self.width as u32) << Self::WIDTH_SHIFT;
        hill[5] |=
            (kind | (self.haze as u16 & 2) << 11 | ((crest + 1) as u16) << 8 | strides) as u32;
    }
}

/// The three [`Figure`](super::Figure)s of a tank, and how they fit together. Lengths are in
/// centimetres. Each part's axes are [`Self::AXIS`] long, and its tint is its haze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TankModel {
    /// The hull, whose origin is on the ground under the turret's pivot.
    pub hull: Template,
    /// The turret, whose origin is its pivot on the deck.
    pub turret: Template,
    /// The barrel, whose origin is the trunnion, at the turret's front.
    pub barrel: Template,
    /// The height of the deck.
    pub deck: i16,
    /// The trunnion, ahead of and above the turret's origin.
    pub trunnion: [i16; 2],
}

impl TankModel {
    /// The length of each axis.
    pub const AXIS: i16 = 800;
    /// A radius that holds any part.
    pub const RADIUS: i16 = 490;
    /// The M1 Abrams.
    pub const M1: Self = Self::numbered(0, 150, [170, 42]);
    /// The T-72.
    pub const T72: Self = Self::numbered(1, 140, [120, 34]);
    /// A supply truck: its chassis, its body and its cab.
    pub const SUPPLY: Self = Self::numbered(2, 110, [170, 0]);
    /// A repair vehicle: its hull, its cabin and its boom.
    pub const REPAIR: Self = Self::numbered(3, 150, [150, 60]);

    const fn numbered(number: u16, deck: i16, trunnion: [i16; 2]) -> Self {
        let first = Template::FIRST_TANK_PART + 3 * number;
        Self {
            hull: Template(first),
            turret: Template(first + 1),
            barrel: Template(first + 2),
            deck,
            trunnion,
        }
    }
}

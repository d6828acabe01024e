//! The kinds that the reference paints, and what the station's shades say about them.

use simnet83_abi::lists::shade;
use simnet83_abi::terrain::GroundType;

/// What a pixel belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Sky,
    Plain,
    Hill,
    TreeLine,
    Patch,
    Tree,
    Bush,
    Rock,
    Building,
    Silo,
    Cloud,
    Fence,
    Pond,
    Field,
    Road,
    Stream,
    River,
    Trench,
    Tank,
}

impl Kind {
    pub(super) const ALL: [Self; 19] = {
        use Kind::*;
        [
            Sky, Plain, Hill, TreeLine, Patch, Tree, Bush, Rock, Building, Silo, Cloud, Fence,
            Pond, Field, Road, Stream, River, Trench, Tank,
        ]
    };

    /// Those that an exercise can have or leave out.
    pub(super) fn features() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().skip(Self::Hill as usize)
    }

    /// Whether it lies in the plain or below, so that it can hide nothing that stands.
    pub(super) fn is_level(self) -> bool {
        use Kind::*;
        matches!(self, Plain | Pond | Field | Road | Stream | River | Trench)
    }

    /// Every surface that it can have.
    pub(super) fn surfaces(self) -> Surfaces {
        let of =
            |grounds: &[GroundType]| grounds.iter().copied().map(Surfaces::of_ground).collect();
        match self {
            Self::Pond | Self::Stream => of(&[GroundType::Water]),
            Self::Field | Self::Patch => of(&[GroundType::Dirt, GroundType::Grass]),
            Self::Road => of(&[GroundType::Road, GroundType::Dirt]),
            Self::River => of(&[GroundType::Water, GroundType::Dirt]),
            Self::Trench => of(&[GroundType::Dirt]),
            own => Surfaces::of(own),
        }
    }
}

/// A set of surfaces, which is all that a shade can tell. A pond, a stream and a river share the
/// surface of water, and so for each ground type; every other kind has one of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Surfaces(u32);

impl Surfaces {
    pub(super) const NONE: Self = Self(0);

    pub(super) const fn of(kind: Kind) -> Self {
        Self(1 << kind as u32)
    }

    const fn of_ground(ground: GroundType) -> Self {
        Self(1 << (Kind::ALL.len() as u32 + ground as u32))
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<Self> for Surfaces {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        Self(sets.into_iter().fold(0, |all, set| all | set.0))
    }
}

/// What the reference puts in a pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Paint {
    pub(super) kind: Kind,
    pub(super) surface: Surfaces,
}

impl Paint {
    pub(super) const fn of(kind: Kind) -> Self {
        Self { kind, surface: Surfaces::of(kind) }
    }

    pub(super) const fn ground(kind: Kind, ground: GroundType) -> Self {
        Self { kind, surface: Surfaces::of_ground(ground) }
    }
}

/// The colour number that screens are wiped with. The station never paints it.
pub(super) const UNPAINTED: u8 = shade::SKY - 1;

/// What a colour number means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// One of these surfaces.
    Shows(Surfaces),
    /// Less than half of the pixel is tank, and the shade does not say what the rest is.
    Fringe,
    /// A texture point or the reticle, which the terrain does not have.
    Mark,
    /// Nor has it dust, which may fill a view.
    Dust,
    /// Nothing that the station should leave on a screen.
    Unpainted,
}

impl Meaning {
    pub(super) fn of_every_shade() -> [Self; 256] {
        let shows = |kind| Self::Shows(Surfaces::of(kind));
        let mut meanings = [Self::Unpainted; 256];
        let mut set = |first: u8, count: u8, meaning| {
            meanings[usize::from(first)..][..usize::from(count)].fill(meaning);
        };
        set(shade::BLACK, 1, Self::Mark);
        set(shade::SKY, shade::BANDS, shows(Kind::Sky));
        set(shade::GROUND, shade::BANDS, shows(Kind::Plain));
        set(shade::HILL, shade::HILL_TONES * shade::BANDS, shows(Kind::Hill));
        for &(name, first) in shade::MATERIALS {
            set(first, shade::HAZES, Self::of_material(name));
        }
        for blend in shade::BLEND..=u8::MAX {
            set(
                blend,
                1,
                if shade::coverage(blend) < 4 { Self::Fringe } else { shows(Kind::Tank) },
            );
        }
        meanings
    }

    fn of_material(name: &str) -> Self {
        let shows = |kind| Self::Shows(Surfaces::of(kind));
        let ground = |ground| Self::Shows(Surfaces::of_ground(ground));
        match name.split('_').next().unwrap_or(name) {
            "LEAVES" | "NEEDLES" | "TRUNK" => shows(Kind::Tree),
            "BUSH" => shows(Kind::Bush),
            "ROCK" => shows(Kind::Rock),
            "WALL" | "ROOF" => shows(Kind::Building),
            "SILO" => shows(Kind::Silo),
            "TANK" | "TRACK" => shows(Kind::Tank),
            "CLOUD" => shows(Kind::Cloud),
            "FOREST" => shows(Kind::TreeLine),
            "FENCE" | "HEDGE" => shows(Kind::Fence),
            "GRASS" => ground(GroundType::Grass),
            "WATER" => ground(GroundType::Water),
            "DIRT" => ground(GroundType::Dirt),
            "ROAD" => ground(GroundType::Road),
            "TUFT" => Self::Mark,
            "DUST" => Self::Dust,
            _ => panic!("the material {name} needs a meaning"),
        }
    }

    /// The surfaces that can be seen in the pixel.
    pub(super) fn shows(self) -> Surfaces {
        match self {
            Self::Shows(surfaces) => surfaces,
            Self::Fringe => Surfaces::of(Kind::Tank),
            Self::Mark | Self::Dust | Self::Unpainted => Surfaces::NONE,
        }
    }
}

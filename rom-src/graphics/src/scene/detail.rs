//! What a level means for each crew member: how much nearer each kind of thing must be to show.

use simnet83_abi::disk::SceneManagement;

use super::Level;

/// The factor by which switching distances are divided, in sixteenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coarseness(pub(crate) u16);

impl Coarseness {
    pub(crate) const NONE: Self = Self(16);
    /// It doubles in twelve steps, up to 32 times.
    const STEPS: u16 = 60;

    fn after(steps: u16) -> Self {
        const OCTAVE: [u16; 12] = [256, 271, 287, 304, 323, 342, 362, 384, 406, 431, 456, 483];
        let steps = steps.min(Self::STEPS);
        Self((OCTAVE[usize::from(steps % 12)] << (steps / 12)) >> 4)
    }

    /// A switching distance, brought in.
    #[inline]
    pub(crate) fn shorten(self, distance: u16) -> u16 {
        simnet83_fixed::divu(u32::from(distance) << 4, self.0).quotient
    }
}

/// One value for each kind of thing that can be shed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kinds<T> {
    /// Whatever stands within 200 m.
    pub(crate) obstacles: T,
    /// Trees, bushes and rocks beyond that.
    pub(crate) cover: T,
    /// Buildings and silos.
    pub(crate) landmarks: T,
    pub(crate) hills: T,
    /// Roads, water, fields and the like.
    pub(crate) ground: T,
    pub(crate) texture: T,
}

pub(crate) type Detail = Kinds<Coarseness>;

/// How much each kind matters to the driver, to the commander and loader, and to the gunner, from
/// 0 to 15. A kind is left alone until the level passes its importance.
const IMPORTANCE: [Kinds<u16>; 3] = [
    Kinds { obstacles: 15, cover: 0, landmarks: 0, hills: 6, ground: 9, texture: 12 },
    Kinds { obstacles: 15, cover: 5, landmarks: 13, hills: 6, ground: 2, texture: 0 },
    Kinds { obstacles: 15, cover: 5, landmarks: 13, hills: 7, ground: 0, texture: 0 },
];
const LEVELS_AN_IMPORTANCE: u16 = 3;

impl Level {
    /// The level at which everything is as coarse as it can be.
    pub(crate) const fn highest(mode: SceneManagement) -> Self {
        Self(match mode {
            SceneManagement::Off => 0,
            SceneManagement::Uniform => Coarseness::STEPS,
            SceneManagement::Selective => Coarseness::STEPS + 15 * LEVELS_AN_IMPORTANCE,
        })
    }
}

impl Detail {
    pub(crate) const FULL: Self = {
        let none = Coarseness::NONE;
        Self {
            obstacles: none,
            cover: none,
            landmarks: none,
            hills: none,
            ground: none,
            texture: none,
        }
    };

    /// For the driver's seat, the commander's and the gunner's.
    #[inline(never)]
    pub(crate) fn of_seats(mode: SceneManagement, level: Level) -> [Self; 3] {
        let weight = if mode == SceneManagement::Selective { LEVELS_AN_IMPORTANCE } else { 0 };
        let judge =
            |importance: u16| Coarseness::after(level.0.saturating_sub(weight * importance));
        IMPORTANCE.map(|task| Self {
            obstacles: judge(task.obstacles),
            cover: judge(task.cover),
            landmarks: judge(task.landmarks),
            hills: judge(task.hills),
            ground: judge(task.ground),
            texture: judge(task.texture),
        })
    }
}

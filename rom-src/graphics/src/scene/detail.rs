//! What a level means for each crew member: how much nearer each kind of thing must be to show.

use simnet83_abi::disk::SceneManagement;

use super::{Level, Stages};

/// The factor by which switching distances are divided, in sixteenths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coarseness(pub(crate) u16);

impl Coarseness {
    pub(crate) const NONE: Self = Self(16);
    /// It doubles in twelve steps, up to 32 times.
    const STEPS: u16 = 60;

    #[inline(never)]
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
    /// How closely the outlines of hills and the banks of rivers are followed.
    pub(crate) shapes: T,
    /// Roads, water, fields and the like.
    pub(crate) ground: T,
    pub(crate) texture: T,
    pub(crate) clouds: T,
}

pub(crate) type Detail = Kinds<Coarseness>;

/// How much each kind matters to a crew member's task, from 0 to 15. A kind is left alone until the
/// level passes its importance. The vision blocks share one list of hills, ground and clouds, so the
/// driver and the commander must agree on those.
type Task = Kinds<u16>;

const DRIVING: Task = Task { cover: 0, landmarks: 0, texture: 12, ..COMMANDING };
/// The loader's too.
const COMMANDING: Task = Task {
    obstacles: 15,
    cover: 5,
    landmarks: 13,
    hills: 7,
    shapes: 2,
    ground: 4,
    texture: 0,
    clouds: 0,
};
/// Its cover goes with theirs: the gunsight can reuse only those kept rows that are whole.
const GUNNERY: Task = Task { landmarks: 12, hills: 7, shapes: 6, ground: 0, ..COMMANDING };

const LEVELS_AN_IMPORTANCE: u16 = 3;
/// Half the distance leaves a quarter of the features, which fit at any density that memory holds.
const STEPS_TO_FIT: u16 = 12;

/// The levels for which each point of importance spares a thing.
fn weight(mode: SceneManagement) -> u16 {
    if mode == SceneManagement::Selective { LEVELS_AN_IMPORTANCE } else { 0 }
}

impl Level {
    /// The level at which everything is as coarse as it can be.
    pub(super) fn highest(mode: SceneManagement) -> Self {
        Self(if mode == SceneManagement::Off { 0 } else { Coarseness::STEPS + 15 * weight(mode) })
    }
}

impl Stages<Level> {
    /// The level for the features that the MA1024 keeps. Thinning those relieves the 68000 only
    /// until they all fit there.
    pub(super) fn of_kept(self, mode: SceneManagement) -> Level {
        self.painting.max(self.listing.min(Level(weight(mode) * COMMANDING.cover + STEPS_TO_FIT)))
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
            shapes: none,
            ground: none,
            texture: none,
            clouds: none,
        }
    };

    /// For the driver's seat, the commander's and the gunner's.
    #[inline(never)]
    pub(crate) fn of_seats(mode: SceneManagement, levels: Stages<Level>) -> [Self; 3] {
        let at = |Level(level), importance: u16| {
            Coarseness::after(level.saturating_sub(weight(mode) * importance))
        };
        let (kept, greater) = (levels.of_kept(mode), levels.listing.max(levels.painting));
        let judge = |task: &Task, standing: Level| Self {
            obstacles: at(standing, task.obstacles),
            // Cover is the bulk of the load, so its distance is halved before anything is spared.
            cover: at(standing, task.cover).max(Coarseness::after(standing.0.min(STEPS_TO_FIT))),
            landmarks: at(standing, task.landmarks),
            hills: at(greater, task.hills),
            shapes: at(greater, task.shapes),
            ground: at(greater, task.ground),
            texture: at(greater, task.texture),
            clouds: at(greater, task.clouds),
        };
        [judge(&DRIVING, kept), judge(&COMMANDING, kept), judge(&GUNNERY, greater)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn painting(mode: SceneManagement, level: Level) -> [Detail; 3] {
        Detail::of_seats(mode, Stages { listing: Level(0), painting: level })
    }

    #[test]
    fn twelve_levels_of_uniform_halve_every_distance_for_everyone() {
        let [driver, commander, gunner] = painting(SceneManagement::Uniform, Level(12));
        assert_eq!([commander, gunner], [driver; 2]);
        let Kinds { obstacles, cover, landmarks, hills, shapes, ground, texture, clouds } = driver;
        let kinds = [obstacles, cover, landmarks, hills, shapes, ground, texture, clouds];
        assert_eq!(kinds.map(|kind| kind.shorten(1000)), [500; 8]);
    }

    #[test]
    fn selective_spares_each_task_its_own_things_until_nothing_else_is_left() {
        let [driver, commander, gunner] = painting(SceneManagement::Selective, Level(36));
        let spared = [driver.obstacles, driver.texture, commander.landmarks, gunner.landmarks];
        assert_eq!(spared, [Coarseness::NONE; 4]);
        let shed = [driver.landmarks, commander.texture, commander.clouds, gunner.ground];
        assert_eq!(shed.map(|kind| kind.shorten(800)), [100; 4]);

        let barest = |mode| painting(mode, Level::highest(mode));
        assert_eq!(barest(SceneManagement::Selective), barest(SceneManagement::Uniform));
    }
}

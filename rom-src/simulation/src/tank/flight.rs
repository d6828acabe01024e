//! One round, from the muzzle to whatever it meets first.
//!
//! Vehicles are met as it flies. The terrain's answer may come later, so nothing is hit until it has.

use simnet83_abi::battle::{Round, Thing};
use simnet83_abi::surroundings::{Obstruction, Path};

use super::World;
use super::ballistics::{TICK, Trajectory};
use super::targets::{self, Target};

/// A vehicle can come this much nearer in a tick, in fine steps.
const CLOSING: i32 = 200;

/// Hatches, skirts and stowage stand 20 cm out from a vehicle's own figures.
const FITTINGS: i32 = 34;

pub(super) struct Flight {
    pub(super) round: Round,
    trajectory: Trajectory,
    time: i32,
    pub(super) along: i32,
    met: Option<Target>,
}

/// Where a path ends.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub(super) thing: Thing,
    pub(super) along: i32,
    pub(super) target: Option<Target>,
}

impl End {
    /// The nearer of what the terrain and the vehicles put in a path's way, once the first is known.
    pub(super) fn of(path: &Path, passive: Obstruction, target: Option<Target>) -> Option<Self> {
        let along = if passive.thing == Thing::Nothing { path.length() } else { passive.along };
        (passive.serial == path.serial).then(|| {
            match target.filter(|target| target.along < along) {
                Some(first) => Self { thing: Thing::Vehicle, along: first.along, target },
                None => Self { thing: passive.thing, along, target: None },
            }
        })
    }
}

impl Flight {
    pub(super) fn new(round: Round, trajectory: Trajectory) -> Self {
        Self { round, trajectory, time: 0, along: 0, met: None }
    }

    /// Flies for a tick, and returns the end if that has come.
    #[inline(never)]
    pub(super) fn step(&mut self, path: &Path, passive: Obstruction, world: &World) -> Option<End> {
        if self.met.is_none() && self.along < path.length() {
            self.time += TICK;
            let from = core::mem::replace(&mut self.along, self.trajectory.reached(self.time));
            self.met =
                targets::first(path, (from - CLOSING).max(0)..self.along, |_| FITTINGS, world);
        }
        End::of(path, passive, self.met).filter(|end| self.met.is_some() || self.along >= end.along)
    }
}

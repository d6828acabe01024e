//! Scene management, which the 1983 design lacks: gives up detail to keep frames on time.
//!
//! It is after Newhard and Nicol, "Selective Scene Management in Flight Simulator Visual Systems".
//! A controller turns measured load into a level, and the level into each crew member's
//! [`Detail`]. Tanks, their dust, the reticle, and the sky and ground take no notice of it.

mod controller;
mod detail;

use simnet83_abi::disk::SceneManagement;

use controller::Controller;
pub(crate) use controller::{Level, Load};
pub(crate) use detail::{Coarseness, Detail};

pub(crate) struct Scene {
    pub(crate) mode: SceneManagement,
    pub(crate) level: Level,
    controller: Controller,
}

impl Scene {
    pub(crate) const UNMANAGED: Self =
        Self { mode: SceneManagement::Off, level: Level(0), controller: Controller::RELAXED };

    pub(crate) fn is_managed(&self) -> bool {
        self.mode != SceneManagement::Off
    }

    /// Takes one frame's load, and sets the next frame's level.
    pub(crate) fn observe(&mut self, load: Load) {
        self.level = self.controller.observe(load, Level::highest(self.mode));
    }

    /// For the driver's seat, the commander's and the gunner's.
    pub(crate) fn details(&self) -> [Detail; 3] {
        if self.level == Level(0) {
            [Detail::FULL; 3]
        } else {
            Detail::of_seats(self.mode, self.level)
        }
    }
}

//! What a tank's crew hears.

use simnet83_machine::{Event, EventKind};
use simnet83_sound::{Cue, Drone};

use super::{Session, station_of};

impl Session {
    /// The present level of each of a tank's lasting noises.
    pub fn drones(&self, tank: usize) -> [Cue; Drone::ALL.len()] {
        Drone::ALL.map(|drone| Cue::Level(drone, self.indicator(tank, drone.indicator())))
    }

    /// What one of a [step](Self::step)'s events does to a tank's sound.
    pub fn cue(tank: usize, event: &Event) -> Option<Cue> {
        let EventKind::Indicator { panel, code, value } = event.kind else { return None };
        Cue::of(panel, code, value).filter(|_| event.station == station_of(tank))
    }
}

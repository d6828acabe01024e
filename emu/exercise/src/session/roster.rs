//! Who takes part, and where they are.

use simnet83_abi::command::Command;
use simnet83_abi::disk::Side;
use simnet83_machine::Time;

use super::Session;
use crate::Pose;
use crate::units::{degrees, metres};

/// The cable is taken to have finished with the terrain when it has carried none for so long.
const LULL: Time = Time::from_millis(2_000);

/// One tank of an exercise.
#[derive(Clone, Debug, PartialEq)]
pub struct Participant {
    /// Its name.
    pub name: String,
    /// Whom it fights for.
    pub side: Side,
    /// Without displays it shows no frames, so its pose stays as the exercise file gave it.
    pub has_displays: bool,
    /// As of its last frame, or else where it began.
    pub pose: Pose,
}

impl Session {
    /// Every tank, in the exercise's order.
    pub fn participants(&self) -> Vec<Participant> {
        let tanks = self.tanks().iter().enumerate().map(|(index, tank)| {
            let [x, y] = tank.position.map(metres);
            let (heading, turret) = (degrees(tank.heading), degrees(tank.turret));
            let first = Pose { x, y, heading, turret, ..Pose::default() };
            Participant {
                name: tank.name.clone(),
                side: tank.side,
                has_displays: tank.displays,
                pose: self.frames(index).next_back().map_or(first, |frame| frame.pose),
            }
        });
        tanks.collect()
    }

    /// Whether the stations have nothing to do until someone at the terminal gives Start.
    pub fn awaits_gamesmaster(&self) -> bool {
        self.log.start.is_none()
            && !self.opening_gives_start()
            && self.now() > self.log.terrain_last_sent + LULL
    }

    /// Whether the exercise starts with nobody at the terminal.
    pub fn opening_gives_start(&self) -> bool {
        let opening = &self.inputs.exercise.scenario.support.opening;
        opening.iter().any(|line| Command::read(line) == Ok(Command::Start))
    }
}

//! Two ways of taking the stations from one meeting to the next, with one result.

mod fast;
mod reference;

use simnet83_adage::{Scheduler, Time};

use crate::Disk;
use crate::game_station::Surroundings;
use crate::hardware::Parts;
use crate::site::Site;

/// Runs the stations towards the line boundary `goal`, and says when they must next meet.
pub(crate) fn run_to_meeting(
    site: &mut Site,
    goal: Time,
    around: Surroundings,
    parts: &Parts,
    disk: &mut dyn Disk,
) -> Time {
    match around.scheduler {
        Scheduler::Fast => fast::run(site, goal, around, parts, disk),
        Scheduler::Reference => reference::run_line(site, around, parts, disk),
    }
}

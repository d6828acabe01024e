//! The answer to `status`: one line for a station.

use core::fmt;

use simnet83_abi::battle::{Stores, System};
use simnet83_abi::messages::{Condition, Stage};

use super::measure::to_metres;
use super::roster::{Entry, Standing};

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.standing {
            Standing::Failed(test) => {
                return write!(f, "left out: failed its self-test ({})", test.name());
            }
            Standing::Unheard => "not yet heard",
            Standing::Missing => "left out: does not answer",
            Standing::At(Stage::Tested, _) => "waiting to be loaded",
            Standing::At(Stage::Loading, _) => "loading",
            Standing::At(_, run) if run.is_running() => "running",
            Standing::At(..) => "ready",
        })?;
        if let Some(vehicle) = &self.vehicle {
            write!(f, " at {} {}", to_metres(vehicle.pose.x), to_metres(vehicle.pose.y))?;
        }
        let Some(Condition { stores: Stores { fuel, rounds: [sabot, heat] }, damage, .. }) =
            self.condition
        else {
            return Ok(());
        };
        if damage.is_total() {
            return f.write_str(", destroyed");
        }
        write!(f, ", {} litres, {sabot} sabot, {heat} HEAT", fuel / 10)?;
        let mut broken = System::ALL.into_iter().filter(|&system| damage.has(system));
        broken.try_for_each(|system| write!(f, ", no {}", system.name()))
    }
}

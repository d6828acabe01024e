//! `simnet83 budget`: does the machine keep up, and where does each frame's time go?

mod spread;
mod steps;
mod tank;
mod text;
mod worst;

use std::path::{Path, PathBuf};

use serde::Serialize;
use simnet83_exercise::bundled::REPORT_LOAD;
use simnet83_exercise::{Progress, RunOptions, Summary};

use crate::profile::{self, run_profiled};
use tank::TankBudget;

const FORMAT: u32 = 1;

/// A judged run. It displays as tables and a verdict.
#[derive(Clone, Debug, Serialize)]
pub struct Budget {
    format: u32,
    title: String,
    roms: String,
    hardware: String,
    limit_ms: Option<f64>,
    holds: bool,
    /// Why it does not hold, in sentences.
    failures: Vec<String>,
    /// Those with displays.
    tanks: Vec<TankBudget>,
}

/// Why there is no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The run failed, or its profile cannot be written.
    #[error(transparent)]
    Run(#[from] profile::Error),
    /// There is nothing to judge.
    #[error(
        "no frame was shown, so there is none to judge; run for longer, or give a tank displays"
    )]
    NoFrames,
}

/// Runs an exercise, by default the report's load, and judges its frames. With `limit_ms`, no
/// processor may be busy for longer on any frame.
pub fn budget(
    options: &RunOptions,
    limit_ms: Option<f64>,
    profile_in: Option<&Path>,
    report: &mut dyn FnMut(Progress),
) -> Result<Budget, Error> {
    let mut options = options.clone();
    options.sources.exercise.get_or_insert_with(|| PathBuf::from(REPORT_LOAD));
    Budget::of(run_profiled(&options, profile_in, report)?, limit_ms)
}

impl Budget {
    fn of(Summary { record, books, .. }: Summary, limit_ms: Option<f64>) -> Result<Self, Error> {
        let (mut tanks, mut failures) = (Vec::new(), Vec::new());
        for tank in &record.tanks {
            let judged = TankBudget::of(tank);
            failures.extend(judged.iter().flat_map(|judged| judged.failures(limit_ms)));
            tanks.extend(judged);
        }
        // A frame that never comes is in no record.
        let overdue = books.stations.iter().filter(|station| station.overdue);
        failures.extend(overdue.filter_map(|station| {
            Some(format!("{}: a frame was overdue when the run ended.", station.tank.as_ref()?))
        }));
        if tanks.is_empty() && failures.is_empty() {
            return Err(Error::NoFrames);
        }
        let (title, roms, hardware) = (record.title, record.roms, record.hardware);
        let holds = failures.is_empty();
        Ok(Self { format: FORMAT, title, roms, hardware, limit_ms, holds, failures, tanks })
    }

    /// Whether no frame was late, nothing was dropped, and no processor passed the limit.
    pub fn holds(&self) -> bool {
        self.holds
    }

    /// The same as JSON.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}

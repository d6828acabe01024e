//! One judged run for each value, side by side on the host's cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use simnet83_exercise::{Error as RunError, RunOptions, run};

use super::{Error, Options};
use crate::budget::{Budget, Headline};

#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) value: String,
    pub(super) holds: bool,
    /// Why it does not.
    pub(super) causes: Vec<String>,
    /// None if no frame was shown, or the guest failed.
    pub(super) headline: Option<Headline>,
}

pub(super) fn run_options(options: &Options, value: &str) -> Result<RunOptions, Error> {
    let mut sources = options.sources.clone();
    sources.settings.push(options.vary.setting(value)?);
    let interrupt = options.interrupt.clone();
    Ok(RunOptions { sources, goal: options.goal, interrupt, ..RunOptions::default() })
}

/// The trials, in the order of their values. `report` hears how many have ended.
pub(super) fn try_all(
    options: &Options,
    values: &[String],
    report: &mut dyn FnMut(usize),
) -> Result<Vec<Trial>, Error> {
    let cores = options.threads.or(thread::available_parallelism().ok()).map_or(1, usize::from);
    let (next, (sender, ended)) = (AtomicUsize::new(0), mpsc::channel());
    let mut trials = Vec::new();
    thread::scope(|scope| {
        let work = |sender: mpsc::Sender<_>| loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(value) = values.get(index) else { return };
            let trial = try_one(options, value);
            if trial.is_err() {
                next.store(values.len(), Ordering::Relaxed);
            }
            let _ = sender.send((index, trial));
        };
        for sender in vec![sender; cores.min(values.len())] {
            scope.spawn(move || work(sender));
        }
        for trial in ended {
            trials.push(trial);
            report(trials.len());
        }
    });
    trials.sort_by_key(|(index, _)| *index);
    trials.into_iter().map(|(_, trial)| trial).collect()
}

fn try_one(options: &Options, value: &str) -> Result<Trial, Error> {
    let (ran, value) = (run(&run_options(options, value)?, &mut |_| {}), value.into());
    let judged = match ran {
        Err(RunError::Guest(cause)) => Err(cause),
        ran => Budget::of(&ran?, options.limit_ms).map_err(|error| error.to_string()),
    };
    Ok(match judged {
        Ok(budget) => {
            let (holds, headline) = (budget.holds(), budget.headline());
            Trial { value, holds, causes: budget.failures, headline }
        }
        // A design that shows nothing has missed its budget, and the other values still count.
        Err(cause) => Trial { value, holds: false, causes: vec![cause], headline: None },
    })
}

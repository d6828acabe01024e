//! An Adage's recent past: copies of it at the last few swaps, and what its host did since.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use simnet83_adage::{Adage, HostAccess, Scheduler, Time};

/// A frame is begun after the second swap before its own.
const STRETCHES_KEPT: usize = 3;
/// A stretch ends after this even without a swap, which bounds the log and the time to replay it.
const LONGEST_STRETCH: Time = Time::from_millis(1000);

#[derive(Clone)]
struct Stretch {
    start: Arc<Adage>,
    frames_shown: u64,
    accesses: Vec<HostAccess>,
}

/// Enough to draw again the frame on the screens, and all since. It is cheap to clone.
#[derive(Clone)]
pub struct Replay {
    stretches: VecDeque<Stretch>,
}

impl Replay {
    pub(super) fn new(adage: &Adage, frames_shown: u64) -> Self {
        let start = Arc::new(adage.clone());
        Self { stretches: [Stretch { start, frames_shown, accesses: Vec::new() }].into() }
    }

    pub(super) fn follow(&mut self, adage: &mut Adage, frames_shown: u64) {
        let Some(last) = self.stretches.back_mut() else { return };
        last.accesses.extend(adage.take_host_log());
        if last.frames_shown != frames_shown || adage.now() - last.start.now() > LONGEST_STRETCH {
            if self.stretches.len() == STRETCHES_KEPT {
                self.stretches.pop_front();
            }
            self.stretches.append(&mut Self::new(adage, frames_shown).stretches);
        }
    }

    /// Runs the past again up to a time, tracing what the engines read from these banks.
    pub fn trace(&self, until: Time, input_banks: Range<u32>) -> Adage {
        let mut adage = Adage::clone(&self.stretches[0].start);
        adage.start_tracing(input_banks);
        let accesses = self.stretches.iter().flat_map(|stretch| &stretch.accesses);
        for &access in accesses.take_while(|access| access.at < until) {
            run_to(&mut adage, access.at);
            adage.repeat(access);
        }
        run_to(&mut adage, until);
        adage
    }
}

/// Drops events as it goes: nobody is listening, and microcode may make any number.
fn run_to(adage: &mut Adage, time: Time) {
    while adage.now() < time {
        adage.run_until(time.min(Time::of_field(adage.now().field() + 1)), Scheduler::Fast);
        adage.take_events();
    }
}

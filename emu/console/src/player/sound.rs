//! Live sound. Samples are made as the device asks, from the latest cues, so there is no buffer to
//! run dry and neither side ever waits for the other.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU32};

use simnet83_abi::panel::Noise;
use simnet83_sound::{Cue, Drone, Synthesiser};

/// Sound fades in and out over so many seconds, to avoid a click.
const FADE: f32 = 0.01;
/// More than any [`Noise`]'s value.
const NOISE_VALUES: usize = 16;

#[derive(Default)]
pub(super) struct Cues {
    is_audible: AtomicBool,
    levels: [AtomicU8; Drone::ALL.len()],
    /// How often each noise has been made, by its value.
    strikes: [AtomicU32; NOISE_VALUES],
}

impl Cues {
    pub(super) fn set_audible(&self, is_audible: bool) {
        self.is_audible.store(is_audible, Relaxed);
    }

    pub(super) fn give(&self, cue: Cue) {
        match cue {
            Cue::Level(drone, level) => self.levels[drone as usize].store(level, Relaxed),
            Cue::Strike(noise) => _ = self.strikes[noise as usize].fetch_add(1, Relaxed),
        }
    }
}

/// A source of samples, which is silent unless the exercise is running.
pub struct Sound {
    cues: Arc<Cues>,
    strikes_heard: [u32; NOISE_VALUES],
    synthesiser: Synthesiser,
    gain: f32,
}

impl Sound {
    pub(super) fn new(cues: Arc<Cues>) -> Self {
        let strikes_heard = cues.strikes.each_ref().map(|count| count.load(Relaxed));
        Self { cues, strikes_heard, synthesiser: Synthesiser::new(1), gain: 0.0 }
    }

    /// Fills the whole of a device's buffer, at `rate` samples a second for each of its
    /// interleaved `channels`. It neither blocks nor allocates.
    pub fn fill(&mut self, buffer: &mut [f32], rate: u32, channels: usize) {
        self.synthesiser.set_rate(rate);
        self.take_cues();
        let fade = if self.cues.is_audible.load(Relaxed) { FADE } else { -FADE };
        let change = 1.0 / (fade * rate as f32);
        for samples in buffer.chunks_mut(channels.max(1)) {
            self.gain = (self.gain + change).clamp(0.0, 1.0);
            samples.fill(self.gain * self.synthesiser.sample());
        }
    }

    fn take_cues(&mut self) {
        for (drone, level) in Drone::ALL.into_iter().zip(&self.cues.levels) {
            self.synthesiser.cue(Cue::Level(drone, level.load(Relaxed)));
        }
        for ((value, count), heard) in (0..).zip(&self.cues.strikes).zip(&mut self.strikes_heard) {
            let count = count.load(Relaxed);
            if std::mem::replace(heard, count) != count
                && let Some(noise) = Noise::with_value(value)
            {
                self.synthesiser.cue(Cue::Strike(noise));
            }
        }
    }
}

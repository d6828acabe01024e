//! Mixes the drones and the strikes.

use crate::drones::Voice;
use crate::strike::Strike;
use crate::{Cue, Drone};

/// One more silences the oldest.
const MOST_STRIKES: usize = 8;

/// One channel of sound. Once made it never allocates, so a device's callback may use it.
#[derive(Debug)]
pub struct Synthesiser {
    tick: f32,
    voices: [Voice; Drone::ALL.len()],
    strikes: Vec<Strike>,
}

impl Synthesiser {
    /// A silent one, which makes so many samples a second.
    pub fn new(rate: u32) -> Self {
        let (voices, strikes) = (Drone::ALL.map(Voice::new), Vec::with_capacity(MOST_STRIKES));
        let mut synthesiser = Self { tick: 0.0, voices, strikes };
        synthesiser.set_rate(rate);
        synthesiser
    }

    /// Changes the samples a second, and nothing that is heard.
    pub fn set_rate(&mut self, rate: u32) {
        self.tick = 1.0 / rate.max(1) as f32;
    }

    /// Changes the sound, from the next sample on.
    pub fn cue(&mut self, cue: Cue) {
        match cue {
            Cue::Level(drone, level) => self.voices[drone as usize].asked = level,
            Cue::Strike(noise) => {
                if self.strikes.len() == MOST_STRIKES {
                    self.strikes.remove(0);
                }
                self.strikes.push(Strike::new(noise));
            }
        }
    }

    /// The next sample, between -1 and 1.
    pub fn sample(&mut self) -> f32 {
        let mut sum: f32 = self.voices.iter_mut().map(|voice| voice.next(self.tick)).sum();
        self.strikes.retain_mut(|strike| {
            sum += strike.next(self.tick);
            !strike.is_over()
        });
        // Rounds off the peaks, where clipping would crackle.
        sum / libm::sqrtf(1.0 + sum * sum)
    }
}

//! The noises that are made once: a burst of noise and two tones, dying away.

use simnet83_abi::panel::Noise;

use crate::signal::{Oscillator, Rumble};

/// A strike ends when it has fallen to this share of its first loudness.
const FAINTEST: f32 = 1e-4;

#[derive(Clone, Copy, Debug)]
struct Timbre {
    loudness: f32,
    /// Seconds to reach it.
    attack: f32,
    /// Seconds to fall by a factor of e.
    decay: f32,
    /// The noise's brightness at first.
    noise_hertz: f32,
    tone_hertz: [f32; 2],
    /// The tones' loudness beside the noise's.
    ring: f32,
}

fn timbre(noise: Noise) -> Timbre {
    let (loudness, attack, decay, noise_hertz, tone_hertz, ring) = match noise {
        Noise::Gun => (1.6, 0.001, 0.25, 1600.0, [48.0, 71.0], 0.35),
        Noise::Door => (0.3, 0.25, 0.18, 2400.0, [310.0, 467.0], 0.08),
        Noise::Breech => (0.5, 0.001, 0.06, 3000.0, [420.0, 1130.0], 0.4),
        Noise::Hit => (1.3, 0.001, 0.35, 3000.0, [233.0, 641.0], 0.35),
        Noise::Collision => (0.9, 0.01, 0.2, 500.0, [62.0, 147.0], 0.35),
        _ => (0.7, 0.02, 0.4, 220.0, [36.0, 53.0], 0.2),
    };
    Timbre { loudness, attack, decay, noise_hertz, tone_hertz, ring }
}

#[derive(Clone, Debug)]
pub(crate) struct Strike {
    timbre: Timbre,
    /// The envelope is the product of these two shares.
    risen: f32,
    left: f32,
    tones: [Oscillator; 2],
    rumble: Rumble,
}

impl Strike {
    pub(crate) fn new(noise: Noise) -> Self {
        let (tones, rumble) = (Default::default(), Rumble::new(100 + noise as u32));
        Self { timbre: timbre(noise), risen: 0.0, left: 1.0, tones, rumble }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.left < FAINTEST
    }

    pub(crate) fn next(&mut self, tick: f32) -> f32 {
        let Timbre { loudness, attack, decay, noise_hertz, tone_hertz, ring } = self.timbre;
        self.risen = (self.risen + tick / attack).min(1.0);
        self.left /= 1.0 + tick / decay;
        let noise = self.rumble.next(noise_hertz * (0.1 + 0.9 * self.left), tick);
        let tones = self.tones.iter_mut().zip(tone_hertz).map(|(tone, at)| tone.sine(at, tick));
        loudness * self.risen * self.left * (noise + ring * tones.sum::<f32>())
    }
}

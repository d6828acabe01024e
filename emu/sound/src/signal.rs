//! The parts that sounds are made of. Each is stepped by `tick`, the seconds between samples.

use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Oscillator {
    /// In turns, from 0 up to 1.
    phase: f32,
}

impl Oscillator {
    pub(crate) fn ramp(&mut self, hertz: f32, tick: f32) -> f32 {
        let phase = self.phase + hertz * tick;
        self.phase = phase - phase as u32 as f32;
        self.phase
    }

    pub(crate) fn sine(&mut self, hertz: f32, tick: f32) -> f32 {
        libm::sinf(TAU * self.ramp(hertz, tick))
    }
}

/// A filter of one pole.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LowPass(f32);

impl LowPass {
    pub(crate) fn pass(&mut self, input: f32, hertz: f32, tick: f32) -> f32 {
        let turn = TAU * hertz * tick;
        let gap = input - self.0;
        // Arrives exactly, since numbers that dwindle for ever become slow to work with.
        self.0 = if gap.abs() < 1e-6 { input } else { self.0 + gap * turn / (1.0 + turn) };
        self.0
    }
}

/// Noise below some frequency, about as loud whatever that is and whatever the sample rate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rumble {
    /// Marsaglia's xorshift32.
    random: u32,
    filters: [LowPass; 2],
}

impl Rumble {
    pub(crate) fn new(seed: u32) -> Self {
        Self { random: seed.wrapping_mul(0x9E37_79B9) | 1, filters: Default::default() }
    }

    pub(crate) fn next(&mut self, hertz: f32, tick: f32) -> f32 {
        self.random ^= self.random << 13;
        self.random ^= self.random >> 17;
        self.random ^= self.random << 5;
        let white = self.random as i32 as f32 / i32::MAX as f32;
        let filtered = self.filters.iter_mut().fold(white, |x, pole| pole.pass(x, hertz, tick));
        filtered * libm::sqrtf(0.5 / (hertz * tick))
    }
}

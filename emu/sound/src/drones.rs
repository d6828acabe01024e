//! The noises that last: turbine, tracks, turret drive and blower.

use crate::Drone;
use crate::signal::{LowPass, Oscillator, Rumble};

/// The panel gives whole steps, which are smoothed by a filter of this frequency.
const GLIDE_HERTZ: f32 = 2.0;
/// The whine is at 0.4 Hz for each revolution a minute.
const WHINE_HERTZ_A_STEP: f32 = 40.0;
/// A link of 0.19 m meets the sprocket so often, at one kilometre an hour.
const LINK_HERTZ_A_STEP: f32 = 1.0 / 3.6 / 0.19;

#[derive(Clone, Debug)]
pub(crate) struct Voice {
    drone: Drone,
    pub(crate) asked: u8,
    level: LowPass,
    tones: [Oscillator; 2],
    rumble: Rumble,
}

impl Voice {
    pub(crate) fn new(drone: Drone) -> Self {
        let (level, tones) = Default::default();
        Self { drone, asked: 0, level, tones, rumble: Rumble::new(drone as u32 + 1) }
    }

    pub(crate) fn next(&mut self, tick: f32) -> f32 {
        let level = self.level.pass(f32::from(self.asked), GLIDE_HERTZ, tick);
        if level == 0.0 {
            return 0.0;
        }
        let ([low, high], rumble) = (&mut self.tones, &mut self.rumble);
        let swell = |full_at: f32| (level / full_at).min(1.0);
        match self.drone {
            Drone::Turbine => {
                let pitch = level * WHINE_HERTZ_A_STEP;
                let whine = low.sine(pitch, tick) + 0.3 * high.sine(2.0 * pitch, tick);
                let roar = rumble.next(90.0 + 8.0 * level, tick);
                swell(5.0) * (0.4 + 0.6 * swell(30.0)) * (0.035 * whine + 0.09 * roar)
            }
            Drone::Tracks => {
                let until_next_link = 1.0 - low.ramp(level * LINK_HERTZ_A_STEP, tick);
                let clank = until_next_link * until_next_link * until_next_link;
                let metal = rumble.next(700.0, tick) + 0.3 * high.sine(170.0, tick);
                swell(2.0) * (0.4 + 0.6 * swell(40.0)) * 0.17 * (0.15 + clank) * metal
            }
            Drone::Turret => {
                let pitch = 150.0 + 6.0 * level;
                let hum = low.sine(pitch, tick) + 0.4 * high.sine(3.0 * pitch, tick);
                swell(1.0) * (0.4 + 0.6 * swell(40.0)) * 0.06 * hum
            }
            Drone::Blower => {
                swell(1.0) * (0.05 * rumble.next(1800.0, tick) + 0.015 * low.sine(120.0, tick))
            }
        }
    }
}

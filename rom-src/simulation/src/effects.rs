//! The weapons effects that this station may see, and their lifetimes (report §5.1.4.3).

use simnet83_abi::messages::Shot;
use simnet83_abi::station_data::{Effect, EffectKind, MAX_EFFECTS, Pose, StationData};
use simnet83_abi::units::Angle;
use simnet83_fixed::atan2;

use crate::lengths::from_height;

/// A flash shows only from within this of its gun's line.
const FLASH_SPREAD: Angle = Angle::from_degrees(135);
/// The crew sees the end of its own flash, which would otherwise hide the whole flight.
const OWN_FLASH_AGE: u8 = 190;

/// One place is kept for the tracer.
const MOST: usize = MAX_EFFECTS - 1;

#[derive(Default)]
pub(crate) struct Effects {
    count: usize,
    /// The oldest first.
    table: [Effect; MOST],
    pub(crate) tracer: Option<[i32; 3]>,
}

/// The 256ths of its life that pass in a tick.
fn pace(kind: EffectKind) -> u8 {
    match kind {
        EffectKind::Flash | EffectKind::Tracer => 5,
        EffectKind::Explosion => 4,
        EffectKind::Strike | EffectKind::Shell => 3,
    }
}

impl Effects {
    pub(crate) fn add(&mut self, kind: EffectKind, at: [i32; 3]) {
        self.push(Effect { kind, age: 0, at });
    }

    pub(crate) fn add_own_flash(&mut self, at: [i32; 3]) {
        self.push(Effect { kind: EffectKind::Flash, age: OWN_FLASH_AGE, at });
    }

    /// Adds another tank's muzzle flash, if it can be seen from here.
    pub(crate) fn add_flash(&mut self, Shot { at: [x, y], z, bearing }: Shot, own: &Pose) {
        let off_line = (atan2(own.x.0 - x.0, own.y.0 - y.0) - bearing).signed().unsigned_abs();
        if off_line <= FLASH_SPREAD.0 {
            self.add(EffectKind::Flash, [x.0, y.0, from_height(z)]);
        }
    }

    fn push(&mut self, effect: Effect) {
        if self.count == MOST {
            self.table.copy_within(1.., 0);
            self.count -= 1;
        }
        self.table[self.count] = effect;
        self.count += 1;
    }

    pub(crate) fn step(&mut self) {
        for index in 0..core::mem::take(&mut self.count) {
            let effect = self.table[index];
            if let Some(age) = effect.age.checked_add(pace(effect.kind)) {
                self.push(Effect { age, ..effect });
            }
        }
    }

    pub(crate) fn write_to(&self, data: &mut StationData) {
        let tracer = self.tracer.map(|at| Effect { kind: EffectKind::Tracer, age: 0, at });
        data.effect_count = 0;
        for &effect in self.table[..self.count].iter().chain(&tracer) {
            data.effect_table[usize::from(data.effect_count)] = effect;
            data.effect_count += 1;
        }
    }
}

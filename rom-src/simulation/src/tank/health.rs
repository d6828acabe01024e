//! Damage and failures. The tank that is hit decides what the hit does (report §6.1.3).

use simnet83_abi::battle::{Aspect, Damage, Round, System};
use simnet83_abi::catalogue::{Lethality, Vehicle};
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::StationId;
use simnet83_abi::panel::Noise;
use simnet83_abi::station_data::Vision;
use simnet83_abi::units::Angle;
use simnet83_cmos::random::Random;
use simnet83_cmos::time::{TICKS_A_SECOND, Ticks};

use crate::outside::Outside;

/// Long enough to be in a frame, even a late one.
const FLASH: Ticks = Ticks::from_millis(500);
const DARKNESS: Ticks = Ticks::from_millis(1500);
/// When it ends, the crew of a wreck can watch the rest of the exercise.
const LAST_DARKNESS: Ticks = Ticks::from_millis(4000);

pub(super) struct Health {
    pub(super) damage: Damage,
    /// For each system, the chance in 2³² that it fails in a second.
    chances: [u32; System::ALL.len()],
    ticks_to_trial: u16,
    /// Ticks for which the crew's sight is still dazzled, and then dark.
    dazzled: u16,
    dark: u16,
}

/// A round that has arrived.
pub(super) struct Blow<'a> {
    pub(super) by: StationId,
    pub(super) round: Round,
    pub(super) lethality: &'a Lethality,
    /// The way that it was flying, from the hull's heading.
    pub(super) course: Angle,
    pub(super) range: u16,
}

impl Health {
    pub(super) fn new(make: &Vehicle) -> Self {
        let minutes = [make.mobility_mtbf, make.firepower_mtbf, make.radio_mtbf];
        let chances = minutes.map(|mean| (u32::MAX / 60).checked_div(mean.into()).unwrap_or(0));
        Self {
            damage: Damage::default(),
            chances,
            ticks_to_trial: TICKS_A_SECOND,
            dazzled: 0,
            dark: 0,
        }
    }

    pub(super) fn vision(&self) -> Vision {
        match (self.dazzled, self.dark) {
            (1.., _) => Vision::Flash,
            (0, 1..) => Vision::Dark,
            (0, 0) => Vision::Clear,
        }
    }

    pub(super) fn step(&mut self, random: &mut Random, out: &mut Outside) {
        let waning = if self.dazzled > 0 { &mut self.dazzled } else { &mut self.dark };
        *waning = waning.saturating_sub(1);
        self.ticks_to_trial -= 1;
        if self.ticks_to_trial > 0 {
            return;
        }
        self.ticks_to_trial = TICKS_A_SECOND;
        for (system, chance) in System::ALL.into_iter().zip(self.chances) {
            if random.long() < chance && !self.damage.has(system) {
                self.damage.set(system, true);
                out.note(Happening::Failed { system });
            }
        }
    }

    #[inline(never)]
    pub(super) fn take(
        &mut self,
        blow: &Blow,
        make: &Vehicle,
        random: &mut Random,
        out: &mut Outside,
    ) {
        let &Blow { by, round, lethality, course, range } = blow;
        let (aspect, weakness) = match course.signed().unsigned_abs() {
            _ if round == Round::Shell => (Aspect::Side, make.side_weakness),
            ..0x2000 => (Aspect::Rear, make.rear_weakness),
            0x2000..0x6000 => (Aspect::Side, make.side_weakness),
            0x6000.. => (Aspect::Front, make.front_weakness),
        };
        out.note(Happening::Hit { by, round, aspect });
        out.sound(Noise::Hit);
        (self.dazzled, self.dark) = (FLASH.0, self.dark.max(DARKNESS.0));
        let piercing = lethality.piercing.saturating_sub(lethality.fading * (range / 100) / 10);
        if self.damage.is_total() || !random.chance(piercing) || !random.chance(weakness) {
            return;
        }
        let Some(mut roll) = random.below(100).checked_sub(lethality.destroys) else {
            (self.damage, self.dark) = (Damage::DESTROYED, LAST_DARKNESS.0);
            return out.note(Happening::Destroyed { by });
        };
        let shares = [lethality.mobility, lethality.firepower, lethality.radio];
        for (system, share) in System::ALL.into_iter().zip(shares) {
            if roll < share {
                self.damage.set(system, true);
                return out.note(Happening::Damaged { by, system });
            }
            roll -= share;
        }
    }

    pub(super) fn repair(&mut self, system: System, out: &mut Outside) {
        if self.damage.has(system) && !self.damage.is_total() {
            self.damage.set(system, false);
            out.note(Happening::Repaired { system });
        }
    }
}

//! What the lamps and gauges show, and the noises that go on.

use simnet83_abi::battle::{Damage, System};
use simnet83_abi::panel::{Control, Indicator};
use simnet83_fixed::{divu, mulu};

use super::Tank;
use crate::console::{Controls, Lamps};

/// The gauge's tanks hold these eighths of the fuel. The two in front are emptied into the rear one.
const REAR_EIGHTHS: u16 = 4;
/// The light comes on at an eighth of all the fuel.
const LOW_FUEL: u16 = 800 / 8;

/// The driver's alert panel. Its lights come on with each new trouble, and go out at its button.
#[derive(Default)]
pub(super) struct Alerts {
    known: Damage,
    was_low: bool,
    warning: bool,
    caution: bool,
}

impl Alerts {
    pub(super) fn reset(&mut self) {
        (self.warning, self.caution) = (false, false);
    }

    fn follow(&mut self, damage: Damage, is_low: bool) {
        let is_new = |system| damage.has(system) && !self.known.has(system);
        self.warning |= is_new(System::Mobility);
        self.caution |=
            is_new(System::Firepower) || is_new(System::Radio) || is_low && !self.was_low;
        (self.known, self.was_low) = (damage, is_low);
    }
}

impl Tank {
    #[inline(never)]
    pub(crate) fn show(&mut self, controls: &Controls, lamps: &mut Lamps) {
        self.show_driver(controls, lamps);
        self.show_turret(controls, lamps);
        self.racks.show(lamps);
    }

    fn show_driver(&mut self, controls: &Controls, lamps: &mut Lamps) {
        let damage = self.health.damage;
        // In 800ths, so that an eighth is a hundred.
        let fuel = divu(80 * self.engine.fuel(), self.make.fuel).quotient;
        let gauge = match controls.value(Control::FuelTank) {
            0 => (fuel / REAR_EIGHTHS).min(100),
            _ => fuel.saturating_sub(100 * REAR_EIGHTHS) / (8 - REAR_EIGHTHS),
        };
        self.alerts.follow(damage, fuel < LOW_FUEL);
        let speed = ((mulu(self.own.pose.speed.0.unsigned_abs(), 922) + 0x8000) >> 16) as u8;
        lamps.set(Indicator::SPEED, speed);
        lamps.set(Indicator::TRACK_NOISE, speed);
        lamps.set(Indicator::RPM, self.engine.revolutions());
        lamps.set(Indicator::TURBINE_NOISE, self.engine.revolutions());
        lamps.set(Indicator::FUEL, gauge as u8);
        lamps.set(Indicator::LOW_FUEL, fuel < LOW_FUEL);
        lamps.set(Indicator::STARTED, self.engine.is_running());
        lamps.set(Indicator::WARNING, self.alerts.warning);
        lamps.set(Indicator::CAUTION, self.alerts.caution);
        lamps.set(Indicator::OIL_PRESSURE, damage.has(System::Mobility));
        lamps.set(Indicator::HYDRAULICS, damage.has(System::Firepower));
        lamps.set(Indicator::FIRE, damage.is_total());
    }

    fn show_turret(&self, controls: &Controls, lamps: &mut Lamps) {
        let (damage, range) = (self.health.damage, self.fire_control.range);
        let light = |selector| if damage.is_total() { 0 } else { controls.value(selector) + 1 };
        lamps.set(Indicator::GUN_SELECT, light(Control::GunSelect));
        lamps.set(Indicator::AMMO_SELECT, light(Control::AmmoSelect));
        lamps.set(Indicator::FIRE_CONTROL, light(Control::FireControl));
        lamps.set(Indicator::RANGE_HUNDREDS, (range / 100) as u8);
        lamps.set(Indicator::RANGE_UNITS, (range % 100) as u8);
        lamps.set(Indicator::GUN_ARMED, self.is_armed(controls));
        lamps.set(Indicator::READY_TO_FIRE, self.is_armed(controls) && self.racks.in_gun.is_some());
        lamps.set(Indicator::FIRE_CONTROL_FAULT, damage.has(System::Firepower));
        lamps.set(Indicator::ENGINE_FIRE, damage.is_total());
        lamps.set(Indicator::RADIO, self.radio.is_working());
        lamps.set(Indicator::INTERCOM, self.radio.has_intercom);
        // A degree a second is 932 of these a tick.
        lamps.set(
            Indicator::TURRET_NOISE,
            divu(self.turret.rate.unsigned_abs() >> 8, 932).quotient as u8,
        );
        lamps.set(Indicator::BLOWER_NOISE, controls.is_on(Control::Blower) && !damage.is_total());
    }
}

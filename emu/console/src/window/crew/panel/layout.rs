//! Where each control and indicator is on its panel. How a control looks follows from its action.

use egui::Color32;
use simnet83_abi::panel::{Control, Indicator, Panel};

use crate::window::theme::{AMBER, GREEN, RED};

/// Something on a panel.
#[derive(Clone, Copy)]
pub(super) enum Fitting {
    Control(Control),
    /// A selector with a light beside each position.
    Lit(Control, Indicator),
    /// A handle that moves both ways.
    Grip([Control; 2]),
    Lamp(Indicator, Color32),
    /// A dial, with its greatest figure and the step between figures.
    Gauge(Indicator, u8, u8),
    /// Hundreds of metres, and metres.
    Range([Indicator; 2]),
    /// The name of a round.
    Round(Indicator),
    Racks,
}

/// A fitting, its legend, and its middle.
pub(super) type Placed = (Fitting, &'static str, f32, f32);

pub(super) fn of(panel: Panel) -> &'static [Placed] {
    use self::Fitting::{Control as Hand, Gauge, Grip, Lamp, Lit, Racks, Range, Round};
    use {Control as C, Indicator as I};
    match panel {
        Panel::Driver => &[
            (Hand(C::Brake), "BRAKE", 36.0, 74.0),
            (Hand(C::Throttle), "THROTTLE", 88.0, 74.0),
            (Hand(C::Steer), "STEER", 180.0, 34.0),
            (Hand(C::ParkingBrake), "PARK", 152.0, 112.0),
            (Hand(C::TacticalIdle), "TAC IDLE", 208.0, 112.0),
            (Hand(C::Gear), "SHIFT", 290.0, 82.0),
            (Gauge(I::SPEED, 80, 10), "KM/H", 398.0, 82.0),
            (Gauge(I::RPM, 40, 10), "RPM x100", 520.0, 82.0),
            (Gauge(I::FUEL, 100, 25), "FUEL %", 642.0, 82.0),
            (Hand(C::FuelTank), "TANK", 752.0, 48.0),
            (Hand(C::DriverTalk), "TALK", 752.0, 126.0),
            (Lamp(I::WARNING, RED), "WARNING", 832.0, 18.0),
            (Lamp(I::CAUTION, AMBER), "CAUTION", 910.0, 18.0),
            (Lamp(I::OIL_PRESSURE, RED), "OIL PRESS", 832.0, 42.0),
            (Lamp(I::HYDRAULICS, AMBER), "HYDRAULIC", 910.0, 42.0),
            (Lamp(I::FIRE, RED), "FIRE", 832.0, 66.0),
            (Lamp(I::LOW_FUEL, AMBER), "LOW FUEL", 910.0, 66.0),
            (Lamp(I::STARTED, GREEN), "STARTED", 832.0, 90.0),
            (Hand(C::Start), "START", 820.0, 124.0),
            (Hand(C::Shutoff), "SHUTOFF", 872.0, 124.0),
            (Hand(C::AlertReset), "RESET", 924.0, 124.0),
        ],
        Panel::Gunner => &[
            (Lit(C::GunSelect, I::GUN_SELECT), "GUN SELECT", 70.0, 48.0),
            (Lit(C::FireControl, I::FIRE_CONTROL), "FIRE CONTROL", 70.0, 126.0),
            (Lit(C::AmmoSelect, I::AMMO_SELECT), "AMMO SELECT", 190.0, 82.0),
            (Hand(C::RangeSwitch), "LASER", 300.0, 48.0),
            (Hand(C::Magnification), "POWER", 300.0, 126.0),
            (Range([I::RANGE_HUNDREDS, I::RANGE_UNITS]), "RANGE, METRES", 450.0, 54.0),
            (Lamp(I::READY_TO_FIRE, GREEN), "READY", 450.0, 124.0),
            (Hand(C::Palm), "PALM", 580.0, 76.0),
            (Grip([C::Traverse, C::Elevate]), "POWER HANDLE", 690.0, 74.0),
            (Hand(C::Lase), "LASE", 796.0, 38.0),
            (Hand(C::Fire), "FIRE", 796.0, 112.0),
            (Hand(C::GunnerTalk), "TALK", 900.0, 82.0),
        ],
        Panel::Commander => &[
            (Lamp(I::FIRE_CONTROL_FAULT, AMBER), "FIRE CTL", 56.0, 32.0),
            (Lamp(I::ENGINE_FIRE, RED), "ENG FIRE", 56.0, 64.0),
            (Lamp(I::RADIO, GREEN), "RADIO", 56.0, 96.0),
            (Lamp(I::INTERCOM, GREEN), "INTERCOM", 56.0, 128.0),
            (Hand(C::Frequency), "FREQUENCY", 170.0, 76.0),
            (Hand(C::Ready), "READY", 276.0, 76.0),
            (Hand(C::Battlesight), "BATTLESIGHT", 368.0, 76.0),
            (Hand(C::RangeAdjust), "RANGE", 474.0, 82.0),
            (Hand(C::CommanderPalm), "PALM", 580.0, 76.0),
            (Grip([C::CommanderTraverse, C::CommanderElevate]), "POWER HANDLE", 690.0, 74.0),
            (Hand(C::CommanderLase), "LASE", 796.0, 38.0),
            (Hand(C::CommanderFire), "FIRE", 796.0, 112.0),
            (Hand(C::CommanderTalk), "TALK", 900.0, 82.0),
        ],
        Panel::Loader => &[
            (Lamp(I::DOOR_OPEN, AMBER), "DOOR OPEN", 48.0, 32.0),
            (Hand(C::Knee), "KNEE", 48.0, 100.0),
            (Racks, "RACKS: SABOT GREEN, HEAT AMBER", 282.0, 74.0),
            (Round(I::IN_HAND), "IN HAND", 518.0, 30.0),
            (Hand(C::Breech), "BREECH", 518.0, 112.0),
            (Round(I::GUN_LOADED), "IN GUN", 600.0, 30.0),
            (Lamp(I::GUN_ARMED, RED), "ARMED", 600.0, 112.0),
            (Hand(C::Channel), "CHANNEL", 696.0, 76.0),
            (Hand(C::Receiver), "RECEIVER", 798.0, 76.0),
            (Hand(C::Amplifier), "AMP", 878.0, 30.0),
            (Hand(C::Blower), "BLOWER", 926.0, 30.0),
            (Hand(C::LoaderTalk), "TALK", 904.0, 122.0),
        ],
    }
}

#[cfg(test)]
mod tests {
    use simnet83_abi::panel::Action;

    use super::*;

    #[test]
    fn every_control_and_lamp_is_on_its_own_panel_once() {
        let (mut controls, mut indicators) = (Vec::new(), Vec::new());
        for (panel, fitting) in Panel::ALL.iter().flat_map(|&p| of(p).iter().map(move |f| (p, f.0)))
        {
            let (worked, shown) = match fitting {
                Fitting::Control(control) => (vec![control], vec![]),
                Fitting::Lit(control, lights) => (vec![control], vec![lights]),
                Fitting::Grip(both) => (both.to_vec(), vec![]),
                Fitting::Range(both) => (vec![], both.to_vec()),
                Fitting::Racks => (vec![Control::Rack], vec![]),
                Fitting::Lamp(one, _) | Fitting::Gauge(one, ..) | Fitting::Round(one) => {
                    (vec![], vec![one])
                }
            };
            assert!(worked.iter().all(|control| control.panel() == panel));
            assert!(shown.iter().all(|indicator| indicator.panel() == panel));
            controls.extend(worked);
            indicators.extend(shown);
        }
        controls.sort();
        indicators.sort();
        let has_knob = |c: &Control| !matches!(c.action(), Action::Vernier | Action::Keys);
        assert_eq!(controls, Vec::from_iter(Control::ALL.into_iter().filter(has_knob)));
        let seen = Indicator::NAMED.iter().filter(|(name, _)| !name.ends_with("NOISE"));
        assert_eq!(indicators, Vec::from_iter(seen.map(|&(_, indicator)| indicator)));
    }
}

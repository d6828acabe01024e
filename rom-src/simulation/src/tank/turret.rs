//! Turning the turret and the gun, and holding them steady.
//!
//! The angles are those of the sight's line. The computer offsets the gun from it only to fire.

use simnet83_abi::catalogue::Vehicle;
use simnet83_abi::panel::Control;
use simnet83_abi::panel::position::NORMAL;
use simnet83_abi::station_data::{Pose, Stance};
use simnet83_abi::units::Angle;
use simnet83_fixed::attitude::tilt;

use super::performance::{FineAngle, Rate, narrow, widen};
use crate::console::Controls;

/// Within this of dead astern, the gun is over the engine deck.
const OVER_THE_DECK: Angle = Angle::from_degrees(35);

/// The controls of whoever has the turret.
#[derive(Clone, Copy)]
pub(super) struct Grip {
    pub(super) traverse: i16,
    pub(super) elevate: i16,
    pub(super) lases: bool,
    pub(super) fires: bool,
}

impl Grip {
    /// The commander's palm switch overrides the gunner's.
    pub(super) fn of(controls: &Controls) -> Option<Self> {
        use Control::*;
        if controls.is_on(CommanderPalm) {
            Some(Self::on(
                [CommanderTraverse, CommanderElevate, CommanderLase, CommanderFire],
                controls,
            ))
        } else {
            controls.is_on(Palm).then(|| Self::on([Traverse, Elevate, Lase, Fire], controls))
        }
    }

    #[inline(always)]
    fn on([traverse, elevate, lase, fire]: [Control; 4], controls: &Controls) -> Self {
        Self {
            traverse: controls.handle(traverse),
            elevate: controls.handle(elevate),
            lases: controls.was_pressed(lase),
            fires: controls.was_pressed(fire),
        }
    }
}

pub(super) struct Turret {
    traversing: Rate,
    elevating: Rate,
    highest: FineAngle,
    /// To the front and sides, and over the deck.
    lowest: [FineAngle; 2],
    azimuth: FineAngle,
    elevation: FineAngle,
    /// How far the handle turned it in the last tick.
    pub(super) rate: FineAngle,
    /// While it is stabilised, the hull's tilt along the gun.
    pub(super) tilt: Option<Angle>,
}

impl Turret {
    pub(super) fn new(azimuth: Angle, make: &Vehicle) -> Self {
        let angle = |degrees: u16| widen(Angle::from_degrees(degrees.into()));
        Self {
            traversing: Rate::new(make.traverse_rate),
            elevating: Rate::new(make.elevation_rate),
            highest: angle(make.elevation),
            lowest: [-angle(make.depression), -angle(make.rear_depression)],
            azimuth: widen(azimuth),
            elevation: 0,
            rate: 0,
            tilt: None,
        }
    }

    pub(super) fn write_to(&self, pose: &mut Pose) {
        (pose.turret, pose.elevation) = (narrow(self.azimuth), narrow(self.elevation));
    }

    /// Lives through one tick, in which the hull has turned so far.
    pub(super) fn step(
        &mut self,
        grip: Option<Grip>,
        controls: &Controls,
        hull: (FineAngle, &Stance),
    ) {
        let old_tilt = self.tilt.take();
        let Some(grip) = grip else { return self.rate = 0 };
        let (hull_turn, stance) = hull;
        self.rate = self.traversing.at(grip.traverse);
        self.azimuth = self.azimuth.wrapping_add(self.rate);
        self.elevation += self.elevating.at(grip.elevate);
        if controls.value(Control::FireControl) == NORMAL {
            self.azimuth = self.azimuth.wrapping_sub(hull_turn);
            let tilt = *self.tilt.insert(tilt(stance, narrow(self.azimuth)));
            self.elevation = self.elevation.saturating_sub(widen(tilt - old_tilt.unwrap_or(tilt)));
        }
        let from_astern = (narrow(self.azimuth) - Angle(0x8000)).signed().unsigned_abs();
        let lowest = self.lowest[usize::from(from_astern < OVER_THE_DECK.0)];
        self.elevation = self.elevation.clamp(lowest, self.highest);
    }
}

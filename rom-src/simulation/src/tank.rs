//! The station's own tank: driving, and turning the turret and gun (report §4.1).

use simnet83_abi::disk::StationRecord;
use simnet83_abi::panel::Control;
use simnet83_abi::station_data::{Pose, Speed};
use simnet83_abi::terrain::GroundType;
use simnet83_abi::units::Angle;

use crate::console::Controls;
use crate::motion::{Place, Step};
use crate::performance::{FineAngle, FineSpeed, Performance};

pub(crate) struct Tank {
    performance: &'static Performance,
    place: Place,
    speed: FineSpeed,
    heading: FineAngle,
    turret: FineAngle,
    elevation: FineAngle,
}

impl Tank {
    pub(crate) fn new(record: &StationRecord) -> Self {
        Self {
            performance: Performance::of(record.kind),
            place: Place::new(record.x, record.y),
            speed: 0,
            heading: widen(record.heading),
            turret: widen(record.turret),
            elevation: 0,
        }
    }

    /// Lives through one tick.
    pub(crate) fn step(&mut self, controls: &Controls, ground: GroundType) {
        let able = self.performance;
        let turn = |angle: FineAngle, control, a_notch: FineAngle| {
            angle.wrapping_add(i32::from(controls.handle(control)) * a_notch)
        };
        self.heading = turn(self.heading, Control::Steer, able.steering_a_notch);
        self.turret = turn(self.turret, Control::Traverse, able.traverse_a_notch);
        self.elevation = turn(self.elevation, Control::Elevate, able.elevation_a_notch)
            .clamp(widen(able.lowest_elevation), widen(able.highest_elevation));
        self.speed = self.next_speed(controls, ground);
        if self.speed != 0 && !self.place.advance(Step::new(self.speed(), narrow(self.heading))) {
            self.speed = 0;
        }
    }

    /// The throttle chooses a share of the top speed; any brake overrides it.
    fn next_speed(&self, controls: &Controls, ground: GroundType) -> FineSpeed {
        let able = self.performance;
        let a_notch = match ground {
            GroundType::Road => able.road_speed_a_notch,
            _ => able.country_speed_a_notch,
        };
        let braking = i32::from(controls.lever(Control::Brake)) * able.braking_a_notch;
        let throttle = if braking > 0 { 0 } else { controls.lever(Control::Throttle) };
        let wanted = i32::from(throttle) * a_notch;
        wanted.clamp(self.speed - braking.max(able.coasting), self.speed + able.acceleration)
    }

    fn speed(&self) -> Speed {
        Speed(rounded_high_half(self.speed))
    }

    pub(crate) fn pose(&self) -> Pose {
        let mut pose = Pose {
            heading: narrow(self.heading),
            turret: narrow(self.turret),
            elevation: narrow(self.elevation),
            speed: self.speed(),
            ..Pose::default()
        };
        self.place.write_to(&mut pose);
        pose
    }
}

fn widen(angle: Angle) -> FineAngle {
    i32::from(angle.signed()) << 16
}

fn narrow(angle: FineAngle) -> Angle {
    Angle(rounded_high_half(angle) as u16)
}

fn rounded_high_half(value: i32) -> i16 {
    (value.wrapping_add(0x8000) >> 16) as i16
}

//! What each make of tank can do. `docs/firmware.md` says which figures are published ones.

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::panel::{CENTRE, FULL};
use simnet83_abi::units::Angle;
use simnet83_cmos::time::TICKS_A_SECOND;

const TICKS: i64 = TICKS_A_SECOND as i64;

/// A speed in 2⁻²⁴ metres a second: a `Speed` with sixteen more bits.
pub(crate) type FineSpeed = i32;
/// An angle in 2⁻³² turns: an `Angle` with sixteen more bits.
pub(crate) type FineAngle = i32;

/// Changes are for one tick; "a notch" is one step of the control concerned.
pub(crate) struct Performance {
    pub(crate) road_speed_a_notch: FineSpeed,
    pub(crate) country_speed_a_notch: FineSpeed,
    pub(crate) acceleration: FineSpeed,
    pub(crate) coasting: FineSpeed,
    pub(crate) braking_a_notch: FineSpeed,
    pub(crate) steering_a_notch: FineAngle,
    pub(crate) traverse_a_notch: FineAngle,
    pub(crate) elevation_a_notch: FineAngle,
    pub(crate) lowest_elevation: Angle,
    pub(crate) highest_elevation: Angle,
}

const M1: Performance = Performance {
    road_speed_a_notch: notch_of(kilometres_an_hour(72)),
    country_speed_a_notch: notch_of(kilometres_an_hour(48)),
    acceleration: to_or_from_32_kilometres_an_hour_in(6),
    coasting: to_or_from_32_kilometres_an_hour_in(9),
    braking_a_notch: notch_of(to_or_from_32_kilometres_an_hour_in(2)),
    steering_a_notch: degrees_a_second(20),
    traverse_a_notch: degrees_a_second(40),
    elevation_a_notch: degrees_a_second(10),
    lowest_elevation: Angle::from_degrees(-10),
    highest_elevation: Angle::from_degrees(20),
};

const T72: Performance = Performance {
    road_speed_a_notch: notch_of(kilometres_an_hour(60)),
    country_speed_a_notch: notch_of(kilometres_an_hour(40)),
    acceleration: to_or_from_32_kilometres_an_hour_in(8),
    traverse_a_notch: degrees_a_second(20),
    lowest_elevation: Angle::from_degrees(-6),
    highest_elevation: Angle::from_degrees(14),
    ..M1
};

impl Performance {
    pub(crate) fn of(kind: VehicleKind) -> &'static Self {
        match kind {
            VehicleKind::M1 => &M1,
            VehicleKind::T72 => &T72,
        }
    }
}

const fn kilometres_an_hour(speed: i64) -> FineSpeed {
    (((speed * 1000) << 24) / 3600) as FineSpeed
}

const fn to_or_from_32_kilometres_an_hour_in(seconds: i64) -> FineSpeed {
    kilometres_an_hour(32) / (seconds * TICKS) as i32
}

const fn notch_of(at_full_lever: FineSpeed) -> FineSpeed {
    at_full_lever / FULL as i32
}

const fn degrees_a_second(at_full_handle: i64) -> FineAngle {
    ((at_full_handle << 32) / (360 * TICKS * CENTRE as i64)) as FineAngle
}

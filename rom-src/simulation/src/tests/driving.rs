//! The tank against its published figures and plain kinematics.

use proptest::prelude::*;
use simnet83_abi::disk::{StationRecord, VehicleKind};
use simnet83_abi::panel::{CENTRE, Control, FULL};
use simnet83_abi::station_data::Pose;
use simnet83_abi::terrain::GroundType::{self, Grass, Road};
use simnet83_abi::units::{Angle, Fine};

use super::{assert_near, metres, seeded, tank_at};
use crate::console::Controls;
use crate::tank::Tank;

fn tank(kind: VehicleKind, heading: i32) -> Tank {
    Tank::new(&StationRecord {
        kind,
        heading: Angle::from_degrees(heading),
        ..tank_at(1, 5e4, 5e4)
    })
}

fn hold(tank: &mut Tank, moved: &[(Control, u8)], ground: GroundType, seconds: u32) -> Pose {
    let mut controls = Controls::AT_REST;
    moved.iter().for_each(|&(control, value)| controls.set(control, value));
    (0..seconds * 50).for_each(|_| tank.step(&controls, ground));
    tank.pose()
}

fn kilometres_an_hour(pose: Pose) -> f64 {
    f64::from(pose.speed.0) / 256.0 * 3.6
}

fn degrees(angle: Angle) -> f64 {
    f64::from(angle.signed()) * 360.0 / 65_536.0
}

const FLAT_OUT: &[(Control, u8)] = &[(Control::Throttle, FULL)];

#[test]
fn an_m1_reaches_32_in_six_seconds_48_across_country_and_72_on_a_road() {
    let m1 = &mut tank(VehicleKind::M1, 0);
    assert_near(kilometres_an_hour(hold(m1, FLAT_OUT, Grass, 6)), 32.0, 0.02);
    assert_near(kilometres_an_hour(hold(m1, FLAT_OUT, Grass, 20)), 48.0, 0.02);
    assert_near(kilometres_an_hour(hold(m1, FLAT_OUT, Road, 20)), 72.0, 0.02);
    assert_near(
        kilometres_an_hour(hold(&mut tank(VehicleKind::T72, 0), FLAT_OUT, Road, 30)),
        60.0,
        0.02,
    );
}

#[test]
fn a_minute_at_48_is_800_metres_along_any_heading() {
    for heading in (0..360).step_by(15) {
        let m1 = &mut tank(VehicleKind::M1, heading);
        let (from, to) = (hold(m1, FLAT_OUT, Grass, 10), hold(m1, FLAT_OUT, Grass, 60));
        let (east, north) = f64::from(heading).to_radians().sin_cos();
        assert_near(metres(to.x) - metres(from.x), 800.0 * east, 0.2);
        assert_near(metres(to.y) - metres(from.y), 800.0 * north, 0.2);
    }
}

#[test]
fn the_brake_overrides_the_throttle_and_the_tank_then_stands_perfectly_still() {
    let m1 = &mut tank(VehicleKind::M1, 33);
    hold(m1, FLAT_OUT, Grass, 10);
    let stopped = hold(m1, &[(Control::Throttle, FULL), (Control::Brake, FULL)], Grass, 4);
    assert_eq!(stopped.speed.0, 0);
    assert_eq!(hold(m1, &[], Grass, 600), stopped);
}

#[test]
fn each_turret_turns_at_its_rate_and_each_gun_stops_at_its_limits() {
    for (kind, rate, lowest, highest) in
        [(VehicleKind::M1, 40.0, -10.0, 20.0), (VehicleKind::T72, 20.0, -6.0, 14.0)]
    {
        let tank = &mut tank(kind, 0);
        let up = hold(tank, &[(Control::Traverse, FULL), (Control::Elevate, FULL)], Grass, 4);
        assert_near(degrees(up.turret), 4.0 * rate, 0.01);
        assert_near(degrees(up.elevation), highest, 0.01);
        let down = hold(tank, &[(Control::Traverse, CENTRE / 2), (Control::Elevate, 0)], Grass, 4);
        assert_near(degrees(down.turret), 2.0 * rate, 0.01);
        assert_near(degrees(down.elevation), lowest, 0.01);
    }
}

#[test]
fn steering_right_turns_clockwise() {
    let turned = hold(&mut tank(VehicleKind::M1, 350), &[(Control::Steer, FULL)], Grass, 1);
    assert_near(degrees(turned.heading), 10.0, 0.01);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_handling_takes_a_tank_off_the_map_or_round_to_its_far_side(
        east in prop::sample::select(vec![0.0, 20.0, 99_999.0]),
        north in prop::sample::select(vec![0.0, 99_980.0, 99_999.0]),
        moves in prop::collection::vec((prop::sample::select(Control::ALL.to_vec()), 0..=FULL), 40),
    ) {
        let mut tank = Tank::new(&tank_at(1, east, north));
        for moved in moves {
            let from = tank.pose();
            let to = hold(&mut tank, &[(Control::Throttle, FULL), moved], Road, 2);
            prop_assert!([to.x, to.y].iter().all(|at| (Fine(0)..=Fine::MAX).contains(at)));
            prop_assert!((metres(to.x) - metres(from.x)).hypot(metres(to.y) - metres(from.y)) < 40.1);
        }
    }
}

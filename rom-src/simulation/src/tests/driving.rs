//! The tank against its published figures and plain kinematics.

use simnet83_abi::disk::{StationRecord, VehicleKind};
use simnet83_abi::panel::position::{EMERGENCY, LOW, NEUTRAL, PIVOT, REVERSE};
use simnet83_abi::panel::{CENTRE, Control, FULL, PRESSED};
use simnet83_abi::station_data::Pose;
use simnet83_abi::terrain::GroundType::{self, Dirt, Grass, Road, Water};
use simnet83_abi::units::Angle;

use super::bench::Bench;
use super::{assert_near, catalogue, metres, tank_at};
use crate::console::Controls;

fn tank(kind: VehicleKind, heading: i32) -> Bench {
    let heading = Angle::from_degrees(heading);
    Bench::new(&StationRecord { kind, heading, ..tank_at(1, 5e4, 5e4) }, catalogue())
}

fn hold(tank: &mut Bench, moved: &[(Control, u8)], ground: GroundType, seconds: u32) -> Pose {
    (tank.controls, tank.answer.ground) = (Controls::AT_REST, ground);
    moved.iter().for_each(|&(control, value)| tank.controls.set(control, value));
    (0..seconds * 50).for_each(|_| tank.tick());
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
        let up = hold(
            tank,
            &[(Control::Palm, PRESSED), (Control::Traverse, FULL), (Control::Elevate, FULL)],
            Grass,
            3,
        );
        assert_near(degrees(up.turret), 3.0 * rate, 0.01);
        assert_near(degrees(up.elevation), highest, 0.01);
        let down = hold(
            tank,
            &[(Control::Palm, PRESSED), (Control::Traverse, CENTRE / 2), (Control::Elevate, 0)],
            Grass,
            4,
        );
        assert_near(degrees(down.turret), rate, 0.01);
        assert_near(degrees(down.elevation), lowest, 0.01);
    }
}

#[test]
fn steering_right_turns_clockwise() {
    let turned = hold(&mut tank(VehicleKind::M1, 350), &[(Control::Steer, FULL)], Grass, 1);
    assert_near(degrees(turned.heading), 10.0, 0.01);
}

#[test]
fn each_gear_and_ground_has_its_own_speed() {
    let geared = |gear| [(Control::Throttle, FULL), (Control::Gear, gear)];
    let m1 = &mut tank(VehicleKind::M1, 0);
    for (moved, ground, speed) in [
        (FLAT_OUT, Dirt, 36.0),
        (FLAT_OUT, Water, 14.0),
        (&geared(LOW), Road, 16.0),
        (&geared(REVERSE), Grass, -32.0),
        (&geared(NEUTRAL), Grass, 0.0),
        (&[(Control::Throttle, FULL), (Control::ParkingBrake, PRESSED)], Road, 0.0),
    ] {
        assert_near(kilometres_an_hour(hold(m1, moved, ground, 15)), speed, 0.02);
    }
    let before = m1.pose();
    let pivoted = hold(m1, &[(Control::Gear, PIVOT), (Control::Steer, 0), FLAT_OUT[0]], Grass, 2);
    assert_eq!((pivoted.x, pivoted.y), (before.x, before.y));
    assert_near(degrees(pivoted.heading), -80.0, 0.01);
}

#[test]
fn a_slope_slows_a_tank_and_one_too_steep_stops_it() {
    let speed_on = |degrees, moved: &[_]| {
        let m1 = &mut tank(VehicleKind::M1, 0);
        m1.answer.stance.pitch = Angle::from_degrees(degrees);
        kilometres_an_hour(hold(m1, moved, Grass, 30))
    };
    let speeds = [-20, 0, 10, 20, 30, 33].map(|degrees| speed_on(degrees, FLAT_OUT));
    assert!(
        speeds[0] == speeds[1] && speeds[1..].is_sorted_by(|more, less| more > less),
        "{speeds:?}"
    );
    assert_eq!((speeds[5], speed_on(20, &[])), (0.0, 0.0));
    assert!(speed_on(33, &[(Control::Gear, REVERSE), FLAT_OUT[0]]) < -30.0);
    assert!(speed_on(20, &[(Control::Gear, NEUTRAL)]) < -30.0, "it should roll back");
}

#[test]
fn the_stabiliser_holds_the_sight_while_the_hull_turns_and_pitches() {
    let turning = [(Control::Palm, PRESSED), (Control::Steer, FULL)];
    let m1 = &mut tank(VehicleKind::M1, 0);
    hold(m1, &turning[..1], Grass, 1);
    m1.answer.stance.pitch = Angle::from_degrees(6);
    assert_near(degrees(hold(m1, &turning[..1], Grass, 1).elevation), -6.0, 0.01);
    let turned = hold(m1, &turning, Grass, 3);
    assert_near(degrees(turned.heading + turned.turret), 0.0, 0.01);
    assert_near(degrees(turned.elevation), -3.0, 0.02);
    for unstabilised in
        [&turning[1..], &[turning[0], turning[1], (Control::FireControl, EMERGENCY)]]
    {
        assert_eq!(hold(m1, unstabilised, Grass, 1).turret, turned.turret);
    }
}

#[test]
fn the_commander_overrides_the_gunner_and_the_gun_clears_the_engine_deck() {
    use Control::{CommanderPalm, CommanderTraverse, Elevate, Palm, Traverse};
    let m1 = &mut tank(VehicleKind::M1, 0);
    assert_near(
        degrees(hold(m1, &[(Palm, PRESSED), (Elevate, 0)], Grass, 2).elevation),
        -10.0,
        0.01,
    );
    let both =
        [(Palm, PRESSED), (Traverse, FULL), (CommanderPalm, PRESSED), (CommanderTraverse, 0)];
    let astern = hold(m1, &both, Grass, 4);
    assert_near(degrees(astern.turret), -160.0, 0.01);
    assert_eq!(astern.elevation, Angle(0));
}

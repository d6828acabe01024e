//! State vectors, and the table of other vehicles.

use simnet83_abi::disk::{Side, StationRecord, VehicleKind};
use simnet83_abi::messages::{ExerciseTime, StateVector, StationId};
use simnet83_abi::panel::{Control, FULL};
use simnet83_abi::patch::Patch;
use simnet83_abi::station_data::{OtherVehicle, Pose, Stance, StationData};
use simnet83_abi::units::{Angle, Height};

use super::exercise::{Exercise, Faults};
use super::{assert_near, metres, tank_at};
use crate::others::Others;

fn blue_and_red() -> Exercise {
    let (side, kind, heading) = (Side::Red, VehicleKind::T72, Angle::from_degrees(60));
    let red = StationRecord { side, kind, heading, ..tank_at(2, 50_000.0, 50_300.0) };
    Exercise::started(&[tank_at(1, 50_000.0, 50_000.0), red, tank_at(3, 56_000.0, 50_000.0)])
}

#[test]
fn a_station_lists_the_vehicles_in_its_patch_as_they_stand() {
    let mut exercise = blue_and_red();
    let stance = Stance { z: Height(321), pitch: Angle(0x0400), roll: Angle(0xFE00) };
    exercise.graphics(1).answer.stance = stance;
    let before = exercise.seats[1].vectors_sent;
    exercise.run_for(10);
    assert_eq!(exercise.seats[1].vectors_sent - before, 50);
    let (station, pose) = (StationId(2), exercise.graphics(1).data.own.pose);
    let red = OtherVehicle {
        station,
        side: Side::Red,
        kind: VehicleKind::T72,
        is_wreck: false,
        pose,
        stance,
    };
    assert_eq!(exercise.graphics(0).data.others(), [red]);
}

#[test]
fn a_moving_vehicle_is_carried_forward_over_lost_and_late_vectors() {
    let mut exercise = blue_and_red();
    exercise.seats[1].controls.set(Control::Throttle, FULL);
    exercise.run_for(15);
    exercise.faults = Faults { lost: 25, repeated: 25, delayed: 25, seed: 0 };
    for _ in 0..1000 {
        exercise.tick();
        let truth = exercise.graphics(1).data.own.pose;
        let seen = exercise.graphics(0).data.others()[0].pose;
        assert_near(metres(seen.x), metres(truth.x), 0.02);
        assert_near(metres(seen.y), metres(truth.y), 0.02);
    }
}

#[test]
fn a_silent_vehicle_is_forgotten_after_two_seconds() {
    let mut exercise = blue_and_red();
    exercise.seats[1].is_powered = false;
    exercise.run_for(1);
    assert_eq!(exercise.graphics(0).data.others().len(), 1);
    exercise.run_for(2);
    assert_eq!(exercise.graphics(0).data.others(), []);
}

#[test]
fn a_full_table_keeps_the_nearest() {
    let pose_of = |number: u16| {
        let record = tank_at(number, 50_000.0 + f64::from(number) * 10.0, 50_000.0);
        Pose { x: record.x, y: record.y, ..Pose::default() }
    };
    let (mut others, mut data) = (Others::new(), StationData::default());
    for number in (1..=100).rev().chain(101..110) {
        let vehicle = OtherVehicle {
            station: StationId(number),
            pose: pose_of(number),
            ..Default::default()
        };
        others.hear(
            StateVector { vehicle, stamp: 0 },
            ExerciseTime(0),
            Patch::around(50, 50),
            &pose_of(0),
        );
    }
    others.write_to(&mut data);
    let mut kept: Vec<_> = data.others().iter().map(|other| other.station.0).collect();
    kept.sort();
    assert_eq!(kept, (1..=63).collect::<Vec<_>>());
}

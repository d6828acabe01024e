//! The terrain crosses the cable whole, even when the cable loses frames.

use simnet83_abi::terrain::{Feature, Features};
use simnet83_abi::units::Square;
use simnet83_exercise::Time;
use simnet83_terrain::{Clearing, Specification, Terrain};

use crate::support::{STANDING, run_frames};

#[test]
fn a_patch_arrives_whole_when_a_fifth_of_all_frames_are_lost() {
    let clean = run_frames(STANDING, &[], 2);
    let expected = clean.frames(0).last().unwrap();
    let lossy = run_frames(STANDING, &["hardware.ethernet.loss_per_thousand=200"], 2);
    let frame = lossy.frames(0).last().unwrap();
    assert!(lossy.started_at() > clean.started_at(), "lost frames must cost time");
    assert_eq!(frame.objects, expected.objects);
    assert_eq!(frame.views, expected.views);

    // The generator's own count, without the cable or the firmware. A hill is in several squares.
    let clearings = vec![Clearing { position: [50_000.0; 2], radius: 25.0 }];
    let specification = Specification { density: 0.3, clearings, ..Specification::default() };
    let terrain = Terrain::new(&specification).unwrap();
    let (mut others, mut hills) = (0, 0);
    for square in (45..55).flat_map(|row| (45..55).map(move |column| Square { column, row })) {
        for feature in Features::new(&terrain.square(square).unwrap()) {
            *if matches!(feature, Feature::Hill(_)) { &mut hills } else { &mut others } += 1;
        }
    }
    assert!((others..=others + hills).contains(&frame.objects.patch), "{others} and {hills} hills");
}

#[test]
fn slow_loading_is_not_taken_for_a_hang() {
    let slow = [
        "hardware.disk.rpm=300",
        "hardware.disk.sectors_per_track=3",
        "hardware.disk.heads=255",
        "hardware.disk.settle_us=100000",
    ];
    let started = run_frames(STANDING, &slow, 0).started_at().unwrap();
    assert!(started > Time::from_millis(60_000), "it must outlast the usual limit: {started}");
}

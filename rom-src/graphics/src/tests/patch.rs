//! The patch as it loads and moves.

use simnet83_abi::patch::{List, Patch};
use simnet83_abi::terrain::Feature;
use simnet83_abi::units::Square;

use super::landscape::count_hills;
use super::station::{Station, tank};

#[test]
fn every_feature_is_counted_once() {
    let mut station = Station::new(1, 1.0, vec![]);
    for patch in [Patch::around(50, 50), Patch::around(51, 49)] {
        station.load(patch);
        let mut expected = 0;
        station.each_record(|list, feature| {
            expected += u32::from(match feature {
                Feature::Hill(hill) => list == List::Square(hill.home()),
                _ => true,
            });
        });
        assert_eq!(station.frame(&tank(50_500.0, 49_500.0, 0), &[]).0.patch, expected);
    }
}

#[test]
fn a_standing_tank_sends_the_same_lists_every_frame() {
    let mut station = Station::new(1, 1.0, vec![]);
    station.load(Patch::around(50, 50));
    let own = tank(50_123.0, 49_876.0, 5);
    let first = station.frame(&own, &[]);
    assert!((0..6).all(|_| station.frame(&own, &[]) == first));
}

#[test]
fn no_hill_vanishes_or_doubles_while_the_patch_moves() {
    let own = tank(51_000.0, 50_000.0, 0);
    let hills_drawn = |station: &mut Station| -> usize {
        let lists = station.frame(&own, &[]).1;
        lists.iter().map(count_hills).sum()
    };
    let mut station = Station::new(1, 1.0, vec![]);
    station.load(Patch::around(50, 50));
    let mut drawn = hills_drawn(&mut station);
    station.load_watching(Patch::around(51, 50), |station| {
        let now = hills_drawn(station);
        assert!(now >= core::mem::replace(&mut drawn, now));
    });

    let mut fresh = Station::new(1, 1.0, vec![]);
    fresh.load(Patch::around(51, 50));
    // A hill that only the square around its foot keeps in the patch may stay.
    let extra = hills_drawn(&mut station).checked_sub(hills_drawn(&mut fresh));
    assert!(extra.is_some_and(|extra| extra <= 4), "{extra:?}");
}

#[test]
fn squares_that_do_not_fit_are_counted_as_dropped() {
    let mut station = Station::new(1, 4.0, vec![]);
    for east in [50, 51, 53] {
        station.load(Patch::around(east, 50));
        let counts = station.frame(&tank(50_000.0, 50_000.0, 0), &[]).0;
        let kept = counts.patch - counts.dropped;
        assert!(counts.patch > 200_000 && (85_000..115_000).contains(&kept), "{counts:?}");
    }
}

#[test]
fn a_damaged_square_is_kept_as_far_as_it_makes_sense() {
    let mut station = Station::new(1, 1.0, vec![]);
    station.load(Patch::around(50, 50));
    let square = Square { column: 50, row: 50 };
    let good = station.terrain.square(square).unwrap();
    let own = tank(50_500.0, 50_500.0, 1);
    let whole = station.frame(&own, &[]).0.patch;
    for (at, byte) in (0..good.len()).step_by(23).zip([0xFF, 0x00, 0x0B, 0x7F].into_iter().cycle())
    {
        let mut bad = good.clone();
        bad[at] = byte;
        station.send(List::Square(square), &bad[..good.len() - at % 7]);
        let counts = station.frame(&own, &[]).0;
        assert!(counts.patch.abs_diff(whole) < 1000);
    }
    station.send(List::Square(square), &good);
    assert_eq!(station.frame(&own, &[]).0.patch, whole);
}

//! Scene management, with made-up loads.

use simnet83_abi::disk::SceneManagement;
use simnet83_abi::patch::Patch;
use simnet83_abi::units::Square;

use super::station::{Station, tank};
use crate::scene::{Load, Stages};

/// After some frames at one load: the entries dropped, and those of each sort that are listed.
fn endure(station: &mut Station, load: u16, frames: usize) -> (u32, [usize; 3]) {
    let own = tank(50_200.0, 50_490.0, 2);
    let frame = |_| {
        station.database.scene.observe(Stages { listing: Load(50), painting: Load(load) });
        station.frame(&own, &[])
    };
    let (counts, views) = (0..frames).map(frame).fold(None, |_, last| Some(last)).unwrap();
    let features = views.iter().map(|view| view.features.len()).sum();
    let solids = views.iter().map(|view| view.uprights.len()).sum();
    let faces = views.iter().map(|view| view.polygons.len() + view.map_polygons.len()).sum();
    (counts.dropped, [features, solids, faces])
}

#[test]
fn a_standing_tank_sheds_entries_of_every_sort_and_gets_them_all_back() {
    for mode in [SceneManagement::Uniform, SceneManagement::Selective] {
        let mut station = Station::new(1, 1.0, Vec::new());
        station.load(Patch::new(Square { column: 45, row: 45 }).unwrap());
        station.database.scene.mode = mode;
        let whole = endure(&mut station, 50, 2);
        assert_eq!(whole.0, 0);

        let (dropped, left) = endure(&mut station, 200, 80);
        assert!(dropped > 4000, "{mode:?}: {dropped}");
        assert!(left.iter().zip(whole.1).all(|(&left, all)| left < all * 3 / 4), "{left:?}");
        assert_eq!(endure(&mut station, 50, 400), whole, "{mode:?}");
    }
}

//! The map, held to the ground that a tank drives on.

use std::num::NonZeroU32;

use simnet83_abi::terrain::{GroundType, SimpleKind};
use simnet83_abi::units::{Fine, Height};
use simnet83_terrain::map::{Cover, Map, Place};
use simnet83_terrain::{Kind, Placement, Specification, Terrain};

const AREA: [Place; 2] = [[50_010.0, 50_010.0], [51_990.0, 51_990.0]];
const INTERVAL: NonZeroU32 = NonZeroU32::new(10).unwrap();

fn ground(terrain: &Terrain, place: Place) -> f64 {
    let [x, y] = place.map(|metres| Fine((metres / 100_000.0 * f64::from(1 << 24)).round() as _));
    f64::from(terrain.ground_height(x, y).0) / f64::from(Height::PER_METRE)
}

fn apart(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn contours_lie_at_their_height_and_none_is_missing() {
    let terrain = Terrain::new(&Specification::default()).unwrap();
    let map = Map::new(&terrain, AREA, INTERVAL).unwrap();
    let is_inside = |place: &&Place| place.iter().all(|&c| (AREA[0][0]..AREA[1][0]).contains(&c));
    for contour in &map.contours {
        for &point in contour.points.iter().step_by(5).filter(is_inside) {
            let error = ground(&terrain, point) - f64::from(contour.height);
            assert!(error.abs() < 0.15, "{error} m out at {point:?}");
        }
    }
    let mut crossings = 0;
    for (north, east) in (1..8).flat_map(|row| (10..1990).map(move |east| (row * 250, east))) {
        let here = [east, north].map(|metres| 50_000.0 + f64::from(metres));
        let [a, b] = [here, [here[0] + 1.0, here[1]]].map(|at| ground(&terrain, at) as u32 / 10);
        if a != b {
            let level = map.contours.iter().filter(|contour| contour.height == 10 * a.max(b));
            let mut points = level.flat_map(|contour| &contour.points);
            assert!(points.any(|&point| apart(point, here) < 15.0), "no contour at {here:?}");
            crossings += 1;
        }
    }
    assert!(crossings > 20, "only {crossings} crossings");
}

#[test]
fn features_are_mapped_where_they_were_placed() {
    let (silo, pond) = ([50_200.0, 50_400.0], [50_600.0, 50_600.0]);
    let features = vec![
        Placement::at(Kind::Silo, silo),
        Placement { radius: Some(80.0), ..Placement::at(Kind::Pond, pond) },
    ];
    let plain = Specification { density: 0.0, features, ..Specification::default() };
    let map = Map::new(&Terrain::new(&plain).unwrap(), AREA, INTERVAL).unwrap();
    let ([symbol], [area]) = (&map.symbols[..], &map.areas[..]) else { panic!("{map:?}") };
    assert!(symbol.kind == SimpleKind::Silo && apart(symbol.place, silo) < 1.1);
    assert_eq!(area.cover, Cover::Ground(GroundType::Water));
    assert!(area.outline.len() >= 12);
    assert!(area.outline.iter().all(|&point| (apart(point, pond) - 80.0).abs() < 2.5));
}

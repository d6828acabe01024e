//! Hand-placed features.

use proptest::prelude::*;
use simnet83_abi::terrain::{Feature, Features, SimpleKind};
use simnet83_abi::units::{Angle, Grid, Height, Square};
use simnet83_terrain::{Error, Kind, Placement, Specification, Terrain};

use crate::survey::*;

const MIDDLE: Square = Square { column: 50, row: 50 };

fn hill(position: Place, radius: f64, height: f64) -> Placement {
    Placement { height: Some(height), ..round(Kind::Hill, position, radius) }
}

fn round(kind: Kind, position: Place, radius: f64) -> Placement {
    Placement { radius: Some(radius), ..Placement::at(kind, position) }
}

fn refusal(features: Vec<Placement>) -> Error {
    Terrain::new(&Specification { features, ..Specification::default() }).unwrap_err()
}

/// The lists of the squares around the middle, each checked to keep within its square.
fn parts(terrain: &Terrain) -> Vec<u8> {
    let squares = (47..53).flat_map(|row| (47..53).map(move |column| Square { column, row }));
    let checked = |square| {
        let list = terrain.square(square).unwrap();
        Features::new(&list).validate().unwrap();
        assert_within(&list, square);
        list
    };
    squares.flat_map(checked).collect()
}

#[test]
fn a_building_snaps_to_the_grid_and_stands_on_a_hill_listed_after_it() {
    let at = [50_000.0, 50_400.0];
    let barn =
        Placement { height: Some(20.0), heading: Some(-90.0), ..Placement::at(Kind::Building, at) };
    let list = terrain(1, 0.0, vec![barn, hill(at, 300.0, 30.0)]).square(MIDDLE).unwrap();
    let [barn] = simples(&list)[..] else { panic!("one building was placed") };
    // 50,400 m is 33,030.14 grid steps.
    assert_eq!((barn.position.x, barn.position.y), (Grid(32_768), Grid(33_030)));
    assert_eq!((barn.position.z, barn.height()), (Height(30 * 16), Height(20 * 16)));
    assert_eq!(barn.heading(), Angle::from_degrees(270));
    // (300² + 30²) / (2 × 30)
    assert_eq!((hills(&list)[0].radius, hills(&list)[0].foot_radius), (1515, 300));
}

#[test]
fn every_kind_can_be_placed_even_at_the_corners_of_the_map() {
    for (corner, kilometre, inward) in [(0.0, 0, 100.0), (100_000.0, 99, 99_900.0)] {
        for &kind in Kind::ALL {
            let features = match kind {
                Kind::Hill => vec![hill([corner; 2], 200.0, 20.0)],
                Kind::Patch => vec![hill([corner; 2], 200.0, 20.0), round(kind, [inward; 2], 20.0)],
                Kind::Pond | Kind::Field => vec![round(kind, [corner; 2], 50.0)],
                Kind::Road | Kind::Stream | Kind::River | Kind::Trench | Kind::Fence => {
                    vec![Placement::through(kind, &[[corner; 2], [inward; 2]])]
                }
                _ => vec![Placement::at(kind, [corner; 2])],
            };
            let (count, square) = (features.len(), Square { column: kilometre, row: kilometre });
            let list = terrain(1, 0.0, features).square(square).unwrap();
            assert_eq!(Features::new(&list).validate(), Ok(count), "{kind}");
            assert_eq!(Kind::from_name(kind.name()), Some(kind));
        }
    }
}

#[test]
fn a_road_along_a_square_edge_is_shared_between_the_squares() {
    let course = [[50_000.0, 49_500.0], [50_000.0, 50_500.0]];
    let road = Placement { width: Some(12.0), ..Placement::through(Kind::Road, &course) };
    let polygons = lowland(&parts(&terrain(1, 0.0, vec![road])));
    assert_eq!(polygons.len(), 4);
    assert!(polygons.iter().all(|polygon| (area(polygon) - 6.0 * 500.0).abs() < 100.0));
}

#[test]
fn bad_features_are_refused_with_their_number_and_cause() {
    let here = [50_500.0; 2];
    let tree = |height| Placement { height: Some(height), ..Placement::at(Kind::Tree, here) };
    let road = |points: &[Place]| Placement::through(Kind::Road, points);
    let bow_tie = [[0.0, 0.0], [90.0, 90.0], [90.0, 0.0], [0.0, 90.0]];
    let cases = [
        (Placement::at(Kind::Tree, [-1.0, 5.0]), "[-1, 5], which is off the map"),
        (Placement::at(Kind::Tree, [f64::NAN, 5.0]), "off the map"),
        (tree(32.0), "`height` is 32, but must be from 0.125 to 31.875"),
        (tree(f64::NAN), "`height` is NaN"),
        (Placement::new(Kind::Silo), "needs `position`"),
        (round(Kind::Rock, here, 9.0), "does not take `radius`"),
        (hill(here, 100.0, 101.0), "from 1 to 100"),
        (hill(here, 2000.0, 5.0), "from 34 to 1000"),
        (road(&[here]), "from 2 to 100"),
        (road(&[here, here]), "too close together"),
        (road(&[[0.0, 0.0], [90.0, 0.0], [0.0, 0.0]]), "more than 150 degrees"),
        (road(&[[19_000.0, 20_050.0], [21_000.0, 20_050.0]]), "crosses a hand-placed hill"),
        (round(Kind::Pond, [20_000.0; 2], 1900.0), "crosses a hand-placed hill"),
        (round(Kind::Patch, here, 20.0), "on one hand-placed hill"),
        (Placement::through(Kind::Field, &bow_tie), "crosses itself"),
        (Placement::through(Kind::Field, &[[0.0, 0.0], [9.0, 0.0], [50.0, 0.0]]), "no ground"),
    ];
    for (feature, cause) in cases {
        let message = refusal(vec![hill([20_000.0; 2], 100.0, 10.0), feature]).to_string();
        assert!(message.starts_with("feature 2 (") && message.contains(cause), "{message}");
    }
}

#[test]
fn bad_settings_are_refused() {
    let usual = Specification::default;
    for density in [-0.1, 4.1, f64::NAN] {
        let error = Terrain::new(&Specification { density, ..usual() }).unwrap_err();
        assert!(error.to_string().ends_with("must be from 0 to 4"), "{error}");
    }
    let error = Terrain::new(&Specification { tree_heights: [8.0, 3.0], ..usual() }).unwrap_err();
    assert!(error.to_string().starts_with("`tree_heights` is 3"), "{error}");
}

#[test]
fn too_much_is_refused() {
    let rocks = |count| vec![Placement::at(Kind::Rock, [50_500.0; 2]); count];
    // 2,867 records fill a slot, so these fit on a bare plain but not among generated features.
    assert_eq!(terrain(1, 0.0, rocks(2867)).square(MIDDLE).unwrap().len(), 28_670);
    assert!(matches!(refusal(rocks(2867)), Error::SquareTooFull { square: MIDDLE, .. }));
    assert!(refusal(rocks(50_001)).to_string().contains("50000"));
    let fence = Placement::through(Kind::Fence, &[[0.0; 2], [100_000.0; 2]]);
    assert!(refusal(vec![fence; 40]).to_string().contains("5,000 km"));
}

/// Near the corner of four squares, and often exactly on an edge.
fn any_place() -> impl Strategy<Value = Place> {
    let coordinate = || prop_oneof![1 => Just(50_000.0), 4 => 48_500.0..51_500.0];
    [coordinate(), coordinate()]
}

proptest! {
    #![proptest_config(crate::cases(300))]

    #[test]
    fn a_cut_river_covers_its_course_and_no_more(from in any_place(), to in any_place()) {
        prop_assume!(distance(from, to) > 200.0);
        let river = Placement { width: Some(40.0), ..Placement::through(Kind::River, &[from, to]) };
        let polygons = lowland(&parts(&terrain(1, 0.0, vec![river])));
        let width = polygons.iter().map(|polygon| area(polygon)).sum::<f64>() / distance(from, to);
        prop_assert!((width - 40.0).abs() < 2.0 * STEP, "{width}");
        for step in 1..50 {
            let share = f64::from(step) / 50.0;
            let at = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share + 0.01);
            prop_assert!(polygons.iter().any(|polygon| is_inside(polygon, at)), "{at:?}");
        }
    }

    #[test]
    fn a_cut_road_has_no_gaps_at_its_bends(course in [any_place(), any_place(), any_place()]) {
        let [first, second, direct] =
            [(0, 1), (1, 2), (0, 2)].map(|(from, to)| distance(course[from], course[to]));
        prop_assume!(first.min(second) > 200.0 && direct > first.max(second));
        let road = Placement { width: Some(30.0), ..Placement::through(Kind::Road, &course) };
        let polygons = lowland(&parts(&terrain(1, 0.0, vec![road])));
        for (end, step) in [0, 2].into_iter().flat_map(|end| (0..40).map(move |step| (end, step))) {
            let share = f64::from(step) / distance(course[1], course[end]);
            let at = [0, 1].map(|n| course[1][n] + (course[end][n] - course[1][n]) * share + 0.01);
            prop_assert!(polygons.iter().any(|polygon| is_inside(polygon, at)), "{at:?}");
        }
    }

    #[test]
    fn a_cut_field_keeps_its_area(corners in [any_place(), any_place(), any_place()]) {
        prop_assume!(area(&corners).abs() > 50_000.0);
        let terrain = terrain(1, 0.0, vec![Placement::through(Kind::Field, &corners)]);
        let covered: f64 = lowland(&parts(&terrain)).iter().map(|polygon| area(polygon)).sum();
        let perimeter: f64 = (0..3).map(|n| distance(corners[n], corners[(n + 1) % 3])).sum();
        prop_assert!((covered - area(&corners).abs()).abs() < perimeter * STEP * 0.71);
    }

    #[test]
    fn a_cut_fence_keeps_its_length_and_follows_the_ground(from in any_place(), to in any_place()) {
        prop_assume!(distance(from, to) > 200.0);
        let list = parts(&terrain(1, 0.0, vec![
            Placement::through(Kind::Fence, &[from, to]),
            hill(from, 400.0, 50.0),
        ]));
        assert_on_the_ground(&list, &hills(&list));
        let mut length = 0.0;
        for feature in Features::new(&list) {
            if let Feature::Fence(fence) = feature {
                let posts: Vec<_> = fence.posts.iter().map(|post| place(post.xy())).collect();
                length += posts.windows(2).map(|panel| distance(panel[0], panel[1])).sum::<f64>();
            }
        }
        prop_assert!((length - distance(from, to)).abs() < 3.0 * STEP, "{length}");
    }
}

proptest! {
    #![proptest_config(crate::cases(16))]

    #[test]
    fn generated_features_give_way(seed: u64, summit in any_place(), pond in any_place()) {
        prop_assume!(distance(summit, pond) > 950.0);
        let features = vec![hill(summit, 700.0, 90.0), round(Kind::Pond, pond, 200.0)];
        let list = parts(&terrain(seed, 1.0, features));
        assert_hills_keep_off_lowland(&list, 0.0);
        assert_on_the_ground(&list, &hills(&list));
        for simple in simples(&list).iter().filter(|simple| simple.kind != SimpleKind::Cloud) {
            prop_assert!(distance(place(simple.position.xy()), pond) > 195.0);
        }
    }
}

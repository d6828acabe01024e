//! The generator's rules.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use simnet83_abi::terrain::{Feature, Features, GroundType, Hill, SimpleKind, Xy};
use simnet83_abi::units::{Fine, Grid, Square};
use simnet83_terrain::{Clearing, MAX_DENSITY, Specification, Terrain};

use crate::survey::*;

fn any_square() -> impl Strategy<Value = Square> {
    let kilometre = || prop_oneof![1 => Just(0u8), 1 => Just(99u8), 6 => 0..100u8];
    (kilometre(), kilometre()).prop_map(|(column, row)| Square { column, row })
}

fn any_terrain() -> impl Strategy<Value = Terrain> {
    let density = prop_oneof![3 => Just(1.0), 1 => Just(MAX_DENSITY), 3 => 0.05..MAX_DENSITY];
    (any::<u64>(), density).prop_map(|(seed, density)| terrain(seed, density, Vec::new()))
}

/// The mean number of each feature in a square, counting a hill only at home. Sparse terrain
/// needs more squares for as steady a mean.
fn census(density: f64) -> BTreeMap<&'static str, f64> {
    let (terrain, mut means) = (terrain(7, density, Vec::new()), BTreeMap::new());
    let side = (24.0 / density.sqrt()) as u8;
    for square in (0..side).flat_map(|row| (0..side).map(move |column| Square { column, row })) {
        for feature in Features::new(&terrain.square(square).unwrap()) {
            let name = match feature {
                Feature::Simple(simple) => match simple.kind {
                    SimpleKind::Bush => "bush",
                    SimpleKind::Tree => "tree",
                    SimpleKind::Rock => "rock",
                    SimpleKind::Building | SimpleKind::Silo => "building",
                    SimpleKind::Cloud => "cloud",
                },
                Feature::Hill(hill) if hill.home() == square => "hill",
                Feature::Hill(_) => continue,
                Feature::Segmented(way) if way.ground == GroundType::Road => "road",
                Feature::Segmented(_) => "stream",
                Feature::Compound(way) if way.profile.water_depth.0 > 0 => "river",
                Feature::Compound(_) => "trench",
                Feature::Flat(_) => "pond",
                Feature::Fence(_) => "fence",
                Feature::SphericalPatch(_) => "patch",
            };
            *means.entry(name).or_default() += 1.0 / f64::from(side).powi(2);
        }
    }
    means
}

#[test]
fn the_mix_is_the_reports_in_proportion_to_density() {
    let names = ["bush", "tree", "rock", "building", "hill", "road", "stream", "river", "pond"];
    let table = [200.0, 200.0, 100.0, 10.0, 5.0, 2.0, 1.0, 1.0, 2.0];
    for density in [0.25, 1.0, 2.0, MAX_DENSITY] {
        let means = census(density);
        for (name, count) in names.into_iter().zip(table) {
            let ratio = means[name] / (count * density);
            assert!((ratio - 1.0).abs() < 0.05, "{name} at density {density}: {ratio}");
        }
        assert_eq!(means.len(), 13, "every template is used");
        assert!((means.values().sum::<f64>() / (521.0 * density) - 1.0).abs() < 0.01);
    }
}

#[test]
fn density_zero_is_a_bare_plain() {
    let (plain, square) = (terrain(1, 0.0, Vec::new()), Square { column: 50, row: 50 });
    assert_eq!(block(&plain, square, 3), []);
    assert_eq!(plain.background(square).unwrap(), []);
}

#[test]
fn squares_depend_on_the_seed_and_not_on_the_order_asked() {
    let squares: Vec<_> = (10..20).map(|column| Square { column, row: 5 }).collect();
    let read = |seed, order: &mut dyn Iterator<Item = &Square>| -> BTreeMap<_, _> {
        let terrain = terrain(seed, 1.0, Vec::new());
        order.map(|&square| (square, terrain.square(square).unwrap())).collect()
    };
    let forwards = read(3, &mut squares.iter());
    assert_eq!(forwards, read(3, &mut squares.iter().rev()));
    assert!(read(4, &mut squares.iter()).iter().all(|(square, list)| *list != forwards[square]));
}

#[test]
fn most_trees_are_in_groves_and_some_stand_alone() {
    let list = block(&terrain(1, 1.0, Vec::new()), Square { column: 50, row: 50 }, 1);
    let trees = simples(&list).into_iter().filter(|simple| simple.kind == SimpleKind::Tree);
    let trees: Vec<_> = trees.map(|tree| place(tree.position.xy())).collect();
    let company =
        |tree: &Place| trees.iter().filter(|&&other| distance(*tree, other) < 30.0).count();
    // Spread evenly, one tree in fifty would have three others this near.
    assert!(trees.iter().filter(|tree| company(tree) > 3).count() > trees.len() / 2);
    assert!(trees.iter().filter(|tree| company(tree) == 1).count() > trees.len() / 10);
}

#[test]
fn the_background_holds_the_highest_hill_beyond_the_patch_and_none_in_it() {
    let terrain = terrain(5, 1.0, Vec::new());
    let background = hills(&terrain.background(Square { column: 45, row: 45 }).unwrap());
    assert_eq!(background.len(), 44);

    let patch = (45..55).flat_map(|row| (45..55).map(move |column| Square { column, row }));
    let near = hills(&patch.flat_map(|square| terrain.square(square).unwrap()).collect::<Vec<_>>());
    let mut far = hills(&block(&terrain, Square { column: 50, row: 50 }, 15));
    far.retain(|hill| !near.contains(hill));
    assert!(background.iter().all(|hill| far.contains(hill)));
    let elevation =
        |hill: &Hill| f64::from(hill.height.0) / distance(place(hill.position.xy()), [50_000.0; 2]);
    let highest = far.iter().max_by(|a, b| elevation(a).total_cmp(&elevation(b))).unwrap();
    assert!(background.contains(highest));
}

/// The cross-sections of roads and water that lie on a grid line.
fn ends_on(list: &[u8], is_on_line: impl Fn(&Xy) -> bool) -> BTreeSet<Vec<Xy>> {
    let mut ends = BTreeSet::new();
    for feature in Features::new(list) {
        let lines = match feature {
            Feature::Segmented(way) => vec![way.left, way.right],
            Feature::Compound(way) => way.lines.to_vec(),
            _ => continue,
        };
        let section = |n| lines.iter().map(|line| line.get(n).unwrap()).collect::<Vec<_>>();
        ends.extend((0..lines[0].len()).map(section).filter(|end| end.iter().all(&is_on_line)));
    }
    ends
}

proptest! {
    #![proptest_config(crate::cases(24))]

    #[test]
    fn a_square_is_well_formed_and_keeps_to_itself(terrain in any_terrain(), square in any_square()) {
        let list = terrain.square(square).unwrap();
        prop_assert!(Features::new(&list).validate().unwrap() > 0);
        assert_within(&list, square);
        prop_assert!(lowland(&list).iter().all(|polygon| area(polygon) > 0.0));
    }

    #[test]
    fn hills_keep_off_roads_and_water(terrain in any_terrain(), square in any_square()) {
        assert_hills_keep_off_lowland(&block(&terrain, square, 1), 0.0);
    }

    #[test]
    fn a_hill_is_listed_wherever_it_touches(terrain in any_terrain(), square in any_square()) {
        let listed = hills(&terrain.square(square).unwrap());
        for hill in hills(&block(&terrain, square, 2)) {
            let middle = place(hill.position.xy());
            let nearest = [(middle[0], square.column), (middle[1], square.row)].map(|(at, km)| {
                at.clamp(f64::from(km) * 1000.0, f64::from(km + 1) * 1000.0)
            });
            let gap = distance(middle, nearest) - f64::from(hill.foot_radius);
            if gap.abs() > 2.0 * STEP {
                prop_assert_eq!(listed.contains(&hill), gap < 0.0);
            }
        }
    }

    #[test]
    fn everything_stands_on_dry_open_ground(terrain in any_terrain(), square in any_square()) {
        let (list, around) = (terrain.square(square).unwrap(), block(&terrain, square, 1));
        assert_on_the_ground(&list, &hills(&around));
        let (polygons, mut taken) = (lowland(&around), BTreeSet::new());
        for simple in simples(&list).iter().filter(|simple| simple.kind != SimpleKind::Cloud) {
            let at = place(simple.position.xy());
            prop_assert!(!polygons.iter().any(|polygon| is_inside(polygon, at)), "{simple:?}");
            prop_assert!(taken.insert(simple.position.xy()));
        }
    }

    #[test]
    fn ground_height_is_that_of_the_listed_hills(
        terrain in any_terrain(), x in 0..=Fine::MAX.0, y in 0..=Fine::MAX.0,
    ) {
        let list = terrain.square(Square::containing(Fine(x).grid(), Fine(y).grid())).unwrap();
        let real = ground(&hills(&list), [x, y].map(|fine| f64::from(fine) * STEP / 256.0));
        let given = f64::from(terrain.ground_height(Fine(x), Fine(y)).0) / 16.0;
        prop_assert!((given - real).abs() <= 1.0 / 16.0);
    }

    #[test]
    fn roads_and_water_meet_at_every_edge(
        seed: u64, density in 1.0..MAX_DENSITY, column in 1..100u8, row in 1..100u8,
    ) {
        let terrain = terrain(seed, density, Vec::new());
        let list = |column, row| terrain.square(Square { column, row }).unwrap();
        let west = |point: &Xy| point.x == Grid::first_of_kilometre(column);
        let south = |point: &Xy| point.y == Grid::first_of_kilometre(row);
        let here = list(column, row);
        prop_assert!(ends_on(&here, west).len() >= 2 && ends_on(&here, south).len() >= 2);
        prop_assert_eq!(ends_on(&here, west), ends_on(&list(column - 1, row), west));
        prop_assert_eq!(ends_on(&here, south), ends_on(&list(column, row - 1), south));
    }

    #[test]
    fn sizes_are_in_range_and_tanks_can_climb_the_hills(
        seed: u64, square in any_square(), tall: bool,
    ) {
        let tree_heights = if tall { [8.0, 20.0] } else { [3.0, 8.0] };
        let specification = Specification { seed, tree_heights, ..Specification::default() };
        let list = Terrain::new(&specification).unwrap().square(square).unwrap();
        for simple in simples(&list) {
            let [least, most] = match simple.kind {
                SimpleKind::Tree => tree_heights,
                SimpleKind::Bush => [1.0, 2.0],
                SimpleKind::Rock => [0.5, 1.5],
                SimpleKind::Building => [4.0, 9.0],
                SimpleKind::Silo => [10.0, 18.0],
                SimpleKind::Cloud => [50.0, 140.0],
            };
            prop_assert!((least..=most).contains(&(f64::from(simple.height().0) / 16.0)));
        }
        for hill in hills(&list) {
            let height = f64::from(hill.height.0) / 16.0;
            let below_plane = f64::from(hill.radius) - height;
            let foot = (f64::from(hill.radius).powi(2) - below_plane.powi(2)).sqrt();
            prop_assert_eq!(foot.ceil(), f64::from(hill.foot_radius));
            prop_assert!((100.0..=400.0).contains(&foot) && (10.0..=60.0).contains(&height));
            prop_assert!(foot / below_plane <= 0.6);
        }
    }

    #[test]
    fn buildings_are_beside_roads(seed: u64, square in any_square()) {
        let list = terrain(seed, 1.0, Vec::new()).square(square).unwrap();
        let verges: Vec<Vec<Place>> = Features::new(&list)
            .filter_map(|feature| match feature {
                Feature::Segmented(way) if way.ground == GroundType::Road => {
                    let out: Vec<_> = way.left.iter().map(place).collect();
                    Some(out.iter().chain(out.iter().rev()).copied().collect())
                }
                _ => None,
            })
            .collect();
        for house in simples(&list).iter().filter(|simple| simple.kind == SimpleKind::Building) {
            let at = place(house.position.xy());
            prop_assert!(verges.iter().any(|verge| distance_to_border(verge, at) < 32.0));
        }
    }

    #[test]
    fn a_clearing_is_left_clear(seed: u64, position in [40_000.0..42_000.0, 40_000.0..42_000.0]) {
        let clearings = vec![Clearing { position, radius: 300.0 }];
        let terrain = Terrain::new(&Specification { seed, clearings, ..Specification::default() });
        let list = block(&terrain.unwrap(), Square { column: 41, row: 41 }, 2);
        for feature in Features::new(&list) {
            let points: Vec<Xy> = match feature {
                Feature::Simple(it) if it.kind != SimpleKind::Cloud => vec![it.position.xy()],
                Feature::Fence(it) => it.posts.iter().map(|post| post.xy()).collect(),
                Feature::Flat(it) => it.border.iter().map(|section| section.end).collect(),
                Feature::Compound(it) if it.profile.water_depth.0 == 0 => it.lines[0].iter().collect(),
                _ => continue,
            };
            prop_assert!(points.into_iter().all(|point| distance(place(point), position) >= 300.0));
        }
    }
}

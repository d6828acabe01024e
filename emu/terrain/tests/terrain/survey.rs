//! Measures feature lists in floating point, sharing no geometry with the crate.

use simnet83_abi::terrain::{Feature, Features, Flat, Hill, Simple, Xy};
use simnet83_abi::units::Square;
use simnet83_terrain::{Placement, Specification, Terrain};

pub(crate) type Place = [f64; 2];

pub(crate) const STEP: f64 = 100_000.0 / 65_536.0;

pub(crate) fn terrain(seed: u64, density: f64, features: Vec<Placement>) -> Terrain {
    Terrain::new(&Specification { seed, density, features, ..Specification::default() }).unwrap()
}

pub(crate) fn place(xy: Xy) -> Place {
    [f64::from(xy.x.0) * STEP, f64::from(xy.y.0) * STEP]
}

pub(crate) fn distance(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The lists of a block of squares, end to end.
pub(crate) fn block(terrain: &Terrain, middle: Square, reach: u8) -> Vec<u8> {
    let span = |at: u8| at.saturating_sub(reach)..=(at + reach).min(99);
    span(middle.row)
        .flat_map(|row| span(middle.column).map(move |column| Square { column, row }))
        .flat_map(|square| terrain.square(square).unwrap())
        .collect()
}

/// Each hill once.
pub(crate) fn hills(list: &[u8]) -> Vec<Hill> {
    let hill = |feature| if let Feature::Hill(hill) = feature { Some(hill) } else { None };
    let mut hills: Vec<_> = Features::new(list).filter_map(hill).collect();
    hills.sort();
    hills.dedup();
    hills
}

pub(crate) fn simples(list: &[u8]) -> Vec<Simple> {
    let simple = |feature| if let Feature::Simple(simple) = feature { Some(simple) } else { None };
    Features::new(list).filter_map(simple).collect()
}

/// In metres, by Pythagoras.
pub(crate) fn ground(hills: &[Hill], at: Place) -> f64 {
    let surface = |hill: &Hill| {
        let (radius, out) = (f64::from(hill.radius), distance(place(hill.position.xy()), at));
        let rise = (radius * radius - out * out).max(0.0).sqrt();
        f64::from(hill.height.0) / 16.0 - radius + rise
    };
    hills.iter().map(surface).fold(0.0, f64::max)
}

/// The polygons of road, water, field and trench: one for each area or segment.
pub(crate) fn lowland(list: &[u8]) -> Vec<Vec<Place>> {
    let mut polygons = Vec::new();
    for feature in Features::new(list) {
        let (left, right) = match feature {
            Feature::Segmented(way) => (way.left, way.right),
            Feature::Compound(way) => (way.lines[0], way.lines[5]),
            Feature::Flat(flat) => {
                polygons.push(border(&flat));
                continue;
            }
            _ => continue,
        };
        polygons.extend((1..left.len()).map(|n| {
            let corners = [left.get(n - 1), left.get(n), right.get(n), right.get(n - 1)];
            corners.map(|corner| place(corner.unwrap())).to_vec()
        }));
    }
    polygons
}

/// With the middle of each arc.
fn border(flat: &Flat) -> Vec<Place> {
    let (mut from, mut corners) = (place(flat.start), Vec::new());
    for section in flat.border.iter() {
        let (to, radius) = (place(section.end), f64::from(section.radius));
        if radius != 0.0 {
            let chord = distance(from, to);
            assert!(chord <= 2.0 * radius, "an arc of {radius} m cannot span {chord} m");
            let bulge = (radius - (radius * radius - chord * chord / 4.0).sqrt()) / chord;
            corners.push([
                (from[0] + to[0]) / 2.0 - (to[1] - from[1]) * bulge,
                (from[1] + to[1]) / 2.0 + (to[0] - from[0]) * bulge,
            ]);
        }
        corners.push(to);
        from = to;
    }
    assert_eq!(from, place(flat.start), "the border is open");
    corners
}

fn sides(polygon: &[Place]) -> impl Iterator<Item = (Place, Place)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Positive if clockwise.
pub(crate) fn area(polygon: &[Place]) -> f64 {
    sides(polygon).map(|(a, b)| (b[0] - a[0]) * (a[1] + b[1]) / 2.0).sum()
}

pub(crate) fn is_inside(polygon: &[Place], [x, y]: Place) -> bool {
    let crosses = |(a, b): &(Place, Place)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    sides(polygon).filter(crosses).count() % 2 == 1
}

pub(crate) fn distance_to_border(polygon: &[Place], at: Place) -> f64 {
    let to_side = |(a, b): (Place, Place)| {
        let along = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
        let share = (along / distance(a, b).powi(2).max(1e-9)).clamp(0.0, 1.0);
        distance(at, [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share])
    };
    sides(polygon).map(to_side).fold(f64::INFINITY, f64::min)
}

/// Checks §3.2, to within `slack` metres.
pub(crate) fn assert_hills_keep_off_lowland(list: &[u8], slack: f64) {
    let polygons = lowland(list);
    for hill in hills(list) {
        let middle = place(hill.position.xy());
        for polygon in &polygons {
            let gap = distance_to_border(polygon, middle) - f64::from(hill.foot_radius);
            assert!(gap >= -slack && !is_inside(polygon, middle), "{hill:?} is on {polygon:?}");
        }
    }
}

/// Checks that everything in a list but its hills lies within the square and its far edges.
pub(crate) fn assert_within(list: &[u8], square: Square) {
    let mut points: Vec<Place> = lowland(list).concat();
    for feature in Features::new(list) {
        match feature {
            Feature::Simple(simple) => assert_eq!(simple.position.xy().square(), square),
            Feature::Fence(fence) => points.extend(fence.posts.iter().map(|post| place(post.xy()))),
            Feature::SphericalPatch(patch) => {
                points.extend(patch.vertices.iter().map(|corner| place(corner.xy())));
            }
            _ => {}
        }
    }
    for point in points {
        for (metres, kilometre) in point.into_iter().zip([square.column, square.row]) {
            let inward = metres - f64::from(kilometre) * 1000.0;
            assert!((0.0..1000.0 + STEP).contains(&inward), "{point:?} is outside {square:?}");
        }
    }
}

/// Checks that whatever has a height, but for clouds, is on these hills, to within rounding.
pub(crate) fn assert_on_the_ground(list: &[u8], hills: &[Hill]) {
    let mut points = Vec::new();
    for feature in Features::new(list) {
        match feature {
            Feature::Simple(simple) if simple.kind != simnet83_abi::terrain::SimpleKind::Cloud => {
                points.push(simple.position);
            }
            Feature::Fence(fence) => points.extend(fence.posts.iter()),
            Feature::SphericalPatch(patch) => points.extend(patch.vertices.iter()),
            _ => {}
        }
    }
    for point in points {
        let (stored, real) = (f64::from(point.z.0) / 16.0, ground(hills, place(point.xy())));
        assert!((stored - real).abs() <= 1.0 / 16.0, "{point:?} should be at {real} m");
    }
}

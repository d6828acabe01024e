//! Counts a view's entries: the features, hills, texture points, tank parts and flat polygons that
//! are in it and large enough to show, whether or not something nearer hides them.

use super::camera::{Camera, bounds, thickness};
use super::render::{around_hill, fence_shows, upright_shows};
use super::shapes::{Polygon, solid};
use super::space::{Vector, vector};
use super::world::{Hill, METRES_A_GRID_STEP, Sheet, Tank, World};

const TEXTURE_POINTS: u16 = 1000;
/// They lie in the 10 x 10 cells nearest to the tank, each of 13 grid steps. The three cells at
/// each corner are not drawn.
const CELL_METRES: f64 = 13.0 * METRES_A_GRID_STEP;
const TEXTURE_POINT_METRES: f64 = 0.25;

/// Where the station puts its texture points is its own affair. These are as many, spread evenly.
pub(super) fn texture_points(world: &World, tank: Vector) -> Vec<Vector> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let nearest_line = |at: f64| ((at + 6.0 * METRES_A_GRID_STEP) / CELL_METRES).floor();
    let [x, y] = [tank.x, tank.y].map(|at| nearest_line(at) * CELL_METRES);
    let point = |n: u16| {
        let n = f64::from(n) + 0.5;
        let shares = vector(n / f64::from(TEXTURE_POINTS) - 0.5, (n * GOLDEN).fract() - 0.5, 0.0);
        let cells_out = (10.0 * shares.x.abs()).floor() + (10.0 * shares.y.abs()).floor();
        (cells_out < 7.0).then(|| world.ground(vector(x, y, 0.0) + shares * (10.0 * CELL_METRES)).0)
    };
    (0..TEXTURE_POINTS).filter_map(point).collect()
}

pub(super) fn count(world: &World, tanks: &[Tank], texture: &[Vector], camera: &Camera) -> usize {
    let in_view = |faces: &[Polygon]| faces.iter().any(|face| !camera.outline(face).is_empty());
    let shows = |sheet: &&Sheet| thickness(&camera.outline(&sheet.corners)) >= 1.0;
    let cap_shows = |hill: &Hill, above: f64| {
        let [_, [top, bottom]] = bounds(&around_hill(hill, above, camera));
        above < hill.height() && bottom - top >= 1.0
    };

    let uprights = (world.uprights.iter())
        .filter(|upright| upright_shows(upright, camera) && in_view(&upright.faces(&camera.axes)));
    let hills = world.hills.iter().filter(|hill| cap_shows(hill, 0.0));
    let tree_lines = world.hills.iter().filter(|hill| cap_shows(hill, hill.tree_line));
    let points = texture.iter().filter(|&&point| {
        camera.pixels(TEXTURE_POINT_METRES, point) >= 1.0 && camera.pixel(point).is_some()
    });
    let parts =
        tanks.iter().flat_map(Tank::parts).filter(|rings| in_view(&solid(rings, camera.eye())));
    let panels = (world.fences.iter())
        .filter(|panel| fence_shows(panel, camera) && !camera.outline(&panel.corners).is_empty());
    let flats = (world.flats.iter().chain(&world.roads))
        .chain(world.channels.iter().flat_map(|channel| &channel.lining))
        .chain(world.hills.iter().flat_map(|hill| &hill.patches))
        .filter(shows);
    let counts = [
        uprights.count(),
        hills.count(),
        tree_lines.count(),
        points.count(),
        parts.count(),
        panels.count(),
        flats.count(),
    ];
    counts.iter().sum()
}

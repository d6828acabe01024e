//! Hills, which fill the ground between the valleys.

use simnet83_abi::terrain::Hill;
use simnet83_abi::units::Square;

use super::mix;
use super::random::Random;
use crate::geometry::{Bounds, GRID_STEP, Outline, Point};
use crate::hill::hill;

/// Of the foot, in metres: 100 to 400 once rounded. So a hill reaches only the next squares.
const RADII: [f64; 2] = [101.0, 398.0];
const HEIGHTS: [f64; 2] = [10.0, 60.0];
/// Height over foot radius. The steepest gives 58% at the foot, and a tank climbs 60%.
const STEEPNESS: [f64; 2] = [0.08, 0.27];
/// Between a foot and any road or water, in metres.
const VERGE: f64 = 12.0;
const TRIES: usize = 60;
const WOODED_SHARE: f64 = 0.3;

/// The hills whose summits are in a square. None touches `lowland`.
pub(super) fn raise(
    square: Square,
    lowland: &[&Outline],
    mut random: Random,
    density: f64,
) -> Vec<Hill> {
    let bounds = Bounds::of_square(square).grown(-GRID_STEP);
    let count = random.count(mix::HILLS * density);
    let try_one = |random: &mut Random| {
        let middle = random.point_in(&bounds).snap();
        let wanted = random.between(RADII[0], RADII[1]);
        let radius = lowland.iter().try_fold(wanted, |radius, outline| {
            let room = outline.distance(Point::from(middle), radius + VERGE) - VERGE;
            (room >= RADII[0]).then_some(room)
        })?;
        let height = radius * random.between(STEEPNESS[0], STEEPNESS[1]);
        let height = height.clamp(HEIGHTS[0], HEIGHTS[1]);
        let tree_line = if random.chance(WOODED_SHARE) { random.between(0.5, 0.8) } else { 0.0 };
        Some(hill(middle, radius, height, tree_line * height))
    };
    (0..count).filter_map(|_| (0..TRIES).find_map(|_| try_one(&mut random))).collect()
}

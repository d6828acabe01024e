//! Hamlets: houses that face a road from both sides, with a silo or two behind them.

use simnet83_abi::terrain::SimpleKind;

use super::mix;
use super::site::Site;
use super::valleys::Stretch;
use crate::contents::heading_variant;
use crate::geometry::Point;
use crate::shape::Way;

const HAMLET_SIZE: usize = 10;
const HOUSE_HEIGHTS: [f64; 2] = [4.0, 9.0];
const SILO_HEIGHTS: [f64; 2] = [10.0, 18.0];

pub(super) fn build(site: &mut Site, ways: &[Stretch]) {
    let roads: Vec<_> = ways.iter().filter(|stretch| stretch.way == Way::Road).collect();
    let mut left = site.count(mix::BUILDINGS);
    while left > 0 {
        let size = left.min(HAMLET_SIZE);
        let road = site.random.pick(&roads).copied();
        hamlet(site, road, size);
        left -= size;
    }
}

/// With no road, it is a farmstead.
fn hamlet(site: &mut Site, road: Option<&Stretch>, size: usize) {
    let (middle, farm) = (site.random.between(0.15, 0.85), site.anywhere());
    let farm_direction = site.random.direction();
    let silos = site.random.count(0.15 * size as f64);
    for number in 0..size {
        let (kind, [least, most], setback) = if number < silos {
            (SimpleKind::Silo, SILO_HEIGHTS, 32.0)
        } else {
            (SimpleKind::Building, HOUSE_HEIGHTS, 12.0)
        };
        let height = site.random.between(least, most);
        site.persist(|site, spent| {
            // A crowded hamlet straggles further along its road.
            let spread = 0.07 + spent;
            let random = &mut site.random;
            let (place, direction): (Point, Point) = match road {
                Some(road) => {
                    let share = (middle + random.between(-spread, spread)).clamp(0.0, 1.0);
                    road.beside(share, random.sign() * (setback + random.between(0.0, 6.0)))
                }
                None => (random.point_near(farm, 1000.0 * spread), farm_direction),
            };
            let gable_to_road = if random.chance(0.3) { 0.25 } else { 0.0 };
            let variant = heading_variant(direction.bearing() + gable_to_road);
            site.is_level(place, 6.0) && site.stand(kind, place, height, variant)
        });
    }
}

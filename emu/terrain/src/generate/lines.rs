//! Fences and trenches, each kept within its square.

use simnet83_abi::terrain::FenceColour;

use super::mix;
use super::site::Site;
use crate::geometry::{Point, nearest_height};
use crate::shape::{Shape, Way};

/// Of a fence's panels and a trench's segments, in metres.
const STEP: f64 = 24.0;
/// A circle of this radius at every point covers the ground between them too.
const ROOM: f64 = 0.7 * STEP;
const TRENCH_WIDTH: f64 = 6.0;

/// Each is two sides of a paddock.
pub(super) fn put_up_fences(site: &mut Site) {
    for _ in 0..site.count(mix::FENCES) {
        site.persist(|site, _| {
            let (corner, arm) = (site.anywhere(), site.random.direction() * STEP);
            let first = (1..=4).rev().map(|post| corner + arm * f64::from(post));
            let second = (0..=2).map(|post| corner + arm.right() * f64::from(post));
            let posts: Vec<Point> = first.chain(second).collect();
            if !posts.iter().all(|&post| site.is_free(post, ROOM)) {
                return false;
            }
            let colours = [FenceColour::Brown, FenceColour::Grey, FenceColour::Green];
            let colour = site.random.pick(&colours).copied().unwrap_or_default();
            let height = nearest_height(site.random.between(1.0, 2.0));
            let posts = posts.into_iter().map(Point::snap).collect();
            site.lay(Shape::Fence { colour, height, posts });
            true
        });
    }
}

/// Each is a zigzag.
pub(super) fn dig_trenches(site: &mut Site) {
    for _ in 0..site.count(mix::TRENCHES) {
        site.persist(|site, _| {
            let (start, ahead) = (site.anywhere(), site.random.direction());
            let course = [0, 1, 2, 3, 4].map(|bend: u8| {
                start + ahead * (STEP * f64::from(bend)) + ahead.right() * f64::from(bend % 2 * 8)
            });
            if !course.iter().all(|&bend| site.is_level(bend, ROOM) && site.is_free(bend, ROOM)) {
                return false;
            }
            let half = ahead.right() * (TRENCH_WIDTH / 2.0);
            site.lay(Shape::way(Way::Trench, &course.map(|bend| [bend - half, bend + half])));
            true
        });
    }
}

//! Trees, bushes, rocks and clouds: in clumps, along the ways, and singly.

use simnet83_abi::terrain::SimpleKind;

use super::mix;
use super::site::Site;
use super::valleys::Stretch;
use crate::contents::simple;
use crate::geometry::{GRID_STEP, Point, nearest_height};

/// How one kind of feature is spread. What is in neither clumps nor rows stands alone.
struct Habit {
    kind: SimpleKind,
    mean: f64,
    heights: [f64; 2],
    clumped_share: f64,
    clump_sizes: [f64; 2],
    /// Roughly, between the members of a clump, in metres.
    spacing: f64,
    /// The share in rows beside roads and water.
    lining_share: f64,
}

pub(super) fn plant_trees(site: &mut Site, ways: &[Stretch], heights: [f64; 2]) {
    let habit = Habit {
        kind: SimpleKind::Tree,
        mean: mix::TREES,
        heights,
        clumped_share: 0.6,
        clump_sizes: [12.0, 50.0],
        spacing: 11.0,
        lining_share: 0.15,
    };
    scatter(site, ways, &habit);
}

pub(super) fn plant_bushes(site: &mut Site, ways: &[Stretch]) {
    let habit = Habit {
        kind: SimpleKind::Bush,
        mean: mix::BUSHES,
        heights: [1.0, 2.0],
        clumped_share: 0.35,
        clump_sizes: [3.0, 9.0],
        spacing: 8.0,
        lining_share: 0.15,
    };
    scatter(site, ways, &habit);
}

pub(super) fn strew_rocks(site: &mut Site) {
    let habit = Habit {
        kind: SimpleKind::Rock,
        mean: mix::ROCKS,
        heights: [0.5, 1.5],
        clumped_share: 0.4,
        clump_sizes: [3.0, 10.0],
        spacing: 9.0,
        lining_share: 0.0,
    };
    scatter(site, &[], &habit);
}

pub(super) fn float_clouds(site: &mut Site) {
    for _ in 0..site.count(mix::CLOUDS) {
        let place = site.random.point_in(&site.bounds.grown(-GRID_STEP)).snap();
        let height = site.random.between(50.0, 140.0);
        let mut cloud = simple(SimpleKind::Cloud, place, height, site.random.byte());
        cloud.position.z = nearest_height(site.random.between(600.0, 1100.0));
        site.float(cloud);
    }
}

fn scatter(site: &mut Site, ways: &[Stretch], habit: &Habit) {
    let total = site.count(habit.mean);
    let portion = |share: f64| (total as f64 * share) as usize;
    let mut standing = 0;

    let mut to_clump = portion(habit.clumped_share);
    while to_clump > 0 {
        let size = site.random.between(habit.clump_sizes[0], habit.clump_sizes[1]) as usize;
        let size = size.min(to_clump);
        standing += clump(site, habit, size);
        to_clump -= size;
    }

    const ROW: usize = 10;
    for _ in 0..portion(habit.lining_share) / ROW {
        if let Some(stretch) = site.random.pick(ways) {
            standing += row(site, habit, stretch, ROW);
        }
    }

    // These also make up for any above that found no room.
    for _ in standing..total {
        site.persist(|site, _| {
            let (place, variant) = (site.anywhere(), site.random.byte());
            habit.stand(site, place, variant)
        });
    }
}

/// Returns how many found room. A clump is all of one species, which the variant's low bit gives.
fn clump(site: &mut Site, habit: &Habit, size: usize) -> usize {
    let spread = habit.spacing * (size as f64).sqrt();
    let middle = site.random.point_in(&site.bounds.grown(-spread / 2.0));
    let species = site.random.byte() & 1;
    let member = |_: &usize| {
        let place = site.random.point_near(middle, spread);
        let variant = site.random.byte() & !1 | species;
        habit.stand(site, place, variant)
    };
    (0..2 * size).filter(member).take(size).count()
}

/// Returns how many found room. Trees in a row are broad-leaved.
fn row(site: &mut Site, habit: &Habit, stretch: &Stretch, size: usize) -> usize {
    let (start, side) = (site.random.between(0.0, 0.8), site.random.sign());
    let member = |number: &usize| {
        let share = start + 0.2 * (*number as f64 + site.random.share() / 2.0) / size as f64;
        let (place, _) = stretch.beside(share, side * site.random.between(5.0, 8.0));
        let variant = site.random.byte() & !1;
        habit.stand(site, place, variant)
    };
    (0..size).filter(member).count()
}

impl Habit {
    fn stand(&self, site: &mut Site, place: Point, variant: u8) -> bool {
        let height = site.random.between(self.heights[0], self.heights[1]);
        site.stand(self.kind, place, height, variant)
    }
}

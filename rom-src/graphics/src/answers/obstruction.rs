//! Finds the first passive element on a round's path or the laser's: the plain, a hill or a feature.

use simnet83_abi::battle::Thing;
use simnet83_abi::lists::Feature;
use simnet83_abi::surroundings::{Obstruction, Path};
use simnet83_abi::units::Angle;
use simnet83_fixed::{mul, scale_long, sin_cos};

use super::solid::Solid;
use crate::hills::{Dome, Hills};
use crate::lengths::{Place, metres, to_height};
use crate::list::Pair;
use crate::patch::Store;
use crate::wedge::{Bearings, Wedge};

/// The steps of a path that are searched together.
const STRETCH: usize = 2;

#[inline(never)]
pub(crate) fn obstruction(path: &Path, hills: &Hills, store: &Store) -> Obstruction {
    let first = Obstruction { serial: path.serial, thing: Thing::Nothing, along: path.length() };
    let from = Place { x: path.from[0].0, y: path.from[1].0, z: 0 };
    let mut search =
        Search { path, from, direction: sin_cos(path.bearing), first, grounds: [0; _] };
    search.meet_plain();
    search.meet_hills(hills);
    search.meet_features(store);
    search.first
}

struct Search<'a> {
    path: &'a Path,
    from: Place,
    /// East and north.
    direction: (i16, i16),
    /// So far.
    first: Obstruction,
    /// For each stretch, the highest hill that it crosses.
    grounds: [i32; Path::STEPS / STRETCH],
}

impl Search<'_> {
    fn meet(&mut self, thing: Thing, along: i32) {
        if along < self.first.along {
            (self.first.thing, self.first.along) = (thing, along.max(0));
        }
    }

    #[inline(never)]
    fn at(&self, along: i32) -> Place {
        let ((east, north), Place { x, y, .. }) = (self.direction, self.from);
        Place { x: x + scale_long(along, east), y: y + scale_long(along, north), z: 0 }
    }

    /// How far a place is along the line, and to the right of it.
    #[inline(never)]
    fn locate(&self, x: i32, y: i32) -> (i32, i32) {
        let ((east, north), x, y) = (self.direction, x - self.from.x, y - self.from.y);
        (scale_long(x, east) + scale_long(y, north), scale_long(x, north) - scale_long(y, east))
    }

    fn meet_plain(&mut self) {
        let Path { heights, step_bits, .. } = self.path;
        if let Some((step, &[above, below])) =
            (0..).zip(heights.array_windows()).find(|(_, [_, end])| *end <= 0)
        {
            let share = (i64::from(above.max(0)) << step_bits) / i64::from((above - below).max(1));
            self.meet(Thing::Ground, (step << step_bits) + share as i32);
        }
    }

    fn meet_hills(&mut self, hills: &Hills) {
        let (from, end) = (self.from, self.at(self.first.along));
        let (least, most) =
            ([from.x.min(end.x), from.y.min(end.y)], [from.x.max(end.x), from.y.max(end.y)]);
        let (east, north) = self.direction;
        for dome in hills.all() {
            let ([x, y], foot) = (dome.centre(), dome.foot());
            if x + foot < least[0]
                || x - foot > most[0]
                || y + foot < least[1]
                || y - foot > most[1]
            {
                continue;
            }
            let [x, y] = [x - from.x, y - from.y].map(|part| (part >> 8) as i16);
            if (mul(x, north) - mul(y, east)).abs() >> 7 <= foot + 512 {
                self.meet_hill(dome);
            }
        }
    }

    /// In the path's own plane the hill is a circle, which each straight step may cut.
    #[inline(never)]
    fn meet_hill(&mut self, dome: &Dome) {
        let (Path { heights, step_bits, .. }, [x, y]) = (self.path, dome.centre());
        let (middle, aside) = self.locate(x, y);
        let (near, far) =
            ((middle - dome.foot()).max(0), (middle + dome.foot()).min(self.first.along - 1));
        let circle = i64::from(dome.radius() - aside) * i64::from(dome.radius() + aside);
        for step in (near >> step_bits..=far >> step_bits).take_while(|_| near <= far) {
            let (start, [first, last]) =
                (step << step_bits, [0, 1].map(|end| heights[step as usize + end]));
            let ground = &mut self.grounds[step as usize / STRETCH];
            *ground = dome.height().max(*ground);
            if first.min(last) > dome.height() {
                continue;
            }
            let times_slope = |length: i64| (length * i64::from(last - first)) >> step_bits;
            let over_centre = i64::from(first + dome.radius() - dome.height())
                + times_slope((middle - start).into());
            let square =
                circle + (times_slope(times_slope(circle >> 8)) << 8) - over_centre * over_centre;
            if square <= 0 {
                continue;
            }
            let stretch = (1 << 20) + times_slope(times_slope(1 << 20));
            let along =
                middle - (((times_slope(over_centre) + square.isqrt()) << 20) / stretch) as i32;
            if (start..=start + (1 << step_bits)).contains(&along) {
                return self.meet(Thing::Ground, along);
            }
        }
    }

    /// Goes a stretch at a time, and looks only at what is tall enough to reach the path there.
    fn meet_features(&mut self, store: &Store) {
        let Path { heights, step_bits, bearing, .. } = self.path;
        let wedge = Wedge::new(Bearings { first: *bearing - Angle(2), width: 4 });
        for (index, ground) in self.grounds.into_iter().enumerate() {
            let (step, start) = (STRETCH * index, ((STRETCH * index) as i32) << step_bits);
            let lowest =
                heights[step..=step + STRETCH].iter().fold(i32::MAX, |low, &at| low.min(at));
            let least = to_height((lowest - ground).clamp(0, metres(100))).0 as u16 / 2;
            if start < self.first.along && least <= store.tallest() {
                let end = self.first.along.min(start + ((STRETCH as i32) << step_bits));
                store.each_along([self.at(start), self.at(end)], &wedge, &mut |entries| {
                    self.meet_entries(entries, least)
                });
            }
        }
    }

    #[inline(never)]
    fn meet_entries(&mut self, entries: &[Pair], least_size: u16) {
        let ((east, north), [x, y]) = (self.direction, self.path.from.map(|at| at.grid().0));
        for feature in entries
            .iter()
            .map(|&pair| Feature(pair))
            .take_while(|feature| feature.size() >= least_size)
        {
            let (at_x, at_y) = feature.position();
            let aside = mul(at_x.0.wrapping_sub(x) as i16, north)
                - mul(at_y.0.wrapping_sub(y) as i16, east);
            // In grid steps: nothing reaches farther than an eighth of its size, and the start is rounded.
            if ((aside.unsigned_abs() << 1 >> 16) as u16) <= feature.size() / 8 + 2 {
                self.meet_solid(&Solid::new(feature));
            }
        }
    }

    #[inline(never)]
    fn meet_solid(&mut self, solid: &Solid) {
        let (along, aside) = self.locate(solid.foot.x, solid.foot.y);
        let is_passed =
            self.path.ignores_foliage && matches!(solid.thing, Thing::Tree | Thing::Bush);
        let up = self.path.height_at(along) - solid.foot.z;
        if let Some([enters, leaves]) = solid.crossing(up, aside, self.path.bearing)
            && along + leaves > 0
            && !is_passed
        {
            self.meet(solid.thing, along + enters);
        }
    }
}

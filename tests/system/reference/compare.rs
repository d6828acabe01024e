//! Compares one of the station's pictures with the reference's, allowing a pixel at edges.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use simnet83_exercise::Picture;

use super::camera::SIDE;
use super::paint::{Kind, Meaning, Surfaces};
use super::render::{Object, Pixel, Rendering};

/// The least share of a kind's pixels that must agree.
pub(super) const AGREEMENT: f64 = 0.95;
/// How far to look for the feature that a stray pixel of a shared surface belongs to.
const STRAY_PIXELS: usize = 12;

/// Of the pixels that either picture paints with a kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Score {
    pub(super) painted: u64,
    pub(super) differing: u64,
    /// Those of the differing that the station's [limits](Pair::is_explained) do not account for.
    pub(super) unexplained: u64,
}

impl Score {
    /// Not a number if neither painted any, which compares as false with any share.
    pub(super) fn agreement(self) -> f64 {
        1.0 - self.differing as f64 / self.painted as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:6.2}% of {} pixels", 100.0 * self.agreement(), self.painted)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scores([Score; Kind::ALL.len()]);

impl Scores {
    pub(super) fn of(&self, kind: Kind) -> Score {
        self.0[kind as usize]
    }

    #[inline(always)]
    fn of_mut(&mut self, kind: Kind) -> &mut Score {
        &mut self.0[kind as usize]
    }
}

impl AddAssign<&Self> for Scores {
    fn add_assign(&mut self, other: &Self) {
        for (sum, score) in self.0.iter_mut().zip(other.0) {
            sum.painted += score.painted;
            sum.differing += score.differing;
            sum.unexplained += score.unexplained;
        }
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut painted = Kind::ALL.into_iter().filter(|&kind| self.of(kind).painted > 0);
        painted.try_for_each(|kind| writeln!(f, "  {:9}{}", format!("{kind:?}"), self.of(kind)))
    }
}

/// The same view twice. A pixel is known by its index in either.
pub(super) struct Pair {
    pub(super) station: Picture,
    pub(super) reference: Rendering,
    /// Pixels that may rightly be one thing or another, or none at all.
    unsettled: Vec<bool>,
    meanings: [Meaning; 256],
}

/// What a comparison found.
#[derive(Default)]
pub(super) struct Comparison {
    pub(super) scores: Scores,
    /// The pixels that differ.
    pub(super) differences: Vec<usize>,
}

impl Pair {
    pub(super) fn new(station: Picture, reference: Rendering) -> Self {
        Self { station, reference, unsettled: Vec::new(), meanings: Meaning::of_every_shade() }
    }

    /// Leaves out the pixels that another rendering, which is as good, paints otherwise.
    pub(super) fn accept_also(&mut self, other: &Rendering) {
        self.unsettled = vec![false; SIDE * SIDE];
        for (at, (one, other)) in self.reference.pixels.iter().zip(&other.pixels).enumerate() {
            if one.paint != other.paint {
                around(at, 1).for_each(|near| self.unsettled[near] = true);
            }
        }
    }

    #[inline(always)]
    pub(super) fn meaning(&self, at: usize) -> Meaning {
        match self.unsettled.get(at) {
            Some(true) => Meaning::Mark,
            _ => self.meanings[usize::from(self.station.pixels[at])],
        }
    }

    /// Whether the station shows a surface at a pixel.
    pub(super) fn station_shows(&self, at: usize, surface: Surfaces) -> bool {
        self.meaning(at).shows().meets(surface)
    }

    pub(super) fn compare(&self) -> Comparison {
        let mut found = Comparison::default();
        for (at, pixel) in self.reference.pixels.iter().enumerate() {
            match self.meaning(at) {
                Meaning::Mark | Meaning::Dust | Meaning::Fringe => {}
                Meaning::Shows(surfaces) if surfaces.meets(pixel.paint.surface) => {
                    found.scores.of_mut(pixel.paint.kind).painted += 1;
                }
                meaning => self.weigh_mismatch(at, meaning.shows(), &mut found),
            }
        }
        found
    }

    /// A pixel that the two paint differently counts for both kinds. It agrees for each if the
    /// other picture has that kind in the next pixel.
    fn weigh_mismatch(&self, at: usize, shown: Surfaces, found: &mut Comparison) {
        let mut count = |kind, agrees: bool| {
            let score = found.scores.of_mut(kind);
            score.painted += 1;
            if !agrees {
                score.differing += 1;
                score.unexplained += u64::from(!self.is_explained(at, shown));
                found.differences.push(at);
            }
        };
        let Pixel { paint, is_sliver, .. } = self.reference.pixels[at];
        if !is_sliver {
            count(paint.kind, around(at, 1).any(|near| self.station_shows(near, paint.surface)));
        }

        let kind_within = |reach| {
            let mut paints = around(at, reach).map(|near| self.reference.pixels[near].paint);
            paints.find(|paint| paint.surface.meets(shown)).map(|paint| paint.kind)
        };
        let suspects = || Kind::ALL.into_iter().filter(|kind| kind.surfaces().meets(shown));
        if let Some(kind) = kind_within(1) {
            count(kind, true);
        } else if self.is_on_sliver(at, shown) {
            // It counts for nothing, like a pixel of a sliver that only the reference has.
        } else if let Some(kind) = suspects().nth(1).and_then(|_| kind_within(STRAY_PIXELS)) {
            count(kind, false);
        } else {
            suspects().for_each(|kind| count(kind, false));
        }
    }

    /// Whether a sliver of a surface passes in the open through a pixel or the next. Which centres
    /// it covers is a matter of a small part of a pixel.
    fn is_on_sliver(&self, at: usize, shown: Surfaces) -> bool {
        let Rendering { pixels, slivers, .. } = &self.reference;
        around(at, 1).any(|near| slivers[near].meets(shown) && pixels[near].paint.kind.is_level())
    }

    /// Whether a difference follows from a limit of the design. A sliver comes and goes if an edge
    /// moves by a pixel. With no depth buffer, a hill, what stands on one, and a channel's floor are painted whole. With
    /// places in steps of 6 mm, an edge that is close to the eye can be out by several pixels.
    fn is_explained(&self, at: usize, shown: Surfaces) -> bool {
        const STEP_METRES: f64 = 0.006;
        const MOST_PIXELS: isize = 32;
        let pixel = self.reference.pixels[at];
        let is_step_away = |distance: isize, (right, down): (isize, isize)| {
            let moved = |from: usize, way: isize| {
                from.checked_add_signed(distance * way).filter(|&to| to < SIDE)
            };
            moved(at % SIDE, right).zip(moved(at / SIDE, down)).is_some_and(|(column, row)| {
                let other = self.reference.pixels[row * SIDE + column];
                let nearness = f64::from(pixel.nearness.max(other.nearness));
                other.paint.surface.meets(shown)
                    && distance as f64 <= 1.0 + STEP_METRES * nearness * self.reference.focal
            })
        };
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1)];
        !self.is_inside(at, 1)
            || pixel.buried.is_some_and(|kind| kind.surfaces().meets(shown))
            || (2..=MOST_PIXELS).any(|distance| ways.iter().any(|&way| is_step_away(distance, way)))
    }

    /// Whether the reference has one thing in every pixel within reach of this one.
    fn is_inside(&self, at: usize, reach: usize) -> bool {
        let thing = |at: usize| (self.reference.pixels[at].paint, self.reference.pixels[at].object);
        around(at, reach).filter(|&near| thing(near) == thing(at)).count() == (2 * reach + 1).pow(2)
    }

    /// Whether a differing pixel is a hairline of the background, well inside something else.
    pub(super) fn is_crack(&self, at: usize) -> bool {
        let background = [Kind::Sky, Kind::Plain, Kind::Hill].map(Surfaces::of);
        let agrees = |near| self.station_shows(near, self.reference.pixels[at].paint.surface);
        self.station_shows(at, background.into_iter().collect())
            && self.is_inside(at, 2)
            && [1, SIDE].into_iter().any(|step| agrees(at - step) && agrees(at + step))
    }

    /// Each feature or tank part that has a pixel clear of the edges of the picture and of anything
    /// nearer; with that pixel, and whether the station shows the object at all.
    pub(super) fn objects_in_the_clear(&self) -> BTreeMap<Object, (usize, bool)> {
        let mut objects = BTreeMap::<Object, (Option<usize>, bool)>::new();
        for (at, pixel) in self.reference.pixels.iter().enumerate() {
            let Some(object @ (Object::Upright(_) | Object::TankPart(..))) = pixel.object else {
                continue;
            };
            let (clear, shown) = objects.entry(object).or_default();
            // An icon and the edge of what stands before it may each be out by a pixel.
            let margin = if matches!(object, Object::Upright(_)) { 2 } else { 1 };
            *clear = clear.or_else(|| self.is_clear(at, margin).then_some(at));
            *shown =
                *shown || around(at, 1).any(|near| self.station_shows(near, pixel.paint.surface));
        }
        let objects = objects.into_iter();
        objects.filter_map(|(object, (clear, shown))| Some((object, (clear?, shown)))).collect()
    }

    fn is_clear(&self, at: usize, margin: usize) -> bool {
        let own = self.reference.pixels[at];
        let is_open = |near: usize| {
            let other = self.reference.pixels[near];
            let is_behind = other.nearness <= own.nearness || other.paint.kind.is_level();
            (is_behind || other.paint == own.paint)
                && !matches!(self.meaning(near), Meaning::Mark | Meaning::Dust)
        };
        around(at, 2).count() == 25 && around(at, margin).all(is_open)
    }
}

/// The pixels within so many columns and rows of one.
pub(super) fn around(at: usize, reach: usize) -> impl Iterator<Item = usize> {
    let within = move |middle: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(SIDE);
    within(at / SIDE).flat_map(move |row| within(at % SIDE).map(move |column| row * SIDE + column))
}

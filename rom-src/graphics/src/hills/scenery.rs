//! Draws the hills, keeping what it can from one frame to the next.

use core::ops::Range;

use simnet83_fixed::{divu, mulu, pack};

use super::compass::{self, Compass, KEPT, Mark};
use super::look::{self, Look, Method};
use super::prospect::Prospect;
use super::tracings::Tracings;
use super::{Dome, Hills, MAX_HILLS};
use crate::lengths::{Odometer, Place, coarse, metres};
use crate::list::{List, Sink, vertex};
use crate::scene::Coarseness;
use crate::views::{Camera, Eye, Lens, Optics};
use crate::wedge::Bearings;

/// The vision blocks' outlines all have one unit, 0.76 m, so that placing one is three subtractions.
const MARK_SHIFT: u16 = 7;
/// The distances at which that unit is under half a pixel, and at which positions fit.
const MARK_DISTANCES: Range<i32> = metres(400)..metres(22_000);

/// A look through the gunsight, which is made only when the hill is in it.
#[derive(Clone, Copy)]
struct SightLook {
    look: Look,
    due: Odometer,
    focal: u16,
}

pub(crate) struct Scenery {
    odometer: Odometer,
    tracings: Tracings,
    compass: Compass,
    /// When each hill's mark may no longer be right.
    due: [Odometer; MAX_HILLS],
    sight_looks: [SightLook; MAX_HILLS],
}

impl Scenery {
    pub(crate) const fn new() -> Self {
        Self {
            odometer: Odometer::PASSED,
            tracings: Tracings::new(),
            compass: Compass::new(),
            due: [Odometer::PASSED; MAX_HILLS],
            sight_looks: [SightLook { look: Look::UNSEEN, due: Odometer::PASSED, focal: 0 };
                MAX_HILLS],
        }
    }

    /// Forgets a hill, whose index the `last` takes.
    pub(crate) fn swap_remove(&mut self, index: usize, last: usize) {
        while usize::from(self.compass.len()) <= last {
            self.compass.set(&Mark::unseen(self.compass.len(), Bearings::ALL));
        }
        self.compass.swap_remove(index as u16);
        self.tracings.forget(index);
        self.tracings.forget(last);
        (self.due[index], self.sight_looks[index]) = (self.due[last], self.sight_looks[last]);
        (self.due[last], self.sight_looks[last].due) = (Odometer::PASSED, Odometer::PASSED);
    }

    /// The hills' part of the first scan, from a vision block. Returns how many hills there are.
    #[inline(never)]
    pub(crate) fn survey(&mut self, hills: &Hills, eye: &Eye, now: Odometer) -> u32 {
        self.odometer = now;
        self.tracings.begin_frame(now);
        self.compass.shed_under(least_height(eye));
        let mut from = 0;
        while let Some(skipped) = self.due[from..hills.count].iter().position(|&due| now >= due) {
            self.mark(from + skipped, hills, eye);
            from += skipped + 1;
        }
        hills.count as u32
    }

    #[inline(never)]
    fn mark(&mut self, index: usize, hills: &Hills, eye: &Eye) {
        let (dome, hill) = (&hills.domes[index], index as u16);
        let prospect = Prospect::new(dome, eye.place);
        let height = mulu(coarse(dome.height, prospect.shift) as u16, 4 * eye.lens.focal);
        let height = divu(height, prospect.distance.max(1) as u16).quotient.min(255) as u8;
        let mut allowance = look::allowance(&prospect, eye.lens);
        if eye.detail.hills > Coarseness::NONE {
            // A longer allowance widens its bearings, and a wide hill costs every view more.
            let narrow = (prospect.distance / 8 + prospect.distance / 32 - prospect.foot).max(0);
            let coarse = look::allowance(&prospect, eye.lens.coarsened(eye.detail.hills));
            allowance = allowance.max(coarse.min(narrow as u16));
        }
        self.due[index] = self.odometer.after(u32::from(allowance) << prospect.shift);
        let bearings = look::bearings(&prospect, allowance);
        let look = Look::new(dome, &prospect, eye.lens, MARK_SHIFT);
        let distance = i32::from(prospect.distance) << prospect.shift;
        self.compass.set(&match look.method {
            Method::Outline if MARK_DISTANCES.contains(&distance) => {
                Mark::outline(hill, bearings, height, look.outline_from(dome, &Place::ORIGIN))
            }
            Method::Unseen => Mark::unseen(hill, bearings),
            _ if distance >= MARK_DISTANCES.end => Mark::unseen(hill, bearings),
            _ => Mark::exact(hill, bearings, look.shade()),
        });
    }

    /// Sends the MA1024 the outlines that have changed.
    pub(crate) fn keep(&mut self, list: &mut List<impl Sink>) {
        self.compass.keep(list);
        list.shed += u32::from(self.compass.shed());
    }

    pub(crate) fn send(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        match camera.eye.optics {
            Optics::VisionBlock => self.send_marks(hills, camera, list),
            Optics::Gunsight => self.send_sight_looks(hills, camera, list),
        }
    }

    #[inline(never)]
    fn send_marks(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        let (eye, bearings) =
            (&camera.eye.coarsened(camera.eye.detail.hills), camera.wedge.bearings);
        for mark in self.compass.on(self.compass.exact(), bearings) {
            self.tracings.send(
                mark.hill,
                &hills.domes[usize::from(mark.hill)],
                mark.shade(),
                eye,
                list,
            );
        }
        let eye = eye.place.coarse(MARK_SHIFT);
        self.send_outlines(self.compass.wide(), bearings, &eye, list);
        let mut recall = |Range::<u16> { start, end }| {
            let kept = end.min(KEPT).saturating_sub(start);
            list.recall_uprights(compass::slot(start), kept, vertex(eye[0], eye[1], eye[2]));
            if start + kept < end {
                self.send_outlines(start + kept..end, bearings, &eye, list);
            }
        };
        for sectors in self.compass.narrow(bearings) {
            self.compass.drawn(sectors, &mut recall);
        }
    }

    /// Picks outlines one by one.
    #[inline(never)]
    fn send_outlines(
        &self,
        places: Range<u16>,
        bearings: Bearings,
        eye: &[i16; 3],
        list: &mut List<impl Sink>,
    ) {
        for Mark { words, .. } in self.compass.on(places, bearings) {
            let (east, north) = ((words[2] >> 16) as i16, words[2] as i16);
            let place = pack(east.wrapping_sub(eye[0]), north.wrapping_sub(eye[1]));
            list.record([
                words[0],
                words[1],
                place,
                pack(-eye[2], words[3] as i16),
                words[4],
                words[5],
            ]);
        }
    }

    #[inline(never)]
    fn send_sight_looks(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        let (eye, bearings) =
            (&camera.eye.coarsened(camera.eye.detail.hills), camera.wedge.bearings);
        let [first, second] = self.compass.narrow(bearings).map(|run| self.compass.sectors(run));
        let least = least_height(&camera.eye);
        for places in [self.compass.others(), first, second] {
            for &Mark { hill, height, .. } in self.compass.on(places, bearings) {
                if height < least {
                    list.shed += 1;
                    continue;
                }
                let dome = &hills.domes[usize::from(hill)];
                let look = self.sight_looks[usize::from(hill)].current(dome, eye, self.odometer);
                match look.method {
                    Method::Unseen => {}
                    Method::Outline => list.record(look.outline_from(dome, &eye.place)),
                    Method::Exact => self.tracings.send(hill, dome, look.shade(), eye, list),
                }
            }
        }
    }
}

/// The least [`Mark::height`] that scene management keeps for an eye.
fn least_height(eye: &Eye) -> u8 {
    match eye.detail.hills {
        Coarseness::NONE => 0,
        Coarseness(by) => divu(mulu(by, Lens::UNITY.focal / 4), eye.lens.focal).quotient as u8,
    }
}

impl SightLook {
    #[inline]
    fn current(&mut self, dome: &Dome, eye: &Eye, now: Odometer) -> &Look {
        if now >= self.due || self.focal != eye.lens.focal {
            let prospect = Prospect::new(dome, eye.place);
            self.look = Look::new(dome, &prospect, eye.lens, look::finest_shift(&prospect));
            self.due = now.after(u32::from(look::allowance(&prospect, eye.lens)) << prospect.shift);
            self.focal = eye.lens.focal;
        }
        &self.look
    }
}

//! Draws the hills, keeping what it can from one frame to the next.

use core::ops::Range;

use simnet83_abi::lists;
use simnet83_fixed::{divu, mulu, pack};

use super::compass::{self, Compass, KEPT, Mark};
use super::foreground::Foreground;
use super::look::{Glance, Method, UNIT};
use super::tilt::Tilt;
use super::{Dome, Hills, MAX_HILLS, woods};
use crate::lengths::{Odometer, Place, metres};
use crate::list::{List, Sink, vertex};
use crate::scene::Coarseness;
use crate::views::{Camera, Eye, Lens, Optics};
use crate::wedge::Bearings;

/// How far the eye may travel before a hill that is out of range is looked at again.
const OUT_OF_RANGE_ALLOWANCE: u32 = metres(200) as u32;

/// How many newly arrived hills a frame takes in while the tank drives. They are kilometres off, and
/// each is moved across half the compass.
const NEWCOMERS: u8 = 4;
/// An eye that moves farther in a frame has been put somewhere else.
const LONGEST_DRIVE: u32 = metres(20) as u32;

/// The survey passes over so many hills at once, if none of them is due.
const BATCH: usize = 8;

/// When there are more hills than this, some take turns with a look.
const SIGHT_LOOKS: usize = 768;

/// A look through the gunsight, which is made only when the hill is in it.
#[derive(Clone, Copy)]
struct SightLook {
    due: Odometer,
    hill: u16,
    focal: u16,
    method: Method,
    /// Of the outline, in bits coarser than fine.
    unit: u8,
    /// The outline's record, but for its position. An exact hill has only its shade there.
    words: [u32; 6],
}

pub(crate) struct Scenery {
    odometer: Odometer,
    foreground: Foreground,
    compass: Compass,
    /// When each hill's mark may no longer be right.
    due: [Odometer; MAX_HILLS],
    /// The soonest of each batch of those.
    soonest: [Odometer; MAX_HILLS / BATCH],
    sight_looks: [SightLook; SIGHT_LOOKS],
}

impl Scenery {
    pub(crate) const fn new() -> Self {
        Self {
            odometer: Odometer::PASSED,
            foreground: Foreground::new(),
            compass: Compass::new(),
            due: [Odometer::PASSED; MAX_HILLS],
            soonest: [Odometer::PASSED; _],
            sight_looks: [SightLook::NONE; SIGHT_LOOKS],
        }
    }

    /// Forgets a hill, whose index the `last` takes.
    pub(crate) fn swap_remove(&mut self, index: usize, last: usize) {
        while usize::from(self.compass.len()) <= last {
            self.compass.set(&Mark::unseen(self.compass.len(), Bearings::NONE));
        }
        self.compass.swap_remove(index as u16);
        self.foreground.forget(index);
        self.foreground.forget(last);
        self.due[index] = self.due[last];
        self.due[last] = Odometer::PASSED;
        for hill in [index, last] {
            self.soonest[hill / BATCH] = Odometer::PASSED;
            self.sight_looks[sight_look(hill)].due = Odometer::PASSED;
        }
    }

    /// The hills' part of the first scan, from a vision block. Returns how many hills there are.
    #[inline(never)]
    pub(crate) fn survey(&mut self, hills: &Hills, eye: &Eye, now: Odometer) -> u32 {
        let travel = now.0 - core::mem::replace(&mut self.odometer, now).0;
        let mut quota = (1..LONGEST_DRIVE).contains(&travel).then_some(NEWCOMERS);
        self.foreground.begin_frame(now);
        self.compass.shed_under(least_height(eye));
        let (mut from, batches) = (0, hills.count.div_ceil(BATCH));
        while let Some(skipped) = self.soonest[from..batches].iter().position(|&due| now >= due) {
            self.renew_batch(from + skipped, &mut quota, hills, eye);
            from += skipped + 1;
        }
        hills.count as u32
    }

    /// Marks the hills of a batch that are due, and of those that have never had a mark, a `quota`.
    #[inline(never)]
    fn renew_batch(&mut self, batch: usize, quota: &mut Option<u8>, hills: &Hills, eye: &Eye) {
        let now = self.odometer;
        let mut from = 0;
        while let Some(skipped) = self.batch(batch)[from..].iter().position(|&due| now >= due) {
            let index = BATCH * batch + from + skipped;
            from += skipped + 1;
            if index >= hills.count {
                break;
            }
            match quota {
                Some(0) if self.due[index] == Odometer::PASSED => continue,
                Some(left) if self.due[index] == Odometer::PASSED => *left -= 1,
                _ => {}
            }
            self.mark(index, hills, eye);
        }
        let dues = self.batch(batch).iter();
        self.soonest[batch] = Odometer(dues.fold(u32::MAX, |soonest, due| soonest.min(due.0)));
    }

    fn batch(&self, batch: usize) -> &[Odometer; BATCH] {
        &self.due.as_chunks().0[batch]
    }

    #[inline(never)]
    fn mark(&mut self, index: usize, hills: &Hills, eye: &Eye) {
        let (dome, hill) = (&hills.domes[index], index as u16);
        let Some(glance) = Glance::new(dome, &eye.place) else {
            self.due[index] = self.odometer.after(OUT_OF_RANGE_ALLOWANCE);
            return self.compass.set(&Mark::unseen(hill, Bearings::NONE));
        };
        let allowance = glance.allowance(eye);
        self.due[index] = self.odometer.after(u32::from(allowance) << UNIT);
        let mut mark = Mark::outline(hill, glance.bearings(allowance), glance.height(dome), [0; 6]);
        mark.words[2] = pack((dome.x >> UNIT) as i16, (dome.y >> UNIT) as i16);
        match glance.look(dome, &eye.lens, UNIT, &mut mark.words) {
            Method::Outline => {}
            Method::Unseen => mark = Mark::unseen(hill, mark.bearings),
            Method::Exact => mark = Mark::exact(hill, mark.bearings, glance.shade(dome)),
        }
        self.compass.set(&mark);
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

    /// The range that puts a patch just after its hill, which this view must have been sent.
    pub(crate) fn range_of_patches(&self, hill: u16, eye: &Eye) -> Option<lists::Range> {
        let (method, words) = match eye.optics {
            Optics::VisionBlock => self.compass.look(hill)?,
            Optics::Gunsight => {
                let look = &self.sight_looks[sight_look(hill.into())];
                (look.hill == hill).then_some((look.method, &look.words))?
            }
        };
        let range = match method {
            Method::Unseen => return None,
            Method::Outline => lists::Range(words[0] as u16),
            Method::Exact => self.foreground.range_of(hill, eye)?,
        };
        Some(woods::nearer(range, woods::PATCH))
    }

    #[inline(never)]
    fn send_marks(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        let (eye, bearings) =
            (&camera.eye.coarsened(camera.eye.detail.shapes), camera.wedge.bearings);
        for mark in self.compass.on(self.compass.exact(), bearings) {
            self.foreground.send(
                mark.hill,
                &hills.domes[usize::from(mark.hill)],
                mark.shade(),
                eye,
                Bearings::ALL,
                list,
            );
        }
        let eye = eye.place.coarse(UNIT);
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
            (&camera.eye.coarsened(camera.eye.detail.shapes), camera.wedge.bearings);
        let [first, second] = self.compass.narrow(bearings).map(|run| self.compass.sectors(run));
        let (least, tilt) = (least_height(&camera.eye), Tilt::new(&camera.view));
        for places in [self.compass.others(), first, second] {
            for &Mark { hill, height, .. } in self.compass.on(places, bearings) {
                if height < least {
                    list.shed += 1;
                    continue;
                }
                let dome = &hills.domes[usize::from(hill)];
                if tilt.as_ref().is_some_and(|tilt| tilt.misses(dome, &eye.place)) {
                    continue;
                }
                let look = &mut self.sight_looks[sight_look(hill.into())];
                if self.odometer >= look.due || look.focal != eye.lens.focal || look.hill != hill {
                    look.hill = hill;
                    look.renew(dome, eye, self.odometer);
                }
                match look.method {
                    Method::Unseen => {}
                    Method::Outline => look.send(dome, &eye.place, list),
                    Method::Exact => {
                        self.foreground.send(hill, dome, look.words[1] as u8, eye, bearings, list)
                    }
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

/// Which look a hill has.
#[inline]
fn sight_look(hill: usize) -> usize {
    if hill < SIGHT_LOOKS { hill } else { usize::from(hill as u16 % SIGHT_LOOKS as u16) }
}

impl SightLook {
    const NONE: Self = Self {
        due: Odometer::PASSED,
        hill: 0,
        focal: 0,
        method: Method::Unseen,
        unit: 0,
        words: [0; 6],
    };

    #[inline(always)]
    fn renew(&mut self, dome: &Dome, eye: &Eye, now: Odometer) {
        self.focal = eye.lens.focal;
        let Some(glance) = Glance::new(dome, &eye.place) else {
            (self.method, self.due) = (Method::Unseen, now.after(OUT_OF_RANGE_ALLOWANCE));
            return;
        };
        self.due = now.after(u32::from(glance.sight_allowance(eye.lens)) << UNIT);
        self.unit = glance.finest_unit() as u8;
        self.method = glance.look(dome, &eye.lens, self.unit.into(), &mut self.words);
        if self.method == Method::Exact {
            self.words[1] = glance.shade(dome).into();
        }
    }

    #[inline]
    fn send(&self, dome: &Dome, eye: &Place, list: &mut List<impl Sink>) {
        let [x, y, z] = (Place { x: dome.x, y: dome.y, z: 0 } - *eye).coarse(self.unit.into());
        let [head, look, _, radius, right, height] = self.words;
        list.record([head, look, pack(x, y), pack(z, radius as i16), right, height]);
    }
}

//! Draws the hills, keeping what it can from one frame to the next.

use simnet83_abi::lists::{MAX_VERTICES, Op, Polygon};
use simnet83_fixed::pack;

use super::compass::{Compass, Mark};
use super::look::{self, Look, Method};
use super::prospect::Prospect;
use super::{Dome, Hills, MAX_HILLS, silhouette};
use crate::lengths::{Odometer, Place, metres};
use crate::list::{List, Pair, Sink};
use crate::views::{Camera, Eye, Optics};
use crate::wedge::Bearings;

/// The vision blocks' outlines all have one unit, 0.76 m, so that placing one is three subtractions.
const MARK_SHIFT: u16 = 7;
/// The distances at which that unit is under half a pixel, and at which positions fit.
const MARK_DISTANCES: core::ops::Range<i32> = metres(400)..metres(22_000);

/// Room for the vertices of the exact hills of one eye.
const TRACED_VERTICES: usize = 768;
const TRACED_HILLS: usize = 48;

/// A look through the gunsight, which is made only when the hill is in it.
#[derive(Clone, Copy)]
struct SightLook {
    look: Look,
    due: Odometer,
    focal: u16,
}

/// An exact hill's polygon.
#[derive(Clone, Copy)]
struct Tracing {
    hill: u16,
    head: Pair,
    first: u16,
    end: u16,
}

/// The polygons traced from one eye, which its views share.
struct Tracings {
    count: usize,
    hills: [Tracing; TRACED_HILLS],
    vertices: [Pair; TRACED_VERTICES],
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
            tracings: Tracings {
                count: 0,
                hills: [Tracing { hill: 0, head: [0; 2], first: 0, end: 0 }; TRACED_HILLS],
                vertices: [[0; 2]; TRACED_VERTICES],
            },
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
        (self.due[index], self.sight_looks[index]) = (self.due[last], self.sight_looks[last]);
        (self.due[last], self.sight_looks[last].due) = (Odometer::PASSED, Odometer::PASSED);
    }

    /// The hills' part of the first scan, from a vision block. Returns how many hills there are.
    #[inline(never)]
    pub(crate) fn survey(&mut self, hills: &Hills, eye: &Eye, now: Odometer) -> u32 {
        self.odometer = now;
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
        let allowance = look::allowance(&prospect, eye.lens);
        self.due[index] = self.odometer.after(u32::from(allowance) << prospect.shift);
        let bearings = look::bearings(&prospect, allowance);
        let look = Look::new(dome, &prospect, eye.lens, MARK_SHIFT);
        let distance = i32::from(prospect.distance) << prospect.shift;
        self.compass.set(&match look.method {
            Method::Outline if MARK_DISTANCES.contains(&distance) => {
                Mark::outline(hill, bearings, look.outline_from(dome, &Place::ORIGIN))
            }
            Method::Unseen => Mark::unseen(hill, bearings),
            _ if distance >= MARK_DISTANCES.end => Mark::unseen(hill, bearings),
            _ => Mark::exact(hill, bearings, look.shade()),
        });
    }

    /// Call before the views of each eye.
    pub(crate) fn change_eye(&mut self) {
        self.tracings.count = 0;
    }

    #[inline(never)]
    pub(crate) fn send(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        let (eye, bearings) = (&camera.eye, camera.wedge.bearings);
        let in_view = |mark: &&Mark| mark.bearings.overlaps(bearings);
        let outlines = self.compass.outlines(bearings);
        if eye.optics == Optics::VisionBlock {
            for mark in self.compass.exact().iter().filter(in_view) {
                self.tracings.send(
                    mark.hill,
                    &hills.domes[usize::from(mark.hill)],
                    mark.shade,
                    eye,
                    list,
                );
            }
            let eye = eye.place.coarse(MARK_SHIFT);
            outlines.into_iter().for_each(|marks| send_outlines(marks, bearings, &eye, list));
            return;
        }
        let [wide, first, second] = outlines;
        for marks in [self.compass.exact(), wide, first, second, self.compass.unseen()] {
            for &Mark { hill, .. } in marks.iter().filter(in_view) {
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

/// The inner loop of the hills.
#[inline(never)]
fn send_outlines(marks: &[Mark], view: Bearings, eye: &[i16; 3], list: &mut List<impl Sink>) {
    let (&[east, north, _], height) = (eye, pack(eye[2], 0));
    let last = view.last();
    // An outline is under a quarter of a turn wide, so the sum of the widths cannot wrap.
    let width = view.width.min(0xC000);
    let everywhere = if view.width > width { 0 } else { u16::MAX };
    list.records(marks, |Mark { bearings, words, .. }| {
        let in_view = (last - bearings.first).0 & everywhere <= bearings.width + width;
        in_view.then(|| {
            let place = pack(
                ((words[2] >> 16) as i16).wrapping_sub(east),
                (words[2] as i16).wrapping_sub(north),
            );
            [words[0], words[1], place, words[3].wrapping_sub(height), words[4], words[5]]
        })
    });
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

impl Tracings {
    #[inline(never)]
    fn send(&mut self, hill: u16, dome: &Dome, shade: u8, eye: &Eye, list: &mut List<impl Sink>) {
        let known = self.hills[..self.count].iter().find(|tracing| tracing.hill == hill).copied();
        let tracing = known.unwrap_or_else(|| self.trace(hill, dome, shade, eye));
        list.polygon(tracing.head, &self.vertices[tracing.first.into()..tracing.end.into()]);
    }

    fn trace(&mut self, hill: u16, dome: &Dome, shade: u8, eye: &Eye) -> Tracing {
        let mut first = self.hills[..self.count].last().map_or(0, |tracing| tracing.end);
        if self.count == TRACED_HILLS || usize::from(first) + MAX_VERTICES > TRACED_VERTICES {
            (self.count, first) = (0, 0);
        }
        let room = self.vertices[first.into()..].first_chunk_mut().expect("room was made");
        let prospect = Prospect::new(dome, eye.place);
        let vertices = silhouette::trace(dome, &prospect, eye, room) as u8;
        let head = Polygon { range: prospect.range(), shade, vertices }.words(Op::Polygon);
        let tracing = Tracing { hill, head, first, end: first + u16::from(vertices) };
        self.hills[self.count] = tracing;
        self.count += 1;
        tracing
    }
}

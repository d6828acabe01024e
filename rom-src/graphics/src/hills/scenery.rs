//! Draws the hills, keeping what it can from one frame to the next.

use simnet83_abi::lists::{MAX_VERTICES, Op, Polygon};

use super::compass::{Compass, Fix};
use super::look::{self, Look, Method};
use super::prospect::Prospect;
use super::{Dome, Hills, MAX_HILLS, silhouette};
use crate::lengths::Odometer;
use crate::list::{List, Pair, Sink};
use crate::views::{Camera, Eye, Optics};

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
    looks: [Look; MAX_HILLS],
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
            looks: [Look::UNSEEN; MAX_HILLS],
            sight_looks: [SightLook { look: Look::UNSEEN, due: Odometer::PASSED, focal: 0 };
                MAX_HILLS],
        }
    }

    /// Follows a hill to its new index, and leaves nothing at the old.
    pub(crate) fn renumber(&mut self, from: usize, to: usize) {
        self.compass.fixes[to] = self.compass.fixes[from];
        self.looks[to] = self.looks[from];
        self.sight_looks[to] = self.sight_looks[from];
        self.compass.fixes[from].due = Odometer::PASSED;
        self.sight_looks[from].due = Odometer::PASSED;
    }

    /// The hills' part of the first scan, from a vision block. Returns how many hills there are.
    #[inline(never)]
    pub(crate) fn survey(&mut self, hills: &Hills, eye: &Eye, odometer: Odometer) -> u32 {
        self.odometer = odometer;
        self.compass.survey(hills.count, odometer, |index| {
            let (prospect, allowance, due) =
                renew(&mut self.looks[index], &hills.domes[index], eye, odometer);
            Fix::new(look::bearings(&prospect, allowance), due)
        });
        hills.count as u32
    }

    /// Call before the views of each eye.
    pub(crate) fn change_eye(&mut self) {
        self.tracings.count = 0;
    }

    #[inline(never)]
    pub(crate) fn send(&mut self, hills: &Hills, camera: &Camera, list: &mut List<impl Sink>) {
        let eye = &camera.eye;
        self.compass.find(camera.wedge.bearings, |index| {
            let dome = &hills.domes[index];
            let look = match eye.optics {
                Optics::VisionBlock => &self.looks[index],
                Optics::Gunsight => self.sight_looks[index].current(dome, eye, self.odometer),
            };
            match look.method {
                Method::Unseen => {}
                Method::Outline => list.record(look.outline_from(dome, &eye.place)),
                Method::Exact => {
                    self.tracings.send(index as u16, dome, look.upright.tint, eye, list)
                }
            }
        });
    }
}

/// Makes a look anew. Returns what it was made from, its allowance, and when that runs out.
#[inline(never)]
fn renew(look: &mut Look, dome: &Dome, eye: &Eye, now: Odometer) -> (Prospect, u16, Odometer) {
    let prospect = Prospect::new(dome, eye.place);
    *look = Look::new(dome, &prospect, eye.lens);
    let allowance = look::allowance(&prospect, eye.lens);
    let due = now.after(u32::from(allowance) << prospect.shift);
    (prospect, allowance, due)
}

impl SightLook {
    #[inline(never)]
    fn current(&mut self, dome: &Dome, eye: &Eye, now: Odometer) -> &Look {
        if now >= self.due || self.focal != eye.lens.focal {
            (self.due, self.focal) = (renew(&mut self.look, dome, eye, now).2, eye.lens.focal);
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

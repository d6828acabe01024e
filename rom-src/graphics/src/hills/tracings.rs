//! The exact hills' polygons, each kept for as long as it is right.
//!
//! The outline of a hill that is some way off is a set of points on the hill, which stay on its
//! skyline while the eye moves a little. A nearer hill's is traced from each place of the eye.

use simnet83_abi::lists::{MAX_VERTICES, Op, Range};
use simnet83_fixed::{divu, mulu, pack, sqrt};

use super::prospect::Prospect;
use super::silhouette::{self, Scratch};
use super::{Dome, MAX_HILLS};
use crate::lengths::{Odometer, Place, metres};
use crate::list::{List, MovableVertex, Sink};
use crate::views::{Eye, Lens};

const TRACINGS: usize = 40;

#[derive(Clone, Copy)]
struct Tracing {
    hill: u16,
    /// Of the lens that it was made for; zero if it is not in use.
    focal: u16,
    /// The frame that last drew it.
    used: u16,
    /// Where it was traced from, and until when it holds from anywhere else.
    origin: Place,
    due: Odometer,
    /// The unit of its vertices, in bits coarser than fine, if it ever holds from anywhere else.
    shift: u16,
    range: Range,
    count: u16,
    vertices: [MovableVertex; MAX_VERTICES],
}

pub(super) struct Tracings {
    frame: u16,
    now: Odometer,
    /// Where each hill's tracing was last put, by [`Optics`](crate::views::Optics).
    hints: [[u8; 2]; MAX_HILLS],
    scratch: Scratch,
    tracings: [Tracing; TRACINGS],
}

impl Tracings {
    pub(super) const fn new() -> Self {
        let unused = Tracing {
            hill: 0,
            focal: 0,
            used: 0,
            origin: Place::ORIGIN,
            due: Odometer::PASSED,
            shift: 0,
            range: Range::NEAREST,
            count: 0,
            vertices: [MovableVertex::UNUSED; MAX_VERTICES],
        };
        Self {
            frame: 0,
            now: Odometer::PASSED,
            hints: [[0; 2]; MAX_HILLS],
            scratch: [[0; 3]; _],
            tracings: [unused; TRACINGS],
        }
    }

    pub(super) fn begin_frame(&mut self, now: Odometer) {
        (self.frame, self.now) = (self.frame.wrapping_add(1), now);
    }

    /// Forgets a hill's tracings, since its index is about to mean another.
    pub(super) fn forget(&mut self, hill: usize) {
        for hint in self.hints[hill] {
            let tracing = &mut self.tracings[usize::from(hint)];
            if usize::from(tracing.hill) == hill {
                tracing.focal = 0;
            }
        }
    }

    #[inline(never)]
    pub(super) fn send(
        &mut self,
        hill: u16,
        dome: &Dome,
        shade: u8,
        eye: &Eye,
        list: &mut List<impl Sink>,
    ) {
        let hint = &mut self.hints[usize::from(hill)][eye.optics as usize];
        let mut tracing = &mut self.tracings[usize::from(*hint)];
        if tracing.hill != hill || tracing.focal != eye.lens.focal {
            *hint = least_lately_used(&self.tracings, self.frame);
            tracing = &mut self.tracings[usize::from(*hint)];
            (tracing.hill, tracing.focal) = (hill, eye.lens.focal);
            tracing.trace(dome, eye, self.now, &mut self.scratch);
        } else if self.now >= tracing.due && tracing.origin != eye.place {
            tracing.trace(dome, eye, self.now, &mut self.scratch);
        }
        tracing.used = self.frame;
        let head = [
            pack(Op::Polygon as i16, tracing.range.0 as i16),
            pack(shade.into(), tracing.count as i16),
        ];
        let offset = (tracing.origin - eye.place).coarse(tracing.shift);
        list.moved_polygon(head, &tracing.vertices[..tracing.count.into()], offset);
    }
}

#[inline(never)]
fn least_lately_used(tracings: &[Tracing; TRACINGS], frame: u16) -> u8 {
    let (mut oldest, mut its_age) = (0, 0);
    for (tracing, index) in tracings.iter().zip(0..) {
        let age = frame.wrapping_sub(tracing.used);
        if age >= its_age {
            (oldest, its_age) = (index, age);
        }
    }
    oldest
}

impl Tracing {
    #[inline(never)]
    fn trace(&mut self, dome: &Dome, eye: &Eye, now: Odometer, scratch: &mut Scratch) {
        let prospect = Prospect::new(dome, eye.place);
        let allowance = allowance(dome, &prospect, eye.lens);
        let unit = allowance.map(|_| prospect.finest_shift());
        self.due = allowance.map_or(Odometer::PASSED, |allowance| now.after(allowance));
        (self.origin, self.shift, self.range) = (eye.place, unit.unwrap_or(0), prospect.range());
        self.count =
            silhouette::trace(dome, &prospect, eye, unit, scratch, &mut self.vertices) as u16;
    }
}

/// How far the eye may travel before points of the skyline are half a pixel inside it, if that is
/// far enough to be of use. An eye that moves p across the tangent T leaves them R p² / 2T² inside,
/// and at least half of its travel is not across.
fn allowance(dome: &Dome, prospect: &Prospect, lens: Lens) -> Option<u32> {
    /// Twice the height between the vision blocks' eyes.
    const BETWEEN_SEATS: u32 = metres(2) as u32;
    let clearance = u16::try_from(prospect.distance - prospect.foot).ok()?;
    // One unit must serve the whole hill, and be no more than a pixel at its nearest point.
    if clearance >> (prospect.finest_shift() - prospect.shift) < lens.focal {
        return None;
    }
    let tangent = u32::from(prospect.tangent) << prospect.shift >> dome.sphere_shift;
    let radius = (dome.radius >> dome.sphere_shift) as u16;
    let root = sqrt(u32::from(divu(tangent.min(0xFFFF) << 16, radius).quotient) << 16);
    let skyline = divu(mulu(prospect.tangent, root) >> 15, lens.focal_root).quotient;
    let least = skyline.min(clearance / 8).min(lens.allowance(prospect.distance as u16));
    (u32::from(least) << prospect.shift).checked_sub(BETWEEN_SEATS)
}

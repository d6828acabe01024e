//! The polygons of the hills that figures cannot draw, each kept for as long as it is right.
//!
//! The outline of a hill that is some way off is a set of points on the hill, which stay on its
//! skyline while the eye moves a little. A nearer hill's is traced from each place of the eye.

use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::lists::{MAX_VERTICES, Op, Range};
use simnet83_fixed::pack;

use super::prospect::Prospect;
use super::silhouette::{self, Outlook, Scratch};
use super::{Dome, MAX_HILLS, woods};
use crate::lengths::{Odometer, Place, from_height, haze};
use crate::list::{List, MovableVertex, Sink};
use crate::views::Eye;
use crate::wedge::Bearings;

const TRACINGS: usize = 24;

/// A wooded hill is painted in up to three parts, as [`woods`] describes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Hill,
    Cap,
    Lip,
}

#[derive(Clone, Copy)]
struct Tracing {
    hill: u16,
    part: Part,
    /// Whether the eye was below the tree line.
    from_below: bool,
    /// Where the next part was last put.
    next: u8,
    /// Of the lens that it was made for; zero if it is not in use.
    focal: u16,
    /// The turn at which it was last drawn.
    used: u16,
    window: Bearings,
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
    /// Counts the tracings that are drawn.
    turn: u16,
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
            part: Part::Hill,
            from_below: false,
            next: 0,
            focal: 0,
            used: 0,
            window: Bearings::NONE,
            origin: Place::ORIGIN,
            due: Odometer::PASSED,
            shift: 0,
            range: Range::NEAREST,
            count: 0,
            vertices: [MovableVertex::UNUSED; MAX_VERTICES],
        };
        Self {
            turn: 0,
            now: Odometer::PASSED,
            hints: [[0; 2]; MAX_HILLS],
            scratch: [[0; 3]; _],
            tracings: [unused; TRACINGS],
        }
    }

    pub(super) fn begin_frame(&mut self, now: Odometer) {
        self.now = now;
    }

    /// Forgets a hill's tracings, since its index is about to mean another.
    pub(super) fn forget(&mut self, hill: usize) {
        let its_own = self.tracings.iter_mut().filter(|tracing| usize::from(tracing.hill) == hill);
        its_own.for_each(|tracing| tracing.focal = 0);
    }

    /// The range at which a hill was last sent through a lens.
    pub(super) fn range_of(&self, hill: u16, eye: &Eye) -> Option<Range> {
        let hint = self.hints[usize::from(hill)][eye.optics as usize];
        let tracing = &self.tracings[usize::from(hint)];
        tracing.is_of(hill, Part::Hill, eye).then_some(tracing.range)
    }

    #[inline(never)]
    pub(super) fn send(
        &mut self,
        hill: u16,
        dome: &Dome,
        shade: u8,
        outlook: &Outlook,
        list: &mut List<impl Sink>,
    ) {
        let eye = &outlook.eye;
        let hint = self.hints[usize::from(hill)][eye.optics as usize];
        let whole = self.current(hint, hill, Part::Hill, dome, outlook);
        self.hints[usize::from(hill)][eye.optics as usize] = whole as u8;
        let range = self.tracings[whole].range;
        if dome.wooded == 0 {
            return self.tracings[whole].send(range, shade, eye, list);
        }
        let forest = FOREST + haze(range.0);
        let cap = self.after(whole, Part::Cap, dome, outlook);
        let Tracing { count, from_below, .. } = self.tracings[cap];
        // If the tree line is all beyond the crest, the hill is seen in one shade.
        let is_all_wooded = count == 0 && !from_below;
        self.tracings[whole].send(range, if is_all_wooded { forest } else { shade }, eye, list);
        self.tracings[cap].send(woods::nearer(range, woods::CAP), forest, eye, list);
        if count > 0 && from_below {
            let lip = self.after(cap, Part::Lip, dome, outlook);
            self.tracings[lip].send(woods::nearer(range, woods::LIP), shade, eye, list);
        }
    }

    /// The tracing of the part that follows another.
    fn after(&mut self, before: usize, part: Part, dome: &Dome, outlook: &Outlook) -> usize {
        let Tracing { hill, next, .. } = self.tracings[before];
        let index = self.current(next, hill, part, dome, outlook);
        self.tracings[before].next = index as u8;
        index
    }

    /// Finds or makes a tracing that is right for an eye, and returns its index.
    #[inline(never)]
    fn current(
        &mut self,
        mut hint: u8,
        hill: u16,
        part: Part,
        dome: &Dome,
        outlook: &Outlook,
    ) -> usize {
        let eye = &outlook.eye;
        let mut tracing = &mut self.tracings[usize::from(hint)];
        if !tracing.is_of(hill, part, eye) {
            hint = least_lately_used(&self.tracings, self.turn);
            tracing = &mut self.tracings[usize::from(hint)];
            (tracing.hill, tracing.part, tracing.focal) = (hill, part, eye.lens.focal);
            tracing.trace(dome, outlook, self.now, &mut self.scratch);
        } else if self.now >= tracing.due && tracing.origin != eye.place
            || tracing.window != outlook.window
        {
            tracing.trace(dome, outlook, self.now, &mut self.scratch);
        }
        self.turn = self.turn.wrapping_add(1);
        tracing.used = self.turn;
        hint.into()
    }
}

#[inline(never)]
fn least_lately_used(tracings: &[Tracing; TRACINGS], turn: u16) -> u8 {
    let (mut oldest, mut its_age) = (0, 0);
    for (tracing, index) in tracings.iter().zip(0..) {
        let age = turn.wrapping_sub(tracing.used);
        if age >= its_age {
            (oldest, its_age) = (index, age);
        }
    }
    oldest
}

impl Tracing {
    #[inline(never)]
    fn trace(&mut self, dome: &Dome, outlook: &Outlook, now: Odometer, scratch: &mut Scratch) {
        let Outlook { ref eye, window } = *outlook;
        self.window = window;
        let prospect = Prospect::new(dome, eye.place);
        // The vision blocks share a tracing, but one for a window is of no use from elsewhere.
        let is_movable = window == Bearings::ALL && prospect.has_one_unit(eye.lens);
        let allowance = if is_movable { prospect.allowance(dome, eye.lens) } else { None };
        let unit = allowance.map(|_| prospect.finest_shift());
        self.due = allowance.map_or(Odometer::PASSED, |allowance| now.after(allowance));
        (self.origin, self.shift, self.range) = (eye.place, unit.unwrap_or(0), prospect.range());
        let vertices = &mut self.vertices;
        if self.part == Part::Hill {
            self.count =
                silhouette::trace(dome, &prospect, outlook, unit, scratch, vertices) as u16;
            return;
        }
        let (cap, prospect) = prospect.of_cap(dome, eye.place.z);
        let z = eye.place.z - from_height(dome.tree_line);
        let eye = Eye { place: Place { z, ..eye.place }, ..*eye };
        self.from_below = z < 0;
        self.count = match self.part {
            _ if silhouette::meeting(&prospect)[0] == -prospect.foot => 0,
            Part::Lip if z >= 0 => 0,
            Part::Lip => silhouette::trace_lip(&prospect, &eye, unit, scratch, vertices),
            _ => silhouette::trace(
                &cap,
                &prospect,
                &Outlook { eye, window },
                unit,
                scratch,
                vertices,
            ),
        } as u16;
    }

    fn is_of(&self, hill: u16, part: Part, eye: &Eye) -> bool {
        self.hill == hill && self.focal == eye.lens.focal && self.part == part
    }

    #[inline(never)]
    fn send(&self, range: Range, shade: u8, eye: &Eye, list: &mut List<impl Sink>) {
        if self.count >= 3 {
            let head =
                [pack(Op::Polygon as i16, range.0 as i16), pack(shade.into(), self.count as i16)];
            let offset = (self.origin - eye.place).coarse(self.shift);
            list.moved_polygon(head, &self.vertices[..self.count.into()], offset);
        }
    }
}

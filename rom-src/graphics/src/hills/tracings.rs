//! The polygons of the few hills that figures cannot draw. They are traced from each place of the
//! eye, and kept for the other views of its seat.

use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::lists::{MAX_VERTICES, Op, Range};
use simnet83_fixed::pack;

use super::prospect::Prospect;
use super::silhouette::{self, Pen, Scratch};
use super::window::Window;
use super::{Dome, woods};
use crate::lengths::{Place, from_height, haze};
use crate::list::{List, Pair, Sink};
use crate::views::Eye;
use crate::wedge::Bearings;

const TRACINGS: usize = 8;

struct Polygon {
    count: usize,
    vertices: [Pair; MAX_VERTICES],
}

/// What a tracing was made for. None has a focal length of zero.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    hill: u16,
    focal: u16,
    place: Place,
    bearings: Bearings,
}

/// A wooded hill is painted in up to three parts, as [`woods`] describes.
struct Tracing {
    subject: Subject,
    range: Range,
    is_all_wooded: bool,
    hill: Polygon,
    cap: Polygon,
    lip: Polygon,
}

pub(super) struct Tracings {
    newest: usize,
    scratch: Scratch,
    tracings: [Tracing; TRACINGS],
}

impl Tracings {
    pub(super) const fn new() -> Self {
        Self { newest: 0, scratch: [[0; 3]; _], tracings: [Tracing::UNUSED; _] }
    }

    /// Forgets them all, since a hill's index is about to mean another.
    pub(super) fn forget(&mut self) {
        self.tracings.iter_mut().for_each(|tracing| tracing.subject.focal = 0);
    }

    /// Sends a hill that is right on some bearings, and returns its range.
    #[inline(never)]
    pub(super) fn send(
        &mut self,
        hill: u16,
        dome: &Dome,
        shade: u8,
        eye: &Eye,
        bearings: Bearings,
        list: &mut List<impl Sink>,
    ) -> Range {
        let subject = Subject { hill, focal: eye.lens.focal, place: eye.place, bearings };
        let kept = self.tracings.iter().position(|tracing| tracing.subject == subject);
        let index = kept.unwrap_or_else(|| {
            self.newest = (self.newest + 1) % TRACINGS;
            let tracing = &mut self.tracings[self.newest];
            tracing.subject = subject;
            tracing.trace(dome, eye, &mut self.scratch);
            self.newest
        });
        let Tracing { range, is_all_wooded, ref hill, ref cap, ref lip, .. } = self.tracings[index];
        let forest = FOREST + haze(range.0);
        hill.send(range, if is_all_wooded { forest } else { shade }, list);
        if cap.count > 0 {
            cap.send(woods::nearer(range, woods::CAP), forest, list);
            lip.send(woods::nearer(range, woods::LIP), shade, list);
        }
        range
    }
}

impl Tracing {
    const UNUSED: Self = Self {
        subject: Subject { hill: 0, focal: 0, place: Place::ORIGIN, bearings: Bearings::NONE },
        range: Range::NEAREST,
        is_all_wooded: false,
        hill: Polygon::NONE,
        cap: Polygon::NONE,
        lip: Polygon::NONE,
    };

    #[inline(never)]
    fn trace(&mut self, dome: &Dome, eye: &Eye, scratch: &mut Scratch) {
        let prospect = Prospect::new(dome, eye.place);
        let window = Window::new(self.subject.bearings, prospect.bearing);
        let mut pen = Pen { lens: eye.lens, window, eye_height: eye.place.z, scratch };
        self.hill.count = pen.trace(dome, &prospect, &mut self.hill.vertices);
        (self.range, self.is_all_wooded) = (prospect.range(), false);
        (self.cap.count, self.lip.count) = (0, 0);
        if dome.wooded == 0 {
            return;
        }
        let (cap, prospect) = prospect.of_cap(dome, eye.place.z);
        pen.eye_height -= from_height(dome.tree_line);
        let is_from_below = pen.eye_height < 0;
        if silhouette::meeting(&prospect)[0] == -prospect.foot {
            // The tree line is all beyond the crest, so the hill is seen in one shade.
            self.is_all_wooded = !is_from_below;
            return;
        }
        self.cap.count = pen.trace(&cap, &prospect, &mut self.cap.vertices);
        if is_from_below {
            self.lip.count = pen.trace_lip(&prospect, &mut self.lip.vertices);
        }
    }
}

impl Polygon {
    const NONE: Self = Self { count: 0, vertices: [[0; 2]; _] };

    #[inline(never)]
    fn send(&self, range: Range, shade: u8, list: &mut List<impl Sink>) {
        if self.count >= 3 {
            let head =
                [pack(Op::Polygon as i16, range.0 as i16), pack(shade.into(), self.count as i16)];
            list.polygon(head, &self.vertices[..self.count]);
        }
    }
}

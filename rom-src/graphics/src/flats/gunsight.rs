//! The gunsight's own scan (report §5.1.3.4). It sees too far and turns too fast for drawings to be
//! worth keeping, so it draws in every frame, and tries the cheapest reasons not to first.

use simnet83_abi::capacity::MOST_CORNERS;
use simnet83_abi::lists::Range;

use super::hillside::Corner;
use super::pen::{Pen, Sight};
use super::plane::{Point, length};
use super::record::{Kind, Record, records};
use super::rest::Mark;
use super::{Post, draw, ribbon, sheet};
use crate::list::{List, Pair, Sink};

pub(super) struct Gunsight<'a, S> {
    pub(super) sight: Sight,
    pub(super) now: Mark,
    pub(super) post: &'a Post<'a>,
    pub(super) room: &'a mut [Pair],
    pub(super) corners: &'a mut [Corner; MOST_CORNERS],
    pub(super) list: &'a mut List<S>,
    /// Entries for which there was no room.
    pub(super) shed: u32,
}

impl<S: Sink> Gunsight<'_, S> {
    /// Sends what shows of a square, none of which is nearer than `gap` to the east and north.
    #[inline(never)]
    pub(super) fn scan(&mut self, pairs: &mut [Pair], gap: Point) {
        let least_depth = self.sight.least_depth(length(gap));
        for mut record in records(pairs) {
            if (record.depth() > least_depth && !record.is_resting(self.now)) || record.is_raised()
            {
                self.consider(&mut record.reborrow());
            }
        }
    }

    #[inline(never)]
    fn consider(&mut self, record: &mut Record) {
        let sight = &self.sight;
        let (Some(beam), Some(way)) = (&sight.beam, sight.way_to(record)) else { return };
        if !beam.touches_box(way, record.half()) {
            return;
        }
        let gap = record.gap(way);
        let is_wanted = if record.is_raised() {
            gap <= sight.reach.ground && sight.reaches(record, gap)
        } else {
            gap < sight.plain.farthest && sight.shows_lying(record.depth(), gap, gap)
        };
        if is_wanted {
            self.send(record, way, gap);
        }
    }

    #[inline(never)]
    fn send(&mut self, record: &mut Record, way: Point, gap: u16) {
        let mut range: Option<Range> = None;
        if record.kind() == Kind::Hillside {
            let mut index = record.body[1][0] as u16;
            range = self.post.just_after_hill(&mut index, record.body[0]);
            record.body[1][0] = index.into();
            if range.is_none() {
                return;
            }
        }
        let mut pen = Pen::new(&self.sight, record, way, 0, self.room);
        match record.kind() {
            Kind::Ribbon | Kind::Channel => ribbon::draw(&mut pen, record, gap),
            _ => _ = draw(&mut pen, record, gap, self.post.hills, self.corners),
        }
        if pen.idle > 0 {
            return record.rest_until(self.now.after(pen.idle));
        }
        let strokes = pen.strokes;
        self.shed += u32::from(strokes.shed);
        if strokes.pairs > 0 {
            let pairs = &self.room[..strokes.pairs.into()];
            sheet::send_polygons(pairs, self.post.sectors, range, self.list);
        }
    }
}

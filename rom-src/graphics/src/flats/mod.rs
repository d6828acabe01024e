//! The features of report §5.1.4.2 that are neither hills nor icons: ponds, fields, roads, streams,
//! rivers, trenches, spherical patches, fences and clouds.
//!
//! For the vision blocks, a feature is drawn onto a sheet, where it stays until the tank has gone a
//! share of the way to it. Each view then only copies from the sheet. The gunsight's features, and
//! the floors of near channels, are drawn anew in every frame.

mod area;
mod beam;
mod floor;
mod ground;
mod hillside;
mod intake;
mod omitted;
mod pen;
mod plane;
mod record;
mod ribbon;
mod sheet;
mod shore;
mod standing;

pub(crate) use ground::ground_type;
pub(crate) use intake::Draughtsman;

use simnet83_abi::capacity::MOST_CORNERS;
use simnet83_abi::lists::Range;
use simnet83_abi::patch::Patch;
use simnet83_abi::units::Square;
use simnet83_fixed::sqrt;

use crate::hills::{Hills, Scenery};
use crate::lengths::{Odometer, Place, TO_RANGE, metres, rough_length};
use crate::list::{List, Pair, Sink};
use crate::patch::Store;
use crate::views::{Camera, Eye, Optics};
use beam::Beam;
use hillside::Corner;
use omitted::{Omitted, Reach, Subject};
use pen::{Pen, Sight, Strokes};
use plane::Point;
use record::{Kind, Record, records};
use ribbon::Walls;
use sheet::{Origin, SHEET_PAIRS, Sectors};

const MOST_DRAWINGS: usize = 320;
/// The shares of the sheet, in quarters, up to which far drawings and near ones may fill it.
const FAR_QUARTERS: usize = 2;
const NEAR_QUARTERS: usize = 3;
/// Where far begins, in quarter steps.
const FAR: u16 = (metres(700) >> TO_RANGE) as u16;

/// How a drawing is sent.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
enum Manner {
    Polygons,
    /// The square's nth record is a cloud.
    Cloud(u16),
    /// Just after the hill that had this index and this key.
    OnHill(u16, Pair),
    /// The floor between these walls of the square's nth record is yet to be drawn.
    Walled(u16, Walls),
}

/// One feature on the sheet.
#[derive(Clone, Copy)]
struct Drawing {
    strokes: Strokes,
    start: u16,
    due: Odometer,
    subject: Subject,
    manner: Manner,
}

pub(crate) struct Flats {
    /// Also runs while the eye climbs, as more of the plain then comes into sight.
    odometer: Odometer,
    last_eye: Place,
    last_reach: u32,
    patch: Option<Patch>,
    /// The pairs that the drawings take, and after them the floors of the present seat.
    kept: usize,
    floors: usize,
    /// Entries of this frame for which there was no room.
    shed: u32,
    omitted: Omitted,
    origin: Origin,
    count: usize,
    /// In the order in which they lie on the sheet.
    drawings: [Drawing; MOST_DRAWINGS],
    corners: [Corner; MOST_CORNERS],
    sheet: [Pair; SHEET_PAIRS],
}

impl Flats {
    pub(crate) const fn new() -> Self {
        let blank = Drawing {
            strokes: Strokes { sectors: Sectors::NONE, pairs: 0, shed: 0 },
            start: 0,
            due: Odometer::PASSED,
            subject: Subject::NONE,
            manner: Manner::Polygons,
        };
        Self {
            odometer: Odometer::PASSED,
            last_eye: Place::ORIGIN,
            last_reach: 0,
            patch: None,
            kept: 0,
            floors: 0,
            shed: 0,
            omitted: Omitted::NONE,
            origin: Origin::NOWHERE,
            count: 0,
            drawings: [blank; MOST_DRAWINGS],
            corners: [Corner::NOWHERE; MOST_CORNERS],
            sheet: [[0; 2]; SHEET_PAIRS],
        }
    }

    /// The first scan: draws again whatever has fallen due. Returns how many features are drawn, and
    /// how many entries were shed in the last frame.
    #[inline(never)]
    pub(crate) fn survey(&mut self, store: &mut Store, hills: &Hills, eye: &Eye) -> (u32, u32) {
        let shed = core::mem::take(&mut self.shed);
        self.travel(eye.place);
        let sight = Sight::new(eye, eye.place.z / 8, None);
        self.omitted.outdate(&mut self.drawings[..self.count], store, sight.reach);
        self.omitted.review(store, sight.reach, self.odometer);
        self.erase(store.patch(), sight.reach);
        let now = self.odometer;
        store.each_due(now, |square, pairs| {
            let mut soonest = Odometer::NEVER;
            for (number, mut record) in (0..).zip(records(pairs)) {
                if now >= record.due() {
                    self.renew(&mut record, (square, number), &sight, hills);
                }
                soonest = soonest.min(record.due());
            }
            soonest
        });
        (self.count as u32, shed + self.omitted.count())
    }

    fn travel(&mut self, eye: Place) {
        let moved = eye - core::mem::replace(&mut self.last_eye, eye);
        let level = rough_length(moved.x.unsigned_abs(), moved.y.unsigned_abs());
        // A quarter of the distance at which 200 m of the plain is a pixel thick.
        let reach = u32::from(sqrt((eye.z.max(0) as u32) << 8)) << 6;
        let gained = reach.saturating_sub(core::mem::replace(&mut self.last_reach, reach));
        self.odometer = self.odometer.after(level + gained.max(moved.z.unsigned_abs()));
    }

    /// Closes up the sheet over the drawings that are due or out of reach, or whose squares have gone.
    #[inline(never)]
    fn erase(&mut self, patch: Patch, reach: Reach) {
        let has_moved = self.patch.replace(patch) != Some(patch);
        let (mut count, mut kept) = (0, 0);
        for index in 0..self.count {
            let drawing = &mut self.drawings[index];
            if self.odometer >= drawing.due || (has_moved && !patch.contains(drawing.subject.owner))
            {
                continue;
            }
            if !reach.covers(drawing.subject) && self.omitted.add(drawing.subject, drawing.due) {
                continue;
            }
            self.shed += u32::from(drawing.strokes.shed);
            let (start, pairs) = (usize::from(drawing.start), usize::from(drawing.strokes.pairs));
            if count != index {
                self.sheet.copy_within(start..start + pairs, kept);
                drawing.start = kept as u16;
                self.drawings[count] = self.drawings[index];
            }
            (count, kept) = (count + 1, kept + pairs);
        }
        (self.count, self.kept) = (count, kept);
    }

    #[inline(never)]
    fn renew(&mut self, record: &mut Record, at: (Square, u16), sight: &Sight, hills: &Hills) {
        let Some((way, gap)) = sight.locate(record) else {
            return record.set_due(self.odometer.after(metres(200) as u32));
        };
        let fine_gap = u32::from(gap) << TO_RANGE;
        if !sight.reaches(record, gap - gap / 16) {
            let share = if sight.reaches(record, gap / 2) { fine_gap / 16 } else { fine_gap / 6 };
            return record.set_due(self.odometer.after(share + 1));
        }
        let allowance = allowance(record, fine_gap);
        let due = self.odometer.after(allowance);
        record.set_due(due);
        let subject =
            Subject { owner: at.0, number: at.1, kind: record.kind(), gap, is_fresh: true };
        if let excess @ 1.. = sight.reach.excess(subject) {
            let due = due.max(self.odometer.after(u32::from(excess / 2) << TO_RANGE));
            if self.omitted.add(subject, due) {
                return record.set_due(due);
            }
        }
        let quarters = if gap > FAR { FAR_QUARTERS } else { NEAR_QUARTERS };
        if self.count >= MOST_DRAWINGS / NEAR_QUARTERS * quarters {
            // With nothing to hold its place, it is tried and counted again in every frame.
            record.set_due(Odometer::PASSED);
            self.shed += 1;
            return;
        }
        let room = self.sheet.get_mut(self.kept..SHEET_PAIRS / 4 * quarters).unwrap_or_default();
        let mut pen = Pen::new(sight, record, way, allowance, room);
        let manner = draw(&mut pen, record, at.1, gap, hills, &mut self.corners);
        let strokes = pen.strokes;
        // One that scene management has cut to nothing keeps its place, so that it can come back.
        if strokes.pairs > 0 || strokes.shed > 0 || sight.reach.ground < u16::MAX {
            let start = self.kept as u16;
            self.drawings[self.count] = Drawing { strokes, start, due, subject, manner };
            self.count += 1;
            self.kept += usize::from(strokes.pairs);
            self.shed += u32::from(strokes.shed);
        }
    }

    /// Call before the views of each eye.
    #[inline(never)]
    pub(crate) fn change_eye(&mut self, store: &mut Store, eye: &Eye) {
        self.origin.move_to(eye.place);
        self.floors = 0;
        if eye.optics == Optics::Gunsight {
            return;
        }
        let sight = Sight::new(eye, 0, None);
        for drawing in &self.drawings[..self.count] {
            if let Manner::Walled(number, walls) = drawing.manner
                && let Some(record) =
                    records(store.flats_of(drawing.subject.owner)).nth(number.into())
                && let Some((way, _)) = sight.locate(&record)
            {
                let room = &mut self.sheet[self.kept + self.floors..];
                let mut pen = Pen::new(&sight, &record, way, 0, room);
                draw_floor(&mut pen, &record, walls);
                self.floors += usize::from(pen.strokes.pairs);
                self.shed += u32::from(pen.strokes.shed);
            }
        }
    }

    /// The second scan. The view's hills must have been sent.
    #[inline(never)]
    pub(crate) fn send(
        &mut self,
        store: &mut Store,
        (hills, scenery): (&Hills, &Scenery),
        camera: &Camera,
        list: &mut List<impl Sink>,
    ) {
        let sectors = Sectors::new(camera.wedge.bearings);
        let post = Post { origin: &self.origin, sectors, eye: &camera.eye, hills, scenery };
        if camera.eye.optics == Optics::VisionBlock {
            for drawing in &mut self.drawings[..self.count] {
                if drawing.strokes.sectors.meet(sectors) {
                    let pairs = &self.sheet[drawing.start.into()..][..drawing.strokes.pairs.into()];
                    post.send(pairs, &mut drawing.manner, list);
                }
            }
            return post.send(&self.sheet[self.kept..][..self.floors], &mut Manner::Polygons, list);
        }
        let sight = Sight::new(&camera.eye, 0, Some(Beam::new(camera.wedge.bearings)));
        let mut aim = |record: &mut Record, (way, gap): (Point, u16)| {
            let room = &mut self.sheet[self.kept..];
            let mut pen = Pen::new(&sight, record, way, 0, room);
            let mut manner = draw(&mut pen, record, 0, gap, hills, &mut self.corners);
            if let Manner::Walled(_, walls) = manner {
                draw_floor(&mut pen, record, walls);
            }
            let Strokes { pairs, shed, .. } = pen.strokes;
            self.shed += u32::from(shed);
            if pairs > 0 {
                post.send(&room[..pairs.into()], &mut manner, list);
            }
        };
        let aim: &mut dyn FnMut(&mut Record, (Point, u16)) = &mut aim;
        let reach = sight.reach.ground;
        store.each_in_view(camera, reach, |pairs| {
            for mut record in records(pairs).filter(|record| record.kind() != Kind::Cloud) {
                if let Some(place) = wanted(&sight, &record).filter(|&(_, gap)| gap <= reach) {
                    aim(&mut record, place);
                }
            }
        });
        // A cloud may hang far out of its square, so it is found by its drawing.
        for drawing in &self.drawings[..self.count] {
            if drawing.strokes.sectors.meet(sectors)
                && let Manner::Cloud(number) = drawing.manner
                && let Some(mut record) =
                    records(store.flats_of(drawing.subject.owner)).nth(number.into())
                && let Some(place) = wanted(&sight, &record)
                && standing::is_cloud_within(&record, place.0, camera)
            {
                aim(&mut record, place);
            }
        }
    }
}

fn draw_floor(pen: &mut Pen, record: &Record, mut walls: Walls) {
    if pen.sight.reach.straightens_channels() {
        walls.large = Walls::NONE.large;
    }
    if record.kind() == Kind::Channel {
        shore::draw(pen, record, walls);
        floor::draw(pen, record, walls.large);
    }
}

/// Where a record lies, if the gunsight may show it.
#[inline]
fn wanted(sight: &Sight, record: &Record) -> Option<(Point, u16)> {
    let (way, gap) = sight.locate(record)?;
    (sight.reaches(record, gap) && sight.beam.as_ref()?.touches_box(way, record.half()))
        .then_some((way, gap))
}

/// How far the tank may go before a feature is drawn again, given the distance to its box.
fn allowance(record: &Record, gap: u32) -> u32 {
    match record.kind() {
        // The centre's low bits keep near features from falling due together.
        Kind::Ribbon | Kind::Channel | Kind::Area => {
            let [x, y] = record.centre();
            (gap / 16).max(metres(16) as u32 + (u32::from((x ^ y) % 8) << 8))
        }
        // Their ranges, their facing and their crests go stale sooner.
        Kind::Fence => gap / 32 + metres(1) as u32,
        Kind::Cloud | Kind::Hillside => gap / 32 + metres(3) as u32,
    }
}

/// Draws the square's nth record.
#[inline(never)]
fn draw(
    pen: &mut Pen,
    record: &mut Record,
    number: u16,
    gap: u16,
    hills: &Hills,
    corners: &mut [Corner; MOST_CORNERS],
) -> Manner {
    match record.kind() {
        Kind::Ribbon | Kind::Channel => match ribbon::draw(pen, record, gap) {
            Walls::NONE => {}
            walls => return Manner::Walled(number, walls),
        },
        Kind::Area => area::draw(pen, record, gap),
        Kind::Fence => standing::draw_fence(pen, record),
        Kind::Cloud => {
            standing::draw_cloud(pen, record);
            return Manner::Cloud(number);
        }
        Kind::Hillside => {
            let key = record.body[0];
            if let Some((index, dome)) = hills.find(key, record.body[1][0] as u16) {
                record.body[1][0] = index.into();
                hillside::draw(pen, record, gap, dome, corners);
                return Manner::OnHill(index, key);
            }
        }
    }
    Manner::Polygons
}

/// Sends drawings to one view.
struct Post<'a> {
    origin: &'a Origin,
    sectors: Sectors,
    eye: &'a Eye,
    hills: &'a Hills,
    scenery: &'a Scenery,
}

impl Post<'_> {
    #[inline]
    fn send(&self, pairs: &[Pair], manner: &mut Manner, list: &mut List<impl Sink>) {
        let range = match manner {
            Manner::Cloud(_) => return sheet::send_cloud(pairs, self.origin, list),
            Manner::Polygons | Manner::Walled(..) => None,
            Manner::OnHill(index, key) => match self.just_after_hill(index, *key) {
                None => return,
                range => range,
            },
        };
        sheet::send_polygons(pairs, self.origin, self.sectors, range, list);
    }

    #[inline(never)]
    fn just_after_hill(&self, index: &mut u16, key: Pair) -> Option<Range> {
        *index = self.hills.find(key, *index)?.0;
        self.scenery.range_of_patches(*index, self.eye)
    }
}

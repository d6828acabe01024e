//! Paints one view: a ray through the centre of each pixel, and the nearest thing that it meets.

use std::ops::Range;

use simnet83_abi::terrain::SimpleKind;

use super::camera::{Camera, SIDE, Spot, bounds, centres, thickness};
use super::paint::{Kind, Paint, Surfaces};
use super::shapes::{Polygon, REACH, Upright, solid};
use super::space::{Vector, encloses, sides, vector};
use super::world::{Channel, Hill, Sheet, Tank, World};

/// Something whose pixels can be told from those of others of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Object {
    /// By its number in the world.
    Hill(u32),
    /// Likewise.
    Upright(u32),
    /// A river or trench, or any other of its kind.
    Channel(Kind),
    /// By the number of the tank, and 0 for its hull, 1 for its turret or 2 for its barrel.
    TankPart(u8, u8),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pixel {
    pub(super) paint: Paint,
    pub(super) object: Option<Object>,
    /// One over the depth.
    pub(super) nearness: f32,
    /// What would be seen here, if part of it were not in the ground that it stands on, or in a hill
    /// with a farther crest; or the floor of a channel that lies beyond this wall.
    pub(super) buried: Option<Kind>,
    /// It is part of a flat polygon that is under a pixel thick, which need not be drawn.
    pub(super) is_sliver: bool,
}

impl Pixel {
    fn new(paint: Paint, object: Option<Object>, nearness: f64) -> Self {
        Self { paint, object, nearness: nearness as f32, buried: None, is_sliver: false }
    }
}

pub(super) struct Rendering {
    /// Row by row from the top left.
    pub(super) pixels: Vec<Pixel>,
    /// The surfaces of the slivers that pass through each pixel, if not through its centre.
    pub(super) slivers: Vec<Surfaces>,
    /// The camera's pixels to a radian.
    pub(super) focal: f64,
}

/// What a polygon does about what is in its pixels already.
#[derive(Clone, Copy)]
enum Laying<'a> {
    /// The nearer wins.
    ByDepth,
    /// It lies on the plain, over whatever was laid there before.
    OnTop,
    /// It is a gap in the plain, laid on top in the same way.
    Opening,
    /// The nearer wins, within the openings of its own kind, but for what lies over these floors. A floor
    /// has none, and comes after all walls.
    Lining { dug_out: &'a [&'a Sheet], is_in_sliver: bool },
}

pub(super) fn render(world: &World, tanks: &[Tank], camera: &Camera) -> Rendering {
    let mut painter = Painter::sky_and_plain(camera, &world.hills);
    world.flats.iter().for_each(|flat| painter.sheet(flat, None, Laying::OnTop));
    painter.channels(&world.channels);
    world.roads.iter().for_each(|road| painter.sheet(road, None, Laying::OnTop));
    for panel in world.fences.iter().filter(|panel| fence_shows(panel, camera)) {
        painter.sheet(panel, None, Laying::ByDepth);
    }
    let mut hills: Vec<_> = world.hills.iter().zip(0..).collect();
    let crest = |hill: &Hill| hill.tangent_squared(camera.eye());
    hills.sort_by(|(a, _), (b, _)| crest(b).total_cmp(&crest(a)));
    hills.into_iter().for_each(|(hill, number)| painter.hill(hill, Object::Hill(number)));
    for (upright, number) in world.uprights.iter().zip(0..) {
        if upright_shows(upright, camera) {
            painter.footing = Some(upright.base);
            painter.upright(upright, Object::Upright(number));
        }
    }
    for (tank, number) in tanks.iter().zip(0..) {
        painter.footing = Some(tank.hull.origin);
        for (rings, part) in tank.parts().iter().zip(0..) {
            let object = Some(Object::TankPart(number, part));
            for face in solid(rings, camera.eye()) {
                painter.polygon(&face, Paint::of(Kind::Tank), object, Laying::ByDepth);
            }
        }
    }
    Rendering { pixels: painter.pixels, slivers: painter.slivers, focal: camera.focal }
}

/// Whether a pixel shows ground that does not hide a place: the plain, or a hill whose crest is
/// beyond it.
fn is_underfoot(hills: &[Hill], pixel: &Pixel, eye: Vector, place: Vector) -> bool {
    let Some(Object::Hill(number)) = pixel.object else { return pixel.paint.kind.is_level() };
    let hill = &hills[number as usize];
    (place - eye).length().hypot(hill.radius) < (hill.centre - eye).length()
}

/// Whether a feature is a pixel high, and near enough to the view to be worth trying.
pub(super) fn upright_shows(upright: &Upright, camera: &Camera) -> bool {
    let middle = upright.middle();
    camera.pixels(upright.height, middle) >= 1.0 && camera.may_see(middle, upright.height * REACH)
}

/// Whether a panel is a pixel high where it is nearest.
pub(super) fn fence_shows(panel: &Sheet, camera: &Camera) -> bool {
    let [from, to, _, top] = panel.corners[..] else { unreachable!("a panel has four corners") };
    let share = (camera.eye() - from).dot(to - from) / (to - from).dot(to - from);
    camera.pixels(top.z - from.z, from + (to - from) * share.clamp(0.0, 1.0)) >= 1.0
}

/// Spots in the picture whose bounds hold the part of a hill above a height. None if it is unseen.
pub(super) fn around_hill(hill: &Hill, above: f64, camera: &Camera) -> Vec<Spot> {
    const SIDES: u8 = 16;
    let (middle, girth) = (hill.centre.at_height(above), hill.girth(above));
    if !camera.may_see(middle, girth) {
        return Vec::new();
    }
    let corner = girth / (std::f64::consts::PI / f64::from(SIDES)).cos();
    let ring = |z| -> Polygon {
        let way = |side| Vector::on_bearing(360.0 * f64::from(side) / f64::from(SIDES));
        (0..SIDES).map(|side| middle.at_height(z) + way(side) * corner).collect()
    };
    if (camera.eye() - middle).at_height(0.0).length() < corner {
        return vec![[0.0; 2], [SIDE as f64; 2]];
    }
    let drum = solid(&[ring(above), ring(hill.height())], camera.eye());
    drum.iter().flat_map(|face| camera.outline(face)).collect()
}

struct Painter<'a> {
    camera: &'a Camera,
    pixels: Vec<Pixel>,
    slivers: Vec<Surfaces>,
    hills: &'a [Hill],
    /// Where the feature or tank that is being painted stands.
    footing: Option<Vector>,
}

impl<'a> Painter<'a> {
    fn sky_and_plain(camera: &'a Camera, hills: &'a [Hill]) -> Self {
        const FAR: f64 = 1e9;
        let sky = Pixel::new(Paint::of(Kind::Sky), None, 0.0);
        let (pixels, slivers) = (vec![sky; SIDE * SIDE], vec![Surfaces::NONE; SIDE * SIDE]);
        let mut painter = Self { camera, pixels, slivers, hills, footing: None };
        let corners = [(FAR, FAR), (FAR, -FAR), (-FAR, -FAR), (-FAR, FAR)];
        let plain = corners.map(|(x, y)| vector(x, y, 0.0));
        painter.polygon(&plain, Paint::of(Kind::Plain), None, Laying::OnTop);
        painter
    }

    fn channels(&mut self, channels: &[Channel]) {
        let object = |channel: &Channel| Some(Object::Channel(channel.opening.paint.kind));
        channels.iter().for_each(|one| self.sheet(&one.opening, object(one), Laying::Opening));
        let camera = self.camera;
        let in_view = || {
            channels.iter().filter(|one| {
                let (middle, radius) = one.opening.ball();
                camera.may_see(middle, 2.0 * radius)
            })
        };
        let lining = |one: &Channel, dug_out| {
            let outline = camera.outline(&one.opening.corners);
            Laying::Lining {
                dug_out,
                is_in_sliver: !outline.is_empty() && thickness(&outline) < 1.0,
            }
        };
        let floors_around = |one: &Channel| -> Vec<_> {
            let (middle, radius) = one.opening.ball();
            let is_near = |other: &&Channel| {
                let (other_middle, other_radius) = other.opening.ball();
                object(other) == object(one)
                    && (other_middle - middle).length() < radius + other_radius
            };
            in_view().filter(is_near).map(Channel::floor).collect()
        };
        let dug_out: Vec<_> = in_view().map(floors_around).collect();
        for (one, dug_out) in in_view().zip(&dug_out) {
            one.walls().for_each(|wall| self.sheet(wall, object(one), lining(one, &dug_out[..])));
        }
        in_view().for_each(|one| self.sheet(one.floor(), object(one), lining(one, &[])));
    }

    fn sheet(&mut self, sheet: &Sheet, object: Option<Object>, laying: Laying) {
        let (middle, radius) = sheet.ball();
        if self.camera.may_see(middle, radius) {
            self.polygon(&sheet.corners, sheet.paint, object, laying);
        }
    }

    fn note_sliver(&mut self, outline: &[Spot], surfaces: Surfaces) {
        for (from, to) in sides(outline) {
            let steps = (to[0] - from[0]).hypot(to[1] - from[1]) as u32 + 1;
            for share in (0..=steps).map(|step| f64::from(step) / f64::from(steps)) {
                let [column, row] = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
                let at = (row as usize).min(SIDE - 1) * SIDE + (column as usize).min(SIDE - 1);
                self.slivers[at] = [self.slivers[at], surfaces].into_iter().collect();
            }
        }
    }

    fn polygon(
        &mut self,
        corners: &[Vector],
        paint: Paint,
        object: Option<Object>,
        laying: Laying,
    ) {
        let outline = self.camera.outline(corners);
        let is_sliver = matches!(laying, Laying::Lining { is_in_sliver: true, .. })
            || paint.kind.is_level() && thickness(&outline) < 1.0;
        match laying {
            Laying::OnTop if is_sliver => self.note_sliver(&outline, paint.surface),
            Laying::Opening if is_sliver => self.note_sliver(&outline, paint.kind.surfaces()),
            _ => {}
        }
        let normal = Vector::normal_to(corners);
        // A ray meets the plane at a nearness of its dot product with this.
        let plane = normal * (1.0 / normal.dot(Vector::mean(corners) - self.camera.eye()));
        let plane = if matches!(laying, Laying::Opening) { Vector::default() } else { plane };
        let (eye, step) = (self.camera.eye(), plane.dot(self.camera.ray_step()));
        for row in centres(bounds(&outline)[1]) {
            for Range { start, end } in spans(&outline, row) {
                let mut nearness = plane.dot(self.camera.ray(start, row));
                for (pixel, column) in self.pixels[row * SIDE..][start..end].iter_mut().zip(start..)
                {
                    let is_seen = match laying {
                        Laying::OnTop | Laying::Opening => true,
                        Laying::ByDepth => nearness as f32 > pixel.nearness,
                        Laying::Lining { dug_out, .. } => {
                            let point = eye + self.camera.ray(column, row) * (1.0 / nearness);
                            nearness as f32 > pixel.nearness
                                && pixel.object == object
                                && !dug_out.iter().any(|floor| encloses(&floor.corners, point))
                        }
                    };
                    if is_seen {
                        *pixel = Pixel { is_sliver, ..Pixel::new(paint, object, nearness) };
                    } else if matches!(laying, Laying::Lining { dug_out: [], .. }) {
                        pixel.buried =
                            pixel.buried.or((pixel.object == object).then_some(paint.kind));
                    } else if self
                        .footing
                        .is_some_and(|at| is_underfoot(self.hills, pixel, eye, at))
                    {
                        pixel.buried = Some(paint.kind);
                    }
                    nearness += step;
                }
            }
        }
    }

    /// Hills must come in the order of their crests, from the farthest.
    fn hill(&mut self, hill: &Hill, object: Object) {
        let (eye, step) = (self.camera.eye(), self.camera.ray_step());
        let to_centre = hill.centre - eye;
        let tangent_squared = hill.tangent_squared(eye);
        let [columns, rows] = bounds(&around_hill(hill, 0.0, self.camera)).map(centres);
        for row in rows {
            let mut ray = self.camera.ray(columns.start, row) - step;
            for pixel in &mut self.pixels[row * SIDE..][columns.clone()] {
                ray = ray + step;
                let along = ray.dot(to_centre);
                let discriminant = along * along - ray.dot(ray) * tangent_squared;
                if along <= 0.0 || discriminant < 0.0 {
                    continue;
                }
                let depth = tangent_squared / (along + discriminant.sqrt());
                let (point, nearness) = (eye + ray * depth, 1.0 / depth);
                if point.z >= 0.0 && nearness as f32 > pixel.nearness {
                    *pixel = Pixel::new(hill.paint_at(point), Some(object), nearness);
                } else if point.z >= 0.0 && matches!(pixel.object, Some(Object::Hill(_))) {
                    pixel.buried = Some(hill.paint_at(point).kind);
                }
            }
        }
    }

    fn upright(&mut self, upright: &Upright, object: Object) {
        let paint = Paint::of(match upright.kind {
            SimpleKind::Cloud => Kind::Cloud,
            SimpleKind::Rock => Kind::Rock,
            SimpleKind::Tree => Kind::Tree,
            SimpleKind::Bush => Kind::Bush,
            SimpleKind::Building => Kind::Building,
            SimpleKind::Silo => Kind::Silo,
        });
        let faces = upright.faces(&self.camera.axes);
        faces.iter().for_each(|face| self.polygon(face, paint, Some(object), Laying::ByDepth));

        // However thin it is, it covers the pixel that its middle is in.
        let middle = upright.middle();
        if let Some([column, row]) = self.camera.pixel(middle).filter(|_| !faces.is_empty()) {
            let nearness = 1.0 / self.camera.axes.local(middle).y;
            let pixel = &mut self.pixels[row * SIDE + column];
            if nearness as f32 > pixel.nearness || pixel.paint.kind.is_level() {
                *pixel = Pixel::new(paint, Some(object), nearness);
            }
        }
    }
}

/// The runs of a row's pixels whose centres are inside an outline.
fn spans(outline: &[Spot], row: usize) -> Vec<Range<usize>> {
    let y = row as f64 + 0.5;
    let mut crossings: Vec<f64> = sides(outline)
        .filter(|(a, b)| (a[1] <= y) != (b[1] <= y))
        .map(|(a, b)| a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]))
        .collect();
    crossings.sort_by(f64::total_cmp);
    crossings.as_chunks().0.iter().copied().map(centres).collect()
}

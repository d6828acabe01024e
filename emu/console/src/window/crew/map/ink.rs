//! Inks a map's outlines, lines and symbols into a picture, in a printed map's colours.

use std::num::NonZeroU32;

use egui::{Color32, ColorImage};
use simnet83_abi::terrain::{GroundType, SimpleKind};
use simnet83_terrain::map::{Cover, Map, Place, Summit};
use simnet83_terrain::{Error, Terrain};
use vello_cpu::color::OpaqueColor;
use vello_cpu::kurbo::{BezPath, Circle, Point, Rect, Shape, Stroke};
use vello_cpu::{Pixmap, RenderContext, Resources};

pub(super) const PAPER: Color32 = Color32::from_rgb(240, 236, 218);
pub(super) const BROWN: Color32 = Color32::from_rgb(166, 112, 62);
pub(super) const BLACK: Color32 = Color32::from_rgb(30, 30, 30);
pub(super) const INTERVAL: NonZeroU32 = NonZeroU32::new(10).unwrap();
/// Trees, bushes and rocks are left out where a point on the screen is more metres than this.
const DETAIL: f64 = 6.0;

/// A rectangle of ground, and how finely to draw it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Extent {
    pub(super) middle: Place,
    pub(super) pixels: [u16; 2],
    pub(super) metres_a_pixel: f64,
    pub(super) pixels_a_point: f64,
}

pub(super) struct Sheet {
    pub(super) image: ColorImage,
    pub(super) summits: Vec<Summit>,
}

struct Pen {
    page: RenderContext,
    extent: Extent,
}

pub(super) fn draw(terrain: &Terrain, extent: Extent) -> Result<Sheet, Error> {
    let [width, height] = extent.pixels;
    let corner = |sign: f64| {
        let reach = |axis: usize| f64::from(extent.pixels[axis]) * extent.metres_a_pixel / 2.0;
        [0, 1].map(|axis| extent.middle[axis] + sign * reach(axis))
    };
    let map = Map::new(terrain, [corner(-1.0), corner(1.0)], INTERVAL)?;
    let mut pen = Pen { page: RenderContext::new(width, height), extent };
    pen.dip(PAPER);
    pen.page.fill_rect(&Rect::new(0.0, 0.0, width.into(), height.into()));
    pen.draw(&map);
    let mut pixmap = Pixmap::new(width, height);
    pen.page.flush();
    pen.page.render(&mut pixmap, &mut Resources::new());
    let image = ColorImage::from_rgba_premultiplied(
        extent.pixels.map(usize::from),
        pixmap.data_as_u8_slice(),
    );
    Ok(Sheet { image, summits: map.summits })
}

impl Pen {
    fn draw(&mut self, map: &Map) {
        for area in &map.areas {
            self.dip(match area.cover {
                Cover::Wood => Color32::from_rgb(184, 214, 156),
                Cover::Trench => Color32::from_rgb(120, 92, 64),
                Cover::Ground(GroundType::Grass) => PAPER,
                Cover::Ground(GroundType::Dirt) => Color32::from_rgb(230, 212, 168),
                Cover::Ground(GroundType::Water) => Color32::from_rgb(104, 168, 216),
                Cover::Ground(GroundType::Road) => Color32::from_rgb(196, 64, 48),
            });
            self.page.fill_path(&self.path(&area.outline));
            // Or a road would be too narrow to see.
            self.stroke(&area.outline, 0.7);
        }
        self.dip(BROWN);
        for contour in &map.contours {
            self.stroke(&contour.points, if contour.height % 50 == 0 { 1.1 } else { 0.6 });
        }
        self.dip(Color32::GRAY);
        map.fences.iter().for_each(|posts| self.stroke(posts, 0.8));
        let point = self.extent.pixels_a_point;
        let is_detailed = self.extent.metres_a_pixel * point <= DETAIL;
        for symbol in &map.symbols {
            let (colour, radius) = match symbol.kind {
                SimpleKind::Building | SimpleKind::Silo => (BLACK, 1.8 + f64::from(is_detailed)),
                SimpleKind::Tree if is_detailed => (Color32::from_rgb(56, 128, 60), 1.7),
                SimpleKind::Bush if is_detailed => (Color32::from_rgb(130, 176, 104), 1.1),
                SimpleKind::Rock if is_detailed => (Color32::GRAY, 1.1),
                _ => continue,
            };
            self.dip(colour);
            let dot = Circle::new(self.point(symbol.place), radius * point);
            match symbol.kind {
                SimpleKind::Building => self.page.fill_rect(&dot.bounding_box()),
                _ => self.page.fill_path(&dot.to_path(0.2)),
            }
        }
    }

    fn dip(&mut self, colour: Color32) {
        self.page.set_paint(OpaqueColor::from_rgb8(colour.r(), colour.g(), colour.b()));
    }

    fn stroke(&mut self, places: &[Place], points_wide: f64) {
        self.page.set_stroke(Stroke::new(points_wide * self.extent.pixels_a_point));
        self.page.stroke_path(&self.path(places));
    }

    fn point(&self, [east, north]: Place) -> Point {
        let Extent { middle, pixels: [width, height], metres_a_pixel, .. } = self.extent;
        Point::new(
            f64::from(width) / 2.0 + (east - middle[0]) / metres_a_pixel,
            f64::from(height) / 2.0 - (north - middle[1]) / metres_a_pixel,
        )
    }

    fn path(&self, places: &[Place]) -> BezPath {
        let mut path = BezPath::new();
        let mut points = places.iter().map(|&place| self.point(place));
        points.next().into_iter().for_each(|first| path.move_to(first));
        points.for_each(|point| path.line_to(point));
        path
    }
}

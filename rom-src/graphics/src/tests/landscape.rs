//! Sky, ground and hills: the lists are painted at sample points, and compared with cast rays.

use core::f64::consts::{FRAC_PI_2, PI};
use std::collections::BTreeSet;

use simnet83_abi::lists::HillOutline;
use simnet83_abi::lists::shade::{BANDS, FOREST, GROUND, HAZES, HILL, HILL_TONES, SKY};
use simnet83_abi::patch::Patch;
use simnet83_abi::station_data::OwnVehicle;
use simnet83_terrain::{Kind, Placement};

use super::decode::{Face, Solid, ViewList};
use super::station::{Station, tank};
use super::truth::{Sphere, V3, Window};
use crate::hills::Dome;

/// A colour, less its haze: the first shade of sky, ground, forest or a tone of hill.
type Tone = u8;

fn is_forest(shade: u8) -> bool {
    (FOREST..FOREST + HAZES).contains(&shade)
}

fn is_outline(solid: &&Solid) -> bool {
    solid.template >= HillOutline { crest: -1, crest_stride: 0, foot_stride: 0 }.template().0
}

/// The hills of a list, less the flat features, clouds and dust.
fn hills_of(list: &ViewList) -> Vec<Cone> {
    let is_hill = |shade| (HILL..HILL + BANDS * HILL_TONES).contains(&shade) || is_forest(shade);
    let polygons = list.polygons.iter().filter(|face| is_hill(face.shade)).map(Cone::of);
    let figures = list.figures.iter().filter(is_outline).map(Cone::of_outline);
    let uprights = list.uprights.iter().filter(is_outline).map(Cone::of_outline);
    polygons.chain(figures).chain(uprights.map(|hill| Cone { hides_cap: true, ..hill })).collect()
}

/// How many outlines, figures and polygons of hills a list has.
pub(super) fn count_hills(list: &ViewList) -> usize {
    hills_of(list).len()
}

/// A clockwise polygon, as the inward normals of the planes through the eye and its sides.
struct Cone {
    range: u16,
    tone: Tone,
    /// An upright's wooded cap is the microcode's to add, so is not seen here.
    hides_cap: bool,
    sides: Vec<V3>,
}

impl Cone {
    fn new(range: u16, shade: u8, vertices: &[V3]) -> Self {
        let ends = vertices.iter().zip(vertices.iter().cycle().skip(1));
        let sides = ends.map(|(a, b)| a.unit().cross(b.unit()));
        // The direction of a very short side is mostly rounding.
        let sides = sides.filter(|side| side.length() > 1e-3).collect();
        let tone = if is_forest(shade) { FOREST } else { shade - shade % BANDS };
        Self { range, tone, hides_cap: false, sides }
    }

    fn of(face: &Face) -> Self {
        Self::new(face.range, face.shade, &face.vertices)
    }

    /// The polygon that the list format promises for a hill's outline.
    fn of_outline(hill: &Solid) -> Self {
        let crest = f64::from((hill.template >> 8 & 7) as i8 - 1) / 4.0;
        let [skyline, foot] = [hill.template >> 4, hill.template].map(|stride| 12 / (stride & 15));
        let half = (1.0 - crest * crest).sqrt();
        let on_foot = |angle: f64| [angle.sin(), -angle.cos(), 0.0];
        let end = if crest >= 1.0 { FRAC_PI_2 } else { (-crest).acos() };
        let far = (0..=skyline).map(|side| f64::from(side) / f64::from(skyline)).map(|share| {
            let x = half * (2.0 * share - 1.0);
            match crest {
                ..1.0 => [x, crest, half * half - x * x],
                1.0 => on_foot(-end - PI * share),
                _ => on_foot(-end + PI * share),
            }
        });
        let near =
            (1..foot).map(|side| on_foot(end - 2.0 * end * f64::from(side) / f64::from(foot)));
        let [right, ahead, up] = hill.axes;
        let placed =
            far.chain(near).map(|[x, y, z]| hill.position + right * x + ahead * y + up * z);
        Self::new(hill.range, hill.tint, &placed.collect::<Vec<_>>())
    }

    fn holds(&self, ray: V3) -> bool {
        self.sides.len() >= 2 && self.sides.iter().all(|side| side.dot(ray) >= 0.0)
    }
}

/// The tone that a ray meets first, and then those of the hills buried in that one along the ray.
fn cast(spheres: &[&Sphere], window: &Window, point: [f64; 2], with_woods: bool) -> Vec<Tone> {
    let ray = window.ray(point);
    let mut hits: Vec<_> =
        spheres.iter().filter_map(|sphere| Some((sphere.hit(window.eye, ray)?, sphere))).collect();
    hits.sort_by(|a, b| a.0.total_cmp(&b.0));
    let Some(&(_, first)) = hits.first() else {
        return vec![if ray.2 > 0.0 { SKY } else { GROUND }];
    };
    let is_buried =
        |entry: f64| (window.eye + ray * entry - first.centre).length() < first.radius + 0.01;
    let buried = hits.iter().filter(|(entry, _)| is_buried(*entry));
    let tone = |&(entry, sphere): &(f64, &&Sphere)| {
        let line = f64::from(sphere.hill.tree_line.0) / 16.0;
        let is_wooded = with_woods && line > 0.0 && (window.eye + ray * entry).2 > line;
        if is_wooded { FOREST } else { Dome::new(&sphere.hill).unwrap().tone }
    };
    buried.map(tone).collect()
}

#[derive(Debug, Default)]
struct Score {
    samples: u32,
    on_hills: u32,
    /// Hills are painted whole, so one may show where it is really buried in its neighbour.
    past_crease: u32,
    /// Other samples whose tone is not found within a pixel and a half.
    wrong: u32,
}

impl Score {
    fn add_view(&mut self, list: &ViewList, window: &Window, spheres: &[Sphere]) {
        let in_view = |sphere: &&Sphere| {
            let foot = V3::of(sphere.hill.position);
            let size = f64::from(sphere.hill.foot_radius) / (foot - window.eye).length();
            size > 0.3 || window.project(foot, 2.0 * size * window.focal + 9.0).is_some()
        };
        let spheres: Vec<&Sphere> = spheres.iter().filter(in_view).collect();
        let mut hills = hills_of(list);
        hills.sort_by_key(|hill| hill.range);
        let bands: Vec<Cone> = list.overlays.iter().map(Cone::of).collect();
        for column in (0..512).step_by(73) {
            for row in (0..512).step_by(7) {
                let [x, y] = [column, row].map(|pixel| f64::from(pixel) - 255.5);
                let ray = window.ray([x, y]);
                let hill = hills.iter().find(|hill| hill.holds(ray));
                let band = || bands.iter().find(|band| band.holds(V3(x, y, 256.0)));
                let painted =
                    hill.or_else(band).unwrap_or_else(|| panic!("a hole at {x}, {y}")).tone;
                let around = (0..25)
                    .map(|n| [n % 5, n / 5].map(|step| f64::from((step + 2) % 5 - 2) * 0.75));
                let with_woods = !hill.is_some_and(|hill| hill.hides_cap);
                let tones =
                    around.map(|[dx, dy]| cast(&spheres, window, [x + dx, y + dy], with_woods));
                self.samples += 1;
                self.on_hills += u32::from(hill.is_some());
                if !tones.clone().any(|tones| tones[0] == painted) {
                    let is_buried = tones.flatten().any(|tone| tone == painted);
                    *if is_buried { &mut self.past_crease } else { &mut self.wrong } += 1;
                }
            }
        }
    }

    fn add_frame(&mut self, station: &mut Station, spheres: &[Sphere], own: &OwnVehicle) {
        let lists = station.frame(own, &[]).1;
        for (list, window) in lists.iter().zip(Window::all(spheres, own)) {
            self.add_view(list, &window, spheres);
        }
    }

    fn check(&self) {
        assert!(self.past_crease < self.samples / 100, "{self:?}");
        assert!(
            self.on_hills > self.samples / 10 && self.wrong <= self.samples / 10_000,
            "{self:?}"
        );
    }
}

#[test]
fn a_drive_through_generated_hills_looks_as_cast_rays_say() {
    let mut station = Station::new(5, 1.0, vec![]);
    station.load(Patch::around(50, 50));
    let (spheres, mut score) = (station.spheres(), Score::default());
    for step in 0..480 {
        let own =
            tank(49_300.0 + 3.1 * f64::from(step), 49_400.0 + 2.4 * f64::from(step), step / 8);
        if step % 8 == 7 {
            score.add_frame(&mut station, &spheres, &own);
        } else {
            station.frame(&own, &[]);
        }
    }
    score.check();
}

#[test]
fn a_driving_tank_takes_in_new_hills_a_few_at_a_time_and_misses_none() {
    let mut frame = 0;
    let mut hills_drawn = |station: &mut Station| -> usize {
        frame += 1;
        let own = tank(51_000.0 + 0.02 * f64::from(frame % 2), 50_000.0, 0);
        let lists = station.frame(&own, &[]).1;
        // The vision blocks share each hill's record, and may be sent it in vain.
        let uprights = lists[..7].iter().flat_map(|list| &list.uprights).filter(is_outline);
        let identity = |hill: &Solid| (hill.range, hill.axes[0].0 as i16, hill.axes[0].1 as i16);
        uprights.map(identity).collect::<BTreeSet<_>>().len()
    };
    let [mut driven, mut fresh] = [50, 51].map(|east| {
        let mut station = Station::new(1, 1.0, vec![]);
        station.load(Patch::around(east, 50));
        station
    });
    let all = hills_drawn(&mut fresh);
    hills_drawn(&mut driven);
    driven.load(Patch::around(51, 50));
    let drawn: Vec<usize> = (0..30).map(|_| hills_drawn(&mut driven)).collect();
    assert!(
        drawn.is_sorted() && drawn[0] + 10 < all && drawn[29].abs_diff(all) <= 4,
        "{drawn:?} of {all}"
    );
}

#[test]
fn hills_of_every_size_are_right_from_on_beside_and_between_them() {
    for (radius, height) in [(20.0, 5.0), (100.0, 28.0), (400.0, 10.0), (2400.0, 600.0)] {
        let hill = |east: f64, share: f64| Placement {
            radius: Some(radius * share),
            height: Some(height * share),
            ..Placement::at(Kind::Hill, [50_000.0 + east * radius, 50_000.0])
        };
        let mut station =
            Station::new(1, 0.0, vec![hill(0.0, 1.0), hill(1.1, 0.7), hill(-0.8, 0.5)]);
        station.load(Patch::around(50, 50));
        let (spheres, mut score) = (station.spheres(), Score::default());
        let places = [
            [0.0, 0.0],
            [0.3, 0.1],
            [0.62, 0.3],
            [0.0, 0.97],
            [0.0, -1.01],
            [0.9, 0.8],
            [-1.5, 0.2],
        ];
        for ([east, north], choice) in places.into_iter().cycle().zip(0..28) {
            let own = tank(50_000.0 + east * radius, 50_000.0 + north * radius, choice);
            score.add_frame(&mut station, &spheres, &own);
        }
        score.check();
    }
}

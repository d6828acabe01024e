//! A silo lands where trigonometry says, in every view.

use std::fmt::Write;

use simnet83_abi::lists::shade;
use simnet83_exercise::{Picture, View};

use crate::support::run_frames;

const TOLERANCE_PIXELS: f64 = 2.0;
const GRID_METRES: f64 = 100_000.0 / 65_536.0;
const SILO_RADIUS_OVER_HEIGHT: f64 = 0.2;

/// A tank on the bare plain. Angles are degrees.
#[derive(Clone, Copy, Debug)]
struct Tank {
    position: [f64; 2],
    heading: f64,
    turret: f64,
    magnification: u8,
}

#[derive(Clone, Copy, Debug)]
struct Silo {
    position: [f64; 2],
    height: f64,
    /// The height of a hill that it stands on top of, or 0.
    hill: f64,
}

/// Left, top, right and bottom, in pixels from the view's top left corner.
type Outline = [f64; 4];

impl Tank {
    /// A view's bearing, its width in degrees and the height of its eye.
    fn sight(&self, view: View) -> (f64, f64, f64) {
        let turret = self.heading + self.turret;
        match view {
            View::DriverLeft => (self.heading - 60.0, 60.0, 1.5),
            View::DriverCenter => (self.heading, 60.0, 1.5),
            View::DriverRight => (self.heading + 60.0, 60.0, 1.5),
            View::CommanderLeft => (turret - 60.0, 60.0, 2.3),
            View::CommanderCenter => (turret, 60.0, 2.3),
            View::CommanderRight => (turret + 60.0, 60.0, 2.3),
            View::Loader => (turret - 120.0, 60.0, 2.3),
            View::Gunner => (turret, if self.magnification == 10 { 6.0 } else { 20.0 }, 2.3),
        }
    }

    /// A silo on the grid, part of the way from a view's centre to its edge.
    fn silo(&self, view: View, aside: f64, range: f64, height: f64) -> Silo {
        let (bearing, across, _) = self.sight(view);
        let (east, north) = (bearing + aside * across / 2.0).to_radians().sin_cos();
        let position = [self.position[0] + east * range, self.position[1] + north * range];
        let position = position.map(|at| (at / GRID_METRES).round() * GRID_METRES);
        Silo { position, height, hill: 0.0 }
    }

    /// Where a cylinder of the silo's size would be seen.
    fn outline(&self, view: View, silo: Silo) -> Outline {
        let (bearing, across, eye) = self.sight(view);
        let focal = 256.0 / (across / 2.0).to_radians().tan();
        let [east, north] = [0, 1].map(|axis| silo.position[axis] - self.position[axis]);
        let (range, aside) = (east.hypot(north), east.atan2(north) - bearing.to_radians());
        let radius = silo.height * SILO_RADIUS_OVER_HEIGHT;
        let half_angle = (radius / range).asin();
        let nearest = range * aside.cos() - radius;
        [
            256.0 + focal * (aside - half_angle).tan(),
            256.0 - focal * (silo.hill + silo.height - eye) / nearest,
            256.0 + focal * (aside + half_angle).tan(),
            256.0 - focal * (silo.hill - eye) / nearest,
        ]
    }

    fn exercise(&self, silos: &[Silo]) -> String {
        let Self { position, heading, turret, magnification } = self;
        let mut text = format!(
            "terrain.density = 0\n[[tank]]\nname = 'A'\nposition = {position:?}\n\
             heading = {heading}\nturret = {turret}\n\
             [[tank.control]]\nat = 0\nmagnification = {magnification}\n"
        );
        for Silo { position, height, hill } in silos {
            let keys = format!("kind = 'silo'\nposition = {position:?}\nheight = {height}");
            writeln!(text, "[[terrain.feature]]\n{keys}").unwrap();
            if *hill > 0.0 {
                let keys = format!("position = {position:?}\nheight = {hill}\nradius = 60");
                writeln!(text, "[[terrain.feature]]\nkind = 'hill'\n{keys}").unwrap();
            }
        }
        text
    }
}

/// The outline of the silo-coloured pixels within a margin of where the silo should be.
fn measure(picture: &Picture, expected: Outline) -> Option<Outline> {
    const MARGIN: f64 = 5.0;
    let span =
        |from: f64, to: f64| (from - MARGIN) as usize..((to + MARGIN) as usize).min(View::SIDE);
    let shades = shade::SILO_LIGHT..shade::SILO_DARK + shade::HAZES;
    span(expected[1], expected[3])
        .flat_map(|y| span(expected[0], expected[2]).map(move |x| (x, y)))
        .filter(|&(x, y)| shades.contains(&picture.at(x, y)))
        .map(|(x, y)| [x, y, x + 1, y + 1].map(|edge| edge as f64))
        .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// Puts a near silo (polygons) and a far one (an icon) in each view, and measures all sixteen.
fn check(tank: Tank) {
    let mut placed = Vec::new();
    for view in View::ALL {
        // Hull and turret are turned apart, and the sight's silos keep to the middle, so that none
        // stands before another.
        let (near, far) = match (view, tank.magnification) {
            (View::Gunner, 10) => ((0.6, 900.0, 16.0), (-0.7, 3500.0, 3.5)),
            (View::Gunner, _) => ((0.4, 350.0, 20.0), (-0.4, 2500.0, 8.0)),
            _ => ((0.65, 120.0, 20.0), (-0.8, 1500.0, 15.0)),
        };
        for (aside, range, height) in [near, far] {
            placed.push((view, tank.silo(view, aside, range, height)));
        }
    }
    let on_map = |silo: &Silo| silo.position.iter().all(|at| (0.0..99_998.0).contains(at));
    placed.retain(|(_, silo)| on_map(silo));
    assert!(placed.len() >= 8, "{tank:?} faces off the map");
    check_placed(tank, placed);
}

fn check_placed(tank: Tank, placed: Vec<(View, Silo)>) {
    let silos: Vec<_> = placed.iter().map(|&(_, silo)| silo).collect();
    let session = run_frames(&tank.exercise(&silos), &[], 3);
    for (view, silo) in placed {
        let expected = tank.outline(view, silo);
        let picture = session.picture(0, view).unwrap();
        let seen = measure(&picture, expected)
            .unwrap_or_else(|| panic!("{tank:?}: no silo in {view} at {expected:.1?}"));
        let error = (0..4).map(|side| (seen[side] - expected[side]).abs()).fold(0.0, f64::max);
        assert!(error <= TOLERANCE_PIXELS, "{tank:?}, {view}: {seen:?}, not {expected:.1?}");
    }
}

#[test]
fn a_silo_lands_by_trigonometry_at_any_heading_and_magnification() {
    for (heading, turret) in
        [(0.0, 0.0), (37.3, 60.0), (135.0, -60.0), (200.9, 180.0), (301.7, 120.0)]
    {
        for magnification in [3, 10] {
            check(Tank { position: [41_234.56, 62_345.67], heading, turret, magnification });
        }
    }
}

#[test]
fn a_silo_lands_by_trigonometry_anywhere_on_the_terrain() {
    let places = [
        ([150.0, 150.0], 45.0),
        ([99_850.0, 160.3], 315.0),
        ([170.7, 99_830.0], 135.0),
        ([99_840.2, 99_860.9], 225.0),
        // Where coordinates change sign, as the MA1024 reads them, and where four squares meet.
        ([49_999.9, 50_000.1], 77.0),
        ([25_000.4, 74_999.3], 260.0),
    ];
    for (position, heading) in places {
        for magnification in [3, 10] {
            check(Tank { position, heading, turret: 0.0, magnification });
        }
    }
}

#[test]
fn a_silo_on_a_hill_lands_by_trigonometry() {
    for magnification in [3, 10] {
        let position = [71_234.5, 18_765.4];
        let tank = Tank { position, heading: 112.0, turret: 180.0, magnification };
        let on_hill = |view| (view, Silo { hill: 15.0, ..tank.silo(view, 0.5, 900.0, 20.0) });
        check_placed(tank, View::ALL.map(on_hill).to_vec());
    }
}

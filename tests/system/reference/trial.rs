//! Runs a scene on the station a frame at a time, and renders each frame from its recorded pose.

use std::env;

use simnet83_exercise::{Exercise, FrameRecord, Goal, Inputs, Session, View, rom_folder};
use simnet83_terrain::Terrain;

use super::camera::Camera;
use super::compare::{AGREEMENT, Pair, Scores};
use super::paint::{Kind, UNPAINTED};
use super::render::render;
use super::scenes::{Scene, Vehicle};
use super::world::{Tank, World};
use super::{entries, evidence, faults};

/// The longest that a patch update may take: four seconds.
const UPDATE_FRAMES: u32 = 20;

pub(super) struct Trial {
    scene: Scene,
    session: Session,
    terrain: Terrain,
    /// The corner of the kilometre grid that the patch is centred on.
    centre: [u8; 2],
    world: World,
    /// While a patch update may be on its way: the old patch, and the last frame to allow it.
    fading: Option<(World, u32)>,
    pub(super) frame: FrameRecord,
    /// Over every view that has been judged.
    pub(super) scores: Scores,
    faults: Vec<String>,
}

impl Trial {
    /// Runs to the first frame.
    pub(super) fn new(scene: &Scene) -> Self {
        Self::misled(scene, scene)
    }

    /// Gives the reference one scene, and the station another.
    pub(super) fn misled(scene: &Scene, station_scene: &Scene) -> Self {
        let exercise = Exercise::parse(&station_scene.name, &station_scene.text(), &[]);
        let mut inputs = Inputs::from(exercise.unwrap_or_else(|error| panic!("{error}")));
        if let Some(folder) = env::var_os("SIMNET83_TEST_ROMS") {
            inputs.roms = rom_folder::read(folder.as_ref()).unwrap();
        }
        let (terrain, centre) = (scene.terrain(), scene.own.first_patch());
        let mut trial = Self {
            scene: scene.clone(),
            session: Session::new(inputs).unwrap(),
            world: World::around(&terrain, centre),
            terrain,
            centre,
            fading: None,
            frame: FrameRecord::default(),
            scores: Scores::default(),
            faults: Vec::new(),
        };
        trial.next_frame();
        trial
    }

    /// Shows one more frame, and checks that all eight views of it are painted and nothing is shed.
    pub(super) fn next_frame(&mut self) {
        self.session.wipe_screens(UNPAINTED);
        let shown = self.session.frames(0).len();
        while self.session.frames(0).len() == shown {
            let step = self.session.step(Goal::Frames(u32::MAX));
            step.unwrap_or_else(|error| panic!("{}: {error}", self.scene.name));
        }
        self.frame = self.session.frames(0).next_back().unwrap().clone();
        self.follow_patch();
        assert_eq!(self.frame.objects.dropped, 0, "{} sheds entries", self.scene.name);
        for view in View::ALL {
            if let Some(fault) = faults::in_painting(&self.session.picture(0, view).unwrap()) {
                self.report(view, &self.pair(view), &format!("{fault:?}"));
            }
        }
    }

    pub(super) fn skip_to(&mut self, frame: u32) {
        (self.frame.index..frame).for_each(|_| self.next_frame());
    }

    /// The patch moves when the tank leaves the two kilometres at its centre (report §5.1.2.1).
    fn follow_patch(&mut self) {
        self.fading.take_if(|(_, last)| *last < self.frame.index);
        let place = [self.frame.pose.x, self.frame.pose.y];
        let centre = [0, 1].map(|axis| {
            let kilometre = (place[axis] / 1000.0) as u8;
            self.centre[axis].clamp(kilometre, kilometre + 1)
        });
        if centre != self.centre {
            let old = std::mem::replace(&mut self.world, World::around(&self.terrain, centre));
            (self.centre, self.fading) = (centre, Some((old, self.frame.index + UPDATE_FRAMES)));
        }
    }

    /// Whether the patch has moved, and the station has had its time to follow.
    pub(super) fn has_new_patch(&self) -> bool {
        self.centre != self.scene.own.first_patch() && self.fading.is_none()
    }

    pub(super) fn own_tank(&self) -> Tank {
        self.world.stand(self.scene.own.kind, &self.frame.pose)
    }

    /// Each where it started, or else where its own station last showed it. The two stations'
    /// frames are not in step, so this is right only for a tank that is standing still.
    pub(super) fn other_tanks(&self) -> Vec<Tank> {
        let stand = |(index, tank): (usize, &Vehicle)| {
            let shown = self.session.frames(index + 1).next_back();
            self.world
                .stand(tank.kind, shown.map_or(&tank.start, |frame| &frame.pose))
                .into_reported()
        };
        self.scene.others.iter().enumerate().map(stand).collect()
    }

    pub(super) fn camera(&self, view: View) -> Camera {
        Camera::new(&self.own_tank(), view, self.frame.pose.magnification)
    }

    pub(super) fn pair(&self, view: View) -> Pair {
        let (tanks, camera) = (self.other_tanks(), self.camera(view));
        let station = self.session.picture(0, view).unwrap();
        let mut pair = Pair::new(station, render(&self.world, &tanks, &camera));
        if let Some((old, _)) = &self.fading {
            pair.accept_also(&render(old, &tanks, &camera));
        }
        pair
    }

    /// The reference's count of this frame's entries, over all views.
    pub(super) fn entries(&self) -> usize {
        let tanks = self.other_tanks();
        let texture = entries::texture_points(&self.world, self.own_tank().hull.origin);
        let count = |view| entries::count(&self.world, &tanks, &texture, &self.camera(view));
        View::ALL.into_iter().map(count).sum()
    }

    /// Holds a view of this frame to the reference.
    pub(super) fn judge(&mut self, view: View) -> Pair {
        let pair = self.pair(view);
        let found = pair.compare();
        self.scores += &found.scores;
        let faults = faults::in_pair(&pair, &found, &self.world, &self.camera(view));
        if !faults.is_empty() {
            self.report(view, &pair, &format!("{faults:?}"));
        } else if env::var_os("SIMNET83_TEST_PICTURES").is_some() {
            evidence::save_picture(&self.label(view), &pair);
        }
        pair
    }

    fn label(&self, view: View) -> String {
        format!("{}-{:03}-{view}", self.scene.name, self.frame.index)
    }

    /// Notes a fault, with its picture and exercise, for [`conclude`] to fail on.
    pub(super) fn report(&mut self, view: View, pair: &Pair, fault: &str) {
        evidence::save(&format!("{}.toml", self.scene.name), self.scene.text().as_bytes());
        let picture = evidence::save_picture(&self.label(view), pair);
        self.faults.push(format!("{}: {fault}", picture.display()));
    }
}

/// Prints the trials' agreement. Fails on any fault, and unless each of `kinds` is seen and agrees.
#[track_caller]
pub(super) fn conclude(title: &str, trials: &[Trial], kinds: impl IntoIterator<Item = Kind>) {
    let mut scores = Scores::default();
    trials.iter().for_each(|trial| scores += &trial.scores);
    println!("{title}:\n{scores}");
    let mut faults: Vec<_> = trials.iter().flat_map(|trial| trial.faults.clone()).collect();
    for kind in kinds {
        let score = scores.of(kind);
        if score.painted == 0 || score.agreement() < AGREEMENT {
            faults.push(format!("in all, {kind:?} agrees on {score}"));
        }
    }
    assert!(faults.is_empty(), "{title}:\n{}", faults.join("\n"));
}

//! Runs an exercise under one mode of scene management, and measures what came of it.
//!
//! The `scene_management` example prints the same measures.

use simnet83_abi::registers::diagnostics::tag;
use simnet83_exercise::{FrameRecord, Goal, Picture, Session, Sources, View};
use simnet83_machine::EventKind;

use super::needs::Need;

/// The frames that the controllers are given to settle: ten seconds.
pub(crate) const SETTLING: usize = 50;
/// The second of the exercise at which pixels are first counted, by which time they have settled.
const FIRST_CENSUS: usize = 12;

/// How many pixels have each shade, in the order of [`View::ALL`].
type Census = [[u32; 256]; View::ALL.len()];

/// About the most that a station's memory holds.
pub(crate) const DENSE: &str = "terrain.density=1.6";

pub(crate) struct Trial {
    pub(crate) frames: Vec<FrameRecord>,
    /// For each frame, the 68000's level and the Adage's. Empty with scene management off.
    pub(crate) levels: [Vec<u32>; 2],
    /// The last frame, in the order of [`View::ALL`].
    pictures: Vec<Picture>,
    /// One for each second.
    censuses: Vec<Census>,
}

impl Trial {
    /// Only the first tank may have displays.
    pub(crate) fn run(exercise: &str, mode: &str, settings: &[&str], frames: u32) -> Self {
        let mode = format!("graphics.scene_management={mode}");
        let settings = settings.iter().copied().chain([mode.as_str()]);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, exercise).unwrap();
        let sources = Sources {
            exercise: Some(file.path().into()),
            settings: settings.map(|setting| setting.parse().unwrap()).collect(),
            roms: std::env::var_os("SIMNET83_TEST_ROMS").map(Into::into),
            ..Sources::default()
        };
        let mut session = Session::new(sources.load().unwrap()).unwrap();
        let picture = |session: &Session, view| session.picture(0, view).unwrap();
        let (mut levels, mut censuses) = ([vec![], vec![]], vec![]);
        while let Some(events) = session.step(Goal::Frames(frames)).unwrap() {
            for event in events {
                match event.kind {
                    EventKind::Log { tag: tag::LISTING_LEVEL, value, .. } => levels[0].push(value),
                    EventKind::Log { tag: tag::PAINTING_LEVEL, value, .. } => levels[1].push(value),
                    _ => {}
                }
            }
            let seconds = session.frames(0).map(|frame| frame.interval_ms).sum::<f64>() / 1000.0;
            if seconds >= (FIRST_CENSUS + censuses.len()) as f64 {
                censuses.push(View::ALL.map(|view| count_shades(&picture(&session, view))));
            }
        }
        let pictures = View::ALL.map(|view| picture(&session, view)).into();
        Self { frames: session.frames(0).cloned().collect(), levels, pictures, censuses }
    }

    pub(crate) fn settled(&self) -> &[FrameRecord] {
        &self.frames[SETTLING..]
    }

    pub(crate) fn late_after_settling(&self) -> usize {
        self.settled().iter().filter(|frame| frame.late).count()
    }

    /// How often a level went from rising to falling or back, after settling.
    pub(crate) fn reversals(&self) -> usize {
        let of = |levels: &Vec<u32>| {
            let steps = levels.windows(2).skip(SETTLING).map(|pair| pair[0].cmp(&pair[1]));
            let moves: Vec<_> = steps.filter(|step| step.is_ne()).collect();
            moves.windows(2).filter(|pair| pair[0] != pair[1]).count()
        };
        self.levels.iter().map(of).sum()
    }

    /// Of the pixels that a need has in an unmanaged picture, how many there are, and how many are
    /// the same in this one. The tank must have stood still in both.
    pub(crate) fn kept(&self, whole: &Self, need: &Need) -> [usize; 2] {
        let pixels = |&view: &View| {
            whole.pictures[view as usize].pixels.iter().zip(&self.pictures[view as usize].pixels)
        };
        let needed = need.views.iter().flat_map(pixels).filter(|(shade, _)| (need.shades)(**shade));
        needed.fold([0, 0], |[all, same], (was, is)| [all + 1, same + usize::from(was == is)])
    }

    /// The same for a tank that moves, whose frames are never quite those of another run: how many
    /// pixels a need has there, and how many here, but no more in any view at any second.
    pub(crate) fn shown(&self, other: &Self, need: &Need) -> [usize; 2] {
        let count = |census: &Census, view: View| -> usize {
            let shades = (0..=u8::MAX).filter(|&shade| (need.shades)(shade));
            shades.map(|shade| census[view as usize][usize::from(shade)] as usize).sum()
        };
        let counts = other.censuses.iter().zip(&self.censuses).flat_map(|(was, is)| {
            need.views.iter().map(|&view| (count(was, view), count(is, view)))
        });
        counts.fold([0, 0], |[all, shown], (was, is)| [all + was, shown + is.min(was)])
    }
}

fn count_shades(picture: &Picture) -> [u32; 256] {
    let mut counts = [0; 256];
    picture.pixels.iter().for_each(|&shade| counts[usize::from(shade)] += 1);
    counts
}

/// A tank that stands and searches at both magnifications, with another 300 m ahead of it.
pub(crate) const SENTRY: &str = "
tank = [
    { name = 'A11', position = [50200, 50490], control = [
        { at = 0, traverse = 1 },
        { at = 16, traverse = -0.5, magnification = 10 },
        { at = 24, magnification = 3 },
    ] },
    { name = 'R21', position = [50220, 50790], heading = 90, displays = false },
]";

//! The exercise file: the terrain, the tanks, and what their crews do.

mod control;
mod measure;
mod offset;
mod tank;
mod terrain;
#[cfg(test)]
mod tests;

use simnet83_abi::disk::SceneManagement;
use simnet83_machine::Time;
use simnet83_terrain::Specification;

use crate::input::{InputError, Node, Place, Setting};
use crate::{limits, name};
pub(crate) use control::Move;
pub(crate) use tank::Tank;

const KEYS: &[&str] = &["title", "seed", "duration", "offset", "terrain", "graphics", "tank"];
const DEFAULT_SEED: u64 = 1;
const DEFAULT_DURATION: Time = Time::from_millis(20_000);

/// An exercise, checked and in the machine's units.
#[derive(Clone, Debug)]
pub struct Exercise {
    pub(crate) title: String,
    pub(crate) duration: Time,
    pub(crate) scenario: Scenario,
    notices: Notices,
    /// What it was read from, for snapshots.
    pub(crate) text: String,
    pub(crate) settings: Vec<Setting>,
}

/// The part of an exercise that the machine can tell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scenario {
    pub(crate) seed: u64,
    pub(crate) terrain: Specification,
    pub(crate) scene_management: SceneManagement,
    pub(crate) tanks: Vec<Tank>,
}

/// Says, once for each kind, that something is accepted but does less than its name promises.
#[derive(Clone, Debug, Default)]
struct Notices(Vec<(Place, String)>);

impl Notices {
    fn add(&mut self, place: &Place, text: String) {
        if self.0.iter().all(|(_, earlier)| *earlier != text) {
            self.0.push((place.clone(), text));
        }
    }
}

impl Exercise {
    /// Reads an exercise's text, changed by `settings`. Errors call it `origin`.
    pub fn parse(origin: &str, text: &str, settings: &[Setting]) -> Result<Self, InputError> {
        let mut document = Node::parse(text, &Place::whole(origin))?;
        settings.iter().try_for_each(|setting| setting.apply(&mut document))?;
        offset::apply(&mut document)?;
        let top = document.table("the exercise", KEYS)?;
        let mut notices = Notices::default();
        let scene_management = top.optional("graphics", scene_management)?.unwrap_or_default();
        let title = name::composed(top.optional("title", Node::text)?.unwrap_or_default());
        let duration = top.optional("duration", measure::moment)?.unwrap_or(DEFAULT_DURATION);
        let seed = top.optional("seed", Node::whole_number)?.unwrap_or(DEFAULT_SEED);
        let tanks = tank::read_all(top.list("tank", limits::TANKS)?, &mut notices)?;
        if tanks.is_empty() {
            let cause = "there is no tank; add a [[tank]] with a `name` and a `position`";
            return Err(document.place.at_line(text.lines().count().max(1)).error(cause));
        }
        let terrain = terrain::read(top.get("terrain"), seed, &tanks, duration)?;
        let scenario = Scenario { seed, terrain, scene_management, tanks };
        let (text, settings) = (text.to_owned(), settings.to_vec());
        Ok(Self { title, duration, scenario, notices, text, settings })
    }

    /// The title, which may be empty.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What the terrain is made from.
    pub fn terrain(&self) -> &Specification {
        &self.scenario.terrain
    }

    /// Warnings, each with its file and line, about keys that have only part of their effect.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.notices.0.iter().map(|(place, text)| format!("{place}: {text}"))
    }
}

fn scene_management(node: &Node) -> Result<SceneManagement, InputError> {
    use SceneManagement::{Off, Selective, Uniform};
    let modes = [("off", Off), ("uniform", Uniform), ("selective", Selective)];
    let graphics = node.table("[graphics]", &["scene_management"])?;
    Ok(graphics.optional("scene_management", |mode| mode.choice(&modes))?.unwrap_or_default())
}

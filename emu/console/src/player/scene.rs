//! All that a window shows of the exercise, at one moment.

use std::sync::Arc;

use simnet83_abi::panel::{Control, Indicator, Panel};
use simnet83_exercise::{Event, FrameRecord, Participant, Picture, Time, View};

use super::Speed;

/// What the player is doing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Start has not been given.
    Loading,
    /// The exercise is running.
    Running,
    /// Time stands still.
    Paused,
    /// It is on its way to another time, and commands wait.
    Winding,
    /// The guest has failed, as this says. Going back, or loading a snapshot, still works.
    Failed(String),
}

/// A tank's eight screens.
#[derive(Debug)]
pub struct Pictures {
    /// Differs whenever the pictures do.
    pub serial: u64,
    /// In the order of [`View::ALL`].
    pub views: [Picture; View::ALL.len()],
}

/// A word to the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// Counts from 1.
    pub serial: u64,
    /// Whether something could not be done.
    pub is_refusal: bool,
    /// What was done, or why not.
    pub text: String,
}

/// The exercise at one moment, from one tank.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What the player is doing.
    pub phase: Phase,
    /// The exercise's title.
    pub title: String,
    /// The time since power-on.
    pub now: Time,
    /// The time since Start, once that is given.
    pub since_start: Option<Time>,
    /// Every tank. One without displays is where its last state vector put it.
    pub tanks: Vec<Participant>,
    /// Which of them is watched.
    pub seat: usize,
    /// Its screens, if it has displays.
    pub pictures: Option<Arc<Pictures>>,
    /// The frame on them, with its index.
    pub frame: Option<FrameRecord>,
    /// The latest events of all tanks, oldest first.
    pub events: Arc<Vec<Event>>,
    /// The terminal's latest finished lines, oldest first.
    pub terminal: Arc<Vec<String>>,
    /// Its unfinished line.
    pub prompt: String,
    /// The speed asked for.
    pub speed: Speed,
    /// Emulated seconds in one of the host's, lately.
    pub achieved: f64,
    /// Whether the host is too slow for the speed asked for.
    pub is_lagging: bool,
    /// How far back a rewind can go.
    pub rewindable: Time,
    /// The memory that this takes.
    pub history_bytes: usize,
    /// Counts rewinds and loads, after which the controls may not be where hands left them.
    pub jumps: u64,
    /// The latest notices, oldest first.
    pub notices: Vec<Notice>,
    pub(super) controls: [u8; Control::ALL.len()],
    pub(super) indicators: [Vec<u8>; Panel::ALL.len()],
}

impl Scene {
    /// Where one of the watched tank's controls stands.
    pub fn control(&self, control: Control) -> u8 {
        self.controls[control as usize]
    }

    /// What one of its lamps or gauges shows.
    pub fn indicator(&self, indicator: Indicator) -> u8 {
        let panel = &self.indicators[indicator.panel().line()];
        panel.get(usize::from(indicator.number())).copied().unwrap_or(0)
    }
}

//! The tank and the Gamesmaster on the whole machine, worked only through panels and the terminal.

mod console;
mod effects;
mod files;
mod gamesmaster;
mod moving;
mod services;
mod shooting;

use simnet83_abi::panel::Indicator;
use simnet83_exercise::{Event, Goal, Session, time_of_seconds};

use crate::support::session;

/// A bare plain, with A11 in the middle of it facing north.
struct Field(Session);

/// An entry of `tank`, without displays.
fn tank(name: &str, [east, north]: [f64; 2], more: &str) -> String {
    let side = if name.starts_with('R') { "red" } else { "blue" };
    let displays = if more.contains("displays") { "" } else { "displays = false" };
    let position = [50_000.0 + east, 50_000.0 + north];
    format!(
        "[[tank]]\nname = '{name}'\nside = '{side}'\nposition = {position:?}\n{displays}\n{more}\n"
    )
}

fn a11(controls: &str) -> String {
    tank("A11", [0.0; 2], &format!("control = [{controls}]"))
}

impl Field {
    /// `top` holds dotted keys, which come before the tanks.
    fn new(top: &str, tanks: &[String]) -> Self {
        let mut session = session(&format!("terrain.density = 0\n{top}\n{}", tanks.concat()));
        session.run_to(Goal::Frames(0)).unwrap_or_else(|error| panic!("{error}"));
        Self(session)
    }

    /// Runs on to so many seconds after Start.
    fn at(&mut self, seconds: f64) -> &mut Self {
        let goal = Goal::Time(self.0.started_at().unwrap() + time_of_seconds(seconds));
        self.0.run_to(goal).unwrap_or_else(|error| panic!("{error}"));
        self
    }

    fn events(&self, tank: &str, kind: &str) -> Vec<Event> {
        let mut events = self.0.events(Goal::Duration);
        events.retain(|event| event.tank == tank && event.event == kind);
        events
    }

    /// The only such event.
    #[track_caller]
    fn event(&self, tank: &str, kind: &str) -> Event {
        let mut events = self.events(tank, kind);
        assert_eq!(events.len(), 1, "{tank} {kind} in {:#?}", self.0.news(0).collect::<Vec<_>>());
        events.remove(0)
    }

    /// What one of A11's indicators shows.
    fn shows(&self, indicator: Indicator) -> u8 {
        self.0.indicator(0, indicator)
    }

    /// Types a command, and returns what the terminal shows in the next half second.
    fn ask(&mut self, command: &str) -> String {
        let known = self.0.news(0).count();
        self.0.type_line(command).unwrap();
        self.0.run_to(Goal::Time(self.0.now() + time_of_seconds(0.5))).unwrap();
        let lines = self.0.news(known).filter(|event| event.event == "terminal");
        lines.map(|event| format!("{}\n", event.fields["text"].as_str().unwrap())).collect()
    }

    /// Metres north of the middle, as the Gamesmaster is told.
    fn north(&mut self, tank: &str) -> f64 {
        let status = self.ask(&format!("status {tank}"));
        let place = status.split(" at ").nth(1).and_then(|rest| rest.split([' ', ',']).nth(1));
        place.and_then(|north| north.parse::<f64>().ok()).unwrap_or_else(|| panic!("{status}"))
            - 50_000.0
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

fn range(event: &Event) -> f64 {
    event.fields["range"].as_f64().unwrap()
}

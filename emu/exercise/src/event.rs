//! `events.jsonl`: what happened to each tank, one event a line.

use serde::Serialize;

/// Something that happened to a tank.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    /// Seconds after Start.
    pub t: f64,
    /// The tank's name.
    pub tank: String,
    /// What happened.
    #[serde(flatten)]
    pub kind: EventKind,
}

/// The kinds of event, each named in the line's `event` field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
#[non_exhaustive]
pub enum EventKind {
    /// The support station started the exercise.
    Started,
    /// A hand moved a control.
    Control {
        /// Its key in the exercise file.
        control: &'static str,
        /// The value that its panel reports.
        value: u8,
    },
    /// A frame was shown after the retrace at which it was due.
    Late {
        /// The frame's index.
        frame: u32,
    },
}

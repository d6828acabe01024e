//! What a session has seen so far, and the run file and events that are made from it.

use serde::{Deserialize, Serialize};
use simnet83_machine::{self as machine, Time};

use crate::file::Tank;
use crate::record::hash;
use crate::units::{degrees, height_metres, metres, milliseconds, seconds, signed_degrees};
use crate::{Event, EventKind, FrameRecord, Loads, Objects, Pose, View, Waits};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    pub(super) start: Option<Time>,
    /// When the cable last carried a frame long enough to be terrain.
    pub(super) terrain_last_sent: Time,
    /// For each tank.
    pub(super) frames: Vec<Vec<Shown>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Shown {
    pub(super) at: Time,
    pub(super) record: FrameRecord,
}

impl Log {
    /// The events up to `now`, in order of time, leaving out frames from `frame_limit` on.
    pub(super) fn events(&self, tanks: &[Tank], now: Time, frame_limit: usize) -> Vec<Event> {
        let Some(start) = self.start else { return Vec::new() };
        let mut events = Vec::new();
        for (tank, frames) in tanks.iter().zip(&self.frames) {
            let mut add = |after_start, kind| {
                events.push(Event { t: seconds(after_start), tank: tank.name.clone(), kind });
            };
            add(Time::ZERO, EventKind::Started);
            for moved in tank.moves.iter().take_while(|moved| start + moved.at <= now) {
                add(moved.at, EventKind::Control { control: moved.key(), value: moved.value });
            }
            for shown in frames.iter().take(frame_limit).filter(|shown| shown.record.late) {
                add(shown.at - start, EventKind::Late { frame: shown.record.index });
            }
        }
        events.sort_by(|a, b| a.t.total_cmp(&b.t));
        events
    }
}

pub(super) fn view_hash(view: &machine::View<'_>) -> String {
    hash([view.pixels, view.colours.as_flattened()])
}

/// The machine's account of a frame, in the run file's units.
pub(super) fn frame_record(
    frame: &machine::FrameRecord,
    index: u32,
    views: impl Iterator<Item = (View, String)>,
) -> FrameRecord {
    let machine::FrameRecord { busy, waiting, objects, pose, .. } = frame;
    FrameRecord {
        index,
        interval_ms: milliseconds(frame.interval),
        latency_ms: milliseconds(frame.latency),
        late: frame.late,
        busy_ms: Loads {
            simulation: milliseconds(busy.simulation),
            graphics: milliseconds(busy.graphics),
            ma1024: milliseconds(busy.ma1024),
            expander: milliseconds(busy.expander),
            rasterizer: milliseconds(busy.rasterizer),
            bus: milliseconds(busy.bus),
        },
        steps_ms: frame.steps.map(milliseconds),
        waiting_ms: Waits {
            graphics: milliseconds(waiting.graphics),
            ma1024: milliseconds(waiting.ma1024),
            expander: milliseconds(waiting.expander),
            rasterizer: milliseconds(waiting.rasterizer),
        },
        objects: Objects {
            patch: objects.patch,
            visible: objects.visible,
            drawn: objects.drawn,
            dropped: objects.dropped,
        },
        pose: Pose {
            x: metres(pose.x),
            y: metres(pose.y),
            z: height_metres(pose.z),
            heading: degrees(pose.heading),
            turret: degrees(pose.turret),
            elevation: signed_degrees(pose.elevation),
            magnification: pose.magnification,
            speed: f64::from(pose.speed_mm_per_s) / 1000.0,
        },
        views: views.collect(),
    }
}

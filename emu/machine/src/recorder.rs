//! Joins what each processor says about a frame into one record.
//!
//! The stages overlap, so each processor is on a different frame. Every one of them handles every
//! frame, in order; so its nth report belongs with the nth swap.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use simnet83_abi::registers::diagnostics::tag;
use simnet83_abi::units::{Angle, Fine, Height};
use simnet83_adage::{Engine, EngineTimes, Time};

use crate::journal::{Entry, Load};
use crate::{Busy, EventKind, FrameRecord, Objects, Pose, Waiting};

const MARK_END_OF_FRAME: u16 = 0;
const MARK_DRAWN: u16 = 1;
const MARK_SHED: u16 = 2;
/// Reports from further than this ahead of the screens are ignored.
const MOST_FRAMES_AHEAD: u64 = 16;
/// How far back, in fields, the start of frame 0's interval can be found.
const RETRACES_KEPT: usize = 600;

/// Whether the graphics 68000's log under this tag describes the frame that it last began.
pub(crate) fn describes_frame(tag: u8) -> bool {
    (tag::POSE_X..=tag::DROPPED_OBJECTS).contains(&tag)
}

/// Whether an engine's mark belongs in a frame's record.
pub(crate) fn is_frame_mark(tag: u16) -> bool {
    matches!(tag, MARK_END_OF_FRAME | MARK_DRAWN | MARK_SHED)
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Recorder {
    drafts: BTreeMap<u64, Draft>,
    begun: u64,
    /// For each engine, the frames that it has ended, and its times when it ended the last.
    ended: [(u64, EngineTimes); 3],
    shown: u64,
    last_swap: Option<(Time, Load)>,
    /// The latest, and until the first swap some earlier ones.
    retraces: VecDeque<(Time, Load)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Draft {
    /// When the frame was begun, and how long the graphics 68000 had then been busy.
    begin: Option<(Time, Time)>,
    logged: BTreeMap<u8, u32>,
    drawn: u32,
    dropped: u32,
    busy: [Time; 3],
    waiting: [Time; 3],
}

impl Recorder {
    /// Takes the next entry, and gives what the host should be told.
    pub(crate) fn take(
        &mut self,
        at: Time,
        entry: Entry,
        fields_per_frame: u32,
    ) -> Option<EventKind> {
        match entry {
            Entry::Tell(kind) => return Some(kind),
            Entry::FrameBegin { busy } => {
                let index = self.begun;
                self.begun = index.saturating_add(1);
                self.draft(index)?.begin = Some((at, busy));
            }
            Entry::FrameLog { tag, value } => {
                let draft = self.draft(self.begun.checked_sub(1)?)?;
                if tag == tag::DROPPED_OBJECTS {
                    draft.dropped = draft.dropped.saturating_add(value);
                } else {
                    draft.logged.insert(tag, value);
                }
            }
            Entry::FrameMark { engine, tag, value, times } => self.mark(engine, tag, value, times),
            Entry::Retrace(load) => {
                let kept = if self.last_swap.is_some() { 0 } else { RETRACES_KEPT };
                self.retraces.drain(..self.retraces.len().saturating_sub(kept));
                self.retraces.push_back((at, load));
            }
            Entry::Swap { due, late, bus_busy } => {
                let since =
                    self.last_swap.unwrap_or_else(|| self.frame_before(due, fields_per_frame));
                return Some(EventKind::Frame(Box::new(self.show(at, since, late, bus_busy))));
            }
        }
        None
    }

    fn draft(&mut self, index: u64) -> Option<&mut Draft> {
        let ahead = index.checked_sub(self.shown)?;
        (ahead < MOST_FRAMES_AHEAD).then(|| self.drafts.entry(index).or_default())
    }

    fn mark(&mut self, engine: Engine, tag: u16, value: u16, times: EngineTimes) {
        let (index, before) = self.ended[engine as usize];
        if tag == MARK_END_OF_FRAME {
            self.ended[engine as usize] = (index.saturating_add(1), times);
        }
        let Some(draft) = self.draft(index) else { return };
        match tag {
            MARK_DRAWN => draft.drawn = draft.drawn.saturating_add(value.into()),
            MARK_SHED => draft.dropped = draft.dropped.saturating_add(value.into()),
            _ => {
                draft.busy[engine as usize] = times.busy - before.busy;
                draft.waiting[engine as usize] = times.waiting - before.waiting;
            }
        }
    }

    /// The retrace one frame time before `due`, and the load then.
    fn frame_before(&self, due: Time, fields_per_frame: u32) -> (Time, Load) {
        let start = Time::of_field(due.field().saturating_sub(fields_per_frame.into()));
        let sample = self.retraces.iter().rfind(|&&(at, _)| at <= start);
        (start, sample.map(|&(_, load)| load).unwrap_or_default())
    }

    fn show(
        &mut self,
        at: Time,
        (since, before): (Time, Load),
        late: bool,
        bus: Time,
    ) -> FrameRecord {
        let load = Load { bus, ..self.retraces.back().map(|&(_, load)| load).unwrap_or_default() };
        let index = self.shown;
        self.shown = index.saturating_add(1);
        self.last_swap = Some((at, load));

        let draft = self.drafts.remove(&index).unwrap_or_default();
        let (sampled_at, graphics_before) = draft.begin.unwrap_or((at, load.graphics));
        let next_begin = self.drafts.get(&self.shown).and_then(|next| next.begin);
        let graphics_after = next_begin.map_or(load.graphics, |(_, busy)| busy);
        let logged = |tag: u8| draft.logged.get(&tag).copied().unwrap_or(0);
        let [ma1024, expander, rasterizer] = draft.busy;
        FrameRecord {
            index,
            sampled_at,
            shown_at: at,
            interval: at - since,
            latency: at - sampled_at,
            late,
            busy: Busy {
                simulation: load.simulation - before.simulation,
                graphics: graphics_after - graphics_before,
                ma1024,
                expander,
                rasterizer,
                bus: load.bus - before.bus,
            },
            waiting: Waiting {
                ma1024: draft.waiting[Engine::Transformer as usize],
                expander: draft.waiting[Engine::Expander as usize],
                rasterizer: draft.waiting[Engine::Rasterizer as usize],
            },
            objects: Objects {
                patch: logged(tag::PATCH_OBJECTS),
                visible: logged(tag::VISIBLE_OBJECTS),
                drawn: draft.drawn,
                dropped: draft.dropped,
            },
            pose: Pose {
                x: Fine(logged(tag::POSE_X) as i32),
                y: Fine(logged(tag::POSE_Y) as i32),
                z: Height(logged(tag::POSE_Z) as i16),
                heading: Angle(logged(tag::POSE_HEADING) as u16),
                turret: Angle(logged(tag::POSE_TURRET) as u16),
                speed_mm_per_s: logged(tag::POSE_SPEED) as i32,
            },
        }
    }
}

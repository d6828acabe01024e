//! Where each pixel came from, found by running the boards through their recent past again.

use simnet83_adage::{Adage, Buffer, Time, bus};
use simnet83_exercise::{Picture, View};
use simnet83_machine::Replay;

use super::lists::{Entry, List, Lists};
use super::thing::Thing;

/// A station's display lists and pictures at one moment, and which made which.
pub struct Lineage {
    /// That moment.
    pub at: Time,
    /// What the MA1024 has read lately.
    pub lists: Lists,
    /// For each buffer and view.
    pictures: [Vec<Traced>; 2],
}

/// A picture, and the entry behind each of its pixels.
pub struct Traced {
    /// What the boards painted.
    pub picture: Picture,
    /// One more than an index into [`Lists::entries`]; 0 where the trace began too late.
    entries: Vec<u32>,
}

impl Traced {
    /// The entry that painted each pixel last, row by row.
    pub fn entries(&self) -> impl Iterator<Item = Option<usize>> {
        self.entries.iter().map(|&entry| (entry as usize).checked_sub(1))
    }

    /// The entry that painted the pixel at a column and row.
    pub fn entry_at(&self, x: usize, y: usize) -> Option<usize> {
        (*self.entries.get(y * View::SIDE + x)? as usize).checked_sub(1)
    }
}

impl Lineage {
    /// Replays and traces a copy of the boards. It needs no session, so any thread may do it.
    pub fn trace(replay: &Replay, at: Time) -> Self {
        let mut adage = replay.trace(at, Lists::BANKS);
        let trace = adage.take_trace().expect("a replay is traced");
        let lists = Lists::decode(&trace.reads);
        let traced = |buffer, view| {
            let entry = |read: Option<usize>| lists.entry_of_read[read?];
            let entries = trace.sources(buffer, view).map(entry);
            let entries = entries.map(|entry| entry.map_or(0, |entry| entry as u32 + 1)).collect();
            Some(Traced { picture: picture(&adage, buffer, view)?, entries })
        };
        let pictures = [Buffer::Front, Buffer::Back]
            .map(|buffer| (0..bus::VIEWS).filter_map(|view| traced(buffer, view)).collect());
        Self { at, lists, pictures }
    }

    /// One view of one buffer.
    pub fn picture(&self, buffer: Buffer, view: View) -> &Traced {
        &self.pictures[buffer as usize][view as usize]
    }

    /// The list that is on a screen; or, for the back buffer, the newest for that view.
    pub fn list(&self, buffer: Buffer, view: View) -> Option<&List> {
        match buffer {
            Buffer::Front => self.lists.list_of(self.picture(buffer, view).entries().max()??),
            Buffer::Back => self.lists.lists.iter().rfind(|list| list.view == view as usize),
        }
    }

    /// An entry, and what it stands for.
    pub fn describe(&self, entry: usize) -> Option<(&Entry, Thing)> {
        let viewpoint = &self.lists.entries[self.lists.list_of(entry)?.entries.start];
        let entry = &self.lists.entries[entry];
        Some((entry, Thing::of(entry, viewpoint)))
    }
}

pub(super) fn picture(adage: &Adage, buffer: Buffer, view: usize) -> Option<Picture> {
    let front = simnet83_machine::View::of(adage, view)?;
    let pixels = if buffer == Buffer::Front { front.pixels } else { adage.back(view) };
    Some(Picture { pixels: pixels.to_vec(), palette: front.colours.to_vec() })
}

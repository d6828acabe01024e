//! Someone at the Gamesmaster's terminal during a run.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};
use std::sync::{Arc, Mutex, PoisonError};

use simnet83_machine::{Event, EventKind, Machine};

use crate::deed::LONGEST_LINE;
use crate::{Deed, Error, Session};

/// The lines that another thread sends. When it hangs up, nobody is there any more.
#[derive(Clone, Debug)]
pub struct Keyboard(Arc<Mutex<Receiver<String>>>);

impl Keyboard {
    /// A keyboard, and the way to type on it.
    pub fn new() -> (Self, Sender<String>) {
        let (sender, receiver) = channel();
        (Self(Arc::new(Mutex::new(receiver))), sender)
    }

    pub(super) fn type_into(&self, session: &mut Session) -> Result<(), Error> {
        // A deed so soon would run the machine on, and the run would miss those events.
        if session.started_at().is_some_and(|start| session.now() < start + Machine::PAUSE) {
            return Ok(());
        }
        let line = self.0.lock().unwrap_or_else(PoisonError::into_inner).try_recv();
        session.set_attended(line != Err(TryRecvError::Disconnected));
        line.iter().try_for_each(|line| session.perform(Deed::Type(typeable(line))))
    }
}

/// As much of a line as the terminal has keys for.
fn typeable(line: &str) -> String {
    let key = |character| match character {
        ' '..='~' => character,
        '\t' => ' ',
        _ => '?',
    };
    line.chars().take(LONGEST_LINE).map(key).collect()
}

/// What the terminal has shown, without any character that could command a real one.
pub(super) fn shown(events: &[Event]) -> String {
    let character = |event: &Event| match event.kind {
        EventKind::Terminal(byte @ (b' '..=b'~' | b'\r' | b'\n' | 0x08)) => Some(char::from(byte)),
        _ => None,
    };
    events.iter().filter_map(character).collect()
}

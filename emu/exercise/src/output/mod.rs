//! Writes what a run leaves behind.

mod capture;
mod film;
mod folder;
mod indexed;
mod pictures;
mod sheet;
mod soundtrack;
mod whole;

pub(crate) use capture::Capture;
pub(crate) use film::Film;
pub use film::FilmOptions;
pub use folder::RUN_FILE;
pub(crate) use folder::{EVENTS_FILE, RunFolder};
pub use pictures::Slot;
pub(crate) use soundtrack::Soundtrack;
pub use soundtrack::SoundtrackOptions;
pub(crate) use whole::Draft;
pub use whole::{OutputError, check_writable, destination, write_whole};

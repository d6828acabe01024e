//! What runs only on the 68000: start-up, the two tasks and the Adage's driver.

mod adage;
mod answering;
mod frames;
mod lock;
mod orders;
mod stopwatch;

use simnet83_cmos::drivers::configuration::has_displays;
use simnet83_cmos::interrupts::Masked;
use simnet83_cmos::kernel::{self, Events, Task};
use simnet83_cmos::{link, self_test};

use crate::database::Database;
use lock::Lock;

/// The Adage's port has interrupted.
const VIDEO: Events = Events::program(0);
/// A lock that a task was waiting for is free.
const UNLOCKED: Events = Events::program(1);
/// [`DRAWING`] has changed.
const STARTED: Events = Events::program(2);

/// A patch is whole before the exercise has started.
const LOADED: Events = Events::program(3);
/// The frame task has answered [`LOADED`].
const REHEARSED: Events = Events::program(4);

static DATABASE: Lock<Database> = Lock::new(Database::new());
static HAS_FRAME_TASK: Masked<bool> = Masked::new(false);
/// Whether the exercise has started.
static DRAWING: Masked<bool> = Masked::new(false);

/// Tests the board, starts the Adage if it is fitted, and runs the tasks.
pub fn run() -> ! {
    let failed = self_test::run(|| if has_displays() { adage::start() } else { Ok(()) });
    link::graphics::start(failed);
    let frames = Task { entry: frames::task, stack_bytes: 20 * 1024 };
    let manager = Task { entry: orders::task, stack_bytes: 6 * 1024 };
    if has_displays() && failed.is_none() {
        HAS_FRAME_TASK.with(|has| *has = true);
        kernel::run(&[frames, manager])
    } else {
        kernel::run(&[manager])
    }
}

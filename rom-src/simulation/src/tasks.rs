//! The program's tasks, from the highest priority down: the panels, the tick, and the cable.

use simnet83_abi::panel::{Control, GET, Panel, RESET};
use simnet83_abi::registers::duart::BAUD_2400;
use simnet83_cmos::drivers::configuration;
use simnet83_cmos::drivers::duart::{self, Line};
use simnet83_cmos::drivers::network::{self, Hasty, Receiver};
use simnet83_cmos::kernel::{self, Events, Shared, Task};
use simnet83_cmos::link::simulation::Link;
use simnet83_cmos::self_test;
use simnet83_cmos::time::{Instant, Ticks};

use crate::console::{Controls, Decoder};
use crate::station::Station;

/// Panels report only changes, so one control is asked for this often in case a report was lost.
const ASK_EVERY: Ticks = Ticks::from_millis(200);

static CONTROLS: Shared<Controls> = Shared::new(Controls::AT_REST);
static STATION: Shared<Option<Station<Hasty, Link>>> = Shared::new(None);

/// The whole program. It runs only on a simulation 68000.
pub fn run() -> ! {
    start();
    kernel::run(&[
        Task { entry: follow_panels, stack_bytes: 2 * 1024 },
        Task { entry: keep_time, stack_bytes: 4 * 1024 },
        Task { entry: hear_cable, stack_bytes: 16 * 1024 },
    ])
}

fn start() {
    let failed_test = self_test::run(|| Ok(()));
    network::start();
    let (id, link) = (configuration::station(), Link::start());
    STATION.with(|station| *station = Some(Station::new(id, failed_test, Hasty, link)));
    duart::start_tick();
}

fn follow_panels() -> ! {
    let line = |panel: Panel| Line::new(panel.line());
    let ask = |control: Control| line(control.panel()).write(&[GET, control.code()]);
    for panel in Panel::ALL {
        line(panel).open(BAUD_2400);
        line(panel).write(&[RESET]);
    }
    Control::ALL.into_iter().for_each(ask);
    let mut decoder = Decoder::default();
    loop {
        for next in Control::ALL {
            let ask_at = kernel::now() + ASK_EVERY;
            while kernel::wait_until(Events::SERIAL, ask_at).intersects(Events::SERIAL) {
                for panel in Panel::ALL {
                    let bytes = core::iter::from_fn(|| line(panel).read());
                    for (control, value) in bytes.filter_map(|byte| decoder.take(panel, byte)) {
                        CONTROLS.with(|controls| controls.set(control, value));
                    }
                }
            }
            ask(next);
        }
    }
}

/// A tick that is served late is still served, so the tank keeps up with the clock.
fn keep_time() -> ! {
    let mut due = Instant::default();
    loop {
        due = due + Ticks(1);
        kernel::wait_until(Events::NONE, due);
        let controls = CONTROLS.with(|controls| *controls);
        with_station(|station| station.tick(&controls));
    }
}

fn hear_cable() -> ! {
    let mut receiver = Receiver::default();
    loop {
        receiver.drain(|message| with_station(|station| station.hear(&message)));
        with_station(Station::act);
        kernel::wait(Events::NETWORK | Events::ORDER);
    }
}

fn with_station(work: impl FnOnce(&mut Station<Hasty, Link>)) {
    STATION.with(|station| station.as_mut().map(work));
}

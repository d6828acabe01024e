//! The program's tasks, from the highest priority down: the panels, the tick, and the cable.

use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Destination, Message};
use simnet83_abi::panel::Panel;
use simnet83_abi::registers::duart::BAUD_2400;
use simnet83_cmos::drivers::configuration;
use simnet83_cmos::drivers::diagnostics::{Journal, Port};
use simnet83_cmos::drivers::duart::{self, Line};
use simnet83_cmos::drivers::network::{self, Cable, Hasty, Receiver};
use simnet83_cmos::kernel::{self, Events, Shared, Task};
use simnet83_cmos::link::simulation::Link;
use simnet83_cmos::self_test;
use simnet83_cmos::time::{Instant, Ticks};

use crate::console::{Controls, Decoder};
use crate::outside::Wiring;
use crate::station::Station;

static CONTROLS: Shared<Controls> = Shared::new(Controls::AT_REST);
static STATION: Shared<Option<Station<Cabinet, Link>>> = Shared::new(None);

/// The real wiring.
struct Cabinet;

impl Cable for Cabinet {
    fn send(&mut self, to: Destination, message: &Message) {
        Hasty.send(to, message);
    }
}

impl Journal for Cabinet {
    fn note(&mut self, happening: Happening) {
        Port.note(happening);
    }
}

impl Wiring for Cabinet {
    fn tell(&mut self, panel: Panel, bytes: &[u8]) {
        Line::new(panel.line()).write(bytes);
    }
}

/// The whole program. It runs only on a simulation 68000.
pub fn run() -> ! {
    start();
    kernel::run(&[
        Task { entry: follow_panels, stack_bytes: 2 * 1024 },
        Task { entry: keep_time, stack_bytes: 8 * 1024 },
        Task { entry: hear_cable, stack_bytes: 48 * 1024 },
    ])
}

fn start() {
    let failed_test = self_test::run(|| Ok(()));
    network::start();
    Panel::ALL.into_iter().for_each(|panel| Line::new(panel.line()).open(BAUD_2400));
    let (id, link) = (configuration::station(), Link::start());
    STATION.with(|station| *station = Some(Station::new(id, failed_test, Cabinet, link)));
    duart::start_tick();
}

fn follow_panels() -> ! {
    let mut decoder = Decoder::default();
    loop {
        for panel in Panel::ALL {
            let bytes = core::iter::from_fn(|| Line::new(panel.line()).read());
            for (control, value) in bytes.filter_map(|byte| decoder.take(panel, byte)) {
                CONTROLS.with(|controls| controls.set(control, value));
            }
        }
        kernel::wait(Events::SERIAL);
    }
}

/// A tick that is served late is still served, so the tank keeps up with the clock.
fn keep_time() -> ! {
    let mut due = Instant::default();
    loop {
        due = due + Ticks(1);
        kernel::wait_until(Events::NONE, due);
        let controls = CONTROLS.with(Controls::take);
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

fn with_station(work: impl FnOnce(&mut Station<Cabinet, Link>)) {
    STATION.with(|station| station.as_mut().map(work));
}

//! The program's two tasks: the Gamesmaster's, which hears the cable, and the terrain server's.

use core::fmt::Arguments;

use simnet83_abi::messages::Message;
use simnet83_abi::registers::diagnostics::tag;
use simnet83_abi::registers::duart::BAUD_9600;
use simnet83_cmos::drivers::diagnostics;
use simnet83_cmos::drivers::disk::Disk;
use simnet83_cmos::drivers::duart::{self, Line};
use simnet83_cmos::drivers::network::{self, Patient, Receiver};
use simnet83_cmos::kernel::{self, Events, Shared, Task};
use simnet83_cmos::{memory, self_test};

use crate::terrain_server::CACHE_BYTES;
use crate::{GameFile, Gamesmaster, Requests, TerrainServer, gamesmaster};

const TERMINAL: Line = Line::new(0);
const REQUESTED: Events = Events::program(0);

static REQUESTS: Shared<Requests> = Shared::new(Requests::new());

/// The whole program. It runs only on the support station's 68000.
pub fn run() -> ! {
    let failed_test = self_test::run(|| Ok(()));
    duart::start_tick();
    TERMINAL.open(BAUD_9600);
    if let Some(test) = failed_test {
        say(format_args!("Support station failed its self-test ({}).", test.name()));
        kernel::run(&[]);
    }
    say(format_args!("SimNet support station. Self-test passed."));
    Disk::start();
    network::start();
    kernel::run(&[
        Task { entry: conduct, stack_bytes: 32 * 1024 },
        Task { entry: serve_terrain, stack_bytes: 4 * 1024 },
    ])
}

fn conduct() -> ! {
    match &GameFile::read(&mut Disk) {
        Ok(game) => conduct_game(game),
        Err(error) => say(format_args!("No exercise: {error}.")),
    }
    loop {
        kernel::wait(Events::NONE);
    }
}

fn conduct_game(game: &GameFile) -> ! {
    let mut gamesmaster = Gamesmaster::new(game, Patient, TERMINAL, kernel::now());
    let mut receiver = Receiver::default();
    loop {
        receiver.drain(|message| match message {
            Message::Status(status) => gamesmaster.hear(status, kernel::now()),
            Message::TerrainRequest(request) => {
                if let Some(index) = game.index_of(request.station) {
                    REQUESTS.with(|requests| requests.add(index, request));
                    kernel::signal(REQUESTED);
                }
            }
            _ => {}
        });
        let now = kernel::now();
        if gamesmaster.is_due_to_start(now) {
            diagnostics::log(tag::START, 0);
        }
        gamesmaster.act(now);
        kernel::wait_until(Events::NETWORK, gamesmaster.deadline());
    }
}

fn serve_terrain() -> ! {
    let mut server = TerrainServer::new(Disk, memory::take(CACHE_BYTES));
    loop {
        while let Some(request) = REQUESTS.with(Requests::choose) {
            if let Err(error) = server.serve(request, &mut Patient) {
                say(format_args!("No terrain for station {}: {error}.", request.station.0));
            }
            REQUESTS.with(|requests| requests.served(request));
        }
        kernel::wait(REQUESTED);
    }
}

fn say(line: Arguments) {
    gamesmaster::say(&mut { TERMINAL }, line);
}

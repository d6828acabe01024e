//! What rewinding costs, after 90 s of `demo`.

use std::sync::mpsc::channel;
use std::time::Instant;

use simnet83_console::player::{Command, Player};
use simnet83_exercise::{Error, Goal, Session, Sources, Time};

fn main() -> Result<(), Error> {
    let mut session = Session::new(Sources::default().load()?)?;
    session.run_to(Goal::Frames(1))?;
    let end = session.now() + Time::from_millis(90_000);
    let player = Player::start(session);
    player.send(Command::GoTo(end));
    println!("checkpoints hold {:.1} MB", player.settled().history_bytes as f64 / 1e6);

    let (done, wait) = channel();
    player.with_session(move |session| {
        let began = Instant::now();
        let checkpoint = session.checkpoint();
        let copied = began.elapsed();
        drop(checkpoint.packed());
        done.send((copied, began.elapsed() - copied)).ok();
    });
    if let Ok((copying, packing)) = wait.recv() {
        println!("one takes {copying:.1?} to copy, and {packing:.1?} to pack on another thread");
    }

    let began = Instant::now();
    player.send(Command::Rewind(Time::from_millis(61_000)));
    player.settled();
    println!("going back 61 s takes {:.2?}", began.elapsed());
    Ok(())
}

//! Every stop of the tour is reached, at the same moment in whatever order they are asked for.

use std::sync::{Arc, Mutex, mpsc};

use simnet83_abi::panel::{Control, FULL};
use simnet83_adage::Buffer;
use simnet83_console::inspect::{Guide, Inspector, Stop};
use simnet83_console::player::{Phase, Player};
use simnet83_exercise::{Session, Time};

use super::{lineage, range};

#[test]
fn every_stop_is_reached_in_any_order() {
    let player = Player::start(Session::new(range()).unwrap());
    let (inspector, mut guide) = (Arc::new(Mutex::new(Inspector::default())), Guide::default());
    let mut visit = |stop: Stop| {
        guide.go(&player, &inspector, stop);
        let scene = player.settled();
        let seen = guide.outcome().unwrap().unwrap();
        assert_eq!(
            (&scene.phase, scene.now.line()),
            (&Phase::Paused, seen.times[stop as usize].line())
        );
        assert_eq!(scene.control(Control::Throttle), if stop < Stop::Throttle { 0 } else { FULL });
        (seen, scene)
    };

    let length_of_list = |buffer| {
        let (answer, heard) = mpsc::channel();
        player.with_session(move |session| {
            let length = lineage(session).list(buffer, Stop::VIEW).map(|list| list.entries.len());
            answer.send(length).unwrap();
        });
        heard.recv().unwrap().unwrap()
    };

    let (whole, last) = visit(Stop::Screen);
    let shown = length_of_list(Buffer::Front);
    assert!(whole.times.is_sorted());
    assert_eq!(last.frame.as_ref().map(|frame| frame.index.into()), whole.frame);
    let between = |from: Stop, to: Stop| whole.times[to as usize] - whole.times[from as usize];
    // Two characters of ten bits at 2,400 baud, seen by a meter that reads each millisecond.
    assert!((Time(8_333_333)..Time(10_000_000)).contains(&between(Stop::Station, Stop::Throttle)));
    let latency = between(Stop::Pose, Stop::Swap).0 as f64 / 1e6;
    assert!((latency - last.frame.as_ref().unwrap().latency_ms).abs() < 1.2, "{latency}");

    let jumps = [Stop::Placing, Stop::Painting, Stop::Tick];
    for stop in jumps.into_iter().chain(Stop::ALL) {
        assert_eq!(visit(stop).0.times, whole.times[..=stop as usize], "{stop:?}");
        assert!(stop != Stop::List || length_of_list(Buffer::Back) == shown);
    }
}

//! Every stop of the tour is reached, at the same moment in whatever order they are asked for.

use std::sync::{Arc, Mutex, mpsc};

use simnet83_abi::panel::{Control, FULL};
use simnet83_adage::Buffer;
use simnet83_console::inspect::{Guide, Inspector, Stop};
use simnet83_console::player::{Command, Deed, Phase, Player};
use simnet83_exercise::{Goal, Session, Time};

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

#[test]
fn leaving_an_early_stop_puts_the_throttle_back() {
    const FOUND: u8 = 100;
    let mut session = Session::new(range()).unwrap();
    session.run_to(Goal::Frames(0)).unwrap();
    session.perform(Deed::Move { tank: 0, control: Control::Throttle, value: FOUND }).unwrap();
    let player = Player::start(session);
    let (inspector, mut guide) = (Arc::new(Mutex::new(Inspector::default())), Guide::default());
    let throttle = || player.settled().control(Control::Throttle);
    for (stop, during, after) in
        [(Stop::Throttle, FULL, FULL), (Stop::Boards, 0, FOUND), (Stop::Station, 0, FOUND)]
    {
        guide.go(&player, &inspector, stop);
        let stopped_at = player.settled().now;
        guide.hand_back(&player, false);
        assert_eq!(throttle(), during, "{stop:?}");
        let has_reader_left = stop == Stop::Boards;
        if !has_reader_left {
            player.send(Command::GoTo(stopped_at + Time::from_millis(1)));
            player.send(Command::Resume);
            player.settled();
        }
        guide.hand_back(&player, has_reader_left);
        player.send(Command::GoTo(player.settled().now + Time::from_millis(1)));
        assert_eq!(throttle(), after, "{stop:?}");
    }
}

#[test]
fn another_panels_report_is_not_taken_for_the_throttles() {
    let player = Player::start(Session::new(range()).unwrap());
    let (inspector, mut guide) = (Arc::new(Mutex::new(Inspector::default())), Guide::default());
    guide.go(&player, &inspector, Stop::Station);
    player.with_session(|session| {
        for (control, value) in [(Control::Palm, 1), (Control::Channel, 3)] {
            session.move_control(0, Time::ZERO, control, value).unwrap();
        }
    });
    player.settled();
    guide.go(&player, &inspector, Stop::Throttle);
    player.settled();
    let times = guide.outcome().unwrap().unwrap().times;
    assert!(times[Stop::Throttle as usize] - times[0] >= Time(8_333_333), "{times:?}");
}

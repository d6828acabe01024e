use std::io::Write;
use std::process::Stdio;

use simnet83_abi::panel::Indicator;
use simnet83_exercise::GAMESMASTER;

use super::{Field, a11, assert_near, tank};
use crate::support::{PLAIN, Scratch, assert_has};

const FLAT_OUT: &str = "{ at = 0, throttle = 1 }";

#[test]
fn a_barrage_comes_on_time_and_hits_only_those_under_it() {
    let order = "gamesmaster = [{ at = 1, command = 'fire 50000 50000 20 5' }]";
    let mut field = Field::new(order, &[a11(""), tank("A12", [100.0, 0.0], "")]);
    assert_near(field.at(30.0).event(GAMESMASTER, "barrage").t, 6.2, 0.3);
    let miss = |shell: &simnet83_exercise::Event| {
        let [east, north] =
            [0, 1].map(|axis| shell.fields["position"][axis].as_f64().unwrap() - 50_000.0);
        east.hypot(north)
    };
    let misses: Vec<_> = field.events(GAMESMASTER, "shell").iter().map(miss).collect();
    assert!(misses.len() == 20 && misses.iter().all(|&metres| metres <= 60.0), "{misses:?}");
    let hits = field.events("A11", "hit");
    assert_eq!(hits.len(), misses.iter().filter(|&&metres| metres < 24.5).count());
    assert_eq!([&hits[0].fields["by"], &hits[0].fields["round"]], [GAMESMASTER, "artillery"]);
    assert_eq!(field.events("A12", "hit"), []);
}

/// A11 drives, and a round is in the air from 4.5 s until it has flown for 2 s.
fn interrupted(top: &str) -> Field {
    let gunner = "control = [{ at = 0, load = 'sabot', lase = true }, { at = 4.5, fire = true }]";
    Field::new(
        top,
        &[a11(FLAT_OUT), tank("A12", [100.0, 0.0], gunner), tank("R21", [100.0, 2900.0], "")],
    )
}

#[test]
fn after_a_stop_or_a_failure_of_the_network_all_goes_on_from_where_it_was() {
    let unbroken = interrupted("").at(10.0).north("A11");
    for (top, [halts, goes_on]) in [
        (
            "gamesmaster = [{ at = 5, command = 'stop' }, { at = 25, command = 'start' }]",
            ["stopped", "resumed"],
        ),
        (
            "fault = [{ kind = 'cable', at = 3.6, duration = 21.3 }]",
            ["network_lost", "network_back"],
        ),
    ] {
        let mut field = interrupted(top);
        let from = field.at(24.0).event("A11", halts).t;
        assert_near(from, 5.0, 0.2);
        assert_eq!((field.shows(Indicator::SPEED), field.events("R21", "hit")), (0, vec![]));
        let pause = field.at(26.0).event("A11", goes_on).t - from;
        assert_near(field.at(10.0 + pause).north("A11"), unbroken, 3.0);
        assert_near(field.event("R21", "hit").t - pause, 6.5, 0.3);
    }
}

#[test]
fn the_terminal_tells_how_things_stand_and_answers_mistakes() {
    let mut field = Field::new("", &[a11(""), tank("Red leader", [0.0, 500.0], "")]);
    assert_has(&field.ask("set time 23:59:58"), "Time set.");
    let status = field.at(4.3).ask("STATUS");
    assert_has(&status, "00:00:02. The exercise is running.");
    assert_has(&status, "A11: running at 50000 50000, 1900 litres, 28 sabot, 16 HEAT.");
    assert_has(&status, "Station 2: running at 50000 50500, 1200 litres");
    assert_has(&field.ask("fire here"), "? Type it as: fire EAST NORTH");
    assert_has(&field.ask("statuz\x08s B12"), "? No tank is called B12");
    assert_has(&field.ask("\x1b[2J\u{e9}"), "? No such command");
}

#[test]
fn a_station_that_fails_its_self_test_is_reported_and_the_others_go_on() {
    let broken = format!(
        "fault = [{{ kind = 'self-test', tank = 'R21' }}]\n{PLAIN}{}",
        tank("R21", [0.0, 99.0], "displays = true")
    );
    let scratch = Scratch::with_exercise(&broken);
    assert_has(&scratch.simnet83("run x.toml --frames 2 --out out", 0).out, "Left out: R21");
    assert_has(
        &scratch.text("out/events.jsonl"),
        r#""tank":"R21","event":"left_out","test":"serial lines""#,
    );
    let frames: Vec<_> = scratch.record("out").tanks.iter().map(|tank| tank.frames.len()).collect();
    assert_eq!(frames, [2, 0]);
}

#[test]
fn a_person_can_load_and_start_the_exercise_from_standard_input() {
    let scratch = Scratch::with_exercise(&format!("opening = []\n{PLAIN}"));
    assert_has(&scratch.simnet83("run x.toml", 2).errors, "never gave Start");
    let mut command = scratch.command("run x.toml --terminal --frames 1");
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"start\nload\r\nset time 6:00\nstart\n").unwrap();
    let ended = child.wait_with_output().unwrap();
    let screen = String::from_utf8(ended.stderr).unwrap();
    assert!(ended.status.success(), "{screen}");
    ["? Type load first.", "A11 has its patch.", "Exercise started."]
        .iter()
        .for_each(|line| assert_has(&screen, line));
}

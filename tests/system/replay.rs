//! `run --replay`, held to the same deeds written in the exercise file.

use crate::support::{PLAIN, Scratch, assert_has};

const RECORDING: &str = "\u{FEFF}simnet83 recording 1\r\n0.1 a11 Throttle 1\r\n\
    0.5 A11 steer -0.5\r\n0.7 A11 magnification 10\r\n1.5 end\r\n";
const CONTROLS: &str = "control = [{at = 0.1, throttle = 1}, {at = 0.5, steer = -0.5}, {at = 0.7, magnification = 10}]";

#[test]
fn a_replay_shows_what_the_same_controls_in_the_exercise_do_resumed_or_not() {
    let scratch = Scratch::with_exercise(PLAIN);
    scratch.write("r", RECORDING);
    scratch.write("drill.toml", format!("duration = 1.5\n{PLAIN}{CONTROLS}"));
    scratch.simnet83("run drill.toml --out drilled", 0);
    assert_has(&scratch.simnet83("run x.toml --replay r --out whole", 0).out, "ran for 1.5 s");
    scratch.simnet83("diff drilled whole", 0);
    let frames = &scratch.record("whole").tanks[0].frames;
    assert_ne!(frames[0].views, frames[frames.len() - 1].views);
    assert_eq!(scratch.text("whole/events.jsonl").matches("\"event\":\"control\"").count(), 3);

    scratch.simnet83("run x.toml --replay r --frames 1 --save s", 0);
    scratch.simnet83("run --resume s --replay r --out resumed", 0);
    for file in ["run.json", "events.jsonl"] {
        assert_eq!(
            scratch.text(&format!("whole/{file}")),
            scratch.text(&format!("resumed/{file}"))
        );
    }
    scratch.write("other", RECORDING.replace("Throttle 1", "brake 1"));
    assert_has(&scratch.simnet83("run --resume s --replay other", 2).errors, "the snapshot lacks");
}

#[test]
fn a_bad_recording_is_refused_a_foreign_one_is_warned_of_and_none_is_overwritten() {
    let scratch = Scratch::with_exercise(PLAIN);
    scratch.write("bad", RECORDING.replace("steer", "stear"));
    assert_has(&scratch.simnet83("run x.toml --replay bad --out out", 2).errors, "bad:3: ");
    assert!(!scratch.path("out").exists());
    scratch.write("r", format!("{RECORDING}inputs 0"));
    assert_has(&scratch.simnet83("run x.toml --replay r --until 0", 0).errors, "another exercise");
    assert_has(&scratch.simnet83("run x.toml --replay r --wav r", 2).errors, "another use");
}

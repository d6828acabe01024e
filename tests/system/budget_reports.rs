//! `budget --baseline` and `budget --html`.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use simnet83_exercise::{Picture, View};

use crate::support::{BUSY, PLAIN, Scratch, assert_has};

const BUDGET: &str = "budget x.toml --frames 3";

#[test]
fn against_a_baseline_a_board_at_half_speed_takes_twice_as_long() {
    let scratch = Scratch::with_exercise(PLAIN);
    let json = scratch.simnet83(&format!("{BUDGET} --json"), 0).out;
    // As PowerShell's `>` saves it.
    let utf16 =
        format!("\u{FEFF}{json}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    scratch.write("before.json", utf16);
    let again = format!("{BUDGET} --baseline before.json");
    assert_has(&scratch.simnet83(&again, 0).out, "No figure of a tank in both has changed.");

    let slower = format!("{again} --set hardware.ma1024.cycle_ns=400 --json");
    let budget: Value = serde_json::from_str(&scratch.simnet83(&slower, 0).out).unwrap();
    let baseline = &budget["baseline"];
    assert_eq!([&baseline["same_roms"], &baseline["same_hardware"]], [true, false]);
    let changes = baseline["changes"].as_array().unwrap();
    let change = |figure: &str| changes.iter().find(|change| change["figure"] == figure);
    let ma1024 = change("MA1024, median ms").unwrap();
    let ratio = ma1024["after"].as_f64().unwrap() / ma1024["before"].as_f64().unwrap();
    assert!((ratio - 2.0).abs() < 0.01, "{ma1024}");
    assert_eq!(change("entries drawn, median"), None);
}

#[test]
fn a_file_that_is_no_baseline_is_refused_and_a_page_replaces_no_input() {
    let scratch = Scratch::with_exercise(PLAIN);
    scratch.write("newer", r#"{"format": 2}"#);
    scratch.write("bare", r#"{"format": 1}"#);
    for (arguments, cause) in [
        ("--baseline x.toml", "not what `budget --json` prints"),
        ("--baseline bare", "not what `budget --json` prints"),
        ("--baseline newer", "its format is 2"),
        ("--html x.toml", "another use"),
    ] {
        assert_has(&scratch.simnet83(&format!("{BUDGET} {arguments}"), 2).errors, cause);
    }
}

#[test]
fn the_page_shows_the_worst_frames_own_pictures_and_changes_no_result() {
    let scratch = Scratch::with_exercise(BUSY);
    let inputs = "x.toml --frames 4 --set title=<script>&";
    scratch.simnet83(&format!("run {inputs} --out plain --png all"), 0);
    let json = scratch.simnet83(&format!("budget {inputs} --out judged --html p --json"), 0).out;
    assert_eq!(scratch.bytes("judged/run.json"), scratch.bytes("plain/run.json"));

    let page = scratch.text("p");
    assert_has(&page, "&lt;script&gt;&amp;");
    assert!(!page.contains("<script"));
    let tank = &serde_json::from_str::<Value>(&json).unwrap()["tanks"][0];
    let (name, frame) = (tank["name"].as_str().unwrap(), &tank["worst_frame"]["index"]);
    let pictures: Vec<_> = page.split("base64,").skip(1).collect();
    assert_eq!(pictures.len(), View::ALL.len());
    for (view, data) in View::ALL.into_iter().zip(pictures) {
        let png = BASE64_STANDARD.decode(data.split('"').next().unwrap()).unwrap();
        let file = format!("plain/{name}/{:0>5}/{}.png", frame.to_string(), view.name());
        let [shown, run] = [scratch.write("view.png", png), scratch.path(&file)]
            .map(|file| Picture::read(&file).unwrap());
        assert!(shown == run, "{file}");
    }
}

//! `run --gif`: the moving picture shows the run's own frames, at their own pace.

use simnet83_exercise::{Picture, Rgb};

use crate::support::{BUSY, PLAIN, Scratch, assert_has};

struct Shot {
    width: usize,
    colours: Vec<Rgb>,
    hundredths: u16,
}

fn shots(scratch: &Scratch, file: &str) -> Vec<Shot> {
    let bytes = scratch.bytes(file);
    let frames = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap().into_iter();
    let shot = |frame: gif::Frame| {
        let palette: &[Rgb] = frame.palette.as_ref().unwrap().as_chunks().0;
        let colours = frame.buffer.iter().map(|&number| palette[usize::from(number)]).collect();
        Shot { width: frame.width.into(), colours, hundredths: frame.delay }
    };
    frames.map(|frame| shot(frame.unwrap())).collect()
}

fn colours(scratch: &Scratch, file: &str) -> Vec<Rgb> {
    Picture::read(&scratch.path(file)).unwrap().colours().collect()
}

#[test]
fn each_picture_is_a_frame_of_the_run_and_stays_until_the_next_swap() {
    let scratch = Scratch::with_exercise(BUSY);
    let slow = "--set hardware.agg4.cycle_ns=900";
    let film = "--gif a.gif --gif-tank r21 --gif-view loader";
    scratch.simnet83(&format!("run x.toml --frames 4 --out out --png all {slow} {film}"), 0);
    let (shots, frames) = (shots(&scratch, "a.gif"), &scratch.record("out").tanks[1].frames);
    assert_eq!(shots.len(), 4);
    for (index, shot) in shots.iter().enumerate() {
        assert!(shot.colours == colours(&scratch, &format!("out/R21/{index:05}/loader.png")));
    }
    let filmed: u16 = shots[..3].iter().map(|shot| shot.hundredths).sum();
    let seen: f64 = frames[1..].iter().map(|frame| frame.interval_ms).sum();
    assert!(seen > 700.0 && (f64::from(filmed) * 10.0 - seen).abs() <= 5.0, "{filmed}, {seen}");
}

#[test]
fn a_shrunk_sheet_has_each_view_in_its_place_and_close_to_its_mean() {
    let scratch = Scratch::with_exercise(BUSY);
    scratch.simnet83("run x.toml --frames 2 --out out --gif a.gif --gif-view all", 0);
    let sheet = shots(&scratch, "a.gif").pop().unwrap();
    let view = colours(&scratch, "out/A11/00001/driver-left.png");
    // On the full sheet, this view begins 8 pixels across and 28 down.
    let (mut total, mut exact) = (0.0, 0);
    for (x, y) in (0..256).flat_map(|y| (0..256).map(move |x| (x, y))) {
        let four = [0, 1, 512, 513].map(|step| view[2 * y * 512 + 2 * x + step]);
        let shown = sheet.colours[(y + 14) * sheet.width + x + 4];
        if four == [four[0]; 4] {
            assert_eq!(shown, four[0]);
            exact += 1;
        } else {
            let mean = four.iter().map(|colour| f64::from(colour[1])).sum::<f64>() / 4.0;
            total += (mean - f64::from(shown[1])).abs();
        }
    }
    let error = total / f64::from(256 * 256 - exact);
    assert!(error < 3.0, "blended pixels are {error} levels of green from their means");
}

#[test]
fn a_film_that_cannot_be_made_leaves_the_old_file() {
    let scratch = Scratch::with_exercise(PLAIN);
    scratch.write("a.gif", "old");
    for (arguments, status, message) in [
        ("--gif-tank A12", 2, "A11"),
        ("--set tank.A11.displays=false", 2, "no tank has displays"),
        ("--gif-shrink 0", 2, "--gif-shrink"),
        ("--pcap a.gif", 2, "another use"),
        ("--until 0.1", 0, "no frame was shown"),
    ] {
        let ended = scratch.simnet83(&format!("run x.toml --gif a.gif {arguments}"), status);
        assert_has(&ended.errors, message);
        assert_eq!(scratch.files(""), ["a.gif", "x.toml"]);
        assert_eq!(scratch.text("a.gif"), "old");
    }
}

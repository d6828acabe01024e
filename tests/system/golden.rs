//! The demo's frames are the ones that were last looked at. This notices change, not error.

use std::fmt::Write;
use std::path::Path;

use simnet83_exercise::{Goal, Session, Sources};

const GOLDEN: &str = "tests/system/golden.txt";
const RENEW: &str = "SIMNET83_RENEW=1 cargo test --test system golden";
/// Standing, under way, and through the 10x sight.
const FRAMES: [usize; 3] = [0, 12, 24];

#[test]
fn the_demo_shows_the_golden_frames() {
    let goal = Goal::Frames(FRAMES[2] as u32 + 1);
    let mut session = Session::new(Sources::default().load().unwrap()).unwrap();
    session.run_to(goal).unwrap();
    let mut hashes =
        "# Golden frame hashes of `demo`, format 1: tank, frame, view, hash.\n".to_owned();
    for tank in session.record(goal).tanks {
        for frame in FRAMES {
            for (view, hash) in &tank.frames[frame].views {
                writeln!(hashes, "{} {frame} {view} {hash}", tank.name).unwrap();
            }
        }
    }

    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(GOLDEN);
    if std::env::var("SIMNET83_RENEW").as_deref() == Ok("1") {
        std::fs::write(&path, &hashes).unwrap();
    }
    let golden = std::fs::read_to_string(&path).unwrap_or_default();
    let changed = hashes.lines().find(|line| !golden.lines().any(|known| known == *line));
    assert!(
        hashes == golden,
        "{GOLDEN} does not match, first at {changed:?}.\n\
         Look at `simnet83 run --png all --out out`; if the change is meant, run `{RENEW}`"
    );
}

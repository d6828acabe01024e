//! Time is counted: a slower board takes longer in proportion, and draws the same picture.

use simnet83_exercise::FrameRecord;

use crate::support::{STANDING, run_frames};

fn third_frame(settings: &[&str]) -> FrameRecord {
    run_frames(STANDING, settings, 3).frames(0).nth(2).unwrap().clone()
}

/// The time in which the MA1024, the expander and the rasterizer ran, rather than waited.
fn working_ms(frame: &FrameRecord) -> [f64; 3] {
    [frame.busy_ms.ma1024, frame.busy_ms.expander, frame.busy_ms.rasterizer]
}

#[test]
fn doubling_a_microcycle_doubles_that_boards_time_and_no_pixel_changes() {
    let usual = third_frame(&[]);
    for (setting, factors) in [
        ("hardware.ma1024.cycle_ns=400", [2.0, 1.0, 1.0]),
        ("hardware.expander.cycle_ns=400", [1.0, 2.0, 1.0]),
        ("hardware.rasterizer.cycle_ns=400", [1.0, 1.0, 2.0]),
        ("hardware.agg4.cycle_ns=400", [1.0, 2.0, 2.0]),
    ] {
        let slow = third_frame(&[setting]);
        assert_eq!(slow.views, usual.views, "{setting}");
        for (engine, factor) in factors.into_iter().enumerate() {
            let ratio = working_ms(&slow)[engine] / working_ms(&usual)[engine];
            assert!(
                (ratio / factor - 1.0).abs() < 0.01,
                "{setting}: engine {engine} took x{ratio}"
            );
        }
    }
}

#[test]
fn a_board_too_slow_for_the_frame_makes_it_late_by_whole_fields() {
    let session = run_frames(STANDING, &["hardware.agg4.cycle_ns=1000"], 3);
    let frame = session.frames(0).nth(2).unwrap();
    assert!(frame.late && frame.interval_ms >= frame.busy_ms.rasterizer, "{frame:?}");
    let fields = frame.interval_ms * 60.0 / 1000.0;
    assert!(fields > 12.5 && (fields - fields.round()).abs() < 0.01, "{fields} fields");
}

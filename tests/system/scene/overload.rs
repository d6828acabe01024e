//! With scene management off, a view that is too full is late and sheds entries, and no worse.

use simnet83_exercise::View;

use super::TANKS;
use super::trial::Trial;
use crate::support::{PLAIN, Scratch, assert_has};

/// More icons than the expander can sort for one view.
const TOO_MANY: u32 = 4000;

/// Trees in the gunsight's field. A tank stands before them, and a silo to the east.
fn thicket(trees: u32) -> String {
    let tree = |index: u32| {
        let (east, north) = (49_800 + index % 80 * 5, 51_500 + index / 80 * 20);
        format!("{{ kind = 'tree', position = [{east}, {north}], height = 8 }},\n")
    };
    let trees: String = (0..trees).map(tree).collect();
    format!(
        "terrain.density = 0
        terrain.feature = [{trees} {{ kind = 'silo', position = [50300, 50000] }}]
        tank = [
            {{ name = 'A11', position = [50000, 50000] }},
            {{ name = 'R21', position = [50000, 50200], heading = 90, displays = false }},
        ]"
    )
}

#[test]
fn a_full_list_sheds_and_counts_entries_and_harms_no_other_view_or_frame() {
    let crowded = Trial::run(&thicket(TOO_MANY), "off", &[], 12);
    let frame = &crowded.frames[11];
    assert!(frame.late && frame.objects.dropped > 0, "{frame:?}");
    // Anything that the overflow had overwritten would show in a later frame.
    for earlier in &crowded.frames[1..] {
        assert_eq!((&earlier.views, earlier.objects), (&frame.views, frame.objects));
    }

    let open = Trial::run(&thicket(0), "off", &[], 2);
    assert_eq!(open.frames[1].objects.dropped, 0);
    for view in View::ALL {
        let faces_north = [View::DriverCenter, View::CommanderCenter, View::Gunner].contains(&view);
        assert_eq!(frame.views[&view] != open.frames[1].views[&view], faces_north, "{view:?}");
    }
    let [all, same] = crowded.kept(&open, &TANKS);
    assert!(all > 0 && same == all, "{same} of the tank's {all} pixels are left");
}

#[test]
fn the_summary_tells_of_dropped_entries_only_if_there_are_any() {
    let scratch = Scratch::with_exercise(&thicket(TOO_MANY));
    let summary = scratch.simnet83("run x.toml --frames 2 --png none --out out", 0).out;
    let frames = &scratch.record("out").tanks[0].frames;
    let most = frames.iter().map(|frame| frame.objects.dropped).max().unwrap();
    assert_has(&summary, &format!("A11 dropped entries in 2 of 2 frames, at most {most}.\n"));
    assert!(!summary.contains("R21 dropped"));

    scratch.write("plain.toml", PLAIN);
    assert!(!scratch.simnet83("run plain.toml --frames 2", 0).out.contains("dropped"));
}

//! The microcode exercise, carried out as `docs/teaching.md` gives it.

use std::fs;

use simnet83_abi::lists::shade::FLAME;
use simnet83_adage::Buffer;
use simnet83_exercise::{Goal, Inputs, Session, View, rom_folder};

use super::{lineage, probed, range};

#[test]
fn the_edit_in_the_manual_lights_up_the_icons_and_nothing_else() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/teaching.md");
    let page = fs::read_to_string(page).unwrap();
    let edit = page.split_once("```diff\n").unwrap().1.split_once("```").unwrap().0;
    let side = |mark: char| -> String {
        let lines = edit.lines().filter_map(|line| line.strip_prefix([' ', mark]));
        lines.map(|line| format!("{line}\n")).collect()
    };

    let folder = tempfile::tempdir().unwrap();
    rom_folder::export(folder.path()).unwrap();
    let file = folder.path().join("rasterizer.mc");
    let source = fs::read_to_string(&file).unwrap();
    assert_eq!(source.matches(&side('-')).count(), 1);
    fs::write(&file, source.replace(&side('-'), &side('+'))).unwrap();
    rom_folder::compile_microcode(folder.path()).unwrap();
    let edited = probed(Inputs { roms: rom_folder::read(folder.path()).unwrap(), ..range() }, 4);

    let mut plain = Session::new(range()).unwrap();
    plain.run_to(Goal::Frames(4)).unwrap();
    let (lineage, plain) = (lineage(&edited), plain.picture(0, View::DriverCenter).unwrap());
    let lit = lineage.picture(Buffer::Front, View::DriverCenter);
    let mut is_far_tree_lit = false;
    for ((&new, &old), entry) in lit.picture.pixels.iter().zip(&plain.pixels).zip(lit.entries()) {
        if new != old {
            let thing = lineage.describe(entry.unwrap()).unwrap().1;
            let pixels_high = 443.0 * thing.size.unwrap() / thing.range.unwrap();
            assert!(new == FLAME && pixels_high < 10.5, "{thing:?}");
            is_far_tree_lit |= thing.size == Some(9.0);
        }
    }
    assert!(is_far_tree_lit);
}

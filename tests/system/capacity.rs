//! A terrain that is too dense for a station is refused before the run.

use simnet83_abi::capacity::{MAX_HILLS, PATCH_BYTES};

use crate::support::{STANDING, Scratch, assert_has};

#[test]
fn too_many_features_are_refused_with_the_square_and_the_limit() {
    let scratch = Scratch::with_exercise(&STANDING.replace("0.3", "3"));
    let errors = scratch.simnet83("run x.toml --out out", 2).errors;
    assert_has(&errors, "x.toml:1: the patch around 50 km east, 50 km north needs");
    assert_has(&errors, &format!("a station holds {PATCH_BYTES}; its fullest square, "));
    assert!(!scratch.path("out").exists());
}

#[test]
fn too_many_hills_are_refused_only_if_a_tank_can_reach_them() {
    // They begin a kilometre beyond the first patch, and are thickest in one square.
    let mut exercise = String::from("terrain.density = 0\nterrain.feature = [\n");
    for index in 0..MAX_HILLS {
        let (east, north) = (56_100 + index % 40 * 20, 50_100 + index / 40 * 25);
        exercise += &format!(
            "{{ kind = 'hill', position = [{east}, {north}], height = 2, radius = 9 }},\n"
        );
    }
    exercise += "]\n[[tank]]\nname = 'A11'\nposition = [50000, 50000]\n";
    let scratch = Scratch::with_exercise(&exercise);
    scratch.write("drive.toml", exercise + "control = [{ at = 0, throttle = 0.1 }]");

    scratch.simnet83("run x.toml --until 0 --set duration=600", 0);
    scratch.simnet83("run drive.toml --until 0 --set duration=20", 0);
    let errors = scratch.simnet83("run drive.toml --until 0 --set duration=600", 2).errors;
    assert_has(&errors, "the patch around 52 km east");
    assert_has(
        &errors,
        &format!("holds {MAX_HILLS}; its hilliest square, 56 km east, 50 km north"),
    );
}

use simnet83_abi::lists::shade::{self, BLACK, BLAZE, EMBER, FLAME};
use simnet83_exercise::{Goal, View};

use super::{Field, tank};

fn seeing(name: &str, place: [f64; 2], more: &str) -> String {
    tank(name, place, &format!("displays = true\n{more}"))
}

fn count(field: &Field, tank: usize, view: View, is_it: impl Fn(u8) -> bool) -> usize {
    field.0.picture(tank, view).unwrap().pixels.iter().filter(|&&pixel| is_it(pixel)).count()
}

/// For each tank, whether each shade shows in any view at some time in a stretch.
fn glimpses<const N: usize>(
    field: &mut Field,
    [from, to]: [u32; 2],
    shades: [u8; N],
) -> Vec<[bool; N]> {
    let mut seen = vec![[false; N]; field.0.record(Goal::Duration).tanks.len()];
    for tenths in (from..to).step_by(2) {
        field.at(f64::from(tenths) / 10.0);
        for (tank, seen) in seen.iter_mut().enumerate() {
            for (seen, shade) in seen.iter_mut().zip(shades) {
                *seen |= View::ALL
                    .iter()
                    .any(|&view| count(field, tank, view, |pixel| pixel == shade) > 0);
            }
        }
    }
    seen
}

#[test]
fn a_flash_shows_within_135_degrees_and_tracer_and_explosion_only_to_the_shooter() {
    let silo = "terrain.feature = [{ kind = 'silo', position = [50000, 51600] }]";
    let tanks = [
        seeing(
            "A11",
            [0.0; 2],
            "control = [{ at = 0, load = 'heat', lase = true }, { at = 1.5, fire = true }]",
        ),
        seeing("A12", [100.0, -80.0], "heading = 310"),
        seeing("A13", [80.0, -100.0], "heading = 320"),
        seeing("A14", [60.0, 1550.0], "heading = 270"),
    ];
    let mut field = Field::new(silo, &tanks);
    assert_eq!(
        glimpses(&mut field, [16, 30], [FLAME, EMBER]),
        [[true, true], [true, false], [false; 2], [true, false]]
    );
    assert_eq!(glimpses(&mut field, [34, 46], [FLAME]), [[true], [false], [false], [false]]);
}

#[test]
fn all_see_a_shell_and_one_that_is_hit_sees_a_flash_then_darkness_then_the_world() {
    let top = "ordnance.artillery = { spread = 0, piercing = 0 }\ngamesmaster = [{ at = 0, command = 'fire 50000 50010 1 0' }]";
    let mut field = Field::new(
        top,
        &[seeing("A11", [0.0; 2], ""), seeing("R21", [0.0, 900.0], "heading = 180")],
    );
    let (mut phases, mut is_seen) = (Vec::new(), false);
    for frame in 2..18 {
        field.0.run_to(Goal::Frames(frame)).unwrap();
        let fills = |shade| {
            View::ALL.iter().all(|&view| count(&field, 0, view, |pixel| pixel != shade) == 0)
        };
        phases.push([BLAZE, BLACK].into_iter().find(|&shade| fills(shade)));
        is_seen |= count(&field, 1, View::DriverCenter, |pixel| pixel == shade::SMOKE) > 0;
    }
    phases.dedup();
    assert!(is_seen && phases.ends_with(&[Some(BLAZE), Some(BLACK), None]), "{phases:?}");
}

#[test]
fn supply_and_repair_vehicles_appear_beside_their_tank_and_leave() {
    let top = "depot = [{ side = 'blue', position = [50000, 50000] }]
        vehicles.supply = { delay = 1, working = 2, interception = 0 }
        vehicles.repair = { delay = 1, working = 2, interception = 0 }
        gamesmaster = [{ at = 0, command = 'dispatch supply 1' }, { at = 0, command = 'dispatch repair 1' }]";
    let mut field = Field::new(top, &[seeing("A11", [0.0; 2], "")]);
    let seen = |field: &mut Field| {
        [View::DriverLeft, View::DriverRight]
            .map(|view| count(field, 0, view, |pixel| shade::coverage(pixel) == 8) > 2000)
    };
    assert_eq!(
        [1.0, 3.0, 7.0].map(|seconds| seen(field.at(seconds))),
        [[false; 2], [true; 2], [false; 2]]
    );
}

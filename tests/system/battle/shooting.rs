use simnet83_abi::panel::Indicator;

use super::{Field, a11, assert_near, range, tank};

const ENGAGE: &str = "{ at = 0, load = 'sabot' }, { at = 1, lase = true }, { at = 2, fire = true }";

#[test]
fn a_lased_standing_target_is_ranged_within_ten_metres_and_hit_with_either_round() {
    for (metres, round, speed) in [
        (300.0, "sabot", 1490.0),
        (1500.0, "sabot", 1456.0),
        (1500.0, "heat", 988.0),
        (2500.0, "sabot", 1426.0),
    ] {
        let mut field = Field::new(
            "",
            &[a11(&ENGAGE.replace("sabot", round)), tank("R21", [0.0, metres], "heading = 180")],
        );
        assert_near(range(&field.at(5.0).event("A11", "lased")), metres, 10.0);
        assert_eq!(field.event("A11", "loaded").fields["round"], round);
        let hit = field.event("R21", "hit");
        assert_eq!(
            [&hit.fields["by"], &hit.fields["round"], &hit.fields["aspect"]],
            ["A11", round, "front"]
        );
        assert_near(hit.t - field.event("A11", "fired").t, metres / speed, 0.1);
        let shown = [Indicator::RANGE_HUNDREDS, Indicator::RANGE_UNITS]
            .map(|digits| f64::from(field.shows(digits)));
        assert_eq!(100.0 * shown[0] + shown[1], range(&field.event("A11", "lased")));
    }
}

#[test]
fn without_the_range_or_with_the_wrong_ammunition_selected_the_round_falls_short() {
    for controls in [
        ENGAGE.replace("lase = true", "lase = false"),
        ENGAGE.replace("'sabot'", "'heat', ammo = 'sabot'"),
    ] {
        let mut field = Field::new("", &[a11(&controls), tank("R21", [0.0, 1500.0], "")]);
        let landed = field.at(5.0).event("A11", "landed");
        assert!(landed.fields["on"] == "ground" && range(&landed) < 1400.0, "{landed:?}");
        assert_eq!(field.events("R21", "hit"), []);
    }
}

#[test]
fn a_crossing_target_is_hit_with_lead_and_missed_without() {
    // At 40 km/h from 10 s on, it is dead ahead at 12 s, and its bearing then turns 0.424° a second.
    let target = tank("R21", [-77.8, 1500.0], "heading = 90\ncontrol = [{ at = 0, throttle = 1 }]");
    for (mode, hits) in [("normal", 1), ("emergency", 0)] {
        let gunner = format!(
            "{{ at = 0, load = 'sabot', fire_control = '{mode}' }}, {{ at = 12, traverse = 0.0106 }},
            {{ at = 13, lase = true }}, {{ at = 14, fire = true }}"
        );
        let mut field = Field::new("", &[a11(&gunner), target.clone()]);
        assert_near(range(&field.at(17.0).event("A11", "lased")), 1500.0, 10.0);
        assert_eq!(field.events("R21", "hit").len(), hits, "{mode}");
    }
}

#[test]
fn nothing_is_hit_through_a_hill_a_house_a_tree_or_a_nearer_tank() {
    // The laser meets the hill's sphere, of radius 505 m, at 2.3 m up.
    let slope = 700.0 - (505.0_f64.powi(2) - 497.3_f64.powi(2)).sqrt();
    for (thing, feature, metres) in [
        ("ground", "kind = 'hill', position = [50000, 50700], radius = 100, height = 10", slope),
        (
            "building",
            "kind = 'building', position = [50000, 50700], height = 8, heading = 90",
            695.2,
        ),
        ("tree", "kind = 'tree', position = [50000, 50700], height = 6", 698.0),
        ("vehicle", "kind = 'rock', position = [50000, 50900]", 698.0),
    ] {
        let nearer = tank("R22", [if thing == "vehicle" { 0.0 } else { 50.0 }, 700.0], "");
        let tanks = [a11(ENGAGE), tank("R21", [0.0, 1000.0], ""), nearer];
        let mut field = Field::new(&format!("terrain.feature = [{{ {feature} }}]"), &tanks);
        for event in ["lased", "landed"].map(|kind| field.at(4.0).event("A11", kind)) {
            assert_eq!(event.fields["on"], thing);
            assert_near(range(&event), metres, 4.0);
        }
        assert_eq!(field.events("R21", "hit"), []);
        assert_eq!(field.events("R22", "hit").len(), usize::from(thing == "vehicle"));
    }
}

#[test]
fn the_last_return_looks_through_a_tree_and_the_sky_gives_none() {
    let tree = "terrain.feature = [{ kind = 'tree', position = [50000, 50300] }]";
    let gunner = "{ at = 0, lase = true, range_switch = 'last' }, { at = 1, elevate = 1 }, { at = 2, lase = true }";
    let mut field = Field::new(tree, &[a11(gunner), tank("R21", [0.0, 1000.0], "")]);
    let lased = field.at(3.0).events("A11", "lased");
    assert_near(range(&lased[0]), 1000.0, 10.0);
    assert!(lased[1].fields["range"].is_null() && field.shows(Indicator::RANGE_HUNDREDS) == 9);
}

#[test]
fn however_the_crew_hurries_no_round_follows_another_within_five_seconds() {
    let loads = ["{ at = 0, load = 'sabot' }"; 6].join(",");
    // The first round waits in the gun, so the loader could draw the next at once.
    let triggers: String = (32..80)
        .map(|quarter| format!(", {{ at = {}, fire = true }}", f64::from(quarter) / 4.0))
        .collect();
    let mut field = Field::new("", &[a11(&(loads + &triggers))]);
    let times: Vec<_> = field.at(20.0).events("A11", "fired").iter().map(|event| event.t).collect();
    assert_eq!(times.len(), 3);
    assert!(times.windows(2).all(|pair| (5.0..5.5).contains(&(pair[1] - pair[0]))), "{times:?}");
}

#[test]
fn racks_go_dark_as_they_are_emptied_and_an_empty_or_safe_gun_does_not_fire() {
    let crew = "sabot = 1\nheat = 1\ncontrol = [{ at = 0, fire = true }, { at = 1, load = 'heat', gun = 'safe' },
        { at = 3, fire = true }, { at = 4, gun = 'main', ready = false, fire = true },
        { at = 5, ready = true, commander_fire = true }, { at = 6, load = 'heat' }, { at = 13, commander_fire = true }]";
    let mut field = Field::new("", &[tank("A11", [0.0; 2], crew)]);
    let racks = |field: &Field| [1, 2, 3].map(|rack| field.shows(Indicator::rack(rack)));
    assert_eq!(racks(&field), [1, 2, 0]);
    assert_eq!((racks(field.at(4.5)), field.shows(Indicator::GUN_LOADED)), ([1, 0, 0], 2));
    assert_near(field.at(14.0).event("A11", "fired").t, 5.0, 0.1);
}

#[test]
fn every_hit_counts_once_when_a_third_of_all_frames_are_lost() {
    let volley: String = (1..6)
        .map(|n| format!(", {{ at = 3, load = 'sabot' }}, {{ at = {}, fire = true }}", 2 + 6 * n))
        .collect();
    let exercise = format!(
        "terrain.density = 0\n{}{}",
        a11(&format!("{ENGAGE}{volley}")),
        tank("R21", [0.0, 400.0], "")
    );
    let mut field = Field(crate::support::run_frames(
        &exercise,
        &["hardware.ethernet.loss_per_thousand=333"],
        0,
    ));
    field.at(40.0);
    assert_eq!((field.events("A11", "fired").len(), field.events("R21", "hit").len()), (6, 6));
}

#[test]
fn neither_queueing_the_next_round_nor_lasing_and_firing_at_once_spoils_a_shot() {
    let crew = "{ at = 0, load = 'sabot' }, { at = 1, load = 'heat' }, { at = 2, lase = true, fire = true },
        { at = 8, fire = true }";
    let mut field = Field::new("", &[a11(crew), tank("R21", [0.0, 1500.0], "")]);
    let rounds: Vec<_> =
        field.at(10.0).events("R21", "hit").iter().map(|hit| hit.fields["round"].clone()).collect();
    assert_eq!(rounds, ["sabot", "heat"]);
}

#[test]
fn a_building_is_met_at_its_wall_at_any_angle_even_beside_the_muzzle() {
    // Its walls are 12 m and 18 m from its middle, so at 45° a line through that meets one at 17 m.
    for (place, metres) in [([50_000, 50_500], 483.0), ([50_020, 49_999], 0.0)] {
        let house = format!(
            "terrain.feature = [{{ kind = 'building', position = {place:?}, height = 20, heading = 45 }}]"
        );
        let shooter = tank(
            "A11",
            [if metres < 9.0 { 8.0 } else { 0.0 }, 0.0],
            &format!("control = [{ENGAGE}]"),
        );
        let landed = Field::new(&house, &[shooter]).at(4.0).event("A11", "landed");
        assert_eq!(landed.fields["on"], "building");
        assert_near(range(&landed), metres, 2.5);
    }
}

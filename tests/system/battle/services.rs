use simnet83_abi::panel::Indicator;

use super::{Field, a11, assert_near, tank};
use crate::support::assert_has;

/// Each vehicle comes in 2 s and 100 m at 72 km/h, and works for 2 s.
const QUICK: &str = "
    depot = [{ side = 'blue', position = [50000, 49900], fuel = 1000, sabot = 5, heat = 100 }]
    vehicles.supply = { delay = 2, speed = 72, working = 2, interception = 0 }
    vehicles.repair = { delay = 2, speed = 72, working = 2, interception = 0 }
    vehicles.m1 = { mobility_mttr = 4, firepower_mttr = 4, radio_mttr = 4, front_weakness = 100, starting = 1 }";

fn shooter(controls: &str) -> String {
    tank(
        "R21",
        [0.0, 400.0],
        &format!("heading = 180\ncontrol = [{{ at = 0, load = 'sabot' }}, {controls}]"),
    )
}

/// A hit at 1.8 s does just this to A11, whose crew tries everything at 3 s and again at 21 s.
fn suffering(outcome: &str) -> Field {
    let shares = ["destroys", "mobility", "firepower", "radio"]
        .map(|key| format!("{key} = {}", if key == outcome { 100 } else { 0 }));
    let top = format!(
        "{QUICK}\nordnance.sabot = {{ fading = 0, {} }}\ngamesmaster = [{{ at = 5, command = 'dispatch repair A11' }}]",
        shares.join(", ")
    );
    let try_all = |at| {
        format!(
            "{{ at = {at}, start = true, throttle = 0.2, fire = true, radio = 'Hello' }}, {{ at = {}, throttle = 0 }}",
            at + 3
        )
    };
    let crew = format!("{{ at = 0, load = 'heat', elevate = 1 }}, {}, {}", try_all(3), try_all(21));
    Field::new(&top, &[a11(&crew), shooter("{ at = 1.5, fire = true }")])
}

/// Whether A11 has moved, fired and been heard.
fn deeds(field: &mut Field) -> [bool; 3] {
    let has = |tank, kind| !field.events(tank, kind).is_empty();
    let (fired, heard) = (has("A11", "fired"), has("R21", "heard"));
    [field.north("A11") > 0.0, fired, heard]
}

#[test]
fn each_kind_of_damage_takes_just_its_own_ability_until_it_is_repaired() {
    let lamps =
        [(Indicator::OIL_PRESSURE, 1), (Indicator::FIRE_CONTROL_FAULT, 1), (Indicator::RADIO, 0)];
    for (index, system) in ["mobility", "firepower", "radio"].into_iter().enumerate() {
        let mut field = suffering(system);
        assert_eq!(field.at(8.0).event("A11", "damaged").fields["system"], system);
        assert_eq!(deeds(&mut field), [0, 1, 2].map(|ability| ability != index), "{system}");
        assert_eq!(field.shows(lamps[index].0), lamps[index].1);
        assert_has(&field.ask("status a11"), &format!("no {system}"));

        let repaired = field.at(26.0).event("A11", "repaired");
        assert_eq!(repaired.fields["system"], system);
        assert_near(repaired.t - field.event("A11", "arrived").t, 2.0 + 4.0, 1.5);
        assert_eq!(deeds(&mut field), [true; 3], "{system}");
    }
}

#[test]
fn a_destroyed_tank_does_nothing_and_is_past_repair() {
    let mut field = suffering("destroys");
    assert_eq!(field.at(26.0).event("A11", "destroyed").fields["by"], "R21");
    assert_eq!((deeds(&mut field), field.shows(Indicator::FIRE)), ([false; 3], 1));
    assert_has(&field.ask("dispatch repair A11"), "A11 is not in action");
}

#[test]
fn a_part_fails_of_itself() {
    let mut field = Field::new("vehicles.m1.firepower_mtbf = 1", &[a11("")]);
    assert_eq!(field.at(240.0).event("A11", "failed").fields["system"], "firepower");
    assert_eq!([Indicator::HYDRAULICS, Indicator::CAUTION].map(|lamp| field.shows(lamp)), [1, 1]);
}

fn thirsty(top: &str, controls: &str, others: &[String]) -> Field {
    let tanks = [
        &[tank(
            "A11",
            [0.0; 2],
            &format!("fuel = 10\nsabot = 0\nheat = 6\ncontrol = [{controls}]"),
        )],
        others,
    ]
    .concat();
    Field::new(
        &format!("{top}\ngamesmaster = [{{ at = 1, command = 'dispatch supply A11' }}]"),
        &tanks,
    )
}

#[test]
fn supplies_take_their_time_and_are_no_more_than_the_depot_has_or_the_tank_holds() {
    let mut field = thirsty(QUICK, "", &[]);
    assert_eq!(field.at(12.0).event("A11", "dispatched").fields["seconds"], 7);
    assert_near(field.event("A11", "arrived").t, 8.2, 0.4);
    let given = field.event("A11", "resupplied");
    assert_near(given.t, 10.4, 0.5);
    assert_eq!(
        [&given.fields["fuel"], &given.fields["sabot"], &given.fields["heat"]],
        [1000.0, 5.0, 10.0]
    );
    assert_eq!([Indicator::LOW_FUEL, Indicator::rack(7)].map(|lamp| field.shows(lamp)), [0, 1]);
    assert_has(&field.at(17.0).ask("status"), "Blue depot: 0 litres, 0 sabot, 90 HEAT.");
}

#[test]
fn a_supply_vehicle_can_be_intercepted_left_behind_or_shot() {
    let slow = QUICK.replacen("working = 2", "working = 15", 1);
    // It stands 16 m to A11's right.
    let ambusher = tank(
        "R21",
        [16.0, 400.0],
        "heading = 180\ncontrol = [{ at = 0, load = 'sabot' }, { at = 10, fire = true }]",
    );
    for (mut field, fate) in [
        (
            thirsty(&QUICK.replacen("interception = 0", "interception = 100", 1), "", &[]),
            "intercepted",
        ),
        (thirsty(&slow, "{ at = 9, throttle = 1 }", &[]), "departed"),
        (thirsty(&slow, "", &[ambusher]), "service_destroyed"),
    ] {
        assert_eq!(field.at(26.0).event("A11", fate).fields["service"], "supply");
        assert_eq!(field.events("A11", "resupplied"), []);
    }
}

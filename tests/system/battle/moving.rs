use simnet83_abi::panel::Indicator;

use super::{Field, a11, assert_near, tank};

const FLAT_OUT: &str = "{ at = 0, throttle = 1 }";

fn features(list: &str) -> String {
    format!("terrain.feature = [{list}]")
}

#[test]
fn a_tank_reaches_32_in_six_seconds_20_metres_a_second_on_a_road_and_less_off_it() {
    let road = features("{ kind = 'road', points = [[50000, 49990], [50000, 50300]] }");
    let mut field = Field::new(
        &road,
        &[tank("A11", [0.0; 2], &format!("displays = true\ncontrol = [{FLAT_OUT}]"))],
    );
    assert_near(field.at(6.1).shows(Indicator::SPEED).into(), 32.0, 1.0);
    let speed = |field: &mut Field| field.0.frames(0).last().unwrap().pose.speed;
    assert_near(speed(field.at(16.0)), 20.0, 0.01);
    assert_eq!(field.shows(Indicator::SPEED), 72);
    assert_near(speed(field.at(26.0)), 48.0 / 3.6, 0.01);
}

#[test]
fn the_turret_turns_40_degrees_a_second() {
    let slew =
        "displays = true\ncontrol = [{ at = 0.5, traverse = 1 }, { at = 2.5, traverse = 0 }]";
    let mut field = Field::new("", &[tank("A11", [0.0; 2], slew)]);
    assert_near(field.at(3.5).0.frames(0).last().unwrap().pose.turret, 80.0, 1.0);
}

#[test]
fn whatever_is_solid_stops_a_tank_at_its_edge_and_it_can_back_away() {
    let across = "points = [[49900, 50060], [50100, 50060]]";
    for (thing, feature, reaches) in [
        ("tree", "kind = 'tree', position = [50001, 50060]".into(), 0.3),
        ("rock", "kind = 'rock', position = [50000, 50060]".into(), 0.7),
        ("building", "kind = 'building', position = [50002, 50060]".into(), 5.4),
        ("silo", "kind = 'silo', position = [50000, 50060]".into(), 3.0),
        ("bank", format!("kind = 'trench', {across}"), 3.0),
        ("vehicle", "kind = 'bush', position = [51000, 50000]".into(), 3.5),
    ] {
        let other = tank("R21", [if thing == "vehicle" { 0.0 } else { 30.0 }, 60.0], "");
        let driver = a11(&format!("{FLAT_OUT}, {{ at = 13, gear = 'reverse' }}"));
        let mut field = Field::new(&features(&format!("{{ {feature} }}")), &[driver, other]);
        assert_eq!(field.at(12.0).event("A11", "collided").fields["with"], thing);
        assert_near(field.north("A11"), 60.0 - reaches - 3.96, 1.6);
        assert!(field.at(18.0).north("A11") < 45.0, "stuck on the {thing}");
    }
}

#[test]
fn bushes_water_and_a_hill_slow_a_tank_and_a_bridge_does_not() {
    let river = "{ kind = 'river', points = [[49900, 50100], [50100, 50100]], width = 40 }";
    let trench = "{ kind = 'trench', points = [[49900, 50100], [50100, 50100]] }";
    let road = "{ kind = 'road', points = [[50000, 50080], [50000, 50125]] }";
    let bush = |north| format!("{{ kind = 'bush', position = [50000, {north}] }},");
    let drive = |list: &str| {
        let mut field = Field::new(&features(list), &[a11(FLAT_OUT)]);
        assert_eq!(field.at(25.0).events("A11", "collided"), [], "{list}");
        (field.north("A11"), field.events("A11", "fording").len())
    };
    let (open, _) = drive("");
    for (list, fords) in [
        ([50_100, 50_106, 50_112].map(bush).concat().as_str(), 0),
        (river, 1),
        ("{ kind = 'hill', position = [50000, 50250], radius = 150, height = 35 }", 0),
    ] {
        let (north, forded) = drive(list);
        assert!(
            (130.0..open - 15.0).contains(&north) && forded == fords,
            "{north} of {open}: {list}"
        );
    }
    for crossed in [river, trench] {
        assert!(matches!(drive(&format!("{crossed}, {road}")), (north, 0) if north >= open));
    }
}

#[test]
fn a_tank_with_no_fuel_stops_and_cannot_be_started() {
    let controls = format!("fuel = 0.5\ncontrol = [{FLAT_OUT}, {{ at = 20, start = true }}]");
    let mut field = Field::new("", &[tank("A11", [0.0; 2], &controls)]);
    assert_near(field.at(30.0).event("A11", "out_of_fuel").t, 0.5 / 230.0 * 3600.0, 0.1);
    field.event("A11", "engine_stopped");
    let shown = [
        Indicator::SPEED,
        Indicator::RPM,
        Indicator::STARTED,
        Indicator::LOW_FUEL,
        Indicator::CAUTION,
    ];
    assert_eq!(shown.map(|indicator| field.shows(indicator)), [0, 0, 0, 1, 1]);
}

#[test]
fn an_engine_that_was_shut_off_takes_eight_seconds_to_start() {
    let mut field = Field::new(
        "",
        &[a11("{ at = 0, shutoff = true }, { at = 1, throttle = 1 }, { at = 2, start = true }")],
    );
    assert_eq!(field.at(9.0).north("A11"), 0.0);
    assert_near(field.at(14.0).event("A11", "engine_started").t, 10.0, 0.1);
    assert!(field.north("A11") > 10.0 && field.shows(Indicator::RPM) == 30);
}

#[test]
fn the_densest_thicket_only_slows_a_tank() {
    let bush = |n: u32| {
        format!(
            "{{ kind = 'bush', position = [{}, {}] }},",
            49_993.0 + 1.526 * f64::from(n % 10),
            50_020.0 + 1.526 * f64::from(n / 10)
        )
    };
    let mut field =
        Field::new(&features(&(0..100).map(bush).collect::<String>()), &[a11(FLAT_OUT)]);
    assert!((50.0..125.0).contains(&field.at(15.0).north("A11")));
}

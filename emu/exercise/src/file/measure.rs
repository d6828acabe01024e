//! Places, angles and times as the exercise file writes them.

use std::ops::RangeInclusive;

use simnet83_abi::units::{Angle, Fine, PLAYING_AREA_METRES};
use simnet83_machine::Time;

use crate::input::{InputError, Node, Value};
use crate::{limits, units};

const SIDE: f64 = PLAYING_AREA_METRES as f64;

/// `[east, north]` in metres, on the map.
pub(super) fn metres(node: &Node) -> Result<[f64; 2], InputError> {
    let shape = "two numbers, [east, north] in metres, such as [50000, 50400]";
    let Value::List(items) = &node.value else { return Err(node.mistake(shape)) };
    let [east, north] = items.as_slice() else { return Err(node.mistake(shape)) };
    let coordinate = |item: &Node| match item.as_number() {
        Some(metres) if metres.is_finite() && !(0.0..=SIDE).contains(&metres) => {
            let key = &node.key;
            Err(item.place.error(format!(
                "`{key}` is off the map at {metres:?}; both coordinates run from 0 to {SIDE} metres"
            )))
        }
        _ => item.number(0.0..=SIDE),
    };
    Ok([coordinate(east)?, coordinate(north)?])
}

pub(super) fn position(node: &Node) -> Result<[Fine; 2], InputError> {
    Ok(metres(node)?.map(units::fine_of_metres))
}

pub(super) fn angle(node: &Node) -> Result<Angle, InputError> {
    node.number(-360.0..=360.0).map(units::angle_of_degrees)
}

/// Seconds after Start.
pub(super) fn moment(node: &Node) -> Result<Time, InputError> {
    node.number(0.0..=f64::from(limits::SECONDS)).map(units::time_of_seconds)
}

pub(super) fn count(node: &Node, range: RangeInclusive<u16>) -> Result<u16, InputError> {
    let whole = node.whole_number().ok().and_then(|number| u16::try_from(number).ok());
    whole.filter(|number| range.contains(number)).ok_or_else(|| {
        node.mistake(&format!("a whole number from {} to {}", range.start(), range.end()))
    })
}

//! Metres and beats. The Gamesmaster's side of the game moves in beats, five a second.

use simnet83_abi::station_data::Pose;
use simnet83_abi::units::Fine;
use simnet83_fixed::hypot;

pub(super) const BEATS_A_SECOND: u32 = 5;

pub(super) fn from_metres(metres: u32) -> Fine {
    Fine((metres * 167 + metres * 12_651 / 16_384).min(Fine::MAX.0 as u32) as i32)
}

pub(super) fn to_metres(Fine(length): Fine) -> u32 {
    ((length as u32 >> 4) * 3125 + (1 << 14)) >> 15
}

pub(super) fn place(pose: &Pose) -> [Fine; 2] {
    [pose.x, pose.y]
}

/// A place moved by some fine steps, but not off the map.
pub(super) fn moved(place: [Fine; 2], by: [i32; 2]) -> [Fine; 2] {
    [0, 1].map(|axis| Fine((place[axis].0 + by[axis]).clamp(0, Fine::MAX.0)))
}

/// In metres.
pub(super) fn distance(from: [Fine; 2], to: [Fine; 2]) -> u32 {
    let [east, north] = [0, 1].map(|axis| from[axis].0.abs_diff(to[axis].0));
    let shift = (east | north).checked_ilog2().unwrap_or(0).saturating_sub(14);
    let length = u32::from(hypot((east >> shift) as i16, (north >> shift) as i16));
    // The diagonal of the map is too long to convert whole.
    if shift > 1 {
        2 * to_metres(Fine((length << (shift - 1)) as i32))
    } else {
        to_metres(Fine((length << shift) as i32))
    }
}

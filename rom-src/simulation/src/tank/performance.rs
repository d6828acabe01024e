//! A make's figures, in the units that a tick needs.

use simnet83_abi::catalogue::Vehicle;
use simnet83_abi::panel::FULL;
use simnet83_abi::station_data::Speed;
use simnet83_abi::units::Angle;
use simnet83_cmos::time::TICKS_A_SECOND;
use simnet83_fixed::mul;

use crate::console::FINE_HANDLE;

/// A speed in 2⁻²⁴ metres a second: a `Speed` with sixteen more bits.
pub(super) type FineSpeed = i32;
/// An angle in 2⁻³² turns: an `Angle` with sixteen more bits.
pub(super) type FineAngle = i32;

pub(super) fn widen(angle: Angle) -> FineAngle {
    i32::from(angle.signed()) << 16
}

pub(super) fn narrow(angle: FineAngle) -> Angle {
    Angle(rounded_high_half(angle) as u16)
}

pub(super) fn rounded_high_half(value: i32) -> i16 {
    (value.wrapping_add(0x8000) >> 16) as i16
}

/// A time in tenths of a second, as ticks.
pub(super) fn ticks(tenths: u16) -> u16 {
    tenths * (TICKS_A_SECOND / 10)
}

/// A rate of turning at full handle.
#[derive(Clone, Copy)]
pub(super) struct Rate(i16);

impl Rate {
    /// Up to 90 degrees a second.
    pub(super) fn new(degrees_a_second: u16) -> Self {
        const ONE: u32 = ((1 << 42) / (360 * TICKS_A_SECOND as u64 * FINE_HANDLE as u64)) as u32;
        Self(((u32::from(degrees_a_second) * ONE + 0x80) >> 8) as i16)
    }

    /// The turn in one tick.
    #[inline]
    pub(super) fn at(self, handle: i16) -> FineAngle {
        mul(self.0, handle) >> 2
    }
}

/// How a hull moves. Changes of speed are for one tick.
pub(super) struct Performance {
    pub(super) road: Speed,
    pub(super) country: Speed,
    pub(super) dirt: Speed,
    pub(super) fording: Speed,
    pub(super) bush: Speed,
    pub(super) low: Speed,
    pub(super) reverse: Speed,
    pub(super) acceleration: FineSpeed,
    pub(super) coasting: FineSpeed,
    pub(super) braking: FineSpeed,
    /// For one step of the pedal.
    pub(super) braking_a_notch: FineSpeed,
    pub(super) steering: Rate,
    pub(super) pivoting: Rate,
    /// In per cent.
    pub(super) steepest: i16,
}

impl Performance {
    pub(super) fn of(make: &Vehicle) -> Self {
        const THIRTY_TWO: FineSpeed = ((32_000_i64 << 24) / 3600) as FineSpeed;
        let speed = |tenths: u16| Speed(((tenths * 64 + 4) / 9) as i16);
        let change = |tenths: u16| THIRTY_TWO / i32::from(ticks(tenths));
        Self {
            road: speed(make.road_speed),
            country: speed(make.country_speed),
            dirt: speed(make.dirt_speed),
            fording: speed(make.fording_speed),
            bush: speed(make.bush_speed),
            low: speed(make.low_speed),
            reverse: speed(make.reverse_speed),
            acceleration: change(make.accelerating),
            coasting: change(make.coasting),
            braking: change(make.braking),
            braking_a_notch: change(make.braking) / i32::from(FULL),
            steering: Rate::new(make.steering_rate),
            pivoting: Rate::new(make.pivot_rate),
            steepest: make.steepest as i16,
        }
    }
}

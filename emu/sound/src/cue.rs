//! What the panel asks for.

use simnet83_abi::panel::{Indicator, Noise, Panel};

/// A noise that lasts. Its level is 0 for silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drone {
    /// By hundreds of revolutions a minute.
    Turbine,
    /// By kilometres an hour.
    Tracks,
    /// By degrees a second.
    Turret,
    /// On or off.
    Blower,
}

impl Drone {
    /// Every one, in order.
    pub const ALL: [Self; 4] = [Self::Turbine, Self::Tracks, Self::Turret, Self::Blower];

    /// The indicator that holds its level.
    pub const fn indicator(self) -> Indicator {
        match self {
            Self::Turbine => Indicator::TURBINE_NOISE,
            Self::Tracks => Indicator::TRACK_NOISE,
            Self::Turret => Indicator::TURRET_NOISE,
            Self::Blower => Indicator::BLOWER_NOISE,
        }
    }
}

/// A change in the sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// A drone has a new level.
    Level(Drone, u8),
    /// One noise is made.
    Strike(Noise),
}

impl Cue {
    /// What it means for the sound that a panel sets the indicator with this code.
    pub fn of(panel: Panel, code: u8, value: u8) -> Option<Self> {
        let indicator = Indicator::with_code(panel, code)?;
        if indicator == Indicator::NOISE {
            return Noise::with_value(value).map(Self::Strike);
        }
        let drone = Drone::ALL.into_iter().find(|drone| drone.indicator() == indicator)?;
        Some(Self::Level(drone, value))
    }
}

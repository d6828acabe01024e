//! The eight views of a station, by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::input::{quoted, suggestion};

/// One of a station's eight pictures, in the order of the image boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum View {
    /// From the hull, 60° to the left.
    DriverLeft,
    /// From the hull, straight ahead.
    DriverCenter,
    /// From the hull, 60° to the right.
    DriverRight,
    /// From the turret, 60° to the left.
    CommanderLeft,
    /// From the turret, straight ahead.
    CommanderCenter,
    /// From the turret, 60° to the right.
    CommanderRight,
    /// From the turret, 120° to the left.
    Loader,
    /// Through the gun sight.
    Gunner,
}

impl View {
    /// Every view, in order.
    pub const ALL: [Self; 8] = [
        Self::DriverLeft,
        Self::DriverCenter,
        Self::DriverRight,
        Self::CommanderLeft,
        Self::CommanderCenter,
        Self::CommanderRight,
        Self::Loader,
        Self::Gunner,
    ];

    /// Pixels along each side of a view.
    pub const SIDE: usize = 512;

    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DriverLeft => "driver-left",
            Self::DriverCenter => "driver-center",
            Self::DriverRight => "driver-right",
            Self::CommanderLeft => "commander-left",
            Self::CommanderCenter => "commander-center",
            Self::CommanderRight => "commander-right",
            Self::Loader => "loader",
            Self::Gunner => "gunner",
        }
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for View {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = |view: &Self| view.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            format!(
                "unknown view {}; {}",
                quoted(text),
                suggestion(text, &Self::ALL.map(Self::name))
            )
        })
    }
}

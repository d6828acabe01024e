//! The control panels: their protocol and codes (report §13.1).
//!
//! | Direction  | Bytes     | Meaning                                           |
//! |------------|-----------|---------------------------------------------------|
//! | to panel   | `0`       | [`RESET`]                                         |
//! | to panel   | `1, n, d` | [`SET`] indicator `n` to `d`                      |
//! | to panel   | `2, n`    | [`GET`] the setting of `n`                        |
//! | to panel   | `3, n, d` | Set the [`HYSTERESIS`] of control `n` to `d`      |
//! | from panel | `n, d`    | `n` has changed to `d`, or is `d` and was asked for |
//!
//! The report leaves the codes open. Ours have the top bit set and values have it clear, so a lost
//! byte costs one report and the line is back in step at the next. Each panel has its own codes:
//! controls count up from `0x80`, and indicators down from `0xFF`.

mod controls;
mod indicators;

pub use controls::{Action, Control, position};
pub use indicators::{Indicator, Noise, RACKS};

/// The speed of a panel's line.
pub const BAUD: u32 = 2400;

/// Restarts the panel's processor.
pub const RESET: u8 = 0;
/// Sets an indicator.
pub const SET: u8 = 1;
/// Asks for the setting of a control or indicator.
pub const GET: u8 = 2;
/// Sets the least change that a lever or handle reports unasked. The report suggests this command.
pub const HYSTERESIS: u8 = 3;

/// The bit that tells a code from a value.
pub const CODE_BIT: u8 = 0x80;

/// A lever or pedal pushed all the way; released is 0.
pub const FULL: u8 = 120;
/// A two-way handle at rest; 0 is full left or down, and [`FULL`] is full right or up.
pub const CENTRE: u8 = FULL / 2;

/// The steps of a vernier that make one of its handle's.
pub const VERNIER_STEPS: u8 = 64;

/// A button that is not held, or a switch that is off.
pub const RELEASED: u8 = 0;
/// A button that is held, or a switch that is on.
pub const PRESSED: u8 = 1;
/// The key that ends a spoken message.
pub const OVER: u8 = b'\r';
/// The radio's channels are numbered from 1 to this.
pub const CHANNELS: u8 = 10;
/// The value of [`Control::Magnification`] at three power.
pub const THREE_POWER: u8 = 3;
/// The value of [`Control::Magnification`] at ten power.
pub const TEN_POWER: u8 = 10;

/// A crew member's panel. Its number is that of its serial line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Panel {
    /// Line 0.
    Driver,
    /// Line 1.
    Gunner,
    /// Line 2.
    Commander,
    /// Line 3.
    Loader,
}

impl Panel {
    /// Every panel, in the order of their lines.
    pub const ALL: [Self; 4] = [Self::Driver, Self::Gunner, Self::Commander, Self::Loader];

    /// The number of the panel's serial line.
    pub const fn line(self) -> usize {
        self as usize
    }

    /// Whose it is.
    pub const fn name(self) -> &'static str {
        ["driver", "gunner", "commander", "loader"][self as usize]
    }

    /// The control that chooses whom this crew member talks to.
    pub const fn talk_switch(self) -> Control {
        use Control::{CommanderTalk, DriverTalk, GunnerTalk, LoaderTalk};
        [DriverTalk, GunnerTalk, CommanderTalk, LoaderTalk][self as usize]
    }

    /// The keys that stand in for this crew member's microphone.
    pub const fn keys(self) -> Control {
        use Control::{CommanderKeys, DriverKeys, GunnerKeys, LoaderKeys};
        [DriverKeys, GunnerKeys, CommanderKeys, LoaderKeys][self as usize]
    }
}

//! The control panels: their protocol and codes (report §13.1).
//!
//! | Direction  | Bytes     | Meaning                                           |
//! |------------|-----------|---------------------------------------------------|
//! | to panel   | `0`       | [`RESET`]                                         |
//! | to panel   | `1, n, d` | [`SET`] indicator `n` to `d`                      |
//! | to panel   | `2, n`    | [`GET`] the setting of `n`                        |
//! | from panel | `n, d`    | `n` has changed to `d`, or is `d` and was asked for |
//!
//! The report leaves the codes open. Ours have the top bit set and values have it clear, so a lost
//! byte costs one report and the line is back in step at the next. Each panel has its own codes:
//! controls count up from `0x80`, and indicators down from `0xFF`.

/// The speed of a panel's line.
pub const BAUD: u32 = 2400;

/// Restarts the panel's processor.
pub const RESET: u8 = 0;
/// Sets an indicator.
pub const SET: u8 = 1;
/// Asks for the setting of a control or indicator.
pub const GET: u8 = 2;

/// The bit that tells a code from a value.
pub const CODE_BIT: u8 = 0x80;

/// A lever or pedal pushed all the way; released is 0.
pub const FULL: u8 = 120;
/// A two-way handle at rest; 0 is full left or down, and [`FULL`] is full right or up.
pub const CENTRE: u8 = FULL / 2;

/// A button that is not held, or a breech that is not being loaded.
pub const RELEASED: u8 = 0;
/// A button that is held.
pub const PRESSED: u8 = 1;
/// The value of [`Control::Load`] for a sabot round.
pub const LOAD_SABOT: u8 = 1;
/// The value of [`Control::Load`] for a HEAT round.
pub const LOAD_HEAT: u8 = 2;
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
}

/// Something that a crew member moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Control {
    /// The twist grip: 0 to [`FULL`].
    Throttle,
    /// The steering bar: right is above [`CENTRE`].
    Steer,
    /// The service brake: 0 to [`FULL`].
    Brake,
    /// The gunner's handle, sideways: right is above [`CENTRE`].
    Traverse,
    /// The gunner's handle, fore and aft: up is above [`CENTRE`].
    Elevate,
    /// The sight's lever: [`THREE_POWER`] or [`TEN_POWER`].
    Magnification,
    /// The laser range button: [`PRESSED`], then [`RELEASED`].
    Lase,
    /// The trigger: [`PRESSED`], then [`RELEASED`].
    Fire,
    /// The breech: [`LOAD_SABOT`] or [`LOAD_HEAT`], then [`RELEASED`].
    Load,
}

impl Control {
    /// Every control.
    pub const ALL: [Self; 9] = [
        Self::Throttle,
        Self::Steer,
        Self::Brake,
        Self::Traverse,
        Self::Elevate,
        Self::Magnification,
        Self::Lase,
        Self::Fire,
        Self::Load,
    ];

    const fn wiring(self) -> (Panel, u8, u8) {
        match self {
            Self::Throttle => (Panel::Driver, 0x80, 0),
            Self::Steer => (Panel::Driver, 0x81, CENTRE),
            Self::Brake => (Panel::Driver, 0x82, 0),
            Self::Traverse => (Panel::Gunner, 0x80, CENTRE),
            Self::Elevate => (Panel::Gunner, 0x81, CENTRE),
            Self::Magnification => (Panel::Gunner, 0x82, THREE_POWER),
            Self::Lase => (Panel::Gunner, 0x83, RELEASED),
            Self::Fire => (Panel::Gunner, 0x84, RELEASED),
            Self::Load => (Panel::Loader, 0x80, RELEASED),
        }
    }

    /// The panel that carries this control.
    pub const fn panel(self) -> Panel {
        self.wiring().0
    }

    /// The control's code on its panel.
    pub const fn code(self) -> u8 {
        self.wiring().1
    }

    /// The control's value when nobody has touched it.
    pub const fn rest(self) -> u8 {
        self.wiring().2
    }

    /// Whether the control can send this value.
    pub const fn accepts(self, value: u8) -> bool {
        match self {
            Self::Throttle | Self::Steer | Self::Brake | Self::Traverse | Self::Elevate => {
                value <= FULL
            }
            Self::Magnification => matches!(value, THREE_POWER | TEN_POWER),
            Self::Lase | Self::Fire => value <= PRESSED,
            Self::Load => value <= LOAD_HEAT,
        }
    }

    /// The control that has this code on this panel.
    pub fn with_code(panel: Panel, code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|control| control.panel() == panel && control.code() == code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_control_has_its_own_code_and_rests_on_a_value_it_can_send() {
        for (index, control) in Control::ALL.into_iter().enumerate() {
            assert_eq!(control as usize, index);
            assert_eq!(Control::with_code(control.panel(), control.code()), Some(control));
            assert_ne!(control.code() & CODE_BIT, 0);
            assert!(control.accepts(control.rest()));
            assert!((CODE_BIT..=u8::MAX).all(|value| !control.accepts(value)));
        }
    }
}

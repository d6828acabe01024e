//! What the crew moves (report Appendix B).

use super::{
    CENTRE, CHANNELS, CODE_BIT, FULL, OVER, PRESSED, Panel, RACKS, RELEASED, TEN_POWER,
    THREE_POWER, VERNIER_STEPS,
};

/// The values of the controls that have named positions.
#[allow(missing_docs)]
pub mod position {
    pub const NEUTRAL: u8 = 0;
    pub const PIVOT: u8 = 1;
    pub const REVERSE: u8 = 2;
    pub const DRIVE: u8 = 3;
    pub const LOW: u8 = 4;

    pub const SAFE: u8 = 0;
    pub const MAIN: u8 = 1;
    pub const COAX: u8 = 2;

    pub const SABOT: u8 = 0;
    pub const HEAT: u8 = 1;

    pub const FIRST_RETURN: u8 = 1;
    pub const LAST_RETURN: u8 = 2;

    pub const NORMAL: u8 = 0;
    pub const EMERGENCY: u8 = 1;

    pub const DROP: u8 = 0;
    pub const HOLD: u8 = 1;
    pub const ADD: u8 = 2;

    pub const INTERCOM: u8 = 1;
    pub const RADIO: u8 = 2;
}

/// How a control moves, which settles its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// From 0 to [`FULL`].
    Lever,
    /// From 0 to [`FULL`], resting at [`CENTRE`].
    Handle,
    /// The low six bits of a handle's converter, which add to its value.
    Vernier,
    /// [`PRESSED`] while a hand is on it.
    Button,
    /// [`PRESSED`] or [`RELEASED`] until it is moved again.
    Switch,
    /// One of these positions, numbered from 0.
    Selector(&'static [&'static str]),
    /// A number from the first to the second.
    Dial(u8, u8),
    /// [`THREE_POWER`] or [`TEN_POWER`].
    Power,
    /// A printable ASCII character or [`OVER`], reported each time that it is struck.
    Keys,
}

macro_rules! controls {
    ($($panel:ident { $($(#[$doc:meta])* $name:ident $key:literal $action:expr, $rest:expr;)* })*) => {
        /// Something that a crew member moves.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Control {
            $($($(#[$doc])* $name,)*)*
        }

        impl Control {
            /// Every control, panel by panel in the order of their codes.
            pub const ALL: [Self; [$($($key,)*)*].len()] = [$($(Self::$name,)*)*];

            /// Its key in an exercise file.
            pub const fn key(self) -> &'static str {
                match self { $($(Self::$name => $key,)*)* }
            }

            /// How it moves.
            pub const fn action(self) -> Action {
                use Action::*;
                match self { $($(Self::$name => $action,)*)* }
            }

            /// Its value in a tank that is ready, before anybody has touched it.
            pub const fn rest(self) -> u8 {
                match self { $($(Self::$name => $rest,)*)* }
            }

            /// The panel that carries it.
            pub const fn panel(self) -> Panel {
                match self { $($(Self::$name)|* => Panel::$panel,)* }
            }

            /// One panel's controls, in the order of their codes.
            pub const fn of(panel: Panel) -> &'static [Self] {
                match panel { $(Panel::$panel => &[$(Self::$name,)*],)* }
            }
        }
    };
}

const TALK: &[&str] = &["off", "intercom", "radio"];

controls! {
    Driver {
        /// The twist grip.
        Throttle "throttle" Lever, 0;
        /// The steering bar: right is above the centre.
        Steer "steer" Handle, CENTRE;
        /// The service brake.
        Brake "brake" Lever, 0;
        /// The transmission shift control.
        Gear "gear" Selector(&["neutral", "pivot", "reverse", "drive", "low"]), position::DRIVE;
        /// The parking brake.
        ParkingBrake "parking_brake" Switch, RELEASED;
        /// The push-to-start switch.
        Start "start" Button, RELEASED;
        /// The engine shutoff switch.
        Shutoff "shutoff" Button, RELEASED;
        /// The tactical idle switch.
        TacticalIdle "tactical_idle" Switch, RELEASED;
        /// The alert panel's reset button.
        AlertReset "alert_reset" Button, RELEASED;
        /// The tank selector switch: which the fuel gauge shows.
        FuelTank "fuel_tank" Selector(&["rear", "left", "right"]), 0;
        /// The driver's intercom switch.
        DriverTalk "driver_talk" Selector(&["off", "intercom"]), position::INTERCOM;
        /// What the driver says.
        DriverKeys "driver_keys" Keys, OVER;
    }
    Gunner {
        /// The power control handle, sideways: right is above the centre.
        Traverse "traverse" Handle, CENTRE;
        /// The same, fore and aft: up is above the centre.
        Elevate "elevate" Handle, CENTRE;
        /// The primary sight's magnification lever.
        Magnification "magnification" Power, THREE_POWER;
        /// The laser range buttons.
        Lase "lase" Button, RELEASED;
        /// The triggers.
        Fire "fire" Button, RELEASED;
        /// The fine part of [`Self::Traverse`].
        TraverseVernier "traverse_vernier" Vernier, 0;
        /// The fine part of [`Self::Elevate`].
        ElevateVernier "elevate_vernier" Vernier, 0;
        /// The palm switches, without which the handle does nothing.
        Palm "palm" Switch, RELEASED;
        /// The gun select switch.
        GunSelect "gun" Selector(&["safe", "main", "coax"]), position::MAIN;
        /// The ammo select switch, which tells the ballistic computer what is loaded.
        AmmoSelect "ammo" Selector(&["sabot", "heat", "hep", "beehive"]), position::SABOT;
        /// The laser's range switch.
        RangeSwitch "range_switch" Selector(&["safe", "first", "last"]), position::FIRST_RETURN;
        /// The fire control mode switch.
        FireControl "fire_control" Selector(&["normal", "emergency"]), position::NORMAL;
        /// The gunner's intercom control.
        GunnerTalk "gunner_talk" Selector(TALK), position::INTERCOM;
        /// What the gunner says.
        GunnerKeys "gunner_keys" Keys, OVER;
    }
    Commander {
        /// The commander's power control handle, sideways.
        CommanderTraverse "commander_traverse" Handle, CENTRE;
        /// The same, fore and aft.
        CommanderElevate "commander_elevate" Handle, CENTRE;
        /// Its palm switch, which takes the turret from the gunner.
        CommanderPalm "commander_palm" Switch, RELEASED;
        /// Its laser rangefinder button.
        CommanderLase "commander_lase" Button, RELEASED;
        /// Its trigger.
        CommanderFire "commander_fire" Button, RELEASED;
        /// The ready/safe switch.
        Ready "ready" Switch, PRESSED;
        /// The manual range battlesight button.
        Battlesight "battlesight" Button, RELEASED;
        /// The manual range add-drop switch.
        RangeAdjust "range_adjust" Selector(&["drop", "hold", "add"]), position::HOLD;
        /// The frequency selector: a channel, or 0 to leave that to the loader.
        Frequency "frequency" Dial(0, CHANNELS), 0;
        /// The commander's intercommunication control.
        CommanderTalk "commander_talk" Selector(TALK), position::INTERCOM;
        /// What the commander says.
        CommanderKeys "commander_keys" Keys, OVER;
    }
    Loader {
        /// The number of the rack whose switch is held, from 1; or 0.
        Rack "rack" Dial(0, RACKS), 0;
        /// The knee switch, which holds the ammunition door open.
        Knee "knee" Switch, RELEASED;
        /// The breech operating handle.
        Breech "breech" Button, RELEASED;
        /// The turret blower switch.
        Blower "blower" Switch, RELEASED;
        /// The receiver-transmitter's channel, or 0 for off.
        Channel "channel" Dial(0, CHANNELS), 1;
        /// The auxiliary receiver's channel, or 0 for off.
        Receiver "receiver" Dial(0, CHANNELS), 0;
        /// The audio frequency amplifier, without which there is neither intercom nor radio.
        Amplifier "amplifier" Switch, PRESSED;
        /// The loader's intercom control.
        LoaderTalk "loader_talk" Selector(TALK), position::INTERCOM;
        /// What the loader says.
        LoaderKeys "loader_keys" Keys, OVER;
    }
}

impl Control {
    /// Its code on its panel.
    pub const fn code(self) -> u8 {
        CODE_BIT + (self as u8 - Self::of(self.panel())[0] as u8)
    }

    /// The control that has this code on this panel.
    pub fn with_code(panel: Panel, code: u8) -> Option<Self> {
        Self::of(panel).get(usize::from(code.checked_sub(CODE_BIT)?)).copied()
    }

    /// Whether it can send this value.
    pub const fn accepts(self, value: u8) -> bool {
        match self.action() {
            Action::Lever | Action::Handle => value <= FULL,
            Action::Vernier => value < VERNIER_STEPS,
            Action::Button | Action::Switch => value <= PRESSED,
            Action::Selector(positions) => (value as usize) < positions.len(),
            Action::Dial(least, most) => least <= value && value <= most,
            Action::Power => matches!(value, THREE_POWER | TEN_POWER),
            Action::Keys => matches!(value, b' '..=b'~' | OVER),
        }
    }

    /// The vernier of a handle that has one.
    pub const fn vernier(self) -> Option<Self> {
        match self {
            Self::Traverse => Some(Self::TraverseVernier),
            Self::Elevate => Some(Self::ElevateVernier),
            _ => None,
        }
    }

    /// The palm switch that must be held for it to act.
    pub const fn palm(self) -> Option<Self> {
        match self {
            Self::Traverse | Self::Elevate | Self::Lase | Self::Fire => Some(Self::Palm),
            Self::CommanderTraverse
            | Self::CommanderElevate
            | Self::CommanderLase
            | Self::CommanderFire => Some(Self::CommanderPalm),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panel::Indicator;

    #[test]
    fn each_control_has_its_own_code_and_rests_on_a_value_it_can_send() {
        for (index, control) in Control::ALL.into_iter().enumerate() {
            assert_eq!(control as usize, index);
            assert_eq!(Control::with_code(control.panel(), control.code()), Some(control));
            assert_eq!(Indicator::with_code(control.panel(), control.code()), None);
            assert!(control.accepts(control.rest()));
            assert!((CODE_BIT..=u8::MAX).all(|value| !control.accepts(value)));
        }
    }
}

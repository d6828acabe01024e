//! Lamps, gauges and the two pseudo-devices, noise and communications (report §13.1).

use super::Panel;

/// The places for rounds, each with two lamps and a switch (§12.1).
pub const RACKS: u8 = 44;

/// A lamp, a gauge or a pseudo-device. A lamp is 1 when it is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Indicator {
    panel: Panel,
    number: u8,
}

macro_rules! indicators {
    ($($panel:ident { $($(#[$doc:meta])* $name:ident = $number:literal;)* })*) => {
        impl Indicator {
            $($($(#[$doc])* pub const $name: Self = Self { panel: Panel::$panel, number: $number };)*)*

            /// Each but the racks, with its name.
            pub const NAMED: &[(&str, Self)] = &[$($((stringify!($name), Self::$name),)*)*];

            const fn named_on(panel: Panel) -> u8 {
                match panel { $(Panel::$panel => [$($number,)*].len() as u8,)* }
            }
        }
    };
}

indicators! {
    Driver {
        /// Kilometres an hour.
        SPEED = 0;
        /// Hundreds of revolutions a minute.
        RPM = 1;
        /// Hundredths of the selected tank.
        FUEL = 2;
        /// The low fuel level light.
        LOW_FUEL = 3;
        /// The started light.
        STARTED = 4;
        /// The master warning light.
        WARNING = 5;
        /// The master caution light.
        CAUTION = 6;
        /// The engine oil pressure low light: mobility has failed.
        OIL_PRESSURE = 7;
        /// The hydraulic system malfunction light: firepower has failed.
        HYDRAULICS = 8;
        /// The fire light: the tank is destroyed.
        FIRE = 9;
    }
    Gunner {
        /// One more than the position of the gun select lights, or 0 for none.
        GUN_SELECT = 0;
        /// The same for the ammo select lights.
        AMMO_SELECT = 1;
        /// The same for the fire control mode lights.
        FIRE_CONTROL = 2;
        /// The computer's range: hundreds of metres.
        RANGE_HUNDREDS = 3;
        /// And the metres left over.
        RANGE_UNITS = 4;
        /// The gun would fire.
        READY_TO_FIRE = 5;
    }
    Commander {
        /// The fire control malfunction light.
        FIRE_CONTROL_FAULT = 0;
        /// The engine fire light.
        ENGINE_FIRE = 1;
        /// 1 enables the radio.
        RADIO = 2;
        /// 1 enables the intercom.
        INTERCOM = 3;
        /// The turbine's noise, by hundreds of revolutions a minute.
        TURBINE_NOISE = 4;
        /// The tracks' noise, by kilometres an hour.
        TRACK_NOISE = 5;
        /// The turret drive's noise, by degrees a second.
        TURRET_NOISE = 6;
        /// The blower's noise.
        BLOWER_NOISE = 7;
        /// Makes one [`Noise`], each time that it is set.
        NOISE = 8;
    }
    Loader {
        /// What is in the gun: 0 for nothing, or as for a rack.
        GUN_LOADED = 0;
        /// The gun's armed light.
        GUN_ARMED = 1;
        /// The ammunition door is open.
        DOOR_OPEN = 2;
        /// What the loader holds: 0 for nothing, or as for a rack.
        IN_HAND = 3;
    }
}

impl Indicator {
    /// The lamps of a rack, counted from 1 to [`RACKS`]: 0 if it is empty, 1 for sabot, 2 for HEAT.
    pub const fn rack(rack: u8) -> Self {
        Self { panel: Panel::Loader, number: Self::named_on(Panel::Loader) + rack - 1 }
    }

    /// How many a panel has.
    pub const fn count_on(panel: Panel) -> u8 {
        Self::named_on(panel) + if matches!(panel, Panel::Loader) { RACKS } else { 0 }
    }

    /// The panel that carries it.
    pub const fn panel(self) -> Panel {
        self.panel
    }

    /// Its place among its panel's, from 0.
    pub const fn number(self) -> u8 {
        self.number
    }

    /// Its code on its panel.
    pub const fn code(self) -> u8 {
        u8::MAX - self.number
    }

    /// The indicator that has this code on this panel.
    pub fn with_code(panel: Panel, code: u8) -> Option<Self> {
        let number = u8::MAX - code;
        (number < Self::count_on(panel)).then_some(Self { panel, number })
    }
}

/// A value of [`Indicator::NOISE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Noise {
    /// The main gun fires.
    Gun = 1,
    /// The ammunition door slides.
    Door,
    /// The breech closes.
    Breech,
    /// The tank is hit.
    Hit,
    /// It runs into something.
    Collision,
    /// A shell bursts, or another tank fires, close by.
    Blast,
}

impl Noise {
    /// The noise that has this value.
    pub fn with_value(value: u8) -> Option<Self> {
        use Noise::{Blast, Breech, Collision, Door, Gun, Hit};
        [Gun, Door, Breech, Hit, Collision, Blast].into_iter().find(|&noise| noise as u8 == value)
    }
}

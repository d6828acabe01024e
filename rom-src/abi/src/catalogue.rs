//! The vehicle and ordnance files (report §11.1.1), as they lie on the disk and cross the cable.
//!
//! Every figure is a word with a key, a scale and a range. The firmware's arithmetic is safe for
//! any figures within their ranges, and refuses others.

use crate::battle::{Round, Service, Stores};
use crate::disk::VehicleKind;
use crate::messages::BadMessage;
use crate::panel::RACKS;
use crate::wire::{Reader, Wire, Writer, wire};

/// How one figure is written in a file, and kept in its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    /// Its key.
    pub key: &'static str,
    /// The word is the file's number times this.
    pub scale: u16,
    /// The least word.
    pub least: u16,
    /// The greatest.
    pub most: u16,
}

/// A table of figures.
pub trait Figures: Default {
    /// Its figures, in the order of its words.
    const FIGURES: &'static [Figure];

    /// Its words.
    fn words(&mut self) -> impl Iterator<Item = &mut u16>;
}

macro_rules! figures {
    ($(#[$doc:meta])* $name:ident {
        $($(#[$field_doc:meta])* $field:ident: $scale:literal, $least:literal..=$most:expr;)*
    }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub struct $name { $($(#[$field_doc])* pub $field: u16,)* }

        impl Figures for $name {
            const FIGURES: &'static [Figure] =
                &[$(Figure { key: stringify!($field), scale: $scale, least: $least, most: $most },)*];

            fn words(&mut self) -> impl Iterator<Item = &mut u16> {
                [$(&mut self.$field,)*].into_iter()
            }
        }

        impl Wire<'_> for $name {
            fn put(&self, out: &mut Writer) {
                [$(self.$field,)*].iter().for_each(|word| word.put(out));
            }

            fn take(input: &mut Reader) -> Result<Self, BadMessage> {
                Ok(Self { $($field: within(input, $least, $most)?,)* })
            }
        }
    };
}

#[inline(never)]
fn within(input: &mut Reader, least: u16, most: u16) -> Result<u16, BadMessage> {
    let word = u16::take(input)?;
    (least..=most).contains(&word).then_some(word).ok_or(BadMessage::Field)
}

figures! {
    /// A make of tank. Speeds are in tenths of a km/h, lengths in centimetres, and times in tenths of
    /// a second unless they say otherwise.
    Vehicle {
        /// Its top speed on a road.
        road_speed: 10, 10..=720;
        /// On grass.
        country_speed: 10, 10..=720;
        /// On dirt.
        dirt_speed: 10, 10..=720;
        /// In water.
        fording_speed: 10, 10..=720;
        /// Through a bush.
        bush_speed: 10, 10..=720;
        /// In low gear.
        low_speed: 10, 10..=720;
        /// In reverse.
        reverse_speed: 10, 10..=720;
        /// The time from rest to 32 km/h.
        accelerating: 10, 10..=600;
        /// From 32 km/h to rest, with the throttle shut.
        coasting: 10, 10..=600;
        /// The same with the brake full on.
        braking: 10, 5..=600;
        /// The time that the engine takes to start.
        starting: 10, 1..=1200;
        /// Degrees a second at full steering.
        steering_rate: 1, 1..=90;
        /// The same in pivot.
        pivot_rate: 1, 1..=90;
        /// The steepest slope or bank that it climbs, in per cent.
        steepest: 1, 5..=200;
        /// Of the hull.
        length: 100, 400..=1200;
        /// Of the hull.
        width: 100, 200..=400;
        /// From the ground to the top of the hull.
        deck_height: 100, 50..=400;
        /// To the gun's axis.
        gun_height: 100, 50..=400;
        /// To the top of the turret.
        height: 100, 50..=400;
        /// Of the turret.
        turret_width: 100, 50..=400;
        /// Degrees a second at full handle.
        traverse_rate: 1, 1..=90;
        /// The same for the gun.
        elevation_rate: 1, 1..=90;
        /// The degrees that the gun can rise.
        elevation: 1, 0..=30;
        /// That it can fall.
        depression: 1, 0..=30;
        /// That it can fall over the engine deck.
        rear_depression: 1, 0..=30;
        /// The least time between rounds.
        loading: 10, 10..=600;
        /// Sabot rounds, when it is fully armed.
        sabot: 1, 0..=RACKS as u16;
        /// HEAT rounds.
        heat: 1, 0..=RACKS as u16;
        /// Litres, when it is full.
        fuel: 1, 1..=6000;
        /// Litres an hour at idle.
        idle_burn: 1, 0..=20_000;
        /// At full throttle.
        full_burn: 1, 0..=20_000;
        /// Per cent of the rounds that could pierce which do, from the front.
        front_weakness: 1, 0..=100;
        /// From the side or above.
        side_weakness: 1, 0..=100;
        /// From the rear.
        rear_weakness: 1, 0..=100;
        /// Mean minutes between failures of mobility; 0 for never.
        mobility_mtbf: 1, 0..=60_000;
        /// Of firepower.
        firepower_mtbf: 1, 0..=60_000;
        /// Of the radio.
        radio_mtbf: 1, 0..=60_000;
        /// Mean seconds to repair mobility.
        mobility_mttr: 1, 1..=30_000;
        /// Firepower.
        firepower_mttr: 1, 1..=30_000;
        /// The radio.
        radio_mttr: 1, 1..=30_000;
    }
}

figures! {
    /// How a round of the main gun flies.
    Flight {
        /// Metres a second from a new tube.
        muzzle_speed: 1, 600..=2000;
        /// Per cent of its speed that it loses in a kilometre.
        slowing: 1, 0..=30;
        /// The standard deviation of its direction, in hundredths of a milliradian.
        dispersion: 100, 0..=1000;
        /// How many wear a tube out.
        tube_life: 1, 1..=10_000;
    }
}

figures! {
    /// What a hit does. All are per cent.
    Lethality {
        /// Of hits at no range, those that could pierce.
        piercing: 1, 0..=100;
        /// What that loses in each kilometre.
        fading: 1, 0..=100;
        /// Of hits that pierce, those that destroy.
        destroys: 1, 0..=100;
        /// Those that take mobility.
        mobility: 1, 0..=100;
        /// Those that take firepower.
        firepower: 1, 0..=100;
        /// Those that take the radio. Any left over do no harm.
        radio: 1, 0..=100;
    }
}

figures! {
    /// Indirect fire (§7.1.4).
    Battery {
        /// Seconds from the order to the first shell.
        delay: 1, 0..=3600;
        /// Tenths of a second between shells.
        interval: 10, 2..=600;
        /// Shells fall within so many metres of the target.
        spread: 1, 0..=1000;
        /// A vehicle within so many metres of a burst is hit.
        reach: 1, 0..=150;
    }
}

figures! {
    /// A side's supply vehicles, or its repair vehicles (§7.1.3).
    Fleet {
        /// How many there are.
        vehicles: 1, 0..=4;
        /// Seconds to make ready.
        delay: 1, 0..=3600;
        /// Tenths of a km/h.
        speed: 10, 10..=1200;
        /// Per cent of journeys that the enemy ends.
        interception: 1, 0..=100;
        /// Seconds of work at the tank, besides any repairs.
        working: 1, 1..=3600;
    }
}

wire! {
    /// The vehicle and ordnance files together.
    #[derive(Default)]
    pub struct Catalogue {
        /// The M1 and the T-72.
        pub tanks: [Vehicle; 2],
        /// Supply and repair.
        pub fleets: [Fleet; 2],
        /// Sabot and HEAT.
        pub flights: [Flight; 2],
        /// The same.
        pub lethalities: [Lethality; 2],
        /// The artillery.
        pub battery: Battery,
        /// Its shells.
        pub shell: Lethality,
    }
}

impl Catalogue {
    /// Its length.
    pub const BYTES: usize = size_of::<Self>();

    /// Its figures, big-endian.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        self.put(&mut Writer::new(&mut bytes));
        bytes
    }

    /// The catalogue at the start of these bytes, if every figure is in range.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        Self::take(&mut Reader(bytes)).ok()
    }

    /// The figures of a tank. A supply or repair vehicle is as big as an M1.
    pub fn vehicle(&self, kind: VehicleKind) -> &Vehicle {
        &self.tanks[usize::from(kind == VehicleKind::T72)]
    }

    /// One of the fleets.
    pub fn fleet(&self, service: Service) -> &Fleet {
        &self.fleets[service as usize]
    }

    /// How a round of the main gun flies.
    pub fn flight(&self, round: Round) -> &Flight {
        &self.flights[usize::from(round != Round::Sabot)]
    }

    /// What a round does.
    pub fn lethality(&self, round: Round) -> &Lethality {
        self.lethalities.get(round as usize).unwrap_or(&self.shell)
    }
}

impl Vehicle {
    /// What it holds when full.
    pub fn full(&self) -> Stores {
        let heat = self.heat.min(u16::from(RACKS) - self.sabot);
        Stores { fuel: 10 * u32::from(self.fuel), rounds: [self.sabot, heat] }
    }
}

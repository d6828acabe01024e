//! The main gun: firing, the wear of its tube, and what comes of each round.

use simnet83_abi::battle::{Round, Thing};
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Destination, Message, News, Shot};
use simnet83_abi::panel::Noise;
use simnet83_abi::station_data::EffectKind;
use simnet83_abi::surroundings::{Obstruction, Path};
use simnet83_abi::units::{Angle, Fine};
use simnet83_cmos::drivers::network::Cable;
use simnet83_cmos::random::Random;

use super::ballistics::{STEP_BITS, Trajectory};
use super::fire_control::Line;
use super::flight::{End, Flight};
use super::targets::place_on;
use super::{Post, World};
use crate::effects::Effects;
use crate::lengths::{from_metres, to_height, to_metres};
use crate::outside::Outside;

/// The parts of a tube's life that wear is counted in.
const WORN_OUT: u16 = 20_000;
const A_HUNDREDTH: u16 = WORN_OUT / 100;
/// Metres from the turret's middle to the flash.
const MUZZLE: u16 = 7;

pub(super) struct Gun {
    wear: u16,
    pub(super) path: Path,
    flight: Option<Flight>,
}

impl Gun {
    /// One with so many hundredths of its life spent.
    pub(super) fn new(wear: u8) -> Self {
        Self { wear: u16::from(wear.min(100)) * A_HUNDREDTH, path: Path::default(), flight: None }
    }

    /// A tube that is worn out scatters its rounds three times as widely.
    #[inline(never)]
    pub(super) fn fire(
        &mut self,
        (round, mut line): (Round, Line),
        world: &World,
        random: &mut Random,
        effects: &mut Effects,
        out: &mut Outside,
    ) {
        if let Some(spent) = self.flight.take() {
            out.note(Happening::Landed { on: Thing::Nothing, range: to_metres(spent.along) });
        }
        let (figures, wear) = (world.catalogue.flight(round), self.wear / A_HUNDREDTH);
        self.wear = WORN_OUT.min(self.wear + WORN_OUT / figures.tube_life);
        // In microradians, of which an angle's step is 96 and a step's rise 30.5.
        let spread = i32::from(figures.dispersion) * i32::from(50 + wear) / 5;
        let mut scatter = || (spread * random.normal()) >> 10;
        line.bearing = line.bearing + Angle((scatter() + 48).div_euclid(96) as u16);
        line.rise += (2 * scatter() + 30).div_euclid(61);

        let trajectory = Trajectory::new(figures, wear);
        line.lay(&mut self.path, STEP_BITS, false);
        self.path
            .heights
            .iter_mut()
            .zip(trajectory.drops)
            .for_each(|(height, drop)| *height -= drop);
        self.flight = Some(Flight::new(round, trajectory));

        let [x, y, z] = place_on(&self.path, from_metres(MUZZLE));
        let at = [x, y].map(|part| Fine(part.clamp(0, Fine::MAX.0)));
        out.send(
            Destination::All,
            &Message::Shot(Shot { at, z: to_height(z), bearing: line.bearing }),
        );
        out.note(Happening::Fired { round });
        out.sound(Noise::Gun);
        effects.add_own_flash([x, y, z]);
    }

    /// Lets a round fly for a tick.
    pub(super) fn step(
        &mut self,
        passive: Obstruction,
        world: &World,
        (effects, post): (&mut Effects, &mut Post),
        out: &mut Outside,
    ) {
        let Some(flight) = &mut self.flight else { return };
        let Some(End { thing, along, target }) = flight.step(&self.path, passive, world) else {
            return effects.tracer = Some(place_on(&self.path, flight.along));
        };
        let (round, range) = (flight.round, to_metres(along));
        (self.flight, effects.tracer) = (None, None);
        out.note(Happening::Landed { on: thing, range });
        if let Some(target) = target {
            post.post(target.station, News::Hit { round, bearing: self.path.bearing, range }, out);
            effects.add(EffectKind::Strike, place_on(&self.path, along));
        } else if thing != Thing::Nothing {
            effects.add(EffectKind::Explosion, place_on(&self.path, along));
        }
    }
}

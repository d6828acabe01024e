//! Weapons effects (report §5.1.4.3) and burning wrecks, each a few round puffs that face the view.

use simnet83_abi::lists::shade::{BLAZE, DUST, EMBER, FLAME, SMOKE};
use simnet83_abi::lists::{Range, Template, Upright};
use simnet83_abi::station_data::{Effect, EffectKind, MAX_EFFECTS, OtherVehicle};
use simnet83_fixed::{atan2, divu, hypot, mulu, scale};

use crate::hills::Hills;
use crate::lengths::{Place, centimetres, coarse, from_height, metres, range, shift_to_fit};
use crate::list::{List, Sink};
use crate::views::Camera;
use crate::wedge::Bearings;

/// No puff reaches so far from its effect's place.
const REACH: i32 = metres(14);
/// The wrecks that are shown burning.
const MOST_FIRES: usize = 8;

/// A shade, and at the start and the end of its life, a height and a radius in decimetres.
#[derive(Clone, Copy)]
struct Puff(u8, [u8; 2], [u8; 2]);

/// In front first.
const FLASH: &[Puff] = &[Puff(BLAZE, [0, 0], [10, 1]), Puff(FLAME, [0, 0], [16, 3])];
const TRACER: &[Puff] = &[Puff(EMBER, [0, 0], [2, 2])];
const STRIKE: &[Puff] =
    &[Puff(BLAZE, [0, 8], [14, 0]), Puff(FLAME, [0, 14], [22, 6]), Puff(SMOKE, [6, 36], [16, 24])];
const EXPLOSION: &[Puff] = &[Puff(FLAME, [4, 6], [12, 0]), Puff(DUST, [8, 26], [18, 24])];
const SHELL: &[Puff] = &[
    Puff(FLAME, [14, 14], [30, 0]),
    Puff(DUST, [10, 14], [40, 36]),
    Puff(SMOKE, [36, 84], [26, 40]),
];
const FIRE: &[Puff] = &[
    Puff(FLAME, [27; 2], [6; 2]),
    Puff(EMBER, [30; 2], [10; 2]),
    Puff(SMOKE, [46; 2], [13; 2]),
    Puff(SMOKE, [68; 2], [17; 2]),
];

#[derive(Clone, Copy)]
struct Burst {
    puffs: &'static [Puff],
    age: u8,
    place: Place,
    /// In a unit `shift` bits coarser than fine.
    distance: u16,
    shift: u16,
    bearings: Bearings,
}

pub(crate) struct Effects {
    count: usize,
    bursts: [Option<Burst>; MAX_EFFECTS + MOST_FIRES],
    /// The ground under the last few shells, which takes long to find.
    grounds: [Place; 4],
}

impl Effects {
    pub(crate) const NONE: Self = Self { count: 0, bursts: [None; _], grounds: [Place::ORIGIN; _] };

    #[inline(never)]
    pub(crate) fn update(
        &mut self,
        effects: &[Effect],
        vehicles: &[OtherVehicle],
        eye: Place,
        hills: &Hills,
    ) {
        self.count = 0;
        for &Effect { kind, age, at: [x, y, z] } in effects {
            let (puffs, place) = match kind {
                EffectKind::Flash => (FLASH, Place { x, y, z }),
                EffectKind::Tracer => (TRACER, Place { x, y, z }),
                EffectKind::Strike => (STRIKE, Place { x, y, z }),
                EffectKind::Explosion => (EXPLOSION, Place { x, y, z }),
                EffectKind::Shell => (SHELL, self.ground(x, y, hills)),
            };
            self.add(puffs, age, place, eye);
        }
        for wreck in vehicles.iter().filter(|vehicle| vehicle.is_wreck).take(MOST_FIRES) {
            self.add(
                FIRE,
                0,
                Place { x: wreck.pose.x.0, y: wreck.pose.y.0, z: from_height(wreck.stance.z) },
                eye,
            );
        }
    }

    fn ground(&mut self, x: i32, y: i32, hills: &Hills) -> Place {
        self.grounds.iter().copied().find(|known| (known.x, known.y) == (x, y)).unwrap_or_else(
            || {
                let z = hills.all().iter().fold(0, |z, dome| dome.height_at(x, y).max(z));
                self.grounds.copy_within(..3, 1);
                self.grounds[0] = Place { x, y, z };
                self.grounds[0]
            },
        )
    }

    #[inline(never)]
    fn add(&mut self, puffs: &'static [Puff], age: u8, place: Place, eye: Place) {
        let offset = place - eye;
        let shift = shift_to_fit::<9000>(offset.extent() + REACH as u32);
        let [east, north, _] = offset.coarse(shift);
        let distance = hypot(east, north);
        let bearings = Bearings::of_circle(
            atan2(east.into(), north.into()),
            distance,
            (REACH >> shift) as u16 + 2,
        );
        self.bursts[self.count] = Some(Burst { puffs, age, place, distance, shift, bearings });
        self.count += 1;
    }

    #[inline]
    pub(crate) fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        for burst in self.bursts[..self.count].iter().flatten() {
            if burst.bearings.overlaps(camera.wedge.bearings) {
                burst.send(camera, list);
            }
        }
    }
}

impl Burst {
    #[inline(never)]
    fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        let [east, north, up] = (self.place - camera.eye.place).coarse(self.shift);
        // Just in front of whatever it is on.
        let range = Range(range(self.distance, self.shift).0.saturating_sub(4).max(1));
        // What glows is never under two pixels wide.
        let least = divu(self.distance.into(), camera.eye.lens.focal).quotient as i16 + 1;
        let now = |[first, last]: [u8; 2]| {
            let decimetres = u16::from(first) * (256 - u16::from(self.age))
                + u16::from(last) * u16::from(self.age);
            coarse((mulu(decimetres, centimetres(160) as u16) >> 12) as i32, self.shift)
        };
        for &Puff(tint, heights, radii) in self.puffs {
            let height = now(radii).max(if matches!(tint, FLAME | EMBER) { least } else { 1 });
            let (position, right) = (
                [east, north, up + now(heights)],
                camera.view.across.map(|part| scale(height, part)),
            );
            list.record(
                Upright {
                    range,
                    template: Template::PUFF,
                    tint,
                    position,
                    radius: height + 1,
                    right,
                    height,
                }
                .words(),
            );
        }
    }
}

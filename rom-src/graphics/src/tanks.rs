//! The other tanks (report §5.2.3, step 2): three figures each, worked out once a frame.

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::lists::{Figure, Op, Range, Smoothing, TankModel, Vector, shade};
use simnet83_abi::station_data::{MAX_OTHER_VEHICLES, OtherVehicle};
use simnet83_fixed::{atan2, hypot, mul, mulu, pack, scale};

use crate::attitude::{Attitude, Mounts};
use crate::lengths::{Place, centimetres, coarse, from_height, range, shift_to_fit};
use crate::list::{List, Sink, vertex};
use crate::views::{Camera, Eye};
use crate::wedge::Bearings;

const AXIS: i32 = centimetres(TankModel::AXIS as i32);
const RADIUS: i32 = centimetres(TankModel::RADIUS as i32);
/// From a tank's origin to its muzzle, and on by the distance between two of the station's eyes.
const REACH: i32 = centimetres(900);
/// No tank is this long, in quarter grid steps.
const LENGTH: u16 = 27;
/// From a tank's origin to its muzzle, in the same unit.
const SMOOTHED_RADIUS: u16 = 16;

/// A tank as the whole station sees it.
#[derive(Clone, Copy)]
struct Sighting {
    vehicle: OtherVehicle,
    bearings: Bearings,
    /// The unit of its figures, in bits coarser than fine.
    shift: u16,
    range: Range,
    /// Left until a view needs them.
    parts: Option<Parts>,
}

/// A tank's figures, but for where the eye is.
#[derive(Clone, Copy)]
struct Parts {
    /// The turret's.
    up: Vector,
    ahead: Vector,
    /// The hull, the turret and the barrel: each one's origin and its record.
    figures: [(Place, [u32; 10]); 3],
}

/// The other tanks in one frame.
pub(crate) struct Tanks {
    count: usize,
    sightings: [Option<Sighting>; MAX_OTHER_VEHICLES],
}

impl Tanks {
    pub(crate) const fn new() -> Self {
        Self { count: 0, sightings: [None; MAX_OTHER_VEHICLES] }
    }

    #[inline(never)]
    pub(crate) fn update(&mut self, vehicles: &[OtherVehicle], eye: Place) {
        self.count = vehicles.len().min(MAX_OTHER_VEHICLES);
        for (sighting, &vehicle) in self.sightings.iter_mut().zip(vehicles) {
            let offset = origin(&vehicle) - eye;
            let shift = shift_to_fit::<9000>(offset.extent() + REACH as u32);
            let [east, north, up] = offset.coarse(shift);
            let level = hypot(east, north);
            let bearing = atan2(east.into(), north.into());
            let bearings = Bearings::of_circle(bearing, level, (REACH >> shift) as u16 + 2);
            let is_level = up.unsigned_abs() < level / 32;
            let range = range(if is_level { level } else { hypot(level as i16, up) }, shift);
            *sighting = Some(Sighting { vehicle, bearings, shift, range, parts: None });
        }
    }

    #[inline(never)]
    pub(crate) fn send(&mut self, camera: &Camera, list: &mut List<impl Sink>) {
        let pixel_range = mulu(LENGTH, camera.eye.lens.focal);
        for tank in self.sightings.iter_mut().take(self.count).flatten() {
            if tank.bearings.overlaps(camera.wedge.bearings)
                && u32::from(tank.range.0) <= pixel_range
            {
                tank.send(&camera.eye, list);
            }
        }
    }
}

fn origin(vehicle: &OtherVehicle) -> Place {
    Place { x: vehicle.pose.x.0, y: vehicle.pose.y.0, z: from_height(vehicle.stance.z) }
}

impl Sighting {
    #[inline(never)]
    fn send(&mut self, eye: &Eye, list: &mut List<impl Sink>) {
        let parts = self.parts.get_or_insert_with(|| parts(&self.vehicle, self.shift, self.range));
        let placed = |part: usize| {
            let (origin, words) = &parts.figures[part];
            ((*origin - eye.place).coarse(self.shift), words)
        };
        let (hull, turret, barrel) = (&placed(0), &placed(1), &placed(2));

        // The deck parts the hull from the rest, and the turret's front parts it from the barrel.
        // What is on the eye's side is painted last, so it is sent first.
        let [first, second] =
            if faces(parts.ahead, barrel.0) { [barrel, turret] } else { [turret, barrel] };
        let order =
            if faces(parts.up, turret.0) { [first, second, hull] } else { [hull, first, second] };
        let smoothing = smoothing(self.range.0, eye.lens.focal);
        if smoothing != Smoothing::None {
            list.record([Op::Blend.word(self.range.0)]);
        }
        let smoothing = Figure { smoothing, ..Figure::default() }.words()[1];
        for &([x, y, z], &[head, look, _, radius, a, b, c, d, e, f]) in order {
            list.record([
                head,
                look | smoothing,
                pack(x, y),
                pack(z, radius as i16),
                a,
                b,
                c,
                d,
                e,
                f,
            ]);
        }
    }
}

/// The finest smoothing that the rasterizer has room for.
fn smoothing(range: u16, focal: u16) -> Smoothing {
    let (size, fine) = (mulu(SMOOTHED_RADIUS, focal), mulu(Smoothing::FINE_RADIUS, range));
    if size <= fine {
        Smoothing::Fine
    } else if size <= 2 * fine {
        Smoothing::Coarse
    } else {
        Smoothing::None
    }
}

/// Whether the eye is on the side that `normal` points to, of a plane through `point`.
fn faces(normal: Vector, point: Vector) -> bool {
    mul(normal[0], point[0]) + mul(normal[1], point[1]) + mul(normal[2], point[2]) < 0
}

#[inline(never)]
fn parts(vehicle: &OtherVehicle, shift: u16, range: Range) -> Parts {
    let model = match vehicle.kind {
        VehicleKind::M1 => TankModel::M1,
        VehicleKind::T72 => TankModel::T72,
        VehicleKind::Supply => TankModel::SUPPLY,
        VehicleKind::Repair => TankModel::REPAIR,
    };
    let fine = |length: i16| scale(2 * length, (centimetres(1 << 14)) as i16);
    let mounts = Mounts::new(&vehicle.pose, &vehicle.stance);
    let ground = origin(vehicle);
    let pivot = ground.moved(mounts.hull.up, fine(model.deck));
    let trunnion = pivot
        .moved(mounts.turret.ahead, fine(model.trunnion[0]))
        .moved(mounts.turret.up, fine(model.trunnion[1]));
    let (axis, radius) = (coarse(AXIS, shift), coarse(RADIUS, shift) + 1);
    let tint = shade::HAZE_RANGES.iter().filter(|&&step| range.0 >= step).count() as u8;
    let record = |template, Attitude { right, ahead, up }: &Attitude| {
        let mut words = Figure { range, template, tint, radius, ..Figure::default() }.words();
        for (words, &[x, y, z]) in words[4..].as_chunks_mut().0.iter_mut().zip([right, ahead, up]) {
            *words = vertex(scale(axis, x), scale(axis, y), scale(axis, z));
        }
        words
    };
    let figures = [
        (ground, record(model.hull, &mounts.hull)),
        (pivot, record(model.turret, &mounts.turret)),
        (trunnion, record(model.barrel, &mounts.gun)),
    ];
    Parts { up: mounts.turret.up, ahead: mounts.turret.ahead, figures }
}

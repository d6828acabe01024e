//! The other tanks (report §5.2.3, step 2): three figures each, worked out once a frame.

use simnet83_abi::disk::VehicleKind;
use simnet83_abi::lists::{Figure, Op, Smoothing, TankModel, Vector, shade};
use simnet83_abi::station_data::{MAX_OTHER_VEHICLES, OtherVehicle};
use simnet83_abi::units::Angle;
use simnet83_fixed::{atan2, hypot, mul, mulu, scale};

use crate::attitude::{Attitude, Mounts};
use crate::lengths::{Place, centimetres, coarse, from_height, range, shift_to_fit};
use crate::list::{List, Sink};
use crate::views::Camera;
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
    /// The level distance in that unit.
    distance: u16,
    /// Left until a view needs them.
    parts: Option<[Part; 3]>,
}

/// A figure, but for where the eye is.
#[derive(Clone, Copy)]
struct Part {
    origin: Place,
    attitude: Attitude,
    figure: Figure,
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
            let [east, north, _] = offset.coarse(shift);
            let (bearing, distance): (Angle, _) =
                (atan2(east.into(), north.into()), hypot(east, north));
            let bearings = Bearings::of_circle(bearing, distance, (REACH >> shift) as u16 + 2);
            *sighting = Some(Sighting { vehicle, bearings, shift, distance, parts: None });
        }
    }

    #[inline(never)]
    pub(crate) fn send(&mut self, camera: &Camera, list: &mut List<impl Sink>) {
        let pixel_range = mulu(LENGTH, camera.eye.lens.focal);
        for tank in self.sightings.iter_mut().take(self.count).flatten() {
            if tank.bearings.overlaps(camera.wedge.bearings)
                && u32::from(range(tank.distance, tank.shift).0) <= pixel_range
            {
                tank.send(camera.eye.place, camera.eye.lens.focal, list);
            }
        }
    }
}

fn origin(vehicle: &OtherVehicle) -> Place {
    Place { x: vehicle.pose.x.0, y: vehicle.pose.y.0, z: from_height(vehicle.stance.z) }
}

impl Sighting {
    fn send(&mut self, eye: Place, focal: u16, list: &mut List<impl Sink>) {
        let shift = self.shift;
        let parts = self.parts.get_or_insert_with(|| parts(&self.vehicle, shift));
        let [mut hull, mut turret, mut barrel] = parts.map(|part| part.figure);
        for (figure, part) in [&mut hull, &mut turret, &mut barrel].into_iter().zip(&*parts) {
            figure.position = (part.origin - eye).coarse(shift);
        }
        let range = range(hypot(self.distance as i16, turret.position[2]), shift);
        let tint = shade::HAZE_RANGES.iter().filter(|&&step| range.0 >= step).count() as u8;

        // The deck parts the hull from the rest, and the turret's front parts it from the barrel.
        // What is on the eye's side is painted last, so it is sent first.
        let mount = parts[1].attitude;
        let [first, second] = if faces(mount.ahead, barrel.position) {
            [&barrel, &turret]
        } else {
            [&turret, &barrel]
        };
        let order = if faces(mount.up, turret.position) {
            [first, second, &hull]
        } else {
            [&hull, first, second]
        };
        let smoothing = smoothing(range.0, focal);
        if smoothing != Smoothing::None {
            list.record([Op::Blend.word(range.0)]);
        }
        for figure in order {
            list.record(Figure { range, tint, smoothing, ..*figure }.words());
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

/// The hull, the turret and the barrel.
#[inline(never)]
fn parts(vehicle: &OtherVehicle, shift: u16) -> [Part; 3] {
    let model = match vehicle.kind {
        VehicleKind::M1 => TankModel::M1,
        VehicleKind::T72 => TankModel::T72,
    };
    let fine = |length: i16| scale(2 * length, (centimetres(1 << 14)) as i16);
    let mounts = Mounts::new(&vehicle.pose, &vehicle.stance);
    let ground = origin(vehicle);
    let pivot = ground.moved(mounts.hull.up, fine(model.deck));
    let trunnion = pivot
        .moved(mounts.turret.ahead, fine(model.trunnion[0]))
        .moved(mounts.turret.up, fine(model.trunnion[1]));
    let (axis, radius) = (coarse(AXIS, shift), coarse(RADIUS, shift) + 1);
    [
        (model.hull, ground, mounts.hull),
        (model.turret, pivot, mounts.turret),
        (model.barrel, trunnion, mounts.gun),
    ]
    .map(|(template, origin, attitude)| {
        let mut axes = [attitude.right, attitude.ahead, attitude.up];
        for part in axes.as_flattened_mut() {
            *part = scale(axis, *part);
        }
        Part { origin, attitude, figure: Figure { template, radius, axes, ..Figure::default() } }
    })
}

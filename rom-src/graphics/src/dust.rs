//! The dust behind moving tanks (report §5.2.2, "internal data").
//!
//! A tank drops a puff every other frame. The puff stays where it fell, and swells, rises and
//! shrinks away. It is opaque, so it is never much taller than the tank.

use simnet83_abi::lists::{Range, Template, Upright, shade};
use simnet83_abi::messages::StationId;
use simnet83_abi::station_data::{MAX_OTHER_VEHICLES, OtherVehicle, Speed};
use simnet83_fixed::{atan2, hypot, mulu, scale, sin_cos};

use crate::lengths::{Place, centimetres, coarse, from_height, metres, range, shift_to_fit};
use crate::list::{List, Sink};
use crate::views::Camera;
use crate::wedge::Bearings;

const PUFFS: usize = 3;
const FRAMES_APART: usize = 2;
/// Frames that a puff lasts.
const LIFE: usize = PUFFS * FRAMES_APART;
/// A puff's size at each age, in 256ths of its greatest.
const SWELL: [u16; LIFE] = [150, 225, 256, 240, 185, 100];
const RISE_A_FRAME: i32 = centimetres(22);

/// A tank raises no dust up to this speed, and no more beyond the next.
const SLOWEST: u16 = 2 * Speed::PER_METRE_A_SECOND as u16;
const FASTEST: u16 = 13 * Speed::PER_METRE_A_SECOND as u16;
/// Half the greatest width of a puff. It is half as high as it is wide.
const RADIUS: i32 = centimetres(340);
/// From the tank's middle to where a puff falls.
const STERN: i16 = centimetres(480) as i16;
/// A puff's life at 72 km/h, and its distance from the tank and its radius.
const PLUME_LENGTH: i32 = metres(34);

#[derive(Clone, Copy)]
struct Puff {
    /// Its middle, which rises.
    place: Place,
    /// Half its greatest width; zero for no puff.
    full_radius: u16,
    /// Half its width in this frame, in the plume's unit.
    radius: i16,
    range: Range,
}

/// One tank's dust.
#[derive(Clone, Copy)]
struct Plume {
    station: StationId,
    /// Frames until the last puff is gone.
    frames_left: u8,
    /// The age of the first puff. Each of the others falls `FRAMES_APART` later.
    phase: u8,
    /// The unit of its entries, in bits coarser than fine.
    shift: u16,
    bearings: Bearings,
    puffs: [Puff; PUFFS],
}

/// A plume for each place in the station data block's table of vehicles.
pub(crate) struct Dust {
    count: usize,
    plumes: [Plume; MAX_OTHER_VEHICLES],
}

impl Dust {
    pub(crate) const NONE: Self = Self { count: 0, plumes: [Plume::NONE; MAX_OTHER_VEHICLES] };

    /// Lets a frame pass.
    #[inline(never)]
    pub(crate) fn update(&mut self, vehicles: &[OtherVehicle], eye: Place) {
        let known = core::mem::replace(&mut self.count, vehicles.len().min(MAX_OTHER_VEHICLES));
        for (index, (plume, vehicle)) in self.plumes.iter_mut().zip(vehicles).enumerate() {
            if index >= known || plume.station != vehicle.station {
                *plume = Plume { station: vehicle.station, ..Plume::NONE };
            }
            if plume.frames_left > 0 || vehicle.pose.speed.0.unsigned_abs() > SLOWEST {
                plume.update(vehicle, eye);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        for plume in self.plumes.iter().take(self.count) {
            if plume.frames_left > 0 && plume.bearings.overlaps(camera.wedge.bearings) {
                plume.puffs.iter().for_each(|puff| puff.send(plume.shift, camera, list));
            }
        }
    }
}

impl Plume {
    const NONE: Self = Self {
        station: StationId(0),
        frames_left: 0,
        phase: 0,
        shift: 0,
        bearings: Bearings::NONE,
        puffs: [Puff::NONE; PUFFS],
    };

    fn update(&mut self, vehicle: &OtherVehicle, eye: Place) {
        let pose = &vehicle.pose;
        let tank = Place { x: pose.x.0, y: pose.y.0, z: from_height(vehicle.stance.z) };
        let offset = tank - eye;
        self.shift = shift_to_fit::<9000>(offset.extent() + PLUME_LENGTH as u32);
        let [east, north, _] = offset.coarse(self.shift);
        let (bearing, length) = (atan2(east.into(), north.into()), PLUME_LENGTH >> self.shift);
        // The greater side is never longer than the distance, so the bearings err towards showing.
        let distance = east.unsigned_abs().max(north.unsigned_abs());
        self.bearings = Bearings::of_circle(bearing, distance, length as u16 + 2);
        self.frames_left = self.frames_left.saturating_sub(1);

        let mut age = usize::from(self.phase);
        for puff in &mut self.puffs {
            if age == 0 {
                *puff = Puff::behind(vehicle, tank);
                if puff.full_radius > 0 {
                    self.frames_left = LIFE as u8;
                }
            }
            // A vehicle that has jumped leaves its dust too far behind for the plume's unit.
            if (puff.place - tank).extent() > PLUME_LENGTH as u32 {
                *puff = Puff::NONE;
            }
            if puff.full_radius > 0 {
                puff.grow(SWELL[age], self.shift, eye);
            }
            age = age.checked_sub(FRAMES_APART).unwrap_or(age + LIFE - FRAMES_APART);
        }
        self.phase = if usize::from(self.phase) + 1 < LIFE { self.phase + 1 } else { 0 };
    }
}

impl Puff {
    const NONE: Self =
        Self { place: Place::ORIGIN, full_radius: 0, radius: 0, range: Range::NEAREST };

    fn behind(vehicle: &OtherVehicle, tank: Place) -> Self {
        const PER_SPEED: u16 = ((RADIUS << 16) / (FASTEST - SLOWEST) as i32) as u16;
        let speed = vehicle.pose.speed.0;
        let excess = speed.unsigned_abs().min(FASTEST).saturating_sub(SLOWEST);
        let full_radius = (mulu(excess, PER_SPEED) >> 16) as u16;
        let (east, north) = sin_cos(vehicle.pose.heading);
        let slope = simnet83_fixed::sin(vehicle.stance.pitch);
        let mut place = tank.moved([east, north, slope], if speed < 0 { STERN } else { -STERN });
        place.z += i32::from(full_radius / 8);
        Self { place, full_radius, ..Self::NONE }
    }

    fn grow(&mut self, swell: u16, shift: u16, eye: Place) {
        self.place.z += RISE_A_FRAME;
        let [east, north, _] = (self.place - eye).coarse(shift);
        let distance = hypot(east, north);
        self.range = range(distance, shift);
        // Dust is thin at close quarters, and must not blind a crew that drives through it.
        let radius = coarse((mulu(self.full_radius, swell) >> 8) as i32, shift);
        self.radius = radius.min((distance / 8) as i16);
    }

    fn send(&self, shift: u16, camera: &Camera, list: &mut List<impl Sink>) {
        let Self { radius, range, .. } = *self;
        let position = (self.place - camera.eye.place).coarse(shift);
        let far = position[0].unsigned_abs().max(position[1].unsigned_abs());
        if radius == 0 || mulu(radius as u16, camera.eye.lens.focal) < far.into() {
            return;
        }
        let haze = shade::HAZE_RANGES.iter().filter(|&&step| range.0 >= step).count() as u8;
        let puff = Upright {
            range,
            template: Template::PUFF,
            tint: shade::DUST + haze,
            position,
            radius: radius + 1,
            right: camera.view.across.map(|part| scale(radius, part)),
            height: (radius + 1) / 2,
        };
        list.record(puff.words());
    }
}

//! The dust behind moving tanks (report §5.2.2, "internal data").
//!
//! A tank drops a puff every other frame. The puff stays where it fell, and swells, rises and
//! shrinks away. It is opaque, so it is never much taller than the tank.

use simnet83_abi::lists::{Template, Upright, Vector, shade};
use simnet83_abi::messages::StationId;
use simnet83_abi::station_data::{MAX_OTHER_VEHICLES, OtherVehicle, Speed};
use simnet83_fixed::{atan2, divu, hypot, mulu, scale, sin, sin_cos};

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
const RISE_A_FRAME: u16 = centimetres(22) as u16;

/// A tank raises no dust up to this speed, and no more beyond the next.
const SLOWEST: u16 = 2 * Speed::PER_METRE_A_SECOND as u16;
const FASTEST: u16 = 13 * Speed::PER_METRE_A_SECOND as u16;
/// Half the greatest width of a puff. It is half as high as it is wide.
const RADIUS: i32 = centimetres(340);
/// From the tank's middle to where a puff falls.
const STERN: i16 = centimetres(480) as i16;
/// A puff's life at 72 km/h, and its distance from the tank and its radius.
const PLUME_LENGTH: i32 = metres(34);

/// From this far away, a plume is worked out only when it gains a puff.
const FAR: u32 = metres(300) as u32;
/// How far the eye may have gone by then.
const SLACK: i32 = metres(5);

#[derive(Clone, Copy)]
struct Puff {
    /// Its middle as it fell.
    place: Place,
    /// Half its greatest width; zero for no puff.
    full_radius: u16,
    /// Its entry, from the plume's origin and as yet facing no way. The radius is zero for none.
    entry: Upright,
}

/// One tank's dust.
#[derive(Clone, Copy)]
struct Plume {
    station: StationId,
    /// Frames until the last puff is gone.
    frames_left: u8,
    /// The age of the first puff. Each of the others falls `FRAMES_APART` later.
    phase: u8,
    /// Where the tank was when the entries were made, and their unit in bits coarser than fine.
    origin: Place,
    shift: u16,
    bearings: Bearings,
    /// The least focal length at which a puff can be a pixel high.
    least_focal: u16,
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
                // Neighbours take turns.
                *plume = Plume { station: vehicle.station, phase: index as u8 % 2, ..Plume::NONE };
            }
            if plume.frames_left > 0 || vehicle.pose.speed.0.unsigned_abs() > SLOWEST {
                plume.update(vehicle, eye);
            }
        }
    }

    #[inline(never)]
    pub(crate) fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        for plume in self.plumes.iter().take(self.count) {
            if plume.frames_left > 0
                && camera.eye.lens.focal >= plume.least_focal
                && plume.bearings.overlaps(camera.wedge.bearings)
            {
                plume.send(camera, list);
            }
        }
    }
}

impl Plume {
    const NONE: Self = Self {
        station: StationId(0),
        frames_left: 0,
        phase: 0,
        origin: Place::ORIGIN,
        shift: 0,
        bearings: Bearings::NONE,
        least_focal: 0,
        puffs: [Puff::NONE; PUFFS],
    };

    #[inline(never)]
    fn update(&mut self, vehicle: &OtherVehicle, eye: Place) {
        let phase = usize::from(self.phase);
        self.phase = if phase + 1 < LIFE { self.phase + 1 } else { 0 };
        self.frames_left = self.frames_left.saturating_sub(1);
        let (pose, falls) = (&vehicle.pose, phase % FRAMES_APART == 0);
        let extent = pose.x.0.abs_diff(eye.x).max(pose.y.0.abs_diff(eye.y));
        if extent > FAR && !falls {
            return;
        }
        self.origin = Place { x: pose.x.0, y: pose.y.0, z: from_height(vehicle.stance.z) };
        if falls {
            let puff = Puff::behind(vehicle, self.origin);
            if puff.full_radius > 0 {
                self.frames_left = LIFE as u8;
            }
            self.puffs[phase / FRAMES_APART] = puff;
        }

        let offset = self.origin - eye;
        self.shift = shift_to_fit::<9000>(offset.extent() + PLUME_LENGTH as u32);
        self.least_focal = divu(extent, RADIUS as u16).quotient;
        let tank = offset.coarse(self.shift);
        // The extent is never more than the distance, so the bearings err towards showing.
        let reach = ((PLUME_LENGTH + SLACK) >> self.shift) as u16 + 2;
        let bearing = atan2(tank[0].into(), tank[1].into());
        self.bearings = Bearings::of_circle(bearing, (extent >> self.shift) as u16, reach);

        let mut age = phase;
        for puff in &mut self.puffs {
            puff.make_entry(age, self.origin, self.shift, &tank);
            age = if age < FRAMES_APART { age + LIFE } else { age } - FRAMES_APART;
        }
    }

    #[inline(always)]
    fn send(&self, camera: &Camera, list: &mut List<impl Sink>) {
        let [east, north, up] = (self.origin - camera.eye.place).coarse(self.shift);
        let [across_east, across_north] = camera.view.across;
        for Puff { entry, .. } in self.puffs.iter().filter(|puff| puff.entry.radius > 0) {
            let (at, radius) = (entry.position, entry.radius);
            let position = [at[0] + east, at[1] + north, at[2] + up];
            let right = [scale(radius, across_east), scale(radius, across_north)];
            list.record(Upright { position, right, ..*entry }.words());
        }
    }
}

impl Puff {
    const NONE: Self = Self { place: Place::ORIGIN, full_radius: 0, entry: Upright::NONE };

    fn behind(vehicle: &OtherVehicle, tank: Place) -> Self {
        const PER_SPEED: u16 = ((RADIUS << 16) / (FASTEST - SLOWEST) as i32) as u16;
        let speed = vehicle.pose.speed.0;
        let excess = speed.unsigned_abs().min(FASTEST).saturating_sub(SLOWEST);
        let full_radius = (mulu(excess, PER_SPEED) >> 16) as u16;
        let (east, north) = sin_cos(vehicle.pose.heading);
        let slope = sin(vehicle.stance.pitch);
        let mut place = tank.moved([east, north, slope], if speed < 0 { STERN } else { -STERN });
        place.z += i32::from(full_radius / 8);
        Self { place, full_radius, ..Self::NONE }
    }

    /// `tank` is the way from the eye to `origin`.
    fn make_entry(&mut self, age: usize, origin: Place, shift: u16, tank: &Vector) {
        let mut offset = self.place - origin;
        // A vehicle that has jumped leaves its dust too far behind for the plume's unit.
        if self.full_radius == 0 || offset.extent() > PLUME_LENGTH as u32 {
            (self.full_radius, self.entry.radius) = (0, 0);
            return;
        }
        offset.z += mulu(RISE_A_FRAME, age as u16 + 1) as i32;
        let position = offset.coarse(shift);
        let distance = hypot(tank[0] + position[0], tank[1] + position[1]);
        let range = range(distance, shift);
        let haze = shade::HAZE_RANGES.iter().filter(|&&step| range.0 >= step).count() as u8;
        // Dust is thin at close quarters, and must not blind a crew that drives through it.
        let radius = coarse((mulu(self.full_radius, SWELL[age]) >> 8) as i32, shift);
        let radius = radius.min((distance / 8) as i16);
        let (template, tint, height) = (Template::PUFF, shade::DUST + haze, (radius + 1) >> 1);
        self.entry = Upright { range, template, tint, position, radius, right: [0; 2], height };
    }
}

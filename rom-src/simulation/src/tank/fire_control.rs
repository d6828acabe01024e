//! The laser rangefinder and the ballistic computer: where a beam goes, and where a round is sent.

use simnet83_abi::battle::{Round, Thing};
use simnet83_abi::catalogue::{Catalogue, Vehicle};
use simnet83_abi::happening::Happening;
use simnet83_abi::panel::Control;
use simnet83_abi::panel::position::{ADD, DROP, LAST_RETURN, NORMAL, SABOT, SAFE};
use simnet83_abi::station_data::{Pose, Stance};
use simnet83_abi::surroundings::{Obstruction, Path};
use simnet83_abi::units::{Angle, Fine};
use simnet83_fixed::attitude::Mounts;
use simnet83_fixed::{atan2, div, hypot, mul, scale, sin};

use super::World;
use super::ballistics::{STEP_BITS, TICK, Trajectory};
use super::flight::End;
use super::performance::FineAngle;
use super::targets::{self, Target};
use super::turret::Grip;
use crate::console::Controls;
use crate::lengths::{from_centimetres, from_height, from_metres, to_metres};
use crate::outside::Outside;

/// The sight's height above the ground, as the views have it, in centimetres.
const SIGHT: u16 = 230;
/// Metres: the range that the computer starts with, and the battlesight's.
const FIRST_RANGE: u16 = 500;
const BATTLESIGHT: u16 = 1200;
const FARTHEST: u16 = 7990;
const MOST_LEAD: i32 = Angle::from_degrees(3).0 as i32;

/// A straight line from the tank.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub(super) from: [Fine; 2],
    pub(super) height: i32,
    pub(super) bearing: Angle,
    /// The rise in one of a round's steps.
    pub(super) rise: i32,
}

impl Line {
    /// One along the sight, from so many centimetres above the ground.
    #[inline(never)]
    fn of_sight(pose: &Pose, stance: &Stance, centimetres: u16) -> Self {
        let mounts = Mounts::new(pose, stance);
        let [east, north, up] = mounts.gun.ahead;
        let lift =
            mounts.hull.up.map(|part| i32::from(scale(from_centimetres(centimetres) as i16, part)));
        let on_map = |at: Fine, by: i32| Fine((at.0 + by).clamp(0, Fine::MAX.0));
        Self {
            from: [on_map(pose.x, lift[0]), on_map(pose.y, lift[1])],
            height: from_height(stance.z) + lift[2],
            bearing: atan2(east.into(), north.into()),
            rise: (i32::from(up) << STEP_BITS) / i32::from(hypot(east, north).max(0x2000)),
        }
    }

    /// Makes it the next path.
    pub(super) fn lay(&self, path: &mut Path, step_bits: u16, ignores_foliage: bool) {
        let rise = self.rise << (step_bits - STEP_BITS);
        let heights = core::array::from_fn(|step| self.height + step as i32 * rise);
        let (serial, Self { from, bearing, .. }) = (path.serial.wrapping_add(1).max(1), *self);
        *path = Path { serial, from, bearing, step_bits, ignores_foliage, heights };
    }
}

pub(super) struct FireControl {
    /// In metres.
    pub(super) range: u16,
    /// Lead is allowed for from a lase until the handle is let go.
    is_tracking: bool,
    pub(super) beam: Path,
    /// While the terrain's answer is awaited, the vehicle that the beam met.
    awaited: Option<Option<Target>>,
}

impl FireControl {
    pub(super) fn new() -> Self {
        Self { range: FIRST_RANGE, is_tracking: false, beam: Path::default(), awaited: None }
    }

    pub(super) fn is_ranging(&self) -> bool {
        self.awaited.is_some()
    }

    pub(super) fn step(
        &mut self,
        (grip, controls): (Option<Grip>, &Controls),
        pose: &Pose,
        echo: Obstruction,
        world: &World,
        out: &mut Outside,
    ) {
        self.range = match controls.value(Control::RangeAdjust) {
            _ if controls.was_pressed(Control::Battlesight) => BATTLESIGHT,
            ADD => FARTHEST.min(self.range + 2),
            DROP => self.range.saturating_sub(2),
            _ => self.range,
        };
        self.is_tracking &= grip.is_some();
        if let Some(end) = self.awaited.and_then(|target| End::of(&self.beam, echo, target)) {
            self.awaited = None;
            let range = if end.thing == Thing::Nothing { 0 } else { to_metres(end.along) };
            if range > 0 {
                self.range = range;
            }
            out.note(Happening::Lased { on: end.thing, range });
        }
        let switch = controls.value(Control::RangeSwitch);
        if grip.is_some_and(|grip| grip.lases) && switch != SAFE && self.awaited.is_none() {
            let line = Line::of_sight(pose, &world.answer.stance, SIGHT);
            line.lay(&mut self.beam, STEP_BITS + 1, switch == LAST_RETURN);
            // The beam spreads, and a hatch or a machine gun gives an echo too.
            let margin = |along| from_centimetres(30) + (along >> 12);
            self.awaited = Some(targets::first(&self.beam, 0..self.beam.length(), margin, world));
            self.is_tracking = true;
        }
    }

    /// The line that a round leaves on. The bore is below the sight, and nothing makes up for that.
    #[inline(never)]
    pub(super) fn solve(
        &self,
        (controls, rate): (&Controls, FineAngle),
        (pose, stance): (&Pose, &Stance),
        make: &Vehicle,
        catalogue: &Catalogue,
    ) -> Line {
        let mut line = Line::of_sight(pose, stance, make.gun_height);
        let selected =
            if controls.value(Control::AmmoSelect) == SABOT { Round::Sabot } else { Round::Heat };
        let flight = catalogue.flight(selected);
        let (table, range) = (Trajectory::new(flight, 0), from_metres(self.range));
        line.rise += table.superelevation(range);
        if self.is_tracking && controls.value(Control::FireControl) == NORMAL {
            let lead = ((rate >> 12) * (table.time_to(range) / (TICK / 16))) >> 8;
            line.bearing = line.bearing + Angle(lead.clamp(-MOST_LEAD, MOST_LEAD) as u16);
        }
        // The round keeps the tank's own speed across the line. A radian is 40.74 times 256 steps.
        let across = scale(pose.speed.0, sin(pose.heading - line.bearing));
        line.bearing =
            line.bearing + Angle(div(mul(across, 163), 4 * flight.muzzle_speed as i16) as u16);
        line
    }
}

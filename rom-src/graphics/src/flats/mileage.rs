//! The two odometers by which drawings fall due.

use simnet83_fixed::sqrt;

use super::record::Kind;
use crate::lengths::{Odometer, Place, metres, rough_length};
use crate::scene::Coarseness;

/// The most that climbing adds to the plain's odometer in a frame, once shapes begin to be shed.
const MOST_GAINED: u16 = metres(48) as u16;

#[derive(Clone, Copy)]
pub(super) struct Mileage {
    /// For what lies on the plain. It runs much faster while the eye climbs, as more comes into sight.
    pub(super) plain: Odometer,
    /// For all else.
    pub(super) raised: Odometer,
    last_eye: Place,
    last_reach: u32,
}

impl Mileage {
    pub(super) const ZERO: Self = Self {
        plain: Odometer::PASSED,
        raised: Odometer::PASSED,
        last_eye: Place::ORIGIN,
        last_reach: 0,
    };

    /// Returns how far the eye has moved on the level, or a little more.
    /// Scene management spreads a climb's work over more frames, as it makes `shapes` coarser.
    pub(super) fn travel(&mut self, eye: Place, shapes: Coarseness) -> u32 {
        let moved = eye - core::mem::replace(&mut self.last_eye, eye);
        let level = rough_length(moved.x.unsigned_abs(), moved.y.unsigned_abs());
        // A quarter of the distance at which 200 m of the plain is a pixel thick.
        let reach = u32::from(sqrt((eye.z.max(0) as u32) << 8)) << 6;
        let reach = match shapes {
            Coarseness::NONE => reach,
            _ => reach.min(self.last_reach + u32::from(shapes.shorten(MOST_GAINED))),
        };
        let gained = reach.saturating_sub(core::mem::replace(&mut self.last_reach, reach));
        // A change of height moves the crests of hills farther than driving does.
        let rise = 2 * moved.z.unsigned_abs();
        self.plain = self.plain.after(level + gained.max(rise));
        self.raised = self.raised.after(level + rise);
        level
    }

    #[inline]
    pub(super) fn of(&self, kind: Kind) -> Odometer {
        if kind.is_on_plain() { self.plain } else { self.raised }
    }

    /// The plain's odometer reaches this no later than the other reaches `due`.
    pub(super) fn on_plain(&self, due: Odometer) -> Odometer {
        due.after(self.plain.0 - self.raised.0)
    }
}

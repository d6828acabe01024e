//! The bearings on which a traced outline must be right. Elsewhere its sides may be long.

use simnet83_abi::units::Angle;
use simnet83_fixed::{mul, sin_cos};

use crate::wedge::Bearings;

const HALF_TURN: u16 = 0x8000;

/// Some bearings, folded on to the right half of a hill.
pub(super) struct Window {
    /// The sine and cosine of the turn from the hill's bearing to each edge, if there is one.
    inner: Option<(i16, i16)>,
    outer: Option<(i16, i16)>,
}

impl Window {
    pub(super) fn new(bearings: Bearings, hill: Angle) -> Self {
        let [first, last] =
            [bearings.first, bearings.last()].map(|edge| (edge - hill).signed().unsigned_abs());
        let edge = |through, turn| (!bearings.contains(through)).then(|| sin_cos(Angle(turn)));
        Self {
            inner: edge(hill, first.min(last)),
            outer: edge(hill + Angle(HALF_TURN), first.max(last)),
        }
    }

    /// Whether a direction, towards the hill and to the right, lies between the hill and the window.
    #[inline]
    pub(super) fn is_short(&self, along: i16, aside: i16) -> bool {
        self.inner.is_some_and(|(sine, cosine)| mul(aside, cosine) < mul(along, sine))
    }

    /// Whether it lies on the window's other side.
    #[inline]
    pub(super) fn is_past(&self, along: i16, aside: i16) -> bool {
        self.outer.is_some_and(|(sine, cosine)| mul(aside, cosine) > mul(along, sine))
    }
}

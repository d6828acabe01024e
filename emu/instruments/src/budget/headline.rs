//! A budget in one row, over all of its tanks.

use super::Budget;
use super::tank::TankBudget;
use crate::names::{UNITS, key};

#[derive(Clone, Debug)]
pub(crate) struct Headline {
    pub(crate) frames: u64,
    pub(crate) late: u64,
    pub(crate) dropped: u64,
    /// In the order of `UNITS`.
    pub(crate) worst_busy_ms: [f64; UNITS.len()],
    pub(crate) worst_latency_ms: f64,
}

impl Budget {
    /// None if no tank showed a frame.
    pub(crate) fn headline(&self) -> Option<Headline> {
        let total = |count: fn(&TankBudget) -> u64| self.tanks.iter().map(count).sum();
        let worst = |ms: &dyn Fn(&TankBudget) -> f64| self.tanks.iter().map(ms).fold(0.0, f64::max);
        (!self.tanks.is_empty()).then(|| Headline {
            frames: total(|tank| tank.frames as u64),
            late: total(|tank| tank.late as u64),
            dropped: total(|tank| tank.dropped),
            worst_busy_ms: UNITS.map(|unit| worst(&|tank| tank.busy_ms[key(unit)].worst)),
            worst_latency_ms: worst(&|tank| tank.latency_ms.worst),
        })
    }
}

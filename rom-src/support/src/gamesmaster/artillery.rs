//! Indirect fire (report §7.1.4): shells fall around a place, and hit whatever is near them.

use simnet83_abi::battle::Round;
use simnet83_abi::happening::Happening;
use simnet83_abi::messages::{Message, News};
use simnet83_abi::units::{Angle, Fine};
use simnet83_fixed::{scale_long, sin_cos, sqrt};

use super::desk::{Desk, Wiring};
use super::measure::{BEATS_A_SECOND, distance, from_metres, moved, place, to_metres};
use super::roster::Roster;
use super::services::Services;

const BATTERIES: usize = 4;

#[derive(Clone, Copy)]
struct Barrage {
    at: [Fine; 2],
    seconds: u16,
    /// Beats until it begins, and until it then ends.
    delay: u32,
    left: u32,
    /// Tenths of a second until the next shell.
    next: i16,
}

#[derive(Default)]
pub(super) struct Artillery {
    barrages: [Option<Barrage>; BATTERIES],
}

impl Artillery {
    pub(super) fn order(
        &mut self,
        metres: [u32; 2],
        seconds: u16,
        delay: Option<u16>,
        desk: &mut Desk<impl Wiring>,
    ) {
        let Some(free) = self.barrages.iter_mut().find(|barrage| barrage.is_none()) else {
            return desk.say(format_args!("All {BATTERIES} batteries are busy."));
        };
        let wait = delay.unwrap_or(desk.game.catalogue.battery.delay);
        let [delay, left] = [wait, seconds].map(|seconds| u32::from(seconds) * BEATS_A_SECOND);
        *free = Some(Barrage { at: metres.map(from_metres), seconds, delay, left, next: 0 });
        let [east, north] = metres;
        desk.say(format_args!("Fire on {east} {north} begins in {wait} s, and lasts {seconds} s."));
    }

    pub(super) fn beat(
        &mut self,
        roster: &Roster,
        services: &mut Services,
        desk: &mut Desk<impl Wiring>,
    ) {
        for slot in &mut self.barrages {
            let Some(barrage) = slot else { continue };
            let Barrage { at, seconds, .. } = *barrage;
            if barrage.delay > 0 {
                barrage.delay -= 1;
                continue;
            }
            if barrage.left == u32::from(seconds) * BEATS_A_SECOND {
                desk.note(Happening::Barrage { at, seconds });
            }
            if barrage.next <= 0 {
                barrage.next += desk.game.catalogue.battery.interval as i16;
                burst(at, roster, services, desk);
            }
            (barrage.next, barrage.left) =
                (barrage.next - (10 / BEATS_A_SECOND) as i16, barrage.left - 1);
            if barrage.left == 0 {
                *slot = None;
                desk.say(format_args!(
                    "Fire on {} {} has ended.",
                    to_metres(at[0]),
                    to_metres(at[1])
                ));
            }
        }
    }

    pub(super) fn report(&self, desk: &mut Desk<impl Wiring>) {
        for &Barrage { at, delay, left, .. } in self.barrages.iter().flatten() {
            let ([east, north], [delay, left]) =
                (at.map(to_metres), [delay, left].map(|beats| beats / BEATS_A_SECOND));
            desk.say(format_args!("Fire on {east} {north}: in {delay} s, for {left} s more."));
        }
    }
}

/// Drops a shell anywhere in the circle around a target, with equal chances.
fn burst(
    target: [Fine; 2],
    roster: &Roster,
    services: &mut Services,
    desk: &mut Desk<impl Wiring>,
) {
    let battery = desk.game.catalogue.battery;
    let share = sqrt(desk.random.long() >> 2) as i16;
    let off = scale_long(from_metres(battery.spread.into()).0, share);
    let (east, north) = sin_cos(Angle((desk.random.long() >> 16) as u16));
    let at = moved(target, [scale_long(off, east), scale_long(off, north)]);
    desk.broadcast(&Message::Burst(at));
    desk.note(Happening::Shell { at });
    let is_reached = |place| distance(at, place) < battery.reach.into();
    for vehicle in roster.entries().iter().filter_map(|entry| entry.vehicle.as_ref()) {
        if is_reached(place(&vehicle.pose)) {
            desk.post(
                vehicle.station,
                News::Hit { round: Round::Shell, bearing: Angle(0), range: 0 },
            );
        }
    }
    services.shell(&is_reached, desk);
}

//! Where tanks say that they are. One without displays shows no frames, so only its state vectors
//! on the cable tell.

use std::collections::BTreeMap;

use simnet83_abi::messages::{Message, StateVector};
use simnet83_abi::registers::network::HEADER_BYTES;
use simnet83_abi::units::{Angle, Fine, PLAYING_AREA_METRES};
use simnet83_exercise::{Participant, Session};
use simnet83_machine::{Event, EventKind, StationNumber};

/// Each station's latest state vector.
#[derive(Default)]
pub(super) struct Overheard(BTreeMap<StationNumber, StateVector>);

impl Overheard {
    pub(super) fn take_in(&mut self, event: &Event) {
        if let EventKind::Packet { bytes, .. } = &event.kind
            && let Some(Ok(Message::StateVector(vector))) =
                bytes.get(HEADER_BYTES..).map(Message::read)
        {
            self.0.insert(event.station, vector);
        }
    }

    /// The session's tanks, with those that have no displays placed and turned as last heard.
    pub(super) fn participants(&self, session: &Session) -> Vec<Participant> {
        let mut tanks = session.participants();
        for (index, tank) in tanks.iter_mut().enumerate().filter(|(_, tank)| !tank.has_displays) {
            if let Some(vector) = self.0.get(&session.station(index)) {
                let (heard, pose) = (vector.vehicle.pose, &mut tank.pose);
                (pose.x, pose.y) = (metres(heard.x), metres(heard.y));
                (pose.heading, pose.turret) = (degrees(heard.heading), degrees(heard.turret));
            }
        }
        tanks
    }
}

fn metres(place: Fine) -> f64 {
    f64::from(place.0) * f64::from(PLAYING_AREA_METRES) / f64::from(Fine::MAX.0 + 1)
}

fn degrees(angle: Angle) -> f64 {
    f64::from(angle.0) * 360.0 / 65_536.0
}

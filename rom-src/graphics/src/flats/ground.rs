//! The ground type under the tank (report §5.1.4.1).

use simnet83_abi::capacity::MOST_HALVINGS;
use simnet83_abi::terrain::GroundType;
use simnet83_abi::units::{Fine, Square};

use super::area::LEAST_SAG;
use super::plane::{Arc, Point, encloses, side};
use super::record::{
    Kind, OFFSET_TO_RANGE, Record, Ribbon, Segment, TO_OFFSET, pieces, point, records,
};
use crate::list::Pair;
use crate::patch::Store;

/// The type of the last feature in its square that covers a place.
#[inline(never)]
pub(crate) fn ground_type(store: &mut Store, x: Fine, y: Fine) -> GroundType {
    let mut ground = GroundType::Grass;
    for record in records(store.flats_of(Square::containing(x.grid(), y.grid()))) {
        let (centre, half) = (record.centre(), record.half());
        let offset = |at: Fine, axis: usize| {
            let offset = (at.0 - (i32::from(centre[axis]) << Fine::FRACTION_BITS)) >> TO_OFFSET;
            (offset.abs() >> OFFSET_TO_RANGE <= half[axis].into()).then_some(offset as i16)
        };
        if let Some(east) = offset(x, 0)
            && let Some(north) = offset(y, 1)
        {
            ground = covering(&record, [east, north]).unwrap_or(ground);
        }
    }
    ground
}

fn covering(record: &Record, at: Point) -> Option<GroundType> {
    let within = |corners: &[Pair]| encloses(corners.iter().map(|corner| point(corner[0])), at);
    let is_covered = match record.kind() {
        Kind::Ribbon | Kind::Channel => return on_ribbon(record, at),
        Kind::Area => pieces(record.body).any(|piece| within(piece) || within_arcs(piece, at)),
        Kind::Hillside => within(&record.body[2..]),
        Kind::Fence | Kind::Cloud => false,
    };
    is_covered.then(|| record.ground())
}

fn on_ribbon(record: &Record, at: Point) -> Option<GroundType> {
    let ribbon = Ribbon::new(record.body);
    let within = |sections: &[Pair], index: usize| {
        let (start, end) = (sections[index], sections[index + 1]);
        encloses([start[0], end[0], end[1], start[1]].map(point).into_iter(), at)
    };
    let index = ribbon.segments.iter().enumerate().position(|(index, pair)| {
        let Segment { middle, radius, .. } = Segment::new(pair);
        let is_near = |axis: usize| middle[axis].abs_diff(at[axis] >> OFFSET_TO_RANGE) <= radius;
        is_near(0) && is_near(1) && within(ribbon.sections, index)
    })?;
    let on_wall = !ribbon.floors.is_empty() && !within(ribbon.floors, index);
    Some(if on_wall { ribbon.profile.wall } else { record.ground() })
}

/// Whether a point lies between one of a piece's arcs and its chord.
fn within_arcs(corners: &[Pair], at: Point) -> bool {
    let fine = |corner: &Pair| point(corner[0]).map(|part| i32::from(part) << TO_OFFSET);
    let is_beyond = |arc: &Arc| {
        let [from, to] = [arc.from, arc.to].map(|end| end.map(|part| (part >> TO_OFFSET) as i16));
        side(from, to, at) < 0
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).any(|(from, to)| {
        let mut arc = Arc { from: fine(from), to: fine(to), bulge: from[1] as i16 };
        if !is_beyond(&arc) {
            return false;
        }
        for _ in 0..MOST_HALVINGS {
            if arc.sag() <= LEAST_SAG {
                break;
            }
            let Some(half) = arc.halves().into_iter().find(is_beyond) else { return true };
            arc = half;
        }
        false
    })
}

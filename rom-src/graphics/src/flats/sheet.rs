//! List entries that stay good while the eye moves, and the few instructions that send them.
//!
//! A polygon is kept as a label, which is its sectors and its count of vertices, and then its
//! finished [`MapPolygon`](simnet83_abi::lists::MapPolygon) record. A cloud is kept with its place
//! on the map, in the finest unit in which its way from the eye will fit a list. Only the low 16
//! bits are kept, as that way is all that is wanted of them.

use simnet83_abi::lists::{Op, Range, Template, Upright};

use super::record::join;
use super::sectors::Sectors;
use crate::lengths::{Place, coarse, haze};
use crate::list::{List, Pair, Sink};

/// The units, from fine to a grid step. The last holds 24 km.
const UNITS: usize = 9;

/// A place, in a unit `shift` bits coarser than fine.
#[inline]
fn vertex(at: Place, shift: u16) -> Pair {
    let half = (1 << shift) >> 1;
    let [x, y, z] = [at.x, at.y, at.z].map(|part| ((part + half) >> shift) as u32);
    [(x << 16).wrapping_add(y), join(z as u16, 0)]
}

/// The unit for a vertex that will be at most this far from the eye along any axis.
#[inline]
pub(super) fn unit_for(mut extent: u32) -> u16 {
    let mut shift = 0;
    if extent >= 16_380 << 3 {
        (extent, shift) = (extent >> 4, 4);
    }
    while extent >= 16_380 {
        (extent, shift) = (extent >> 1, shift + 1);
    }
    shift
}

/// An eye in every unit.
#[repr(transparent)]
pub(super) struct Origin([Pair; UNITS.next_power_of_two()]);

impl Origin {
    /// Keeps a southward way from borrowing from the eastward one.
    const BIAS: u32 = 0x8000;

    pub(super) const NOWHERE: Self = Self([[0; 2]; UNITS.next_power_of_two()]);

    #[inline(never)]
    pub(super) fn move_to(&mut self, eye: Place) {
        for (shift, unit) in (0..).zip(&mut self.0[..UNITS]) {
            let [level, up] = vertex(eye, shift);
            *unit = [level.wrapping_sub(Self::BIAS), up];
        }
    }

    /// The words of an entry's position.
    #[inline(always)]
    fn way_to(&self, vertex: Pair, shift: u16) -> Pair {
        let eye = &self.0[usize::from(shift) % self.0.len()];
        [vertex[0].wrapping_sub(eye[0]) ^ Self::BIAS, vertex[1].wrapping_sub(eye[1])]
    }
}

/// Sends the polygons that lie in a view's sectors, at their own ranges or all at one.
#[inline(never)]
pub(super) fn send_polygons(
    pairs: &[Pair],
    view: Sectors,
    range: Option<Range>,
    list: &mut List<impl Sink>,
) {
    match range {
        None => copy_polygons(pairs, view, None, list),
        Some(range) => copy_polygons(pairs, view, Some(Op::MapPolygon.word(range.0)), list),
    }
}

/// `first` takes the place of each record's first word.
#[inline(always)]
fn copy_polygons(mut rest: &[Pair], view: Sectors, first: Option<u32>, list: &mut List<impl Sink>) {
    while let [[sectors, count], head, after @ ..] = rest {
        let is_seen = view.meet(Sectors(*sectors));
        if *count == 4
            && let [a, b, c, d, after @ ..] = after
        {
            if is_seen {
                list.polygon_of_four(first.unwrap_or(head[0]), &head[1], [a, b, c, d]);
            }
            rest = after;
        } else {
            let Some((vertices, after)) = after.split_at_checked(*count as usize) else { return };
            if is_seen {
                list.polygon([first.unwrap_or(head[0]), head[1]], vertices);
            }
            rest = after;
        }
    }
}

/// A cloud whose base's middle is at a place, and whose X axis is `right`. Its unit goes in the
/// last half word, which a cloud's record does not use.
pub(super) fn cloud(
    at: Place,
    shift: u16,
    right: [i16; 2],
    height: i32,
    range: Range,
) -> [Pair; 3] {
    let (height, [level, up]) = (coarse(height, shift), vertex(at, shift));
    let upright = Upright {
        range,
        template: Template::CLOUD,
        tint: haze(range.0),
        position: [0; 3],
        radius: 2 * height + 1,
        right,
        height,
    };
    let [op, look, _, radius, right, height] = upright.words();
    [[op, look], [level, up | radius], [right, height | u32::from(shift)]]
}

#[inline(always)]
pub(super) fn send_cloud(cloud: &[Pair], origin: &Origin, list: &mut List<impl Sink>) {
    let &[[op, look], at, [right, height]] = cloud else { return };
    let [level, up] = origin.way_to(at, height as u16);
    list.record([op, look, level, up, right, height & 0xFFFF_0000]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::flats::record::{high, point};

    #[test]
    fn a_vertex_gives_its_way_from_any_eye_in_reach() {
        let mut origin = Origin::NOWHERE;
        for (x, y) in [(0, 0), (0x7F_FFF0, 0x80_0010), (0xFF_FFFF, 0x1_0000)] {
            origin.move_to(Place { x, y, z: 400 });
            for (east, north) in [(5, -5), (-16_000, 16_000), (70_000, -900_000), (-1, -2_000_000)]
            {
                let at = Place { x: x + east, y: y + north, z: 0 };
                let shift = unit_for(east.unsigned_abs().max(north.unsigned_abs()));
                let [level, up] = origin.way_to(vertex(at, shift), shift);
                let sent = point(level).into_iter().chain([high(up) as i16]);
                for (sent, truth) in sent.zip([east, north, -400]) {
                    assert!(sent.abs() <= 16_383);
                    assert!((i32::from(sent) << shift).abs_diff(truth) < 1 << shift);
                }
            }
        }
    }
}

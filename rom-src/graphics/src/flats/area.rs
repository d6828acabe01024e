//! Ponds and fields: convex pieces, and a further polygon for each arc that is near enough to show.

use simnet83_abi::capacity::MOST_HALVINGS;
use simnet83_abi::lists::Range;

use super::pen::Pen;
use super::plane::{Arc, length};
use super::record::{Record, pieces};
use crate::lengths::{Place, TO_RANGE, centimetres, haze};
use crate::list::Pair;

/// An arc is not followed more closely than this.
pub(super) const LEAST_SAG: u32 = centimetres(3) as u32;

#[inline(never)]
pub(super) fn draw(pen: &mut Pen, record: &Record, gap: u16) {
    // How far the border strays from every second corner's polygon, and from every corner's.
    let [dent, sag] = record.body[0];
    let near = gap.saturating_sub(pen.slack());
    let stride = if pen.sight.resolves(dent / 4, near) { 1 } else { 2 };
    let has_arcs = sag > 0 && stride == 1 && pen.sight.resolves(sag / 2, near);
    let shade = record.shade() + haze(length(pen.way));
    for corners in pieces(record.body) {
        pen.aim_at_box(pen.way, || record.half().map(|half| half as u16));
        let mut outline = pen.open();
        for corner in corners.iter().step_by(stride) {
            let vertex = pen.on_plain(corner[0]);
            pen.add(&mut outline, vertex);
        }
        pen.close(outline, record.layer(), shade);
        if has_arcs {
            for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                draw_arc(pen, from, to, record.layer(), shade);
            }
        }
    }
}

/// Fills between the side that follows a corner and its chord.
#[inline(never)]
fn draw_arc(pen: &mut Pen, from: &Pair, to: &Pair, layer: Range, shade: u8) {
    let bulge = from[1] as i16;
    if bulge == 0 {
        return;
    }
    let (start, end) = (pen.place(from[0], 0), pen.place(to[0], 0));
    let arc = Arc { from: [start.x, start.y], to: [end.x, end.y], bulge };
    let (sight, slack) = (pen.sight, pen.slack());
    let circle = |arc: &Arc| {
        let east = ((arc.from[0] + arc.to[0]) / 2 - sight.eye.x) >> TO_RANGE;
        let north = ((arc.from[1] + arc.to[1]) / 2 - sight.eye.y) >> TO_RANGE;
        ([east as i16, north as i16], (arc.chord() >> (TO_RANGE + 1)) as u16 + 2)
    };
    let too_rough = |arc: &Arc| {
        let ((way, radius), sag) = (circle(arc), arc.sag());
        sag > LEAST_SAG
            && sight.wants(way, radius)
            && sight.resolves(sag, length(way).saturating_sub(radius + slack))
    };
    if !too_rough(&arc) {
        return;
    }
    let (way, radius) = circle(&arc);
    pen.aim(way, radius);
    let mut outline = pen.open();
    let mut add = |[x, y]: [i32; 2]| {
        let vertex = pen.vertex(Place { x, y, z: 0 });
        pen.add(&mut outline, vertex);
    };
    add(arc.from);
    arc.follow(MOST_HALVINGS, &too_rough, &mut add);
    add(arc.to);
    pen.close(outline, layer, shade);
}

//! The records of ponds, fields and spherical patches.

use simnet83_abi::capacity::{MOST_CORNERS, MOST_HALVINGS, PATCH_HALVINGS, is_one_piece};
use simnet83_abi::terrain::{Feature, Features, Flat, SphericalPatch};
use simnet83_fixed::{div, hypot, mul, mulu, scale_long, sqrt};

use super::{Body, WIDEST_HALF, convex, head_around, offset, quarter_steps};
use crate::flats::plane::{Arc, Point, ample_length, between, length, share_inside, side};
use crate::flats::record::{Head, Kind, OFFSET_TO_RANGE, TO_OFFSET, pack};
use crate::hills::Dome;
use crate::lengths::{centimetres, from_height, from_metres, shift_to_fit};

type Border = [Point; MOST_CORNERS];

/// An arc that must be cut at intake is followed about as closely as an offset can be placed.
const FLATTENED_SAG: u32 = centimetres(15) as u32;
/// The greatest offset of any part of an arc.
const FARTHEST: i32 = 2 * 16 * WIDEST_HALF as i32;

#[inline(never)]
pub(super) fn area(flat: &Flat, border: &mut Border, body: &mut Body) -> Option<Head> {
    let ends = flat.border.iter().map(|section| section.end);
    let mut head = head_around(Kind::Area, flat.ground, &mut ends.clone())?;
    let (centred, count) = (head, flat.border.len());
    let last = offset(&centred, ends.clone().last()?);
    let arcs = flat.border.iter().scan(last, |from, section| {
        let to = offset(&centred, section.end);
        let from = core::mem::replace(from, to);
        Some(arc(from, to, bulge(between(from, to), section.radius)))
    });
    border.iter_mut().zip(ends).for_each(|(corner, end)| *corner = offset(&centred, end));
    let corners = border.get(..count)?;

    let sag = if is_one_piece(flat) {
        body.push([0; 2]);
        body.push([count as u32, 0]);
        let mut sag = 0;
        for arc in arcs {
            body.push([pack(arc.from.map(to_offset)), arc.bulge as u32]);
            sag = sag.max(arc.sag());
        }
        *body.room.first_mut()? = [dent(corners).saturating_add(sag), sag];
        sag
    } else {
        let sag = arcs.clone().map(|arc| arc.sag()).max()?;
        body.push([u32::MAX, 0]);
        convex::cut(flatten(arcs, count, MOST_HALVINGS, border)?, |piece| {
            body.push([piece.len() as u32, 0]);
            piece.iter().for_each(|&corner| body.push([pack(corner), 0]));
        });
        sag
    };
    widen(&mut head, sag);
    Some(head)
}

/// Makes room in a head's box for arcs, and finds its depth.
#[inline(never)]
fn widen(head: &mut Head, sag: u32) {
    let most = (FARTHEST >> OFFSET_TO_RANGE) as i16;
    head.half = head.half.map(|half| (half + quarter_steps(sag as i32) as i16).min(most));
    head.depth = head.half[0].max(head.half[1]) as u16 * 2;
}

fn to_offset(fine: i32) -> i16 {
    ((fine + (1 << TO_OFFSET >> 1)) >> TO_OFFSET).clamp(-FARTHEST, FARTHEST) as i16
}

#[inline(never)]
fn arc(from: Point, to: Point, bulge: i16) -> Arc {
    let [from, to] = [from, to].map(|end| end.map(|part| i32::from(part) << TO_OFFSET));
    Arc { from, to, bulge }
}

/// The bulge of the shorter arc of a radius in metres. Too small a radius gives half a circle.
#[inline(never)]
fn bulge(chord: Point, radius: i16) -> i16 {
    if radius == 0 {
        return 0;
    }
    let half_chord = i32::from(hypot(chord[0], chord[1])) << (TO_OFFSET - 1);
    let fine_radius = from_metres(radius.unsigned_abs()).max(half_chord);
    let shift = shift_to_fit::<0x4000>(fine_radius as u32);
    let (long, short) = ((fine_radius >> shift) as i16, (half_chord >> shift) as i16);
    let to_chord = sqrt((mul(long, long) - mul(short, short)) as u32) as i16;
    div(half_chord << (15 - shift), long + to_chord) * radius.signum()
}

/// How far the corners stray from the polygon of every second one, starting with the last.
#[inline(never)]
fn dent(corners: &[Point]) -> u32 {
    if corners.len() < 6 {
        return u32::MAX;
    }
    let strays = |index: usize| {
        let before = corners[index.checked_sub(1).unwrap_or(corners.len() - 1)];
        let after = corners[index + 1];
        let span = (length(between(before, after)) as i16).max(1);
        u32::from(div(side(before, after, corners[index]), span).unsigned_abs()) << TO_OFFSET
    };
    (0..corners.len() - 1).step_by(2).map(strays).max().unwrap_or(0)
}

/// Follows `count` arcs with straight sides, as closely as the border has room for.
fn flatten(
    arcs: impl Iterator<Item = Arc>,
    count: usize,
    most_halvings: u8,
    border: &mut Border,
) -> Option<&mut [Point]> {
    let halvings = (0..=most_halvings).rev().find(|&times| count << times <= MOST_CORNERS)?;
    let mut length = 0;
    let mut add = |corner: [i32; 2]| {
        border[length] = corner.map(to_offset);
        length += 1;
    };
    for arc in arcs {
        add(arc.from);
        arc.follow(halvings, &|arc| arc.sag() > FLATTENED_SAG, &mut add);
    }
    Some(&mut border[..length])
}

#[inline(never)]
pub(super) fn hillside(
    patch: &SphericalPatch,
    list: &[u8],
    border: &mut Border,
    body: &mut Body,
) -> Option<Head> {
    let ends = patch.vertices.iter().map(|vertex| vertex.xy());
    let mut head = head_around(Kind::Hillside, patch.ground, &mut ends.clone())?;
    let (dome, centred) = (hill_under(patch, list)?, head);
    let centre = head.centre.map(|at| i32::from(at) << 8);
    let summit = dome.centre();
    let arcs = ends.clone().zip(ends.skip(1)).map(|(from, to)| {
        let chord = arc(offset(&centred, from), offset(&centred, to), 0);
        let summit = [summit[0] - centre[0], summit[1] - centre[1]];
        Arc { bulge: great_circle_bulge(&chord, summit, dome.radius()), ..chord }
    });
    let sag = arcs.clone().map(|arc| arc.sag()).max()?;
    let corners = flatten(arcs, patch.vertices.len() - 1, PATCH_HALVINGS, border)?;
    if corners.len() < 3 {
        return None;
    }
    body.push(dome.key());
    body.push([0, convex::is_convex(corners).into()]);
    let (mut lowest, mut highest) = (i32::MAX, 0);
    for &corner in &*corners {
        let [x, y] = corner.map(|part| i32::from(part) << TO_OFFSET);
        let z = dome.height_at(centre[0] + x, centre[1] + y);
        body.push([pack(corner), z as u32]);
        (lowest, highest) = (lowest.min(z), highest.max(z));
    }
    widen(&mut head, sag);
    // It may rise above its corners by as much as a chord across it sinks.
    let radius = ample_length(head.half);
    let bulge = mulu(radius, radius) / (dome.radius() as u32 >> 5).max(1);
    head.height = quarter_steps(highest - lowest).saturating_add(bulge.min(0xFFFF) as u16);
    Some(head)
}

/// The hill whose surface is nearest to the first corners.
#[inline(never)]
fn hill_under(patch: &SphericalPatch, list: &[u8]) -> Option<Dome> {
    let domes = Features::new(list).filter_map(|feature| match feature {
        Feature::Hill(hill) => Dome::new(&hill),
        _ => None,
    });
    domes.min_by_key(|dome| {
        let corners = patch.vertices.iter().take(4);
        let misses =
            corners.map(|at| dome.height_at(at.x.fine().0, at.y.fine().0) - from_height(at.z));
        misses.map(i32::unsigned_abs).sum::<u32>()
    })
}

/// From above, a great circle of length l that passes s from the summit bulges away from it by
/// s l² / 8r².
#[inline(never)]
fn great_circle_bulge(chord: &Arc, summit: [i32; 2], radius: i32) -> i16 {
    let ways = [chord.to, summit].map(|to| [to[0] - chord.from[0], to[1] - chord.from[1]]);
    let extent = ways.as_flattened().iter().map(|part| part.unsigned_abs()).max().unwrap_or(0);
    let shift = shift_to_fit::<0x4000>(extent);
    let [to, summit] = ways.map(|way| way.map(|part| (part >> shift) as i16));
    let radius = radius >> shift;
    if !(1..0x2_0000).contains(&radius) {
        return 0;
    }
    // The area is s l, and the bulge a fraction of half of l.
    let area = side([0; 2], to, summit);
    let share = (area.abs() / radius).min(radius);
    scale_long(share_inside(share, share - radius).into(), i16::MAX / 4) as i16
        * area.signum() as i16
}

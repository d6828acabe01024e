//! The records of roads, streams, rivers, trenches and fences.

use simnet83_abi::lists::shade;
use simnet83_abi::terrain::{Compound, Fence, FenceColour, GroundType, Records, Segmented, Xy};
use simnet83_abi::units::Height;
use simnet83_fixed::div;

use super::{Body, head_around, offset, quarter_steps};
use crate::flats::plane::{Point, ample_length, between, cross, length, middle};
use crate::flats::record::{Head, Kind, OFFSET_TO_RANGE, Profile, Segment, pack, point};
use crate::lengths::from_height;
use crate::list::Pair;

/// The left and right edges of a ribbon or of a floor.
type Edges<'a> = [Records<'a, Xy>; 2];

pub(super) fn ribbon(way: &Segmented, body: &mut Body) -> Option<Head> {
    let mut head =
        head_around(Kind::Ribbon, way.ground, &mut way.left.iter().chain(way.right.iter()))?;
    let profile = opening(&mut head, [way.left, way.right], body)?;
    body.room[0] = profile.pair();
    Some(head)
}

pub(super) fn channel(way: &Compound, body: &mut Body) -> Option<Head> {
    let (profile, lines) = (way.profile, way.lines);
    let is_wet = profile.water_depth.0 > 0;
    let (ground, floor) = match is_wet {
        true => (GroundType::Water, [lines[1], lines[4]]),
        false => (profile.bottom, [lines[2], lines[3]]),
    };
    let lips = [lines[0], lines[5]];
    let mut points = lips.iter().chain(&floor).flat_map(Records::iter);
    let mut head = head_around(Kind::Channel, ground, &mut points)?;
    let opening = opening(&mut head, lips, body)?;
    let floors = push_sections(&head, floor, body)?;
    let walls = body.room[1..].iter().zip(&body.room[floors]).map(|(lips, floor)| {
        let width = |edge: usize| length(between(point(lips[edge]), point(floor[edge])));
        width(0).max(width(1)) >> OFFSET_TO_RANGE
    });
    let bank = walls.max()?.min(u8::MAX.into()) as u8;
    let drop = from_height(Height(profile.bottom_depth.0.saturating_sub(profile.water_depth.0)));
    let drop = drop.clamp(1, i16::MAX.into()) as u16;
    body.room[0] = Profile { drop, bank, wall: profile.wall, ..opening }.pair();
    Some(head)
}

/// Returns where they lie in the body, unless it is full.
#[inline(never)]
fn push_sections(
    head: &Head,
    [left, right]: Edges,
    body: &mut Body,
) -> Option<core::ops::Range<usize>> {
    let start = body.length;
    for (left, right) in left.iter().zip(right.iter()) {
        body.push([pack(offset(head, left)), pack(offset(head, right))]);
    }
    (body.length <= body.room.len()).then_some(start..body.length)
}

/// Writes the sections and the segments after a place for the profile, and finds the depth.
#[inline(never)]
fn opening(head: &mut Head, edges: Edges, body: &mut Body) -> Option<Profile> {
    body.push([0; 2]);
    let sections = push_sections(head, edges, body)?;
    let segments = u8::try_from(sections.len().checked_sub(1)?).ok().filter(|&count| count > 0)?;
    let across = |section: &Pair| ample_length(between(point(section[0]), point(section[1])));
    let width = (body.room[sections.clone()].iter().map(across).max()? >> OFFSET_TO_RANGE) + 1;
    for end in sections.start + 1..sections.end {
        body.push(segment(body.room[end - 1].map(point), body.room[end].map(point)).pair());
    }
    head.depth = longest_line(body.room.get(sections.end..body.length)?, width);
    Some(Profile { segments, width, drop: 0, bank: 0, wall: head.ground })
}

#[inline(never)]
fn segment(start: [Point; 2], end: [Point; 2]) -> Segment {
    let (from, to) = (middle(start[0], start[1]), middle(end[0], end[1]));
    let (centre, run) = (middle(from, to), between(from, to));
    let mut radius = 0;
    for &corner in start.iter().chain(&end) {
        radius = radius.max(ample_length(between(centre, corner)));
    }
    let run_length = (length(run) as i16).max(1);
    Segment {
        middle: centre.map(|part| part >> OFFSET_TO_RANGE),
        direction: run.map(|part| div(i32::from(part) << Segment::DIRECTION_BITS, run_length)),
        radius: (radius >> OFFSET_TO_RANGE) + 3,
    }
}

/// About the longest straight line within a ribbon: twice its longest run that strays by under a
/// width from the way in which it set out.
#[inline(never)]
fn longest_line(segments: &[Pair], width: u16) -> u16 {
    let mut start = Segment::new(&segments[0]);
    let (mut run, mut longest, mut total) = (0_u16, 0, 0_u16);
    for segment in segments.iter().map(Segment::new) {
        let strays = cross(start.direction, between(start.middle, segment.middle)).unsigned_abs();
        if strays >> Segment::DIRECTION_BITS > width.into() {
            (start, run) = (segment, 0);
        }
        run = run.saturating_add(2 * segment.radius);
        total = total.saturating_add(2 * segment.radius);
        longest = longest.max(run);
    }
    total.min(longest.saturating_mul(2))
}

pub(super) fn fence(fence: &Fence, body: &mut Body) -> Option<Head> {
    let posts = fence.posts.iter();
    let head =
        head_around(Kind::Fence, GroundType::Grass, &mut posts.clone().map(|post| post.xy()))?;
    let height = from_height(fence.height).max(0);
    body.push([height as u32, 0]);
    for post in posts {
        body.push([pack(offset(&head, post.xy())), from_height(post.z) as u32]);
    }
    let shade = match fence.colour {
        FenceColour::Brown => shade::FENCE,
        FenceColour::Grey => shade::FENCE_STONE,
        FenceColour::Green => shade::HEDGE,
    };
    Some(Head { height: quarter_steps(height), shade, ..head })
}

//! Turns a square's features into [records](super::record), doing once what no eye changes.

mod border;
mod convex;
mod lines;

use simnet83_abi::capacity::MOST_CORNERS;
use simnet83_abi::lists::{Range, shade};
use simnet83_abi::terrain::{Feature, Features, GroundType, Simple, SimpleKind, Xy};

use super::plane::Point;
use super::record::{CLOUD_HEIGHT, HEAD_PAIRS, Head, Kind, above};
use crate::lengths::{TO_RANGE, from_height};
use crate::list::Pair;

/// No feature of a square can be farther than this from its own centre, in grid steps.
const WIDEST_HALF: u16 = 400;
/// Layers for what lies on the plain; the last serves for any more.
const LAYERS: usize = 40;
/// The lowest layers for a trench and a river. In any square, a trench's floor is then painted
/// before the banks of a river, which would take it for water.
const TRENCH_LAYER: usize = 6;
const RIVER_LAYER: usize = 10;

/// The manager's work space for these features.
pub(crate) struct Draughtsman {
    border: [Point; MOST_CORNERS],
    /// A box round all that lies in each layer so far.
    layers: [Bounds; LAYERS],
}

/// A box on the grid.
#[derive(Clone, Copy)]
struct Bounds {
    least: [u16; 2],
    most: [u16; 2],
}

/// The body of a record, as it is written.
struct Body<'a> {
    room: &'a mut [Pair],
    /// More than the room, if it has run out.
    length: usize,
}

impl Body<'_> {
    #[inline]
    fn push(&mut self, pair: Pair) {
        if let Some(room) = self.room.get_mut(self.length) {
            *room = pair;
        }
        self.length += 1;
    }
}

impl Draughtsman {
    pub(crate) const fn new() -> Self {
        let nothing = Bounds { least: [0; 2], most: [0; 2] };
        Self { border: [[0; 2]; MOST_CORNERS], layers: [nothing; LAYERS] }
    }

    /// Writes the records of a feature list, which must hold its hills too. Returns how many pairs
    /// they take, and how many features were dropped, for want of room or of sense.
    #[inline(never)]
    pub(crate) fn draft(&mut self, list: &[u8], room: &mut [Pair]) -> (usize, u16) {
        let (mut used, mut dropped, mut layers) = (0, 0, 0);
        for feature in Features::new(list).filter(|feature| !matches!(feature, Feature::Hill(_))) {
            let Some((head_room, room)) = room[used..].split_first_chunk_mut() else {
                dropped += 1;
                continue;
            };
            let mut body = Body { room, length: 0 };
            match self.record(&feature, list, &mut body) {
                Some(mut head) if body.length <= body.room.len() => {
                    head.layer = self.layer(&head, &mut layers);
                    *head_room = head.pairs(body.length as u16);
                    used += HEAD_PAIRS + body.length;
                }
                _ => dropped += 1,
            }
        }
        (used, dropped)
    }

    fn record(&mut self, feature: &Feature, list: &[u8], body: &mut Body) -> Option<Head> {
        match feature {
            Feature::Flat(flat) => border::area(flat, &mut self.border, body),
            Feature::SphericalPatch(patch) => border::hillside(patch, list, &mut self.border, body),
            Feature::Segmented(way) => lines::ribbon(way, body),
            Feature::Compound(way) => lines::channel(way, body),
            Feature::Fence(fence) => lines::fence(fence, body),
            Feature::Simple(simple) if simple.kind == SimpleKind::Cloud => cloud(simple, body),
            Feature::Simple(_) | Feature::Hill(_) => None,
        }
    }

    /// The first layer above all that a feature may overlap. A trench's floor takes the next.
    #[inline(never)]
    fn layer(&mut self, head: &Head, in_use: &mut usize) -> Range {
        if !head.kind.is_on_plain() {
            return head.layer;
        }
        let bounds = Bounds::of(head);
        let under = self.layers[..*in_use].iter().rposition(|layer| layer.overlaps(&bounds));
        let (lowest, count) = match (head.kind, head.ground) {
            (Kind::Channel, GroundType::Water) => (RIVER_LAYER, 1),
            (Kind::Channel, _) => (TRENCH_LAYER, 2),
            _ => (0, 1),
        };
        let first = under.map_or(0, |under| under + 1).clamp(lowest, LAYERS - count);
        while *in_use < first + count {
            self.layers[*in_use] = Bounds::NONE;
            *in_use += 1;
        }
        self.layers[first..first + count].iter_mut().for_each(|layer| *layer = layer.with(&bounds));
        (0..first).fold(head.layer, |layer, _| above(layer))
    }
}

impl Bounds {
    const NONE: Self = Self { least: [u16::MAX; 2], most: [0; 2] };

    fn of(head: &Head) -> Self {
        let ([x, y], [east, north]) = (head.centre, head.half.map(|half| half as u16 / 4 + 1));
        Self {
            least: [x.saturating_sub(east), y.saturating_sub(north)],
            most: [x.saturating_add(east), y.saturating_add(north)],
        }
    }

    fn with(&self, other: &Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        (0..2)
            .all(|axis| self.least[axis] < other.most[axis] && other.least[axis] < self.most[axis])
    }
}

/// The head of a feature with these points and no size yet, unless no square could hold them.
#[inline(never)]
fn head_around(
    kind: Kind,
    ground: GroundType,
    points: &mut dyn Iterator<Item = Xy>,
) -> Option<Head> {
    let (mut least, mut most) = ([u16::MAX; 2], [0; 2]);
    for Xy { x, y } in points {
        least = [least[0].min(x.0), least[1].min(y.0)];
        most = [most[0].max(x.0), most[1].max(y.0)];
    }
    let half = [most[0].checked_sub(least[0])? / 2, most[1].checked_sub(least[1])? / 2];
    let shade = match ground {
        GroundType::Grass => shade::GRASS,
        GroundType::Water => shade::WATER,
        GroundType::Dirt => shade::DIRT,
        GroundType::Road => shade::ROAD,
    };
    (half[0].max(half[1]) <= WIDEST_HALF).then(|| Head {
        kind,
        centre: [least[0] + half[0], least[1] + half[1]],
        half: half.map(|half| 4 * half as i16 + 5),
        depth: 0,
        height: 0,
        shade,
        ground,
        layer: Range::layer(1),
    })
}

/// The offset of one of the points that a head was made around.
#[inline]
fn offset(head: &Head, at: Xy) -> Point {
    [
        (at.x.0.wrapping_sub(head.centre[0]) as i16) << 4,
        (at.y.0.wrapping_sub(head.centre[1]) as i16) << 4,
    ]
}

/// A fine height in quarter steps, rounded up.
fn quarter_steps(height: i32) -> u16 {
    (height.max(0) >> TO_RANGE) as u16 + 1
}

#[inline(never)]
fn cloud(cloud: &Simple, body: &mut Body) -> Option<Head> {
    let head = head_around(Kind::Cloud, GroundType::Grass, &mut [cloud.position.xy()].into_iter())?;
    let fine_height = from_height(cloud.height());
    body.push([from_height(cloud.position.z) as u32, fine_height as u32]);
    let height = quarter_steps(fine_height);
    Some(Head { half: [(height + height / 2) as i16; 2], height: CLOUD_HEIGHT, ..head })
}

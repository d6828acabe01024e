//! A near hill as a figure, so that the 68000 works out three axes rather than every vertex.
//!
//! Only directions from the eye matter, so a template's parabola or half circle can stand for any
//! arc of a circle: its middle is drawn at the right multiple of the arc's. An arc of half-angle θ
//! takes (1 + cos θ) / 2 for the parabola, and twice that for the half circle.

use simnet83_abi::lists::shade::FOREST;
use simnet83_abi::lists::{HillOutline, Op, Range, Vector};
use simnet83_fixed::{div, divu, mul, mulu, pack, scale, sin_cos, sqrt};

use super::cone::Cone;
use super::dome::Dome;
use super::look::{HALF_PIXEL, outline};
use super::prospect::Prospect;
use super::silhouette::meeting;
use super::woods;
use crate::lengths::{coarse, haze, shift_to_fit};
use crate::list::{List, Sink, vertex};
use crate::views::Eye;

const PIXEL: u16 = 2 * HALF_PIXEL;
/// Twelve sides cut this share of its height off a parabola.
const SAG_SHARE: u16 = 144;
/// A skyline whose sides cut off more is raised, by up to as much again.
const MOST_SAG: u16 = 3 * PIXEL / 4;
const TALLEST_CAP: u16 = SAG_SHARE * MOST_SAG;
const TALLEST: u16 = 2 * TALLEST_CAP;
/// The deepest half circle that twelve sides follow as closely.
const DEEPEST: u16 = 117 * MOST_SAG;
/// A circle round the eye has twelve sides or more.
const SHALLOWEST_CIRCLE: u16 = 8 * PIXEL;
/// The MA1024 gives a figure's radius at least this many steps.
const RADIUS_STEPS: u16 = 1 << 12;

/// The classes of outline that are a whole circle and its near half.
const CIRCLE: i8 = 4;
const LIP: i8 = 5;
const STRAIGHT: u8 = 12;

/// Towards the hill's centre, and up.
type Section = [i16; 2];

/// A figure in the upright plane through the eye and the hill's centre, which is its mirror.
struct Shape {
    outline: HillOutline,
    origin: Section,
    aside: i16,
    ahead: Section,
    up: Section,
    radius: i16,
    /// What the axis ahead gains, of any change in the origin.
    drift: i16,
}

/// A [`Figure`](simnet83_abi::lists::Figure), with what never changes ready to send.
#[derive(Clone, Copy)]
struct Piece {
    head: u32,
    /// Its template, and its shade if it is forest.
    look: u32,
    position: Vector,
    radius: i16,
    right: u32,
    ahead: Vector,
    up: [u32; 2],
    drift: i16,
}

/// The hill, and perhaps its cap and lip, in the unit of the [`Prospect`].
pub(super) struct Conics {
    count: u8,
    pieces: [Piece; 3],
}

/// Whether the figures hold from nearby places too.
#[derive(PartialEq, Eq)]
pub(super) enum Fit {
    Movable,
    Fixed,
}

impl Conics {
    pub(super) const NONE: Self = Self { count: 0, pieces: [Piece::NONE; 3] };

    fn range(&self) -> Range {
        Range(self.pieces[0].head as u16)
    }

    /// `None` if figures would be out by more than three quarters of a pixel.
    #[inline(never)]
    pub(super) fn fit(&mut self, dome: &Dome, prospect: &Prospect, eye: &Eye) -> Option<Fit> {
        let (east, north) = sin_cos(prospect.bearing);
        let (bearing, range, focal) = ([east, north], prospect.range(), eye.lens.focal);
        let ends = meeting(prospect);
        let is_all_round = ends[0] == -prospect.foot;
        let mut skyline = Skyline { top: top(dome, prospect, eye), rise: 0, focal };
        let hill = match is_all_round {
            true => circle(&Cone::new(dome, prospect, eye.place.z), focal)?,
            false => skyline.shape(prospect, ends, prospect.foot, TALLEST)?,
        };
        self.count = 1;
        self.pieces[0].set(&hill, bearing, range);

        if dome.wooded != 0 {
            let cap = prospect.of_cap(dome, eye.place.z).1;
            let (ends, is_from_below) = (meeting(&cap), cap.eye_height < 0);
            if ends[0] == -cap.foot {
                // The tree line is all beyond the crest, so the hill is seen in one shade.
                if !is_from_below {
                    self.pieces[0].look |= forest(range);
                }
            } else {
                skyline.rise += HALF_PIXEL;
                let shape = skyline.shape(&cap, ends, prospect.foot, TALLEST_CAP)?;
                self.add_cap(&shape, bearing, is_from_below);
            }
        }
        Some(if is_all_round { Fit::Fixed } else { Fit::Movable })
    }

    fn add_cap(&mut self, shape: &Shape, bearing: [i16; 2], is_from_below: bool) {
        let range = self.range();
        let [_, cap, lip] = &mut self.pieces;
        cap.set(shape, bearing, woods::nearer(range, woods::CAP));
        self.count = 2;
        let arch = shape.outline.foot_stride;
        if is_from_below && arch != STRAIGHT {
            let lip_outline = HillOutline { crest: LIP, crest_stride: arch, foot_stride: STRAIGHT };
            let head = Op::Figure.word(woods::nearer(range, woods::LIP).0);
            *lip = Piece { head, look: look(lip_outline), ..*cap };
            (cap.look, cap.drift) =
                (look(HillOutline { foot_stride: STRAIGHT, ..shape.outline }), 0);
            self.count = 3;
        }
        cap.look |= forest(range);
    }

    /// Sends the figures, for an eye from which their place of fitting is so far away.
    #[inline]
    pub(super) fn send(&self, shade: u8, [x, y, z]: Vector, list: &mut List<impl Sink>) {
        for piece in self.pieces.iter().take(self.count.into()) {
            let (Piece { position, drift, .. }, mut ahead) = (*piece, piece.ahead);
            if drift != 0 {
                ahead = [
                    ahead[0] + scale(x, drift),
                    ahead[1] + scale(y, drift),
                    ahead[2] + scale(z, drift),
                ];
            }
            list.record([
                piece.head,
                if piece.look as u8 == 0 { piece.look | u32::from(shade) } else { piece.look },
                pack(position[0] + x, position[1] + y),
                pack(position[2] + z, piece.radius),
                piece.right,
                0,
                pack(ahead[0], ahead[1]),
                pack(ahead[2], 0),
                piece.up[0],
                piece.up[1],
            ]);
        }
    }
}

fn look(outline: HillOutline) -> u32 {
    pack(outline.template().0 as i16, 0)
}

fn forest(range: Range) -> u32 {
    (FOREST + haze(range.0)).into()
}

impl Piece {
    const NONE: Self = Self {
        head: 0,
        look: 0,
        position: [0; 3],
        radius: 0,
        right: 0,
        ahead: [0; 3],
        up: [0; 2],
        drift: 0,
    };

    #[inline(never)]
    fn set(&mut self, shape: &Shape, [east, north]: [i16; 2], range: Range) {
        let turned = |[along, up]: Section| [scale(along, east), scale(along, north), up];
        let [x, y, z] = turned(shape.up);
        *self = Self {
            head: Op::Figure.word(range.0),
            look: look(shape.outline),
            position: turned(shape.origin),
            radius: shape.radius,
            right: pack(scale(shape.aside, north), -scale(shape.aside, east)),
            ahead: turned(shape.ahead),
            up: vertex(x, y, z),
            drift: if shape.outline.foot_stride == STRAIGHT { 0 } else { shape.drift },
        };
    }
}

/// What a hill and its cap share. Sizes in the picture are in eighths of a pixel.
struct Skyline {
    top: Section,
    /// How far it has been raised.
    rise: u16,
    focal: u16,
}

impl Skyline {
    /// The hill above the plane of a prospect, which its skyline meets at `ends`.
    #[inline(never)]
    fn shape(
        &mut self,
        prospect: &Prospect,
        [beyond, aside]: [i16; 2],
        hill_foot: i16,
        tallest: u16,
    ) -> Option<Shape> {
        let Prospect { distance, foot, eye_height, .. } = *prospect;
        let eighths = PIXEL * self.focal;
        let in_picture = |size: u16, range: u16| divu(mulu(size, eighths), range.max(1)).quotient;
        let (near, above) = (distance - foot, eye_height.unsigned_abs());
        let nearest = near.unsigned_abs().max(above).max(1);
        let depth_of = |length: u16| divu(mulu(above, length), nearest).quotient;

        let (shape, deep, reach) = if beyond == foot {
            let deep = in_picture(depth_of(foot as u16), nearest);
            let disc = Shape {
                outline: outline(CIRCLE, 0, deep),
                origin: [distance, -eye_height],
                aside: foot,
                ahead: [foot, 0],
                up: [0; 2],
                radius: 0,
                drift: 0,
            };
            (disc, deep, nearest)
        } else {
            let ([along, up], tangent) = (self.top, prospect.tangent.min(0x7FFF) as i16);
            let middle = distance + beyond;
            let weight = weight(aside, [along - middle, up + eye_height]);
            let reach = scale(tangent, weight) as u16;
            let height = div(mul(middle, up) + mul(eye_height, along), tangent).max(0);
            let tall = in_picture(height as u16, reach);
            if tall > tallest {
                return None;
            }
            self.rise += (tall / SAG_SHARE).saturating_sub(MOST_SAG);
            let rise = divu(mulu(self.rise, reach), eighths).quotient as i16;

            let drift = div(i32::from(beyond) << 15, foot);
            let foot_reach = nearest.wrapping_sub(scale(nearest as i16, drift) as u16);
            let arc_depth = foot.wrapping_add(beyond);
            let deep = in_picture(depth_of(arc_depth as u16), foot_reach);
            let dome = Shape {
                outline: outline(0, tall, deep.min(DEEPEST)),
                origin: [middle, -eye_height],
                aside,
                ahead: [arc_depth.wrapping_add(scale(near, drift)), -scale(eye_height, drift)],
                up: [scale(along, weight) - middle, scale(up, weight) + rise + eye_height],
                radius: 0,
                drift,
            };
            (dome, deep, reach.min(foot_reach))
        };

        let length = |[along, up]: Section| {
            let (along, up) = (along.unsigned_abs(), up.unsigned_abs());
            along.max(up) + along.min(up) / 2
        };
        let longest = length(shape.ahead).max(length(shape.up)).max(shape.aside as u16);
        // The MA1024's scale must also hold the origin, which is anywhere on a hill that is in view.
        let astray = (hill_foot as u16).min(length(shape.origin) / 2);
        let radius = longest.saturating_add(longest / 8 + 1).max(astray);
        let is_precise = mulu(radius.max(RADIUS_STEPS), self.focal) <= mulu(reach, RADIUS_STEPS);
        (deep <= DEEPEST && is_precise && radius <= 0x7FFF)
            .then_some(Shape { radius: radius as i16, ..shape })
    }
}

/// The multiple for the parabola of an arc, from half its chord and the way from there to its top.
#[inline]
fn weight(aside: i16, [along, up]: Section) -> i16 {
    let chord = mul(aside, aside) as u32;
    let sum = chord + mul(along, along) as u32 + mul(up, up) as u32;
    let shift = shift_to_fit::<0x7FFF>(sum);
    div((chord >> shift << 15) as i32, (sum >> shift) as i16 + 1)
}

/// The highest point of the skyline. The sine of its elevation is the summit's height above the eye,
/// over a mean of the distance and the tangent, weighted by the sphere's radius and its centre's depth.
#[inline(never)]
fn top(dome: &Dome, prospect: &Prospect, eye: &Eye) -> Section {
    let tangent = prospect.tangent.min(0x7FFF) as i16;
    let sum = dome.radius + dome.depth() + eye.place.z.max(0);
    let shift = shift_to_fit::<0x8000>(sum as u32);
    let share = div(dome.radius >> shift << 15, (sum >> shift) as i16);
    let mean = tangent + scale(prospect.distance - tangent, share);
    let up = div(mul(tangent, coarse(dome.height - eye.place.z, prospect.shift)), mean.max(1));
    [sqrt((mul(tangent, tangent) - mul(up, up)).max(0) as u32) as i16, up]
}

/// A skyline that goes all round the eye, in a unit of its own.
fn circle(cone: &Cone, focal: u16) -> Option<Shape> {
    let deep = (mulu(PIXEL * focal, cone.curvature as u16) >> 15) as u16;
    let aside = cone.radius / 2;
    (deep <= DEEPEST && focal <= RADIUS_STEPS).then(|| Shape {
        outline: outline(CIRCLE, 0, deep.max(SHALLOWEST_CIRCLE)),
        origin: cone.centre.map(|part| ((part + 0x8000) >> 16) as i16),
        aside,
        ahead: cone.top.map(|part| part / 2),
        up: [0; 2],
        radius: (aside + 16).max(0x2000),
        drift: 0,
    })
}

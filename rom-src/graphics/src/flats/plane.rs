//! Geometry on the level, in any one unit.

use simnet83_fixed::{div, mul, scale, scale_long};

use crate::lengths::shift_to_fit;

/// East and north, each within ±16,383 wherever two are subtracted.
pub(super) type Point = [i16; 2];

#[inline]
pub(super) fn between(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

#[inline]
pub(super) fn middle(a: Point, b: Point) -> Point {
    [(a[0] + b[0]) >> 1, (a[1] + b[1]) >> 1]
}

/// Positive if `b` points to the right of `a`.
#[inline]
pub(super) fn cross(a: Point, b: Point) -> i32 {
    mul(a[1], b[0]) - mul(a[0], b[1])
}

/// Positive if `point` is to the right of a line, which is the inside of a clockwise border.
#[inline]
pub(super) fn side(from: Point, to: Point, point: Point) -> i32 {
    cross(between(from, to), between(from, point))
}

/// The length of a vector, from 3% under to 1% over.
#[inline]
pub(super) fn length([x, y]: Point) -> u16 {
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    let (long, short) = if x > y { (x, y) } else { (y, x) };
    long.max(long - (long >> 3) + (short >> 1))
}

/// No less than the length of a vector.
#[inline]
pub(super) fn ample_length(vector: Point) -> u16 {
    let length = length(vector);
    length + (length >> 5) + 1
}

/// The fraction of the way from a depth `inside` a boundary to one `outside` it at which it lies.
#[inline(never)]
pub(super) fn share_inside(inside: i32, outside: i32) -> i16 {
    let span = inside.abs_diff(outside);
    let shift = shift_to_fit::<0x8000>(span);
    div((inside >> shift) << 15, ((span >> shift) as i16).max(1))
}

/// Whether a border encloses a point. Of two that share a side, just one holds the points on it.
pub(super) fn encloses(border: impl DoubleEndedIterator<Item = Point> + Clone, at: Point) -> bool {
    let Some(mut from) = border.clone().next_back() else { return false };
    let mut inside = false;
    for to in border {
        if (from[1] > at[1]) != (to[1] > at[1]) {
            let (south, north) = if from[1] < to[1] { (from, to) } else { (to, from) };
            inside ^= side(south, north, at) < 0;
        }
        from = to;
    }
    inside
}

/// An arc of a circle, in fine steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub(super) from: [i32; 2],
    pub(super) to: [i32; 2],
    /// How far it bulges to the left, as a fraction of half its chord.
    pub(super) bulge: i16,
}

impl Arc {
    /// Its greatest distance from its chord, or a little more.
    #[inline(never)]
    pub(super) fn sag(&self) -> u32 {
        scale_long(self.chord() as i32, self.bulge.abs()) as u32 >> 1
    }

    pub(super) fn chord(&self) -> u32 {
        let (from, to) = (self.from, self.to);
        crate::lengths::rough_length(from[0].abs_diff(to[0]), from[1].abs_diff(to[1]))
    }

    #[inline(never)]
    pub(super) fn halves(&self) -> [Self; 2] {
        let Self { from, to, bulge } = *self;
        let (east, north) = (to[0] - from[0], to[1] - from[1]);
        let top = [
            (from[0] + to[0] - scale_long(north, bulge)) >> 1,
            (from[1] + to[1] + scale_long(east, bulge)) >> 1,
        ];
        // The bulge is the tangent of a quarter of the arc, so the halves' is t / (1 + √(1 + t²)).
        let square = scale(bulge, bulge);
        let divisor = 0x4000 + scale(square, 4096 - scale(square, 703));
        let bulge = div(i32::from(bulge) << 13, divisor);
        [Self { from, to: top, bulge }, Self { from: top, to, bulge }]
    }

    /// Visits the inner corners of a chain that follows the arc, halving it up to `times` times
    /// wherever a part is `too_rough`.
    pub(super) fn follow(
        &self,
        times: u8,
        too_rough: &impl Fn(&Self) -> bool,
        visit: &mut impl FnMut([i32; 2]),
    ) {
        if times > 0 && too_rough(self) {
            let [first, second] = self.halves();
            first.follow(times - 1, too_rough, visit);
            visit(first.to);
            second.follow(times - 1, too_rough, visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_keep_within_their_bounds() {
        for degrees in 0..360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let vector = [(sine * 30_000.0) as i16, (cosine * 30_000.0) as i16];
            assert!((29_050..30_300).contains(&length(vector)), "{degrees}");
            assert!(ample_length(vector) >= 29_990, "{degrees}");
        }
    }

    #[test]
    fn a_halved_arc_stays_on_its_circle() {
        const RADIUS: f64 = 10_000.0;
        for degrees in [10.0_f64, 45.0, 90.0, 140.0, 179.0] {
            let (sine, cosine) = (degrees / 2.0).to_radians().sin_cos();
            let (x, y) = ((RADIUS * sine) as i32, (RADIUS * cosine) as i32);
            let bulge = ((degrees / 4.0).to_radians().tan() * 32_768.0) as i16;
            let mut corners = 0;
            Arc { from: [-x, y], to: [x, y], bulge }.follow(4, &|_| true, &mut |[x, y]| {
                let error = f64::from(x).hypot(y.into()) - RADIUS;
                assert!(error.abs() < 12.0, "{degrees}: {error}");
                corners += 1;
            });
            assert_eq!(corners, 15);
        }
    }
}

//! Cuts a clockwise border into convex pieces that share whole sides, by clipping fans of ears.

use simnet83_abi::lists::MAX_VERTICES;

use crate::flats::plane::{Point, side};

/// Whether a border turns right, or goes straight on, at every corner.
pub(super) fn is_convex(border: &[Point]) -> bool {
    let [.., mut before, mut corner] = *border else { return true };
    border.iter().all(|&after| {
        let turns_right = side(before, corner, after) >= 0;
        (before, corner) = (corner, after);
        turns_right
    })
}

/// Passes on the pieces. A border that crosses itself is cut as far as it makes sense.
#[inline(never)]
pub(super) fn cut(mut border: &mut [Point], mut found: impl FnMut(&[Point])) {
    let mut piece = [[0; 2]; MAX_VERTICES];
    let mut failures = 0;
    // The fan's hub is always the last corner, and its next ear the first.
    while let [first, second, .., hub] = *border {
        if side(hub, first, second) == 0 && failures > border.len() {
            (border, failures) = (&mut border[1..], 0);
            continue;
        }
        (piece[0], piece[1]) = (hub, first);
        let mut count = 2;
        while let [ear, next, .., _] = *border
            && count < MAX_VERTICES
            && side(piece[count - 2], ear, next) >= 0
            && side(next, hub, first) >= 0
            && is_ear(border)
        {
            piece[count] = next;
            count += 1;
            border = &mut border[1..];
        }
        if count > 2 {
            found(&piece[..count]);
            failures = 0;
        } else if failures > 2 * border.len() {
            return;
        } else {
            failures += 1;
        }
        let last = border.len() - 1;
        let first = border[0];
        border.copy_within(1.., 0);
        border[last] = first;
    }
}

/// Whether the first corner can be cut off: it turns right, and its triangle holds no other.
fn is_ear(border: &[Point]) -> bool {
    let [b, c, ref others @ .., a] = *border else { return false };
    let is_inside = |&at: &Point| {
        side(c, a, at) >= 0
            && side(a, b, at) >= 0
            && side(b, c, at) >= 0
            && ![a, b, c].contains(&at)
    };
    side(a, b, c) > 0 && !others.iter().any(is_inside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scatter::Scatter;

    fn twice_area(border: &[Point]) -> i32 {
        border.windows(2).map(|ends| side(border[0], ends[0], ends[1])).sum()
    }

    fn check(border: &[Point]) {
        let mut area = 0;
        cut(&mut border.to_vec(), |piece| {
            assert!(is_convex(piece) && twice_area(piece) > 0, "{piece:?} of {border:?}");
            area += twice_area(piece);
        });
        assert_eq!(area, twice_area(border), "{border:?}");
    }

    #[test]
    fn the_pieces_of_a_star_are_convex_and_add_up_to_it() {
        for seed in 0..200 {
            let (mut scatter, corners) = (Scatter::at(seed, 0, 0), 4 + seed % 90);
            let corner = |number: u16| {
                let turn = core::f64::consts::TAU * f64::from(number) / f64::from(corners);
                let radius = f64::from(5000 - scatter.below(1 + seed % 5 * 1000));
                [(radius * turn.sin()) as i16, (radius * turn.cos()) as i16]
            };
            check(&(0..corners).map(corner).collect::<Vec<_>>());
        }
    }

    #[test]
    fn parts_that_are_joined_along_a_squares_edge_stay_apart() {
        let mut border = [[0, 0], [0, 5], [2, 5], [2, 0], [6, 0], [6, 5], [8, 5], [8, 0]];
        for _ in 0..border.len() {
            check(&border);
            border.rotate_left(1);
        }
    }
}

//! What can be wrong with a single view.

use simnet83_exercise::Picture;

use super::camera::{Camera, SIDE};
use super::compare::{AGREEMENT, Comparison, Pair, Score};
use super::paint::{Kind, Meaning};
use super::render::Object;
use super::world::World;

/// In one view, a kind may differ in this many pixels whatever its share, since 5% of a speck is
/// less than a pixel. Sums over scenes and sequences have no such allowance.
const SPECK: u64 = 16;
/// Texture points, the reticle and tanks' fringes are not compared, so they may not cover much.
const MOST_MARKS: usize = SIDE * SIDE / 20;
/// A feature that is closer than this to a pixel's height may fall either side of it.
const SURELY_A_PIXEL: f64 = 1.02;

/// Rows and columns are counted from the top left.
#[derive(Debug, PartialEq)]
pub(super) enum Fault {
    Unpainted { pixels: usize },
    TooManyMarks { pixels: usize },
    Differs(Kind, Score),
    Crack { column: usize, row: usize },
    Missed { kind: Kind, column: usize, row: usize, metres: f32, pixels: f32 },
}

/// The fault that needs no reference to find.
pub(super) fn in_painting(picture: &Picture) -> Option<Fault> {
    let mut counts = [0; 256];
    for &shade in &picture.pixels {
        counts[usize::from(shade)] += 1;
    }
    let count = |wanted: &[Meaning]| -> usize {
        let shades = Meaning::of_every_shade().into_iter().zip(counts);
        shades.filter(|(meaning, _)| wanted.contains(meaning)).map(|(_, count)| count).sum()
    };
    match (count(&[Meaning::Unpainted]), count(&[Meaning::Mark, Meaning::Fringe])) {
        (0, 0..=MOST_MARKS) => None,
        (0, pixels) => Some(Fault::TooManyMarks { pixels }),
        (pixels, _) => Some(Fault::Unpainted { pixels }),
    }
}

pub(super) fn in_pair(
    pair: &Pair,
    found: &Comparison,
    world: &World,
    camera: &Camera,
) -> Vec<Fault> {
    let differing = Kind::ALL.into_iter().filter_map(|kind| {
        let score = found.scores.of(kind);
        let allowed = SPECK.max((score.painted as f64 * (1.0 - AGREEMENT)) as u64);
        (score.unexplained > allowed).then_some(Fault::Differs(kind, score))
    });
    let crack = found.differences.iter().find(|&&at| pair.is_crack(at));
    let crack = crack.map(|at| Fault::Crack { column: at % SIDE, row: at / SIDE });
    let missed = pair.objects_in_the_clear().into_iter().filter_map(|(object, (at, is_shown))| {
        let Object::Upright(number) = object else { return None };
        let upright = world.uprights[number as usize];
        let kind = pair.reference.pixels[at].paint.kind;
        let pixels = camera.pixels(upright.height, upright.middle());
        let metres = (upright.middle() - camera.eye()).length() as f32;
        let (column, row) = (at % SIDE, at / SIDE);
        (!is_shown && pixels >= SURELY_A_PIXEL).then_some(Fault::Missed {
            kind,
            column,
            row,
            metres,
            pixels: pixels as f32,
        })
    });
    differing.chain(crack).chain(missed).collect()
}

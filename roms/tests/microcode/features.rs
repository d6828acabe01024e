//! Icons, the polygons that take over from them, and a list too long for the expander.

use simnet83_abi::lists::{Feature, Op, Shape};
use simnet83_abi::units::{Grid, Height};

use crate::rig::{EYE, FOCAL, Frame, SIDE};

const GRID_METRES: f64 = 100_000.0 / 65_536.0;
const EIGHT_METRES: u16 = 64;

/// A run of features, each so many grid steps east and north of the eye.
fn run(shape: Shape, places: impl IntoIterator<Item = [i16; 2]>) -> Vec<u32> {
    let words = |place: [i16; 2]| {
        let [x, y] = place.map(|steps| Grid(EYE.wrapping_add_signed(steps)));
        Feature::new(x, y, Height(0), shape, EIGHT_METRES).0
    };
    let mut record: Vec<_> = places.into_iter().flat_map(words).collect();
    record.insert(0, Op::Features.word(record.len() as u16 / 2));
    record
}

/// The width and height of what was painted.
fn extent(pixels: &[u8]) -> [f64; 2] {
    let painted = || (0..pixels.len()).filter(|&pixel| pixels[pixel] != 0);
    [|pixel| pixel % SIDE, |pixel| pixel / SIDE].map(|part: fn(usize) -> usize| {
        let (least, most) = (painted().map(part).min(), painted().map(part).max());
        least.zip(most).map_or(0.0, |(least, most)| (most - least + 1) as f64)
    })
}

#[test]
fn a_feature_keeps_its_size_from_icon_to_polygons() {
    let shapes = [
        (Shape::BROADLEAF, 0.8),
        (Shape::POPLAR, 0.35),
        (Shape::BUSH, 1.5),
        (Shape::ROCK, 1.4),
        (Shape::SILO, 0.4),
    ];
    let distances = [1900, 900, 480, 400, 226, 217, 150, 40];
    for (shape, width) in shapes {
        let frame = Frame::draw(&distances.map(|north| vec![run(shape, [[0, north]])]));
        for (view, north) in distances.into_iter().enumerate() {
            let height = 8.0 * FOCAL / (f64::from(north) * GRID_METRES);
            let [wide, tall] = extent(frame.view(view));
            let allowed = 1.3 + height / 30.0;
            assert!(
                (tall - height).abs() < allowed && (wide - width * height).abs() < allowed,
                "{shape:?}, {height:.1} pixels high, is drawn {wide} by {tall}"
            );
        }
    }
}

#[test]
fn what_is_under_a_pixel_or_out_of_view_is_not_drawn() {
    // Eight metres is one pixel at 2,325 grid steps.
    let places = [[0, 2290], [0, 2360], [1100, 2000], [1140, 2070], [0, -500], [400, 500], [0, 0]];
    let frame = Frame::draw(&places.map(|place| vec![run(Shape::CONIFER, [place])]));
    let seen = [0, 1, 2, 3, 4, 5].map(|view| extent(frame.view(view))[1] > 0.0);
    assert_eq!(seen, [true, false, true, false, false, false]);
}

#[test]
fn a_view_too_full_to_sort_sheds_and_counts_the_rest() {
    let forest = |row: i16| run(Shape::BROADLEAF, (-100..100).map(|east| [east, 1000 + row]));
    let lone = vec![run(Shape::BROADLEAF, [[0, 100]])];
    let frame = Frame::draw(&[(0..30).map(forest).collect(), lone.clone()]);
    assert_eq!(frame.drawn + frame.shed, 30 * 200 + 1);
    assert!(frame.shed > 0 && frame.drawn > 2500, "{} drawn", frame.drawn);
    assert_eq!(frame.view(1), Frame::draw(&[lone]).view(0));
}

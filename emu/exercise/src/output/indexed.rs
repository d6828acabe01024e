//! A canvas made smaller, in at most 256 colours.
//!
//! The canvas's own colours come first, so that flat areas are exact and do not flicker from one
//! picture to the next. The commonest blends, made at edges by shrinking, get the rest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::{Canvas, Rgb};

const MOST_COLOURS: usize = 256;

pub(super) struct Indexed {
    pub(super) width: u16,
    pub(super) height: u16,
    pub(super) pixels: Vec<u8>,
    pub(super) palette: Vec<Rgb>,
}

impl Indexed {
    /// Each pixel is the mean of a square `shrink` across. What is left over at the edges is cut.
    pub(super) fn of(canvas: &Canvas, shrink: usize) -> Self {
        let (width, height) = (canvas.width / shrink, canvas.pixels.len() / canvas.width / shrink);
        let small: Vec<Rgb> = (0..height)
            .flat_map(|y| (0..width).map(move |x| mean(canvas, x * shrink, y * shrink, shrink)))
            .collect();

        let (own, used) = (census(&canvas.pixels), census(&small));
        let mut palette: Vec<Rgb> = used.keys().copied().collect();
        palette.sort_by_key(|colour| Reverse((own.contains_key(colour), used[colour])));
        palette.truncate(MOST_COLOURS);

        let numbers: BTreeMap<Rgb, u8> =
            used.keys().map(|&colour| (colour, nearest(&palette, colour))).collect();
        let runs = small.chunk_by(Rgb::eq);
        let pixels =
            runs.flat_map(|run| std::iter::repeat_n(numbers[&run[0]], run.len())).collect();
        Self { width: width as u16, height: height as u16, pixels, palette }
    }
}

fn mean(canvas: &Canvas, left: usize, top: usize, side: usize) -> Rgb {
    let mut sums = [0; 3];
    for y in top..top + side {
        for colour in &canvas.pixels[y * canvas.width + left..][..side] {
            (0..3).for_each(|gun| sums[gun] += usize::from(colour[gun]));
        }
    }
    sums.map(|sum| ((sum + side * side / 2) / (side * side)) as u8)
}

fn census(pixels: &[Rgb]) -> BTreeMap<Rgb, usize> {
    let mut counts = BTreeMap::new();
    pixels.chunk_by(Rgb::eq).for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    counts
}

fn nearest(palette: &[Rgb], colour: Rgb) -> u8 {
    let distance = |other: &Rgb| -> u32 {
        (0..3).map(|gun| u32::from(other[gun].abs_diff(colour[gun])).pow(2)).sum()
    };
    let best = (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| distance(other));
    best.map_or(0, |(number, _)| number)
}

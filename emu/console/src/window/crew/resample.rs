//! Scales a picture so that each new pixel is the mean of the area that it covers.
//!
//! SDL's renderers pick the nearest pixel, which would make a distant tank flicker or vanish.

use egui::{Color32, ColorImage};
use simnet83_exercise::{Picture, View};

/// The weights along one axis add up to 2 to this power.
const WEIGHT_BITS: u32 = 6;
/// Three sums share a `u64`, so that one multiplication serves a whole pixel.
const LANE_BITS: u32 = 21;

/// The old pixels under each new one: the first, and all their weights.
fn footprints(side: usize) -> Vec<(usize, Vec<u64>)> {
    let footprint = |new: usize| {
        // Both pixels are whole numbers of these units.
        let (from, to) = (new * View::SIDE, (new + 1) * View::SIDE);
        let up_to =
            |old: usize| (((old * side).clamp(from, to) - from) << WEIGHT_BITS) / View::SIDE;
        let under = from / side..to.div_ceil(side);
        (under.start, under.map(|old| (up_to(old + 1) - up_to(old)) as u64).collect())
    };
    (0..side).map(footprint).collect()
}

pub(super) fn resample(picture: &Picture, side: usize) -> ColorImage {
    let mut colours = [0; 256];
    for (packed, rgb) in colours.iter_mut().zip(&picture.palette) {
        *packed = rgb.iter().fold(0, |lanes, &gun| lanes << LANE_BITS | u64::from(gun));
    }
    let (rows, _) = picture.pixels.as_chunks::<{ View::SIDE }>();
    let (footprints, mut pixels) = (footprints(side), Vec::with_capacity(side * side));
    for (first, weights) in &footprints {
        let mut sums = [0_u64; View::SIDE];
        for (row, &weight) in rows.iter().skip(*first).zip(weights) {
            let mut x = 0;
            // This loop is the window's hottest, and plain indexing is quick in any profile.
            while x < View::SIDE {
                sums[x] = sums[x].wrapping_add(colours[row[x] as usize].wrapping_mul(weight));
                x += 1;
            }
        }
        for (first, weights) in &footprints {
            let mut sum = 0_u64;
            for (index, &weight) in weights.iter().enumerate() {
                sum = sum.wrapping_add(sums[first + index].wrapping_mul(weight));
            }
            let gun = |lane: u32| (sum >> (lane * LANE_BITS + 2 * WEIGHT_BITS)) as u8;
            pixels.push(Color32::from_rgb(gun(2), gun(1), gun(0)));
        }
    }
    ColorImage::new([side; 2], pixels)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_dot(at: usize) -> Picture {
        let mut pixels = vec![0; View::SIDE * View::SIDE];
        pixels[at * View::SIDE + at] = 1;
        Picture { pixels, palette: vec![[255, 0, 7], [0, 255, 7]] }
    }

    #[test]
    fn one_pixel_keeps_its_share_of_the_light_wherever_it_falls() {
        for (side, at) in
            [252, 317, 512, 680].into_iter().flat_map(|s| (250..254).map(move |at| (s, at)))
        {
            let image = resample(&with_dot(at), side);
            assert!(image.pixels.iter().all(|pixel| pixel.b() == 7));
            let light: f64 = image.pixels.iter().map(|pixel| f64::from(pixel.g())).sum();
            let share = 255.0 * (side as f64 / 512.0).powi(2);
            assert!((light / share - 1.0).abs() < 0.1, "{light} for {share} at {side}");
        }
    }

    #[test]
    fn at_its_own_size_a_picture_is_unchanged() {
        let picture = with_dot(511);
        let pixels = resample(&picture, View::SIDE).pixels;
        assert!(pixels.iter().map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).eq(picture.colours()));
    }
}

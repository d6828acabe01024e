//! `all.png`: the eight views as the crew sits, seen from above with the bow at the top.
//!
//! ```text
//! driver-left      driver-center      driver-right
//! loader           (caption)          gunner
//! commander-left   commander-center   commander-right
//! ```

use font8x8::{BASIC_FONTS, GREEK_FONTS, LATIN_FONTS, UnicodeFonts};

use crate::{Canvas, FrameRecord, Picture, Rgb, View};

const PAPER: Rgb = [24, 26, 24];
const INK: Rgb = [200, 204, 190];
const GUTTER: usize = 8;
const TEXT_SCALE: usize = 2;
const LETTER: usize = 8 * TEXT_SCALE;
const LABEL: usize = LETTER + GUTTER / 2;
const COLUMN_PITCH: usize = View::SIDE + GUTTER;
const ROW_PITCH: usize = LABEL + View::SIDE + GUTTER;

/// Lays out one frame's pictures, which are in the order of [`View::ALL`].
pub(crate) fn sheet(tank: &str, frame: &FrameRecord, pictures: &[Picture]) -> Canvas {
    let mut canvas = Canvas::new(GUTTER + 3 * COLUMN_PITCH, GUTTER + 3 * ROW_PITCH, PAPER);
    for (view, picture) in View::ALL.into_iter().zip(pictures) {
        let (x, y) = corner(seat(view));
        write(&mut canvas, x, y, view.name());
        canvas.paste(x, y + LABEL, picture.colours());
    }
    let pose = frame.pose;
    let caption = [
        tank.to_owned(),
        format!("frame {}", frame.index),
        String::new(),
        format!("{:.0} m east, {:.0} m north", pose.x, pose.y),
        format!("heading {:.0}°, turret {:.0}°", pose.heading, pose.turret),
        format!("{:.1} m/s", pose.speed),
    ];
    let (left, top) = corner((1, 1));
    let top = top + (ROW_PITCH - caption.len() * 2 * LETTER) / 2;
    for (row, line) in caption.iter().enumerate() {
        let margin = View::SIDE.saturating_sub(line.chars().count() * LETTER) / 2;
        write(&mut canvas, left + margin, top + row * 2 * LETTER, line);
    }
    canvas
}

fn seat(view: View) -> (usize, usize) {
    match view {
        View::DriverLeft => (0, 0),
        View::DriverCenter => (1, 0),
        View::DriverRight => (2, 0),
        View::Loader => (0, 1),
        View::Gunner => (2, 1),
        View::CommanderLeft => (0, 2),
        View::CommanderCenter => (1, 2),
        View::CommanderRight => (2, 2),
    }
}

fn corner((column, row): (usize, usize)) -> (usize, usize) {
    (GUTTER + column * COLUMN_PITCH, GUTTER + row * ROW_PITCH)
}

fn write(canvas: &mut Canvas, left: usize, top: usize, text: &str) {
    for (position, letter) in text.chars().enumerate() {
        let glyph = (BASIC_FONTS.get(letter).or_else(|| LATIN_FONTS.get(letter)))
            .or_else(|| GREEK_FONTS.get(letter))
            .or_else(|| BASIC_FONTS.get('?'))
            .unwrap_or_default();
        for y in 0..LETTER {
            for x in (0..LETTER).filter(|x| glyph[y / TEXT_SCALE] >> (x / TEXT_SCALE) & 1 == 1) {
                canvas.set(left + position * LETTER + x, top + y, INK);
            }
        }
    }
}

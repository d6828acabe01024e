//! Counts the pixels that differ between two pictures, and shows where they are.

use std::path::Path;

use simnet83_exercise::{Canvas, InputError, Picture, Rgb, Slot, View};

use super::run::Run;
use super::{Comparison, Error};

const SUFFIX: &str = "-diff";
const GUTTER: usize = 8;
const HIGHLIGHT: Rgb = [255, 0, 255];
const OUTLINE: Rgb = [255, 255, 0];
const OUTLINE_MARGIN: usize = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct PixelCount {
    /// Pixels whose colour number differs.
    pub(super) pixels: usize,
    /// The column and row of the first of them.
    pub(super) first: Option<(usize, usize)>,
    /// Entries of the colour table that differ.
    pub(super) colours: usize,
}

/// The same view of the same frame in both runs.
pub(super) struct Pair([Picture; 2]);

impl Pair {
    /// Reads both pictures, if both runs have one.
    pub(super) fn read(
        runs: &[Run; 2],
        tank: &str,
        frame: u32,
        view: View,
    ) -> Result<Option<Self>, InputError> {
        let [Some(a), Some(b)] = runs.each_ref().map(|run| run.picture_file(tank, frame, view))
        else {
            return Ok(None);
        };
        Ok(Some(Self([Picture::read(&a)?, Picture::read(&b)?])))
    }

    pub(super) fn count(&self) -> PixelCount {
        let [a, b] = &self.0;
        let entry = |picture: &Picture, n| picture.palette.get(n).copied().unwrap_or_default();
        let colours = (0..=usize::from(u8::MAX)).filter(|&n| entry(a, n) != entry(b, n)).count();
        if a.pixels == b.pixels {
            return PixelCount { pixels: 0, first: None, colours };
        }
        let differing = || a.pixels.iter().zip(&b.pixels).map(|(a, b)| a != b);
        let first = differing().position(|differs| differs).map(column_and_row);
        PixelCount { pixels: differing().filter(|&differs| differs).count(), first, colours }
    }

    /// The first picture, the second, and a dim copy with the differences lit and boxed.
    pub(super) fn side_by_side(&self) -> Canvas {
        let [a, b] = &self.0;
        let pitch = View::SIDE + GUTTER;
        let mut canvas = Canvas::new(3 * pitch - GUTTER, View::SIDE, [0; 3]);
        canvas.paste(0, 0, a.colours());
        canvas.paste(pitch, 0, b.colours());
        canvas.paste(2 * pitch, 0, a.colours().map(|colour| colour.map(|gun| gun / 3)));

        let shown = a.colours().zip(&a.pixels).zip(b.colours().zip(&b.pixels));
        let differing: Vec<_> = shown
            .enumerate()
            .filter(|(_, (a, b))| a != b)
            .map(|(n, _)| column_and_row(n))
            .collect();
        let mut plot = |x, y, colour| canvas.set(2 * pitch + x, y, colour);
        let columns = extent(differing.iter().map(|(x, _)| *x));
        let rows = extent(differing.iter().map(|(_, y)| *y));
        if let Some(((left, right), (top, bottom))) = columns.zip(rows) {
            (left..=right)
                .for_each(|x| [top, bottom].into_iter().for_each(|y| plot(x, y, OUTLINE)));
            (top..=bottom)
                .for_each(|y| [left, right].into_iter().for_each(|x| plot(x, y, OUTLINE)));
        }
        differing.into_iter().for_each(|(x, y)| plot(x, y, HIGHLIGHT));
        canvas
    }
}

fn column_and_row(index: usize) -> (usize, usize) {
    (index % View::SIDE, index / View::SIDE)
}

/// The least and greatest coordinates, widened so that a box round one pixel can be seen.
fn extent(coordinates: impl Iterator<Item = usize> + Clone) -> Option<(usize, usize)> {
    let (least, greatest) = coordinates.clone().min().zip(coordinates.max())?;
    Some((least.saturating_sub(OUTLINE_MARGIN), (greatest + OUTLINE_MARGIN).min(View::SIDE - 1)))
}

/// Writes `TANK/FRAME/VIEW-diff.png` for each difference, in place of an earlier comparison's.
pub(super) fn write_all(comparison: &Comparison, folder: &Path) -> Result<(), Error> {
    for earlier in Slot::all_in(folder).iter().filter(|slot| slot.name().ends_with(SUFFIX)) {
        earlier.remove(folder)?;
    }
    for tank in &comparison.tanks {
        for (frame, difference) in tank.differing_views() {
            let pair = Pair::read(&comparison.runs, &tank.name, frame, difference.view)?;
            let slot = Slot::new(&tank.name, frame, &format!("{}{SUFFIX}", difference.view));
            if let Some((pair, slot)) = pair.zip(slot) {
                slot.write(folder, |stamp| pair.side_by_side().to_png(stamp))?;
            }
        }
    }
    Ok(())
}

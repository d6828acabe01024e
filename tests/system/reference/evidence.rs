//! Saves a comparison as a PNG file: the station's picture, the reference's, and what differs.

use std::fs;
use std::path::{Path, PathBuf};

use simnet83_abi::terrain::GroundType;
use simnet83_exercise::{Canvas, Rgb};

use super::camera::SIDE;
use super::compare::Pair;
use super::paint::{Kind, Meaning, Paint};

const DIFFERENCE: Rgb = [255, 0, 0];
const UNPAINTED: Rgb = [255, 0, 255];

pub(super) fn save_picture(name: &str, pair: &Pair) -> PathBuf {
    let reference = || pair.reference.pixels.iter().map(|pixel| colour(pixel.paint));
    let mut canvas = Canvas::new(3 * SIDE, SIDE, [0; 3]);
    canvas.paste(0, 0, pair.station.colours());
    canvas.paste(SIDE, 0, reference());
    canvas.paste(2 * SIDE, 0, reference().map(|colour| colour.map(|gun| 170 + gun / 3)));
    let mut mark = |at: usize, colour| canvas.set(2 * SIDE + at % SIDE, at / SIDE, colour);
    pair.compare().differences.iter().for_each(|&at| mark(at, DIFFERENCE));
    let unpainted = (0..SIDE * SIDE).filter(|&at| pair.meaning(at) == Meaning::Unpainted);
    unpainted.for_each(|at| mark(at, UNPAINTED));
    save(&format!("{name}.png"), &canvas.to_png(name).unwrap())
}

pub(super) fn save(file: &str, contents: &[u8]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("reference");
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(file);
    fs::write(&path, contents).unwrap();
    path
}

fn colour(paint: Paint) -> Rgb {
    match paint.kind {
        Kind::Sky => [170, 205, 240],
        Kind::Plain => [140, 175, 100],
        Kind::Hill => [110, 150, 80],
        Kind::TreeLine => [50, 95, 60],
        Kind::Patch => [200, 150, 90],
        Kind::Tree => [20, 70, 20],
        Kind::Bush => [70, 130, 30],
        Kind::Rock => [120, 120, 130],
        Kind::Building => [190, 90, 70],
        Kind::Silo => [225, 225, 210],
        Kind::Cloud => [255, 255, 255],
        Kind::Fence => [100, 60, 30],
        Kind::Pond => [60, 130, 210],
        Kind::Field => [205, 185, 110],
        Kind::Road => [90, 90, 90],
        Kind::Stream => [70, 180, 220],
        Kind::River if paint == Paint::ground(Kind::River, GroundType::Water) => [40, 80, 190],
        Kind::River | Kind::Trench => [135, 100, 60],
        Kind::Tank => [50, 40, 70],
    }
}

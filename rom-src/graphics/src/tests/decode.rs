//! Reads a frame's banks back into entries, checking the rules of the format.

use simnet83_abi::lists::{BANK_WORDS, Band, Feature, Horizon, MAX_VERTICES, Op};

use super::truth::V3;
use crate::list::{Pair, Sink};

#[derive(Default)]
pub(super) struct Banks(Vec<Vec<u32>>);

impl Sink for &mut Banks {
    fn open_bank(&mut self) {
        self.0.push(Vec::new());
    }

    fn write(&mut self, word: u32) {
        self.0.last_mut().unwrap().push(word);
    }

    fn write_pairs(&mut self, pairs: &[Pair]) {
        self.0.last_mut().unwrap().extend(pairs.as_flattened());
    }

    fn close_bank(&mut self) {
        assert!(self.0.last().unwrap().len() <= BANK_WORDS.into());
    }
}

/// An upright or a figure.
#[derive(PartialEq)]
pub(super) struct Solid {
    pub(super) range: u16,
    pub(super) template: u16,
    pub(super) tint: u8,
    pub(super) position: V3,
    pub(super) axes: [V3; 3],
}

#[derive(PartialEq)]
pub(super) struct Face {
    pub(super) range: u16,
    pub(super) shade: u8,
    pub(super) vertices: Vec<V3>,
}

#[derive(Default, PartialEq)]
pub(super) struct ViewList {
    /// The rows for X, Y and W.
    pub(super) rows: [V3; 3],
    pub(super) features: Vec<Feature>,
    pub(super) uprights: Vec<Solid>,
    pub(super) figures: Vec<Solid>,
    pub(super) polygons: Vec<Face>,
    /// Their vertices are fine ways from the eye. A floor has the shade zero.
    pub(super) map_polygons: Vec<Face>,
    pub(super) overlays: Vec<Face>,
}

impl ViewList {
    /// Where a direction from the eye falls, in pixels from the centre.
    pub(super) fn project(&self, direction: V3) -> [f64; 2] {
        let [x, y, w] = self.rows.map(|row| row.dot(direction));
        [256.0 * x / w, 256.0 * y / w]
    }
}

fn halves(word: u32) -> (f64, f64) {
    (((word >> 16) as i16).into(), (word as i16).into())
}

fn vector(words: &[u32]) -> V3 {
    let ((x, y), (z, _)) = (halves(words[0]), halves(words[1]));
    V3(x, y, z)
}

fn solid(record: &[u32], axes: [V3; 3]) -> Solid {
    assert!(halves(record[3]).1 > 0.0, "a radius must be positive");
    let (template, tint) = ((record[1] >> 16) as u16, record[1] as u8);
    Solid { range: record[0] as u16, template, tint, position: vector(&record[2..]), axes }
}

fn upright(record: &[u32]) -> Solid {
    assert_eq!(record[0] >> 16, Op::Upright as u32);
    let ((x, y), (height, _)) = (halves(record[4]), halves(record[5]));
    solid(record, [V3(x, y, 0.0), V3(-y, x, 0.0), V3(0.0, 0.0, height)])
}

fn face(record: &[u32]) -> Face {
    let count = usize::from(record[1] as u16);
    assert!((3..=MAX_VERTICES).contains(&count), "{count} vertices");
    let vertices: Vec<V3> = record[2..][..2 * count].chunks(2).map(vector).collect();
    assert!(vertices.iter().all(|at| at.0.abs().max(at.1.abs()).max(at.2.abs()) <= 16_383.0));
    Face { range: record[0] as u16, shade: (record[1] >> 16) as u8, vertices }
}

/// In fine steps, with the height from the datum.
fn on_map([grid, rest]: [u32; 2]) -> [i32; 3] {
    let ([x, y], [.., east, north]) = ([grid >> 16, grid & 0xFFFF], rest.to_be_bytes());
    [(x << 8) as i32 + i32::from(east), (y << 8) as i32 + i32::from(north), (rest as i32 >> 16) * 4]
}

fn map_face(record: &[u32], eye: [i32; 3]) -> Face {
    let count = usize::from(record[1] as u16);
    assert!((3..=MAX_VERTICES).contains(&count), "{count} vertices");
    let way = |&words: &[u32; 2]| {
        let at = on_map(words);
        let [x, y, z] = [0, 1, 2].map(|axis| f64::from((at[axis] - eye[axis]) << 8 >> 8));
        V3(x, y, z)
    };
    let vertices = record[2..][..2 * count].as_chunks().0.iter().map(way).collect();
    Face { range: record[0] as u16, shade: (record[1] >> 16) as u8, vertices }
}

/// The overlays that the list format promises for the sky and ground.
fn bands(record: &[u32]) -> Vec<Face> {
    let [(_, floor), (x, y), (sine, cosine), (reach, spread)] =
        [0, 1, 2, 3].map(|word| halves(record[word]));
    let corner = |offset: f64, side: f64| {
        V3(offset * x - side * y, offset * y + side * x, 4096.0 * 32_768.0) * (1.0 / 32_768.0)
    };
    let mut from = reach;
    let band = |&word: &u32| {
        let (slope, shade) = halves(word);
        let slope = slope.max(floor);
        let angle = (slope / 16_384.0).atan() - sine.atan2(cosine);
        let offset = angle.clamp(-1.5, 1.5).tan() * 4096.0 * 32_768.0 / spread;
        let to = if slope == Band::BOTTOMLESS.into() { -reach } else { offset.max(-reach) };
        (to <= from - 16.0).then(|| {
            let top = core::mem::replace(&mut from, to);
            let corners = [(top, -reach), (top, reach), (to, reach), (to, -reach)];
            let vertices = corners.map(|(offset, side)| corner(offset, side)).to_vec();
            Face { range: 0x7FFF, shade: shade as u8, vertices }
        })
    };
    record[4..].iter().filter_map(band).collect()
}

impl Banks {
    pub(super) fn decode(&self, kept: &mut [u32]) -> Vec<ViewList> {
        let (mut views, mut view) = (Vec::new(), ViewList::default());
        let mut eye = [0; 3];
        let mut number = 0;
        for (index, bank) in self.0.iter().enumerate() {
            let ending = if index + 1 == self.0.len() { Op::EndFrame } else { Op::EndBank };
            let (&last, mut rest) = bank.split_last().unwrap();
            assert_eq!(last, ending.word(0));
            while let Some(&head) = rest.first() {
                let is = |op: Op| head >> 16 == op as u32;
                let length = if is(Op::View) {
                    number = head as u16;
                    view.rows = [1, 4, 7].map(|row| vector(&rest[row..]));
                    eye = on_map([rest[15], rest[13] & 0xFFFF]);
                    eye[2] = -(rest[16] as i32);
                    17
                } else if is(Op::Blend) {
                    1
                } else if is(Op::EndView) {
                    views.push((number, core::mem::take(&mut view)));
                    1
                } else if is(Op::Features) {
                    let words = &rest[1..][..2 * usize::from(head as u16)];
                    assert!(!words.is_empty());
                    view.features.extend(words.as_chunks().0.iter().copied().map(Feature));
                    1 + words.len()
                } else if is(Op::Keep) {
                    let words = &rest[2..][..2 * usize::from(head as u16)];
                    assert!(!words.is_empty());
                    kept[rest[1] as usize..][..words.len()].copy_from_slice(words);
                    2 + words.len()
                } else if is(Op::Recall) {
                    assert!((1..512).contains(&(head as u16)));
                    let words = &kept[rest[1] as usize..][..2 * usize::from(head as u16)];
                    view.features.extend(words.as_chunks().0.iter().copied().map(Feature));
                    2
                } else if is(Op::Upright) {
                    view.uprights.push(upright(rest));
                    6
                } else if is(Op::RecallUprights) {
                    assert!((1..256).contains(&(head as u16)));
                    for record in kept[rest[1] as usize..].chunks(6).take(usize::from(head as u16))
                    {
                        let mut upright = upright(record);
                        let V3(x, y, z) = upright.position - vector(&rest[2..]);
                        let [x, y, z] = [x, y, z].map(|part| f64::from(part as i32 as i16));
                        upright.position = V3(x, y, z);
                        view.uprights.push(upright);
                    }
                    4
                } else if is(Op::MapPolygon) {
                    view.map_polygons.push(map_face(rest, eye));
                    2 + 2 * usize::from(rest[1] as u16)
                } else if is(Op::Bands) {
                    view.overlays.extend(bands(&rest[..Horizon::WORDS]));
                    Horizon::WORDS
                } else if is(Op::Figure) {
                    view.figures.push(solid(rest, [4, 6, 8].map(|axis| vector(&rest[axis..]))));
                    10
                } else {
                    assert!(is(Op::Polygon) || is(Op::Overlay), "{head:#x}");
                    let faces =
                        if is(Op::Polygon) { &mut view.polygons } else { &mut view.overlays };
                    faces.push(face(rest));
                    2 + 2 * usize::from(rest[1] as u16)
                };
                rest = &rest[length..];
            }
        }
        views.sort_by_key(|&(number, _)| number);
        assert!(views.iter().map(|&(number, _)| number).eq(0..8));
        views.into_iter().map(|(_, view)| view).collect()
    }
}

//! Pictures of views, and their PNG files.

use std::io::{self, Cursor};
use std::path::Path;

use png::{BitDepth, ColorType, Transformations};
use serde::{Deserialize, Serialize};

use crate::View;
use crate::input::{InputError, Place, read_bytes};

/// The PNG text keyword under which a picture says where this program put it.
pub(crate) const STAMP_KEYWORD: &str = "simnet83";
const MOST_FILE_BYTES: u64 = 16 << 20;

/// Red, green and blue.
pub type Rgb = [u8; 3];

/// One view's image memory and colour table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Picture {
    /// [`View::SIDE`] rows of as many colour numbers, from the top left.
    pub pixels: Vec<u8>,
    /// The colour of each number: the top eight bits of each gun.
    pub palette: Vec<Rgb>,
}

impl Picture {
    /// The colour number at a column and row.
    pub fn at(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * View::SIDE + x]
    }

    /// Every pixel's colour, row by row.
    pub fn colours(&self) -> impl Iterator<Item = Rgb> {
        let colour = |&number| self.palette.get(usize::from(number)).copied().unwrap_or_default();
        self.pixels.iter().map(colour)
    }

    /// Reads a view's PNG file, which must be 8-bit indexed, as a run writes it.
    pub fn read(path: &Path) -> Result<Self, InputError> {
        let place = Place::whole(path.display());
        let damaged = |error| place.error(format!("not a readable PNG file: {error}"));
        let mut decoder = png::Decoder::new(Cursor::new(read_bytes(path, MOST_FILE_BYTES)?));
        decoder.set_transformations(Transformations::IDENTITY);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (info, side) = (reader.info(), View::SIDE as u32);
        let shape = (info.width, info.height, info.color_type, info.bit_depth);
        if shape != (side, side, ColorType::Indexed, BitDepth::Eight) {
            return Err(place.error(format!("a view's picture is {side} x {side}, 8-bit indexed")));
        }
        let palette = info.palette.as_deref().unwrap_or_default().as_chunks().0.to_vec();
        let mut pixels = vec![0; View::SIDE * View::SIDE];
        reader.next_frame(&mut pixels).map_err(damaged)?;
        Ok(Self { pixels, palette })
    }

    /// The picture as an 8-bit indexed PNG file.
    pub fn to_png(&self, stamp: &str) -> io::Result<Vec<u8>> {
        encode(View::SIDE, &self.pixels, Some(&self.palette), stamp)
    }
}

/// A full-colour picture, for what mixes several colour tables.
#[derive(Clone, Debug)]
pub struct Canvas {
    pub(crate) width: usize,
    pub(crate) pixels: Vec<Rgb>,
}

impl From<&Picture> for Canvas {
    fn from(picture: &Picture) -> Self {
        Self { width: View::SIDE, pixels: picture.colours().collect() }
    }
}

impl Canvas {
    /// A canvas of one colour.
    pub fn new(width: usize, height: usize, colour: Rgb) -> Self {
        Self { width, pixels: vec![colour; width * height] }
    }

    /// Paints one pixel, if it is on the canvas.
    pub fn set(&mut self, x: usize, y: usize, colour: Rgb) {
        if let Some(pixel) = self.pixels.get_mut(y * self.width + x).filter(|_| x < self.width) {
            *pixel = colour;
        }
    }

    /// Paints a view's worth of colours, row by row, with its top left at a column and row.
    pub fn paste(&mut self, x: usize, y: usize, colours: impl Iterator<Item = Rgb>) {
        for (index, colour) in colours.enumerate() {
            self.set(x + index % View::SIDE, y + index / View::SIDE, colour);
        }
    }

    /// The canvas as a PNG file.
    pub fn to_png(&self, stamp: &str) -> io::Result<Vec<u8>> {
        encode(self.width, self.pixels.as_flattened(), None, stamp)
    }
}

fn encode(width: usize, data: &[u8], palette: Option<&[Rgb]>, stamp: &str) -> io::Result<Vec<u8>> {
    let colour_type = if palette.is_some() { ColorType::Indexed } else { ColorType::Rgb };
    let height = data.len() / colour_type.samples() / width.max(1);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour_type);
    encoder.set_compression(png::Compression::Fast);
    if let Some(palette) = palette {
        encoder.set_palette(palette.as_flattened());
    }
    encoder.add_itxt_chunk(STAMP_KEYWORD.to_owned(), stamp.to_owned())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(data)?;
    writer.finish()?;
    Ok(file)
}

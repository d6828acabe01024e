//! What is in one square, and its feature list.

use simnet83_abi::disk::MAX_SQUARE_BYTES;
use simnet83_abi::terrain::{Hill, Simple, SimpleKind, Writer, Xy};
use simnet83_abi::units::{Height, Square};

use crate::Error;
use crate::hill::ground;
use crate::shape::Shape;

/// The features of one square, not yet stood on the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    /// Every hill that touches the square.
    pub(crate) hills: Vec<Hill>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) simples: Vec<Simple>,
}

impl Contents {
    /// The feature list, with everything standing on the hills.
    pub(crate) fn into_list(mut self, square: Square) -> Result<Vec<u8>, Error> {
        let stand = |place: Xy| place.at(ground(&self.hills, place.x.fine(), place.y.fine()));
        let mut list = Vec::new();
        for hill in &self.hills {
            Writer(&mut list).hill(hill);
        }
        self.shapes.sort_by_key(Shape::layer);
        for shape in &self.shapes {
            shape.write(&mut list, stand)?;
        }
        for mut simple in self.simples {
            if simple.kind != SimpleKind::Cloud {
                simple.position = stand(simple.position.xy());
            }
            Writer(&mut list).simple(&simple);
        }
        check_fit(square, list.len())?;
        Ok(list)
    }
}

pub(crate) fn check_fit(square: Square, bytes: usize) -> Result<(), Error> {
    if bytes > MAX_SQUARE_BYTES { Err(Error::SquareTooFull { square, bytes }) } else { Ok(()) }
}

/// The height in metres of one step of a kind's size byte.
pub(crate) fn size_step(kind: SimpleKind) -> f64 {
    f64::from(1 << kind.size_shift()) / f64::from(Height::PER_METRE)
}

/// A simple feature on the surface plane, as near to a height in metres as its record allows.
pub(crate) fn simple(kind: SimpleKind, place: Xy, height: f64, variant: u8) -> Simple {
    let size = (height / size_step(kind) + 0.5) as u8;
    Simple { kind, position: place.at(Height(0)), size, variant }
}

/// The variant byte of a building whose ridge has this bearing.
pub(crate) fn heading_variant(turns: f64) -> u8 {
    libm::round(turns * 256.0) as i32 as u8
}

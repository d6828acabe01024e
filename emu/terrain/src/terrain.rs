//! The terrain map (report §5.1.1.1), made a square at a time.

use simnet83_abi::disk::Sector;
use simnet83_abi::terrain::Hill;
use simnet83_abi::units::{Fine, Height, Square};

use crate::generate::Generator;
use crate::hill::ground;
use crate::placed::Placed;
use crate::{Error, Specification, background};

/// The whole playing area. It keeps only what was placed by hand; a square is generated when
/// asked for, and is the same whatever was asked before.
#[derive(Clone, Debug)]
pub struct Terrain {
    generator: Generator,
    placed: Placed,
}

impl Terrain {
    /// Checks a specification, and that every square with a hand-placed feature fits its slot.
    pub fn new(specification: &Specification) -> Result<Self, Error> {
        let generator = Generator::new(specification).map_err(Error::Setting)?;
        let terrain = Self { generator, placed: Placed::new(&specification.features)? };
        for square in terrain.placed.squares() {
            terrain.square(square)?;
        }
        Ok(terrain)
    }

    /// A square's feature list, for [`Features`](simnet83_abi::terrain::Features) to read.
    pub fn square(&self, square: Square) -> Result<Vec<u8>, Error> {
        on_map(square)?;
        self.generator.fill(square, &self.placed).into_list(square)
    }

    /// The feature list of the hills that make the skyline beyond the patch with this south-west
    /// square (§5.1.2.1).
    pub fn background(&self, south_west: Square) -> Result<Vec<u8>, Error> {
        on_map(south_west)?;
        Ok(background::list(south_west, |middle, reach| self.hills_around(middle, reach)))
    }

    /// The height of the highest hill at a place, or zero. Rivers and trenches are not counted.
    /// A place off the playing area is taken at the nearest edge.
    pub fn ground_height(&self, x: Fine, y: Fine) -> Height {
        let [x, y] = [x, y].map(|coordinate| coordinate.clamp(Fine(0), Fine::MAX));
        let square = Square::containing(x.grid(), y.grid());
        let generated = self.generator.hills_around(square, 1, &self.placed);
        ground(&generated, x, y).max(ground(&self.placed.in_square(square).hills, x, y))
    }

    /// The hills whose summits are within `reach` squares of one.
    fn hills_around(&self, middle: Square, reach: u8) -> Vec<Hill> {
        let mut hills = self.generator.hills_around(middle, reach, &self.placed);
        hills.extend(self.placed.hills_around(middle, reach));
        hills
    }
}

fn on_map(square: Square) -> Result<(), Error> {
    Sector::of_square(square).map(drop).ok_or(Error::NoSuchSquare(square))
}

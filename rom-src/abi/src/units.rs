//! The units of the playing area (report §5.1.4.1). X runs east, Y north and Z up.

use core::ops::{Add, Neg, Sub};

/// The side of the playing area, in metres.
pub const PLAYING_AREA_METRES: u32 = 100_000;

/// Squares along one side of the playing area.
pub const SQUARES_ACROSS: u8 = 100;

/// A distance from the south-west corner on the report's grid: 100 km / 65,536, about 1.5 m.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub u16);

/// A [`Grid`] coordinate with eight more bits, about 6 mm, for the eye and for vehicles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fine(pub i32);

/// A height above the surface plane, in sixteenths of a metre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Height(pub i16);

/// An angle in 65,536ths of a turn. Bearings run clockwise from north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(pub u16);

/// One of the 1 km squares, counted from the south-west corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Kilometres east.
    pub column: u8,
    /// Kilometres north.
    pub row: u8,
}

impl Grid {
    /// The same place with a zero fraction.
    pub const fn fine(self) -> Fine {
        Fine((self.0 as i32) << Fine::FRACTION_BITS)
    }

    /// The column or row of the square that holds this coordinate.
    pub const fn kilometre(self) -> u8 {
        ((self.0 as u32 * SQUARES_ACROSS as u32) >> 16) as u8
    }

    /// The first grid point of a column or row of squares, which must be on the playing area.
    pub const fn first_of_kilometre(kilometre: u8) -> Self {
        Self(((kilometre as u32) << 16).div_ceil(SQUARES_ACROSS as u32) as u16)
    }
}

impl Fine {
    /// Bits below the grid.
    pub const FRACTION_BITS: u32 = 8;
    /// The last coordinate on the playing area.
    pub const MAX: Self = Self((1 << 24) - 1);

    /// The grid point at or before this coordinate.
    pub const fn grid(self) -> Grid {
        Grid((self.0 >> Self::FRACTION_BITS) as u16)
    }
}

impl Height {
    /// Steps in a metre.
    pub const PER_METRE: i16 = 16;
}

impl Angle {
    /// The nearest angle to a whole number of degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self(((degrees.rem_euclid(360) * 65_536 + 180) / 360) as u16)
    }

    /// The angle between minus and plus half a turn.
    pub const fn signed(self) -> i16 {
        self.0 as i16
    }
}

impl Add for Angle {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Square {
    /// The square that holds a grid point.
    pub const fn containing(x: Grid, y: Grid) -> Self {
        Self { column: x.kilometre(), row: y.kilometre() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kilometre_starts_where_the_last_ends() {
        for kilometre in 1..SQUARES_ACROSS {
            let first = Grid::first_of_kilometre(kilometre);
            assert_eq!(first.kilometre(), kilometre);
            assert_eq!(Grid(first.0 - 1).kilometre(), kilometre - 1);
        }
        assert_eq!(Grid(u16::MAX).kilometre(), SQUARES_ACROSS - 1);
    }

    #[test]
    fn angles_wrap_at_a_whole_turn() {
        assert_eq!(Angle::from_degrees(-90), Angle(0xC000));
        assert_eq!(Angle::from_degrees(270) + Angle::from_degrees(180), Angle(0x4000));
        assert_eq!(Angle::from_degrees(-45).signed(), -0x2000);
    }
}

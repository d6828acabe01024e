//! What the simulation asks of the terrain (report §5.2.2.3): what is in the tank's way, and what is
//! in a round's.

mod obstacles;
mod obstruction;
mod solid;

pub(crate) use obstacles::Lookout;
pub(crate) use obstruction::obstruction;

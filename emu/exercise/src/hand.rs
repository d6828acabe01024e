//! How a hand works the panels, whether for an exercise file or for a person.

use simnet83_abi::panel::{CENTRE, Control, VERNIER_STEPS};
use simnet83_machine::Time;

/// How long a hand stays on a button.
pub const PRESS: Time = Time::from_millis(100);
/// From one key to the next. A panel's line could carry them no faster.
pub const KEYSTROKE: Time = Time::from_millis(10);

/// The value of a handle at a share of its travel from -1 to 1, and that of its vernier.
pub fn handle_values(handle: Control, share: f64) -> (u8, u8) {
    let steps = if handle.vernier().is_some() { i32::from(VERNIER_STEPS) } else { 1 };
    let centre = i32::from(CENTRE) * steps;
    // Rounded about the centre, so that left and right mirror each other.
    let value = centre + (share.clamp(-1.0, 1.0) * f64::from(centre)).round() as i32;
    ((value / steps) as u8, (value % steps) as u8)
}

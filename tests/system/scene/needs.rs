//! What matters to the crew, told from a picture's shades.

use simnet83_abi::lists::shade::{self, HAZES};
use simnet83_exercise::View;

/// Some shades in some views.
pub(crate) struct Need {
    pub(crate) name: &'static str,
    pub(crate) views: &'static [View],
    pub(crate) shades: fn(u8) -> bool,
}

const DRIVER: &[View] = &[View::DriverLeft, View::DriverCenter, View::DriverRight];
const TURRET: &[View] =
    &[View::CommanderLeft, View::CommanderCenter, View::CommanderRight, View::Gunner];

/// The measure of a picture is the mean of the shares of these that it keeps.
pub(crate) const NEEDS: [Need; 5] = [
    Need { name: "driver's obstacles", views: DRIVER, shades: |shade| is_cover(shade, false) },
    Need { name: "driver's ground", views: DRIVER, shades: is_ground },
    Need { name: "turret's far cover", views: TURRET, shades: |shade| is_cover(shade, true) },
    Need { name: "turret's landmarks", views: TURRET, shades: is_landmark },
    Need { name: "turret's hills", views: TURRET, shades: is_hill },
];

/// What `selective` gives up for that.
pub(crate) const LUXURY: Need =
    Need { name: "driver's far cover", views: DRIVER, shades: |shade| is_cover(shade, true) };

/// A tree, bush or rock, beyond the first step of haze at 600 m or within it.
fn is_cover(shade: u8, far: bool) -> bool {
    (shade::LEAVES..shade::TUFT).contains(&shade)
        && (shade - shade::LEAVES).is_multiple_of(HAZES) != far
}

fn is_ground(shade: u8) -> bool {
    let materials = [shade::TUFT, shade::WATER, shade::DIRT, shade::ROAD];
    materials.iter().any(|&first| (first..first + HAZES).contains(&shade))
}

fn is_landmark(shade: u8) -> bool {
    (shade::WALL..shade::SILO_DARK + HAZES).contains(&shade)
}

fn is_hill(shade: u8) -> bool {
    (shade::HILL..shade::HILL + shade::HILL_TONES * shade::BANDS).contains(&shade)
}

/// The mean of a figure over [`NEEDS`].
pub(crate) fn mean(figure: impl Fn(&Need) -> f64) -> f64 {
    NEEDS.iter().map(figure).sum::<f64>() / NEEDS.len() as f64
}

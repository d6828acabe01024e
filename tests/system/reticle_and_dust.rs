//! What the station adds to the landscape, as it reaches the screens.

use simnet83_abi::lists::shade;
use simnet83_exercise::{Picture, View};

use crate::support::{PLAIN, run_frames};

/// The pixels with these shades, counted from the centre.
fn pixels(picture: &Picture, shades: std::ops::Range<u8>) -> Vec<[i32; 2]> {
    let all = (0..512).flat_map(|y| (0..512).map(move |x| (x, y)));
    let chosen = all.filter(|&(x, y)| shades.contains(&picture.at(x, y)));
    chosen.map(|(x, y)| [x as i32 - 256, y as i32 - 256]).collect()
}

#[test]
fn the_reticle_points_at_the_centre_of_the_gunsight_and_leaves_it_clear() {
    let session = run_frames(PLAIN, &[], 2);
    for view in View::ALL {
        let black = pixels(&session.picture(0, view).unwrap(), shade::BLACK..shade::BLACK + 1);
        assert_eq!(black.is_empty(), view != View::Gunner, "{view:?}");
        if view == View::Gunner {
            for end in [[10, 0], [-10, 0], [0, 10], [0, -10]] {
                assert!(black.contains(&end), "{end:?}");
            }
            assert!(black.iter().all(|&[x, y]| x.abs().max(y.abs()) >= 10));
            assert!(black.iter().all(|&[x, y]| black.contains(&[-x, y])));
            assert!(black.len() < 200, "{} pixels", black.len());
        }
    }
}

#[test]
fn dust_shows_behind_a_moving_tank_and_not_behind_a_standing_one() {
    let exercise = |throttle: u8| {
        format!(
            "{PLAIN}\n[[tank]]\nname = 'B'\ndisplays = false\nposition = [49985, 50100]\n\
             heading = 90\ncontrol = [{{ at = 0, throttle = {throttle} }}]"
        )
    };
    let [standing, moving] = [0, 1].map(|throttle| {
        run_frames(&exercise(throttle), &[], 25).picture(0, View::CommanderCenter).unwrap()
    });
    let dust = |picture| pixels(picture, shade::DUST..shade::DUST + shade::HAZES);
    assert!(dust(&standing).is_empty());
    let tracks = pixels(&moving, shade::TRACK..shade::TRACK + shade::HAZES);
    let middle = tracks.iter().map(|&[x, _]| x).sum::<i32>() / tracks.len() as i32;
    let dust = dust(&moving);
    assert!(dust.len() > 30 && dust.iter().all(|&[x, _]| x < middle), "{}", dust.len());
}

//! The sky and ground, against the angle of each pixel above the horizon.

use simnet83_abi::lists::{Band, Horizon};

use crate::rig::{Frame, SIDE, uniform};

const ONE: f64 = 32_767.0;

/// Every 0.1 of slope from 0.7 down, in shades from 1 up.
fn slope_under(shade: u8) -> f64 {
    0.8 - 0.1 * f64::from(shade)
}

fn bands() -> [Band; Horizon::BANDS] {
    std::array::from_fn(|index| {
        let shade = index as u8 + 1;
        let is_last = index + 1 == Horizon::BANDS;
        let slope = (slope_under(shade) * 16_384.0).round() as i16;
        Band::new(if is_last { Band::BOTTOMLESS } else { slope }, shade)
    })
}

fn horizon(pitch: f64, roll: f64, spread: i16, floor: i16) -> Horizon {
    let fraction = |part: f64| (part * ONE) as i16;
    Horizon {
        skyward: [roll.sin(), -roll.cos()].map(fraction),
        reach: (4096.0 * (roll.sin().abs() + roll.cos().abs())) as i16 + 32,
        pitch: [pitch.sin(), pitch.cos()].map(fraction),
        spread,
        floor,
    }
}

#[test]
fn each_pixel_takes_the_band_of_its_slope_at_any_pitch_and_roll() {
    let mut random = uniform(4);
    for spread in [18_919, 5778, 1717] {
        let attitudes = [(); 8].map(|()| [(random() - 0.5) * 1.8, (random() - 0.5) * 1.8]);
        let record = |[pitch, roll]: [f64; 2]| {
            vec![horizon(pitch, roll, spread, Band::BOTTOMLESS).words(&bands()).to_vec()]
        };
        let frame = Frame::draw(&attitudes.map(record));
        let focal = 256.0 * ONE / f64::from(spread);
        for (view, [pitch, roll]) in attitudes.into_iter().enumerate() {
            let shade_at = |offset: f64| {
                let angle = pitch + (offset / focal).atan();
                (1..16).find(|&shade| angle > slope_under(shade).atan()).unwrap_or(16)
            };
            for (pixel, shade) in frame.view(view).iter().enumerate() {
                let [x, y] = [pixel % SIDE, pixel / SIDE].map(|at| at as f64 - 255.5);
                let offset = x * roll.sin() - y * roll.cos();
                assert!(
                    (shade_at(offset + 1.0)..=shade_at(offset - 1.0)).contains(shade),
                    "({x}, {y}) is {shade} at pitch {pitch}, roll {roll} and spread {spread}"
                );
            }
        }
    }
}

#[test]
fn nothing_is_painted_below_the_floor() {
    let frame = Frame::draw(&[vec![horizon(0.0, 0.0, 18_919, -4096).words(&bands()).to_vec()]]);
    let painted_rows = frame.view(0).iter().filter(|&&shade| shade != 0).count() / SIDE;
    // A slope of a quarter is 110.85 pixels below the centre.
    assert_eq!(painted_rows, 256 + 111);
}

//! The colours of the landscape (report §3.2-3.3), laid out as [`shade`] says.

use simnet83_abi::lists::shade::{self, BANDS, COVERAGES, HAZES, HILL_TONES};

/// Red, green and blue.
type Colour = [u8; 3];

/// What everything fades to with distance.
const HAZE: Colour = [164, 186, 204];
/// Percentages of haze, from near to far.
const MATERIAL_HAZE: [u32; HAZES as usize] = [0, 11, 24, 42];
const LAND_HAZE: [u32; BANDS as usize] = [0, 5, 11, 18, 27, 37, 48, 60];

/// From the horizon up.
const SKY: [Colour; BANDS as usize] = [
    [214, 228, 240],
    [201, 220, 239],
    [187, 211, 238],
    [172, 201, 236],
    [157, 191, 234],
    [141, 180, 231],
    [125, 169, 228],
    [108, 157, 224],
];

/// From the eye out.
const GROUND: [Colour; BANDS as usize] = [
    [116, 164, 66],
    [118, 163, 71],
    [121, 162, 78],
    [124, 161, 87],
    [127, 160, 99],
    [131, 161, 114],
    [138, 164, 137],
    [148, 171, 168],
];

/// Blaze, flame, ember and smoke.
const FIRE: [Colour; 4] = [[255, 252, 226], [255, 190, 48], [250, 84, 28], [58, 54, 52]];

const HILLS: [Colour; HILL_TONES as usize] = [[100, 149, 62], [125, 156, 70], [85, 134, 64]];

const BANK: Colour = [112, 88, 60];

const MATERIALS: [(u8, Colour); shade::MATERIALS.len()] = [
    (shade::LEAVES, [66, 116, 46]),
    (shade::LEAVES_DARK, [42, 88, 42]),
    (shade::NEEDLES, [26, 62, 38]),
    (shade::TRUNK, [84, 60, 40]),
    (shade::BUSH, [60, 100, 44]),
    (shade::BUSH_DARK, [44, 82, 40]),
    (shade::ROCK, [150, 128, 102]),
    (shade::ROCK_DARK, [108, 90, 74]),
    (shade::TUFT, [70, 112, 46]),
    (shade::WALL, [228, 216, 190]),
    (shade::WALL_DARK, [178, 166, 146]),
    (shade::ROOF, [174, 78, 54]),
    (shade::ROOF_DARK, [130, 58, 44]),
    (shade::SILO_LIGHT, [218, 216, 208]),
    (shade::SILO, [180, 180, 178]),
    (shade::SILO_DARK, [136, 140, 146]),
    (shade::TANK_LIGHT, [112, 114, 66]),
    (shade::TANK, [84, 88, 50]),
    (shade::TANK_DARK, [62, 66, 40]),
    (shade::TRACK, [38, 36, 32]),
    (shade::DIRT_BY_GRASS, BANK),
    (shade::DIRT_BY_WATER, BANK),
    (shade::DIRT_BY_DIRT, BANK),
    (shade::DIRT_BY_ROAD, BANK),
    (shade::GRASS, [150, 174, 78]),
    (shade::WATER, [62, 116, 176]),
    (shade::DIRT, [156, 126, 84]),
    (shade::ROAD, [124, 122, 120]),
    (shade::CLOUD, [250, 250, 252]),
    (shade::CLOUD_DARK, [212, 218, 230]),
    (shade::FOREST, [40, 84, 44]),
    (shade::FENCE, [118, 90, 60]),
    (shade::FENCE_STONE, [146, 144, 134]),
    (shade::HEDGE, [48, 92, 46]),
    (shade::DUST, [196, 178, 142]),
];

/// Every view's colour table: 10 bits a gun, red lowest.
pub(crate) static COLOUR_TABLE: [u32; 256] = {
    let mut table = [0; 256];
    fill(&mut table, shade::BLAZE, &FIRE);
    fill(&mut table, shade::SKY, &SKY);
    fill(&mut table, shade::GROUND, &GROUND);
    let mut tone = 0;
    while tone < HILL_TONES {
        fill(&mut table, shade::HILL + tone * BANDS, &faded(HILLS[tone as usize], LAND_HAZE));
        tone += 1;
    }
    let mut index = 0;
    while index < MATERIALS.len() {
        let (first, colour) = MATERIALS[index];
        fill(&mut table, first, &faded(colour, MATERIAL_HAZE));
        index += 1;
    }
    let mut blend = 0;
    while blend < shade::BACKDROPS.len() * COVERAGES.len() {
        let backdrop = table[shade::BACKDROPS[blend / COVERAGES.len()] as usize];
        let tank = table[shade::TANK_DARK as usize + 1];
        table[shade::BLEND as usize + blend] =
            mix(backdrop, tank, COVERAGES[blend % COVERAGES.len()]);
        blend += 1;
    }
    table
};

/// For each shade, the first blend of the backdrop that is most like it.
pub(crate) static FIRST_BLENDS: [u8; 256] = {
    let mut firsts = [0; 256];
    let mut index = 0;
    while index < firsts.len() {
        let (mut backdrop, mut least) = (0, u32::MAX);
        while backdrop < shade::BACKDROPS.len() {
            let colour = COLOUR_TABLE[shade::BACKDROPS[backdrop] as usize];
            let unlike = unlikeness(COLOUR_TABLE[index], colour);
            if unlike < least {
                (firsts[index], least) =
                    (shade::BLEND + (backdrop * COVERAGES.len()) as u8, unlike);
            }
            backdrop += 1;
        }
        index += 1;
    }
    firsts
};

const fn guns(colour: u32) -> [u32; 3] {
    [colour & 0x3FF, colour >> 10 & 0x3FF, colour >> 20]
}

const fn mix(backdrop: u32, tank: u32, eighths: u8) -> u32 {
    let (mut mixed, mut gun) = (0, 0);
    while gun < 3 {
        let sum = guns(backdrop)[gun] * (8 - eighths as u32) + guns(tank)[gun] * eighths as u32;
        mixed |= (sum / 8) << (10 * gun);
        gun += 1;
    }
    mixed
}

/// The squared distance between two colours, with green counting double as it does to the eye.
const fn unlikeness(one: u32, other: u32) -> u32 {
    let ([r, g, b], [s, h, c]) = (guns(one), guns(other));
    r.abs_diff(s).pow(2) + 2 * g.abs_diff(h).pow(2) + b.abs_diff(c).pow(2)
}

const fn faded<const N: usize>(colour: Colour, percentages: [u32; N]) -> [Colour; N] {
    let mut steps = [colour; N];
    let mut index = 0;
    while index < 3 * N {
        let (step, gun) = (index / 3, index % 3);
        let haze = percentages[step];
        steps[step][gun] =
            ((colour[gun] as u32 * (100 - haze) + HAZE[gun] as u32 * haze) / 100) as u8;
        index += 1;
    }
    steps
}

const fn fill(table: &mut [u32; 256], first: u8, colours: &[Colour]) {
    const fn ten_bits(gun: u8) -> u32 {
        (gun as u32) << 2 | gun as u32 >> 6
    }
    let mut index = 0;
    while index < colours.len() {
        let [red, green, blue] = colours[index];
        table[first as usize + index] =
            ten_bits(red) | ten_bits(green) << 10 | ten_bits(blue) << 20;
        index += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_material_has_a_colour_at_every_haze() {
        for &(name, first) in shade::MATERIALS {
            let shades = &COLOUR_TABLE[first.into()..][..HAZES.into()];
            assert!(!shades.contains(&0), "{name}");
        }
    }
}

// The graded sky and ground (report §3.2): overlays parallel to the horizon that cover the view.
//
// An offset is a distance from the picture's centre, square to the horizon and towards the sky.

import "streams.mc";

const BAND_WORDS = 10;
const HALF_WIDTH = HALF_VIEW + (2 << SUBPIXEL_BITS);
// The cosine of 24°. At a greater roll, upright sides would reach past the guard band.
const NEARLY_UPRIGHT = cos(65536 / 15);

inline fn place_bands(floor) {
    list_offset += BANDS_WORDS;
    let (sky_x, sky_y) = read();
    let (sine, cosine) = read();
    let (reach, spread) = read();
    let spread_sine = part_of(sine, spread);
    let spread_cosine = part_of(cosine, spread);
    let along_x = -part_of(reach, sky_y);
    let along_y = part_of(reach, sky_x);
    sky_x >>= 1;
    sky_y >>= 1;
    if sky_y < -NEARLY_UPRIGHT {
        // With upright sides, a band has no corner beside the view, whose rows would be wasted.
        sky_y = -(recip(~sky_y << 1) << 1);
        along_x = HALF_WIDTH;
        along_y = -share_of(share_of(HALF_WIDTH, sky_x), sky_y);
        sky_x = 0;
    }
    let from = reach;
    repeat BANDS_COUNT {
        let (slope, colour) = read();
        slope = max(slope, floor);
        let to = -reach;
        if slope != BOTTOMLESS {
            to = max(to, band_offset(slope, sine, cosine, spread_sine, spread_cosine));
        }
        if to > from - (1 << SUBPIXEL_BITS) {
            continue;
        }
        if placed_room < BAND_WORDS - FIGURE_WORDS {
            end_placed_bank(~END_BANK);
        }
        placed_room -= BAND_WORDS;
        write(~OVERLAY, BANDS_RANGE);
        write(colour, 4);
        write_boundary(share_of(from, sky_x), share_of(from, sky_y), along_x, along_y);
        write_boundary(share_of(to, sky_x), share_of(to, sky_y), -along_x, -along_y);
        from = to;
    }
}

// The tangent of a difference of angles, over the spread. It saturates beyond the picture.
inline fn band_offset(slope, sine, cosine, spread_sine, spread_cosine) {
    acc = slope * spread_sine;
    acc += spread_cosine * UNIT;
    if high() <= 0 {
        acc = (0, UNIT);
    }
    let magnitude = acc_bits();
    let inverse = recip(scaled(magnitude - 15));
    acc = slope * cosine;
    acc -= sine * UNIT;
    acc = scaled(magnitude - 13) * inverse;
    return scaled(14);
}

inline fn write_boundary(x, y, along_x, along_y) {
    write(x - along_x, y - along_y);
    write(HALF_VIEW, 0);
    write(x + along_x, y + along_y);
    write(HALF_VIEW, 0);
}

inline fn share_of(length, share) {
    acc = length * share;
    return scaled(UNIT_BITS);
}

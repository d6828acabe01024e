// Step 5 for trees, rocks and the like, which are most of the entries.
//
// Their clip coordinates are 32 bits wide, in 32,768ths of a grid step. In that unit, a feature
// whose size equals the high half of its W stands 10.5 pixels high.

const SIZE_MASK = (1 << SIZE_BITS) - 1;
const DETAIL_SHIFT = 14;
// The tallest icon, in the MA1024's measure, by a shape's top two bits.
table tallest_icon[detail: 4] = 2048 >> detail;
const TALLEST_BUILDING_ICON = 1024;

// An eighth of a metre, in 256ths of a grid step.
const SIZE_STEP = 21;
// How far a template reaches from its centre, as a share of its height. Later shapes take the last.
table feature_radius[shape: SHAPE_TEXTURE_POINT + 2] =
    UNIT * (if shape < SHAPE_BUSH { 55 } else { if shape <= SHAPE_TEXTURE_POINT { 90 } else { 125 } }) / 100;
// A sixteenth of a metre in units of range, times 65,536.
const HEIGHT_TO_RANGE = 10737;

table heading_sine[i: BUILDING_HEADINGS * 3 / 2] = sin(i * 32768 / BUILDING_HEADINGS);

// The order of the statements keeps the multiplier busy across the branches: a row's products are
// spread among the tests, and each icon is written while the next feature's W is summed. The
// expander drops what is above or below the view.
fn place_features(count) {
    let w_high = view[W_ROW + EYE_HIGH];
    let w_low = view[W_ROW + EYE_LOW];
    let we = view[W_ROW + EAST];
    let wn = view[W_ROW + NORTH];
    let wh = view[W_ROW + PER_HEIGHT];
    let x_high = view[X_ROW + EYE_HIGH];
    let x_low = view[X_ROW + EYE_LOW];
    let xe = view[X_ROW + EAST];
    let xn = view[X_ROW + NORTH];
    let xh = view[X_ROW + PER_HEIGHT];
    let depth_shift = view[DEPTH_SHIFT];
    // The icon in hand, whose range is in the accumulator. It is drawn if that is under its reach:
    // range rather than depth decides, so that nothing comes and goes as the view turns.
    let reach = 0;
    let tall = 0;
    let icon = 0;
    let x = 0;
    let y = 0;
    repeat count {
        let range = scaled(13);
        let (east, north) = read();
        let (height, look) = read();
        acc = (w_high, w_low);
        acc += we * east;
        let size = 0;
        let magnitude = 0;
        if below(range, reach) {
            write_icon(tall, icon, x, y, range);
            acc += wn * north;
            acc += wh * height;
            size = look & SIZE_MASK;
            magnitude = acc_bits();
        } else {
            acc += wn * north;
            acc += wh * height;
            size = look & SIZE_MASK;
            magnitude = acc_bits();
        }
        let finest = plus(magnitude, -15);
        let depth = scaled(depth_shift);
        if depth <= 0 {
            reach = 0;
            if high() + (size >> 4) >= -2 {
                place_large(east, north, height, look, size);
            }
            continue;
        }
        let inverse = recip(scaled(finest));
        let shift = plus(magnitude, -14);
        let y_high = view[Y_ROW + EYE_HIGH];
        let y_low = view[Y_ROW + EYE_LOW];
        acc = (x_high, x_low);
        acc += xe * east;
        acc += xn * north;
        keep_placed_room();

        acc += xh * height;
        x = scaled(shift);
        acc = size * inverse;
        tall = scaled(shift);
        acc = x * inverse;
        x = scaled(15);
        acc = (y_high, y_low);
        acc += view[Y_ROW + EAST] * east;
        let yn = view[Y_ROW + NORTH];
        let yh = view[Y_ROW + PER_HEIGHT];
        if tall > tallest_icon[look >>> DETAIL_SHIFT] {
            if look >= 0 || tall > TALLEST_BUILDING_ICON {
                reach = 0;
                if may_reach_the_view(x, tall) {
                    place_large(east, north, height, look, size);
                }
                continue;
            }
            look = building_icon(east, north, look, size);
            acc = (y_high, y_low);
            acc += view[Y_ROW + EAST] * east;
        }
        acc += yn * north;
        acc += yh * height;
        // Zero, from memory, as the ALU is busy.
        reach = plus(0, 0);
        let reach_per_size = view[REACH_PER_SIZE];
        if !below(x + ICON_OUTSIDE, 2 * ICON_OUTSIDE) {
            continue;
        }

        y = scaled(shift);
        acc = size * reach_per_size;
        reach = scaled(4);
        acc = y * inverse;
        y = scaled(15);
        acc = depth * view[SECANT_SLOPE];
        let per_off_axis = scaled(14);
        acc = x * x;
        acc += y * y;
        let off_axis = scaled(13);
        acc = depth * view[SECANT];
        acc += off_axis * per_off_axis;
        icon = look;
    }
    let range = scaled(13);
    if below(range, reach) {
        write_icon(tall, icon, x, y, range);
    }
    keep_placed_room();
}

// A looser test than `farthest_seen`, from what an icon needs anyway. `tall` may have saturated.
inline fn may_reach_the_view(x, tall) {
    return abs(x) - (tall >> 3) - (tall >> 5) <= HALF_VIEW || tall == 32767;
}

inline fn write_icon(tall, look, x, y, range) {
    write(tall, look);
    write(x, y);
    write(range, 0);
    placed_room -= 3;
}

inline fn find(row, east, north, height) {
    acc = (view[row + EYE_HIGH], view[row + EYE_LOW]);
    acc += view[row + EAST] * east;
    acc += view[row + NORTH] * north;
    acc += view[row + PER_HEIGHT] * height;
}

// A building of a few pixels is still an icon, of the width that it has from here.
inline fn building_icon(east, north, look, size) {
    let dx = (east << 2) - view[EYE_EAST];
    let dy = (north << 2) - view[EYE_NORTH];
    let heading = (look >>> SIZE_BITS) & (BUILDING_HEADINGS - 1);
    let sine = heading_sine[heading];
    let cosine = heading_sine[heading + BUILDING_HEADINGS / 2];
    acc = dx * sine;
    acc += dy * cosine;
    let along = abs(high());
    acc = dx * cosine;
    acc -= dy * sine;
    let across = abs(high());
    if across > along >> 1 {
        look = size + (BROADSIDE << SIZE_BITS);
    } else if across < (along >> 3) + (along >> 4) {
        look = size + (END_ON << SIZE_BITS);
    }
    return look;
}

fn place_large(east, north, height, look, size) {
    keep_placed_room();
    find(W_ROW, east, north, height);
    let shift = max(acc_bits() - 14, bits(size) - 1);
    let w = scaled(shift);
    let shape = look >>> SIZE_BITS;
    acc = size * SIZE_STEP;
    size = low();
    acc = size * feature_radius[min(shape, len(feature_radius) - 1)];
    let radius = scaled(shift + 7);
    find(X_ROW, east, north, height);
    let x = scaled(shift);
    find(Y_ROW, east, north, height);
    let y = scaled(shift);
    let farthest = farthest_seen(w, radius);
    let extent = extent_of(x, y);
    if extent > farthest {
        return;
    }
    let clip = add_clip_flag(0, extent, w, radius);

    // To its foot: the middle of a tall tree is farther off than a bush just behind its trunk.
    write(~FEATURE, range_to(east, north, height - (look & SIZE_MASK)));
    write(shape, clip);
    if shape < SHAPE_SILO {
        acc = view[ACROSS_EAST] * size;
        east = scaled(15);
        acc = view[ACROSS_NORTH] * size;
        north = scaled(15);
    } else {
        let heading = shape & (BUILDING_HEADINGS - 1);
        acc = heading_sine[heading + BUILDING_HEADINGS / 2] * size;
        east = scaled(UNIT_BITS);
        acc = heading_sine[heading] * size;
        north = -scaled(UNIT_BITS);
    }
    write_upright(x, y, w, east, north, size, shift + 8);
}

inline fn range_to(east, north, height) {
    let dx = (east << 2) - view[EYE_EAST];
    let dy = (north << 2) - view[EYE_NORTH];
    acc = (height - view[EYE_HEIGHT]) * HEIGHT_TO_RANGE;
    let dz = high();
    acc = dx * dx;
    acc += dy * dy;
    acc += dz * dz;
    let shift = (acc_bits() - 14) & -2;
    let square = scaled(shift);
    acc = square * rsqrt(square);
    return scaled(21 - (shift >> 1));
}

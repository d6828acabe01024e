// Step 5 for trees, rocks and the like, which are most of the entries.
//
// Their clip coordinates are 32 bits wide, in 32,768ths of a grid step. In that unit, a feature
// whose size equals the high half of its W stands 10.5 pixels high.

const SIZE_MASK = (1 << SIZE_BITS) - 1;
const DETAIL_SHIFT = 14;
// An icon is dropped if its X is this much greater than its W: a 32nd or a 64th of the half view.
const ICON_MARGIN = 512;

// An eighth of a metre, in 256ths of a grid step.
const SIZE_STEP = 21;
// No template of a feature reaches farther from its centre than 1.25 times its height.
const FEATURE_RADIUS = UNIT * 5 / 4;
// A sixteenth of a metre in units of range, times 65,536.
const HEIGHT_TO_RANGE = 10737;

table heading_sine[i: BUILDING_HEADINGS * 3 / 2] = sin(i * 32768 / BUILDING_HEADINGS);

fn place_features(count) {
    let w_high = view[W_ROW + EYE_HIGH];
    let w_low = view[W_ROW + EYE_LOW];
    let we = view[W_ROW + EAST];
    let wn = view[W_ROW + NORTH];
    let wh = view[W_ROW + PER_HEIGHT];
    repeat count {
        let (east, north) = read();
        let (height, look) = read();
        acc = (w_high, w_low);
        acc += we * east;
        acc += wn * north;
        acc += wh * height;
        let size = look & SIZE_MASK;
        let least = size << (look >>> DETAIL_SHIFT);
        if high() >= least {
            place_icon(east, north, height, look, size);
        } else if high() + (size >> 4) >= -2 {
            place_near(east, north, height, look, size);
        }
    }
}

inline fn find(row, east, north, height) {
    acc = (view[row + EYE_HIGH], view[row + EYE_LOW]);
    acc += view[row + EAST] * east;
    acc += view[row + NORTH] * north;
    acc += view[row + PER_HEIGHT] * height;
}

// Takes W in the accumulator. The expander drops what is above or below the view.
inline fn place_icon(east, north, height, look, size) {
    let shift = acc_bits() - 14;
    let w = scaled(shift);
    let depth = scaled(view[DEPTH_SHIFT]);
    find(X_ROW, east, north, height);
    let inverse = recip(w << 1);
    let edge = w + ICON_MARGIN;
    let x = scaled(shift);
    find(Y_ROW, east, north, height);
    if !below(x + edge, edge << 1) {
        return;
    }
    let y = scaled(shift);
    acc = x * inverse;
    x = scaled(15);
    acc = y * inverse;
    y = scaled(15);
    acc = x * x;
    acc += y * y;
    let off_axis = scaled(11);
    acc = size * inverse;
    write(scaled(shift), look);
    acc = off_axis * view[SECANT_SLOPE];
    write(x, y);
    let secant = high() + view[SECANT];
    acc = size * view[REACH_PER_SIZE];
    let reach = scaled(4);
    acc = depth * secant;
    let range = scaled(13);
    write(range, 0);
    // Judged by range rather than depth, so that nothing comes and goes as the view turns.
    if range > reach {
        resume_placed();
        return;
    }
    placed_room -= 3;
    if placed_room < 0 {
        end_placed_bank(~END_BANK);
    }
}

// Takes W in the accumulator. A building of a few pixels is still an icon, of the width that it has
// from here.
fn place_near(east, north, height, look, size) {
    if look >= 0 || high() < size << 1 {
        place_large(east, north, height, look, size);
        return;
    }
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
    find(W_ROW, east, north, height);
    place_icon(east, north, height, look, size);
}

// Takes W in the accumulator.
inline fn place_large(east, north, height, look, size) {
    let shift = max(acc_bits() - 14, bits(size) - 1);
    let w = scaled(shift);
    find(X_ROW, east, north, height);
    let x = scaled(shift);
    find(Y_ROW, east, north, height);
    let y = scaled(shift);
    acc = size * SIZE_STEP;
    size = low();
    acc = size * FEATURE_RADIUS;
    let clip = reach(x, y, w, scaled(shift + 7));
    if clip == UNSEEN {
        return;
    }

    let shape = look >>> SIZE_BITS;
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
    if placed_room < 0 {
        end_placed_bank(~END_BANK);
    }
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

// Step 5: from the 68000's display lists to places in a view.

import "streams.mc";
import "bands.mc";
import "place_features.mc";
import "project.mc";

reg list_bank, list_offset, placed_bank;
// Counts down to PLACED_FULL, as that needs no comparison.
reg placed_room;
reg way_east, way_north;

// The view's record, less its first word. It has a row for each of X, Y and W.
const VIEW_WORDS = 16;
var view[2 * VIEW_WORDS];
const X_ROW = 0;
const Y_ROW = 6;
const W_ROW = 12;
const EAST = 0;
const NORTH = 1;
const UP = 2;
const PER_HEIGHT = 3;
const EYE_HIGH = 4;
const EYE_LOW = 5;
const DEPTH_SHIFT = 18;
const REACH_PER_SIZE = 19;
const SECANT = 20;
const SECANT_SLOPE = 21;
const EYE_EAST = 22;
const EYE_NORTH = 23;
const EYE_HEIGHT = 24;
const EYE_FRACTIONS = 25;
const ACROSS_EAST = 26;
const ACROSS_NORTH = 27;
const EYE_ON_GRID = 28;
const DATUM_ABOVE_EYE = 30;

// A bank always keeps room for a figure and an ending.
const FIGURE_WORDS = 8;
const PLACED_FULL = BANK_WORDS - FIGURE_WORDS - 1;

// A bank of features that all turn out large grows fourfold, and may start in a part-full bank.
const PLACED_RESERVE = 5;
const BANK_BITS = 10;

// Once this bank is back, a bank of the list can be placed without waiting for the expander.
inline fn reserve_bank() {
    let reserve = placed_bank + PLACED_RESERVE;
    if reserve >= PLACED_END {
        reserve -= PLACED_END - PLACED_FIRST;
    }
    return reserve;
}

inline fn read_kept(at) {
    read_from(KEPT_FIRST + (at >> BANK_BITS), at & (BANK_WORDS - 1));
}

inline fn recall_uprights(count) {
    let (_, at) = read();
    let (eye_east, eye_north) = read();
    let (eye_up, _) = read();
    read_kept(at);
    while count > 0 {
        count -= 1;
        let (op, range) = read();
        let (template, tint) = read();
        let (east, north) = read();
        let (up, radius) = read();
        place_figure(op, range, template, tint, east - eye_east, north - eye_north, up - eye_up, radius);
        keep_placed_room();
    }
}

inline fn keep_features(count) {
    let (_, at) = read();
    write_to(KEPT_FIRST + (at >> BANK_BITS), at & (BANK_WORDS - 1));
    repeat count {
        let (east, north) = read();
        let (height, look) = read();
        write(east, north);
        write(height, look);
    }
    resume_placed();
}

// Works until the end of a bank or of a view, or until other work should come first.
fn place_bank() {
    read_from(list_bank, list_offset);
    resume_placed();
    loop {
        let (op, low) = read();
        match op {
            OP_FEATURES | OP_RECALL | OP_RECALL_UPRIGHTS => {
                // A recall is as much work as a whole bank.
                if op != OP_FEATURES && (owns(paint_bank) != 0 || owns(reserve_bank()) == 0) {
                    return;
                }
                if op == OP_RECALL_UPRIGHTS {
                    list_offset += 4;
                    recall_uprights(low);
                } else {
                    if op == OP_RECALL {
                        list_offset += 2;
                        let (_, at) = read();
                        read_kept(at);
                    } else {
                        list_offset += 1 + (low << 1);
                    }
                    place_features(low);
                }
                if owns(reserve_bank()) == 0 {
                    return;
                }
                read_from(list_bank, list_offset);
            }
            OP_KEEP => {
                list_offset += 2 + (low << 1);
                keep_features(low);
            }
            OP_UPRIGHT | OP_FIGURE => {
                list_offset += if op == OP_UPRIGHT { 6 } else { 10 };
                let (template, tint) = read();
                let (east, north) = read();
                let (up, radius) = read();
                place_figure(op, low, template, tint, east, north, up, radius);
            }
            OP_POLYGON | OP_MAP_POLYGON => {
                place_polygon(low, op - OP_POLYGON);
            }
            OP_OVERLAY => {
                pass_overlay(low);
            }
            OP_BANDS => {
                place_bands(low);
            }
            OP_BLEND => {
                list_offset += 1;
                write(~BLEND, low);
                placed_room -= 1;
            }
            OP_VIEW => {
                list_offset += 1 + VIEW_WORDS;
                begin_view(low);
            }
            OP_END_VIEW => {
                list_offset += 1;
                end_placed_bank(~END_VIEW);
                return;
            }
            OP_END_FRAME => {
                mark(MARK_STEP_DONE, 5);
                end_placed_bank(~END_FRAME);
                break;
            }
            OP_END_BANK => {
                break;
            }
            _ => {
                halt(BAD_RECORD);
            }
        }
        keep_placed_room();
    }
    give(list_bank, HOST);
    list_bank = bank_after(list_bank, LISTS_FIRST, LISTS_END);
    list_offset = 0;
}

// Goes on after the last whole record, which also takes back one that was begun.
inline fn resume_placed() {
    write_to(placed_bank, PLACED_FULL - placed_room);
}

inline fn keep_placed_room() {
    if placed_room < 0 {
        end_placed_bank(~END_BANK);
    }
}

fn end_placed_bank(ending) {
    write(ending, 0);
    give(placed_bank, EXPANDER);
    placed_bank = bank_after(placed_bank, PLACED_FIRST, PLACED_END);
    placed_room = PLACED_FULL;
    write_to(placed_bank, 0);
}

inline fn begin_view(number) {
    write(~BEGIN_VIEW, number);
    placed_room -= 1;
    let at = 0;
    repeat VIEW_WORDS {
        let (first, second) = read();
        view[at] = first;
        view[at + 1] = second;
        at += 2;
    }
}

// Leaves one clip coordinate of a vector in the accumulator.
inline fn turn(row, east, north, up) {
    acc = view[row + EAST] * east;
    acc += view[row + NORTH] * north;
    acc += view[row + UP] * up;
}

inline fn extent_of(x, y) {
    return max(x ^ (x >> 15), y ^ (y >> 15));
}

// A sphere whose centre has a greater extent cannot be seen.
inline fn farthest_seen(w, radius) {
    return w + radius + (radius >> 2);
}

// For a sphere that may reach beyond the guard band.
inline fn add_clip_flag(tint, extent, w, radius) {
    if w - radius <= extent >> 1 {
        tint |= CLIP;
    }
    return tint;
}

// Reads the rest of the record.
fn place_figure(op, range, template, tint, east, north, up, radius) {
    // The finest scale that leaves room for the figure around its origin.
    turn(W_ROW, east, north, up);
    let least = plus(bits(radius), 16);
    let magnitude = acc_bits();
    let shift = plus(magnitude, -14);
    if magnitude < least {
        shift = least - 14;
    }
    let w = scaled(shift);
    acc = radius * 32767;
    radius = scaled(shift);
    turn(X_ROW, east, north, up);
    let x = scaled(shift);
    turn(Y_ROW, east, north, up);
    let y = scaled(shift);
    let farthest = farthest_seen(w, radius);
    let extent = extent_of(x, y);
    if extent > farthest {
        (_, _) = read();
        (_, _) = read();
        if op != OP_UPRIGHT {
            read_from(list_bank, list_offset);
        }
        return;
    }
    write(~FIGURE, range);
    tint = add_clip_flag(tint, extent, w, radius);
    write(template, tint);
    if op == OP_UPRIGHT {
        (east, north) = read();
        let (height, cap) = read();
        loop {
            write_upright(x, y, w, east, north, height, shift);
            if cap == 0 {
                return;
            }
            // A hill's wooded cap is a smaller hill with the same summit.
            keep_placed_room();
            write(~FIGURE, range - 1);
            write(cap, tint);
            cap = 0;
            let width = tint & 0x7F00;
            east = part_of(east, width);
            north = part_of(north, width);
            let lift = height;
            height = part_of(part_of(height, width), width);
            lift -= height;
            x += raised(X_ROW, lift, shift);
            y += raised(Y_ROW, lift, shift);
            w += raised(W_ROW, lift, shift);
        }
    } else {
        write_tilted(x, y, w, shift);
    }
}

inline fn part_of(length, fraction) {
    acc = length * fraction;
    return scaled(15);
}

inline fn raised(row, lift, shift) {
    acc = view[row + UP] * lift;
    return scaled(shift);
}

inline fn write_upright(x, y, w, east, north, height, shift) {
    write_upright_row(X_ROW, x, east, north, height, shift);
    write_upright_row(Y_ROW, y, east, north, height, shift);
    write_upright_row(W_ROW, w, east, north, height, shift);
    placed_room -= FIGURE_WORDS;
}

inline fn write_upright_row(row, origin, east, north, height, shift) {
    let per_east = view[row + EAST];
    let per_north = view[row + NORTH];
    acc = per_east * east;
    acc += per_north * north;
    write(origin, scaled(shift));
    acc = per_north * east;
    acc -= per_east * north;
    let per_y = scaled(shift);
    acc = view[row + UP] * height;
    write(per_y, scaled(shift));
}

inline fn write_tilted(x, y, w, shift) {
    let (right_east, right_north) = read();
    let (right_up, _) = read();
    let (ahead_east, ahead_north) = read();
    let (ahead_up, _) = read();
    let (top_east, top_north) = read();
    let (top_up, _) = read();
    let row = X_ROW;
    repeat 3 {
        turn(row, right_east, right_north, right_up);
        write(x, scaled(shift));
        turn(row, ahead_east, ahead_north, ahead_up);
        let per_y = scaled(shift);
        turn(row, top_east, top_north, top_up);
        write(per_y, scaled(shift));
        row += Y_ROW - X_ROW;
        x = y;
        y = w;
    }
    placed_room -= FIGURE_WORDS;
}

// Copies a polygon's head, and returns how many vertices follow.
fn begin_polygon(code, range) {
    let (colour, count) = read();
    if count < 3 || count > MAX_VERTICES {
        halt(BAD_RECORD);
    }
    let words = 2 + (count << 1);
    list_offset += words;
    if words > placed_room + FIGURE_WORDS {
        end_placed_bank(~END_BANK);
    }
    write(code, range);
    write(colour, count);
    return count;
}

// From the eye to a vertex on the map, in the finest unit in which that fits 15 bits.
inline fn way_from_eye(east, north, up, fractions, eye_east_fraction, eye_north_fraction) {
    acc = (view[DATUM_ABOVE_EYE], view[DATUM_ABOVE_EYE + 1]);
    acc += up * (1 << MAP_HEIGHT_SHIFT);
    east -= view[EYE_ON_GRID];
    north -= view[EYE_ON_GRID + 1];
    let steps = scaled(8);
    let extent = (east ^ (east >> 15)) | (north ^ (north >> 15)) | (steps ^ (steps >> 15));
    let shift = bits(extent + 2) - 6;
    up = scaled(shift);
    acc = east * 256;
    acc += ((fractions >>> 8) - eye_east_fraction) * 1;
    way_east = scaled(shift);
    acc = north * 256;
    acc += ((fractions & 0xFF) - eye_north_fraction) * 1;
    way_north = scaled(shift);
    return up;
}

fn place_polygon(range, is_on_map) {
    let count = begin_polygon(~POLYGON, range);
    let xe = view[X_ROW + EAST];
    let xn = view[X_ROW + NORTH];
    let xu = view[X_ROW + UP];
    let ye = view[Y_ROW + EAST];
    let yn = view[Y_ROW + NORTH];
    let yu = view[Y_ROW + UP];
    let we = view[W_ROW + EAST];
    let wn = view[W_ROW + NORTH];
    let wu = view[W_ROW + UP];
    // Each keeps its sign bit for as long as every vertex is beyond that edge of the view.
    let beyond_left = -1;
    let beyond_right = -1;
    let beyond_top = -1;
    let beyond_bottom = -1;
    let eye_east_fraction = view[EYE_FRACTIONS] >>> 8;
    let eye_north_fraction = view[EYE_FRACTIONS] & 0xFF;
    repeat count {
        let (east, north) = read();
        let (up, fractions) = read();
        if is_on_map != 0 {
            up = way_from_eye(east, north, up, fractions, eye_east_fraction, eye_north_fraction);
            east = way_east;
            north = way_north;
        }
        acc = we * east;
        acc += wn * north;
        acc += wu * up;
        let w = scaled(15);
        acc = xe * east;
        acc += xn * north;
        acc += xu * up;
        let x = scaled(15);
        acc = ye * east;
        acc += yn * north;
        acc += yu * up;
        let y = scaled(15);
        write(x, y);
        write(w, 0);
        beyond_left &= w + x;
        beyond_right &= w - x;
        beyond_top &= w + y;
        beyond_bottom &= w - y;
    }
    if (beyond_left | beyond_right | beyond_top | beyond_bottom) < 0 {
        resume_placed();
    } else {
        placed_room -= 2 + (count << 1);
    }
}

fn pass_overlay(range) {
    let count = begin_polygon(~OVERLAY, range);
    placed_room -= 2 + (count << 1);
    repeat count {
        let (x, y) = read();
        write(x, y);
        let (w, _) = read();
        write(w, 0);
    }
}

// Cuts a polygon to the guard band, the pyramid |X|, |Y| <= 2W, one plane at a time.
//
// The band is wider than the view, so most polygons need no cut, and what rounding does to a cut
// falls outside the picture. The pyramid's apex is the eye, so no near plane is needed.

const POLYGON_VERTICES = MAX_VERTICES + CLIP_VERTICES;
var unclipped[3 * POLYGON_VERTICES];
var spare[3 * POLYGON_VERTICES];

// Which of the two holds the polygon, and its vertices. One that rounding has dented could gain more
// than the expander left room for, so there is a limit.
reg clipped, clipped_count, clipped_limit;
// The sign bits tell if any vertex is past the left or top, and if all are inside the others.
reg past_left, past_top, inside_right, inside_bottom;

inline fn begin_unclipped() {
    past_left = 0;
    past_top = 0;
    inside_right = -1;
    inside_bottom = -1;
}

inline fn keep_unclipped(at, x, y, w) {
    unclipped[at] = x;
    unclipped[at + 1] = y;
    unclipped[at + 2] = w;
    let half_x = x >> 1;
    let half_y = y >> 1;
    past_left |= w + half_x;
    past_top |= w + half_y;
    inside_right &= half_x - w;
    inside_bottom &= half_y - w;
}

inline fn clip_to_guard_band(count) {
    clipped_limit = count + CLIP_VERTICES;
    clipped = unclipped;
    clipped_count = count;
    if past_left < 0 {
        cut(UNIT / 2, 0);
    }
    if inside_right >= 0 {
        cut(-UNIT / 2, 0);
    }
    if past_top < 0 {
        cut(0, UNIT / 2);
    }
    if inside_bottom >= 0 {
        cut(0, -UNIT / 2);
    }
    return clipped_count;
}

inline fn distance_inside(x, y, w, per_x, per_y) {
    acc = x * per_x;
    acc += y * per_y;
    acc += w * UNIT;
    return scaled(UNIT_BITS);
}

fn cut(per_x, per_y) {
    let count = clipped_count;
    if count < 3 {
        return;
    }
    let from = clipped;
    clipped = unclipped + spare - from;
    clipped_count = 0;
    let to = clipped;
    let last = from + count + (count << 1) - 3;
    let last_distance = distance_inside(ram[last], ram[last + 1], ram[last + 2], per_x, per_y);
    repeat count {
        let x = ram[from];
        let y = ram[from + 1];
        let w = ram[from + 2];
        let distance = distance_inside(x, y, w, per_x, per_y);
        if (distance ^ last_distance) < 0 && clipped_count < clipped_limit {
            // Always from the inside out, so that polygons which share an edge cut it alike.
            if distance >= 0 {
                cross(to, from, last, distance, last_distance);
            } else {
                cross(to, last, from, last_distance, distance);
            }
            to += 3;
            clipped_count += 1;
        }
        if distance >= 0 && clipped_count < clipped_limit {
            ram[to] = x;
            ram[to + 1] = y;
            ram[to + 2] = w;
            to += 3;
            clipped_count += 1;
        }
        last = from;
        last_distance = distance;
        from += 3;
    }
}

fn cross(to, inside, outside, inside_distance, outside_distance) {
    let span = inside_distance - outside_distance;
    let magnitude = bits(span);
    acc = inside_distance * recip((span << (16 - magnitude)) >>> 1);
    let share = scaled(magnitude - 1);
    let rest = UNIT - share;
    blend(to, inside, outside, rest, share, 0);
    blend(to, inside, outside, rest, share, 1);
    blend(to, inside, outside, rest, share, 2);
}

inline fn blend(to, inside, outside, rest, share, part) {
    acc = (0, UNIT / 2);
    acc += ram[inside + part] * rest;
    acc += ram[outside + part] * share;
    ram[to + part] = scaled(UNIT_BITS);
}

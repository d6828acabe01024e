// Cuts a polygon to the guard band, the pyramid |X|, |Y| <= 2W, one plane at a time.
//
// The band is wider than the view, so most polygons need no cut, and what rounding does to a cut
// falls outside the picture. The pyramid's apex is the eye, so no near plane is needed.

// Each plane adds one vertex to a convex polygon; the rest is for those that rounding has dented.
const POLYGON_VERTICES = MAX_VERTICES + 12;
var unclipped[3 * POLYGON_VERTICES];
var spare[3 * POLYGON_VERTICES];

// Which of the two holds the polygon, and its vertices.
reg clipped, clipped_count;

inline fn clip_to_guard_band(count) {
    // The sign bits tell if any vertex is past the left or top, and if all are inside the others.
    let past_left = 0;
    let past_top = 0;
    let inside_right = -1;
    let inside_bottom = -1;
    let at = 0;
    repeat count {
        let x = unclipped[at] >> 1;
        let y = unclipped[at + 1] >> 1;
        let w = unclipped[at + 2];
        past_left |= w + x;
        past_top |= w + y;
        inside_right &= x - w;
        inside_bottom &= y - w;
        at += 3;
    }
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

inline fn distance_inside(at, per_x, per_y) {
    acc = ram[at] * per_x;
    acc += ram[at + 1] * per_y;
    acc += ram[at + 2] * UNIT;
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
    let last_distance = distance_inside(last, per_x, per_y);
    repeat count {
        let distance = distance_inside(from, per_x, per_y);
        if (distance ^ last_distance) < 0 && clipped_count < POLYGON_VERTICES {
            // Always from the inside out, so that polygons which share an edge cut it alike.
            if distance >= 0 {
                cross(to, from, last, distance, last_distance);
            } else {
                cross(to, last, from, last_distance, distance);
            }
            to += 3;
            clipped_count += 1;
        }
        if distance >= 0 && clipped_count < POLYGON_VERTICES {
            ram[to] = ram[from];
            ram[to + 1] = ram[from + 1];
            ram[to + 2] = ram[from + 2];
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

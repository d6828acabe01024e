// Turns a projected polygon into edges and slopes. The rasterizer cannot divide.
//
// Rows are named here by the y of their centres, which ends in four ones. It counts from the foot of
// the view, so that its sign tells whether a row is in the picture.

import "shifts.mc";

// Added to a polygon's rows, to make them rows of image memory.
reg first_row;
// The polygon's highest vertex. They count from one.
reg top, top_y;

const ROW_CENTRE = (1 << SUBPIXEL_BITS) - 1;
const TOP_ROW = ROW_CENTRE - 2 * HALF_VIEW;
const BELOW_THE_VIEW = ROW_CENTRE;

// Walks down both sides from the top, always on the one that has ended, until they meet. The vertices
// run clockwise, so the right side is forwards. An edge that crosses no row's centre is passed over.
fn draw(count, colour) {
    let left_y = screen_y[top];
    let left_end = top_y | ROW_CENTRE;
    if left_end >= 0 {
        return;
    }
    let right_y = screen_y[top];
    if left_end < TOP_ROW {
        left_end = TOP_ROW;
    }
    let left_x = screen_x[top];
    let right_x = screen_x[top];
    write(colour | FILL, (left_end >> SUBPIXEL_BITS) + first_row);
    let right_end = left_end;
    let right = top;
    let left = vertex_before(top, count);
    loop {
        let end_y = screen_y[left];
        let head = right_end - left_end;
        let end_x = screen_x[left];
        if end_y <= left_end {
            left_y = screen_y[left];
            if left == right {
                return;
            }
            left_x = screen_x[left];
            left = vertex_before(left, count);
            continue;
        }
        let rise = end_y - left_y;
        let magnitude = bits(rise);
        let slope = aim_edge(left_x, left_y, end_x, left_end, rise, magnitude);
        let point = plus(magnitude, -1);
        left_y = screen_y[left];
        left_end = end_y | ROW_CENTRE;
        if left_end >= 0 {
            left_end = BELOW_THE_VIEW;
            if right_end >= 0 {
                write_edge(head, scaled(point), slope, point);
                return;
            }
        }
        left_x = screen_x[left];
        let x = scaled(point);
        let lead = left_end - right_end;
        if lead < 0 {
            write_edge(head + lead, x, slope, point);
            left = vertex_before(left, count);
            continue;
        }
        write(head, x);
        if left == right {
            write(slope, point);
            return;
        }
        write(slope, point);
        if right == count {
            right = 0;
        }

        // The right side takes ties.
        loop {
            end_y = screen_y[right + 1];
            right += 1;
            end_x = screen_x[right];
            if end_y <= right_end {
                right_y = screen_y[right];
                if right == left {
                    return;
                }
                right_x = screen_x[right];
                if right == count {
                    right = 0;
                }
                continue;
            }
            head = left_end - right_end;
            rise = end_y - right_y;
            magnitude = bits(rise);
            slope = aim_edge(right_x, right_y, end_x, right_end, rise, magnitude);
            point = plus(magnitude, -1);
            right_y = screen_y[right];
            right_end = end_y | ROW_CENTRE;
            if right_end >= 0 {
                right_end = BELOW_THE_VIEW;
                if left_end >= 0 {
                    write_edge(head + RIGHT_EDGE, scaled(point), slope, point);
                    return;
                }
            }
            right_x = screen_x[right];
            x = scaled(point);
            head += RIGHT_EDGE;
            lead = right_end - left_end;
            if lead > 0 {
                write_edge(head, x, slope, point);
                left = vertex_before(left, count);
                break;
            }
            write(head + lead, x);
            if right == left {
                write(slope, point);
                return;
            }
            write(slope, point);
            if right == count {
                right = 0;
            }
        }
    }
}

inline fn vertex_before(vertex, count) {
    let before = vertex - 1;
    if before == 0 {
        before = count;
    }
    return before;
}

// Returns an edge's slope, and leaves its x at `row` in the accumulator. The point of both is one
// place short of the rise's `magnitude`.
inline fn aim_edge(x, y, end_x, row, rise, magnitude) {
    acc = (end_x - x) * recip(rise << normalising[magnitude]);
    let slope = scaled(14);
    acc = x * leading_bit[magnitude];
    acc += slope * (row - y);
    return slope;
}

inline fn write_edge(head, x, slope, point) {
    write(head, x);
    write(slope, point);
}

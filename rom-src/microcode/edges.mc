// Turns a projected polygon into edges and slopes. The rasterizer cannot divide.
//
// Rows are named here by the y of their centres, which ends in four ones. It counts from the foot of
// the view, so that its sign tells whether a row is in the picture.

import "shifts.mc";

// Added to a polygon's rows, to make them rows of image memory.
reg first_row;
// The polygon in hand, and its highest vertex. Vertices count from one.
reg count_in_hand, colour_in_hand, top, top_y;

const ROW_CENTRE = (1 << SUBPIXEL_BITS) - 1;
const TOP_ROW = ROW_CENTRE - 2 * HALF_VIEW;
const BELOW_THE_VIEW = ROW_CENTRE;
const RIGHT_OF_THE_VIEW = 2 * HALF_VIEW + 16;

// Walks down both sides from the top, always on the one that has ended, until they meet. The vertices
// run clockwise, so the right side is forwards. An edge that crosses no row's centre is passed over.
fn draw() {
    let left_y = screen_y[top];
    let left_end = top_y | ROW_CENTRE;
    if left_end >= 0 {
        return;
    }
    let left_x = screen_x[top];
    if left_end < TOP_ROW {
        left_end = TOP_ROW;
    }
    let right_y = screen_y[top];
    if !below(left_x, RIGHT_OF_THE_VIEW) && colour_in_hand & SMOOTHING == 0 {
        // The rasterizer would step down every row of a polygon that lies beside the view.
        let all_left = -1;
        let any_within = 0;
        let at = 0;
        repeat count_in_hand {
            let x = screen_x[at + 1];
            at += 1;
            all_left &= x;
            any_within |= x - RIGHT_OF_THE_VIEW;
        }
        if all_left < 0 || any_within >= 0 {
            return;
        }
    }
    let right_x = screen_x[top];
    write(colour_in_hand | FILL, (left_end >> SUBPIXEL_BITS) + first_row);
    let right_end = left_end;
    let right = top;
    let left = vertex_before(top);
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
            left = vertex_before(left);
            continue;
        }
        let rise = end_y - left_y;
        let magnitude = bits(rise);
        let slope = aim_edge(left_x, left_y, end_x, left_end, rise, magnitude, 0);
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
            left = vertex_before(left);
            continue;
        }
        write(head, x);
        if left == right {
            write(slope, point);
            return;
        }
        write(slope, point);
        if right == count_in_hand {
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
                if right == count_in_hand {
                    right = 0;
                }
                continue;
            }
            head = left_end - right_end + RIGHT_EDGE;
            rise = end_y - right_y;
            magnitude = bits(rise);
            slope = aim_edge(right_x, right_y, end_x, right_end, rise, magnitude, RIGHT_EDGE);
            point = plus(magnitude, -1);
            right_y = screen_y[right];
            right_end = end_y | ROW_CENTRE;
            if right_end >= 0 {
                right_end = BELOW_THE_VIEW;
                if left_end >= 0 {
                    write_edge(head, scaled(point), slope, point);
                    return;
                }
            }
            right_x = screen_x[right];
            x = scaled(point);
            lead = right_end - left_end;
            if lead > 0 {
                write_edge(head, x, slope, point);
                left = vertex_before(left);
                break;
            }
            write(head + lead, x);
            if right == left {
                write(slope, point);
                return;
            }
            write(slope, point);
            if right == count_in_hand {
                right = 0;
            }
        }
    }
}

inline fn vertex_before(vertex) {
    let before = vertex - 1;
    if before == 0 {
        before = count_in_hand;
    }
    return before;
}

// Returns an edge's slope, and leaves its x at `row` in the accumulator. The point of both is one
// place short of the rise's `magnitude`.
inline fn aim_edge(x, y, end_x, row, rise, magnitude, side) {
    acc = (end_x - x) * recip(rise << normalising[magnitude]);
    let slope = scaled(14);
    acc = x * leading_bit[magnitude];
    if side == RIGHT_EDGE {
        // On this side the ALU has no cycle to spare for the difference.
        acc += slope * row;
        acc -= slope * y;
    } else {
        acc += slope * (row - y);
    }
    return slope;
}

inline fn write_edge(head, x, slope, point) {
    write(head, x);
    write(slope, point);
}

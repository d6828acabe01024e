// Turns a projected polygon into edges and slopes. The rasterizer cannot divide.
//
// Rows are named here by the y of their centres, which ends in four ones.

// Added to a polygon's rows, to make them rows of image memory.
reg first_row;
// The polygon's highest vertex.
reg top, top_y;

const ROW_CENTRE = (1 << SUBPIXEL_BITS) - 1;
const BELOW_THE_VIEW = 2 * HALF_VIEW + ROW_CENTRE;

// Walks down both sides from the top. The vertices run clockwise, so the right side is forwards.
fn draw(count, colour) {
    let row = top_y | ROW_CENTRE;
    if !below(row, BELOW_THE_VIEW) {
        if row > 0 {
            return;
        }
        row = ROW_CENTRE;
    }
    write(colour | FILL, (row >> SUBPIXEL_BITS) + first_row);

    let left = top;
    let left_end = row;
    let right = top;
    let right_end = row;
    repeat count {
        if left_end == row {
            let x = screen_x[left];
            let y = screen_y[left];
            left -= 1;
            if left < 0 {
                left += count;
            }
            let end_x = screen_x[left];
            let end_y = screen_y[left];
            if end_y <= row {
                continue;
            }
            left_end = end_y | ROW_CENTRE;
            let next = min(left_end, right_end);
            if next >= BELOW_THE_VIEW {
                write_last_edge(x, y, end_x, end_y, row, 0);
                return;
            }
            write_edge(x, y, end_x, end_y, row, next - row);
            row = next;
        } else {
            let x = screen_x[right];
            let y = screen_y[right];
            right += 1;
            if right == count {
                right = 0;
            }
            let end_x = screen_x[right];
            let end_y = screen_y[right];
            if end_y <= row {
                continue;
            }
            right_end = end_y | ROW_CENTRE;
            let next = min(left_end, right_end);
            if next >= BELOW_THE_VIEW {
                write_last_edge(x, y, end_x, end_y, row, RIGHT_EDGE);
                return;
            }
            write_edge(x, y, end_x, end_y, row, next - row + RIGHT_EDGE);
            row = next;
        }
    }
}

fn write_last_edge(x, y, end_x, end_y, row, side) {
    write_edge(x, y, end_x, end_y, row, BELOW_THE_VIEW - row + side);
}

// The slope goes as a number and the place of its point, in pixels a row.
inline fn write_edge(x, y, end_x, end_y, row, head) {
    let rise = end_y - y;
    let magnitude = bits(rise);
    acc = (end_x - x) * recip(rise << (15 - magnitude));
    let slope = scaled(14);
    let point = magnitude - 1;
    acc = slope * (row - y);
    write(head, x + scaled(point));
    write(slope, point);
}

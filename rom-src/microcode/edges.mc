// Turns a projected polygon into edges and slopes. The rasterizer cannot divide.

reg paint_bank, paint_used;
// The view's first row in image memory.
reg first_row;
// The polygon's highest vertex.
reg top, top_y;

// A bank always keeps room for a span and an ending.
const PAINT_FULL = BANK_WORDS - 3;

fn end_paint_bank(ending) {
    write(ending, 0);
    give(paint_bank, RASTERIZER);
    paint_bank = bank_after(paint_bank, PAINT_FIRST, PAINT_END);
    paint_used = 0;
    await_bank(paint_bank);
    write_to(paint_bank, 0);
}

// Walks down both sides from the top. The vertices run clockwise, so the right side is forwards.
fn draw(count, colour) {
    let row = top_y >> SUBPIXEL_BITS;
    if !below(row, VIEW_PIXELS) {
        if row > 0 {
            return;
        }
        row = 0;
    }
    if paint_used + (count << 1) >= PAINT_FULL {
        end_paint_bank(~END_BANK);
    }
    write(colour | FILL, row + first_row);
    paint_used += 1;

    let left = top;
    let left_end = row;
    let right = top;
    let right_end = row;
    repeat count {
        let from = 0;
        let to = 0;
        let side = LEFT_EDGE;
        let next = 0;
        if left_end <= row {
            from = left;
            if left == 0 {
                left = count;
            }
            left -= 1;
            to = left;
            left_end = screen_y[left] >> SUBPIXEL_BITS;
            if left_end <= row {
                continue;
            }
        } else {
            side = RIGHT_EDGE;
            from = right;
            right += 1;
            if right == count {
                right = 0;
            }
            to = right;
            right_end = screen_y[right] >> SUBPIXEL_BITS;
            if right_end <= row {
                continue;
            }
        }
        next = left_end;
        if right_end < next {
            next = right_end;
        }
        if next >= VIEW_PIXELS {
            write_edge(from, to, row, side + VIEW_PIXELS - row);
            return;
        }
        write_edge(from, to, row, side + next - row);
        row = next;
    }
}

inline fn write_edge(from, to, row, head) {
    let y = screen_y[from];
    let rise = screen_y[to] - y;
    let x = screen_x[from];
    let run = screen_x[to] - x;
    let magnitude = bits(rise);
    acc = run * recip(rise << (15 - magnitude));
    let slope = scaled(14);
    let point = magnitude - 1;
    // From the vertex down to the centre of the first row.
    acc = slope * ((row << SUBPIXEL_BITS) + 15 - y);
    write(head, x + scaled(point));
    write(slope >> point, slope << (17 - magnitude));
    paint_used += 2;
}

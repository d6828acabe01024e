// The second AGG4: step 9, scan conversion into image memory.

import "streams.mc";

// The first word of the record in hand.
reg head, low;

fn main() {
    let bank = PAINT_FIRST;
    mark(MARK_STEP, 9);
    loop {
        await_bank(bank);
        read_from(bank, 0);
        paint_bank();
        give(bank, TRANSFORMER);
        bank = bank_after(bank, PAINT_FIRST, PAINT_END);
        if head == ~END_FRAME {
            mark(MARK_FRAME_DONE, 0);
            frame_ready();
            await_swap();
        }
    }
}

fn paint_bank() {
    (head, low) = read();
    loop {
        paint_spans();
        if head >= ~END_FRAME {
            return;
        }
        paint_polygon();
    }
}

inline fn paint_spans() {
    while head >= 0 {
        let (right, colour) = read();
        aim(head, low);
        shade(colour);
        fill(low, right);
        (head, low) = read();
    }
}

// Edges come in the order that the rows meet them, each with the rows to paint before the next.
inline fn paint_polygon() {
    let row = low;
    let left = 0;
    let left_fraction = 0;
    let left_step = 0;
    let left_step_fraction = 0;
    let right = 0;
    let right_fraction = 0;
    let right_step = 0;
    let right_step_fraction = 0;
    shade(head & 0xFF);
    loop {
        (head, low) = read();
        if head >= RIGHT_EDGE {
            (right_step, right_step_fraction) = read();
            right = low >> SUBPIXEL_BITS;
            right_fraction = low << (16 - SUBPIXEL_BITS);
        } else if head >= LEFT_EDGE {
            (left_step, left_step_fraction) = read();
            left = low >> SUBPIXEL_BITS;
            left_fraction = low << (16 - SUBPIXEL_BITS);
        } else {
            return;
        }
        let rows = head & EDGE_ROWS;
        if rows != 0 {
            repeat rows {
                // Edges may lie in the guard band. The mask generator stops at the end of the row.
                if below(left, VIEW_PIXELS) {
                    aim(row, left);
                    fill(left, right);
                } else if left < 0 && right > 0 {
                    aim(row, 0);
                    fill(left, right);
                }
                (left, left_fraction) += (left_step, left_step_fraction);
                (right, right_fraction) += (right_step, right_step_fraction);
                row += 1;
            }
        }
    }
}

// The second AGG4: step 9, scan conversion into image memory.

import "streams.mc";
import "smooth.mc";

// The first word of the record in hand.
reg head, low;
// A polygon's two edges in this row, and their steps to the next.
reg left, left_fraction, left_step, left_step_fraction;
reg right, right_fraction, right_step, right_step_fraction;

fn main() {
    let bank = PAINT_FIRST;
    forget_samples();
    mark(MARK_STEP, 9);
    loop {
        await_bank(bank);
        paint_bank(bank);
        give(bank, EXPANDER);
        bank = bank_after(bank, PAINT_FIRST, PAINT_END);
        if head == ~END_FRAME {
            mark(MARK_FRAME_DONE, 0);
            frame_ready();
            await_swap();
        }
    }
}

fn paint_bank(bank) {
    read_from(bank, 1);
    loop {
        (head, low) = read();
        paint_spans();
        while head < ~SKIP {
            if head & (SMOOTHING | FLOOR) == 0 {
                shade(head);
                walk_edges(0);
            } else if head & FLOOR != 0 {
                planes(FLOOR_PLANE);
                shade(FLOOR_PLANE);
                walk_edges(0);
                planes(0xFF);
            } else {
                begin_samples(head);
                walk_edges(1);
            }
        }
        if head == ~SKIP {
            read_from(bank, low);
        } else if head == ~BLEND {
            blend(low);
        } else {
            return;
        }
    }
}

inline fn paint_spans() {
    while head >= 0 {
        let (end, colour) = read();
        aim(head, low);
        shade(colour);
        fill(low, end);
        (head, low) = read();
    }
}

// Edges come in the order that the rows meet them, each with the rows to do before the next.
inline fn walk_edges(smoothed) {
    let row = low;
    loop {
        (head, low) = read();
        if head < 0 {
            return;
        }
        let (slope, point) = read();
        if head & RIGHT_EDGE != 0 {
            right = low >> SUBPIXEL_BITS;
            right_fraction = low << (16 - SUBPIXEL_BITS);
            right_step = slope >> point;
            right_step_fraction = slope << (16 - point);
        } else {
            left = low >> SUBPIXEL_BITS;
            left_fraction = low << (16 - SUBPIXEL_BITS);
            left_step = slope >> point;
            left_step_fraction = slope << (16 - point);
        }
        let rows = head >> SUBPIXEL_BITS;
        if rows == 0 {
            continue;
        }
        if smoothed {
            while rows > 0 {
                sample_row(row, left, right);
                (left, left_fraction) += (left_step, left_step_fraction);
                (right, right_fraction) += (right_step, right_step_fraction);
                row += 1;
                rows -= 1;
            }
        } else {
            repeat rows {
                paint_row(row);
                (left, left_fraction) += (left_step, left_step_fraction);
                (right, right_fraction) += (right_step, right_step_fraction);
                row += 1;
            }
        }
    }
}

// Edges may lie in the guard band. The mask generator stops at the end of the row.
inline fn paint_row(row) {
    aim(row, left);
    if !below(left, VIEW_PIXELS) {
        if left > 0 || right <= 0 {
            return;
        }
        aim(row, 0);
    }
    fill(left, right);
}

// The first AGG4: step 8, sorting a view by range, and step 6, expanding its entries.
//
// Sorting comes first, while an entry is still one point. An entry's own polygons are then in the
// order of its template.

import "streams.mc";
import "sort.mc";
import "expand.mc";

fn main() {
    let bank = PLACED_FIRST;
    paint_bank = PAINT_FIRST;
    free = entries;
    drawn = 0;
    shed = 0;
    loop {
        await_bank(bank);
        mark(MARK_STEP, 8);
        read_from(bank, 0);
        let ending = sort_bank();
        give(bank, TRANSFORMER);
        bank = bank_after(bank, PLACED_FIRST, PLACED_END);
        if ending == END_VIEW {
            mark(MARK_STEP, 6);
            expand_view();
            free = entries;
        } else if ending == END_FRAME {
            mark(MARK_DRAWN, drawn);
            mark(MARK_SHED, shed);
            mark(MARK_FRAME_DONE, 0);
            drawn = 0;
            shed = 0;
            first_row = NO_VIEW;
            begin_paint_bank();
            end_paint_bank(~END_FRAME);
        }
    }
}

// The MA1024: step 5, placing each entry in its view, and step 7, projecting and clipping polygons.
//
// The expander works between the two steps, so they are two tasks. Step 7 comes first, because the
// rasterizer is waiting on it. Step 5 starts only when it cannot run out of room, or it could wait
// for the expander while the expander waited for step 7.

import "streams.mc";
import "place.mc";
import "project.mc";

fn main() {
    list_bank = LISTS_FIRST;
    list_offset = 0;
    placed_bank = PLACED_FIRST;
    placed_room = PLACED_FULL;
    paint_bank = PAINT_FIRST;
    loop {
        if owns(paint_bank) != 0 {
            mark(MARK_STEP, 7);
            project_bank();
        } else if owns(list_bank) != 0 && owns(reserve_bank()) != 0 {
            mark(MARK_STEP, 5);
            place_bank();
        } else {
            await_handover();
        }
    }
}

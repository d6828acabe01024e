// Step 8: a bucket sort by range. Each bucket is a chain of entries, farthest first.

import "streams.mc";
import "icons.mc";

// Every entry starts with a link and its range.
const NEXT = 0;
const RANGE = 1;
// An icon has its place in half pixels, with its height under x and its class under y.
const ICON_X = 2;
const ICON_Y = 3;
const ICON_WORDS = 4;
const ICON_BIAS = 16;
// Others have a complemented code, and then what their record held.
const CODE = 2;
const TEMPLATE = 3;
const TINT = 4;
const ROWS = 5;
const FIGURE_WORDS = ROWS + 12;
const COLOUR = 3;
const COUNT = 4;
const VERTICES = 5;

const ENTRY_WORDS = 12000;
var entries[ENTRY_WORDS];

// Ends every chain, and is nearer than anything.
table nobody = [0, -1];
const BUCKETS = 1 << (15 - BUCKET_BITS);
table buckets[i: BUCKETS] = nobody;

reg free, view_number, drawn, shed;

// Returns the code that ended the bank.
fn sort_bank() {
    loop {
        let (head, low) = read();
        while head >= 0 {
            sort_icon(head, low);
            (head, low) = read();
        }
        match ~head {
            FIGURE | FEATURE => {
                sort_figure(head, low);
            }
            POLYGON | OVERLAY => {
                sort_polygon(head, low);
            }
            BEGIN_VIEW => {
                view_number = low;
            }
            END_BANK | END_VIEW | END_FRAME => {
                return ~head;
            }
            _ => {
                halt(BAD_RECORD);
            }
        }
    }
}

// Puts the entry at `free` before the first in its bucket that is no farther.
inline fn insert(range) {
    let link = buckets + (range >> BUCKET_BITS);
    let after = ram[link];
    ram[free + RANGE] = range;
    while ram[after + RANGE] > range {
        link = after;
        after = ram[link + NEXT];
    }
    ram[free + NEXT] = after;
    ram[link] = free;
}

inline fn sort_icon(range, look) {
    let (x, y) = read();
    let tall = look & ((1 << SIZE_BITS) - 1);
    // Three quarters of its height, which is half the width of the widest icon.
    let limit = HALF_VIEW + (tall >> 2);
    if below(x + limit, limit << 1) && below(y + limit, limit << 1) {
        if free > entries + ENTRY_WORDS - ICON_WORDS {
            shed += 1;
            return;
        }
        // A quarter of a pixel is added, to round to halves.
        let bias = HALF_VIEW + (ICON_BIAS << SUBPIXEL_BITS) + 4;
        ram[free + ICON_X] = (((x + bias) << 1) & 0x7FF0) | icon_height[tall >> 1];
        ram[free + ICON_Y] = (((y + bias) << 1) & 0x7FF0) | icon_class[look >>> SIZE_BITS];
        insert(range);
        free += ICON_WORDS;
        drawn += 1;
    }
}

fn sort_figure(code, range) {
    if free > entries + ENTRY_WORDS - FIGURE_WORDS {
        shed += 1;
        skip(7);
        return;
    }
    ram[free + CODE] = code;
    let at = free + TEMPLATE;
    repeat 7 {
        let (first, second) = read();
        ram[at] = first;
        ram[at + 1] = second;
        at += 2;
    }
    insert(range);
    free = at;
    drawn += 1;
}

fn sort_polygon(code, range) {
    let (colour, count) = read();
    if free + count + (count << 1) > entries + ENTRY_WORDS - VERTICES {
        shed += 1;
        skip(count << 1);
        return;
    }
    ram[free + CODE] = code;
    ram[free + COLOUR] = colour;
    ram[free + COUNT] = count;
    let at = free + VERTICES;
    repeat count {
        let (x, y) = read();
        let (w, _) = read();
        ram[at] = x;
        ram[at + 1] = y;
        ram[at + 2] = w;
        at += 3;
    }
    insert(range);
    free = at;
    if code == ~POLYGON {
        drawn += 1;
    }
}

fn skip(words) {
    repeat words {
        let (unwanted, _) = read();
    }
}

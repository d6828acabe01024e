// Step 8: a bucket sort by range. Each bucket is a chain of entries, farthest first.

import "streams.mc";
import "icons.mc";

// Every entry starts with a link and a key: the part of its range that its bucket does not give.
const NEXT = 0;
const KEY = 1;
const KEY_SHIFT = 16 - BUCKET_BITS;
// Under an icon's key is its place in `icons`. Its x is never negative.
const ICON_X = 2;
const ICON_Y = 3;
const ICON_WORDS = 4;
// Others have a complemented code, and then what their record held.
const CODE = 2;
const BLEND_WORDS = 3;
const TEMPLATE = 3;
const TINT = 4;
const ROWS = 5;
const FIGURE_WORDS = ROWS + 12;
const COLOUR = 3;
const COUNT = 4;
const VERTICES = 5;

const ENTRY_WORDS = 12250;
var entries[ENTRY_WORDS];

// Ends every chain, and is nearer than anything.
table nobody = [0, 0];
const BUCKETS = 1 << (15 - BUCKET_BITS);
table buckets[i: BUCKETS] = nobody;

reg free, first_row, drawn, shed;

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
            BLEND => {
                sort_blend(low);
            }
            BEGIN_VIEW => {
                first_row = low << VIEW_ROW_BITS;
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
inline fn insert(range, under) {
    let bucket = range >> BUCKET_BITS;
    let after = buckets[bucket];
    let key = (range << KEY_SHIFT) | under;
    let link = buckets + bucket;
    ram[free + KEY] = key;
    while below(key, ram[after + KEY]) {
        link = after;
        after = ram[link + NEXT];
    }
    ram[free + NEXT] = after;
    ram[link] = free;
}

inline fn sort_icon(tall, look) {
    let (x, y) = read();
    let (range, _) = read();
    let icon = icons_of_shape[look >>> SIZE_BITS] + icon_of_height[tall >> 4];
    x += ICON_OUTSIDE;
    y += ICON_OUTSIDE;
    if below(x, 2 * ICON_OUTSIDE) && below(y, 2 * ICON_OUTSIDE) {
        if free > entries + ENTRY_WORDS - ICON_WORDS {
            shed += 1;
            return;
        }
        ram[free + ICON_X] = x;
        ram[free + ICON_Y] = y;
        insert(range, icon);
        free += ICON_WORDS;
    }
}

// If this does not fit, nor will the figures that follow it.
fn sort_blend(range) {
    if free <= entries + ENTRY_WORDS - BLEND_WORDS {
        ram[free + CODE] = ~BLEND;
        insert(range, 0);
        free += BLEND_WORDS;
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
    insert(range, 0);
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
    insert(range, 0);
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

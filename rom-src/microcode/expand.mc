// Step 6: each entry, from far to near, becomes spans or the vertices of its template.

import "streams.mc";
import "sort.mc";
import "icons.mc";
import "templates.mc";
import "hills.mc";

reg expanded_bank, expanded_used;

// The longest record is a polygon's; a solid's must be no longer.
const RECORD_WORDS = 2 + 2 * MAX_VERTICES;

fn begin_expanded_bank() {
    await_bank(expanded_bank);
    write_to(expanded_bank, 0);
    expanded_used = 0;
}

fn end_expanded_bank(ending) {
    write(ending, 0);
    give(expanded_bank, TRANSFORMER);
    expanded_bank = bank_after(expanded_bank, EXPANDED_FIRST, EXPANDED_END);
    begin_expanded_bank();
}

fn expand_view() {
    write(~BEGIN_VIEW, view_number);
    expanded_used += 1;
    let first_row = view_number << VIEW_ROW_BITS;
    let bucket = BUCKETS;
    while bucket > 0 {
        bucket -= 1;
        let entry = buckets[bucket];
        if entry != nobody {
            buckets[bucket] = nobody;
            expand_chain(entry, haze_of(bucket), first_row);
        }
    }
    end_expanded_bank(~END_VIEW);
}

inline fn haze_of(bucket) {
    if bucket >= HAZE_RANGE_2 >> BUCKET_BITS {
        if bucket >= HAZE_RANGE_3 >> BUCKET_BITS {
            return 3;
        }
        return 2;
    }
    if bucket >= HAZE_RANGE_1 >> BUCKET_BITS {
        return 1;
    }
    return 0;
}

inline fn expand_chain(entry, haze, first_row) {
    while entry != nobody {
        if expanded_used >= BANK_WORDS - RECORD_WORDS {
            end_expanded_bank(~END_BANK);
        }
        let code = ram[entry + CODE];
        if code >= 0 {
            expand_icon(code, ram[entry + ICON_Y], haze, first_row);
        } else if code == ~FEATURE {
            expand_solid(entry, feature_templates[ram[entry + TEMPLATE]], haze);
        } else if code != ~FIGURE {
            expand_polygon(entry);
        } else if ram[entry + TEMPLATE] >= TEMPLATE_HILL {
            expand_hill(entry);
        } else {
            expand_solid(entry, figure_templates[ram[entry + TEMPLATE] - TEMPLATE_CLOUD], 0);
        }
        entry = ram[entry + NEXT];
    }
}

inline fn expand_icon(x_and_height, y_and_class, haze, first_row) {
    let icon = ((y_and_class & 15) << 4) | (x_and_height & 15);
    let at = icon_start[icon];
    let rows = icon_rows[icon];
    // In half pixels, with one added to round the ends.
    let x = (x_and_height >> 4) + (1 - 2 * ICON_BIAS);
    let row = ((y_and_class >> 4) + (1 - 2 * ICON_BIAS) - rows) >> 1;
    if below(x - ICON_WIDEST, 2 * (VIEW_PIXELS - ICON_WIDEST)) && below(row, VIEW_PIXELS - ICON_TALLEST) {
        row += first_row;
        expanded_used += rows << 1;
        repeat rows {
            let span = ram[at];
            let width = span >>> 8;
            let left = (x - width) >> 1;
            write(row, left);
            write(left + width, (span & 0xFF) + haze);
            at += 1;
            row += 1;
        }
    } else {
        expand_cut_icon(at, rows, x, row, haze, first_row);
    }
}

fn expand_cut_icon(at, rows, x, row, haze, first_row) {
    repeat rows {
        let span = ram[at];
        let width = span >>> 8;
        let left = (x - width) >> 1;
        let right = left + width;
        if left < 0 {
            left = 0;
        }
        if below(row, VIEW_PIXELS) && left < right && left < VIEW_PIXELS {
            write(row + first_row, left);
            write(right, (span & 0xFF) + haze);
            expanded_used += 2;
        }
        at += 1;
        row += 1;
    }
}

inline fn write_rows(entry) {
    let at = entry + ROWS;
    repeat 6 {
        write(ram[at], ram[at + 1]);
        at += 2;
    }
}

// Writes vertices that lie `step` words apart.
inline fn write_vertices(first, count, step) {
    let at = first;
    expanded_used += count << 1;
    repeat count {
        write(ram[at], ram[at + 1]);
        write(ram[at + 2], 0);
        at += step;
    }
}

fn expand_polygon(entry) {
    let count = ram[entry + COUNT];
    write(~POLYGON, count);
    write(ram[entry + COLOUR], 0);
    expanded_used += 2;
    write_vertices(entry + VERTICES, count, 3);
}

fn expand_solid(entry, template, haze) {
    let tint = ram[entry + TINT];
    let count = ram[template + VERTEX_COUNT];
    write(~SOLID, count | (tint & CLIP));
    write_rows(entry);
    write_vertices(ram[template + VERTEX_TABLE], count, 3);
    tint = (tint & 0xFF) + haze;
    let at = ram[template + FACE_TABLE];
    expanded_used += 8;
    while ram[at] != NO_MORE {
        let corners = ram[at + 1];
        write(ram[at] + tint, corners);
        expanded_used += corners + 1;
        at += 2;
        repeat corners {
            write(ram[at], 0);
            at += 1;
        }
    }
    write(0, 0);
}

fn expand_hill(entry) {
    let outline = ram[entry + TEMPLATE];
    let tint = ram[entry + TINT];
    let crest_stride = (outline >> 4) & 15;
    let foot_stride = outline & 15;
    let on_crest = hill_sides[crest_stride] + 1;
    let on_foot = hill_sides[foot_stride] - 1;
    let first = hill_outlines[(outline >> 8) & 7];
    write(~OUTLINE, (on_crest + on_foot) | (tint & CLIP));
    write(tint & 0xFF, 0);
    write_rows(entry);
    expanded_used += 8;
    write_vertices(first, on_crest, crest_stride + (crest_stride << 1));
    if on_foot > 0 {
        let step = foot_stride + (foot_stride << 1);
        write_vertices(first + 3 * HILL_SIDES + step, on_foot, step);
    }
}

// What passes between the three boards (report §5.2.3):
//
//   68000 --LISTS--> MA1024 --PLACED--> expander --EXPANDED--> MA1024 --PAINT--> rasterizer
//                    step 5             steps 8, 6             step 7            step 9
//
// Each stream runs through a ring of scratchpad banks, and no record crosses a bank. The commonest
// record of a stream starts with a number that is never negative; the others start with one of the
// codes below, complemented. X, Y and W are clip coordinates: the view's edges are at X = ±W.
//
//   PLACED    icon      (range, shape and height) (x, y)
//             figure    (~code, range) (template, tint and CLIP) three rows
//             polygon   (~code, range) (shade, count), then count times (X, Y) (W, 0)
//   EXPANDED  span      (row, left) (right, shade)
//             solid     (~SOLID, count and CLIP) three rows, count times (x, y) (z, 0), then faces:
//                       (shade, corners) and that many (vertex, 0), until there are no corners
//             outline   (~OUTLINE, count and CLIP) (shade, 0) three rows, count times (x, y) (z, 0)
//             polygon   (~POLYGON, count) (shade, 0), then count times (X, Y) (W, 0)
//   PAINT     span      as above
//             polygon   (FILL and shade, first row), then edges: (side and rows, x) (slope, fraction)
//
// The rows give X, Y and W from a template's x, y and z: (origin, per x) (per y, per z).

const END_BANK = 0;
const END_FRAME = 1;
const END_VIEW = 2;
const BEGIN_VIEW = 3;
const POLYGON = 4;
// In PLACED only.
const OVERLAY = 5;
const FIGURE = 6;
const FEATURE = 7;
// In EXPANDED only.
const SOLID = 5;
const OUTLINE = 6;

// Set on a figure that may reach beyond the guard band, which is twice as wide as the view.
const CLIP = 0x8000;

const FILL = 0x8000;
const LEFT_EDGE = 0x2000;
const RIGHT_EDGE = 0x4000;
const EDGE_ROWS = 0x03FF;

const VIEW_PIXELS = 512;
const VIEW_ROW_BITS = 9;
// Places in a view are in sixteenths of a pixel.
const SUBPIXEL_BITS = 4;
const HALF_VIEW = 4096;
// An icon's height is sent without this many low bits.
const ICON_HEIGHT_BITS = 6;
// A template's coordinates are fractions of its axes, with this many bits.
const UNIT_BITS = 14;
const UNIT = 1 << UNIT_BITS;

const MARK_FRAME_DONE = 0;
const MARK_DRAWN = 1;
const MARK_SHED = 2;
const MARK_STEP = 3;

const BAD_RECORD = 1;

inline fn bank_after(bank, first, end) {
    let next = bank + 1;
    if next == end {
        next = first;
    }
    return next;
}

// What passes between the three boards (report §5.2.3):
//
//   68000 --LISTS--> MA1024 --PLACED--> expander --PAINT--> MA1024 --PAINT--> rasterizer
//                    step 5             steps 8, 6          step 7            step 9
//
// Each stream runs through a ring of scratchpad banks, and no record crosses a bank. The commonest
// record of a stream starts with a number that is never negative; the others start with one of the
// codes below, complemented. X, Y and W are clip coordinates: the view's edges are at X = ±W.
//
//   PLACED  icon     (height, shape and size) (x, y) (range, 0)
//           figure   (~code, range) (template, tint and CLIP) three rows
//           polygon  (~code, range) (shade, count), then count times (X, Y) (W, 0)
//           blend    (~BLEND, range)
//   PAINT   span     (row, left) (right, shade)
//           blend    (~BLEND, the view's first row)
//           polygon  (FILL, smoothing and shade; first row), then edges: (rows and side, x) (slope)
//           skip     (~SKIP, where the next record is)
//
// The rows give X, Y and W from a template's x, y and z: (origin, per x) (per y, per z).
//
// The expander leaves jobs among the spans, and the MA1024 writes polygons and a skip over each, so
// it never touches a span. A PAINT bank starts with (its last job, the view's first row), and a job
// with (the job before, where to write) (code, count and CLIP) (shade, where the next record is):
//
//   SOLID    three rows, count times (x, y) (z, 0), then faces: (shade, corners) and that many
//            (vertex, 0), until there are no corners. The job's own shade is only its smoothing.
//   OUTLINE  three rows, count times (x, y) (z, 0)
//   FLAT     (X's origin, per x) (Y's) (W's) (X per z, Y per z) (W per z, 0), then count times (x, z).
//            More outlines follow, each after its (shade, count), until a count is zero.
//   POLYGON  count times (X, Y) (W, 0). The expander has tested them, and sets CLIP only if it must.

const END_BANK = 0;
const END_FRAME = 1;
const BLEND = 2;
// In PLACED only.
const END_VIEW = 3;
const BEGIN_VIEW = 4;
const POLYGON = 5;
const OVERLAY = 6;
const FIGURE = 7;
const FEATURE = 8;
// In PAINT only.
const SKIP = 3;
const OUTLINE = 6;
const SOLID = 7;
const FLAT = 8;

// In place of the first row, in the bank that ends a frame.
const NO_VIEW = -1;

// Set on a figure that may reach beyond the guard band, which is twice as wide as the view.
const CLIP = 0x8000;
// Each of the band's four planes can give a convex polygon one more vertex.
const CLIP_VERTICES = 4;

const FILL = 0x8000;
const RIGHT_EDGE = 1;
const SMOOTHING = 3 << SMOOTHING_SHIFT;

const VIEW_PIXELS = 512;
const VIEW_ROW_BITS = 9;
// Places in a view are in sixteenths of a pixel.
const SUBPIXEL_BITS = 4;
const HALF_VIEW = 4096;
const ICON_TALLEST = 11;
const ICON_WIDEST = 18;
// An icon whose x or y is farther than this from the centre is unseen.
const ICON_OUTSIDE = HALF_VIEW + (ICON_WIDEST << SUBPIXEL_BITS) / 2;
// The MA1024's measure of an icon that is sixteen pixels high.
const SIXTEEN_PIXELS = 3125;
// Shapes that the MA1024 gives to a building's icon, seen within 11° of its ridge or beyond 27°.
const END_ON = SHAPE_BUILDING + BUILDING_HEADINGS;
const BROADSIDE = END_ON + 1;
// A template's coordinates are fractions of its axes, with this many bits.
const UNIT_BITS = 14;
const UNIT = 1 << UNIT_BITS;

const MARK_FRAME_DONE = 0;
const MARK_DRAWN = 1;
const MARK_SHED = 2;
const MARK_STEP = 3;
const MARK_STEP_DONE = 4;

const BAD_RECORD = 1;

inline fn bank_after(bank, first, end) {
    let next = bank + 1;
    if next == end {
        next = first;
    }
    return next;
}

// Icons: for each class and each height in pixels, one span a row, as its width over its shade.

import "streams.mc";
import "profiles.mc";

const ICON_TALLEST = 11;
const ICON_WIDEST = 18;

// The profiles come first, under their own shape numbers.
const POINT_ICON = PROFILES;
const SILO_ICON = PROFILES + 1;
const BUILDING_ICON = PROFILES + 2;
const ICON_CLASSES = PROFILES + 3;

table icon_class[shape: 128] =
    if shape >= SHAPE_BUILDING { BUILDING_ICON } else { if shape >= SHAPE_SILO { SILO_ICON } else { min(shape, POINT_ICON) } };

// From the height that the MA1024 sends, halved, to the nearest whole pixel.
table icon_height[i: 256] =
    max(1, min(ICON_TALLEST, (((2 * i + 1) << ICON_HEIGHT_BITS) + PIXEL / 2) / PIXEL));

const fn between(shape, part, level, z) =
    level_half(shape, part, level)
    + (level_half(shape, part, level + 1) - level_half(shape, part, level)) * (z - level_height(shape, part, level))
    / (level_height(shape, part, level + 1) - level_height(shape, part, level));
const fn part_half(shape, part, z) = between(shape, part, if z < level_height(shape, part, 1) { 0 } else { 1 }, z);

const fn span_of(half, height, colour) = (max(1, (2 * half * height + 500) / 1000) << 8) | colour;
const fn part_span(shape, part, height, z) = span_of(part_half(shape, part, z), height, part_shade(shape, part));
const fn profile_span(shape, height, z) =
    if z < level_height(shape, LOWER, 0) {
        span_of(trunk_half(shape), height, TRUNK)
    } else {
        part_span(shape, if z < level_height(shape, UPPER, 0) { LOWER } else { UPPER }, height, z)
    };

// A building's width is its mean over all headings: its perimeter over pi.
const BUILDING_HALF = (BUILDING_HALF_LENGTH + BUILDING_HALF_WIDTH) * 2000 / 3142;
const fn building_span(height, z) =
    if z < EAVES { span_of(BUILDING_HALF, height, WALL) } else { span_of(BUILDING_HALF * 3 / 4, height, ROOF) };

const fn icon_span(class, height, z) =
    if class < PROFILES {
        profile_span(class, height, z)
    } else {
        if class == POINT_ICON {
            span_of(400, height, TUFT)
        } else {
            if class == SILO_ICON { span_of(SILO_HALF, height, SILO) } else { building_span(height, z) }
        }
    };

// A class's icons lie end to end, from the one that is one row high.
const fn rows_before(height) = height * (height - 1) / 2;
const fn height_at(i) = (1 + isqrt(8 * i + 1)) / 2;
const fn row_centre(i) = 1000 - (1000 * (i - rows_before(height_at(i))) + 500) / height_at(i);
const CLASS_WORDS = rows_before(ICON_TALLEST + 1);

table icon_spans[i: ICON_CLASSES * CLASS_WORDS] =
    icon_span(i / CLASS_WORDS, height_at(i % CLASS_WORDS), row_centre(i % CLASS_WORDS));

// Both by class, times 16, plus height. A texture point lies flat, so it has few rows.
table icon_start[i: ICON_CLASSES * 16] = icon_spans + i / 16 * CLASS_WORDS + rows_before(min(i % 16, ICON_TALLEST));
table icon_rows[i: ICON_CLASSES * 16] = if i / 16 == POINT_ICON { 1 + i % 16 / 9 } else { max(i % 16, 1) };

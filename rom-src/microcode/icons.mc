// Icons: for each class and each height in pixels, one span a row, as its width over its shade.

import "streams.mc";
import "profiles.mc";

// The profiles come first, under their own shape numbers.
const POINT_ICON = PROFILES;
const SILO_ICON = PROFILES + 1;
const BUILDING_ICON = PROFILES + 2;
const ICON_CLASSES = BUILDING_ICON + 3;

const fn class_of(shape) =
    if shape >= END_ON {
        BUILDING_ICON + 1 + (shape & 1)
    } else {
        if shape >= SHAPE_BUILDING { BUILDING_ICON } else { if shape >= SHAPE_SILO { SILO_ICON } else { min(shape, POINT_ICON) } }
    };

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

// Half a building's width from 20°, 6° and 45° off its ridge, for its three icons.
const fn building_half(degrees) =
    (BUILDING_HALF_LENGTH * sin(degrees * 182) + BUILDING_HALF_WIDTH * cos(degrees * 182)) / UNIT;
const fn building_span(view, height, z) =
    if view == 1 {
        span_of(building_half(6) * min(1000 - z, 1000 - EAVES) / (1000 - EAVES), height, if z < EAVES { WALL_DARK } else { ROOF_DARK })
    } else {
        if z < EAVES {
            span_of(building_half(20 + view * 25 / 2), height, WALL)
        } else {
            span_of(building_half(20 + view * 25 / 2) * 3 / 4, height, ROOF)
        }
    };

const fn icon_span(class, height, z) =
    if class < PROFILES {
        profile_span(class, height, z)
    } else {
        if class == POINT_ICON {
            span_of(400, height, TUFT)
        } else {
            if class == SILO_ICON { span_of(SILO_HALF, height, SILO) } else { building_span(class - BUILDING_ICON, height, z) }
        }
    };

// A class's icons lie end to end, from the one that is a pixel high: a count of rows, then the rows.
const fn words_before(height) = height * (height + 1) / 2 - 1;
const CLASS_WORDS = words_before(ICON_TALLEST + 1);
const fn height_at(i) = (isqrt(8 * i + 9) - 1) / 2;
const fn icon_word(class, height, i) =
    if i > 0 {
        icon_span(class, height, 1000 - (1000 * i - 500) / height)
    } else {
        // A texture point lies flat.
        if class == POINT_ICON { 1 + height / 9 } else { height }
    };
table icons[i: ICON_CLASSES * CLASS_WORDS] =
    icon_word(i / CLASS_WORDS, height_at(i % CLASS_WORDS), i % CLASS_WORDS - words_before(height_at(i % CLASS_WORDS)));

// An icon's place in that table is the sum of one for its shape and one for its height. The height is
// the MA1024's measure less four bits, and goes to the nearest pixel.
table icons_of_shape[shape: 128] = class_of(shape) * CLASS_WORDS;
table icon_of_height[i: 144] =
    words_before(max(1, min(ICON_TALLEST, (256 * i + 128 + SIXTEEN_PIXELS / 2) / SIXTEEN_PIXELS)));

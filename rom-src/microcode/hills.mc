// Outlines of distant hills: the paraboloid z = 1 - x² - y², seen from far along -Y.
//
// Sight lines graze it along a line y = crest, so its outline is the parabola over that line and
// the part of the foot that is nearer. From high enough, the outline is the whole foot.

import "streams.mc";

const HILL_SIDES = 12;
const HILL_WORDS = 3 * 2 * HILL_SIDES;
const HILL_CLASSES = 7;
const WHOLE_FOOT = 5;
// The near half of the foot, from left to right. It shows only from below.
const LIP = 6;

// From the nearest point of the foot round to the crest line: a quarter turn and asin(crest).
table foot_angles = [13748, 16384, 19020, 21845, 25230, 16384, 16384];

const fn crest_of(class) = (class - 1) * UNIT / 4;
const fn crest_half(class) = isqrt(UNIT * UNIT - crest_of(class) * crest_of(class));
const fn crest_x(class, i) = crest_half(class) * (2 * i - HILL_SIDES) / HILL_SIDES;
const fn crest_z(class, i) =
    (crest_half(class) * crest_half(class) - crest_x(class, i) * crest_x(class, i)) / UNIT;
const fn crest_part(class, i, axis) =
    if axis == 0 { crest_x(class, i) } else { if axis == 1 { crest_of(class) } else { crest_z(class, i) } };

// `angle` runs from the nearest point towards the right.
const fn foot_part(angle, axis) =
    if axis == 0 { sin(angle & 0xFFFF) } else { if axis == 1 { -cos(angle & 0xFFFF) } else { 0 } };

// Vertices 0 to 12 cross the skyline from left to right, and 13 to 23 come back along the foot.
const fn hill_part(class, i, axis) =
    if i > HILL_SIDES {
        foot_part(foot_angles[class] * (3 * HILL_SIDES - 2 * i) / HILL_SIDES, axis)
    } else {
        if class < WHOLE_FOOT { crest_part(class, i, axis) } else {
            foot_part(49152 + (if class == LIP { 32768 } else { -32768 }) * i / HILL_SIDES, axis)
        }
    };

table hill_vertices[i: HILL_CLASSES * HILL_WORDS] = hill_part(i / HILL_WORDS, i % HILL_WORDS / 3, i % 3);
table hill_outlines[i: 8] = hill_vertices + min(i, LIP) * HILL_WORDS;
table hill_sides[stride: 16] = max(HILL_SIDES / max(stride, 1), 1);

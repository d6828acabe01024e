// The shapes of things that look the same from every side (report §5.1.4.2). Both their polygons and
// their icons are made from these, so nothing changes size when one gives way to the other.
//
// A profile is a trunk, a lower part and an upper part. Each part is a shade and three levels: a
// height and a half-width, in thousandths of the whole height. A trunk is wide enough to
// cover a pixel when its tree stops being an icon.

const PROFILES = 5;
const PROFILE_WORDS = 15;
const LOWER = 1;
const UPPER = 8;

// In the order of their shapes: broadleaf, conifer, poplar, bush, rock.
table profiles = [
    50, LEAVES_DARK, 230, 170, 360, 340, 560, 400, LEAVES,      560, 400, 840, 320, 1000, 120,
    50, NEEDLES,     140, 300, 330, 215, 560, 100, LEAVES_DARK, 520, 190, 760, 100, 1000, 10,
    50, LEAVES_DARK, 130, 70,  260, 150, 450, 175, LEAVES,      450, 175, 780, 130, 1000, 30,
    0,  BUSH_DARK,   0,   520, 180, 690, 400, 750, BUSH,        400, 750, 790, 590, 1000, 230,
    0,  ROCK_DARK,   0,   700, 200, 690, 400, 640, ROCK,        400, 640, 850, 420, 1000, 150
];

const fn trunk_half(shape) = profiles[shape * PROFILE_WORDS];
const fn part_shade(shape, part) = profiles[shape * PROFILE_WORDS + part];
const fn level_height(shape, part, level) = profiles[shape * PROFILE_WORDS + part + 1 + 2 * level];
const fn level_half(shape, part, level) = profiles[shape * PROFILE_WORDS + part + 2 + 2 * level];

// Half-widths of the solids, and the height of a building's eaves, in the same unit.
const SILO_HALF = 200;
const BUILDING_HALF_LENGTH = 900;
const BUILDING_HALF_WIDTH = 600;
const EAVES = 600;

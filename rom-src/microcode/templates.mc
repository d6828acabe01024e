// The templates of things that are large enough for polygons (report §5.1.4).
//
// A template is a count of vertices, their table, a table of faces, and the words that those
// faces take in a job. A vertex is x (right),
// y (ahead) and z (up). A face is a shade, a count of at least four corners, and the corners,
// clockwise from outside. Each template is convex or flat, and its faces are painted in order. Faces
// that share no corners overlap, as rounding would open a crack where one ended on another's edge.

import "streams.mc";
import "profiles.mc";
import "tanks.mc";
import "trucks.mc";

const VERTEX_COUNT = 0;
const VERTEX_TABLE = 1;
const FACE_TABLE = 2;
const FACE_WORDS = 3;
const NO_MORE = -1;

// In a job, a face's shade and count share a word.
const fn face_words(table_words, faces) = table_words - faces;

const fn part(thousandths) = thousandths * UNIT / 1000;
// A feature's origin is half way up it.
const fn level(thousandths) = part(thousandths - 500);

// Vertices 0-5 are the lower part, 6-11 the upper and 12-15 the trunk: left then right, upwards.
const FLAT_WORDS = 3 * 16;
const fn flat_half(shape, pair) =
    if pair < 6 { level_half(shape, if pair < 3 { LOWER } else { UPPER }, pair % 3) } else { trunk_half(shape) };
const fn flat_height(shape, pair) =
    if pair < 6 {
        level_height(shape, if pair < 3 { LOWER } else { UPPER }, pair % 3)
    } else {
        level_height(shape, LOWER, 1) * (pair - 6)
    };
const fn flat_part(shape, vertex, axis) =
    if axis == 0 {
        part(flat_half(shape, vertex / 2)) * (2 * (vertex % 2) - 1)
    } else {
        if axis == 1 { 0 } else { level(flat_height(shape, vertex / 2)) }
    };
table flat_vertices[i: PROFILES * FLAT_WORDS] = flat_part(i / FLAT_WORDS, i % FLAT_WORDS / 3, i % 3);

const FLAT_FACE_WORDS = 23;
const TRUNK_WORDS = 6;
table flat_corners = [TRUNK, 4, 13, 12, 14, 15,   0, 6, 1, 0, 2, 4, 5, 3,   0, 6, 7, 6, 8, 10, 11, 9,   NO_MORE];
const fn flat_face_word(shape, i) =
    if i == TRUNK_WORDS { part_shade(shape, LOWER) } else { if i == TRUNK_WORDS + 8 { part_shade(shape, UPPER) } else { flat_corners[i] } };
table flat_faces[i: PROFILES * FLAT_FACE_WORDS] = flat_face_word(i / FLAT_FACE_WORDS, i % FLAT_FACE_WORDS);

const fn flat_word(shape, i, trunkless) =
    if i == VERTEX_COUNT {
        16 - 4 * trunkless
    } else {
        if i == VERTEX_TABLE {
            flat_vertices + shape * FLAT_WORDS
        } else {
            if i == FACE_TABLE {
                flat_faces + shape * FLAT_FACE_WORDS + TRUNK_WORDS * trunkless
            } else {
                face_words(FLAT_FACE_WORDS - TRUNK_WORDS * trunkless, 3 - trunkless)
            }
        }
    };
table flats[i: PROFILES * 4] = flat_word(i / 4, i % 4, if trunk_half(i / 4) == 0 { 1 } else { 0 });

table point_vertices = [part(-500), 0, 0,   0, part(500), 0,   part(500), 0, 0,   0, part(-500), 0];
table point_faces = [TUFT, 4, 0, 1, 2, 3, NO_MORE];
table texture_point = [4, point_vertices, point_faces, face_words(len(point_faces), 1)];

// Eight sides, clockwise from north: the foot is 0-7 and the top 8-15. The sun is in the south-west.
const SILO_CORNER = part(SILO_HALF * 1026 / 1000);
const fn silo_part(vertex, axis) =
    if axis == 0 {
        SILO_CORNER * sin(vertex % 8 * 8192) / UNIT
    } else {
        if axis == 1 { SILO_CORNER * cos(vertex % 8 * 8192) / UNIT } else { level(vertex / 8 * 1000) }
    };
table silo_vertices[i: 3 * 16] = silo_part(i / 3, i % 3);
table silo_faces = [
    SILO_DARK,  4, 1, 9,  8,  0,
    SILO_DARK,  4, 2, 10, 9,  1,
    SILO_DARK,  4, 3, 11, 10, 2,
    SILO,       4, 4, 12, 11, 3,
    SILO_LIGHT, 4, 5, 13, 12, 4,
    SILO_LIGHT, 4, 6, 14, 13, 5,
    SILO,       4, 7, 15, 14, 6,
    SILO,       4, 0, 8,  15, 7,
    SILO_LIGHT, 8, 8, 9, 10, 11, 12, 13, 14, 15,
    SILO_DARK,  8, 7, 6, 5, 4, 3, 2, 1, 0,
    NO_MORE
];
table silo = [16, silo_vertices, silo_faces, face_words(len(silo_faces), 10)];

const SIDE = part(BUILDING_HALF_WIDTH);
const END = part(BUILDING_HALF_LENGTH);
table building_vertices = [
    -SIDE, END, level(0),       SIDE, END, level(0),       SIDE, -END, level(0),       -SIDE, -END, level(0),
    -SIDE, END, level(EAVES),   SIDE, END, level(EAVES),   SIDE, -END, level(EAVES),   -SIDE, -END, level(EAVES),
    0, END, level(1000),        0, -END, level(1000)
];
table building_faces = [
    WALL_DARK, 5, 1, 5, 8, 4, 0,
    WALL,      4, 2, 6, 5, 1,
    WALL_DARK, 5, 3, 7, 9, 6, 2,
    WALL,      4, 0, 4, 7, 3,
    ROOF,      4, 6, 9, 8, 5,
    ROOF_DARK, 4, 4, 8, 9, 7,
    WALL_DARK, 4, 3, 2, 1, 0,
    NO_MORE
];
table building = [10, building_vertices, building_faces, face_words(len(building_faces), 7)];

table feature_templates[shape: 128] =
    if shape < PROFILES {
        flats + 4 * shape
    } else {
        if shape >= SHAPE_BUILDING { building } else { if shape >= SHAPE_SILO { silo } else { texture_point } }
    };

// A dark base under two heaps.
table cloud_vertices = [
    part(800), 0, 0,           part(-800), 0, 0,          part(-1000), 0, part(200),   part(1000), 0, part(200),
    part(-880), 0, part(520),  part(-560), 0, part(700),  part(-200), 0, part(620),    part(100), 0, part(150),
    part(-463), 0, part(150),  part(-280), 0, part(800),  part(100), 0, part(1000),    part(480), 0, part(880),
    part(850), 0, part(500)
];
table cloud_faces = [
    CLOUD_DARK, 4, 0, 1, 2, 3,
    CLOUD,      5, 7, 2, 4, 5, 6,
    CLOUD,      6, 3, 8, 9, 10, 11, 12,
    NO_MORE
];
table cloud = [13, cloud_vertices, cloud_faces, face_words(len(cloud_faces), 3)];

table puff_vertices[i: 3 * 8] = if i % 3 == 0 { sin(i / 3 * 8192) } else { if i % 3 == 1 { 0 } else { cos(i / 3 * 8192) } };
table puff_faces = [0, 8, 0, 1, 2, 3, 4, 5, 6, 7, NO_MORE];
table puff = [8, puff_vertices, puff_faces, face_words(len(puff_faces), 1)];

// In the order of their numbers, from TEMPLATE_CLOUD.
table figure_templates = [
    cloud, puff, m1_hull, m1_turret, m1_barrel, t72_hull, t72_turret, t72_barrel,
    supply_chassis, supply_body, supply_cab, m1_hull, repair_cabin, repair_boom
];

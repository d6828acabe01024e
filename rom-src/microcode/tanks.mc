// The M1 and the T-72: hull, turret and barrel (report §5.1.4.3), in centimetres.
//
// Vertices come in rings, from the lowest up. Each runs clockwise from above, from the left front.

const fn cm(length) = length * UNIT / TANK_AXIS;

table hull_faces = [
    TANK_DARK,  4, 1, 5, 4, 0,    TRACK, 4, 2, 6, 5, 1,    TANK_DARK, 4, 3, 7, 6, 2,      TRACK, 4, 0, 4, 7, 3,
    TANK_LIGHT, 4, 5, 9, 8, 4,    TANK,  4, 6, 10, 9, 5,   TANK_DARK, 4, 7, 11, 10, 6,    TANK,  4, 4, 8, 11, 7,
    TANK_LIGHT, 4, 8, 9, 10, 11,
    NO_MORE
];

table turret_faces = [
    TANK_DARK, 4, 1, 7, 6, 0,     TANK, 4, 2, 8, 7, 1,     TANK_DARK, 4, 3, 9, 8, 2,
    TANK,      4, 4, 10, 9, 3,    TANK_DARK, 4, 5, 11, 10, 4,    TANK, 4, 0, 6, 11, 5,
    TANK_LIGHT, 6, 6, 7, 8, 9, 10, 11,
    NO_MORE
];

table barrel_faces = [
    TRACK, 4, 1, 5, 4, 0,    TANK_DARK, 4, 2, 6, 5, 1,    TANK_DARK, 4, 0, 4, 7, 3,
    TANK,  4, 4, 5, 6, 7,    TRACK,     4, 3, 2, 1, 0,
    NO_MORE
];

table m1_hull_centimetres = [
    -183, 300, 0,         183, 300, 0,         183, -310, 0,         -183, -310, 0,
    -183, 392, 85,        183, 392, 85,        183, -400, 85,        -183, -400, 85,
    -183, 230, M1_DECK,   183, 230, M1_DECK,   183, -400, M1_DECK,   -183, -400, M1_DECK
];
table m1_turret_centimetres = [
    -60, 195, 0,    60, 195, 0,    170, 110, 0,    150, -260, 0,    -150, -260, 0,    -170, 110, 0,
    -50, 150, 87,   50, 150, 87,   142, 79, 87,    125, -240, 87,   -125, -240, 87,   -142, 79, 87
];
const M1_MUZZLE = 577 - M1_TRUNNION;
table m1_barrel_centimetres = [
    -9, M1_MUZZLE, -9,   9, M1_MUZZLE, -9,   9, 0, -9,   -9, 0, -9,
    -9, M1_MUZZLE, 9,    9, M1_MUZZLE, 9,    9, 0, 9,    -9, 0, 9
];

table t72_hull_centimetres = [
    -179, 260, 0,          179, 260, 0,          179, -270, 0,          -179, -270, 0,
    -179, 345, 90,         179, 345, 90,         179, -350, 90,         -179, -350, 90,
    -179, 200, T72_DECK,   179, 200, T72_DECK,   179, -330, T72_DECK,   -179, -330, T72_DECK
];
table t72_turret_centimetres = [
    -70, 140, 0,   70, 140, 0,   140, 0, 0,   80, -140, 0,   -80, -140, 0,   -140, 0, 0,
    -42, 84, 83,   42, 84, 83,   84, 0, 83,   48, -84, 83,   -48, -84, 83,   -84, 0, 83
];
const T72_MUZZLE = 603 - T72_TRUNNION;
table t72_barrel_centimetres = [
    -9, T72_MUZZLE, -9,   9, T72_MUZZLE, -9,   9, 0, -9,   -9, 0, -9,
    -9, T72_MUZZLE, 9,    9, T72_MUZZLE, 9,    9, 0, 9,    -9, 0, 9
];

table m1_hull_vertices[i: 36] = cm(m1_hull_centimetres[i]);
table m1_turret_vertices[i: 36] = cm(m1_turret_centimetres[i]);
table m1_barrel_vertices[i: 24] = cm(m1_barrel_centimetres[i]);
table t72_hull_vertices[i: 36] = cm(t72_hull_centimetres[i]);
table t72_turret_vertices[i: 36] = cm(t72_turret_centimetres[i]);
table t72_barrel_vertices[i: 24] = cm(t72_barrel_centimetres[i]);

table m1_hull = [12, m1_hull_vertices, hull_faces, face_words(len(hull_faces), 9)];
table m1_turret = [12, m1_turret_vertices, turret_faces, face_words(len(turret_faces), 7)];
table m1_barrel = [8, m1_barrel_vertices, barrel_faces, face_words(len(barrel_faces), 5)];
table t72_hull = [12, t72_hull_vertices, hull_faces, face_words(len(hull_faces), 9)];
table t72_turret = [12, t72_turret_vertices, turret_faces, face_words(len(turret_faces), 7)];
table t72_barrel = [8, t72_barrel_vertices, barrel_faces, face_words(len(barrel_faces), 5)];

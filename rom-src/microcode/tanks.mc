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

table m1_hull_vertices = [
    cm(-183), cm(300), 0,              cm(183), cm(300), 0,
    cm(183), cm(-310), 0,              cm(-183), cm(-310), 0,
    cm(-183), cm(392), cm(85),         cm(183), cm(392), cm(85),
    cm(183), cm(-400), cm(85),         cm(-183), cm(-400), cm(85),
    cm(-183), cm(230), cm(M1_DECK),    cm(183), cm(230), cm(M1_DECK),
    cm(183), cm(-400), cm(M1_DECK),    cm(-183), cm(-400), cm(M1_DECK)
];
table m1_turret_vertices = [
    cm(-60), cm(195), 0,          cm(60), cm(195), 0,           cm(170), cm(110), 0,
    cm(150), cm(-260), 0,         cm(-150), cm(-260), 0,        cm(-170), cm(110), 0,
    cm(-50), cm(150), cm(87),     cm(50), cm(150), cm(87),      cm(142), cm(79), cm(87),
    cm(125), cm(-240), cm(87),    cm(-125), cm(-240), cm(87),   cm(-142), cm(79), cm(87)
];
const M1_MUZZLE = 577 - M1_TRUNNION;
table m1_barrel_vertices = [
    cm(-9), cm(M1_MUZZLE), cm(-9),   cm(9), cm(M1_MUZZLE), cm(-9),
    cm(9), 0, cm(-9),                cm(-9), 0, cm(-9),
    cm(-9), cm(M1_MUZZLE), cm(9),    cm(9), cm(M1_MUZZLE), cm(9),
    cm(9), 0, cm(9),                 cm(-9), 0, cm(9)
];

table t72_hull_vertices = [
    cm(-179), cm(260), 0,               cm(179), cm(260), 0,
    cm(179), cm(-270), 0,               cm(-179), cm(-270), 0,
    cm(-179), cm(345), cm(90),          cm(179), cm(345), cm(90),
    cm(179), cm(-350), cm(90),          cm(-179), cm(-350), cm(90),
    cm(-179), cm(200), cm(T72_DECK),    cm(179), cm(200), cm(T72_DECK),
    cm(179), cm(-330), cm(T72_DECK),    cm(-179), cm(-330), cm(T72_DECK)
];
table t72_turret_vertices = [
    cm(-70), cm(140), 0,        cm(70), cm(140), 0,         cm(140), 0, 0,
    cm(80), cm(-140), 0,        cm(-80), cm(-140), 0,       cm(-140), 0, 0,
    cm(-42), cm(84), cm(83),    cm(42), cm(84), cm(83),     cm(84), 0, cm(83),
    cm(48), cm(-84), cm(83),    cm(-48), cm(-84), cm(83),   cm(-84), 0, cm(83)
];
const T72_MUZZLE = 603 - T72_TRUNNION;
table t72_barrel_vertices = [
    cm(-9), cm(T72_MUZZLE), cm(-9),   cm(9), cm(T72_MUZZLE), cm(-9),
    cm(9), 0, cm(-9),                 cm(-9), 0, cm(-9),
    cm(-9), cm(T72_MUZZLE), cm(9),    cm(9), cm(T72_MUZZLE), cm(9),
    cm(9), 0, cm(9),                  cm(-9), 0, cm(9)
];

table m1_hull = [12, m1_hull_vertices, hull_faces, face_words(len(hull_faces), 9)];
table m1_turret = [12, m1_turret_vertices, turret_faces, face_words(len(turret_faces), 7)];
table m1_barrel = [8, m1_barrel_vertices, barrel_faces, face_words(len(barrel_faces), 5)];
table t72_hull = [12, t72_hull_vertices, hull_faces, face_words(len(hull_faces), 9)];
table t72_turret = [12, t72_turret_vertices, turret_faces, face_words(len(turret_faces), 7)];
table t72_barrel = [8, t72_barrel_vertices, barrel_faces, face_words(len(barrel_faces), 5)];

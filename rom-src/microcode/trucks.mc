// The supply truck and the repair vehicle (report §7.1.3), in centimetres.
//
// Each is three parts that fit together as a tank's do. The repair vehicle has an M1's hull.

import "tanks.mc";

table box_faces = [
    TANK_DARK,  4, 1, 5, 4, 0,    TANK, 4, 2, 6, 5, 1,    TANK_DARK, 4, 3, 7, 6, 2,    TANK, 4, 0, 4, 7, 3,
    TANK_LIGHT, 4, 4, 5, 6, 7,
    NO_MORE
];

table supply_chassis_vertices = [
    cm(-170), cm(310), 0,                  cm(170), cm(310), 0,
    cm(170), cm(-310), 0,                  cm(-170), cm(-310), 0,
    cm(-170), cm(390), cm(70),             cm(170), cm(390), cm(70),
    cm(170), cm(-390), cm(70),             cm(-170), cm(-390), cm(70),
    cm(-170), cm(390), cm(SUPPLY_DECK),    cm(170), cm(390), cm(SUPPLY_DECK),
    cm(170), cm(-390), cm(SUPPLY_DECK),    cm(-170), cm(-390), cm(SUPPLY_DECK)
];
table supply_body_vertices = [
    cm(-170), cm(150), 0,          cm(170), cm(150), 0,
    cm(170), cm(-390), 0,          cm(-170), cm(-390), 0,
    cm(-140), cm(150), cm(160),    cm(140), cm(150), cm(160),
    cm(140), cm(-390), cm(160),    cm(-140), cm(-390), cm(160)
];
table supply_cab_vertices = [
    cm(-150), cm(210), 0,         cm(150), cm(210), 0,
    cm(150), 0, 0,                cm(-150), 0, 0,
    cm(-140), cm(130), cm(115),   cm(140), cm(130), cm(115),
    cm(140), 0, cm(115),          cm(-140), 0, cm(115)
];
table repair_cabin_vertices = [
    cm(-160), cm(150), 0,          cm(160), cm(150), 0,
    cm(160), cm(-120), 0,          cm(-160), cm(-120), 0,
    cm(-140), cm(130), cm(110),    cm(140), cm(130), cm(110),
    cm(140), cm(-100), cm(110),    cm(-140), cm(-100), cm(110)
];
table repair_boom_vertices = [
    cm(-14), cm(300), cm(260),   cm(14), cm(300), cm(260),
    cm(60), 0, cm(-20),          cm(-60), 0, cm(-20),
    cm(-14), cm(300), cm(290),   cm(14), cm(300), cm(290),
    cm(60), 0, cm(30),           cm(-60), 0, cm(30)
];

table boom_faces = [
    TRACK, 4, 1, 5, 4, 0,    TANK_DARK, 4, 2, 6, 5, 1,    TANK_DARK, 4, 0, 4, 7, 3,
    TANK,  4, 4, 5, 6, 7,    TRACK,     4, 3, 2, 1, 0,    TRACK,     4, 3, 7, 6, 2,
    NO_MORE
];

const BOX_WORDS = face_words(len(box_faces), 5);
table supply_chassis = [12, supply_chassis_vertices, hull_faces, face_words(len(hull_faces), 9)];
table supply_body = [8, supply_body_vertices, box_faces, BOX_WORDS];
table supply_cab = [8, supply_cab_vertices, box_faces, BOX_WORDS];
table repair_cabin = [8, repair_cabin_vertices, box_faces, BOX_WORDS];
table repair_boom = [8, repair_boom_vertices, boom_faces, face_words(len(boom_faces), 6)];

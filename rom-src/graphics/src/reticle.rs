//! What lies over the views: the gunsight's reticle (report §3.5), and the flash and darkness of being
//! hit (§3.3). The reticle's pattern is ours: a broken cross with lead marks.

use simnet83_abi::lists::{Op, Polygon, Range, shade};
use simnet83_abi::station_data::Vision;

use crate::list::{List, Sink};
use crate::views::{Camera, Optics, Seat};

/// Nothing is drawn this near the aiming point. A tank at 1,000 m is 11 pixels long at 3x.
const GAP: i16 = 10;

/// Each stroke is a polygon, and each of its rows a write, so they are few and the tall ones short.
static STROKES: [[u32; 10]; 8] = [
    level(-GAP - 20, -GAP),
    level(GAP, GAP + 20),
    level(-96, -56),
    level(56, 96),
    upright(0, -GAP - 12, -GAP),
    upright(0, GAP, GAP + 28),
    upright(-43, -3, 3),
    upright(43, -3, 3),
];

/// Call it first in a view: of entries at one range, the first sent is painted last.
#[inline]
pub(crate) fn send(camera: &Camera, list: &mut List<impl Sink>) {
    if camera.eye.optics == Optics::Gunsight {
        STROKES.iter().for_each(|&stroke| list.record(stroke));
    }
}

/// Sends a seat's views, each all of one shade.
#[inline(never)]
pub(crate) fn blind(seat: &Seat, vision: Vision, list: &mut List<impl Sink>) {
    const WHOLE: [i16; 2] = [-260, 260];
    let shade = if vision == Vision::Flash { shade::BLAZE } else { shade::BLACK };
    for camera in seat.cameras() {
        list.record(camera.view.words());
        list.record(rectangle(WHOLE, WHOLE, shade));
        list.record([Op::EndView.word(0)]);
    }
}

const fn level(left: i16, right: i16) -> [u32; 10] {
    rectangle([left, right], [0, 0], shade::BLACK)
}

const fn upright(column: i16, top: i16, bottom: i16) -> [u32; 10] {
    rectangle([column, column], [top, bottom], shade::BLACK)
}

/// The record that paints these columns and rows, ends included, counted from pixel 256.
const fn rectangle([left, right]: [i16; 2], [top, bottom]: [i16; 2], shade: u8) -> [u32; 10] {
    const fn corner(x: i16, y: i16) -> [u32; 2] {
        Polygon::vertex([16 * x, 16 * y, 16 * 256])
    }
    let head = Polygon { range: Range::NEAREST, shade, vertices: 4 };
    let [head, a, b, c, d] = [
        head.words(Op::Overlay),
        corner(left, top),
        corner(right + 1, top),
        corner(right + 1, bottom + 1),
        corner(left, bottom + 1),
    ];
    [head[0], head[1], a[0], a[1], b[0], b[1], c[0], c[1], d[0], d[1]]
}

//! The four control panels, as instruments that the mouse can work.

mod controls;
mod indicators;
mod layout;

use egui::{Pos2, Rect, Ui, Vec2, pos2, vec2};
use simnet83_abi::panel::Panel;

use super::board::Board;
use crate::player::Scene;
use crate::window::input::Hands;
use crate::window::theme::{EDGE, INK, PLATE};
use layout::Fitting;

/// Of a panel's layout.
pub(super) const SIZE: Vec2 = vec2(960.0, 164.0);
const LEGEND: f32 = 11.0;

/// One fitting, being drawn and worked.
struct Mount<'a> {
    ui: &'a Ui,
    board: &'a Board,
    scene: &'a Scene,
    hands: &'a mut Hands,
    legend: &'static str,
    middle: Pos2,
}

pub(super) fn show(ui: &Ui, room: Rect, panel: Panel, scene: &Scene, hands: &mut Hands) {
    let board = &Board::fit(ui.painter(), room, SIZE);
    board.plate(Rect::from_min_size(Pos2::ZERO, SIZE), PLATE, EDGE);
    for &(fitting, legend, x, y) in layout::of(panel) {
        let mut mount = Mount { ui, board, scene, hands, legend, middle: pos2(x, y) };
        match fitting {
            Fitting::Control(control) => mount.control(control),
            Fitting::Lit(control, lights) => mount.selector(control, Some(lights)),
            Fitting::Grip(handles) => mount.grip(handles),
            Fitting::Lamp(lamp, colour) => mount.lamp(lamp, colour),
            Fitting::Gauge(gauge, most, step) => mount.gauge(gauge, most, step),
            Fitting::Range(figures) => mount.range(figures),
            Fitting::Round(lamp) => mount.round(lamp),
            Fitting::Racks => mount.racks(),
        }
    }
}

impl Mount<'_> {
    fn area(&self, width: f32, height: f32) -> Rect {
        Rect::from_center_size(self.middle, vec2(width, height))
    }

    /// Writes the legend so far below the middle.
    fn label(&self, below: f32) {
        self.board.legend(self.middle + vec2(0.0, below), self.legend, LEGEND, INK);
    }
}

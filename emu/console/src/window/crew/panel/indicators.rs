//! Lamps, gauges and read-outs.

use egui::{Color32, Pos2, Rect, vec2};
use simnet83_abi::panel::{Control, Indicator, RACKS};

use super::{LEGEND, Mount};
use crate::window::crew::board::towards;
use crate::window::theme::{AMBER, EDGE, FAINT, GREEN, INK, NIGHT, RED, STEEL, WELL};

/// By the value of a rack's lamps, less one.
const ROUNDS: [(&str, Color32); 2] = [("SABOT", GREEN), ("HEAT", AMBER)];
const RACKS_ACROSS: u8 = 11;
const DIAL_RADIUS: f32 = 58.0;
const DIAL_SWEEP: f32 = 260.0;

fn glow(colour: Color32, is_lit: bool) -> Color32 {
    if is_lit { colour } else { NIGHT.lerp_to_gamma(colour, 0.16) }
}

impl Mount<'_> {
    pub(super) fn lamp(&self, lamp: Indicator, colour: Color32) {
        let is_lit = self.scene.indicator(lamp) != 0;
        self.board.plate(self.area(74.0, 21.0), glow(colour, is_lit), NIGHT);
        let ink = if is_lit {
            NIGHT
        } else {
            NIGHT.lerp_to_gamma(colour, 0.55).lerp_to_gamma(FAINT, 0.3)
        };
        self.board.legend(self.middle, self.legend, LEGEND, ink);
    }

    pub(super) fn bulb(&self, at: Pos2, colour: Color32, is_lit: bool) {
        self.board.plate(Rect::from_center_size(at, vec2(11.0, 10.0)), glow(colour, is_lit), NIGHT);
    }

    pub(super) fn gauge(&self, gauge: Indicator, most: u8, step: u8) {
        let (board, middle, value) = (self.board, self.middle, self.scene.indicator(gauge));
        let along = |value: f32| towards((value / f32::from(most) - 0.5) * DIAL_SWEEP);
        board.disc(middle, DIAL_RADIUS, EDGE);
        board.disc(middle, DIAL_RADIUS - 3.0, NIGHT);
        for mark in 0..=2 * (most / step) {
            let (figure, is_numbered) = (f32::from(mark) * f32::from(step) / 2.0, mark % 2 == 0);
            let at = |radius: f32| middle + along(figure) * radius;
            board.line([at(if is_numbered { 46.0 } else { 49.0 }), at(53.0)], 1.5, INK);
            if is_numbered {
                board.legend(at(36.0), &figure.to_string(), 10.0, INK);
            }
        }
        board.legend(middle + vec2(0.0, 42.0), &value.to_string(), 14.0, GREEN);
        let needle = along(value.min(most).into());
        let (tail, side) = (middle - needle * 10.0, needle.rot90() * 2.8);
        board.polygon([middle + needle * 48.0, tail - side, tail + side], RED);
        board.disc(middle, 5.0, STEEL);
        self.label(DIAL_RADIUS + 10.0);
    }

    pub(super) fn range(&self, figures: [Indicator; 2]) {
        let [hundreds, units] = figures.map(|figure| u16::from(self.scene.indicator(figure)));
        self.board.plate(self.area(150.0, 56.0), NIGHT, EDGE);
        self.board.legend(self.middle, &format!("{:04}", hundreds * 100 + units), 42.0, GREEN);
        self.label(39.0);
    }

    pub(super) fn round(&self, lamp: Indicator) {
        let round = ROUNDS.get(usize::from(self.scene.indicator(lamp)).wrapping_sub(1));
        let (name, colour) = round.copied().unwrap_or(("EMPTY", EDGE));
        self.board.plate(self.area(74.0, 30.0), NIGHT, EDGE);
        self.board.legend(self.middle, name, 17.0, colour);
        self.label(26.0);
    }

    /// Each rack has two lamps and a switch (§12.1).
    pub(super) fn racks(&mut self) {
        let pitch = vec2(34.0, 32.0);
        let all = self.area(pitch.x * f32::from(RACKS_ACROSS), pitch.y * 4.0);
        let touch = self.touch(Control::Rack, all);
        for rack in 1..=RACKS {
            let (column, row) = ((rack - 1) % RACKS_ACROSS, (rack - 1) / RACKS_ACROSS);
            let cell =
                Rect::from_min_size(all.min + pitch * vec2(column.into(), row.into()), pitch);
            if touch.is_some_and(|at| cell.contains(at)) {
                self.hands.hold(Control::Rack, rack);
            }
            let rim = if self.scene.control(Control::Rack) == rack { INK } else { EDGE };
            self.board.plate(cell.shrink(1.0), WELL, rim);
            self.board.legend(cell.center() + vec2(0.0, 7.0), &rack.to_string(), LEGEND, FAINT);
            let holds = self.scene.indicator(Indicator::rack(rack));
            for ((value, (_, colour)), x) in (1..).zip(ROUNDS).zip([-6.5, 6.5]) {
                self.bulb(cell.center() + vec2(x, -7.0), colour, holds == value);
            }
        }
        self.label(74.0);
    }
}

//! Levers, handles, buttons, switches and knobs. Each shows where the machine has it.

use egui::{Align2, Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, pos2, remap_clamp, vec2};
use simnet83_abi::panel::{
    Action, CENTRE, Control, FULL, Indicator, PRESSED, RELEASED, TEN_POWER, THREE_POWER,
};

use super::{LEGEND, Mount};
use crate::window::crew::board::towards;
use crate::window::theme::{AMBER, EDGE, FAINT, GREEN, INK, NIGHT, STEEL, WELL};

const TRAVEL: f32 = 104.0;
const POSITION_PITCH: f32 = 17.0;
const KNOB_SWEEP: f32 = 280.0;
const TRIGGER: Color32 = Color32::from_rgb(190, 44, 34);

impl Mount<'_> {
    pub(super) fn control(&mut self, control: Control) {
        match control.action() {
            Action::Lever => self.lever(control),
            Action::Handle => self.bar(control),
            Action::Button => self.button(control),
            Action::Switch => self.toggle(control),
            Action::Selector(_) | Action::Power => self.selector(control, None),
            Action::Dial(least, most) => self.knob(control, least, most),
            // A vernier moves with its handle, and keys are the radio's line.
            Action::Vernier | Action::Keys => {}
        }
    }

    fn sense(&self, control: Control, area: Rect) -> Response {
        self.ui
            .interact(
                self.board.rect(area),
                Id::new(("control", control)),
                Sense::CLICK | Sense::DRAG,
            )
            .on_hover_cursor(CursorIcon::PointingHand)
    }

    /// Where the mouse is, while it is down on a control.
    pub(super) fn touch(&self, control: Control, area: Rect) -> Option<Pos2> {
        let response = self.sense(control, area);
        let is_down = response.is_pointer_button_down_on() || response.clicked();
        response.interact_pointer_pos().filter(|_| is_down).map(|at| self.board.place(at))
    }

    /// From -1 to 1.
    fn lean(&self, handle: Control) -> f32 {
        f32::from(self.scene.control(handle)) / f32::from(CENTRE) - 1.0
    }

    fn slider(&self, at: Pos2, width: f32, height: f32) {
        let cap = Rect::from_center_size(at, vec2(width, height));
        self.board.plate(cap, STEEL, NIGHT);
        let groove = if width > height { vec2(width - 6.0, 2.0) } else { vec2(2.0, height - 6.0) };
        self.board.fill(Rect::from_center_size(at, groove), EDGE);
    }

    fn lever(&mut self, lever: Control) {
        let slot = self.area(8.0, TRAVEL);
        let (course, values) = (slot.bottom()..=slot.top(), 0.0..=f32::from(FULL));
        if let Some(at) = self.touch(lever, slot.expand(16.0)) {
            // Twelve notches, so that a drag does not fill the panel's line.
            let value = remap_clamp(at.y, course.clone(), values.clone());
            self.hands.put(lever, (value / 10.0).round() as u8 * 10);
        }
        let y = remap_clamp(self.scene.control(lever).into(), values, course);
        self.board.plate(slot.expand(1.0), NIGHT, EDGE);
        self.board.fill(slot.shrink2(vec2(2.0, 0.0)).with_min_y(y), AMBER);
        self.slider(pos2(self.middle.x, y), 32.0, 14.0);
        self.label(74.0);
    }

    fn bar(&mut self, handle: Control) {
        let slot = self.area(TRAVEL - 8.0, 8.0);
        if let Some(at) = self.touch(handle, slot.expand(16.0)) {
            self.hands.lean(handle, remap_clamp(at.x, slot.x_range(), -1.0..=1.0).into());
        }
        self.board.plate(slot.expand(1.0), NIGHT, EDGE);
        self.slider(self.middle + vec2(self.lean(handle) * slot.width() / 2.0, 0.0), 14.0, 30.0);
        self.label(27.0);
    }

    /// The rate is the cube of the knob's offset, which leaves room for fine aim in the middle.
    pub(super) fn grip(&mut self, [traverse, elevate]: [Control; 2]) {
        let (gate, reach) = (self.area(124.0, 124.0), 48.0);
        if let Some(at) = self.touch(traverse, gate) {
            let lean = (at - self.middle) / reach;
            self.hands.lean(traverse, f64::from(lean.x).powi(3));
            self.hands.lean(elevate, f64::from(-lean.y).powi(3));
        }
        self.board.plate(gate, WELL, EDGE);
        self.board.fill(self.area(112.0, 1.0), EDGE);
        self.board.fill(self.area(1.0, 112.0), EDGE);
        let knob =
            self.middle + vec2(self.lean(traverse).cbrt(), -self.lean(elevate).cbrt()) * reach;
        self.board.disc(self.middle, 9.0, NIGHT);
        self.board.line([self.middle, knob], 7.0, EDGE);
        self.board.disc(knob, 13.0, STEEL);
        self.board.disc(knob, 8.0, FAINT);
        self.label(74.0);
    }

    fn button(&mut self, button: Control) {
        if self.touch(button, self.area(40.0, 40.0)).is_some() {
            self.hands.hold(button, PRESSED);
        }
        let is_trigger = matches!(button, Control::Fire | Control::CommanderFire);
        let cap = if is_trigger { TRIGGER } else { WELL };
        self.board.disc(self.middle, 17.0, STEEL);
        self.board.disc(self.middle, 15.0, NIGHT);
        if self.scene.control(button) == RELEASED {
            self.board.disc(self.middle, 13.0, cap.lerp_to_gamma(INK, 0.25));
            self.board.disc(self.middle + vec2(0.0, 1.0), 11.5, cap);
        } else {
            self.board.disc(self.middle, 11.0, AMBER);
        }
        self.label(27.0);
    }

    /// Up is on.
    fn toggle(&mut self, switch: Control) {
        let is_on = self.scene.control(switch) != RELEASED;
        if self.sense(switch, self.area(40.0, 44.0)).clicked() {
            self.hands.put(switch, u8::from(!is_on));
        }
        let tip = self.middle + vec2(0.0, if is_on { -13.0 } else { 13.0 });
        self.board.plate(self.area(24.0, 40.0), WELL, EDGE);
        self.board.disc(self.middle, 8.0, EDGE);
        self.board.line([self.middle, tip], 5.0, STEEL);
        self.board.disc(tip, 5.5, if is_on { GREEN } else { STEEL });
        self.label(30.0);
    }

    /// A slide in a gate, with its positions named beside it.
    pub(super) fn selector(&mut self, selector: Control, lights: Option<Indicator>) {
        let positions = match selector.action() {
            Action::Selector(names) => Vec::from_iter(names.iter().copied().zip(0..)),
            _ => vec![("3x", THREE_POWER), ("10x", TEN_POWER)],
        };
        let width = if lights.is_some() { 108.0 } else { 82.0 };
        let gate = self.area(width, POSITION_PITCH * positions.len() as f32);
        let touch = self.touch(selector, gate);
        self.board.plate(gate.expand2(vec2(0.0, 2.0)), WELL, EDGE);
        let slot = vec2(4.0, gate.height() - 10.0);
        self.board.fill(Rect::from_center_size(gate.left_center() + vec2(12.0, 0.0), slot), EDGE);
        for (row, (name, value)) in positions.into_iter().enumerate() {
            let left = gate.min + vec2(0.0, (row as f32 + 0.5) * POSITION_PITCH);
            if touch.is_some_and(|at| (at.y - left.y).abs() < POSITION_PITCH / 2.0) {
                self.hands.put(selector, value);
            }
            let is_chosen = self.scene.control(selector) == value;
            if is_chosen {
                self.slider(left + vec2(12.0, 0.0), 18.0, 12.0);
            }
            let (ink, name) = (if is_chosen { INK } else { FAINT }, name.to_uppercase());
            self.board.text(left + vec2(25.0, 0.0), Align2::LEFT_CENTER, &name, LEGEND, ink);
            if let Some(lights) = lights {
                let is_lit = self.scene.indicator(lights) == value + 1;
                self.bulb(left + vec2(width - 11.0, 0.0), GREEN, is_lit);
            }
        }
        self.label(-gate.height() / 2.0 - 10.0);
    }

    fn knob(&mut self, dial: Control, least: u8, most: u8) {
        let (values, sweep) =
            (f32::from(least)..=most.into(), -KNOB_SWEEP / 2.0..=KNOB_SWEEP / 2.0);
        if let Some(at) = self.touch(dial, self.area(96.0, 96.0)) {
            let bearing = (at.x - self.middle.x).atan2(self.middle.y - at.y).to_degrees();
            let value = remap_clamp(bearing, sweep.clone(), values.clone());
            self.hands.put(dial, value.round() as u8);
        }
        let along = |value: u8| towards(remap_clamp(value.into(), values.clone(), sweep.clone()));
        let chosen = self.scene.control(dial);
        for value in least..=most {
            let ink = if value == chosen { AMBER } else { INK };
            self.board.legend(self.middle + along(value) * 39.0, &value.to_string(), LEGEND, ink);
        }
        self.board.disc(self.middle, 28.0, NIGHT);
        self.board.disc(self.middle, 22.0, WELL.lerp_to_gamma(EDGE, 0.3));
        self.board.line([4.0, 27.0].map(|radius| self.middle + along(chosen) * radius), 3.0, INK);
        self.label(56.0);
    }
}

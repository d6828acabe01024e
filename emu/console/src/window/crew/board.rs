//! A drawing board: a fixed layout, scaled to fit whatever room there is.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

/// Paints in a layout's own units.
pub(super) struct Board {
    pub(super) painter: Painter,
    origin: Pos2,
    pub(super) scale: f32,
}

impl Board {
    /// A layout of this size, as large as fits, in the middle of the room.
    pub(super) fn fit(painter: &Painter, room: Rect, size: Vec2) -> Self {
        let scale = (room.size() / size).min_elem().max(0.05);
        Self { painter: painter.clone(), origin: room.center() - size * scale / 2.0, scale }
    }

    pub(super) fn point(&self, at: Pos2) -> Pos2 {
        self.origin + at.to_vec2() * self.scale
    }

    /// The place in the layout of a point on the screen.
    pub(super) fn place(&self, point: Pos2) -> Pos2 {
        ((point - self.origin) / self.scale).to_pos2()
    }

    pub(super) fn rect(&self, rect: Rect) -> Rect {
        Rect::from_min_max(self.point(rect.min), self.point(rect.max))
            .round_to_pixels(self.painter.pixels_per_point())
    }

    pub(super) fn fill(&self, rect: Rect, colour: Color32) {
        fill(&self.painter, self.rect(rect), colour);
    }

    /// A rectangle with a rim.
    pub(super) fn plate(&self, rect: Rect, face: Color32, rim: Color32) {
        self.fill(rect, rim);
        self.fill(rect.shrink(1.0), face);
    }

    pub(super) fn disc(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.painter.circle_filled(self.point(centre), radius * self.scale, colour);
    }

    pub(super) fn line(&self, ends: [Pos2; 2], width: f32, colour: Color32) {
        let stroke = Stroke::new(width * self.scale, colour);
        self.painter.line_segment(ends.map(|end| self.point(end)), stroke);
    }

    pub(super) fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, colour: Color32) {
        let corners = corners.into_iter().map(|corner| self.point(corner)).collect();
        self.painter.add(egui::Shape::convex_polygon(corners, colour, Stroke::NONE));
    }

    pub(super) fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) {
        // Half points, so that dragging the window's edge does not fill the font atlas.
        let font = FontId::monospace((size * self.scale * 2.0).round().max(2.0) / 2.0);
        self.painter.text(self.point(at), anchor, text, font, colour);
    }

    /// Lettering about a point.
    pub(super) fn legend(&self, centre: Pos2, text: &str, size: f32, colour: Color32) {
        self.text(centre, Align2::CENTER_CENTER, text, size, colour);
    }
}

/// A rectangle with hard edges, which a software renderer fills far faster than a feathered one.
pub(super) fn fill(painter: &Painter, rect: Rect, colour: Color32) {
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, colour);
    painter.add(mesh);
}

/// One unit along a bearing, in degrees clockwise from straight up.
pub(super) fn towards(degrees: f32) -> Vec2 {
    let (right, up) = degrees.to_radians().sin_cos();
    vec2(right, -up)
}

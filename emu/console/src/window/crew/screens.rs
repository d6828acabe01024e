//! The eight displays, and the magnifier.

use egui::emath::GuiRounding;
use egui::{Align2, Color32, ColorImage, FontId, Id, LayerId, Order, Painter, Pos2, Rect, Sense};
use egui::{TextureHandle, TextureOptions, Ui, Vec2, pos2, vec2};
use simnet83_exercise::{Picture, View};

use super::board::fill;
use super::resample::resample;
use crate::player::Scene;
use crate::window::theme::{AMBER, FAINT, INK, NIGHT};

/// The magnifier shows so many of a view's pixels across, each as a square of so many points.
const LENS_PIXELS: usize = 49;
const LENS_POWER: f32 = 5.0;
/// Beyond this the renderer enlarges, to spare the window's thread.
const LARGEST_SIDE: usize = 3 * View::SIDE;

/// A picture at the size that it is shown, so that it is copied to the window pixel for pixel.
struct Scaled {
    serial: u64,
    source: Picture,
    texture: TextureHandle,
}

/// One pixel of one picture.
#[derive(Clone, Copy, PartialEq)]
struct Spot {
    serial: u64,
    view: View,
    pixel: [usize; 2],
}

#[derive(Default)]
pub(super) struct Screens {
    scaled: [Option<Scaled>; View::ALL.len()],
    pub(super) is_magnifying: bool,
    lens: Option<(Spot, TextureHandle)>,
}

impl Screens {
    /// Returns whether it was clicked.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        room: Rect,
        scene: &Scene,
        view: View,
        name: &str,
    ) -> bool {
        let painter = ui.painter();
        let pixels = (room.size().min_elem() * ui.pixels_per_point()).round().max(1.0);
        let room = Rect::from_min_size(room.min, Vec2::splat(pixels / ui.pixels_per_point()));
        let response = ui.interact(room, Id::new(view.name()), Sense::CLICK);
        if let Some(pictures) = scene.pictures.as_ref().filter(|_| scene.frame.is_some()) {
            let (picture, side) =
                (&pictures.views[view as usize], LARGEST_SIDE.min(pixels as usize));
            blit(painter, self.texture(ui, view, pictures.serial, picture, side), room);
            let is_wanted = self.is_magnifying || ui.input(|input| input.pointer.secondary_down());
            let pointer = ui.ctx().pointer_hover_pos();
            if let Some(at) = pointer.filter(|_| is_wanted && ui.rect_contains_pointer(room)) {
                let under = (at - room.min) / room.size() * View::SIDE as f32;
                let pixel = [under.x as usize, under.y as usize];
                self.magnify(ui, at, Spot { serial: pictures.serial, view, pixel }, picture);
            }
        } else {
            let words = if scene.pictures.is_some() { "Awaiting Start" } else { "No displays" };
            fill(painter, room, Color32::BLACK);
            painter.text(
                room.center(),
                Align2::CENTER_CENTER,
                words,
                FontId::monospace(12.0),
                FAINT,
            );
        }
        let label = painter.layout_no_wrap(name.to_uppercase(), FontId::monospace(11.0), INK);
        fill(painter, Rect::from_min_size(room.min, label.size() + vec2(8.0, 3.0)), NIGHT);
        painter.galley(room.min + vec2(3.0, 1.0), label, INK);
        response.clicked()
    }

    fn texture(
        &mut self,
        ui: &Ui,
        view: View,
        serial: u64,
        picture: &Picture,
        side: usize,
    ) -> &TextureHandle {
        let slot = &mut self.scaled[view as usize];
        let options = TextureOptions::NEAREST;
        let scaled = slot.get_or_insert_with(|| Scaled {
            serial,
            source: picture.clone(),
            texture: ui.ctx().load_texture(view.name(), resample(picture, side), options),
        });
        let is_new = std::mem::replace(&mut scaled.serial, serial) != serial;
        if scaled.texture.size() != [side; 2] || is_new && scaled.source != *picture {
            scaled.source.clone_from(picture);
            scaled.texture.set(resample(picture, side), options);
        }
        &scaled.texture
    }

    fn magnify(&mut self, ui: &Ui, at: Pos2, spot: Spot, picture: &Picture) {
        self.lens.take_if(|(made_from, _)| *made_from != spot);
        let (_, texture) = self.lens.get_or_insert_with(|| {
            let [left, top] = spot
                .pixel
                .map(|middle| middle.saturating_sub(LENS_PIXELS / 2).min(View::SIDE - LENS_PIXELS));
            let colour = |index: usize| {
                let number = picture.at(left + index % LENS_PIXELS, top + index / LENS_PIXELS);
                let [r, g, b] =
                    picture.palette.get(usize::from(number)).copied().unwrap_or_default();
                Color32::from_rgb(r, g, b)
            };
            let pixels = (0..LENS_PIXELS * LENS_PIXELS).map(colour).collect();
            let image = ColorImage::new([LENS_PIXELS; 2], pixels);
            (spot, ui.ctx().load_texture("lens", image, TextureOptions::NEAREST))
        });
        let power = (LENS_POWER * ui.pixels_per_point()).round() / ui.pixels_per_point();
        let (size, window) = (Vec2::splat(LENS_PIXELS as f32 * power), ui.ctx().content_rect());
        let lens = Rect::from_center_size(window.shrink2(size / 2.0).clamp(at), size);
        let painter = ui.ctx().layer_painter(LayerId::new(Order::Foreground, Id::new("lens")));
        fill(&painter, lens.expand(2.0), AMBER);
        blit(&painter, texture, lens);
    }
}

/// Paints a whole texture from a pixel's corner, so that one of the right size is not resampled.
pub(super) fn blit(painter: &Painter, texture: &TextureHandle, rect: Rect) {
    let rect =
        Rect::from_min_size(rect.min.round_to_pixels(painter.pixels_per_point()), rect.size());
    painter.image(
        texture.id(),
        rect,
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        Color32::WHITE,
    );
}

//! One view of image memory beside its display list. Choosing in either picks out the other.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, ComboBox, Pos2, Rect, Sense, TextureHandle, TextureId, TextureOptions, Ui,
    pos2, vec2,
};
use simnet83_adage::Buffer;
use simnet83_exercise::{Picture, View};

use super::feed::Feed;
use super::list::ListPane;
use super::{BAR_HEIGHT, MARGIN, ink, within};
use crate::inspect::{Glimpse, Lineage, Screen};
use crate::player::{Command, Phase, Player};
use crate::window::theme::AMBER;

const PICKED: [u8; 3] = [255, 40, 200];
const TOO_EARLY: &str =
    "That pixel was painted before this view began to watch. Step three frames, and click again.";

pub(super) struct PicturePage {
    pub(super) screen: Screen,
    /// What the texture holds: a picture, and the entry picked out in it.
    uploaded: Option<(Picture, Option<usize>, TextureHandle)>,
    /// The pixel that was clicked, as column and row.
    pixel: Option<[usize; 2]>,
    list: Option<ListPane>,
}

impl Default for PicturePage {
    fn default() -> Self {
        let screen = Screen { buffer: Buffer::Front, view: Some(View::DriverCenter) };
        Self { screen, uploaded: None, pixel: None, list: None }
    }
}

impl PicturePage {
    pub(super) fn turn_to(&mut self, screen: Screen) {
        (self.screen, self.pixel, self.list) = (screen, None, None);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        body: Rect,
        glimpse: &Glimpse,
        feed: &mut Feed,
        player: &Player,
    ) {
        let Some((view, picture)) = &glimpse.picture else {
            return ink::banner(ui.painter(), body.center(), "This tank has no displays.");
        };
        let side = (body.height() - BAR_HEIGHT - MARGIN).min(body.width() * 0.56).floor();
        let (left, right) = body.split_left_right_at_x(body.left() + side);
        within(ui, left.with_max_y(left.top() + BAR_HEIGHT), |ui| self.choose_screen(ui, *view));

        let is_paused = matches!(player.scene().phase, Phase::Paused | Phase::Failed(_));
        let lineage = is_paused.then(|| feed.lineage(player, glimpse)).flatten();
        self.keep_list(lineage, *view);
        let frame =
            Rect::from_min_size(left.min + vec2(0.0, BAR_HEIGHT + MARGIN), vec2(side, side));
        let texture = self.upload(ui, picture);
        ui.painter().image(
            texture,
            frame,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        self.take_clicks(ui, frame, player);

        let right = right.with_min_x(right.left() + MARGIN);
        if let Some(list) = &mut self.list {
            if list.show(ui, right) {
                self.pixel = None;
            } else if self.pixel.is_some() && list.picked.is_none() {
                ink::banner(ui.painter(), frame.center(), TOO_EARLY);
            }
        } else {
            let (painter, room) = ink::card(ui.painter(), right, "Display list", ink::DIM);
            let words = if is_paused {
                "Running the boards through these frames again..."
            } else {
                "Pause, or click a pixel, to read this view's list and see which entry made what.\n\n\
                 To watch the painting, choose the back buffer and a speed of 1/100 or 1/1000."
            };
            ink::Pen::BODY.wrap(&painter, room.min, room.width(), words);
        }
    }

    /// The glimpse's picture, with nothing picked out.
    pub(super) fn texture(&mut self, ui: &Ui, glimpse: &Glimpse) -> Option<TextureId> {
        self.turn_to(self.screen);
        Some(self.upload(ui, &glimpse.picture.as_ref()?.1))
    }

    fn choose_screen(&mut self, ui: &mut Ui, shown: View) {
        let mut screen = self.screen;
        ui.horizontal(|ui| {
            ui.selectable_value(&mut screen.buffer, Buffer::Front, "On the screen");
            ui.selectable_value(&mut screen.buffer, Buffer::Back, "Back buffer");
            let following = if screen.view.is_none() { "following: " } else { "" };
            let views = ComboBox::from_id_salt("view").width(210.0).height(300.0);
            views.selected_text(format!("{following}{shown}")).show_ui(ui, |ui| {
                ui.selectable_value(&mut screen.view, None, "follow the rasterizer");
                for view in View::ALL {
                    ui.selectable_value(&mut screen.view, Some(view), view.name());
                }
            });
        });
        if screen != self.screen {
            self.turn_to(screen);
        }
    }

    fn keep_list(&mut self, lineage: Option<Arc<Lineage>>, view: View) {
        let is_current =
            |list: &ListPane| lineage.as_ref().is_some_and(|new| list.is_of(new, view));
        if self.list.take_if(|list| !is_current(list)).is_some() && lineage.is_none() {
            self.pixel = None;
        }
        if let (None, Some(lineage)) = (&self.list, lineage) {
            let list = self.list.insert(ListPane::new(lineage, self.screen.buffer, view));
            self.pixel.into_iter().for_each(|pixel| list.pick_pixel(pixel));
        }
    }

    fn take_clicks(&mut self, ui: &Ui, frame: Rect, player: &Player) {
        let (response, scale) = (
            ui.interact(frame, ui.id().with("pixels"), Sense::CLICK),
            frame.width() / View::SIDE as f32,
        );
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let place = (at - frame.min) / scale;
            let pixel = [place.x, place.y].map(|part| (part as usize).min(View::SIDE - 1));
            self.pixel = Some(pixel);
            self.list.iter_mut().for_each(|list| list.pick_pixel(pixel));
            player.send(Command::Pause);
        }
        // What is picked may be a single pixel, so a ring shows where.
        if let Some([x, y]) = self.pixel.or_else(|| self.list.as_ref()?.first_pixel()) {
            let at = frame.min + vec2(x as f32 + 0.5, y as f32 + 0.5) * scale;
            ui.painter_at(frame).circle_stroke(at, 12.0, (2.0, AMBER));
        }
    }

    fn upload(&mut self, ui: &Ui, picture: &Picture) -> TextureId {
        let picked = self.list.as_ref().and_then(|list| list.picked);
        if let Some((_, _, texture)) =
            self.uploaded.as_ref().filter(|(old, was, _)| (old, *was) == (picture, picked))
        {
            return texture.id();
        }
        let opaque = |[red, green, blue]: [u8; 3]| Color32::from_rgb(red, green, blue);
        let palette: Vec<_> = picture.palette.iter().copied().map(opaque).collect();
        let mut pixels: Vec<_> =
            picture.pixels.iter().map(|&shade| palette[usize::from(shade)]).collect();
        for pixel in self.list.iter().flat_map(ListPane::picked_pixels) {
            pixels[pixel] = pixels[pixel].lerp_to_gamma(opaque(PICKED), 0.55);
        }
        let (image, options) = (ColorImage::new([View::SIDE; 2], pixels), TextureOptions::NEAREST);
        let texture = match self.uploaded.take() {
            Some((_, _, mut texture)) => {
                texture.set(image, options);
                texture
            }
            None => ui.ctx().load_texture("image memory", image, options),
        };
        self.uploaded.insert((picture.clone(), picked, texture)).2.id()
    }
}

//! The Gamesmaster's terminal (§4.2.2).

use egui::{FontId, Frame, Id, Key, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder};
use simnet83_exercise::printable;

use super::Tank;
use super::board::fill;
use crate::player::{Command, Deed};
use crate::window::theme::{FAINT, GREEN, WELL};

const HINT: &str = "Type a command, such as help or status. Escape gives the keys back";

#[derive(Default)]
pub(super) struct Terminal {
    line: String,
}

impl Terminal {
    pub(super) fn show(&mut self, ui: &mut Ui, room: Rect, tank: &Tank, is_called: bool) {
        fill(ui.painter(), room, WELL);
        let font = FontId::monospace(15.0);
        let glowing = |line: &str| RichText::new(printable(line)).font(font.clone()).color(GREEN);
        let mut ui = ui.new_child(UiBuilder::new().max_rect(room.shrink(12.0)));
        ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).show(&mut ui, |ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
            for line in tank.scene.terminal.iter() {
                ui.label(glowing(line));
            }
            ui.horizontal(|ui| {
                ui.label(glowing(&tank.scene.prompt));
                let edit = TextEdit::singleline(&mut self.line)
                    .id(Id::new("terminal"))
                    .font(font.clone())
                    .text_color(GREEN)
                    .frame(Frame::NONE)
                    .desired_width(f32::INFINITY)
                    .hint_text(RichText::new(HINT).color(FAINT));
                let response = ui.add(edit);
                let is_sent =
                    response.lost_focus() && ui.input(|keys| keys.key_pressed(Key::Enter));
                if is_sent {
                    tank.player.send(Command::Do(Deed::Type(std::mem::take(&mut self.line))));
                }
                if is_sent || is_called {
                    response.request_focus();
                }
            });
        });
    }
}

//! What the crew says and hears, and what befalls the tank.

use egui::{Color32, FontId, Id, Key, Rect, RichText, ScrollArea, TextEdit, Ui, UiBuilder};
use simnet83_abi::battle::Text;
use simnet83_abi::panel::Panel;
use simnet83_abi::panel::position::{INTERCOM, RADIO};
use simnet83_exercise::{Event, printable};

use super::Tank;
use super::board::fill;
use crate::player::{Command, Deed, Medium};
use crate::window::theme::{AMBER, FAINT, GREEN, INK, WELL};

const MOST_SHOWN: usize = 40;
const LINE_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub(super) struct Radio {
    line: String,
}

impl Radio {
    /// The line is spoken by the member whose panel is shown, over what the talk switch selects.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        room: Rect,
        tank: &Tank,
        speaker: Panel,
        is_called: bool,
    ) {
        fill(ui.painter(), room, WELL);
        let room = room.shrink(4.0);
        let (log, entry) = room.split_top_bottom_at_y(room.bottom() - LINE_HEIGHT);
        let own = tank.scene.events.iter().filter(|event| event.tank == tank.name());
        let mut lines = Vec::from_iter(own.rev().take(MOST_SHOWN).map(words));
        lines.reverse();
        let area = ScrollArea::vertical().id_salt("log").stick_to_bottom(true).auto_shrink(false);
        area.min_scrolled_height(0.0).show(
            &mut ui.new_child(UiBuilder::new().max_rect(log)),
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (text, colour) in lines {
                    ui.label(RichText::new(text).font(FontId::monospace(12.0)).color(colour));
                }
            },
        );

        let (over, hint) = match tank.scene.control(speaker.talk_switch()) {
            RADIO => (Some(Medium::Radio), "on the radio"),
            INTERCOM => (Some(Medium::Intercom), "on the intercom"),
            _ => (None, "once TALK is on"),
        };
        let edit = TextEdit::singleline(&mut self.line)
            .id(Id::new("radio"))
            .char_limit(Text::LONGEST)
            .hint_text(
                RichText::new(format!("Talk as the {} {hint}", speaker.name())).color(FAINT),
            );
        let response = ui.place(entry.with_min_y(entry.top() + 3.0), edit);
        if is_called {
            response.request_focus();
        } else if response.lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter))
            && let Some(over) = over.filter(|_| !self.line.is_empty())
        {
            let text = std::mem::take(&mut self.line);
            tank.player.send(Command::Do(Deed::Say { tank: tank.scene.seat, speaker, over, text }));
        }
    }
}

fn words(event: &Event) -> (String, Color32) {
    let field = |name: &str| match event.fields.get(name) {
        Some(value) => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
        None => String::new(),
    };
    let (text, colour) = match event.event {
        "intercom" => (format!("{}: {}", field("speaker"), field("text")), INK),
        "radioed" => {
            (format!("{} on {}: {}", field("speaker"), field("channel"), field("text")), GREEN)
        }
        "heard" => (format!("{} on {}: {}", field("from"), field("channel"), field("text")), GREEN),
        "lased" | "landed" if event.fields.get("range").is_some_and(|range| range.is_number()) => {
            (format!("{} on {} at {} m", event.event, field("on"), field("range")), FAINT)
        }
        "hit" => (format!("hit by {}, {}", field("by"), field("aspect")), AMBER),
        "destroyed" => (format!("destroyed by {}", field("by")), AMBER),
        other => {
            let about = ["round", "system", "service", "with", "on"].map(field).concat();
            (format!("{} {about}", other.replace('_', " ")), FAINT)
        }
    };
    let whole = event.t as u64;
    (format!("{}:{:02} {}", whole / 60, whole % 60, printable(&text)), colour)
}

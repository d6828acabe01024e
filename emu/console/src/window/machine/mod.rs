//! The machine view: a station's insides, live, for teaching.

mod diagram;
mod feed;
mod ink;
mod list;
mod microword;
mod picture;
mod processors;
mod timeline;
mod words;

use egui::{Align, Button, Layout, Rect, RichText, Ui, UiBuilder, pos2};
use simnet83_adage::{Buffer, Engine};
use simnet83_exercise::{Time, View};
use simnet83_machine::{Processor, Unit};

use super::theme::{AMBER, FAINT, NIGHT};
use crate::inspect::{Glimpse, Guide, Screen, Stop, Stride};
use crate::player::{Player, Scene};
use feed::Feed;
use picture::PicturePage;
use processors::ProcessorsPage;
pub(super) use words::{count, millis};

const GRAPHICS: Unit = Unit::Processor(Processor::Graphics);
const MA1024: Unit = Unit::Engine(Engine::Transformer);
const MARGIN: f32 = 10.0;
const BAR_HEIGHT: f32 = 26.0;

/// One of the view's pages, and what it looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Focus {
    Boards,
    Code(Unit),
    Picture(Buffer, View),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Boards,
    Code,
    Picture,
}

pub(super) struct MachineView {
    feed: Feed,
    tab: Tab,
    /// The one that is listed, and that steps are counted on.
    unit: Unit,
    /// The frame that the timeline picks out, if not the one on the screens.
    followed: Option<u64>,
    processors: ProcessorsPage,
    picture: PicturePage,
}

impl MachineView {
    pub(super) fn new() -> Self {
        Self {
            feed: Feed::default(),
            tab: Tab::Boards,
            unit: GRAPHICS,
            followed: None,
            processors: ProcessorsPage::default(),
            picture: PicturePage::default(),
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, player: &Player) {
        let (scene, room) = (player.scene(), ui.available_rect_before_wrap());
        let screen = match self.tab {
            Tab::Picture => self.picture.screen,
            _ => Screen { buffer: Buffer::Front, view: Some(View::DriverCenter) },
        };
        self.feed.tend(player, &scene, screen);
        ui.painter().rect_filled(room, 0.0, NIGHT);
        let (bar, body) =
            room.shrink(MARGIN).split_top_bottom_at_y(room.top() + MARGIN + BAR_HEIGHT);
        let body = body.with_min_y(body.top() + MARGIN);
        let glimpse = self.feed.glimpse();
        within(ui, bar, |ui| self.show_bar(ui, player, &scene, glimpse.as_deref()));
        let Some(glimpse) = glimpse else { return };
        match self.tab {
            Tab::Boards => self.show_boards(ui, body, &glimpse),
            Tab::Code => self.processors.show(ui, body, &glimpse, &mut self.unit, self.feed.book()),
            Tab::Picture => self.picture.show(ui, body, &glimpse, &mut self.feed, player),
        }
        if let Some(trouble) = self.feed.trouble() {
            ink::banner(ui.painter(), pos2(body.center().x, body.top() + 20.0), &trouble);
        }
    }

    /// Takes the probes off, so that they cost nothing.
    pub(super) fn close(&mut self, player: &Player) {
        self.feed.close(player);
    }

    /// Turns to a page.
    pub(super) fn focus(&mut self, focus: Focus) {
        match focus {
            Focus::Boards => self.tab = Tab::Boards,
            Focus::Code(unit) => (self.tab, self.unit) = (Tab::Code, unit),
            Focus::Picture(buffer, view) => {
                self.tab = Tab::Picture;
                self.picture.turn_to(Screen { buffer, view: Some(view) });
            }
        }
    }

    /// Picks out a frame, the next time that the timeline is drawn.
    pub(super) fn follow(&mut self, frame: Option<u64>) {
        self.followed = frame;
    }

    /// Has a guide take this view's station to a stop of the tour.
    pub(super) fn send_to(&mut self, player: &Player, guide: &mut Guide, stop: Stop) {
        guide.go(player, self.feed.inspector_at(player, player.scene().seat), stop);
    }

    fn show_boards(&mut self, ui: &mut Ui, body: Rect, glimpse: &Glimpse) {
        let (above, below) = body.split_top_bottom_at_fraction(0.55);
        let screen = self.picture.texture(ui, glimpse);
        if let Some(unit) = diagram::show(ui, above, glimpse, screen) {
            self.focus(Focus::Code(unit));
        }
        timeline::show(
            ui.painter(),
            below.with_min_y(below.top() + MARGIN),
            glimpse,
            self.followed.take(),
        );
    }

    fn show_bar(&mut self, ui: &mut Ui, player: &Player, scene: &Scene, glimpse: Option<&Glimpse>) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.selectable_value(&mut self.tab, Tab::Boards, "Boards");
            ui.selectable_value(&mut self.tab, Tab::Code, "Processors");
            ui.selectable_value(&mut self.tab, Tab::Picture, "Lists and pixels");
            ui.add_space(16.0);
            ui.label(RichText::new("Step one").color(FAINT));
            let (computer, board) = match self.unit {
                Unit::Processor(_) => (self.unit, MA1024),
                Unit::Engine(_) => (GRAPHICS, self.unit),
            };
            for (label, stride) in [
                ("instruction", Stride::Cycle(computer)),
                ("microcycle", Stride::Cycle(board)),
                ("stage", Stride::Stage(self.unit)),
                ("frame", Stride::Frame),
            ] {
                if ui.add(Button::new(label)).on_hover_text(words::stride(stride)).clicked() {
                    if let Stride::Cycle(unit) = stride {
                        self.unit = unit;
                    }
                    self.feed.step(player, stride);
                }
            }
            let start = scene.since_start.map_or(Time::ZERO, |since| scene.now - since);
            let clock = words::clock(glimpse.map_or(scene.now, |glimpse| glimpse.now) - start);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(clock).monospace().size(17.0).color(AMBER));
            });
        });
    }
}

/// Lays out widgets in a part of the room.
fn within<R>(ui: &mut Ui, rect: Rect, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let mut part = ui.new_child(UiBuilder::new().max_rect(rect));
    part.shrink_clip_rect(rect.expand(1.0));
    contents(&mut part)
}

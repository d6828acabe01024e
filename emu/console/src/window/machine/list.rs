//! A display list, decoded, and the entry that has been picked in it.

use std::ops::Range;
use std::sync::Arc;

use egui::{Color32, Painter, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use simnet83_abi::lists::BANK_WORDS;
use simnet83_adage::Buffer;
use simnet83_exercise::View;

use super::ink::{self, DIM, MARKER, Pen};
use super::words::count;
use super::{MARGIN, within};
use crate::inspect::{Lineage, Thing};
use crate::window::theme::{AMBER, FAINT, INK};

const UNSEEN: Color32 = Color32::from_rgb(134, 142, 128);
const ROW: f32 = 19.0;
const PICKED_HEIGHT: f32 = 158.0;
/// The right edges of the columns of numbers, from the right of the list.
const COLUMNS: [(&str, f32); 3] = [("size", 138.0), ("range", 72.0), ("pixels", 14.0)];

pub(super) struct ListPane {
    lineage: Arc<Lineage>,
    buffer: Buffer,
    view: View,
    entries: Range<usize>,
    /// For every entry of the lineage, the pixels of this picture that it was the last to paint.
    pixels: Vec<u32>,
    pub(super) picked: Option<usize>,
    picked_pixels: Vec<usize>,
    must_scroll: bool,
}

impl ListPane {
    pub(super) fn new(lineage: Arc<Lineage>, buffer: Buffer, view: View) -> Self {
        let mut pixels = vec![0; lineage.lists.entries.len()];
        lineage.picture(buffer, view).entries().flatten().for_each(|entry| pixels[entry] += 1);
        let entries = lineage.list(buffer, view).map_or(0..0, |list| list.entries.clone());
        let (picked, picked_pixels) = (None, Vec::new());
        Self { lineage, buffer, view, entries, pixels, picked, picked_pixels, must_scroll: false }
    }

    pub(super) fn is_of(&self, lineage: &Arc<Lineage>, view: View) -> bool {
        Arc::ptr_eq(&self.lineage, lineage) && self.view == view
    }

    pub(super) fn pick_pixel(&mut self, [x, y]: [usize; 2]) {
        self.pick(self.lineage.picture(self.buffer, self.view).entry_at(x, y));
        self.must_scroll = true;
    }

    fn pick(&mut self, entry: Option<usize>) {
        let painters = self.lineage.picture(self.buffer, self.view).entries().enumerate();
        let own = painters.filter(|&(_, painter)| entry.is_some() && painter == entry);
        (self.picked, self.picked_pixels) = (entry, own.map(|(pixel, _)| pixel).collect());
        if let Some(list) = entry.and_then(|entry| self.lineage.lists.list_of(entry)) {
            self.entries = list.entries.clone();
        }
    }

    pub(super) fn picked_pixels(&self) -> impl Iterator<Item = usize> {
        self.picked_pixels.iter().copied()
    }

    pub(super) fn first_pixel(&self) -> Option<[usize; 2]> {
        self.picked_pixels.first().map(|pixel| [pixel % View::SIDE, pixel / View::SIDE])
    }

    /// Returns whether an entry was clicked.
    pub(super) fn show(&mut self, ui: &mut Ui, rect: Rect) -> bool {
        self.show_picked(ui.painter(), rect.with_max_y(rect.top() + PICKED_HEIGHT));
        let rect = rect.with_min_y(rect.top() + PICKED_HEIGHT + MARGIN);
        let (painter, room) = ink::card(ui.painter(), rect, "Display list", DIM);
        if self.entries.is_empty() {
            let lack = "This list was sent before the view began to watch. Step three frames.";
            Pen::BODY.wrap(&painter, room.min, room.width(), lack);
            return false;
        }
        let (all, pixels) = (&self.lineage.lists.entries, &self.pixels[self.entries.clone()]);
        let kept = all[self.entries.clone()].iter().filter(|entry| entry.is_kept()).count();
        let showing = pixels.iter().filter(|&&pixels| pixels > 0).count();
        let [entries, kept, showing] = [pixels.len(), kept, showing].map(|n| count(n as u64));
        let summary = format!("{entries} entries, {kept} kept, {showing} showing");
        Pen::NOTE.right(&painter, pos2(room.right(), rect.top() + 19.0), summary);
        for (name, inset) in COLUMNS {
            Pen::NOTE.right(&painter, room.right_top() + vec2(-inset, 8.0), name);
        }
        Pen::NOTE.left(&painter, room.left_top() + vec2(0.0, 8.0), "in the order sent");

        let rows = room.with_min_y(room.top() + ROW);
        let mut area = ScrollArea::vertical().id_salt("entries").auto_shrink(false);
        if let Some(entry) = self.picked.filter(|_| std::mem::take(&mut self.must_scroll)) {
            let above = (entry - self.entries.start) as f32 * ROW;
            area = area.vertical_scroll_offset((above - rows.height() / 2.0).max(0.0));
        }
        let clicked = within(ui, rows, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let shown = area.show_rows(ui, ROW, self.entries.len(), |ui, numbers| {
                numbers.fold(None, |clicked, number| self.show_row(ui, number).or(clicked))
            });
            shown.inner
        });
        clicked.inspect(|&entry| self.pick(Some(entry))).is_some()
    }

    fn show_row(&self, ui: &mut Ui, number: usize) -> Option<usize> {
        let entry = self.entries.start + number;
        let (band, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
        let (painter, (_, thing)) = (ui.painter(), self.lineage.describe(entry)?);
        if self.picked == Some(entry) {
            painter.rect_filled(band, 0.0, MARKER);
        }
        let pen = Pen::BODY.in_colour(if self.pixels[entry] > 0 { INK } else { UNSEEN });
        Pen::CODE.in_colour(DIM).left(painter, band.left_center(), format!("{number:4}"));
        let kind = painter.with_clip_rect(band.with_max_x(band.right() - COLUMNS[0].1 - 44.0));
        pen.left(&kind, band.left_center() + vec2(42.0, 0.0), &thing.kind);
        let cells = [metres(thing.size), metres(thing.range), count(self.pixels[entry].into())];
        for (text, (_, inset)) in cells.into_iter().zip(COLUMNS) {
            pen.right(painter, band.right_center() - vec2(inset, 0.0), text);
        }
        response.clicked().then_some(entry)
    }

    fn show_picked(&self, painter: &Painter, rect: Rect) {
        let found = self.picked.and_then(|picked| Some((picked, self.lineage.describe(picked)?)));
        let Some((picked, (entry, thing))) = found else {
            let (painter, room) = ink::card(painter, rect, "What made this pixel?", DIM);
            let hint = "Click a pixel, or an entry of the list. Grey entries show no pixel: they \
                        are out of view, too small, hidden, or not yet painted.";
            return Pen::BODY.in_colour(FAINT).wrap(&painter, room.min, room.width(), hint);
        };
        let title = format!("Entry {}: {}", picked - self.entries.start, thing.kind);
        let (painter, room) = ink::card(painter, rect, &title, AMBER);
        let bank = u32::from(BANK_WORDS);
        let how = if entry.is_kept() { "kept there, and recalled" } else { "sent for this frame" };
        let lines = [
            whereabouts(&thing),
            dimensions(&thing, self.pixels[picked]),
            format!("Bank {}, word {}: {how}", entry.address / bank, entry.address % bank),
        ];
        for (row, line) in lines.into_iter().enumerate() {
            Pen::BODY.left(&painter, room.min + vec2(0.0, 9.0 + 21.0 * row as f32), line);
        }
        let words: Vec<_> = entry.words.iter().map(|word| format!("{word:08X}")).collect();
        Pen::CODE.in_colour(FAINT).wrap(
            &painter,
            room.min + vec2(0.0, 68.0),
            room.width(),
            words.join(" "),
        );
    }
}

fn metres(length: Option<f64>) -> String {
    match length {
        None => String::new(),
        Some(length @ ..30.0) => format!("{length:.1} m"),
        Some(length) => format!("{} m", count(length.round() as u64)),
    }
}

fn whereabouts(thing: &Thing) -> String {
    let Some(place) = thing.place else { return "Its entry gives no place on the map".into() };
    let [east, north] = place.map(|part| count(part.round() as u64));
    format!("{} {east} m east, {north} m north", if thing.is_rough { "Near" } else { "At" })
}

fn dimensions(thing: &Thing, pixels: u32) -> String {
    let parts = [
        thing.size.map(|_| format!("{} in size", metres(thing.size))),
        thing.range.map(|_| format!("{} away", metres(thing.range))),
        Some(format!("{} pixel{}", count(pixels.into()), if pixels == 1 { "" } else { "s" })),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

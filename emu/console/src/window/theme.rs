//! The window's colours and lettering.

use egui::{Color32, Context, CornerRadius, FontId, Shadow, TextStyle, Theme, vec2};

pub(super) const NIGHT: Color32 = Color32::from_rgb(14, 16, 15);
pub(super) const WELL: Color32 = Color32::from_rgb(22, 25, 23);
pub(super) const PLATE: Color32 = Color32::from_rgb(52, 58, 48);
pub(super) const EDGE: Color32 = Color32::from_rgb(88, 96, 82);
pub(super) const STEEL: Color32 = Color32::from_rgb(186, 190, 184);
pub(super) const INK: Color32 = Color32::from_rgb(232, 232, 216);
pub(super) const FAINT: Color32 = Color32::from_rgb(160, 166, 150);
pub(super) const GREEN: Color32 = Color32::from_rgb(110, 235, 120);
pub(super) const AMBER: Color32 = Color32::from_rgb(255, 190, 60);
pub(super) const RED: Color32 = Color32::from_rgb(245, 80, 60);

pub(super) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    // These would answer to the zoom keys, and fight the window's own scale.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(14.0));
        }
        style.spacing.button_padding = vec2(6.0, 3.0);
        style.interaction.selectable_labels = false;
        // Fades, shadows and blinking would make a software renderer paint idle frames.
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.text_cursor.blink = false;
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.window_corner_radius = CornerRadius::ZERO;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (WELL, WELL, NIGHT);
        visuals.widgets.noninteractive.fg_stroke.color = INK.lerp_to_gamma(FAINT, 0.2);
        visuals.widgets.inactive.fg_stroke.color = INK;
        visuals.widgets.inactive.weak_bg_fill = PLATE;
        visuals.selection.bg_fill = Color32::from_rgb(84, 104, 58);
        visuals.selection.stroke.color = Color32::WHITE;
    });
}

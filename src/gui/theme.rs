//! Colours, sizes, and the few ways of setting text that every page uses.

use eframe::egui::{
    Align, Button, CollapsingHeader, Color32, Context, CornerRadius, FontId, Frame, RichText, Stroke, StrokeKind,
    Style, TextStyle, Theme, ThemePreference, Ui, Visuals, style, vec2,
};

use crate::store::settings;

/// White text can be read on it in both themes.
pub(super) const ACCENT: Color32 = Color32::from_rgb(37, 99, 214);
pub(super) const CORNER: u8 = 6;

pub(super) fn apply(context: &Context) {
    context.all_styles_mut(|style: &mut Style| {
        let sizes =
            [(TextStyle::Small, 12.0), (TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Heading, 18.0)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.interact_size.y = 24.0;
        style.spacing.scroll = style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        // Every frame of an animation would be taken from the bot's time.
        style.animation_time = 0.0;
        colour(&mut style.visuals);
    });
}

fn colour(visuals: &mut Visuals) {
    let [ground, text, weak, line] =
        if visuals.dark_mode { [30, 232, 170, 90] } else { [248, 16, 80, 170] }.map(Color32::from_gray);
    visuals.panel_fill = ground;
    visuals.faint_bg_color = Color32::from_gray(if visuals.dark_mode { 42 } else { 234 });
    visuals.weak_text_color = Some(weak);
    visuals.warn_fg_color = by_theme(visuals, [250, 190, 80], [150, 84, 0]);
    visuals.error_fg_color = by_theme(visuals, [255, 130, 120], [185, 28, 28]);
    visuals.selection.bg_fill = by_theme(visuals, [36, 70, 134], [200, 219, 252]);
    visuals.selection.stroke.color = by_theme(visuals, [225, 236, 255], [14, 52, 130]);
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.inactive.bg_stroke = Stroke::new(1.0, line);
    for widget in [
        &mut widgets.noninteractive,
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
        &mut widgets.open,
    ] {
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(CORNER - 2);
    }
}

fn by_theme(visuals: &Visuals, dark: [u8; 3], light: [u8; 3]) -> Color32 {
    let [red, green, blue] = if visuals.dark_mode { dark } else { light };
    Color32::from_rgb(red, green, blue)
}

pub(super) fn good(ui: &Ui) -> Color32 {
    by_theme(ui.visuals(), [100, 220, 150], [14, 116, 60])
}

pub(super) fn choose(context: &Context, choice: settings::Theme) {
    context.set_theme(match choice {
        settings::Theme::System => ThemePreference::System,
        settings::Theme::Light => ThemePreference::Light,
        settings::Theme::Dark => ThemePreference::Dark,
    });
}

/// Windows and macOS tell the window their theme themselves, and X11 does not.
pub(super) fn follow_system(context: &Context) {
    let is_dark = std::env::var("GTK_THEME").is_ok_and(|name| name.to_lowercase().contains("dark"));
    context.options_mut(|options| options.fallback_theme = if is_dark { Theme::Dark } else { Theme::Light });
    #[cfg(target_os = "linux")]
    {
        let context = context.clone();
        std::thread::spawn(move || {
            let adopt = |mode: dark_light::Mode| {
                let is_dark = is_dark || mode == dark_light::Mode::Dark;
                context
                    .options_mut(|options| options.fallback_theme = if is_dark { Theme::Dark } else { Theme::Light });
                context.request_repaint();
            };
            dark_light::detect().into_iter().for_each(adopt);
            dark_light::subscribe().iter().flat_map(dark_light::Watcher::iter).for_each(adopt);
        });
    }
}

/// A sentence on how something went.
pub(super) fn outcome(ui: &mut Ui, outcome: &Result<String, String>) {
    match outcome {
        Ok(done) => ui.colored_label(good(ui), done),
        Err(failure) => ui.colored_label(ui.visuals().error_fg_color, failure),
    };
}

pub(super) fn small(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().weak());
}

/// The one that the player most likely wants.
pub(super) fn main_button(label: &str) -> Button<'_> {
    Button::new(RichText::new(label).color(Color32::WHITE)).fill(ACCENT)
}

pub(super) fn card(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(ui.visuals().faint_bg_color).corner_radius(CORNER).inner_margin(12).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// A heading that opens. Its contents then come into view.
pub(super) fn section(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    let section = CollapsingHeader::new(title).show_unindented(ui, contents);
    let header = section.header_response;
    if header.has_focus() {
        ui.painter().rect_stroke(header.rect, CORNER - 2, ui.visuals().selection.stroke, StrokeKind::Inside);
    }
    if header.clicked() && section.body_response.is_some() {
        header.scroll_to_me(Some(Align::TOP));
    }
}

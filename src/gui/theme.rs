//! The window's fonts and colours, its scale of type, and its scale of spacing.

use eframe::egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, FontTweak, RichText, Stroke, Style,
    TextStyle, Theme, ThemePreference, Ui, Visuals, style, vec2,
};
use lucide_icons::{Icon, LUCIDE_FONT_BYTES};

use crate::store::settings;

// The sizes of type.
pub(super) const SMALL: f32 = 12.0;
pub(super) const BODY: f32 = 14.0;
pub(super) const HEADING: f32 = 18.0;
pub(super) const DISPLAY: f32 = 32.0;

// The spaces: within one thing, between two, and round a group.
pub(super) const TIGHT: f32 = 4.0;
pub(super) const GAP: f32 = 8.0;
pub(super) const MARGIN: f32 = 12.0;

pub(super) const CORNER: u8 = 8;
/// The height of a button or a field.
pub(super) const CONTROL_HEIGHT: f32 = 28.0;
/// White text can be read on it in both themes.
pub(super) const ACCENT: Color32 = Color32::from_rgb(37, 99, 214);

/// What a message means for the player. Each has an icon, so that it can be told without its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tone {
    Good,
    Info,
    Warning,
    Error,
    Quiet,
}

impl Tone {
    pub(super) fn colour(self, ui: &Ui) -> Color32 {
        let visuals = ui.visuals();
        match self {
            Self::Good => by_theme(visuals, [92, 214, 146], [14, 122, 64]),
            Self::Info => visuals.hyperlink_color,
            Self::Warning => visuals.warn_fg_color,
            Self::Error => visuals.error_fg_color,
            Self::Quiet => visuals.weak_text_color(),
        }
    }

    /// The ground of a card in this tone.
    pub(super) fn tint(self, ui: &Ui) -> Color32 {
        ui.visuals().faint_bg_color.lerp_to_gamma(self.colour(ui), 0.1)
    }

    pub(super) fn icon(self) -> Icon {
        match self {
            Self::Good => Icon::CircleCheck,
            Self::Info => Icon::Info,
            Self::Warning => Icon::TriangleAlert,
            Self::Error => Icon::CircleX,
            Self::Quiet => Icon::CircleDashed,
        }
    }
}

pub(super) fn bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

pub(super) fn bold(text: impl Into<String>, size: f32) -> RichText {
    RichText::new(text).font(bold_font(size))
}

/// The fonts count from the next pass on.
pub(super) fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.all_styles_mut(|style: &mut Style| {
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(SMALL)),
            (TextStyle::Body, FontId::proportional(BODY)),
            (TextStyle::Button, FontId::proportional(BODY)),
            (TextStyle::Heading, bold_font(HEADING)),
        ]);
        style.spacing.item_spacing = vec2(GAP, GAP);
        // With that, a line of text fills a button, and so lies in its middle in any layout.
        style.spacing.button_padding = vec2(MARGIN, 5.5);
        style.spacing.interact_size.y = CONTROL_HEIGHT;
        style.spacing.icon_width = 16.0;
        // It lies in the page's margin, so a page is as wide with it as without.
        style.spacing.scroll =
            style::ScrollStyle { bar_width: GAP, dormant_handle_opacity: 0.3, ..style::ScrollStyle::floating() };
        style.interaction.selectable_labels = false;
        // Every frame of an animation would be taken from the bot's time.
        style.animation_time = 0.0;
        style.scroll_animation = style::ScrollAnimation::none();
        colour(&mut style.visuals);
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    // That brings an icon level with the middle of the words beside it.
    let lowered = FontTweak { y_offset_factor: 0.1, ..FontTweak::default() };
    for (name, font) in [
        ("text", FontData::from_static(include_bytes!("../../assets/window.otf"))),
        ("bold", FontData::from_static(include_bytes!("../../assets/window-bold.otf"))),
        ("icons", FontData::from_static(LUCIDE_FONT_BYTES).tweak(lowered)),
    ] {
        fonts.font_data.insert(name.to_owned(), font.into());
    }
    for (family, name) in
        [(FontFamily::Proportional, "text"), (FontFamily::Monospace, "text"), (bold_font(BODY).family, "bold")]
    {
        fonts.families.insert(family, vec![name.to_owned(), "icons".to_owned()]);
    }
    fonts
}

fn colour(visuals: &mut Visuals) {
    let text = by_theme(visuals, [232, 234, 238], [20, 23, 30]);
    let edge = by_theme(visuals, [50, 54, 63], [222, 225, 231]);
    let outline = by_theme(visuals, [82, 88, 100], [190, 195, 205]);
    let button = by_theme(visuals, [46, 50, 59], [245, 246, 249]);
    let pointed_at = by_theme(visuals, [58, 63, 74], [230, 233, 239]);
    visuals.panel_fill = by_theme(visuals, [22, 24, 28], [242, 244, 247]);
    visuals.faint_bg_color = by_theme(visuals, [33, 36, 42], [255, 255, 255]);
    visuals.window_fill = visuals.faint_bg_color;
    visuals.extreme_bg_color = by_theme(visuals, [22, 24, 28], [255, 255, 255]);
    visuals.weak_text_color = Some(by_theme(visuals, [160, 167, 180], [92, 99, 113]));
    visuals.hyperlink_color = by_theme(visuals, [122, 168, 255], [37, 99, 214]);
    visuals.warn_fg_color = by_theme(visuals, [250, 190, 80], [166, 92, 0]);
    visuals.error_fg_color = by_theme(visuals, [255, 130, 120], [190, 30, 30]);
    visuals.selection.bg_fill = by_theme(visuals, [36, 58, 104], [219, 231, 253]);
    visuals.selection.stroke.color = by_theme(visuals, [200, 220, 255], [24, 72, 170]);
    visuals.text_cursor.blink = false;
    let focus = visuals.hyperlink_color;
    let widgets = &mut visuals.widgets;
    for (widget, fill, stroke) in [
        (&mut widgets.noninteractive, button, edge),
        (&mut widgets.inactive, button, outline),
        (&mut widgets.hovered, pointed_at, outline),
        (&mut widgets.active, pointed_at, focus),
        (&mut widgets.open, pointed_at, focus),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::new(1.0, stroke);
        widget.fg_stroke.color = text;
        widget.corner_radius = CornerRadius::same(CORNER - 2);
    }
}

fn by_theme(visuals: &Visuals, dark: [u8; 3], light: [u8; 3]) -> Color32 {
    let [red, green, blue] = if visuals.dark_mode { dark } else { light };
    Color32::from_rgb(red, green, blue)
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

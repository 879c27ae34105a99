//! The few parts that every page is made of: a card, a figure, a notice with its actions, and a row of a form.

use eframe::egui::collapsing_header::CollapsingState;
use eframe::egui::{
    Align, Align2, Atom, Button, Color32, ComboBox, FontId, Frame, Label, Layout, Response, RichText, Role, Sense,
    StrokeKind, TextEdit, TextStyle, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use lucide_icons::Icon;

use super::actions::{self, Offer};
use super::theme::{self, BODY, CORNER, GAP, HEADING, MARGIN, TIGHT, Tone, bold};
use crate::problem::Problem;

/// As a share of the size of the type, which the widest digits of the bold font stay under.
const DIGIT_WIDTH: f32 = 0.64;
const SMALL_BUTTON_HEIGHT: f32 = 24.0;

/// It is only drawn, since a screen reader could make nothing of it.
pub(super) fn icon(ui: &mut Ui, icon: Icon, size: f32, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon.unicode(), FontId::proportional(size), colour);
}

pub(super) fn small(ui: &mut Ui, text: impl Into<String>) {
    ui.add(Label::new(RichText::new(text).small().weak()).wrap());
}

/// Lines that belong together.
pub(super) fn stack<T>(ui: &mut Ui, lines: impl FnOnce(&mut Ui) -> T) -> T {
    let stack = ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = TIGHT / 2.0;
        lines(ui)
    });
    stack.inner
}

/// Things side by side from their tops, which is only as high as they are.
pub(super) fn beside<T>(ui: &mut Ui, things: impl FnOnce(&mut Ui) -> T) -> T {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::left_to_right(Align::Min), things).inner
}

pub(super) fn card<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    filled_card(ui, ui.visuals().faint_bg_color, contents)
}

pub(super) fn filled_card<T>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let edge = ui.visuals().widgets.noninteractive.bg_stroke;
    let card = Frame::new().fill(fill).stroke(edge).corner_radius(CORNER).inner_margin(MARGIN).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::Min), contents).inner
    });
    card.inner
}

/// A card's first line. `extra` fills it from the right.
pub(super) fn title(ui: &mut Ui, sign: Icon, title: &str, extra: impl FnOnce(&mut Ui)) {
    beside(ui, |ui| {
        icon(ui, sign, HEADING, ui.visuals().hyperlink_color);
        ui.label(bold(title, BODY));
        ui.with_layout(Layout::right_to_left(Align::Min), extra);
    });
}

/// A name over a value, which is set smaller than `size` if it is too long.
pub(super) fn figure(ui: &mut Ui, name: &str, value: &str, size: f32) {
    let fitting = ui.available_width() / (DIGIT_WIDTH * value.chars().count() as f32);
    stack(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add(Label::new(RichText::new(name).small().weak()).truncate());
        ui.add(Label::new(bold(value, fitting.clamp(10.0, size).floor())).truncate());
    });
}

/// Some figures side by side.
pub(super) fn figures(ui: &mut Ui, figures: &[(&str, String)]) {
    ui.columns(figures.len(), |columns| {
        for (ui, (name, value)) in columns.iter_mut().zip(figures) {
            figure(ui, name, value, HEADING);
        }
    });
}

/// A message on a ground of its own. `actions` adds buttons or details below the text.
pub(super) fn notice(ui: &mut Ui, tone: Tone, text: &str, actions: impl FnOnce(&mut Ui)) {
    filled_card(ui, tone.tint(ui), |ui| {
        beside(ui, |ui| {
            icon(ui, tone.icon(), HEADING, tone.colour(ui));
            ui.vertical(|ui| {
                ui.add(Label::new(text).wrap());
                actions(ui);
            });
        });
    });
}

/// A notice with a button for each of the problem's fixes.
pub(super) fn problem(ui: &mut Ui, tone: Tone, problem: &Problem) {
    let (text, offers) = actions::told_with_offers(problem);
    notice(ui, tone, &text, |ui| actions::show(ui, &offers));
}

/// A notice on how something went.
pub(super) fn outcome(ui: &mut Ui, outcome: &Result<String, String>) {
    match outcome {
        Ok(done) => notice(ui, Tone::Good, done, |_| {}),
        Err(failure) => self::failure(ui, failure),
    }
}

pub(super) fn failure(ui: &mut Ui, failure: &str) {
    notice(ui, Tone::Error, failure, |_| {});
}

/// A row of a form: a name with any small print on the left, and controls that are added from the right.
pub(super) fn row<T>(ui: &mut Ui, name: &str, note: Option<&str>, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
        let answer = controls(ui);
        stack(ui, |ui| {
            if note.is_none() {
                // That brings a single line level with the middle of a control.
                ui.add_space((ui.spacing().interact_size.y - ui.text_style_height(&TextStyle::Body)) / 2.0);
            }
            ui.add(Label::new(name).wrap());
            if let Some(note) = note {
                small(ui, note);
            }
        });
        answer
    });
    row.inner
}

/// A line of a checklist. Its buttons stand beside its title, so that its note has the whole width.
pub(super) fn finding(ui: &mut Ui, tone: Tone, title: &str, note: &str, offers: &[Offer]) {
    beside(ui, |ui| {
        ui.vertical(|ui| {
            ui.add_space(TIGHT);
            icon(ui, tone.icon(), HEADING, tone.colour(ui));
        });
        stack(ui, |ui| {
            ui.spacing_mut().interact_size.y = SMALL_BUTTON_HEIGHT;
            ui.spacing_mut().button_padding = vec2(GAP, 3.5);
            row(ui, title, None, |ui| {
                for offer in offers {
                    offer.show(ui);
                }
            });
            if !note.is_empty() {
                small(ui, note);
            }
        });
    });
}

/// A line to type in, as high as a button.
pub(super) fn field<'a>(text: &'a mut String, hint: &str, width: f32) -> TextEdit<'a> {
    let field = TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(width).margin(vec2(GAP, TIGHT));
    field.min_size(vec2(0.0, theme::CONTROL_HEIGHT)).align(Align2::LEFT_CENTER)
}

/// A list that drops down. Returns the index of the choice that was clicked.
pub(super) fn list(ui: &mut Ui, name: &str, current: &str, width: f32, choices: &[String]) -> Option<usize> {
    let mut clicked = None;
    let list = ComboBox::from_id_salt(name).width(width).selected_text(current).truncate().show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, choice) in choices.iter().enumerate() {
            if ui.selectable_label(choice.eq_ignore_ascii_case(current), choice).clicked() {
                clicked = Some(index);
                // egui closes it after a click, but not after a key.
                ui.close();
                ui.ctx().request_repaint();
            }
        }
    });
    list.response.accessible_name(name);
    clicked
}

/// Says whether it was flipped.
pub(super) fn switch(ui: &mut Ui, name: &str, is_on: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(38.0, theme::CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), is_on, name));
    let track = rect.shrink2(vec2(0.0, TIGHT));
    let radius = track.height() / 2.0;
    let fill = if is_on { theme::ACCENT } else { ui.visuals().widgets.inactive.bg_stroke.color };
    let knob = if is_on { track.right() - radius } else { track.left() + radius };
    ui.painter().rect_filled(track, radius, fill);
    ui.painter().circle_filled(pos2(knob, track.center().y), radius - 2.5, Color32::WHITE);
    mark_focus(ui, &response);
    response.clicked()
}

pub(super) fn mark_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, CORNER, (2.0, ui.visuals().text_color()), StrokeKind::Outside);
    }
}

/// The one that the player most likely wants.
pub(super) fn main_button(label: &str) -> Button<'_> {
    Button::new(bold(label, BODY).color(Color32::WHITE)).fill(theme::ACCENT).stroke((1.0, theme::ACCENT))
}

/// It has its icon and its words at the left, and is `width` wide at least.
pub(super) fn icon_button(ui: &mut Ui, sign: Icon, label: &str, width: f32) -> Response {
    let sign = RichText::new(sign.unicode()).color(ui.visuals().hyperlink_color);
    ui.add(Button::new((sign, label, Atom::grow())).gap(GAP).min_size(vec2(width, 0.0))).accessible_name(label)
}

/// A heading that opens. `is_wanted` opens it, and what follows then comes into view. Says whether it is open.
pub(super) fn fold(ui: &mut Ui, title: &str, is_wanted: bool) -> bool {
    let mut state = CollapsingState::load_with_default_open(ui.ctx(), ui.scope_id().with(title), false);
    let header = icon_button(
        ui,
        if state.is_open() { Icon::ChevronDown } else { Icon::ChevronRight },
        title,
        ui.available_width(),
    );
    if header.clicked() || is_wanted {
        state.set_open(is_wanted || !state.is_open());
        state.store(ui.ctx());
        if state.is_open() {
            header.scroll_to_me(Some(Align::TOP));
        }
        ui.ctx().request_repaint();
    }
    state.is_open()
}

/// For a page with nothing to list yet.
pub(super) fn placeholder(ui: &mut Ui, sign: Icon, heading: &str, text: &str) {
    ui.vertical_centered(|ui| {
        icon(ui, sign, theme::DISPLAY, ui.visuals().hyperlink_color);
        ui.heading(heading);
        ui.weak(text);
    });
}

/// How the latest thing went that the player asked for. A new one is scrolled to.
#[derive(Default)]
pub(super) struct Reply {
    outcome: Option<Result<String, String>>,
    is_new: bool,
}

impl Reply {
    pub(super) fn of(outcome: Result<String, String>) -> Self {
        Self { outcome: Some(outcome), is_new: true }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let Some(result) = &self.outcome else { return };
        let shown = ui.scope(|ui| outcome(ui, result)).response;
        if std::mem::take(&mut self.is_new) {
            shown.scroll_to_me(None);
        }
    }
}

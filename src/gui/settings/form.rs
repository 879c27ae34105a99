//! Draws groups of settings, each with the control that fits its kind.

use eframe::egui::{Align, Button, Ui};

use super::fields::{Field, Group, Kind, shown};
use super::{Draft, SettingsPage};
use crate::gui::files::FileKind;
use crate::gui::preferences::Preferences;
use crate::gui::widgets;
use crate::store::settings::parse_switch;
use crate::store::settings_file::default_text;

const FIELD_WIDTH: f32 = 100.0;

pub(super) struct Form<'a> {
    pub(super) page: &'a mut SettingsPage,
    pub(super) preferences: &'a mut Preferences,
}

impl Form<'_> {
    pub(super) fn show(&mut self, ui: &mut Ui, groups: &[Group]) {
        let is_on_wayland = self.page.is_on_wayland;
        for group in groups {
            widgets::card(ui, |ui| {
                widgets::title(ui, group.icon, group.heading, |_| {});
                for field in group.fields.iter().filter(|field| field.applies(is_on_wayland)) {
                    let row = ui.scope(|ui| self.field(ui, field)).response;
                    if self.page.wanted == Some(field.key) {
                        row.scroll_to_me(Some(Align::Center));
                    }
                }
            });
        }
    }

    fn field(&mut self, ui: &mut Ui, field: &Field) {
        let chosen = self.preferences.choices.get(field.key).cloned();
        let current = chosen.as_deref().unwrap_or(default_text(field.key));
        let changed = match field.kind {
            Kind::Switch => {
                let is_on = parse_switch(current).unwrap_or_default();
                let is_flipped =
                    widgets::row(ui, field.label, field.note, |ui| widgets::switch(ui, field.label, is_on));
                is_flipped.then(|| (!is_on).to_string())
            }
            Kind::Choice(choices) => {
                widgets::row(ui, field.label, field.note, |ui| choice(ui, field, current, choices()))
            }
            Kind::File(usual) => self.file(ui, field, usual, current),
            Kind::Text => {
                widgets::row(ui, field.label, field.note, |ui| {
                    self.text(ui, field, default_text(field.key), FIELD_WIDTH)
                });
                None
            }
            Kind::Address(example) => {
                self.address(ui, field, example);
                None
            }
        };
        if let Some(text) = changed {
            self.page.set(self.preferences, field.key, &text);
            ui.ctx().request_repaint();
        }
        if let Some(refusal) = self.page.drafts.get(field.key).and_then(|draft| draft.refusal.as_ref()) {
            widgets::failure(ui, refusal);
        }
        self.page.show_failure(ui, field.key);
    }

    fn text(&mut self, ui: &mut Ui, &Field { key, label, .. }: &Field, hint: &str, width: f32) {
        let draft = self.page.drafts.get(key).map(|draft| &draft.text);
        let mut text = draft.or(self.preferences.choices.get(key)).cloned().unwrap_or_default();
        let field = ui.add(widgets::field(&mut text, hint, width)).accessible_name(label);
        if self.page.wanted == Some(key) && text.is_empty() {
            field.request_focus();
        }
        if field.changed() {
            self.page.drafts.insert(key, Draft { text, refusal: None });
            self.page.test_outcomes.clear();
        }
        if field.lost_focus() {
            self.page.save_drafts(self.preferences);
            ui.ctx().request_repaint();
        }
    }

    /// The address for notifications has a line of its own, and the test beside it.
    fn address(&mut self, ui: &mut Ui, field: &Field, example: &str) {
        let is_busy = self.page.test.is_under_way();
        let button = Button::new(if is_busy { "Sending…" } else { "Send a test" });
        if widgets::row(ui, field.label, field.note, |ui| ui.add_enabled(!is_busy, button).clicked()) {
            self.page.send_test(ui.ctx(), self.preferences);
        }
        self.text(ui, field, example, f32::INFINITY);
        for outcome in &self.page.test_outcomes {
            widgets::outcome(ui, outcome);
        }
    }

    /// Returns an empty text if it was cleared.
    fn file(&mut self, ui: &mut Ui, &Field { key, label, .. }: &Field, usual: &str, current: &str) -> Option<String> {
        let chooser = self.page.choosers.entry(key).or_default();
        let is_cleared = widgets::row(ui, label, Some(if current.is_empty() { usual } else { current }), |ui| {
            chooser.button(ui, "Choose…", || FileKind::AnyFile);
            !current.is_empty() && ui.button("Clear").clicked()
        });
        if let Some(path) = chooser.chosen(ui) {
            self.page.on_change(key, self.preferences.set_path(key, &path));
            ui.ctx().request_repaint();
        }
        is_cleared.then(String::new)
    }
}

/// Returns the one that was clicked.
fn choice(ui: &mut Ui, field: &Field, current: &str, choices: Vec<String>) -> Option<String> {
    let labels: Vec<String> = choices.iter().map(|choice| shown(choice)).collect();
    choices.into_iter().nth(widgets::list(ui, field.label, &shown(current), FIELD_WIDTH, &labels)?)
}

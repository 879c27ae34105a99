//! The Settings page. Each change is saved at once, to the same file that the command line reads.

use std::collections::HashMap;

use eframe::egui::{Align, Button, ComboBox, Label, Layout, RichText, TextEdit, Ui};

use super::fields::{self, Field, Kind, shown};
use super::files::{Chooser, FileKind};
use super::messages::Job;
use super::preferences::Preferences;
use super::{theme, words};
use crate::app::notify;
use crate::problem::Problem;
use crate::store::settings::{Settings, parse_switch};
use crate::store::settings_file::default_text;

const FIELD_WIDTH: f32 = 120.0;

#[derive(Default)]
pub(super) struct SettingsPage {
    /// Text that is being typed, or that was refused, by its setting's key.
    drafts: HashMap<&'static str, Draft>,
    choosers: HashMap<&'static str, Chooser>,
    /// The setting that could not be changed last, and why.
    failure: Option<(&'static str, String)>,
    test: Job<Vec<Result<String, String>>>,
    /// A sentence for each channel that the last test went to.
    test_outcomes: Vec<Result<String, String>>,
}

struct Draft {
    text: String,
    /// Why it was not saved.
    refusal: Option<String>,
}

struct Form<'a> {
    page: &'a mut SettingsPage,
    preferences: &'a mut Preferences,
    ui: &'a mut Ui,
}

impl SettingsPage {
    /// For when the player leaves a field, the page or the window.
    pub(super) fn save_drafts(&mut self, preferences: &mut Preferences) {
        self.drafts.retain(|&key, draft| {
            if draft.refusal.is_none() {
                draft.refusal = preferences.set(key, draft.text.trim()).err().as_ref().map(words::sentence);
            }
            draft.refusal.is_some()
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, is_playing: bool, preferences: &mut Preferences) {
        let when = if is_playing { ", and count from the next Start on" } else { "" };
        theme::small(ui, format!("Changes are saved at once{when}."));
        let mut form = Form { page: self, preferences, ui };
        form.fault();
        for &(heading, group) in fields::GROUPS {
            form.ui.heading(heading);
            group.iter().for_each(|field| form.field(field));
            if heading == fields::NOTIFICATIONS {
                form.test_of_notifications(is_playing);
            }
            form.ui.separator();
        }
        if let Ok(file) = form.preferences.file() {
            let lead = if file.exists() { "More settings are in" } else { "Your first change is saved in" };
            let place = RichText::new(format!("{lead} {}", file.display())).small().weak();
            form.ui.add(Label::new(place).selectable(true));
        }
    }
}

impl Form<'_> {
    fn fault(&mut self) {
        let Some(fault) = self.preferences.fault.clone() else { return };
        theme::outcome(self.ui, &Err(words::sentence(&fault)));
        fault.details.iter().for_each(|line| drop(self.ui.monospace(line.trim())));
        if self.ui.button("Read them again").clicked() {
            self.preferences.reload();
            self.note("file", Ok(()));
        }
        if !self.preferences.saved.is_of_another_version() {
            if self.ui.button("Start from the defaults").clicked() {
                let done = self.preferences.reset();
                self.note("file", done);
            }
            theme::small(self.ui, "This keeps a copy of the present file, in the same folder.");
        }
        self.show_failure("file");
        self.ui.separator();
    }

    fn field(&mut self, &Field { key, label, ref kind, note }: &Field) {
        let chosen = self.preferences.choices.get(key).cloned();
        let current = chosen.as_deref().unwrap_or(default_text(key));
        match kind {
            Kind::Switch => self.switch(key, label, parse_switch(current).unwrap_or_default()),
            Kind::Text => self.text(key, label, chosen.unwrap_or_default(), None),
            Kind::Address(example) => self.text(key, label, chosen.unwrap_or_default(), Some(example)),
            Kind::Choice(choices) => self.choice(key, label, current, choices()),
            Kind::File(usual) => self.file(key, label, usual, current),
        }
        if let Some(note) = note {
            self.ui.add_space(-4.0);
            theme::small(self.ui, note);
        }
        self.show_failure(key);
    }

    fn note(&mut self, key: &'static str, done: Result<(), Problem>) {
        self.page.failure = done.err().map(|problem| (key, words::sentence(&problem)));
        self.ui.ctx().request_repaint();
    }

    fn set(&mut self, key: &'static str, text: &str) {
        // Back at its default, it follows later releases again.
        let done = self.preferences.set(key, if text == default_text(key) { "" } else { text });
        self.note(key, done);
    }

    fn show_failure(&mut self, key: &str) {
        if let Some((_, cause)) = self.page.failure.as_ref().filter(|(failed, _)| *failed == key) {
            theme::outcome(self.ui, &Err(cause.clone()));
        }
    }

    fn switch(&mut self, key: &'static str, name: &str, mut is_on: bool) {
        if self.ui.checkbox(&mut is_on, name).changed() {
            self.set(key, &is_on.to_string());
        }
    }

    fn choice(&mut self, key: &'static str, name: &str, current: &str, choices: Vec<String>) {
        let chosen = row(self.ui, name, |ui| {
            let list = ComboBox::from_id_salt(key).width(FIELD_WIDTH).selected_text(shown(current));
            let list = list.show_ui(ui, |ui| {
                choices
                    .into_iter()
                    .filter(|choice| ui.selectable_label(choice.eq_ignore_ascii_case(current), shown(choice)).clicked())
                    .last()
            });
            list.response.accessible_name(name);
            list.inner.flatten()
        });
        chosen.into_iter().for_each(|choice| self.set(key, &choice));
    }

    /// With an example, the field gets a line of its own.
    fn text(&mut self, key: &'static str, name: &str, saved: String, example: Option<&str>) {
        let mut text = self.page.drafts.get(key).map_or(saved, |draft| draft.text.clone());
        let field = TextEdit::singleline(&mut text).hint_text(example.unwrap_or(default_text(key)));
        let field = if example.is_some() {
            self.ui.label(name);
            self.ui.add(field.desired_width(f32::INFINITY)).accessible_name(name)
        } else {
            row(self.ui, name, |ui| ui.add(field.desired_width(FIELD_WIDTH)).accessible_name(name))
        };
        if field.changed() {
            self.page.drafts.insert(key, Draft { text, refusal: None });
            self.page.test_outcomes.clear();
        }
        if field.lost_focus() {
            self.page.save_drafts(self.preferences);
            self.ui.ctx().request_repaint();
        }
        if let Some(refusal) = self.page.drafts.get(key).and_then(|draft| draft.refusal.clone()) {
            theme::outcome(self.ui, &Err(refusal));
        }
    }

    fn test_of_notifications(&mut self, is_playing: bool) {
        let page = &mut *self.page;
        page.test.take().into_iter().for_each(|outcomes| page.test_outcomes = outcomes);
        let label = if page.test.is_under_way() { "Sending…" } else { "Send a test" };
        if self.ui.add_enabled(!page.test.is_under_way(), Button::new(label)).clicked() {
            page.save_drafts(self.preferences);
            page.test_outcomes.clear();
            // If the typed address was refused, send nothing: the test would go to the old one.
            if !page.drafts.contains_key("notify_url") {
                let settings = self.preferences.settings.clone();
                page.test.start(self.ui.ctx(), move || send_test(&settings));
            }
        }
        page.test_outcomes.iter().for_each(|outcome| theme::outcome(self.ui, outcome));
        if is_playing {
            theme::small(
                self.ui,
                "The run that is going on keeps its old address. Press Stop and Start for a new one.",
            );
        }
    }

    fn file(&mut self, key: &'static str, name: &str, usual: &str, current: &str) {
        let chooser = self.page.choosers.entry(key).or_default();
        let is_cleared = row(self.ui, name, |ui| {
            chooser.button(ui, "Choose…", || FileKind::AnyFile);
            !current.is_empty() && ui.button("Clear").clicked()
        });
        self.ui.add_space(-8.0);
        theme::small(self.ui, if current.is_empty() { usual } else { current });
        if let Some(path) = chooser.chosen(self.ui) {
            let done = self.preferences.set_path(key, &path);
            self.note(key, done);
        } else if is_cleared {
            self.set(key, "");
        }
    }
}

fn send_test(settings: &Settings) -> Vec<Result<String, String>> {
    let mut outcomes: Vec<Result<String, String>> = notify::send_test(settings)
        .into_iter()
        .map(|(channel, outcome)| outcome.map(|()| words::sentence(&channel)).map_err(|error| words::sentence(&error)))
        .collect();
    if outcomes.is_empty() {
        outcomes.push(Err("There is nowhere to send it. Tick the box, or type an address.".to_owned()));
    }
    outcomes
}

/// A name on the left, and its control on the right.
fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), control).inner
    });
    row.inner
}

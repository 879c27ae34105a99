//! The Settings page. Each change is saved at once, to the same file that the command line reads.

use std::collections::HashMap;
use std::path::Path;

use eframe::egui::{Align, ComboBox, Label, Layout, RichText, TextEdit, Ui};
use toml_edit::Value;

use super::files::{Chooser, FileKind};
use super::preferences::Preferences;
use super::{theme, words};
use crate::device::Key;
use crate::games::arrow::Difficulty;
use crate::problem::{Explain, Problem};
use crate::store::settings::{self, Settings};
use crate::store::{StoreError, settings_file};

const FIELD_WIDTH: f32 = 120.0;

#[derive(Default)]
pub(super) struct SettingsPage {
    /// Text that is being typed, or that was refused, by its setting's key.
    drafts: HashMap<&'static str, Draft>,
    choosers: HashMap<&'static str, Chooser>,
    /// The setting that could not be changed last, and why.
    failure: Option<(&'static str, String)>,
}

/// The error says what to type instead.
type Check = fn(&str) -> Result<(), String>;

struct Draft {
    text: String,
    /// What an empty field stands for.
    usual: &'static str,
    check: Check,
    /// Why it was not saved.
    refusal: Option<String>,
}

struct Form<'a> {
    page: &'a mut SettingsPage,
    preferences: &'a mut Preferences,
    ui: &'a mut Ui,
}

impl Draft {
    fn save(&self, key: &str, preferences: &mut Preferences) -> Result<(), Problem> {
        let text = if self.text.trim().is_empty() { self.usual } else { self.text.trim() };
        if text != self.usual {
            (self.check)(text).map_err(|fix| Problem::fact(format!("not saved: {fix}")))?;
        }
        preferences.set(key, text.into()).map_err(|error| error.problem())
    }
}

impl SettingsPage {
    /// For when the player leaves a field, the page or the window.
    pub(super) fn save_drafts(&mut self, preferences: &mut Preferences) {
        self.drafts.retain(|&key, draft| {
            if draft.refusal.is_none() {
                draft.refusal = draft.save(key, preferences).err().as_ref().map(words::sentence);
            }
            draft.refusal.is_some()
        });
    }

    pub(super) fn show(&mut self, ui: &mut Ui, is_playing: bool, preferences: &mut Preferences) {
        let when = if is_playing { ", and count from the next Start on" } else { "" };
        theme::small(ui, format!("Changes are saved at once{when}."));
        let settings = preferences.settings.clone();
        let mut form = Form { page: self, preferences, ui };
        form.fault();
        form.play(&settings);
        form.devices(&settings);
        form.ui.separator();
        if let Ok(file) = form.preferences.file() {
            let lead = if file.exists() { "The rest are in" } else { "Your first change writes these and more to" };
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
        let (reload, reset) =
            self.ui.horizontal(|ui| (ui.button("Read them again"), ui.button("Start from the defaults"))).inner;
        theme::small(self.ui, "The defaults keep your file beside them, under another name.");
        if reload.clicked() || reset.clicked() {
            let done = if reset.clicked() {
                self.preferences.file().and_then(|file| settings_file::reset(&file))
            } else {
                Ok(())
            };
            self.note("file", done);
            self.preferences.reload();
        }
        self.show_failure("file");
        self.ui.separator();
    }

    fn play(&mut self, settings: &Settings) {
        let levels = ["auto".to_owned()].into_iter().chain(Difficulty::ALL.map(|level| level.to_string()));
        let level = settings.difficulty.map_or("auto".to_owned(), |level| level.to_string());
        self.choice("difficulty", "Play only this difficulty", &level, levels.collect());
        let gap = settings.tap_gap.map(|gap| (gap.as_secs_f64() * 1000.0).to_string());
        self.text("tap_gap", "Milliseconds between taps", "auto", gap, |text| settings::parse_tap_gap(text).map(drop));
        let wait = humantime::format_duration(settings.resume_after).to_string();
        self.text("resume_after", "Wait after I use the mouse", "3s", Some(wait), |text| {
            settings::parse_time(text).map(drop)
        });
        for (key, name, current) in
            [("pause_key", "Key to pause", settings.pause_key), ("stop_key", "Key to stop", settings.stop_key)]
        {
            let keys = Key::all().map(|key| key.to_string()).chain(["none".to_owned()]);
            self.choice(key, name, &current.map_or("none".to_owned(), |key| key.to_string()), keys.collect());
        }
        self.text("window", "Only windows named", "", settings.window.clone(), |_| Ok(()));
        self.switch("stop_in_corner", "Stop when the mouse is in a corner of the screen", settings.stop_in_corner);
        self.switch("keep_awake", "Keep the computer awake while playing", settings.keep_awake);
        if cfg!(target_os = "linux") {
            self.switch("allow_xwayland", "On Wayland, click although a click may go astray", settings.allow_xwayland);
        }
        self.file("profile", "Profile from Calibrate", "None", settings.profile.as_deref());
    }

    fn devices(&mut self, settings: &Settings) {
        self.ui.separator();
        self.switch("adb", "Connect a phone or emulator when this opens", settings.adb);
        self.text("serial", "Its address, if it needs one", "", settings.serial.clone(), |_| Ok(()));
        self.switch("adb_video", "Watch its video, which is faster than screenshots", settings.adb_video);
        self.file("adb_program", "The adb program", "Looked for in the usual places", settings.adb_program.as_deref());
        self.file(
            "scrcpy_server",
            "scrcpy-server, for fast taps",
            "Looked for in the usual places",
            settings.scrcpy_server.as_deref(),
        );
    }

    fn note(&mut self, key: &'static str, done: Result<(), StoreError>) {
        self.page.failure = done.err().map(|error| (key, words::sentence(&error)));
        self.ui.ctx().request_repaint();
    }

    fn set(&mut self, key: &'static str, value: impl Into<Value>) {
        let done = self.preferences.set(key, value.into());
        self.note(key, done);
    }

    fn show_failure(&mut self, key: &str) {
        if let Some((_, cause)) = self.page.failure.as_ref().filter(|(failed, _)| *failed == key) {
            theme::outcome(self.ui, &Err(cause.clone()));
        }
    }

    fn switch(&mut self, key: &'static str, name: &str, mut is_on: bool) {
        if self.ui.checkbox(&mut is_on, name).changed() {
            self.set(key, is_on);
        }
        self.show_failure(key);
    }

    fn choice(&mut self, key: &'static str, name: &str, current: &str, choices: Vec<String>) {
        let shown = |choice: &str| if choice == "auto" { "any".to_owned() } else { choice.to_owned() };
        let chosen = row(self.ui, name, |ui| {
            let list = ComboBox::from_id_salt(key).width(FIELD_WIDTH).selected_text(shown(current));
            let list = list.show_ui(ui, |ui| {
                choices
                    .into_iter()
                    .filter(|choice| ui.selectable_label(choice == current, shown(choice)).clicked())
                    .last()
            });
            list.response.accessible_name(name);
            list.inner.flatten()
        });
        chosen
            .into_iter()
            .for_each(|choice| self.set(key, if key == "difficulty" { choice.to_lowercase() } else { choice }));
        self.show_failure(key);
    }

    fn text(&mut self, key: &'static str, name: &str, usual: &'static str, current: Option<String>, check: Check) {
        let mut text = self.page.drafts.get(key).map(|draft| draft.text.clone()).or(current).unwrap_or_default();
        let hint = if usual.is_empty() { "any" } else { usual };
        let field = TextEdit::singleline(&mut text).hint_text(hint).desired_width(FIELD_WIDTH);
        let field = row(self.ui, name, |ui| ui.add(field).accessible_name(name));
        if field.changed() {
            self.page.drafts.insert(key, Draft { text, usual, check, refusal: None });
        }
        if field.lost_focus() {
            self.page.save_drafts(self.preferences);
            self.ui.ctx().request_repaint();
        }
        if let Some(refusal) = self.page.drafts.get(key).and_then(|draft| draft.refusal.clone()) {
            theme::outcome(self.ui, &Err(refusal));
        }
    }

    fn file(&mut self, key: &'static str, name: &str, usual: &str, current: Option<&Path>) {
        let chooser = self.page.choosers.entry(key).or_default();
        let is_cleared = row(self.ui, name, |ui| {
            chooser.button(ui, "Choose…", || FileKind::AnyFile);
            current.is_some() && ui.button("Clear").clicked()
        });
        self.ui.add_space(-8.0);
        theme::small(self.ui, current.map_or_else(|| usual.to_owned(), |path| path.display().to_string()));
        if let Some(path) = chooser.chosen(self.ui) {
            let done = self.preferences.set_path(key, &path);
            self.note(key, done);
        } else if is_cleared {
            self.set(key, "");
        }
        self.show_failure(key);
    }
}

/// A name on the left, and its control on the right.
fn row<T>(ui: &mut Ui, name: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let row = ui.horizontal(|ui| {
        ui.label(name);
        ui.with_layout(Layout::right_to_left(Align::Center), control).inner
    });
    row.inner
}

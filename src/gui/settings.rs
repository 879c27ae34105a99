//! The Settings page. Each change is saved at once, to the same file that the command line reads.

pub(super) mod fields;
mod form;

use std::collections::HashMap;

use eframe::egui::{Context, Label, RichText, Ui};
use form::Form;
use lucide_icons::Icon;

use super::actions::{self, Action};
use super::files::Chooser;
use super::messages::Job;
use super::pages::Page;
use super::preferences::Preferences;
use super::room::Panes;
use super::theme::{GAP, Tone};
use super::{widgets, words};
use crate::app::notify;
use crate::problem::Problem;
use crate::store::settings::Settings;
use crate::store::settings_file::default_text;

/// The pages that are reached from here, each with what it is for.
const TOOLS: [(Page, &str); 4] = [
    (Page::WayBack, "Teach it to reopen the puzzle after a crash."),
    (Page::Check, "Find out why it does not play."),
    (Page::Calibrate, "Teach it tiles that it does not know."),
    (Page::Report, "Gather what is needed to mend a fault."),
];
/// It stands for a setting's key where the whole file could not be changed.
const WHOLE_FILE: &str = "file";

#[derive(Default)]
pub(super) struct SettingsPage {
    is_on_wayland: bool,
    /// Text that is being typed, or that was refused, by its setting's key.
    drafts: HashMap<&'static str, Draft>,
    choosers: HashMap<&'static str, Chooser>,
    /// The setting that could not be changed last, and why.
    failure: Option<(&'static str, String)>,
    /// The setting that is to be scrolled to.
    wanted: Option<&'static str>,
    test: Job<Vec<Result<String, String>>>,
    /// A sentence for each channel that the last test went to.
    test_outcomes: Vec<Result<String, String>>,
}

struct Draft {
    text: String,
    /// Why it was not saved.
    refusal: Option<String>,
}

impl SettingsPage {
    pub(super) fn new(is_on_wayland: bool) -> Self {
        Self { is_on_wayland, ..Self::default() }
    }

    /// For when the player leaves a field, the page or the window.
    pub(super) fn save_drafts(&mut self, preferences: &mut Preferences) {
        self.drafts.retain(|&key, draft| {
            if draft.refusal.is_none() {
                draft.refusal = preferences.set(key, draft.text.trim()).err().as_ref().map(words::sentence);
            }
            draft.refusal.is_some()
        });
    }

    pub(super) fn reveal(&mut self, key: &'static str) {
        self.wanted = Some(key);
    }

    /// Says whether it was saved.
    pub(super) fn set(&mut self, preferences: &mut Preferences, key: &'static str, text: &str) -> bool {
        // Back at its default, it follows later releases again.
        self.on_change(key, preferences.set(key, if text == default_text(key) { "" } else { text }));
        self.failure.is_none()
    }

    fn on_change(&mut self, key: &'static str, done: Result<(), Problem>) {
        self.failure = done.err().map(|problem| (key, words::sentence(&problem)));
    }

    fn show_failure(&self, ui: &mut Ui, key: &str) {
        if let Some((_, cause)) = self.failure.as_ref().filter(|(failed, _)| *failed == key) {
            widgets::failure(ui, cause);
        }
    }

    pub(super) fn send_test(&mut self, context: &Context, preferences: &mut Preferences) {
        self.save_drafts(preferences);
        self.test_outcomes.clear();
        // If the typed address was refused, send nothing: the test would go to the old one.
        if !self.drafts.contains_key("notify_url") {
            let settings = preferences.settings.clone();
            self.test.start(context, move || send_test(&settings));
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, is_playing: bool, preferences: &mut Preferences) {
        if let Some(outcomes) = self.test.take() {
            self.test_outcomes = outcomes;
        }
        self.show_fault(ui, preferences);
        if is_playing {
            widgets::notice(ui, Tone::Info, "Changes count from the next Start on.", |_| {});
        }
        let is_rare_wanted =
            fields::RARE.iter().flat_map(|group| group.fields).any(|field| Some(field.key) == self.wanted);
        Panes::show(ui, |panes| {
            let mut form = Form { page: self, preferences };
            show_tools(panes.left());
            let (first, second) = fields::COMMON.split_at(fields::COMMON.len() / 2);
            form.show(panes.left(), first);
            form.show(panes.right(), second);
            if widgets::fold(panes.right(), "More settings", is_rare_wanted) {
                form.show(panes.right(), fields::RARE);
            }
            show_about(panes.right(), preferences);
        });
        self.wanted = None;
    }

    fn show_fault(&mut self, ui: &mut Ui, preferences: &mut Preferences) {
        let Some(fault) = preferences.fault.clone() else { return };
        widgets::notice(ui, Tone::Error, &words::sentence(&fault), |ui| {
            for line in &fault.details {
                widgets::small(ui, line.trim());
            }
            if ui.button("Read them again").clicked() {
                preferences.reload();
                self.on_change(WHOLE_FILE, Ok(()));
            }
            if !preferences.is_of_another_version() {
                if ui.button("Start from the defaults").clicked() {
                    self.on_change(WHOLE_FILE, preferences.reset());
                }
                widgets::small(ui, "This keeps a copy of the present file, in the same folder.");
            }
        });
        self.show_failure(ui, WHOLE_FILE);
    }
}

fn show_tools(ui: &mut Ui) {
    widgets::card(ui, |ui| {
        ui.spacing_mut().button_padding.x = GAP;
        for pair in TOOLS.chunks(2) {
            ui.columns(pair.len(), |columns| {
                for (ui, &(page, purpose)) in columns.iter_mut().zip(pair) {
                    widgets::stack(ui, |ui| {
                        if widgets::icon_button(ui, page.icon(), page.name(), ui.available_width()).clicked() {
                            actions::ask(ui.ctx(), Action::Open(page));
                        }
                        widgets::small(ui, purpose);
                    });
                }
            });
        }
    });
}

fn show_about(ui: &mut Ui, preferences: &Preferences) {
    widgets::card(ui, |ui| {
        widgets::title(ui, Icon::Info, "About", |ui| {
            ui.label(concat!("arrowbot ", env!("CARGO_PKG_VERSION")));
        });
        widgets::small(
            ui,
            "It is free, under the MIT licence, and has no tie to Conic Games. The type is Inter, and the icons are Lucide.",
        );
        if let Ok(file) = preferences.file() {
            let place = RichText::new(format!("Each change is saved at once, in {}", file.display())).small().weak();
            ui.add(Label::new(place).selectable(true));
        }
    });
}

fn send_test(settings: &Settings) -> Vec<Result<String, String>> {
    let mut outcomes: Vec<Result<String, String>> = notify::send_test(settings)
        .into_iter()
        .map(|(channel, outcome)| outcome.map(|()| words::sentence(&channel)).map_err(|error| words::sentence(&error)))
        .collect();
    if outcomes.is_empty() {
        outcomes
            .push(Err("There is nowhere to send it. Type an address, or switch them on for this computer.".to_owned()));
    }
    outcomes
}

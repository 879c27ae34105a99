//! The Calibrate page: the player corrects a reading tile by tile, and keeps the profile that is learnt from it.

mod sample;

use std::sync::Arc;

use eframe::egui::{Button, Context, Ui};
use lucide_icons::Icon;
use sample::Sample;

use super::files::{self, Chooser, FileKind, HandedIn};
use super::messages::Job;
use super::picture::PictureView;
use super::preferences::Preferences;
use super::room::{Panes, Room};
use super::theme::Tone;
use super::{widgets, words};
use crate::app::LiveFrame;
use crate::app::calibration::{CalibrationError, Lesson};
use crate::games::Minigames;
use crate::games::arrow::Difficulty;
use crate::imaging::Frame;
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::{files as stored, profiles};
use crate::vision::Profile;

const LOWEST_PICTURE: f32 = 200.0;
const PURPOSE: &str = "You need this only if arrowbot does not know the Arrow Puzzle's tiles, or is often unsure of them. Use an \
    unsolved board that has every kind of tile on it.";

#[derive(Default)]
pub(super) struct Calibrate {
    reading: Job<Result<Sample, String>>,
    sample: Option<Sample>,
    learning: Job<Result<Lesson, CalibrationError>>,
    lesson: Option<Result<Lesson, CalibrationError>>,
    insists: bool,
    /// Otherwise it starts afresh, since the usual profile may be the very one that fails.
    adds_to_usual: bool,
    /// How the latest thing went that the player asked for.
    note: Option<Result<String, String>>,
    opener: Chooser,
    view: PictureView,
}

impl Calibrate {
    pub(super) fn study(&mut self, context: &Context, picture: HandedIn, game: Arc<Minigames>) {
        self.begin(context, move || Ok(picture.decode()?.0), game);
    }

    fn begin(
        &mut self,
        context: &Context,
        frame: impl FnOnce() -> Result<Frame, String> + Send + 'static,
        game: Arc<Minigames>,
    ) {
        *self = Self { adds_to_usual: self.adds_to_usual, ..Self::default() };
        self.reading.start(context, move || Sample::of(frame()?, &game.arrow));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        live: Option<Arc<LiveFrame>>,
        preferences: &mut Preferences,
    ) {
        let mut has_changed = false;
        if let Some(read) = self.reading.take() {
            self.note = read.map(|sample| self.sample = Some(sample)).err().map(Err);
            has_changed = true;
        }
        self.lesson = self.learning.take().or(self.lesson.take());
        if self.sample.is_none() {
            widgets::card(ui, |ui| {
                widgets::placeholder(ui, Icon::ScanEye, "Teach it your tiles", PURPOSE);
                ui.separator();
                self.show_sources(ui, live, &preferences.game);
            });
            if let Some(note) = &self.note {
                widgets::outcome(ui, note);
            }
            return;
        }
        self.show_sources(ui, live, &preferences.game);
        Panes::show(ui, |panes| {
            let Some(sample) = &mut self.sample else { return };
            let height = room.take(panes, LOWEST_PICTURE);
            has_changed |= sample.show(panes.left(), &mut self.view, height);
            has_changed |= widgets::card(panes.right(), |ui| show_choices(ui, sample));
            has_changed |= self.show_lesson(panes.right(), preferences);
        });
        if let Some(sample) = self.sample.clone().filter(|_| has_changed) {
            let base = if self.adds_to_usual { preferences.profile.clone() } else { Profile::default() };
            let insists = self.insists;
            self.learning.start(ui.ctx(), move || sample.learn(base, insists));
            self.lesson = None;
            self.note = None;
        }
    }

    fn show_sources(&mut self, ui: &mut Ui, live: Option<Arc<LiveFrame>>, game: &Arc<Minigames>) {
        ui.horizontal(|ui| {
            let button = ui.add_enabled(live.is_some(), Button::new("Use the live picture"));
            if let Some(live) = live.filter(|_| button.on_disabled_hover_text(words::NO_GAME).clicked()) {
                self.begin(ui.ctx(), move || Ok(live.frame.clone()), game.clone());
            }
            self.opener.button(ui, "Open…", || FileKind::Picture);
            if files::paste_button(ui) {
                self.note = Some(Err(files::NOTHING_PASTED.to_owned()));
            }
        });
        if let Some(path) = self.opener.chosen(ui) {
            self.study(ui.ctx(), HandedIn::File(path), game.clone());
        }
    }

    /// Says whether it has to be learnt again.
    fn show_lesson(&mut self, ui: &mut Ui, preferences: &mut Preferences) -> bool {
        let mut has_changed = false;
        match (&self.note, &self.lesson) {
            (Some(note), _) => widgets::outcome(ui, note),
            (None, None) => widgets::notice(ui, Tone::Quiet, "Learning…", |_| {}),
            (None, Some(Ok(lesson))) => {
                let percent = 100.0 * lesson.least_confidence;
                widgets::outcome(
                    ui,
                    &Ok(format!("It now reads every tile as marked, with a confidence of {percent:.0}%.")),
                );
            }
            (None, Some(Err(cause))) => widgets::notice(ui, Tone::Warning, &words::sentence(cause), |_| {}),
        }
        if self.insists || matches!(self.lesson, Some(Err(CalibrationError::Contradicted(_)))) {
            has_changed |= ui.checkbox(&mut self.insists, "I am sure of my numbers").changed();
        }
        if preferences.settings.profile.is_some() && self.note.is_none() {
            has_changed |= ui.checkbox(&mut self.adds_to_usual, "Also keep the tiles that I taught before").changed();
        }
        let lesson =
            self.lesson.as_ref().and_then(|lesson| lesson.as_ref().ok()).filter(|_| !matches!(self.note, Some(Ok(_))));
        let button = ui.add_enabled(lesson.is_some(), widgets::main_button("Use these tiles from now on"));
        if let Some(lesson) = lesson.filter(|_| button.clicked()) {
            self.note = Some(keep(&lesson.profile, preferences).map_err(|error| words::sentence(&error)));
        }
        has_changed
    }
}

/// Says whether the difficulty was changed.
fn show_choices(ui: &mut Ui, sample: &mut Sample) -> bool {
    let before = sample.difficulty;
    ui.label("Click each tile whose number is wrong. 1 is up, as on a solved board, and each tap adds 1, clockwise.");
    ui.horizontal_wrapped(|ui| {
        let levels: Vec<Difficulty> = sample.levels().collect();
        if levels.len() > 1 {
            for level in levels {
                if ui.radio(sample.difficulty == level, level.to_string()).clicked() {
                    sample.set_difficulty(level);
                }
            }
        }
        ui.checkbox(&mut sample.links_alike, "Change look-alikes too");
    });
    sample.difficulty != before
}

/// The profile goes beside the settings, and replaces no earlier one.
fn keep(profile: &Profile, preferences: &mut Preferences) -> Result<String, Problem> {
    let folder = preferences.file().map_err(|error| error.problem())?.with_file_name("");
    // If it cannot be made, saving says so.
    let _ = std::fs::create_dir_all(&folder);
    let path = stored::free_name(&folder, "profile", "toml");
    profiles::save(&path, profile).map_err(|error| error.problem())?;
    preferences.set_path("profile", &path)?;
    Ok("Kept. arrowbot uses them from the next Start on, until you clear them under Settings.".to_owned())
}

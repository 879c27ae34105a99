//! The Screenshot page: one picture in, and its moves out, to follow here or to save.

mod answer;
mod follow;

use std::path::Path;
use std::sync::Arc;

use answer::Answer;
use eframe::egui::{Context, Ui};
use follow::Follow;
use image::RgbImage;

use super::files::{self, Chooser, FileKind, HandedIn};
use super::messages::Job;
use super::room::Room;
use super::{theme, words};
use crate::games::Minigames;
use crate::store::{files as stored, pictures};

#[derive(Default)]
pub(super) struct Screenshot {
    solving: Job<Result<Answer, String>>,
    answer: Option<Answer>,
    saving: Job<Result<String, String>>,
    /// How the latest thing went that the player asked for.
    note: Option<Result<String, String>>,
    opener: Chooser,
    saver: Chooser,
    follow: Follow,
}

impl Screenshot {
    /// All that belongs to the picture before goes, with any Save that was begun for it.
    pub(super) fn solve(&mut self, context: &Context, picture: HandedIn, game: Arc<Minigames>) {
        *self = Self::default();
        self.solving.start(context, move || Answer::to(&picture, &game));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, room: &mut Room, game: &Arc<Minigames>) {
        if let Some(solved) = self.solving.take() {
            self.note = solved.map(|answer| self.answer = Some(answer)).err().map(Err);
        }
        self.note = self.saving.take().or(self.note.take());
        ui.horizontal(|ui| {
            self.opener.button(ui, "Open…", || FileKind::Picture);
            if files::paste_button(ui) {
                self.note = Some(Err(files::NOTHING_PASTED.to_owned()));
            }
            if let Some(answer) = &self.answer {
                self.saver.button(ui, "Save…", || FileKind::PlaceToSave { suggestion: answer.suggested_name() });
            }
        });
        if let Some(path) = self.opener.chosen(ui) {
            self.solve(ui.ctx(), HandedIn::File(path), game.clone());
        }
        if let Some((path, answer)) = self.saver.chosen(ui).zip(self.answer.as_ref()) {
            let (source, overlay) = (answer.source.clone(), answer.overlay.clone());
            self.saving.start(ui.ctx(), move || save(&path, source.as_deref(), &overlay));
        }
        self.note.iter().for_each(|note| theme::outcome(ui, note));
        match &self.answer {
            Some(answer) => self.follow.show(ui, room, answer),
            None if self.solving.is_under_way() => drop(ui.label("Reading the picture…")),
            None => theme::card(ui, |ui| {
                ui.heading("Drop a screenshot here");
                ui.label("Or open or paste one, of any of the three minigames. You get its moves, and can keep your place as you make them.");
                theme::small(ui, "For the Arrow Puzzle, a photo of the screen works too.");
            }),
        }
    }
}

fn save(path: &Path, source: Option<&Path>, overlay: &RgbImage) -> Result<String, String> {
    if source.is_some_and(|source| stored::are_same(source, path)) {
        return Err("That would replace your screenshot. Give it another name.".to_owned());
    }
    pictures::save(path, overlay.clone()).map_err(|error| words::sentence(&error))?;
    Ok(format!("Saved as {}", path.display()))
}

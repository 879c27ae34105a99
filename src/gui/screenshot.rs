//! The Screenshot page: one picture in, and the same with its moves out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{Context, Ui};
use image::{RgbImage, imageops};

use super::files::{self, Chooser, FileKind, HandedIn};
use super::messages::Job;
use super::picture::{PictureView, Shown};
use super::{theme, words};
use crate::english::counted;
use crate::games::{AnyBoard, AnyReading, Course, Minigames, numbered};
use crate::imaging::Area;
use crate::store::{files as stored, pictures};

/// Round the tiles' centres, in tiles. It takes in their rims and the legend.
const MARGIN: f32 = 1.15;

#[derive(Default)]
pub(super) struct Screenshot {
    solving: Job<Result<Answer, String>>,
    answer: Option<Answer>,
    saving: Job<Result<String, String>>,
    /// How the latest thing went that the player asked for.
    note: Option<Result<String, String>>,
    opener: Chooser,
    saver: Chooser,
    view: PictureView,
}

struct Answer {
    source: Option<PathBuf>,
    course: Course,
    assumptions: Vec<&'static str>,
    overlay: Arc<RgbImage>,
    /// The part of the overlay round the board.
    close_up: Arc<RgbImage>,
}

impl Screenshot {
    pub(super) fn solve(&mut self, context: &Context, picture: HandedIn, game: Arc<Minigames>) {
        self.answer = None;
        self.note = None;
        self.solving.start(context, move || Answer::to(&picture, &game));
    }

    pub(super) fn show(&mut self, ui: &mut Ui, bottom: f32, game: &Arc<Minigames>) {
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
            Some(answer) => answer.show(ui, bottom, &mut self.view),
            None if self.solving.is_under_way() => drop(ui.label("Reading the picture…")),
            None => {
                theme::card(ui, |ui| {
                    ui.heading("Drop a screenshot here");
                    ui.label("Or open or paste one, of any of the three minigames. You get it back with the moves drawn on it.");
                    theme::small(ui, "For the Arrow Puzzle, a photo of the screen works too.");
                })
            }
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

impl Answer {
    fn to(picture: &HandedIn, game: &Minigames) -> Result<Self, String> {
        let (frame, colours) = picture.decode()?;
        let reading = game.read_picture(&frame).map_err(|error| words::sentence(&error))?;
        let course = Course::of(reading.board());
        let overlay = reading.overlay(colours, &course.moves);
        Ok(Self {
            source: picture.path().map(Path::to_owned),
            assumptions: game.assumptions(&reading, &frame),
            close_up: close_up(&overlay, &reading, overlay.width() as f32 / frame.width() as f32).into(),
            overlay: overlay.into(),
            course,
        })
    }

    fn suggested_name(&self) -> PathBuf {
        let home = || directories::UserDirs::new().map(|user| user.picture_dir().unwrap_or(user.home_dir()).to_owned());
        let source = self.source.clone().unwrap_or_else(|| home().unwrap_or_default().join("screenshot"));
        stored::name_for_overlay(&source)
    }

    fn show(&self, ui: &mut Ui, bottom: f32, view: &mut PictureView) {
        let Course { board, moves } = &self.course;
        ui.heading(format!("{}: {}", board.puzzle(), counted(moves.len(), board.puzzle().word_for_move())));
        self.assumptions.iter().for_each(|&assumption| theme::small(ui, assumption));
        view.show(ui, Shown::Colours(self.close_up.clone()), (bottom - ui.cursor().top() - 36.0).max(240.0));
        if let AnyBoard::Numbered(board) = board {
            theme::section(ui, "The steps in words", |ui| {
                for (count, step) in (1..).zip(numbered::steps(*board, moves)) {
                    ui.label(format!("{count}.  {step}"));
                }
            });
        }
    }
}

/// The overlay is `scale` times as large as the picture that was read.
fn close_up(overlay: &RgbImage, reading: &AnyReading, scale: f32) -> RgbImage {
    let tiles = reading.tiles();
    let centres =
        tiles.iter().fold(Area::between(tiles[0], tiles[0]), |area, &tile| area.joined(Area::between(tile, tile)));
    let area = centres.grown(MARGIN * tiles[0].distance(tiles[1]));
    let [left, top, right, bottom] = [area.left, area.top, area.right, area.bottom].map(|edge| (edge * scale) as u32);
    imageops::crop_imm(overlay, left, top, right - left, bottom - top).to_image()
}

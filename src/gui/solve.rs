//! The Solve page, for a player who taps for themselves: hints for the live game, or the moves for a picture.

mod answer;
mod follow;
mod hints;
mod steps;

use std::path::Path;
use std::sync::Arc;

use answer::Answer;
use eframe::egui::{Align, Context, Frame, Layout, Rect, Shape, Stroke, Ui, vec2};
use follow::Follow;
use hints::Hints;
use image::RgbImage;
use lucide_icons::Icon;

use super::files::{self, Chooser, FileKind, HandedIn};
use super::messages::Job;
use super::room::{Panes, Room};
use super::targets::Targets;
use super::theme::{CORNER, GAP, MARGIN, Tone};
use super::{widgets, words};
use crate::games::Minigames;
use crate::store::{files as stored, pictures};

/// What the large drop zone holds, and how high it gets.
const INVITATION_HEIGHT: f32 = 180.0;
const HIGHEST_ZONE: f32 = 900.0;
/// The two buttons side by side.
const BUTTONS_WIDTH: f32 = 144.0;

#[derive(Default)]
pub(super) struct Solve {
    pub(super) hints: Hints,
    picture: Picture,
}

/// All that belongs to one picture, with any Save that was begun for it.
#[derive(Default)]
struct Picture {
    solving: Job<Result<Answer, String>>,
    answer: Option<Answer>,
    saving: Job<Result<String, String>>,
    /// How the latest thing went that the player asked for.
    note: Option<Result<String, String>>,
    opener: Chooser,
    saver: Chooser,
    follow: Follow,
}

impl Solve {
    /// A picture takes the place of the live game, until it is closed.
    pub(super) fn has_picture(&self) -> bool {
        self.picture.answer.is_some() || self.picture.solving.is_under_way()
    }

    pub(super) fn take(&mut self, context: &Context, picture: HandedIn, game: Arc<Minigames>) {
        self.picture.solve(context, picture, game);
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        is_playing: bool,
        targets: &mut Targets,
        game: &Arc<Minigames>,
    ) {
        self.picture.catch_up();
        if self.picture.answer.is_some() {
            self.picture.show(ui, room, game);
        } else if self.has_picture() {
            widgets::notice(ui, Tone::Info, "Reading the picture…", |_| {});
        } else if self.hints.run.is_some() {
            targets.show(ui);
            Panes::show(ui, |panes| {
                self.hints.show(panes, room, targets);
                drop_zone(panes.right(), |ui| {
                    widgets::row(ui, "Or drop a screenshot here", None, |ui| self.picture.show_buttons(ui))
                });
                self.picture.show_replies(panes.right(), game);
            });
        } else {
            let why = if is_playing { "Press Stop first.".to_owned() } else { self.hints.why_none(targets) };
            widgets::notice(
                ui,
                Tone::Quiet,
                &format!("This page shows the moves of the live game, for you to tap. {why}"),
                |_| {},
            );
            if !is_playing {
                targets.show(ui);
            }
            self.picture.show_replies(ui, game);
            self.picture.invite(ui, room.below(ui).min(HIGHEST_ZONE));
        }
    }
}

impl Picture {
    fn solve(&mut self, context: &Context, picture: HandedIn, game: Arc<Minigames>) {
        *self = Self::default();
        self.solving.start(context, move || Answer::to(&picture, &game));
    }

    fn catch_up(&mut self) {
        match self.solving.take() {
            Some(Ok(answer)) => self.answer = Some(answer),
            Some(Err(failure)) => self.note = Some(Err(failure)),
            None => {}
        }
        if let Some(saved) = self.saving.take() {
            self.note = Some(saved);
        }
    }

    fn invite(&mut self, ui: &mut Ui, height: f32) {
        let space = ((height - INVITATION_HEIGHT) / 2.0 - MARGIN).max(0.0);
        drop_zone(ui, |ui| {
            ui.add_space(space);
            let text = "You get its moves, for any of the three minigames. For the Arrow Puzzle, a photo of the screen works too.";
            widgets::placeholder(ui, Icon::ImageUp, "Drop a screenshot here", text);
            ui.vertical_centered(|ui| {
                ui.allocate_ui_with_layout(vec2(BUTTONS_WIDTH, 0.0), Layout::right_to_left(Align::Min), |ui| {
                    self.show_buttons(ui)
                });
            });
            ui.add_space(space);
        });
    }

    /// They are added from the right.
    fn show_buttons(&mut self, ui: &mut Ui) {
        if files::paste_button(ui) {
            self.note = Some(Err(files::NOTHING_PASTED.to_owned()));
        }
        self.opener.button(ui, "Open…", || FileKind::Picture);
    }

    /// Takes what has been chosen, and says how that went.
    fn show_replies(&mut self, ui: &mut Ui, game: &Arc<Minigames>) {
        if let Some(path) = self.opener.chosen(ui) {
            self.solve(ui.ctx(), HandedIn::File(path), game.clone());
        }
        if let Some((path, answer)) = self.saver.chosen(ui).zip(self.answer.as_ref()) {
            let source = answer.source.clone();
            let overlay = answer.overlay.clone();
            self.saving.start(ui.ctx(), move || save(&path, source.as_deref(), &overlay));
        }
        if let Some(note) = &self.note {
            widgets::outcome(ui, note);
        }
    }

    fn show(&mut self, ui: &mut Ui, room: &mut Room, game: &Arc<Minigames>) {
        let is_closed = widgets::beside(ui, |ui| {
            let is_closed = widgets::icon_button(ui, Icon::X, "Close", 0.0).clicked();
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if let Some(answer) = &self.answer {
                    self.saver.button(ui, "Save…", || FileKind::PlaceToSave { suggestion: answer.suggested_name() });
                }
                self.show_buttons(ui);
            });
            is_closed
        });
        self.show_replies(ui, game);
        if let Some(answer) = &self.answer {
            Panes::show(ui, |panes| self.follow.show(panes, room, answer));
        }
        if is_closed {
            *self = Self::default();
            ui.ctx().request_repaint();
        }
    }
}

/// A dashed frame, which lights up while a file is held over the window.
fn drop_zone(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let is_aimed_at = ui.input(|input| !input.raw.hovered_files.is_empty());
    let tone = if is_aimed_at { Tone::Info } else { Tone::Quiet };
    let fill = if is_aimed_at { tone.tint(ui) } else { ui.visuals().panel_fill };
    let zone = Frame::new().fill(fill).corner_radius(CORNER).inner_margin(GAP).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
    let rect: Rect = zone.response.rect.shrink(0.5);
    let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
    ui.painter().extend(Shape::dashed_line(&corners, Stroke::new(1.0, tone.colour(ui)), 5.0, 4.0));
}

fn save(path: &Path, source: Option<&Path>, overlay: &RgbImage) -> Result<String, String> {
    if source.is_some_and(|source| stored::are_same(source, path)) {
        return Err("That would replace your screenshot. Give it another name.".to_owned());
    }
    pictures::save(path, overlay.clone()).map_err(|error| words::sentence(&error))?;
    Ok(format!("Saved as {}", path.display()))
}

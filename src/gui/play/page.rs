//! The Play page: what the bot sees, what it has earned, and when it stops.

use std::sync::Arc;
use std::time::Duration;

use chrono::Local;
use eframe::egui::{Align, Color32, Label, Layout, RichText, Ui, vec2};

use super::Play;
use super::earnings::show_figure;
use crate::app::stars::Figure;
use crate::app::{LiveFrame, Notice, RunState, Status};
use crate::device::Description;
use crate::english::counted;
use crate::games::{AnyBoard, Course};
use crate::gui::picture::{Canvas, Shown};
use crate::gui::preferences::Preferences;
use crate::gui::room::Room;
use crate::gui::run::Run;
use crate::gui::targets::{self, Targets, WaysIn};
use crate::gui::{marks, theme, words};

/// As high as the four figures beside it.
const LOWEST_PICTURE: f32 = 160.0;
const FIGURE_HEIGHT: f32 = 38.0;
const FIGURES_WIDTH: f32 = 124.0;
/// In play, a new picture comes sooner than this.
const PICTURE_IS_OLD_AFTER: Duration = Duration::from_secs(5);

impl Play {
    pub(in crate::gui) fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        targets: &mut Targets,
        ways_in: &mut WaysIn,
        preferences: &Preferences,
    ) {
        match self.run.as_ref().map(name_of) {
            Some(Some(name)) => targets::show_name(ui, &name),
            // The run is still searching, and a click on a game gives it that one.
            Some(None) => targets.show_choices(ui),
            None if ways_in.show_practice_choice(ui) && targets.list.all().count() < 2 => {}
            None => targets.show(ui),
        }
        self.show_notices(ui);
        if self.run.as_ref().is_some_and(|run| run.unknown_screen().is_some()) {
            self.wants_way_back |= ui.add(theme::main_button("Show me where to tap")).clicked();
        }
        let figures = self.earnings.figures(self.latest());
        let live = self.run.as_ref().and_then(|run| run.state.live.clone()).or_else(|| targets.live());
        let needs_a_game = live.is_none() && targets.list.all().count() == 0;
        if needs_a_game {
            ways_in.show_how_to_open(ui);
            ways_in.show_connection(ui, &preferences.settings, |ui| self.fast_link.show_at_rest(ui, preferences));
        }
        // A newcomer has no use for an empty chart.
        let has_stars = self.latest().is_some() || !self.earnings.are_none();
        match live {
            Some(live) => self.show_beside_figures(ui, &live, room.take(LOWEST_PICTURE), &figures),
            None if has_stars => ui.columns(figures.len(), |columns| {
                columns.iter_mut().zip(&figures).for_each(|(ui, (name, figure))| show_figure(ui, name, figure));
            }),
            None => {}
        }
        self.limits.show(ui);
        ui.horizontal(|ui| {
            self.wants_way_back |= ui.button("The way back").clicked();
            match preferences.way.steps.all().len() {
                0 => theme::small(ui, "Not taught, so a crash ends the night."),
                count => theme::small(ui, format!("{} taught.", counted(count, "step"))),
            }
        });
        if let Some(run) = &self.run
            && self.fast_link.show_for_run(ui, run, preferences)
        {
            self.overlook_hand();
        }
        if let Some(rehearsed) = self.run.as_ref().and_then(|run| run.state.rehearsed) {
            let colour =
                if rehearsed.has_proof() { ui.visuals().weak_text_color() } else { ui.visuals().warn_fg_color };
            ui.label(RichText::new(words::sentence(&rehearsed)).small().color(colour));
        }
        if let Some(tip) = self.latest().and_then(tip_of) {
            ui.label(RichText::new(tip).small().color(theme::good(ui)));
        }
        if has_stars {
            let latest = self.run.as_ref().map(|run| &run.state).or(self.ended.as_ref().map(|ended| &ended.run));
            self.earnings.show_chart(ui, latest);
        }
        if !needs_a_game && self.run.is_none() {
            ways_in.show_connection(ui, &preferences.settings, |ui| self.fast_link.show_at_rest(ui, preferences));
        }
    }

    /// They stand above the picture, which gives up the room for them.
    fn show_notices(&mut self, ui: &mut Ui) {
        if let Some(ended) = &mut self.ended {
            ended.is_unseen = false;
            ended.frames.iter().for_each(|folder| {
                theme::card(ui, |ui| {
                    ui.label("Its last pictures are kept. To report a bug, go to Check.");
                    self.frames_folder.show(ui, folder, folder);
                });
            });
        }
        for warning in self.latest().iter().flat_map(|run| &run.warnings) {
            ui.label(RichText::new(words::sentence(warning)).small().color(ui.visuals().warn_fg_color));
        }
    }

    fn show_beside_figures(&mut self, ui: &mut Ui, live: &Arc<LiveFrame>, height: f32, figures: &[(&str, Figure)]) {
        ui.horizontal_top(|ui| {
            let size = vec2(ui.available_width() - FIGURES_WIDTH - ui.spacing().item_spacing.x, height);
            ui.allocate_ui(size, |ui| self.show_picture(ui, live, height));
            ui.allocate_ui_with_layout(vec2(FIGURES_WIDTH, height), Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let gap = ((height - figures.len() as f32 * FIGURE_HEIGHT) / (figures.len() + 1) as f32).floor();
                for (name, figure) in figures {
                    ui.add_space(gap.min(16.0));
                    show_figure(ui, name, figure);
                }
            });
        });
    }

    fn show_picture(&mut self, ui: &mut Ui, live: &Arc<LiveFrame>, height: f32) {
        let is_elsewhere = live.is_other_screen() && self.run.as_ref().is_some_and(|run| run.state.trouble().is_some());
        let shown = if is_elsewhere { Shown::Whole(live.clone()) } else { Shown::Live(live.clone()) };
        let canvas = self.view.show(ui, shown, height);
        if self.run.as_ref().is_some_and(|run| is_old(live, &run.state)) {
            veil(ui, &canvas, &format!("Last seen at {}", words::clock_time(live.date.into(), Local::now())));
        } else {
            let course = live.outcome.as_ref().ok().and_then(|&board| self.course_at(board));
            marks::draw(&canvas, live, course.as_ref(), 1);
        }
    }

    /// The bot's own plan where the board lies on it, and otherwise what it would plan.
    fn course_at(&self, board: AnyBoard) -> Option<Course> {
        let planned = self.run.as_ref().and_then(|run| run.state.course.as_ref()?.rest_at(board));
        // A search for the other minigames would hold up the window, and take time from the bot.
        planned.or_else(|| board.moves_commute().then(|| Course::of(board)))
    }
}

/// A long wait takes pictures seldom, but they are current unless its very reason is that none comes.
fn is_old(live: &LiveFrame, run: &RunState) -> bool {
    match run.status {
        _ if run.trouble().is_some_and(|wait| wait.is_game_gone) => true,
        Status::Starting | Status::Searching(_) | Status::Waiting(_) | Status::NeedsPlayer(_) => false,
        _ => run.live.is_some() && live.date.elapsed().is_ok_and(|age| age > PICTURE_IS_OLD_AFTER),
    }
}

fn tip_of(run: &RunState) -> Option<String> {
    match run.tip.as_ref()? {
        Notice::Tip(tip) => Some(format!("Tip: {}", tip.told(words::directions))),
        Notice::Advice(advice) => {
            let (minigame, better) = (advice.better.minigame, advice.better.name);
            Some(format!("Tip for the {minigame}: {advice}. To switch, choose {better} in the game."))
        }
        Notice::Warning(_) | Notice::Rehearsed(_) => None,
    }
}

/// Darkens a picture, and writes on it.
fn veil(ui: &mut Ui, canvas: &Canvas, text: &str) {
    canvas.painter.rect_filled(canvas.rect, theme::CORNER, Color32::from_black_alpha(190));
    ui.place(canvas.rect.shrink(4.0), Label::new(RichText::new(text).color(Color32::WHITE)).wrap());
}

fn name_of(run: &Run) -> Option<String> {
    Some(match run.state.device.as_ref()? {
        device @ Description::Window(window) if device.is_practice() => {
            format!("{}, whose stars are not kept", window.for_player())
        }
        Description::Window(window) => window.for_player(),
        other => other.to_string(),
    })
}

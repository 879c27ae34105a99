//! The Play page: what the bot sees, what it has earned, and when it stops.

use eframe::egui::{RichText, Ui};

use super::{Ended, Play};
use crate::device::Description;
use crate::games::{AnyBoard, Course};
use crate::gui::picture::Shown;
use crate::gui::preferences::Preferences;
use crate::gui::room::Room;
use crate::gui::run::Run;
use crate::gui::targets::{self, Targets, WaysIn};
use crate::gui::{marks, theme, words};
use crate::problem::Explain;

const LOWEST_PICTURE: f32 = 150.0;

impl Play {
    pub(in crate::gui) fn show(
        &mut self,
        ui: &mut Ui,
        room: &mut Room,
        targets: &mut Targets,
        ways_in: &mut WaysIn,
        preferences: &Preferences,
    ) {
        match self.run.as_ref().and_then(name_of) {
            Some(name) => targets::show_name(ui, &name),
            None => drop(ui.add_enabled_ui(self.run.is_none(), |ui| targets.show(ui))),
        }
        self.show_notices(ui);
        let found = || targets.live();
        if let Some(live) = self.run.as_ref().and_then(|run| run.live.clone()).or_else(found) {
            let height = room.take(LOWEST_PICTURE);
            let canvas = self.view.show(ui, Shown::Live(live.clone()), height);
            let course = live.outcome.as_ref().ok().and_then(|&board| self.course_at(board));
            marks::draw(&canvas, &live, course.as_ref(), 1);
        } else {
            ways_in.show_how_to_open(ui);
        }
        self.earnings.show(ui);
        ui.add_enabled_ui(self.run.is_none(), |ui| self.limits.show(ui));
        ways_in.show_connection(ui, &preferences.settings);
    }

    /// They stand above the picture, which gives up the room for them.
    fn show_notices(&self, ui: &mut Ui) {
        if let Some(Ended { cause: Some(cause), is_news: false, .. }) = &self.ended {
            theme::small(ui, format!("The last run stopped because {cause}."));
        }
        let device = self.run.as_ref().and_then(|run| run.device.as_ref());
        let slowness = device.map(|device| device.problem().next_step(words::directions));
        slowness.into_iter().filter(|advice| !advice.is_empty()).for_each(|advice| theme::small(ui, advice));
        if let Some(advice) = self.advice {
            let tip = format!("Tip: {advice}. To switch, choose {} in the game.", advice.better.name);
            ui.colored_label(theme::good(ui), tip);
        }
        for warning in &self.warnings {
            ui.label(RichText::new(warning).small().color(ui.visuals().warn_fg_color));
        }
    }

    /// The bot's own plan where the board lies on it, and otherwise what it would plan.
    fn course_at(&self, board: AnyBoard) -> Option<Course> {
        let planned = self.run.as_ref().and_then(|run| run.course.as_ref()?.rest_at(board));
        // A search for the other minigames would hold up the window, and take time from the bot.
        planned.or_else(|| board.moves_commute().then(|| Course::of(board)))
    }
}

fn name_of(run: &Run) -> Option<String> {
    Some(match run.device.as_ref()? {
        Description::Window(window) => window.for_player(),
        other => other.to_string(),
    })
}

//! Hints: what is left to do in the live game, for a player who taps for themselves.

use std::time::Duration;

use eframe::egui::{Context, Ui};

use super::steps;
use crate::app::{self, Options, Patience, Request, Status, Target};
use crate::bot::Limits;
use crate::english::counted;
use crate::games::{AnyBoard, Course};
use crate::gui::picture::{PictureView, Shown};
use crate::gui::preferences::Preferences;
use crate::gui::room::{Panes, Room};
use crate::gui::run::Run;
use crate::gui::targets::Targets;
use crate::gui::{marks, theme, widgets, words};

const LOWEST_PICTURE: f32 = 150.0;
const DELAY: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(in crate::gui) struct Hints {
    pub(in crate::gui) run: Option<Run>,
    /// A target that could not be followed, and why. It is tried again when the page is opened again.
    failure: Option<(Target, String)>,
    view: PictureView,
}

impl Hints {
    /// They run for as long as they are wanted.
    pub(in crate::gui) fn catch_up(
        &mut self,
        context: &Context,
        are_wanted: bool,
        targets: &Targets,
        preferences: &Preferences,
    ) {
        let target = targets.list.current().map(|found| &found.target).filter(|_| are_wanted);
        if let Some(unwanted) = self.run.take_if(|run| Some(&run.state.target) != target) {
            unwanted.runner.abandon();
        }
        self.failure.take_if(|(failed, _)| Some(&*failed) != target);
        let Some(target) = target.cloned() else { return };
        if self.failure.is_none() && self.run.is_none() {
            let settings = preferences.settings.clone();
            let options = Options { limits: Limits::default(), ..Options::from(&settings) };
            let patience = Patience::Wait { at_most: None };
            let request = Request {
                target: target.clone(),
                patience,
                settings,
                options,
                ledger: None,
                state: Default::default(),
            };
            self.run =
                Some(Run::start(context, DELAY, |front_end| app::hints(preferences.new_game(), request, front_end)));
        }
        if let Some(outcome) = self.run.as_mut().and_then(Run::catch_up) {
            let cause = outcome.map_or_else(|error| words::sentence(&error), |ended| words::sentence(&ended.ending));
            self.failure = Some((target, cause));
            self.run = None;
            targets.scanner.hurry();
        }
    }

    /// Why it is not following a game.
    pub(super) fn why_none(&self, targets: &Targets) -> String {
        self.failure.as_ref().map_or_else(|| targets.why_none(), |(_, cause)| cause.clone())
    }

    pub(super) fn show(&mut self, panes: &mut Panes<'_>, room: &mut Room, targets: &Targets) {
        let Some(run) = &self.run else { return };
        if let Some(live) = run.state.live.clone().or_else(|| targets.live()) {
            let height = room.take(panes, LOWEST_PICTURE);
            let canvas = self.view.show(panes.left(), Shown::Live(live.clone()), height);
            marks::draw(&canvas, &live, run.state.course.as_ref(), marks::IN_TURN.len());
        }
        widgets::card(panes.right(), |ui| {
            ui.spacing_mut().item_spacing.y = theme::TIGHT;
            match (&run.state.status, &run.state.course) {
                (Status::Searching(problem) | Status::Waiting(problem) | Status::NeedsPlayer(problem), _) => {
                    say(ui, "Waiting", &words::sentence(problem));
                }
                (_, Some(course)) => show_what_is_left(ui, course),
                (_, None) => drop(ui.heading("Reading the board…")),
            }
            widgets::small(ui, "Play in the game, not here. A wrong move gets a new plan.");
        });
    }
}

fn say(ui: &mut Ui, heading: &str, advice: &str) {
    ui.heading(heading);
    ui.label(advice);
}

fn show_what_is_left(ui: &mut Ui, Course { board, moves }: &Course) {
    let left = format!("{} left", counted(moves.len(), board.puzzle().word_for_move()));
    match board {
        _ if moves.is_empty() => say(ui, "Solved", "Press the button once it says Claim."),
        AnyBoard::Arrow(_) => say(ui, &left, "Tap each marked tile as often as it says, in any order."),
        AnyBoard::Numbered(numbers) => {
            ui.heading(left);
            steps::show_next(ui, *numbers, moves);
        }
    }
}

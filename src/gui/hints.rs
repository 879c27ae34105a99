//! The Hints page: what is left to do, for a player who taps for themselves.

use std::time::Duration;

use eframe::egui::{Context, Ui};

use super::picture::{PictureView, Shown};
use super::preferences::Preferences;
use super::room::Room;
use super::run::Run;
use super::targets::{Targets, WaysIn};
use super::{marks, steps, theme, words};
use crate::app::{self, Options, Patience, Request, Status, Target};
use crate::bot::Limits;
use crate::english::counted;
use crate::games::{AnyBoard, Course};

const LOWEST_PICTURE: f32 = 120.0;
const DELAY: Duration = Duration::from_millis(20);

#[derive(Default)]
pub(super) struct Hints {
    pub(super) run: Option<Run>,
    /// A target that could not be followed, and why. It is tried again when the page is opened again.
    failure: Option<(Target, String)>,
    view: PictureView,
}

impl Hints {
    /// They run for as long as they are wanted.
    pub(super) fn catch_up(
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

    pub(super) fn show(&mut self, ui: &mut Ui, room: &mut Room, targets: &mut Targets, ways_in: &mut WaysIn) {
        targets.show(ui);
        let Some(run) = &self.run else {
            ui.label("Tap for yourself, and this page shows what is left to do. arrowbot clicks nothing.");
            match &self.failure {
                Some((_, cause)) => theme::outcome(ui, &Err(cause.clone())),
                None => {
                    ui.label(targets.why_none());
                    if targets.list.all().count() == 0 {
                        ways_in.show_how_to_open(ui);
                    }
                }
            }
            return;
        };
        if let Some(live) = run.state.live.clone().or_else(|| targets.live()) {
            let canvas = self.view.show(ui, Shown::Live(live.clone()), room.take(LOWEST_PICTURE));
            marks::draw(&canvas, &live, run.state.course.as_ref(), marks::IN_TURN.len());
        }
        match (&run.state.status, &run.state.course) {
            (Status::Searching(problem) | Status::Waiting(problem) | Status::NeedsPlayer(problem), _) => {
                say(ui, "Waiting", &words::sentence(problem));
            }
            (_, Some(course)) => show_what_is_left(ui, course),
            (_, None) => drop(ui.heading("Reading the board…")),
        }
        theme::small(ui, "Play in the game, not here. After a slip it shows the way from there.");
    }
}

fn say(ui: &mut Ui, heading: &str, advice: &str) {
    ui.heading(heading);
    ui.label(advice);
}

fn show_what_is_left(ui: &mut Ui, Course { board, moves }: &Course) {
    let left = format!("{} left", counted(moves.len(), board.puzzle().word_for_move()));
    match board {
        _ if moves.is_empty() => say(ui, "Solved", "Wait until the button says Claim, and press it."),
        AnyBoard::Arrow(_) => say(ui, &left, "Tap each marked tile as often as it says, in any order."),
        AnyBoard::Numbered(numbers) => {
            ui.heading(left);
            steps::show_next(ui, *numbers, moves);
        }
    }
}

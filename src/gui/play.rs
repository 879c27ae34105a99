//! Starts, pauses and stops the bot, and says what it is doing.

mod bar;
mod chart;
mod earnings;
mod hand;
mod limits;
mod page;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use earnings::Earnings;
use eframe::egui::Context;
use hand::Hand;
use limits::Limits;

use super::picture::PictureView;
use super::preferences::Preferences;
use super::run::{BETWEEN_PICTURES, Doing, Outcome, Run};
use super::targets::Targets;
use super::title::{PLAYING, Title};
use super::{Launch, words};
use crate::app::notify::Kind;
use crate::app::{self, Patience, PauseCause, Request, Target};
use crate::bot::{Advice, Options};
use crate::device::Key;
use crate::problem::Explain;

/// A start at launch waits at most this long to learn where the game is.
const TIME_TO_LOOK: Duration = Duration::from_secs(3);

pub(super) struct Play {
    pub(super) run: Option<Run>,
    /// A start that is due as soon as the game's place is known, or else at this time.
    start_by: Option<Instant>,
    ledger: Option<PathBuf>,
    state: PathBuf,
    title: Title,
    /// Set when a run starts, until it is taken from here.
    pub(super) has_started: bool,
    limits: Limits,
    earnings: Earnings,
    hand: Hand,
    /// The hotkey that went down while this window had to listen for it.
    key_down: Option<Key>,
    ended: Option<Ended>,
    /// Shown until the target changes.
    advice: Option<Advice>,
    warnings: Vec<String>,
    view: PictureView,
}

/// How the last run ended.
struct Ended {
    text: Result<String, String>,
    /// Why it had to stop, as a clause.
    cause: Option<String>,
    /// For the title. `None` if the player has stopped it.
    state: Option<&'static str>,
    /// The game that was in view when this was last asked.
    in_view: Option<Target>,
    /// Until another game comes into view.
    is_news: bool,
}

impl Ended {
    fn follow(&mut self, in_view: Option<&Target>) {
        // That a game goes out of view is often just what a forced stop has to say.
        let is_explained = in_view.is_none() && self.text.is_err();
        self.is_news &= self.in_view.as_ref() == in_view || is_explained;
        self.in_view = in_view.cloned();
    }
}

impl Play {
    pub(super) fn new(launch: &Launch) -> Self {
        Self {
            run: None,
            start_by: launch.starts_at_once.then(|| Instant::now() + TIME_TO_LOOK),
            ledger: launch.ledger.clone(),
            state: launch.state.clone(),
            title: Title::default(),
            has_started: false,
            limits: Limits::default(),
            earnings: Earnings::read(launch.ledger.as_deref()),
            hand: Hand::default(),
            key_down: None,
            ended: None,
            advice: None,
            warnings: Vec::new(),
            view: PictureView::default(),
        }
    }

    /// What keeps it from starting.
    fn hindrance(&self, preferences: &Preferences) -> Option<String> {
        if preferences.fault.is_some() {
            Some("Your settings cannot be used. Go to Settings to mend them.".to_owned())
        } else {
            self.limits.changes().err()
        }
    }

    fn start(&mut self, context: &Context, target: Target, preferences: &Preferences) {
        self.start_by = None;
        let settings = self.limits.changes().ok().and_then(|limits| preferences.saved.settings(&limits).ok());
        let (Some(settings), None) = (settings, self.hindrance(preferences)) else { return };
        let options = Options { show_every: Some(BETWEEN_PICTURES), ..Options::from(&settings) };
        let patience = Patience::Wait { at_most: None };
        let request =
            Request { target, patience, settings, options, ledger: self.ledger.clone(), state: self.state.clone() };
        self.run = Some(Run::start(context, app::play, preferences.new_game(), request, BETWEEN_PICTURES));
        self.earnings = Earnings::read(self.ledger.as_deref());
        self.hand = Hand::default();
        self.has_started = true;
        self.ended = None;
        self.advice = None;
    }

    pub(super) fn catch_up(&mut self, context: &Context, targets: &Targets, preferences: &Preferences) {
        let wants_attention = self.follow_run(context, targets, preferences);
        self.title.show(context, self.state_in_title(), wants_attention);
    }

    /// Says whether the player has been notified of something that they should look at.
    fn follow_run(&mut self, context: &Context, targets: &Targets, preferences: &Preferences) -> bool {
        self.limits.follow(&preferences.choices);
        if let Some(deadline) = self.start_by {
            context.request_repaint_after(deadline.saturating_duration_since(Instant::now()));
            if targets.list.has_looked_everywhere() || Instant::now() >= deadline {
                self.start(context, targets.list.sure_target(), preferences);
            }
        }
        let in_view = targets.list.current().map(|found| &found.target);
        if let Some(ended) = &mut self.ended {
            ended.follow(in_view);
            self.advice.take_if(|_| !ended.is_news);
            self.warnings.retain(|_| ended.is_news);
        }
        let Some(run) = &mut self.run else { return false };
        let outcome = run.catch_up();
        let wants_attention = std::mem::take(&mut run.wants_attention);
        let is_practice = run.device.as_ref().is_some_and(crate::device::Description::is_practice);
        run.claims.drain(..).for_each(|totals| self.earnings.note(totals, is_practice));
        self.advice = run.advice;
        self.warnings.clone_from(&run.warnings);
        let is_idle = run.window_id().is_none() || run.course.is_none() || run.controls.is_paused_by_player();
        run.controls.hold(self.hand.is_on_window(context, is_idle));

        let is_waiting = run.device.is_none() && !run.controls.is_paused() && !run.controls.is_stopped();
        if let Some(outcome) = outcome {
            let cause = match &outcome {
                Ok(finished) => finished.ending.is_forced().then(|| finished.ending.problem().what),
                Err(error) => Some(error.problem().what),
            };
            let kind = outcome.as_ref().map_or(Some(Kind::Stopped), |finished| Kind::of_ending(&finished.ending));
            self.ended = Some(Ended {
                state: kind.map(Kind::code),
                text: self.conclude(outcome, is_practice),
                cause,
                in_view: in_view.cloned(),
                is_news: true,
            });
            self.run = None;
            targets.scanner.hurry();
        } else if let Some(device) = targets.list.in_place_of(&run.target).filter(|_| is_waiting) {
            self.start(context, device, preferences);
        }
        wants_attention
    }

    /// `None` before a run, and after the player has stopped one.
    fn state_in_title(&self) -> Option<&'static str> {
        let Some(run) = &self.run else { return self.ended.as_ref()?.state };
        Some(match &run.doing {
            Doing::Paused(_) => "paused",
            Doing::Waiting(reason) if reason.needs_player() => "needs you",
            Doing::Searching(_) | Doing::Waiting(_) => "waiting",
            Doing::Ending => "stopping",
            Doing::Working => PLAYING,
        })
    }

    fn conclude(&mut self, outcome: Outcome, is_practice: bool) -> Result<String, String> {
        let finished = outcome.map_err(|error| words::sentence(&error))?;
        if finished.totals.boards > 0 {
            self.earnings.note(finished.totals, is_practice);
        }
        self.warnings
            .extend(finished.report.map(|_| "What it saw last is kept. Check can make a bug report.".to_owned()));
        let text = words::ending(&finished.ending, &finished.totals);
        if finished.ending.is_forced() { Err(text) } else { Ok(text) }
    }

    /// The one sentence. It is an error where the player has to act.
    fn status(&self, targets: &Targets, preferences: &Preferences) -> Result<String, String> {
        if let Some(run) = &self.run {
            return Ok(self.doing(run));
        }
        self.hindrance(preferences).map_or(Ok(()), Err)?;
        if let Some(ended) = self.ended.as_ref().filter(|ended| ended.is_news) {
            return ended.text.clone();
        }
        Ok(match targets.list.current().map(|found| found.live.as_ref().map(|live| &live.outcome)) {
            None => targets.why_none(),
            Some(None) => "The game cannot be seen just now. Bring it into view, or unlock the phone.".to_owned(),
            Some(Some(Ok(board))) => format!("Found the {}. Press Start.", board.puzzle()),
            Some(Some(Err(obstacle))) => words::sentence(obstacle),
        })
    }

    fn doing(&self, run: &Run) -> String {
        match &run.doing {
            _ if run.controls.is_stopped() => "Stopping…".to_owned(),
            _ if run.controls.is_paused_by_player() => "Paused. Press Resume to go on.".to_owned(),
            _ if run.controls.is_paused() => {
                "Waiting while you use this window. Move the mouse off it to go on.".to_owned()
            }
            Doing::Ending => "Stopping…".to_owned(),
            Doing::Searching(None) => "Looking for the game…".to_owned(),
            Doing::Searching(Some(error)) => format!("Waiting to play. {}", words::sentence(error)),
            Doing::Paused(PauseCause::PlayerActive(_) | PauseCause::OtherWindow(_)) => {
                "Waiting for you to let go of the mouse and the keyboard. It goes on by itself.".to_owned()
            }
            Doing::Waiting(reason) => format!("Waiting. {}", words::sentence(reason)),
            Doing::Working | Doing::Paused(PauseCause::Asked) => {
                let puzzle = run.course.as_ref().map(|course| format!(" the {}", course.board.puzzle()));
                let how = if run.window_id().is_some() {
                    "Move the mouse, and it waits for you."
                } else {
                    "Your mouse is free."
                };
                format!("Playing{}. {how}", puzzle.unwrap_or_default())
            }
        }
    }
}

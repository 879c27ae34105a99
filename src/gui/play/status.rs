//! The one state that the bot is in, with its words.

use std::path::PathBuf;
use std::time::Duration;

use crate::app::history::length;
use crate::app::{PauseCause, stars};
use crate::bot::{Ending, Totals};
use crate::english::counted;
use crate::gui::run::breaks::{Time, between};
use crate::gui::run::{Doing, Outcome, Run};
use crate::gui::targets::Targets;
use crate::gui::words::{self, clock_time};
use crate::problem::Explain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::gui) enum State {
    /// There has been no run, and none can start or find a board.
    NotReady,
    Ready,
    Playing,
    Waiting,
    NeedsPlayer,
    Paused,
    Stopping,
    StoppedByPlayer,
    /// A limit was reached.
    Finished,
    /// The run could not go on.
    Failed,
}

pub(in crate::gui) struct Status {
    pub(in crate::gui) state: State,
    pub(super) heading: String,
    /// Why it is in that state, and then how things are now. An error is something for the player to mend.
    pub(super) sentences: Vec<Result<String, String>>,
    /// What is left of a pause that ends by itself.
    pub(in crate::gui) resumes_in: Option<Duration>,
}

/// How the last run ended.
pub(super) struct Ended {
    at: Time,
    state: State,
    reason: String,
    /// The folder with the last frames of a run that could not go on.
    pub(super) frames: Option<PathBuf>,
    /// Until the Play page has been shown.
    pub(super) is_unseen: bool,
}

impl Ended {
    pub(super) fn new(outcome: Outcome, totals: &Totals, at: Time) -> Self {
        let earned = format!("{} and {}", counted(totals.boards, "board"), stars::named(totals.stars));
        let (state, reason) = match outcome.as_ref().map(|finished| &finished.ending) {
            Ok(Ending::Interrupted) => (State::StoppedByPlayer, format!("You stopped it, after {earned}.")),
            Ok(ending) if ending.is_limit() => (State::Finished, format!("Your limit is reached, after {earned}.")),
            Ok(ending) => {
                let state = if ending.is_forced() { State::Failed } else { State::StoppedByPlayer };
                (state, words::sentence(&ending.problem().after("it stopped because")))
            }
            Err(error) => (State::Failed, words::sentence(&error.problem().after("it stopped because"))),
        };
        let frames = outcome.ok().and_then(|finished| finished.report);
        Self { at, state, reason, frames, is_unseen: state != State::StoppedByPlayer }
    }
}

impl Status {
    fn new(state: State, heading: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self { state, heading: heading.into(), sentences: vec![Ok(sentence.into())], resumes_in: None }
    }

    /// `hand` is how much longer the player's hand on this window will hold the bot.
    pub(super) fn of_run(run: &Run, hand: Option<Duration>, now: Time) -> Self {
        let since = |time: Option<Time>| since(time.unwrap_or(now), now);
        if run.controls.is_stopped() || matches!(run.doing, Doing::Ending) {
            return Self::new(State::Stopping, "Stopping…", "");
        } else if run.controls.is_paused_by_player() {
            let heading = format!("Paused {}", since(run.pause.and(run.breaks.open_since())));
            return Self::new(State::Paused, heading, "Press Resume to go on.");
        }
        let pause = match (hand, run.pause) {
            (Some(left), _) => Some((left, "You are using this window. Move the mouse off it to go on sooner.")),
            (_, Some(PauseCause::OtherWindow(_))) => {
                Some((run.resumes_in, "You are in another window. Click the game's title bar to go on sooner."))
            }
            (_, Some(PauseCause::PlayerActive(_))) => {
                Some((run.resumes_in, "You are using the mouse or the keyboard."))
            }
            (_, Some(PauseCause::Asked) | None) => None,
        };
        let wait = match &run.doing {
            Doing::Searching(None) => return Self::new(State::Waiting, "Starting…", "Looking for the game."),
            Doing::Searching(Some(error)) => Some((false, words::sentence(error))),
            Doing::Waiting(reason) => Some((reason.needs_player(), words::sentence(reason))),
            Doing::Working | Doing::Ending => None,
        };
        let status = match (wait, pause) {
            // A player who comes to see what is wrong moves the mouse, and that must not hide the reason.
            (Some((needs_player, reason)), _) => {
                let (state, lead) =
                    if needs_player { (State::NeedsPlayer, "Needs you") } else { (State::Waiting, "Waiting") };
                let mut status = Self::new(state, format!("{lead} {}", since(run.waiting_since)), reason);
                status
                    .sentences
                    .extend(pause.map(|(left, why)| Ok(format!("It looks again in {}. {why}", length(left)))));
                status
            }
            (None, Some((left, why))) => {
                Self::new(State::Paused, format!("Paused: playing again in {}", length(left)), why)
            }
            (None, None) => Self::playing(run),
        };
        Self { resumes_in: pause.map(|(left, _)| left), ..status }
    }

    fn playing(run: &Run) -> Self {
        // The picture lags behind the plan, and the two must not name different puzzles.
        let shown = run.live.as_ref().and_then(|live| live.outcome.as_ref().ok());
        let board = shown.or(run.course.as_ref().map(|course| &course.board));
        let puzzle = board.map(|board| format!(" the {}", board.puzzle())).unwrap_or_default();
        let how =
            if run.window_id().is_some() { "Move the mouse, and it waits for you." } else { "Your mouse is free." };
        Self::new(State::Playing, format!("Playing{puzzle}"), how)
    }

    /// With no run. How the last one ended never hides how things are now, nor the other way round.
    pub(super) fn at_rest(ended: Option<&Ended>, hindrance: Option<String>, targets: &Targets, now: Time) -> Self {
        let current = targets.list.current();
        let not_ready = |heading: &'static str, why: String| (State::NotReady, heading, Ok(why));
        let (state, heading, present) =
            match (hindrance, current.map(|found| found.live.as_ref().map(|live| &live.outcome))) {
                (Some(hindrance), _) => (State::NotReady, "Cannot start", Err(hindrance)),
                (_, None) => not_ready("No game yet", targets.why_none()),
                _ if current.is_some_and(|found| found.is_in_use) => not_ready("In use", words::IN_USE.to_owned()),
                (_, Some(None)) => not_ready(
                    "Not ready",
                    "The game cannot be seen. Bring it into view, or unlock the phone.".to_owned(),
                ),
                (_, Some(Some(Err(obstacle)))) => not_ready("Not ready", words::sentence(obstacle)),
                (_, Some(Some(Ok(board)))) => {
                    (State::Ready, "Ready", Ok(format!("Found the {}. Press Start.", board.puzzle())))
                }
            };
        let Some(Ended { at, state, reason, .. }) = ended else {
            return Self { state, heading: heading.to_owned(), sentences: vec![present], resumes_in: None };
        };
        let heading =
            format!("{} at {}", if *state == State::Finished { "Finished" } else { "Stopped" }, clock_time(*at, now));
        let reason = if *state == State::Failed { Err(reason.clone()) } else { Ok(reason.clone()) };
        Self {
            state: *state,
            heading,
            sentences: vec![reason, present.map(|text| format!("Now: {text}"))],
            resumes_in: None,
        }
    }
}

/// Such as "since 02:14, for 3m".
fn since(time: Time, now: Time) -> String {
    let length = Some(between(time, now)).filter(|length| length.as_secs() >= 60);
    let lasted = length.map(|length| format!(", for {}", words::minutes(length))).unwrap_or_default();
    format!("since {}{lasted}", clock_time(time, now))
}

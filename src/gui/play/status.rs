//! The one state that the bot is in, with its words.

use std::path::PathBuf;
use std::time::Duration;

use crate::app::history::length;
use crate::app::run_state::{Need, Time};
use crate::app::{self, Outcome, PauseCause, RunState, stars};
use crate::bot::Ending;
use crate::device::Description;
use crate::english::counted;
use crate::gui::run::Run;
use crate::gui::targets::Targets;
use crate::gui::words::{self, clock_time};
use crate::messages::Explain;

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
    pub(super) run: RunState,
    state: State,
    reason: String,
    /// The folder with the last frames of a run that could not go on.
    pub(super) frames: Option<PathBuf>,
    /// Until the Play page has been shown.
    pub(super) is_unseen: bool,
}

impl Ended {
    pub(super) fn new(outcome: Outcome, run: RunState) -> Self {
        let totals = run.totals;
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
        Self { run, state, reason, frames, is_unseen: state != State::StoppedByPlayer }
    }
}

impl Status {
    fn new(state: State, heading: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self { state, heading: heading.into(), sentences: vec![Ok(sentence.into())], resumes_in: None }
    }

    pub(super) fn changing_over() -> Self {
        Self::new(State::Waiting, "Changing over…", "Play goes on in a moment.")
    }

    /// `hand` is how much longer the player's hand on this window will hold the bot.
    pub(super) fn of_run(Run { state: run, controls, .. }: &Run, hand: Option<Duration>) -> Self {
        let now = run.now();
        let paused_for = if let app::Status::Paused(cause) = run.status { Some(cause) } else { None };
        if controls.is_stopped() || run.status == app::Status::Ended {
            return Self::new(State::Stopping, "Stopping…", "");
        } else if controls.is_paused_by_player() {
            let began = paused_for.and(run.breaks.open(now)).map_or(now, |pause| pause.from);
            return Self::new(
                State::Paused,
                format!("Paused {}", since(began.local, now.local)),
                "Press Resume to go on.",
            );
        } else if run.status == app::Status::Starting {
            return Self::new(State::Waiting, "Starting…", "Looking for the game.");
        }
        let pause = match (hand, paused_for) {
            (Some(left), _) => Some((left, "You are using this window. Move the mouse off it to go on sooner.")),
            (_, Some(PauseCause::OtherWindow(_))) => {
                Some((run.resumes_in, "You are in another window. Click the game's title bar to go on sooner."))
            }
            (_, Some(PauseCause::PlayerActive(_))) => {
                Some((run.resumes_in, "You are using the mouse or the keyboard."))
            }
            (_, Some(PauseCause::Asked) | None) => None,
        };
        let status = match (run.trouble(), pause) {
            // A player who comes to see what is wrong moves the mouse, and that must not hide the reason.
            (Some(wait), _) => {
                let (state, lead) = match wait.need {
                    Need::Patience if wait.is_returning() => (State::Waiting, "Finding the way back"),
                    Need::Patience => (State::Waiting, "Waiting"),
                    Need::Player | Need::PlayerUnlessItReopens => (State::NeedsPlayer, "Needs you"),
                };
                let heading = format!("{lead} {}", since(wait.since, now.local));
                let mut status = Self::new(state, heading, words::sentence(&wait.problem));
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

    fn playing(run: &RunState) -> Self {
        // The picture lags behind the plan, and the two must not name different puzzles.
        let shown = run.live.as_ref().and_then(|live| live.outcome.as_ref().ok());
        let board = shown.or(run.course.as_ref().map(|course| &course.board));
        let puzzle = board.map(|board| format!(" the {}", board.puzzle())).unwrap_or_default();
        let has_mouse = matches!(run.device, Some(Description::Window(_)));
        let how = if has_mouse { "Move the mouse, and it waits for you." } else { "Your mouse is free." };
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
                _ if current.is_some_and(|found| found.shows_step) => {
                    (State::Ready, "Ready", Ok("Found a screen that you have taught. Press Start.".to_owned()))
                }
                (_, Some(None)) => not_ready(
                    "Not ready",
                    "The game cannot be seen. Bring it into view, or unlock the phone.".to_owned(),
                ),
                (_, Some(Some(Err(obstacle)))) => not_ready("Not ready", words::sentence(obstacle)),
                (_, Some(Some(Ok(board)))) => {
                    (State::Ready, "Ready", Ok(format!("Found the {}. Press Start.", board.puzzle())))
                }
            };
        let Some(Ended { run, state, reason, .. }) = ended else {
            return Self { state, heading: heading.to_owned(), sentences: vec![present], resumes_in: None };
        };
        let heading = format!(
            "{} at {}",
            if *state == State::Finished { "Finished" } else { "Stopped" },
            clock_time(run.now().local, now)
        );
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
    let length = (now - time).to_std().ok().filter(|length| length.as_secs() >= 60);
    let lasted = length.map(|length| format!(", for {}", words::minutes(length))).unwrap_or_default();
    format!("since {}{lasted}", clock_time(time, now))
}

//! The one state that the bot is in, with its words, its sign and its buttons.

use std::path::PathBuf;
use std::time::Duration;

use eframe::egui::{Label, RichText, Ui};
use lucide_icons::Icon;

use crate::app::history::{earnings, length};
use crate::app::run_state::{Need, Time};
use crate::app::{self, Outcome, PauseCause, RunState};
use crate::bot::Ending;
use crate::device::Description;
use crate::gui::actions::{self, Action, Offer};
use crate::gui::pages::Page;
use crate::gui::run::Run;
use crate::gui::targets::Targets;
use crate::gui::theme::{TIGHT, Tone};
use crate::gui::widgets;
use crate::gui::words::{self, clock_time};
use crate::messages::Explain;
use crate::problem::Problem;

const SIGN_SIZE: f32 = 22.0;
/// A heading and a line, so that the picture below stays in place while there is nothing to say.
const LEAST_HEIGHT: f32 = 42.0;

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
    heading: String,
    reason: String,
    offers: Vec<Offer>,
    /// How things are now, where the reason lies further back.
    addition: Option<String>,
    /// What is left of a pause that ends by itself.
    pub(in crate::gui) resumes_in: Option<Duration>,
}

/// How the last run ended.
pub(super) struct Ended {
    pub(super) run: RunState,
    state: State,
    reason: Problem,
    /// The folder with the last frames of a run that could not go on.
    pub(super) frames: Option<PathBuf>,
    /// Until the Play page has been shown.
    pub(super) is_unseen: bool,
}

impl State {
    fn look(self) -> (Icon, Tone) {
        match self {
            Self::NotReady => (Icon::CircleDashed, Tone::Quiet),
            Self::Ready => (Icon::CircleDot, Tone::Info),
            Self::Playing => (Icon::CirclePlay, Tone::Good),
            Self::Waiting => (Icon::Hourglass, Tone::Warning),
            Self::NeedsPlayer => (Icon::Hand, Tone::Warning),
            Self::Paused => (Icon::CirclePause, Tone::Quiet),
            Self::Stopping | Self::StoppedByPlayer => (Icon::CircleStop, Tone::Quiet),
            Self::Finished => (Icon::CircleCheck, Tone::Good),
            Self::Failed => (Icon::CircleX, Tone::Error),
        }
    }
}

impl Ended {
    /// `was_test` says that the run was only the test of a lost Claim.
    pub(super) fn new(outcome: Outcome, run: RunState, was_test: bool) -> Self {
        let earned = earnings(run.totals.boards, run.totals.stars);
        let (state, reason) = match outcome.as_ref().map(|finished| &finished.ending) {
            Ok(Ending::Interrupted) => {
                (State::StoppedByPlayer, Problem::fact(format!("you stopped it, after {earned}")))
            }
            Ok(ending) if ending.is_limit() && was_test => (State::Finished, Problem::fact("the test is over")),
            Ok(ending) if ending.is_limit() => {
                (State::Finished, Problem::fact(format!("your limit is reached, after {earned}")))
            }
            Ok(ending) => {
                let state = if ending.is_forced() { State::Failed } else { State::StoppedByPlayer };
                (state, ending.problem().after("it stopped because"))
            }
            Err(error) => (State::Failed, error.problem().after("it stopped because")),
        };
        let frames = outcome.ok().and_then(|finished| finished.report);
        Self { run, state, reason, frames, is_unseen: state != State::StoppedByPlayer }
    }
}

impl Status {
    fn new(state: State, heading: impl Into<String>, sentence: impl Into<String>) -> Self {
        Self {
            state,
            heading: heading.into(),
            reason: sentence.into(),
            offers: Vec::new(),
            addition: None,
            resumes_in: None,
        }
    }

    fn of_problem(state: State, heading: impl Into<String>, problem: &Problem) -> Self {
        let (sentence, offers) = actions::told_with_offers(problem);
        Self { offers, ..Self::new(state, heading, sentence) }
    }

    pub(super) fn show(&self, ui: &mut Ui) {
        let fill = match self.state.look() {
            (_, Tone::Quiet) => ui.visuals().faint_bg_color,
            (_, tone) => tone.tint(ui),
        };
        widgets::filled_card(ui, fill, |ui| {
            ui.set_min_height(LEAST_HEIGHT);
            ui.spacing_mut().item_spacing.y = TIGHT;
            self.show_heading(ui);
            ui.label(&self.reason);
            actions::show(ui, &self.offers);
            // It may come as the player reaches for a button, and must not move that.
            if let Some(addition) = &self.addition {
                ui.label(addition);
            }
        });
    }

    pub(super) fn show_heading(&self, ui: &mut Ui) {
        let (sign, tone) = self.state.look();
        widgets::beside(ui, |ui| {
            widgets::icon(ui, sign, SIGN_SIZE, tone.colour(ui));
            ui.add(Label::new(RichText::new(&self.heading).heading()).truncate());
        });
    }

    pub(super) fn awaiting_answer() -> Self {
        Self::new(State::Paused, "Paused", "With no answer, it plays on in half a minute.")
    }

    pub(super) fn changing_over() -> Self {
        Self::new(State::Waiting, "Changing over…", "Play goes on in a moment.")
    }

    /// `hand` is how much longer the player's hand on this window will hold the bot.
    pub(super) fn of_run(whole: &Run, hand: Option<Duration>) -> Self {
        let Run { state: run, controls, .. } = whole;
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
                let problem = wait.problem.clone();
                let problem = if run.device.is_none() { words::without_how_to_open(problem) } else { problem };
                let mut status = Self::of_problem(state, heading, &problem);
                if whole.unknown_screen().is_some() {
                    status.offers.insert(0, actions::SHOW_ME);
                }
                if let Some((left, why)) = pause {
                    status.addition = Some(format!("It looks again in {}. {why}", length(left)));
                }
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
    pub(super) fn at_rest(ended: Option<&Ended>, are_settings_broken: bool, targets: &Targets, now: Time) -> Self {
        let present = if are_settings_broken {
            let offers = vec![Offer { label: "Mend them", action: Action::Open(Page::Settings) }];
            Self { offers, ..Self::new(State::NotReady, "Cannot start", "Your settings cannot be used.") }
        } else {
            Self::of_game(targets)
        };
        let Some(Ended { run, state, reason, .. }) = ended else { return present };
        let word = if *state == State::Finished { "Finished" } else { "Stopped" };
        let mut status = Self::of_problem(*state, format!("{word} at {}", clock_time(run.now().local, now)), reason);
        status.addition = Some(format!("Now: {}", present.reason));
        for offer in present.offers {
            if !status.offers.contains(&offer) {
                status.offers.push(offer);
            }
        }
        status
    }

    fn of_game(targets: &Targets) -> Self {
        let Some(found) = targets.list.current() else {
            return Self::new(State::NotReady, "No game yet", targets.why_none());
        };
        match found.live.as_ref().map(|live| &live.outcome) {
            _ if found.is_in_use => Self::new(State::NotReady, "In use", words::IN_USE),
            _ if found.shows_step => {
                Self::new(State::Ready, "Ready", "Found a screen that you have taught. Press Start.")
            }
            None => Self::new(
                State::NotReady,
                "Not ready",
                "The game cannot be seen. Bring it into view, or unlock the phone.",
            ),
            Some(Err(obstacle)) => Self::of_problem(State::NotReady, "Not ready", &obstacle.problem()),
            Some(Ok(board)) => Self::new(State::Ready, "Ready", format!("Found the {}. Press Start.", board.puzzle())),
        }
    }
}

/// Such as "since 02:14, for 3m".
fn since(time: Time, now: Time) -> String {
    let length = (now - time).to_std().ok().filter(|length| length.as_secs() >= 60);
    let lasted = length.map(|length| format!(", for {}", words::minutes(length))).unwrap_or_default();
    format!("since {}{lasted}", clock_time(time, now))
}

//! A runner that plays or gives hints, as the window knows it from its updates.

pub(super) mod breaks;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use breaks::{Breaks, Cause, Time};
use chrono::Local;
use eframe::egui::Context;

use super::{messages, words};
use crate::app::notify::Kind;
use crate::app::{Controls, Finished, Hint, LiveFrame, PauseCause, Request, Runner, Target, TargetError, Update};
use crate::bot::{Event, Rehearsed, Totals, WaitReason};
use crate::device::{Description, Hotkeys};
use crate::games::{Course, Minigames};
use crate::problem::Explain;

/// While the bot plays, the window is drawn no more often than this, so as to leave it the processor.
pub(super) const BETWEEN_PICTURES: Duration = Duration::from_millis(400);
/// A bot that has not ended by then hangs in a capture. Its finger is up, and its ledger has been written meanwhile.
const TIME_TO_STOP: Duration = Duration::from_secs(3);
const MOST_WARNINGS: usize = 3;

pub(super) type Outcome = Result<Finished, TargetError>;
type Starter = fn(Minigames, Request, Controls) -> Runner<Outcome>;

enum Message {
    /// With the time at which it came, since a hidden window may take it in much later.
    Update(Update, Time),
    Ended(Outcome),
}

pub(super) enum Doing {
    Searching(Option<TargetError>),
    Working,
    Waiting(WaitReason),
    /// Play is over, and the last notification is on its way.
    Ending,
}

/// Dropping it stops the runner, without waiting for that.
pub(super) struct Run {
    messages: Receiver<Message>,
    pub(super) controls: Controls,
    pub(super) target: Target,
    /// What it does, or did before its pause.
    pub(super) doing: Doing,
    pub(super) pause: Option<PauseCause>,
    /// What is left of a pause that ends by itself.
    pub(super) resumes_in: Duration,
    /// When the first wait since the latest claim began. Tries and pauses in between do not end that.
    pub(super) waiting_since: Option<Time>,
    pub(super) breaks: Breaks,
    /// `None` until the game has been found.
    pub(super) device: Option<Description>,
    /// Those that work in every window.
    pub(super) hotkeys: Hotkeys,
    pub(super) live: Option<Arc<LiveFrame>>,
    pub(super) live_at: Time,
    pub(super) course: Option<Course>,
    /// Those after each claim that has not been taken from here yet.
    pub(super) claims: Vec<(Time, Totals)>,
    /// The latest, as a sentence.
    pub(super) tip: Option<String>,
    /// How a lost Claim can be proved, once that is known.
    pub(super) rehearsed: Option<Rehearsed>,
    pub(super) warnings: Vec<String>,
    /// Set by a notification, until it is taken from here.
    pub(super) wants_attention: bool,
}

impl Run {
    /// Pictures, plans and claims are drawn within `delay`, and all else at once.
    pub(super) fn start(
        context: &Context,
        starter: Starter,
        game: Minigames,
        request: Request,
        delay: Duration,
    ) -> Self {
        let ((messenger, messages), controls) = (messages::channel(context), Controls::default());
        let (target, runner) = (request.target.clone(), starter(game, request, controls.clone()));
        thread::spawn(move || {
            for update in runner.updates() {
                if matches!(
                    update,
                    Update::Saw(_)
                        | Update::Hint(Hint::MovesLeft(_))
                        | Update::Play(Event::Planned { .. } | Event::Claimed { .. })
                ) {
                    messenger.send_within(delay, Message::Update(update, Local::now()));
                } else {
                    messenger.send(Message::Update(update, Local::now()));
                }
            }
            messenger.send(Message::Ended(runner.finish()));
        });
        Self {
            messages,
            controls,
            target,
            doing: Doing::Searching(None),
            pause: None,
            resumes_in: Duration::ZERO,
            waiting_since: None,
            breaks: Breaks::default(),
            device: None,
            hotkeys: Hotkeys::default(),
            live: None,
            live_at: Local::now(),
            course: None,
            claims: Vec::new(),
            tip: None,
            rehearsed: None,
            warnings: Vec::new(),
            wants_attention: false,
        }
    }

    /// Takes in what has happened, and returns the outcome once it has ended.
    pub(super) fn catch_up(&mut self) -> Option<Outcome> {
        loop {
            match self.messages.try_recv() {
                Ok(Message::Update(update, at)) => {
                    self.note(update, at);
                    self.note_break(at);
                }
                Ok(Message::Ended(outcome)) => return Some(outcome),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return Some(Err(TargetError::Crashed)),
            }
        }
    }

    fn note(&mut self, update: Update, at: Time) {
        match update {
            Update::Listening(hotkeys) => self.hotkeys = hotkeys,
            Update::Searching(error) => self.doing = Doing::Searching(Some(error)),
            Update::SearchingAgain => self.pause = None,
            Update::Failing(problem) => self.warn(words::sentence(&problem)),
            Update::Started(device) => (self.device, self.doing) = (Some(device), Doing::Working),
            Update::DeviceChanged(device) => self.device = Some(device),
            Update::Saw(live) => (self.live, self.live_at) = (Some(live), at),
            Update::Paused(cause) => self.pause = Some(cause),
            Update::ResumesIn(left) => self.resumes_in = left,
            // If it still has to wait, it says so anew.
            Update::Resumed => (self.pause, self.doing) = (None, Doing::Working),
            Update::Tip(tip) => self.tip = Some(format!("Tip: {}", tip.problem().told(words::directions))),
            Update::Warning(warning) => self.warn(words::sentence(&warning)),
            Update::Play(Event::Playing) | Update::Hint(Hint::Unblocked) => self.doing = Doing::Working,
            Update::Play(Event::Planned { board, moves }) => self.course = Some(Course { board, moves }),
            Update::Play(Event::Claimed { totals, .. }) => {
                self.claims.push((at, totals));
                self.waiting_since = None;
            }
            Update::Play(Event::Waiting(reason)) => self.doing = Doing::Waiting(reason),
            Update::Play(Event::Rehearsed(rehearsed)) => self.rehearsed = Some(rehearsed),
            Update::Advice(advice) => {
                let (minigame, better) = (advice.better.minigame, advice.better.name);
                self.tip = Some(format!("Tip for the {minigame}: {advice}. To switch, choose {better} in the game."));
            }
            Update::Notified(kind) => {
                self.wants_attention = kind != Kind::Resumed;
                if matches!(kind, Kind::Finished | Kind::Stopped) {
                    self.doing = Doing::Ending;
                }
            }
            Update::Play(Event::LongWait | Event::MovesIgnored) | Update::LastFrames(_) | Update::AboutToResume(_) => {}
            Update::Hint(Hint::MovesLeft(course)) => self.course = Some(course),
            Update::Hint(Hint::Blocked(obstacle)) => self.doing = Doing::Waiting(WaitReason::Obstacle(obstacle)),
        }
    }

    fn note_break(&mut self, at: Time) {
        let is_waiting = self.is_waiting();
        if is_waiting {
            self.waiting_since.get_or_insert(at);
        }
        self.breaks.note(self.pause.map(|_| Cause::Pause).or(is_waiting.then_some(Cause::Wait)), at);
    }

    /// Whether something is in its way. It may be paused as well.
    pub(super) fn is_waiting(&self) -> bool {
        matches!(self.doing, Doing::Searching(Some(_)) | Doing::Waiting(_))
    }

    /// Whether it is making moves, or following the player's.
    pub(super) fn is_working(&self) -> bool {
        matches!(self.doing, Doing::Working) && self.pause.is_none()
    }

    fn warn(&mut self, warning: String) {
        self.warnings.retain(|earlier| *earlier != warning);
        self.warnings.insert(0, warning);
        self.warnings.truncate(MOST_WARNINGS);
    }

    pub(super) fn window_id(&self) -> Option<u32> {
        if let Some(Description::Window(window)) = &self.device { Some(window.id) } else { None }
    }

    /// For the program's end.
    pub(super) fn stop_and_wait(self) {
        self.controls.stop();
        let deadline = Instant::now() + TIME_TO_STOP;
        while let Ok(Message::Update(..)) =
            self.messages.recv_timeout(deadline.saturating_duration_since(Instant::now()))
        {}
    }
}

impl Drop for Run {
    fn drop(&mut self) {
        self.controls.stop();
    }
}

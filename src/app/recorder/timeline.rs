//! Turns a run's state into its entry in the history.

use std::path::Path;
use std::time::Duration;

use chrono::TimeDelta;

use crate::app::history::length;
use crate::app::notify::Kind;
use crate::app::run_state::{Moment, Time, Wait};
use crate::app::{Change, Link, Notice, PauseCause, RunState, Status, Target, Words, pay};
use crate::device::Description;
use crate::device::android::serials::without_serials;
use crate::english::printable;
use crate::store::history::Run;

/// Shorter waits and pauses are summed, unless `notify_after` is shorter still.
const LISTED_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Timeline {
    pub(super) run: Run,
    listed_after: Duration,
    words: Words,
    /// The window's title, until a board shows that it is the game's. After a wait it may be that of something else.
    title: Option<String>,
    /// The cause of the open wait that was listed last.
    cause: Option<String>,
    pause: Option<Pause>,
}

struct Pause {
    since: Moment,
    text: String,
    is_listed: bool,
}

impl Timeline {
    pub(super) fn new(state: &RunState, notify_after: Option<Duration>, words: Words) -> Self {
        let (name, serial) = match &state.target {
            Target::Window(_) => ("the desktop", None),
            Target::Adb(serial) => (serial.as_deref().unwrap_or("adb"), serial.clone()),
        };
        let mut run = Run::new(without_serials(name), matches!(state.target, Target::Adb(_)), state.started.into());
        run.serial = serial;
        let listed_after = notify_after.map_or(LISTED_AFTER, |after| after.min(LISTED_AFTER));
        let mut timeline = Self { run, listed_after, words, title: None, cause: None, pause: None };
        timeline.list(state.started, "started", "started");
        timeline
    }

    /// How many events there have been.
    pub(super) fn listed(&self) -> usize {
        self.run.events.len() + self.run.events_left_out as usize
    }

    fn list(&mut self, at: Time, event: &str, text: &str) {
        self.run.list(at.into(), event, &without_serials(text));
    }

    pub(super) fn on_change(&mut self, change: &Change, now: Moment) {
        match change {
            Change::Device { device, is_first } => self.on_device(device, *is_first, now),
            Change::Planned(_) => {
                if let Some(title) = self.title.take() {
                    log::info!("the game's window is \"{title}\"");
                    self.run.target = title;
                }
            }
            Change::Status { to: Status::Paused(cause), .. } => self.begin_pause(*cause, now),
            Change::Status { to: Status::Ended, .. } => {}
            Change::Status { to, .. } => {
                self.end_pause(now);
                if to.is_waiting() {
                    self.title = None;
                }
            }
            Change::WaitEnded(wait) => self.end_wait(wait),
            Change::Returned(after) => {
                self.list(now.local, "returned", &format!("found the way back, after {}", length(*after)));
            }
            Change::Notice(Notice::Warning(warning)) => {
                self.list(now.local, "warning", &format!("warning: {}", warning.clone().public().what));
            }
            _ => {}
        }
    }

    fn on_device(&mut self, device: &Description, is_first: bool, now: Moment) {
        match device {
            Description::Window(window) if is_first => {
                self.run.target = format!("a window of {}", printable(&window.program));
                self.run.over_adb = false;
                self.run.serial = None;
                self.title = Some(window.for_player());
            }
            Description::Android { serial, name, .. } => {
                self.run.target = without_serials(name);
                self.run.over_adb = true;
                self.run.serial = Some(serial.clone());
            }
            _ => {}
        }
        self.run.practice = device.is_practice();
        if !is_first {
            let text = match device {
                Description::Window(_) => "the game is now in another window".to_owned(),
                _ => format!("now playing on {}", Link::of(device)),
            };
            self.list(now.local, "device", &text);
        }
    }

    /// Brings the run's stars, times and chart up to date.
    pub(super) fn take_figures(&mut self, state: &RunState, now: Moment) {
        let seconds = |length: Duration| length.as_millis() as f64 / 1000.0;
        let waited = state.breaks.waited(now);
        self.run.set_earnings(state.totals.boards, state.totals.stars);
        self.run.levels = state.levels.iter().map(|&(puzzle, earnings)| pay::level_record(puzzle, earnings)).collect();
        self.run.waited_seconds = Some(seconds(waited));
        self.run.paused_seconds = seconds(state.breaks.length(now) - waited);
        self.run.asleep_seconds = seconds(state.slept());
        self.run.chart = state.chart(now);
    }

    /// Takes the folder with the frames of the wait that was listed last.
    pub(super) fn on_pictured(&mut self, folder: &Path) {
        if let Some(wait) = self.run.events.iter_mut().rfind(|entry| entry.is_wait()) {
            wait.frames = folder.file_name().map(|name| name.to_string_lossy().into_owned());
        }
    }

    /// Takes a time in which the process did not run, and which has just ended.
    pub(super) fn on_sleep(&mut self, time: Duration, now: Moment) {
        if time >= LISTED_AFTER {
            let since = now.local - TimeDelta::from_std(time).unwrap_or_default();
            self.list(since, "asleep", &format!("the computer slept, or arrowbot was suspended, for {}", length(time)));
        }
    }

    /// Lists a wait or a pause once it has lasted, and each new cause of a wait once that has. Returns such a cause.
    pub(super) fn advance(&mut self, state: &RunState, now: Moment) -> Option<String> {
        self.run.updated = now.local.into();
        let listed_after = self.listed_after;
        let has_lasted = |since: Moment| now.elapsed >= since.elapsed + listed_after;
        if let Some(pause) = &mut self.pause
            && !pause.is_listed
            && has_lasted(pause.since)
        {
            pause.is_listed = true;
            self.run.list(pause.since.local.into(), "paused", &pause.text);
        }
        let wait = state.wait().filter(|wait| wait.length >= listed_after)?;
        let what = wait.problem.clone().public().what;
        let since = match &self.cause {
            // The line for the return says it all.
            Some(_) if wait.is_returning() => return None,
            None => wait.since,
            Some(listed) if *listed != what && state.status.is_waiting() && has_lasted(wait.problem_since) => {
                wait.problem_since.local
            }
            Some(_) => return None,
        };
        let kind = Kind::of_wait(wait);
        let lead = if kind == Kind::NeedsPlayer { "needs you" } else { "waiting" };
        self.list(since, kind.code(), &format!("{lead}: {what}"));
        self.cause = Some(what.clone());
        Some(what)
    }

    fn end_wait(&mut self, wait: &Wait) {
        let was_listed = self.cause.take().is_some();
        if wait.has_returned {
            return;
        }
        if !was_listed {
            self.add_short_wait(wait.length);
        } else if let Some(back_at) = wait.back_at {
            self.list(back_at, Kind::Resumed.code(), &format!("playing again, after {}", length(wait.length)));
        }
    }

    fn begin_pause(&mut self, cause: PauseCause, now: Moment) {
        let text = match cause {
            PauseCause::Asked => "paused by you".to_owned(),
            PauseCause::OtherWindow(_) => "paused, as you were in another window".to_owned(),
            PauseCause::PlayerActive(activity) => format!("paused, as {}", self.words.of(&activity).what),
        };
        self.pause.get_or_insert(Pause { since: now, text, is_listed: false });
    }

    fn end_pause(&mut self, now: Moment) {
        let Some(Pause { since, is_listed, .. }) = self.pause.take() else { return };
        let time = now.elapsed - since.elapsed;
        if is_listed {
            self.list(now.local, "unpaused", &format!("going on, after a pause of {}", length(time)));
        } else {
            self.add_short_wait(time);
        }
    }

    fn add_short_wait(&mut self, time: Duration) {
        self.run.short_waits += 1;
        self.run.short_wait_seconds = ((self.run.short_wait_seconds + time.as_secs_f64()) * 1000.0).round() / 1000.0;
    }

    /// `kind` is `None` where the player has ended it, or has had it hand over to another run.
    pub(super) fn end(
        &mut self,
        state: &RunState,
        code: &str,
        kind: Option<Kind>,
        reason: &str,
        has_handed_over: bool,
    ) {
        let now = state.now();
        self.advance(state, now);
        if let Some(wait) = state.wait() {
            self.end_wait(wait);
        }
        self.run.ending = Some(code.to_owned());
        match kind {
            Some(kind) => self.list(now.local, kind.code(), &format!("{}: {reason}", kind.code())),
            None if state.device.is_none() => self.list(now.local, "interrupted", "ended before the game was found"),
            None if has_handed_over => self.list(now.local, "interrupted", "ended to change over to the fast link"),
            None => self.list(now.local, "interrupted", "stopped by you"),
        }
    }
}

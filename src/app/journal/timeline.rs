//! Turns a run's updates into its entry in the history.

use std::time::Duration;

use chrono::TimeDelta;

use super::waits::{Moment, Wait};
use crate::app::history::length;
use crate::app::notify::Kind;
use crate::app::{PauseCause, Target, Update};
use crate::bot::Event;
use crate::device::Description;
use crate::english::printable;
use crate::problem::Explain;
use crate::store::history::{LocalTime, Run};

/// Shorter waits and pauses are summed, unless `notify_after` is shorter still.
const LISTED_AFTER: Duration = Duration::from_secs(10);

pub(super) struct Timeline {
    pub(super) run: Run,
    listed_after: Duration,
    has_found_game: bool,
    /// The window's title, until a board shows that it is the game's. After a wait it may be that of something else.
    title: Option<String>,
    /// The reasons of the open wait that have been listed.
    reasons: Vec<String>,
    pause: Option<Pause>,
}

struct Pause {
    since: Moment,
    text: String,
    is_listed: bool,
}

impl Timeline {
    pub(super) fn new(target: &Target, notify_after: Option<Duration>, now: LocalTime) -> Self {
        let name = match target {
            Target::Window(_) => "the desktop".to_owned(),
            Target::Adb(serial) => serial.clone().unwrap_or_else(|| "adb".to_owned()),
        };
        let mut run = Run::new(name, matches!(target, Target::Adb(_)), now);
        run.serial = if let Target::Adb(serial) = target { serial.clone() } else { None };
        run.list(now, "started", "started");
        let listed_after = notify_after.map_or(LISTED_AFTER, |after| after.min(LISTED_AFTER));
        Self { run, listed_after, has_found_game: false, title: None, reasons: Vec::new(), pause: None }
    }

    /// How many events there have been.
    pub(super) fn listed(&self) -> usize {
        self.run.events.len() + self.run.events_left_out as usize
    }

    pub(super) fn note(&mut self, update: &Update, now: Moment) {
        self.has_found_game |= matches!(update, Update::Started(_));
        match update {
            Update::Started(Description::Window(window)) => {
                self.run.target = format!("a window of {}", printable(&window.program));
                self.title = Some(window.for_player());
            }
            Update::Started(Description::Android { serial, name, .. }) => {
                (self.run.target, self.run.serial) = (name.clone(), Some(serial.clone()));
            }
            Update::DeviceChanged(device) => {
                self.run.list(now.local, "device", &format!("now on {}", device.problem().public().what));
            }
            Update::Play(Event::Waiting(_)) => self.title = None,
            Update::Play(Event::Planned { .. }) => {
                if let Some(title) = self.title.take() {
                    log::info!("the game's window is \"{title}\"");
                    self.run.target = title;
                }
            }
            Update::Play(Event::Claimed { totals, .. }) => self.run.set_earnings(totals.boards, totals.stars),
            Update::Paused(cause) => self.begin_pause(*cause, now),
            Update::Resumed | Update::SearchingAgain => self.end_pause(now),
            Update::Warning(warning) => self.warn(&warning.problem().public().what, now),
            Update::Failing(problem) => self.warn(&problem.clone().public().what, now),
            _ => {}
        }
    }

    /// Takes a time in which the process did not run, and which has just ended.
    pub(super) fn note_sleep(&mut self, time: Duration, now: Moment) {
        if time >= LISTED_AFTER {
            let since = now.local - TimeDelta::from_std(time).unwrap_or_default();
            self.run.list(
                since,
                "asleep",
                &format!("the computer slept, or arrowbot was suspended, for {}", length(time)),
            );
        }
    }

    fn warn(&mut self, what: &str, now: Moment) {
        self.run.list(now.local, "warning", &format!("warning: {what}"));
    }

    /// Lists a wait or a pause once it has lasted, and any new reason for a wait once that has.
    pub(super) fn advance(&mut self, wait: Option<&Wait>, now: Moment) {
        self.run.updated = now.local;
        let has_lasted = |since: Moment| now.elapsed >= since.elapsed + self.listed_after;
        if let Some(wait) = wait.filter(|wait| wait.length >= self.listed_after) {
            let (what, is_first) = (&wait.problem.what, self.reasons.is_empty());
            if is_first || wait.is_active && has_lasted(wait.problem_since) && !self.reasons.contains(what) {
                let since = if is_first { wait.since } else { wait.problem_since.local };
                let (kind, lead) =
                    if wait.needs_player { (Kind::NeedsPlayer, "needs you") } else { (Kind::Waiting, "waiting") };
                self.run.list(since, kind.code(), &format!("{lead}: {what}"));
                self.reasons.push(what.clone());
            }
        }
        if let Some(pause) = self.pause.as_mut().filter(|pause| !pause.is_listed && has_lasted(pause.since)) {
            pause.is_listed = true;
            self.run.list(pause.since.local, "paused", &pause.text);
        }
    }

    pub(super) fn end_wait(&mut self, wait: &Wait) {
        if std::mem::take(&mut self.reasons).is_empty() {
            self.add_short_wait(wait.length);
        } else if let Some(back_at) = wait.back_at {
            self.run.list(back_at, Kind::Resumed.code(), &format!("playing again, after {}", length(wait.length)));
        }
    }

    fn begin_pause(&mut self, cause: PauseCause, now: Moment) {
        let text = match cause {
            PauseCause::Asked => "paused by you".to_owned(),
            PauseCause::OtherWindow(_) => "paused, as you were in another window".to_owned(),
            PauseCause::PlayerActive(activity) => format!("paused, as {}", activity.problem().what),
        };
        self.pause.get_or_insert(Pause { since: now, text, is_listed: false });
    }

    fn end_pause(&mut self, now: Moment) {
        let Some(Pause { since, is_listed, .. }) = self.pause.take() else { return };
        let time = now.elapsed - since.elapsed;
        if is_listed {
            self.run.list(now.local, "unpaused", &format!("going on, after a pause of {}", length(time)));
        } else {
            self.add_short_wait(time);
        }
    }

    fn add_short_wait(&mut self, time: Duration) {
        self.run.short_waits += 1;
        self.run.short_wait_seconds = ((self.run.short_wait_seconds + time.as_secs_f64()) * 1000.0).round() / 1000.0;
    }

    /// `kind` is `None` where the player has ended it.
    pub(super) fn end(&mut self, wait: Option<&Wait>, code: &str, kind: Option<Kind>, reason: &str, now: Moment) {
        self.advance(wait, now);
        wait.into_iter().for_each(|wait| self.end_wait(wait));
        self.run.ending = Some(code.to_owned());
        match kind {
            Some(kind) => self.run.list(now.local, kind.code(), &format!("{}: {reason}", kind.code())),
            // The window itself ends such a run, when it finds a device in place of a window.
            None if !self.has_found_game => self.run.list(now.local, "interrupted", "ended before the game was found"),
            None => self.run.list(now.local, "interrupted", "stopped by you"),
        }
    }
}

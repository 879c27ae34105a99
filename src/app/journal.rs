//! Follows a run from a thread of its own, and tells of it: in the history, by notifications, and with its last frames.
//!
//! Each update passes through here on its way to the front end. So no disk, server or command ever holds up a tap.

mod alerts;
#[cfg(test)]
mod tests;
mod timeline;
mod waits;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use alerts::Alerts;
use chrono::Local;
use timeline::Timeline;
use waits::{Moment, Wait, Waits};

use super::history::{earnings, length};
use super::notify::{DeliveryError, Kind, Notification, Notifier};
use super::{Controls, Finished, LiveFrame, Target, TargetError, Update, evidence};
use crate::device::{Clock, RealClock};
use crate::english::capitalised;
use crate::problem::{Explain, Problem};
use crate::store::StoreError;
use crate::store::history::RunFile;
use crate::store::settings::Settings;

/// How late a wait can be noticed to have lasted.
const TICK: Duration = Duration::from_millis(250);
/// How often the figures are written, which is what a kill can cost the history. An event is written at once.
const WRITE_EVERY: Duration = Duration::from_secs(5);

pub(super) struct Journal<'a> {
    settings: Settings,
    state: PathBuf,
    tell: &'a mut (dyn FnMut(Update) + Send),
    clock: RealClock,
    /// How much of the clock's suspended time the timeline has been told of.
    slept: Duration,
    waits: Waits,
    timeline: Timeline,
    file: RunFile,
    /// When the history was last written, and how many events it had.
    written: (Duration, usize),
    has_warned_of_history: bool,
    notifier: Notifier,
    for_player: Alerts,
    for_command: Alerts,
    /// The frames that led up to the open wait, until they are saved.
    before_wait: Vec<Arc<LiveFrame>>,
    last_frames: Vec<Arc<LiveFrame>>,
    /// Whether the game was found, or waited for. A run that fails before that still has its player in front of it.
    has_begun: bool,
}

impl<'a> Journal<'a> {
    /// `state` is the state folder.
    pub(super) fn new(
        target: &Target,
        settings: &Settings,
        state: &Path,
        tell: &'a mut (dyn FnMut(Update) + Send),
    ) -> Self {
        let timeline = Timeline::new(target, settings.notify_after, Local::now().into());
        Self {
            settings: settings.clone(),
            state: state.to_owned(),
            tell,
            clock: RealClock::start(),
            slept: Duration::ZERO,
            waits: Waits::default(),
            file: RunFile::new(state, &timeline.run),
            timeline,
            written: (Duration::ZERO, 0),
            has_warned_of_history: false,
            notifier: Notifier::start(settings),
            for_player: Alerts::for_player(settings.notify_after),
            for_command: Alerts::for_command(settings.notify_after),
            before_wait: Vec::new(),
            last_frames: Vec::new(),
            has_begun: false,
        }
    }

    /// Returns when the run has ended.
    pub(super) fn follow(mut self, updates: &Receiver<Update>) -> Self {
        loop {
            let update = match updates.recv_timeout(TICK) {
                Err(RecvTimeoutError::Disconnected) => return self,
                received => received.ok(),
            };
            let now = self.now();
            let slept = self.clock.suspended() - self.slept;
            self.slept += slept;
            self.timeline.note_sleep(slept, now);
            self.waits.advance(now);
            update.into_iter().for_each(|update| self.note(update, now));
            self.timeline.advance(self.waits.open(), now);
            self.alert(now);
            self.warn_of(self.notifier.take_failures());
            let (written_at, events) = self.written;
            if now.elapsed >= written_at + WRITE_EVERY || self.timeline.listed() != events {
                self.write(now);
            }
        }
    }

    fn now(&self) -> Moment {
        Moment { elapsed: self.clock.now(), local: Local::now().into() }
    }

    fn note(&mut self, update: Update, now: Moment) {
        if let Update::LastFrames(frames) = update {
            if self.before_wait.is_empty() || self.waits.open().is_none_or(|wait| !wait.is_active) {
                self.before_wait.clone_from(&frames);
            }
            self.last_frames = frames;
            return;
        }
        if let Update::AboutToResume(left) = update {
            let message = format!("Taking the mouse again in {}. Move it to go on with your own work.", length(left));
            return self.notifier.show_on_desktop(&Notification { kind: Kind::Resumed, message });
        }
        self.has_begun |= matches!(update, Update::Started(_) | Update::Searching(_));
        self.timeline.note(&update, now);
        let ended = self.waits.note(&update, now);
        (self.tell)(update);
        if let Some(wait) = ended {
            self.timeline.end_wait(&wait);
            let resumed = self.notification(Kind::Resumed, &format!("Playing again, after {}.", length(wait.length)));
            let [tells_player, runs_command] = [&mut self.for_player, &mut self.for_command].map(Alerts::end_wait);
            self.send(tells_player.then_some(&resumed), runs_command.then_some(&resumed));
        }
    }

    /// Tells of a wait that has lasted.
    fn alert(&mut self, now: Moment) {
        let Some(wait) = self.waits.open().filter(|wait| wait.is_active) else { return };
        let kinds = [&mut self.for_player, &mut self.for_command].map(|alerts| alerts.due(wait, now.elapsed));
        let [for_player, for_command] = kinds.map(|kind| Some(self.notification(kind?, &wait_text(kind?, wait))));
        let reason = wait.problem.what.clone();
        self.send(for_player.as_ref(), for_command.as_ref());
        // The command hears of every long wait, and so the frames of each are kept.
        if for_command.is_some() {
            let frames = std::mem::take(&mut self.before_wait);
            self.save_frames(evidence::Occasion::Wait, &reason, &frames);
        }
    }

    fn notification(&self, kind: Kind, sentences: &str) -> Notification {
        let run = &self.timeline.run;
        Notification { kind, message: format!("{sentences}\n{} on {}.", earnings(run), run.target) }
    }

    fn send(&mut self, for_player: Option<&Notification>, for_command: Option<&Notification>) {
        if let Some(notification) = for_player {
            self.notifier.tell_player(notification);
            (self.tell)(Update::Notified(notification.kind));
        }
        for_command.into_iter().for_each(|notification| self.notifier.run_command(notification));
    }

    fn save_frames(
        &mut self,
        occasion: evidence::Occasion,
        reason: &str,
        frames: &[Arc<LiveFrame>],
    ) -> Option<PathBuf> {
        let target = &self.timeline.run.target;
        let saved = evidence::save(&self.settings, &self.state, occasion, target, reason, frames);
        saved.map_err(|error| self.warn(&error)).ok().flatten()
    }

    fn write(&mut self, now: Moment) {
        self.written = (now.elapsed, self.timeline.listed());
        if let Err(error) = self.file.write(&self.timeline.run)
            && !std::mem::replace(&mut self.has_warned_of_history, true)
        {
            self.warn(&StoreError::HistoryNotKept(error.into()));
        }
    }

    fn warn_of(&mut self, failures: Vec<DeliveryError>) {
        failures.iter().for_each(|failure| self.warn(failure));
    }

    fn warn(&mut self, cause: &impl Explain) {
        let update = Update::Failing(cause.problem());
        update.log();
        self.note(update, self.now());
    }

    /// Notes the end, and gives the outcome the folder with the frames of a forced stop.
    pub(super) fn finish(mut self, outcome: &mut Result<Finished, TargetError>, controls: &Controls) {
        let now = self.now();
        self.waits.advance(now);
        let (code, kind, problem) = match &outcome {
            Ok(Finished { ending, .. }) => (ending.code(), Kind::of_ending(ending), ending.problem().public()),
            Err(TargetError::Crashed) => ("crashed", Some(Kind::Stopped), TargetError::Crashed.problem()),
            Err(error) => ("no_game", Some(Kind::Stopped), error.problem().public()),
        };
        let reason = outcome.as_ref().map_or_else(TargetError::for_log, |_| problem.what.clone());
        log::info!("ended as {code}, with {}: {reason}", earnings(&self.timeline.run));
        // A player who stops a bot that is stuck will want its frames too.
        let is_forced = kind == Some(Kind::Stopped);
        if is_forced || self.waits.open().is_some_and(|wait| wait.back_at.is_none()) && !self.for_command.has_told() {
            let frames = std::mem::take(&mut self.last_frames);
            let folder = self.save_frames(evidence::Occasion::Stop, &problem.what, &frames);
            outcome.iter_mut().for_each(|finished| finished.report = folder.clone().filter(|_| is_forced));
        }
        self.timeline.end(self.waits.open(), code, kind, &problem.what, now);
        self.write(now);

        let notification =
            kind.filter(|_| self.has_begun).map(|kind| self.notification(kind, &end_text(kind, &problem)));
        self.send(notification.as_ref(), notification.as_ref());
        let unsent = self.notifier.finish(controls);
        if !unsent.is_empty() {
            self.warn_of(unsent);
            self.write(now);
        }
    }
}

fn wait_text(kind: Kind, wait: &Wait) -> String {
    let lead = if kind == Kind::NeedsPlayer { "Needs you" } else { "Waiting" };
    format!("{lead} since {}: {}", wait.since.format("%R"), sentences(&wait.problem))
}

fn end_text(kind: Kind, problem: &Problem) -> String {
    format!("{}: {}", capitalised(kind.code()), sentences(problem))
}

/// With the advice that holds anywhere, since a phone has none of the front ends' fixes.
fn sentences(problem: &Problem) -> String {
    format!("{}.", problem.to_string().trim_end_matches('.'))
}

//! Records a run: its stars in the ledger, its events in the history, its pace and its last frames. It also notifies the
//! player, and keeps the computer awake. All of it follows from the `RunState`.

mod alerts;
mod bookkeeper;
#[cfg(test)]
mod tests;
mod timeline;
mod wakefulness;
mod wording;

use std::path::PathBuf;
use std::time::Duration;

use alerts::Alerts;
use bookkeeper::Bookkeeper;
use timeline::Timeline;
use wakefulness::Wakefulness;

use super::evidence::{self, Occasion};
use super::history::earnings;
use super::notify::{Kind, Notification, Notifier};
use super::run_state::Moment;
use super::{Change, Controls, Finished, Link, Notice, Outcome, RunState, TargetError, Words, session};
use crate::bot::{Pace, Rehearsed};
use crate::device::Awake;
use crate::problem::Problem;
use crate::store::history::RunFile;
use crate::store::settings::Settings;
use crate::store::{StoreError, pace, rehearsals};

/// How often the figures are written, which is what a kill can cost the history. An event is written at once.
const WRITE_EVERY: Duration = Duration::from_secs(5);
/// How long a run's last post is tried again. The end of the program and the player's command wait for that.
const LAST_PATIENCE: Duration = Duration::from_mins(1);

pub(super) struct Recorder {
    settings: Settings,
    /// The state folder.
    folder: PathBuf,
    words: Words,
    /// `None` with no ledger, and for the practice game.
    bookkeeper: Option<Bookkeeper>,
    timeline: Timeline,
    file: RunFile,
    /// When the history was last written, and how many events it had.
    written: (Duration, usize),
    has_warned_of_history: bool,
    /// How much of the time asleep the timeline has been told of.
    slept: Duration,
    /// The causes of the open wait whose frames have been saved, with the latest last.
    pictured: Vec<String>,
    notifier: Notifier,
    for_player: Alerts,
    for_command: Alerts,
    wakefulness: Wakefulness<Awake>,
    /// What has come up, and is not in the state yet.
    failures: Vec<Problem>,
    has_called_player: bool,
}

impl Recorder {
    pub(super) fn new(
        state: &RunState,
        settings: Settings,
        folder: PathBuf,
        ledger: Option<PathBuf>,
        words: Words,
    ) -> Self {
        let timeline = Timeline::new(state, settings.notify_after, words);
        Self {
            bookkeeper: ledger.map(Bookkeeper::new),
            file: RunFile::new(&folder, &timeline.run),
            timeline,
            written: (Duration::ZERO, 0),
            has_warned_of_history: false,
            slept: Duration::ZERO,
            pictured: Vec::new(),
            notifier: Notifier::start(&settings, LAST_PATIENCE),
            for_player: Alerts::for_player(settings.notify_after),
            for_command: Alerts::for_command(settings.notify_after),
            wakefulness: Wakefulness::new(settings.keep_awake.then_some(Awake::keep as _)),
            failures: Vec::new(),
            has_called_player: false,
            settings,
            folder,
            words,
        }
    }

    /// Takes the changes that have just been made. Like the next two, it returns those that it makes itself.
    pub(super) fn follow(&mut self, state: &mut RunState, changes: &[Change]) -> Vec<Change> {
        let now = state.now();
        for change in changes {
            self.timeline.on_change(change, now);
            match change {
                Change::Device { device, .. } if device.is_practice() => self.bookkeeper = None,
                Change::Claimed { claimed, added, .. } => {
                    if let Some(bookkeeper) = &mut self.bookkeeper {
                        let device = state.device.as_ref().map(|device| Link::of(device).to_string());
                        bookkeeper.add(claimed.board.puzzle(), device, *added);
                    }
                }
                Change::Notice(Notice::Rehearsed(rehearsed)) => self.remember_rehearsal(*rehearsed, state),
                Change::WaitEnded(wait) => {
                    self.pictured.clear();
                    let resumed = self.notification(Kind::Resumed, &wording::resumed(wait), state);
                    let (tells_player, runs_command) = (self.for_player.end_wait(), self.for_command.end_wait());
                    self.send(tells_player.then_some(&resumed), runs_command.then_some(&resumed));
                }
                Change::AboutToResume(left) => {
                    let message = wording::about_to_resume(*left);
                    self.notifier.show_on_desktop(&Notification { kind: Kind::Resumed, message });
                }
                _ => {}
            }
        }
        self.pass_on(state)
    }

    /// Does what is due by now.
    pub(super) fn keep_up(&mut self, state: &mut RunState, now: Moment) -> Vec<Change> {
        let slept = state.slept();
        self.timeline.on_sleep(slept - self.slept, now);
        self.slept = slept;
        self.keep_awake(state);
        let new_cause = self.timeline.advance(state, now);
        // What a search sees is not the game yet, and may be private.
        if let Some(cause) = &new_cause
            && state.device.is_some()
            && !self.pictured.contains(cause)
        {
            if let Some(folder) = self.save_frames(Occasion::Wait, cause, state) {
                self.timeline.on_pictured(&folder);
            }
            self.pictured.push(cause.clone());
        }
        if let Some(Err(error)) = self.bookkeeper.as_mut().map(|bookkeeper| bookkeeper.write_if_due(now.elapsed)) {
            self.failures.push(self.words.of(&error));
        }
        let (written_at, events) = self.written;
        if now.elapsed >= written_at + WRITE_EVERY || self.timeline.listed() != events {
            self.write_history(state, now);
        }
        // Last, so that whoever is told finds the wait's frames and its line in the history.
        self.alert(state, new_cause.is_some(), now);
        self.pass_on(state)
    }

    fn keep_awake(&mut self, state: &RunState) {
        if let Err(warning) = self.wakefulness.follow(state) {
            self.failures.push(self.words.of(&warning));
        }
    }

    /// Tells of a wait that has lasted.
    fn alert(&mut self, state: &RunState, has_new_cause: bool, now: Moment) {
        let Some(wait) = state.wait().filter(|_| state.status.is_waiting()) else { return };
        let for_player = self.for_player.due(wait, now.elapsed);
        let for_command = self.for_command.due(wait, now.elapsed);
        let notification = |kind: Kind| self.notification(kind, &wording::wait(kind, wait), state);
        if has_new_cause && for_player.is_none() && self.for_player.has_told() {
            self.notifier.revise(notification(Kind::of_wait(wait)));
        }
        let (for_player, for_command) = (for_player.map(notification), for_command.map(notification));
        self.send(for_player.as_ref(), for_command.as_ref());
    }

    fn notification(&self, kind: Kind, sentences: &str, state: &RunState) -> Notification {
        Notification { kind, message: wording::message(sentences, state, &self.timeline.run) }
    }

    fn send(&mut self, for_player: Option<&Notification>, for_command: Option<&Notification>) {
        if let Some(notification) = for_player {
            self.notifier.tell_player(notification);
            self.has_called_player |= notification.kind != Kind::Resumed;
        }
        if let Some(notification) = for_command {
            self.notifier.run_command(notification);
        }
    }

    fn save_frames(&mut self, occasion: Occasion, reason: &str, state: &RunState) -> Option<PathBuf> {
        let (target, frames) = (&self.timeline.run.target, &state.last_frames);
        match evidence::save(&self.settings, &self.folder, occasion, target, reason, frames, self.words) {
            Ok(folder) => folder,
            Err(error) => {
                self.failures.push(self.words.of(&error));
                None
            }
        }
    }

    fn write_history(&mut self, state: &RunState, now: Moment) {
        self.timeline.take_figures(state, now);
        self.written = (now.elapsed, self.timeline.listed());
        if let Err(error) = self.file.write(&self.timeline.run)
            && !self.has_warned_of_history
        {
            self.has_warned_of_history = true;
            self.failures.push(self.words.of(&StoreError::HistoryNotKept(error.into())));
        }
    }

    /// If it cannot be kept, the player is only asked to test again.
    fn remember_rehearsal(&self, rehearsed: Rehearsed, state: &RunState) {
        let Some(device) = &state.device else { return };
        if let Err(error) = rehearsals::remember(&self.folder, &Link::of(device).to_string(), rehearsed.into()) {
            log::warn!("{}", self.words.of(&error).public().what);
        }
    }

    fn write_paces(&mut self, state: &RunState) {
        let Some((device, found)) = state.paces.as_ref().filter(|_| self.settings.remember_pace) else { return };
        let names = session::pace_names(device);
        for (name, found) in [(names.taps, found.taps), (names.drags, found.drags)] {
            if let Some(Pace { press, gap }) = found
                && let Err(error) = pace::remember(&pace::path(&self.folder), &name, press, gap)
            {
                self.failures.push(self.words.of(&error));
            }
        }
    }

    /// Puts the recorder's own failures and calls into the state.
    fn pass_on(&mut self, state: &mut RunState) -> Vec<Change> {
        self.failures.extend(self.notifier.take_failures().iter().map(|failure| self.words.of(failure)));
        let mut changes = Vec::new();
        for failure in std::mem::take(&mut self.failures) {
            log::warn!("{}", failure.clone().public().what);
            let change = state.add_notice(Notice::Warning(failure));
            self.timeline.on_change(&change, state.now());
            changes.push(change);
        }
        if std::mem::take(&mut self.has_called_player) {
            state.calls += 1;
            changes.push(Change::Other);
        }
        changes
    }

    /// Notes the end, and gives the outcome the folder with the frames of a forced stop.
    pub(super) fn finish(&mut self, state: &mut RunState, outcome: &mut Outcome, controls: &Controls) -> Vec<Change> {
        let (now, words) = (state.now(), self.words);
        let since_last_board = state.totals.time.saturating_sub(state.earned().time);
        if let Some(Err(error)) = self.bookkeeper.take().map(|bookkeeper| bookkeeper.finish(since_last_board)) {
            self.failures.push(words.of(&error));
        }
        self.write_paces(state);
        // This lets go, since the player's command may put the computer to sleep.
        self.keep_awake(state);
        let (code, kind, problem) = match &outcome {
            Ok(Finished { ending, .. }) => (ending.code(), Kind::of_ending(ending), words.of(ending).public()),
            Err(error @ TargetError::Crashed) => ("crashed", Some(Kind::Stopped), words.of(error)),
            Err(error) => ("no_game", Some(Kind::Stopped), words.of(error).public()),
        };
        let reason = outcome.as_ref().map_or_else(|error| error.for_log(words), |_| problem.what.clone());
        log::info!("ended as {code}, with {}: {reason}", earnings(state.totals.boards, state.totals.stars));
        self.timeline.end(state, code, kind, &problem.what, controls.has_handed_over());
        self.write_history(state, now);

        let trouble = state.trouble().map(|wait| wait.problem.clone().public().what);
        if kind == Some(Kind::Stopped) {
            let folder = self.save_frames(Occasion::Stop, &problem.what, state);
            if let Ok(finished) = outcome {
                finished.report = folder;
            }
        } else if let Some(cause) = trouble.filter(|cause| self.pictured.last() != Some(cause)) {
            // A player who stops a bot that is stuck will want its frames too.
            self.save_frames(Occasion::Stop, &cause, state);
        }

        // A run that fails before it has found or awaited the game still has its player in front of it.
        let has_begun = state.device.is_some() || state.wait().is_some();
        if let Some(kind) = kind
            && has_begun
        {
            let notification = self.notification(kind, &wording::ending(kind, &problem), state);
            self.send(Some(&notification), Some(&notification));
        }
        self.failures.extend(self.notifier.finish(controls).iter().map(|failure| words.of(failure)));
        let changes = self.pass_on(state);
        if self.timeline.listed() != self.written.1 {
            self.write_history(state, now);
        }
        changes
    }
}

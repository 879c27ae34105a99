//! When a device needs a repair, and what follows from one. The repair itself runs on the worker's thread.

use std::time::{Duration, Instant};

use super::Android;
use super::repair::Repair;
use super::video::NoFrame;
use crate::device::{Backoff, Trouble};

/// No emulator is closed and another started between two pictures that are closer than this.
const QUICKEST_SWAP: Duration = Duration::from_secs(15);
/// The least and the most time between two attempts to reconnect.
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LATEST_RETRY: Duration = Duration::from_secs(1);
/// An attempt to reconnect can take many seconds. After this long the picture fails, so that the player hears why.
const ANSWER_WITHIN: Duration = Duration::from_millis(800);

/// A time in which the device gives no pictures.
pub(super) struct Outage {
    /// The latest sign of it, and when that came.
    pub(super) trouble: Trouble,
    at: Instant,
    attempts: Backoff,
}

impl Outage {
    pub(super) fn new(trouble: Trouble) -> Self {
        Self { trouble, at: Instant::now(), attempts: Backoff::default() }
    }
}

impl Android {
    /// Starts a repair, unless one is under way or none is needed.
    pub(super) fn repair_if_needed(&mut self) {
        // A video's connection would not have outlasted a swap.
        let was_watched = self.has_video() || self.seen_at.elapsed().is_ok_and(|unseen| unseen < QUICKEST_SWAP);
        let must_find = self.outage.is_some() || !was_watched || self.is_check_due;
        let needs_server = !self.has_video()
            && self.supervisor.as_ref().is_some_and(|supervisor| supervisor.is_due(self.scrcpy.as_ref()));
        if self.repair.is_some() || !(must_find || needs_server || self.video_wanted.is_some()) {
            return;
        }
        let delay = match &self.outage {
            Some(Outage { at, attempts, .. }) if attempts.is_failing() => {
                attempts.delay(FIRST_RETRY, LATEST_RETRY).saturating_sub(at.elapsed())
            }
            _ => Duration::ZERO,
        };
        self.is_check_due = false;
        let mut repair = Repair {
            finder: must_find.then(|| self.finder.clone()),
            video_side: self.video_wanted.take(),
            link: self.link.clone(),
            name: self.name.clone(),
            seen_at: self.seen_at,
            supervisor: self.supervisor.clone(),
            scrcpy: self.scrcpy.take(),
            warnings: Vec::new(),
            video_failure: None,
        };
        self.repair = Some(self.worker.run(delay, move || {
            let outcome = repair.run();
            (repair, outcome)
        }));
    }

    fn on_repair(&mut self, repair: Repair, outcome: &Result<(), Trouble>) {
        self.repair = None;
        self.link = repair.link;
        self.name = repair.name;
        self.seen_at = repair.seen_at;
        self.supervisor = repair.supervisor;
        self.scrcpy = repair.scrcpy;
        self.warnings.extend(repair.warnings);
        match outcome {
            Ok(()) => self.outage = None,
            Err(trouble) => self.on_device_lost(trouble.clone()),
        }
        if let Some(cause) = repair.video_failure {
            self.on_video_ended(&NoFrame::Broken(cause));
        }
        if repair.video_side.is_some()
            && !self.has_video()
            && let Some(plan) = &mut self.video_plan
        {
            plan.on_not_started();
        }
    }

    pub(super) fn on_device_lost(&mut self, trouble: Trouble) {
        // A lost connection may have left the server in any state.
        self.scrcpy = None;
        if let Some(plan) = &mut self.video_plan {
            plan.on_device_lost();
        }
        let mut attempts = self.outage.as_ref().map(|outage| outage.attempts).unwrap_or_default();
        attempts.on_failure();
        self.outage = Some(Outage { trouble, at: Instant::now(), attempts });
    }

    /// Waits for the repair that a picture waits for, and then requests that picture. The error is the picture's.
    pub(super) fn await_repair(&mut self, due_at: Instant, patience: Duration) -> Result<(), Trouble> {
        let began = Instant::now();
        let Some(((repair, outcome), _)) = self.repair.as_ref().and_then(|repair| repair.take(patience)) else {
            let is_overdue = due_at.elapsed() >= ANSWER_WITHIN && began.elapsed() >= patience;
            return match &self.outage {
                Some(outage) if is_overdue => Err(outage.trouble.clone()),
                _ => Ok(()),
            };
        };
        self.on_repair(repair, &outcome);
        outcome?;
        // A repair that ended in a pause may be out of date itself.
        self.request_at(due_at);
        Ok(())
    }
}

//! How a front end pauses and stops a run, and changes its limits. Each change wakes the threads that wait on it.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::Target;
use crate::bot::Limits;
use crate::device::{Clock, RealClock};

/// No wait is longer, since the time of day can jump past a limit while the computer sleeps.
pub(super) const LONGEST_WAIT: Duration = Duration::from_secs(1);

/// Pauses, resumes and stops a bot from any thread. Its clones control the same bot.
///
/// The bot finishes the gesture that it is in, so the finger is always up when it obeys.
#[derive(Clone, Default)]
pub(crate) struct Controls(Arc<Mutex<Requests>>);

#[derive(Default)]
struct Requests {
    pause: bool,
    hold: bool,
    stop: bool,
    wants_hand_over: bool,
    has_handed_over: bool,
    has_focus: bool,
    has_taught: bool,
    limits: Option<Limits>,
    target: Option<Target>,
    /// When the gesture that is under way will have ended, unless the device has hung.
    gesture_ends_by: Option<Instant>,
    to_wake: Vec<Thread>,
}

/// Why `Controls::receive` has no message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NoMessage {
    Stopped,
    Closed,
    TimeUp,
}

impl Controls {
    fn requests(&self) -> MutexGuard<'_, Requests> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Requests)) {
        let mut requests = self.requests();
        change(&mut requests);
        requests.to_wake.iter().for_each(Thread::unpark);
    }

    /// From now on each change ends this thread's `Clock::wait`.
    pub(super) fn wake_on_change(&self) {
        let (mut requests, this) = (self.requests(), thread::current());
        if requests.to_wake.iter().all(|other| other.id() != this.id()) {
            requests.to_wake.push(this);
        }
    }

    /// Waits until `is_over`, which is asked after each change and each message. Says whether it came true in time.
    pub(crate) fn wait_until(&self, clock: &dyn Clock, at_most: Duration, mut is_over: impl FnMut() -> bool) -> bool {
        self.wake_on_change();
        let deadline = clock.now().saturating_add(at_most);
        while !is_over() {
            let left = deadline.saturating_sub(clock.now());
            if left.is_zero() {
                return false;
            }
            clock.wait(left.min(LONGEST_WAIT));
        }
        true
    }

    /// The next message of an `inbox` that this thread has made.
    pub(super) fn receive<T>(&self, inbox: &Receiver<T>, at_most: Duration) -> Result<T, NoMessage> {
        let mut received = Err(NoMessage::TimeUp);
        self.wait_until(&RealClock::start(), at_most, || {
            if self.is_stopped() {
                received = Err(NoMessage::Stopped);
                return true;
            }
            received = match inbox.try_recv() {
                Ok(message) => Ok(message),
                Err(TryRecvError::Disconnected) => Err(NoMessage::Closed),
                Err(TryRecvError::Empty) => return false,
            };
            true
        });
        received
    }

    /// Pauses, or ends the pause that it asked for.
    #[allow(dead_code, reason = "some builds have no key for it")]
    pub(crate) fn toggle_pause(&self) {
        self.change(|requests| requests.pause = !requests.pause);
    }

    /// It cannot be taken back.
    pub(crate) fn stop(&self) {
        self.change(|requests| requests.stop = true);
    }

    /// Stops the bot when it has read its next board and not yet touched it, for another run to go on from there.
    #[cfg(feature = "gui")]
    pub(crate) fn hand_over_at_next_board(&self) {
        self.requests().wants_hand_over = true;
    }

    pub(super) fn on_new_board(&self) {
        let mut requests = self.requests();
        if requests.wants_hand_over && !requests.stop {
            requests.has_handed_over = true;
            drop(requests);
            self.stop();
        }
    }

    /// Whether it has stopped for that, and not for the player or a limit.
    pub(crate) fn has_handed_over(&self) -> bool {
        self.requests().has_handed_over
    }

    /// Replaces those that the run was started with. They count from its start.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn set_limits(&self, limits: Limits) {
        self.change(|requests| requests.limits = Some(limits));
    }

    /// Those that were set last, or else `at_start`.
    pub(super) fn limits_or(&self, at_start: Limits) -> Limits {
        self.requests().limits.unwrap_or(at_start)
    }

    /// The game that a search has been told to look for, in place of the one that it began with.
    pub(super) fn target(&self) -> Option<Target> {
        self.requests().target.clone()
    }

    /// Whether a step has been taught since this was last asked.
    pub(super) fn take_taught(&self) -> bool {
        std::mem::take(&mut self.requests().has_taught)
    }

    pub(super) fn has_focus(&self) -> bool {
        self.requests().has_focus
    }

    pub(crate) fn is_paused(&self) -> bool {
        let requests = self.requests();
        requests.pause || requests.hold
    }

    pub(crate) fn is_paused_by_player(&self) -> bool {
        self.requests().pause
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.requests().stop
    }

    /// Tells a stop how long the finger may yet be down. `None` once it is up.
    pub(super) fn set_gesture_end(&self, ends_by: Option<Instant>) {
        self.requests().gesture_ends_by = ends_by;
    }

    pub(super) fn gesture_end(&self) -> Option<Instant> {
        self.requests().gesture_ends_by
    }
}

#[cfg(feature = "gui")]
impl Controls {
    /// Pauses for a reason of the front end's own. It neither ends nor outlasts a pause that the player asks for.
    pub(crate) fn hold(&self, is_held: bool) {
        if self.requests().hold != is_held {
            self.change(|requests| requests.hold = is_held);
        }
    }

    /// Says whether the front end's own window has the keyboard. A player who is there has not gone to other work.
    pub(crate) fn set_focus(&self, has_focus: bool) {
        self.requests().has_focus = has_focus;
    }

    /// Tells a run that the player has taught a step on its screen, which is then tapped without the usual wait.
    pub(crate) fn on_taught(&self) {
        self.change(|requests| requests.has_taught = true);
    }

    /// Has a run that is still searching look for this game instead.
    pub(crate) fn set_target(&self, target: Target) {
        self.change(|requests| requests.target = Some(target));
    }
}

//! How a front end pauses and stops a run, and changes its limits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::bot::Limits;

/// How often the player, the limits and the controls are checked while resting. A person takes it for at once.
pub(crate) const REST_SLICE: Duration = Duration::from_millis(50);

/// Pauses, resumes and stops a bot from any thread. Its clones control the same bot.
///
/// The bot finishes the gesture that it is in, so the finger is always up when it obeys.
#[derive(Clone, Default)]
pub(crate) struct Controls(Arc<Requests>);

#[derive(Default)]
struct Requests {
    pause: AtomicBool,
    hold: AtomicBool,
    stop: AtomicBool,
    has_focus: AtomicBool,
    limits: Mutex<Option<Limits>>,
}

impl Controls {
    /// Pauses, or ends the pause that it asked for.
    #[allow(dead_code, reason = "some builds have no key for it")]
    pub(crate) fn toggle_pause(&self) {
        self.0.pause.fetch_not(Ordering::Relaxed);
    }

    /// Pauses for a reason of the front end's own. It neither ends nor outlasts a pause that the player asks for.
    #[cfg(feature = "gui")]
    pub(crate) fn hold(&self, is_held: bool) {
        self.0.hold.store(is_held, Ordering::Relaxed);
    }

    /// Says whether the front end's own window has the keyboard. A player who is there has not gone to other work.
    #[cfg(feature = "gui")]
    pub(crate) fn set_focus(&self, has_focus: bool) {
        self.0.has_focus.store(has_focus, Ordering::Relaxed);
    }

    pub(super) fn has_focus(&self) -> bool {
        self.0.has_focus.load(Ordering::Relaxed)
    }

    /// It cannot be taken back.
    pub(crate) fn stop(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
    }

    /// Replaces those that the run was started with. They count from its start.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn set_limits(&self, limits: Limits) {
        *self.0.limits.lock().unwrap_or_else(PoisonError::into_inner) = Some(limits);
    }

    /// Those that were set last, or else `at_start`.
    pub(crate) fn limits_or(&self, at_start: Limits) -> Limits {
        self.0.limits.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or(at_start)
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.is_paused_by_player() || self.0.hold.load(Ordering::Relaxed)
    }

    pub(crate) fn is_paused_by_player(&self) -> bool {
        self.0.pause.load(Ordering::Relaxed)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stop.load(Ordering::Relaxed)
    }
}

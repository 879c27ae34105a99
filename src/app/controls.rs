//! How a front end pauses and stops a run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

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

    /// It cannot be taken back.
    pub(crate) fn stop(&self) {
        self.0.stop.store(true, Ordering::Relaxed);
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

//! What the caller tells the bot: options before it starts, and commands while it runs.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::pacer::Pacing;

/// How often the player, the limits and the controls are checked while resting. A person takes it for at once.
pub(crate) const REST_SLICE: Duration = Duration::from_millis(50);

/// config.toml explains those that are settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) boards: Option<u64>,
    pub(crate) stars: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    /// Plan the first board, and end without touching it.
    pub(crate) dry_run: bool,
    pub(crate) pacing: Pacing,
    pub(crate) resume_after: Duration,
    pub(crate) stall_after: Duration,
    pub(crate) stop_in_corner: bool,
    /// The least time between two pictures for the listener. `None` for no pictures.
    pub(crate) show_every: Option<Duration>,
}

/// Pauses, resumes and stops a bot from any thread. Its clones control the same bot.
///
/// The bot finishes the gesture or the capture that it is in, so the finger is always up when it obeys.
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

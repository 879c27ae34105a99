//! What the caller decides before a run starts.

use std::time::Duration;

use super::pacer::Pacing;
use crate::games::Effort;

/// config.toml explains those that are settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) boards: Option<u64>,
    pub(crate) stars: Option<u64>,
    pub(crate) time_limit: Option<Duration>,
    /// In Unix time.
    pub(crate) until: Option<Duration>,
    /// Plan the first board, and end without touching it.
    pub(crate) dry_run: bool,
    pub(crate) pacing: Pacing,
    /// The hardest that it may search for a short plan.
    pub(crate) most_effort: Effort,
    pub(crate) resume_after: Duration,
    pub(crate) stall_after: Option<Duration>,
    pub(crate) claim_again_after: Option<Duration>,
    pub(crate) stop_in_corner: bool,
    /// The least time between two pictures for the front end. `None` for no pictures.
    pub(crate) show_every: Option<Duration>,
}

impl Options {
    pub(crate) fn has_time_limit(&self) -> bool {
        self.time_limit.is_some() || self.until.is_some()
    }

    /// `elapsed` leaves out the time in which the process was suspended.
    pub(crate) fn is_time_up(&self, elapsed: Duration, unix_time: Duration) -> bool {
        self.time_limit.is_some_and(|limit| elapsed >= limit) || self.until.is_some_and(|until| unix_time >= until)
    }
}

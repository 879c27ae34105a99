//! What the caller decides before a run starts.

use std::time::Duration;

use super::limits::Limits;
use super::pacer::Pacing;
use crate::games::Effort;

/// config.toml explains those that are settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) limits: Limits,
    /// How long the game was waited for. That counts towards the time limit.
    pub(crate) waited: Duration,
    /// Plan the first board, and end without touching it.
    pub(crate) dry_run: bool,
    pub(crate) pacing: Pacing,
    /// The hardest that it may search for a short plan.
    pub(crate) most_effort: Effort,
    pub(crate) resume_after: Duration,
    pub(crate) resume_after_other_window: Duration,
    pub(crate) stall_after: Option<Duration>,
    pub(crate) claim_again_after: Option<Duration>,
    pub(crate) stop_in_corner: bool,
    /// The least time between two pictures for the front end. `None` for no pictures.
    pub(crate) show_every: Option<Duration>,
}

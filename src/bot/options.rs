//! What the loop is told before a run starts.

use std::time::Duration;

use super::limits::Limits;
use super::pacer::Pacing;
use crate::games::Effort;

/// config.toml explains those that are settings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Options {
    pub(crate) limits: Limits,
    /// Plan the first board, and end without touching it.
    pub(crate) dry_run: bool,
    /// Follow the taught steps, and end at the first board.
    pub(crate) only_returns: bool,
    pub(crate) pacing: Pacing,
    /// The hardest that it may search for a short plan.
    pub(crate) most_effort: Effort,
    pub(crate) stall_after: Option<Duration>,
    pub(crate) claim_again_after: Option<Duration>,
    pub(crate) return_after: Duration,
}

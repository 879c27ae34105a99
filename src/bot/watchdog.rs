//! Notices when play is getting nowhere.

use std::time::Duration;

use super::latency::{LONG_WAIT, LONGEST_STALL};

/// With no effect from moves for this long, the way of sending them is suspect. Few pictures are that late.
const SUSPECT_AFTER: Duration = LONG_WAIT.saturating_mul(2);
/// After this long, any stall is over, slower paces have been tried too, and there is nothing left to try.
const HOPELESS_AFTER: Duration = LONGEST_STALL.saturating_add(Duration::from_secs(15));

pub(super) struct Watchdog {
    stall_after: Duration,
    /// The time wasted since a board was last claimed or came nearer to solved.
    without_progress: Duration,
    /// The time spent on runs of moves since one last changed the picture.
    without_effect: Duration,
}

impl Watchdog {
    pub(super) fn new(stall_after: Duration) -> Self {
        Self { stall_after, without_progress: Duration::ZERO, without_effect: Duration::ZERO }
    }

    pub(super) fn progressed(&mut self) {
        self.without_progress = Duration::ZERO;
    }

    /// Takes time spent waiting, or on moves that turned out to gain nothing. Making moves is not wasted time until
    /// then, however slow the pace.
    pub(super) fn wasted(&mut self, time: Duration) {
        self.without_progress += time;
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.without_progress > self.stall_after
    }

    pub(super) fn run_had_no_effect(&mut self, time: Duration) {
        self.without_effect += time;
    }

    /// For when moves have shown an effect, or are about to be sent in a new way.
    pub(super) fn trust_input(&mut self) {
        self.without_effect = Duration::ZERO;
    }

    pub(super) fn suspects_input(&self) -> bool {
        self.without_effect >= SUSPECT_AFTER
    }

    pub(super) fn is_input_hopeless(&self) -> bool {
        self.without_effect >= HOPELESS_AFTER
    }
}

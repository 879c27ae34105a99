//! What is reported of a board when it is claimed.

use std::time::Duration;

use crate::bot::events::ClaimedBoard;
use crate::games::AnyBoard;

#[derive(Default)]
pub(super) struct Figures {
    pub(super) began: Duration,
    /// The length of the first plan.
    pub(super) planned: u64,
    pub(super) moves: u64,
    pub(super) batches: u64,
    /// How many of those were probes.
    pub(super) probes: u64,
    /// The time from the first move to the last of each batch.
    pub(super) moving: Duration,
    /// Whether a batch was disturbed, or tried another pace.
    pub(super) is_untypical: bool,
}

impl Figures {
    pub(super) fn report(&self, board: AnyBoard, reward: Option<u64>, now: Duration) -> ClaimedBoard {
        ClaimedBoard {
            board,
            moves: self.moves,
            planned: self.planned,
            repairs: (self.batches - self.probes).saturating_sub(1),
            level: board.level(),
            reward,
            time: now - self.began,
            moving: self.moving,
            is_typical: !self.is_untypical,
        }
    }
}

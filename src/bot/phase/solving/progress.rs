//! Whether batch after batch brings a board nearer to solved, and what follows if not.

use super::TOO_MANY_TO_LOSE;
use crate::bot::pacer::Tally;
use crate::device::Backoff;

/// The batches without progress after which the pace is slowed. Chance alone seldom fails this many.
const BATCHES_UNTIL_STUCK: u32 = 4;

pub(super) struct Progress {
    /// The fewest moves that have been left so far.
    least_left: usize,
    /// The batches since then, and those of them that a lost move has spoilt.
    fruitless: u32,
    spoilt: u32,
    /// The most moves in a batch.
    pub(super) longest_batch: usize,
    /// It counts the batches in a row that may have been judged on a late picture.
    pub(super) setbacks: Backoff,
}

impl Progress {
    pub(super) fn new() -> Self {
        Self {
            least_left: usize::MAX,
            fruitless: 0,
            spoilt: 0,
            longest_batch: usize::MAX,
            setbacks: Backoff::default(),
        }
    }

    /// Takes a position from which `left` moves solve the board. Says whether that is fewer than ever before.
    pub(super) fn comes_nearer(&mut self, left: usize) -> bool {
        if left >= self.least_left {
            return false;
        }
        self.least_left = left;
        self.fruitless = 0;
        self.spoilt = 0;
        true
    }

    pub(super) fn on_batch(&mut self, tally: Tally, came_nearer: bool, moves_commute: bool) {
        self.fruitless += u32::from(!came_nearer);
        // Where a lost move spoils the rest, and the picture is too late to cut them short, only short batches gain ground.
        if tally.lost == 0 {
            self.longest_batch = self.longest_batch.saturating_mul(2);
        } else if !came_nearer && !moves_commute {
            self.spoilt += 1;
            if self.spoilt > 1 {
                self.longest_batch = (tally.sent / 2).max(TOO_MANY_TO_LOSE);
            }
        }
    }

    /// Whether yet another few batches have brought the board no nearer.
    pub(super) fn is_stuck(&self) -> bool {
        self.fruitless > 0 && self.fruitless.is_multiple_of(BATCHES_UNTIL_STUCK)
    }
}

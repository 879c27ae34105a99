//! One board, from first sight until it is solved.

use std::time::Duration;

use super::claim::Signs;
use super::events::Claimed;
use super::latency::{LONGEST_WAIT, Latency};
use super::watcher::Seen;
use crate::games::arrow::{Board, Difficulty};

/// Fewer taps than this can all be lost by chance.
const TOO_MANY_TO_LOSE: usize = 4;

/// A run of taps whose outcome has not been seen yet.
pub(super) struct Run {
    pub(super) from: Board,
    pub(super) planned: usize,
    pub(super) sent: usize,
    pub(super) first_tap: Duration,
    pub(super) last_tap: Duration,
    /// Whether any picture since has differed from `from`.
    pub(super) had_effect: bool,
    /// A dialog, the player or the window got in the way, so lost taps say nothing about the pace.
    pub(super) is_disturbed: bool,
}

impl Run {
    pub(super) fn new(from: Board, planned: usize, now: Duration) -> Self {
        Self { from, planned, sent: 0, first_tap: now, last_tap: now, had_effect: false, is_disturbed: false }
    }

    /// Whether more taps have gone unanswered than chance could lose.
    fn is_unanswered(&self) -> bool {
        !self.had_effect && self.sent >= TOO_MANY_TO_LOSE
    }

    pub(super) fn is_unanswered_since(&self, moment: Duration) -> bool {
        self.is_unanswered() && self.first_tap <= moment
    }
}

pub(super) struct Round {
    /// Kept for the length of the board: half-played, Expert can look like Hard.
    pub(super) difficulty: Difficulty,
    /// How the board looked unsolved. `None` if it never was seen so, or the player has had the mouse since.
    pub(super) unsolved: Option<Signs>,
    pub(super) run: Option<Run>,
    began: Duration,
    fewest: usize,
    taps: usize,
    runs: u64,
    /// The fewest taps that have been left so far, and the runs since that last fell.
    pub(super) least_left: usize,
    setbacks: u32,
}

impl Round {
    pub(super) fn new(seen: &Seen) -> Self {
        Self {
            difficulty: seen.reading.board().difficulty(),
            unsolved: None,
            run: None,
            began: seen.since,
            fewest: 0,
            taps: 0,
            runs: 0,
            least_left: usize::MAX,
            setbacks: 0,
        }
    }

    /// The board as this round's difficulty has it. `None` while digits pass through a position that only Hard could solve.
    pub(super) fn board_in(&self, seen: &Seen) -> Option<Board> {
        let board = seen.reading.board();
        if self.unsolved.is_none() || (self.difficulty, board.difficulty()) != (Difficulty::Expert, Difficulty::Hard) {
            return Some(board);
        }
        seen.reading
            .candidates
            .following(&Board::solved(self.difficulty))
            .or((seen.still_for() >= LONGEST_WAIT).then_some(board))
    }

    /// Notes a plan of `left` taps, and says whether the board is nearer to solved than it has been.
    pub(super) fn plan(&mut self, board: &Board, left: usize) -> bool {
        if self.runs == 0 {
            self.fewest = left;
        }
        let is_nearer = left < self.least_left;
        self.difficulty = board.difficulty();
        (self.least_left, self.setbacks) = if is_nearer { (left, 0) } else { (self.least_left, self.setbacks + 1) };
        is_nearer
    }

    /// Notes taps that were sent, as part of the open run or else of a new one.
    pub(super) fn tapped(&mut self, count: usize, now: Duration, new_run: impl FnOnce() -> Run) {
        self.runs += u64::from(self.run.is_none());
        self.taps += count;
        let run = self.run.get_or_insert_with(new_run);
        (run.sent, run.last_tap) = (run.sent + count, now);
    }

    pub(super) fn is_untouched(&self) -> bool {
        self.runs == 0
    }

    /// Whether a solved picture accounts for every tap sent, so that none can still be on its way.
    pub(super) fn was_clean(&self) -> bool {
        self.runs == 1 && self.run.as_ref().is_some_and(|run| run.sent == run.planned)
    }

    /// When an unsolved picture stops being a late one. Each setback doubles the wait, in case the lag has grown.
    pub(super) fn deadline(&self, latency: &Latency) -> Option<Duration> {
        let run = self.run.as_ref()?;
        let wait =
            if run.is_unanswered() { LONGEST_WAIT } else { latency.patience() * 2_u32.pow(self.setbacks.min(8)) };
        Some(run.last_tap + wait.min(LONGEST_WAIT))
    }

    pub(super) fn claimed(&self, now: Duration) -> Claimed {
        Claimed {
            difficulty: self.difficulty,
            taps: self.taps as u64,
            fewest: self.fewest as u64,
            repairs: self.runs.saturating_sub(1),
            time: now - self.began,
        }
    }
}

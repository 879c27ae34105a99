//! Works out which level of the minigame in play would earn the most stars an hour on this device, from what its moves and waits take.

#[cfg(test)]
mod tests;

use crate::bot::{ClaimedBoard, Timing, median};
use crate::games::{Level, Puzzle};

/// Enough boards for their median to pass over one that was held up.
const BOARDS_TIMED: usize = 3;
/// A smaller gain is within the error of so few boards.
const WORTH_TELLING: f64 = 1.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Advice {
    pub(crate) playing: Level,
    pub(crate) better: Level,
    /// How many times as many stars an hour it would earn.
    pub(crate) factor: f64,
}

struct TimedBoard {
    level: Level,
    moves: u64,
    timing: Timing,
}

#[derive(Default)]
pub(super) struct Adviser {
    /// All of one level.
    boards: Vec<TimedBoard>,
    has_advised: bool,
}

impl Adviser {
    /// Gives advice once at most.
    pub(super) fn on_claim(&mut self, claimed: &ClaimedBoard) -> Option<Advice> {
        let board = TimedBoard { level: claimed.level, moves: claimed.moves, timing: claimed.timing? };
        if self.has_advised || board.moves == 0 {
            return None;
        }
        let playing = board.level;
        self.boards.retain(|earlier| earlier.level == playing);
        self.boards.push(board);
        if self.boards.len() < BOARDS_TIMED {
            return None;
        }
        let boards = std::mem::take(&mut self.boards);
        let per_move = median(boards.iter().map(|board| board.timing.moving / board.moves as u32)).as_secs_f64();
        let waiting = median(boards.iter().map(|board| board.timing.waiting)).as_secs_f64();
        let rate = |level: &Level| f64::from(level.base_stars) / (level.usual_moves * per_move + waiting);
        // Beginners play the others because they do not have the one that pays best.
        let choices = Puzzle::all().map(Puzzle::level).filter(|level| level.minigame == playing.minigame);
        let better = choices.max_by(|one, other| rate(one).total_cmp(&rate(other)))?;
        let factor = rate(&better) / rate(&playing);
        self.has_advised = factor >= WORTH_TELLING;
        self.has_advised.then_some(Advice { playing, better, factor })
    }
}

//! Works out which level of the minigame in play would earn the most stars an hour on this device, from what its moves and waits take.

#[cfg(test)]
mod tests;

use super::pay::BoardTime;
use crate::bot::{ClaimedBoard, median};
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

#[derive(Default)]
pub(super) struct Adviser {
    /// All of one level.
    boards: Vec<ClaimedBoard>,
    has_advised: bool,
}

impl Adviser {
    /// Gives advice once at most.
    pub(super) fn on_claim(&mut self, claimed: &ClaimedBoard) -> Option<Advice> {
        if self.has_advised || !claimed.is_typical || claimed.moves == 0 {
            return None;
        }
        let playing = claimed.level;
        self.boards.retain(|earlier| earlier.level == playing);
        self.boards.push(claimed.clone());
        if self.boards.len() < BOARDS_TIMED {
            return None;
        }
        let boards = std::mem::take(&mut self.boards);
        let time = BoardTime {
            per_move: median(boards.iter().map(|board| board.moving / board.moves as u32)),
            rest: median(boards.iter().map(|board| board.time.saturating_sub(board.moving))),
        };
        let rate = |level: &Level| time.base_stars_an_hour(level);
        // Beginners play the others because they do not have the one that pays best.
        let choices = Puzzle::all().map(Puzzle::level).filter(|level| level.minigame == playing.minigame);
        let better = choices.max_by(|one, other| rate(one).total_cmp(&rate(other)))?;
        let factor = rate(&better) / rate(&playing);
        self.has_advised = factor >= WORTH_TELLING;
        self.has_advised.then_some(Advice { playing, better, factor })
    }
}

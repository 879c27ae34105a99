//! Works out which level of the minigame in play would earn the most stars an hour on this device, from what its moves and waits take.

use std::time::Duration;

use super::median;
use crate::games::Level;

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

/// A board that was played undisturbed, at a pace that had been settled on.
pub(super) struct TimedBoard {
    pub(super) level: Level,
    pub(super) moves: u64,
    pub(super) moving: Duration,
    pub(super) waiting: Duration,
}

#[derive(Default)]
pub(super) struct Adviser {
    /// All of one level.
    boards: Vec<TimedBoard>,
    has_advised: bool,
}

impl Adviser {
    /// Gives advice once at most.
    pub(super) fn note(&mut self, board: TimedBoard, levels: &[Level]) -> Option<Advice> {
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
        let per_move = median(boards.iter().map(|board| board.moving / board.moves as u32)).as_secs_f64();
        let waiting = median(boards.iter().map(|board| board.waiting)).as_secs_f64();
        let rate = |level: &Level| f64::from(level.base_stars) / (level.usual_moves * per_move + waiting);
        // Beginners play the others because they do not have the one that pays best.
        let choices = levels.iter().filter(|level| level.minigame == playing.minigame);
        let better = *choices.max_by(|one, other| rate(one).total_cmp(&rate(other)))?;
        let factor = rate(&better) / rate(&playing);
        self.has_advised = factor >= WORTH_TELLING;
        self.has_advised.then_some(Advice { playing, better, factor })
    }
}

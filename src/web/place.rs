//! How far a player has come with a plan, and what the page shows for that.

use serde::{Deserialize, Serialize};

use crate::english::{capitalised, counted};
use crate::games::arrow::{self, Difficulty, Solution};
use crate::games::{AnyBoard, Minigame, Move, Puzzle, numbered};

/// The page stores it, so its fields are a promise to later releases. It has the moves too, since a later solver might
/// find others.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Place {
    game: Minigame,
    difficulty: Difficulty,
    /// Before any move.
    board: Vec<u8>,
    pub(super) moves: Vec<Move>,
    /// The Arrow Puzzle's tiles that have had all their taps.
    pub(super) ticked: Vec<usize>,
    /// On the other two, how many moves have been made.
    pub(super) step: usize,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// What the game shows by now.
    pub(super) board: Vec<u8>,
    pub(super) total: String,
    pub(super) is_fewest: bool,
    pub(super) made: usize,
    pub(super) progress: String,
    /// The Arrow Puzzle's count for each tile, ticked or not.
    pub(super) taps: Vec<u8>,
    /// On the other two, each move in words.
    pub(super) steps: Vec<String>,
}

/// `None` unless the values make a board of that puzzle, be it one that cannot be solved.
pub(super) fn board_of(minigame: Minigame, difficulty: Difficulty, values: &[u8]) -> Option<AnyBoard> {
    match Puzzle::all().find(|puzzle| (puzzle.minigame(), puzzle.difficulty()) == (minigame, difficulty))? {
        Puzzle::Arrow(difficulty) => arrow::Board::new(difficulty, values).ok().map(Into::into),
        Puzzle::Numbered(variant) => numbered::Board::new(variant, values).map(Into::into),
    }
}

impl Place {
    pub(super) fn at_start(board: &AnyBoard, moves: Vec<Move>) -> Self {
        let (game, difficulty) = (board.puzzle().minigame(), board.puzzle().difficulty());
        Self { game, difficulty, board: board.values().to_vec(), moves, ticked: Vec::new(), step: 0 }
    }

    /// `None` if its parts do not fit together, as when what the browser stored is damaged.
    pub(super) fn view(&self) -> Option<View> {
        let start =
            board_of(self.game, self.difficulty, &self.board).filter(|&start| self.is_solved_by_moves(start))?;
        let (puzzle, all) = (start.puzzle(), self.moves.len());
        let (made, taps, steps) = match &start {
            AnyBoard::Arrow(board) => {
                let made = self.moves.iter().copied().filter(|tap| self.ticked.contains(&tap.from)).collect();
                (made, Solution::of(board, &self.moves).taps().to_vec(), Vec::new())
            }
            AnyBoard::Numbered(board) => {
                let steps = numbered::steps(*board, &self.moves).into_iter().map(|step| capitalised(&step.to_string()));
                (self.moves.get(..self.step)?.to_vec(), Vec::new(), steps.collect())
            }
        };
        let progress = match start {
            _ if all == 0 => "Solved already".to_owned(),
            _ if made.len() == all => "Done".to_owned(),
            AnyBoard::Arrow(_) => format!("{} left", counted(all - made.len(), puzzle.word_for_move())),
            AnyBoard::Numbered(_) => format!("Step {} of {all}", made.len() + 1),
        };
        Some(View {
            board: start.after(&made).values().to_vec(),
            total: counted(all, puzzle.word_for_move()),
            is_fewest: puzzle.is_fewest(all),
            made: made.len(),
            progress,
            taps,
            steps,
        })
    }

    fn is_solved_by_moves(&self, start: AnyBoard) -> bool {
        // An arrow's count of taps has to fit a byte.
        let is_short = matches!(start, AnyBoard::Numbered(_)) || u8::try_from(self.moves.len()).is_ok();
        let is_on_board = self.moves.iter().all(|next| next.from.max(next.to) < self.board.len());
        is_short && is_on_board && start.after(&self.moves).is_solved()
    }
}

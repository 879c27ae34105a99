//! A board that the player is entering or correcting, and what keeps it from being solved.

use serde::{Deserialize, Serialize};

use super::place::{Place, board_of};
use super::words::directions;
use crate::english::capitalised;
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, Effort, Minigame, Mistake};
use crate::problem::Explain;

/// The page stores it, so its fields are a promise to later releases.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    pub(super) game: Minigame,
    pub(super) difficulty: Difficulty,
    /// `None` for a tile that has not been filled in.
    pub(super) board: Vec<Option<u8>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Verdict {
    Place(Place),
    /// The suspects are the tiles to look at again.
    Problem {
        text: String,
        suspects: Vec<usize>,
    },
}

impl Draft {
    pub(super) fn solve(&self) -> Verdict {
        let problem = |mistake: Mistake, suspects: Vec<usize>| Verdict::Problem {
            text: capitalised(&mistake.problem().told(directions)),
            suspects,
        };
        let Some(values) = self.board.iter().copied().collect::<Option<Vec<u8>>>() else {
            let empty = self.tiles_where(|value| value.is_none());
            return problem(Mistake::Unfilled(empty.len()), empty);
        };
        let Some(board) = board_of(self.game, self.difficulty, &values) else {
            let repeated = self.tiles_where(|value| self.board.iter().filter(|&other| other == value).count() > 1);
            return problem(Mistake::Repeated, repeated);
        };
        match (board.solve(Effort::Most), board) {
            (Some(moves), _) => Verdict::Place(Place::at_start(&board, moves)),
            (None, AnyBoard::Numbered(_)) => problem(Mistake::UnsolvableNumbers, Vec::new()),
            (None, AnyBoard::Arrow(board)) => {
                let suspects: Vec<usize> = board.single_slips().iter().map(|&(tile, _)| tile).collect();
                problem(Mistake::UnsolvableArrows { has_suspects: !suspects.is_empty() }, suspects)
            }
        }
    }

    fn tiles_where(&self, applies: impl Fn(&Option<u8>) -> bool) -> Vec<usize> {
        (0..self.board.len()).filter(|&tile| applies(&self.board[tile])).collect()
    }
}

//! A board that the player is entering or correcting, and what keeps it from being solved.

use serde::{Deserialize, Serialize};

use super::place::{Place, board_of};
use super::words::directions;
use crate::english::capitalised;
use crate::games::arrow::Difficulty;
use crate::games::{AnyBoard, Effort, Minigame, Mistake};
use crate::messages::Explain;

/// The page stores it, so its fields are a promise to later releases.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Draft {
    pub(super) game: Minigame,
    pub(super) difficulty: Difficulty,
    /// `None` for a tile that has not been filled in.
    pub(super) board: Vec<Option<u8>>,
}

/// Why a draft cannot be solved.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Flaw {
    pub(super) text: String,
    /// The tiles to look at again.
    pub(super) suspects: Vec<usize>,
    /// False if the draft is only unfinished.
    pub(super) is_error: bool,
}

/// A draft's plan, and a warning of the slips that could not have been caught.
#[derive(Debug, Serialize)]
pub(super) struct Solved {
    pub(super) place: Place,
    pub(super) caution: &'static str,
}

impl Draft {
    /// The solvable board that it holds. This runs no search, so the page can ask after every key.
    pub(super) fn check(&self) -> Result<AnyBoard, Flaw> {
        let flaw = |mistake: Mistake, suspects: Vec<usize>| Flaw {
            text: capitalised(&mistake.problem().told(directions)),
            suspects,
            is_error: !matches!(mistake, Mistake::Unfilled(_)),
        };
        let repeated = self.repeated_tiles();
        if !repeated.is_empty() {
            return Err(flaw(Mistake::Repeated, repeated));
        }
        let values: Vec<u8> = self.board.iter().flatten().copied().collect();
        if values.len() < self.board.len() {
            return Err(flaw(Mistake::Unfilled(self.board.len() - values.len()), Vec::new()));
        }
        match board_of(self.game, self.difficulty, &values) {
            Some(AnyBoard::Arrow(board)) if board.is_solvable() => Ok(board.into()),
            Some(AnyBoard::Numbered(board)) if board.is_solvable() => Ok(board.into()),
            Some(AnyBoard::Arrow(board)) => {
                let suspects: Vec<usize> = board.single_slips().iter().map(|&(tile, _)| tile).collect();
                Err(flaw(Mistake::UnsolvableArrows { has_suspects: !suspects.is_empty() }, suspects))
            }
            _ => Err(flaw(Mistake::UnsolvableNumbers, Vec::new())),
        }
    }

    /// `None` if `check` finds a flaw.
    pub(super) fn solve(&self) -> Option<Solved> {
        let board = self.check().ok()?;
        let place = Place::at_start(&board, board.solve(Effort::Most)?);
        Some(Solved { place, caution: self.unseen_slips() })
    }

    /// The tiles whose number is on another tile too. Arrows may repeat.
    fn repeated_tiles(&self) -> Vec<usize> {
        let is_repeated =
            |value: Option<u8>| value.is_some() && self.board.iter().filter(|&&other| other == value).count() > 1;
        (0..self.board.len()).filter(|&tile| self.game != Minigame::Arrow && is_repeated(self.board[tile])).collect()
    }

    fn unseen_slips(&self) -> &'static str {
        match (self.game, self.difficulty) {
            (Minigame::Arrow, Difficulty::Hard | Difficulty::Expert) => {
                "Compare it with the game. A slip in the centre cannot be detected, and two wrong tiles can go unnoticed."
            }
            (Minigame::Arrow, _) => "Compare it with the game. On this board, a slip cannot be detected.",
            _ => "Compare it with the game first.",
        }
    }
}

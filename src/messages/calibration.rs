//! Why a look could not be learnt.

use crate::app::calibration::CalibrationError;
use crate::app::calibration::live::LiveError;
use crate::games::Refusal;
use crate::games::arrow::Board;
use crate::games::arrow::labels::{Contradiction, Slip};
use crate::games::arrow::learn::LearnError;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

impl Explain for CalibrationError {
    fn problem(&self) -> Problem {
        match self {
            Self::Photo => Problem::new("this is a photo", "Calibrate from a screenshot."),
            Self::OtherMinigame => Problem::new("only the Arrow Puzzle's tiles can be taught", "Open that one."),
            Self::NoBoard(Refusal::NoBoard) => Problem::new(
                "no board is in the picture",
                "Open the Arrow Puzzle, choose a difficulty, and take a full-size screenshot.",
            ),
            Self::NoBoard(refusal) => refusal.problem(),
            Self::Contradicted(contradiction) => {
                contradiction.problem().with_fix("If you are sure of your numbers,", Fix::Insist)
            }
            Self::Mislabelled(mistake) => mistake.problem(),
            Self::NotLearnt(error) => error.problem(),
        }
    }
}

impl Explain for Contradiction {
    fn problem(&self) -> Problem {
        let shown = |board: &Board| format!("{} {}", board.difficulty(), board.as_shown());
        let advice = match &self.slip {
            Slip::Anticlockwise => "The values seem to be counted anticlockwise, but they count clockwise from up.",
            Slip::OtherStart => "The values seem to be counted from another direction than up.",
            Slip::OtherOrder => {
                "The tiles seem to be in another order: a square goes row by row, and a hexagon column by column."
            }
            Slip::Mistyped(places) => &format!("They differ at {}.", places.join("; ")),
            Slip::OtherBoard => "That seems to be another board.",
        };
        Problem::new(format!("the tiles plainly show {}, not {}", shown(&self.read), shown(&self.label)), advice)
    }
}

impl Explain for LearnError {
    fn problem(&self) -> Problem {
        match self {
            Self::MissingValue(_, value) => Problem::new(
                format!("no tile has the number {}, with 1 as up, so its sign cannot be learnt", value + 1),
                "Check your numbers, or take a board that has every kind of tile.",
            ),
            Self::Mislabelled(_, place) => Problem::new(
                format!("the tile at {place} does not look like the others with its number"),
                "Check your numbers, and that nothing covers it.",
            ),
            Self::Indistinct(_) => Problem::new(
                "the signs on the tiles cannot be told apart by these numbers",
                "Check the numbers and their order, or use a larger picture.",
            ),
        }
    }
}

impl Explain for LiveError {
    fn problem(&self) -> Problem {
        match self {
            Self::Blocked(obstacle) => obstacle.problem(),
            Self::NoEffect => {
                Problem::new("the tile does not change when tapped", "Try again on a board that is not solved.")
            }
            Self::Unsteady => Problem::new("the board moved or kept changing", "Leave it alone, and try again."),
            Self::NoCycle => Problem::new(
                "the tile did not come back to its first look after a whole turn",
                "Try again on a new board.",
            ),
            Self::OtherTilesDiffer(refusal) => Problem::new(
                format!("the other tiles do not match the tapped one: {}", refusal.problem().what),
                "Move anything off the board, and try again.",
            ),
            Self::Interrupted => Problem::new("calibration was interrupted", "Start it again."),
        }
    }
}

//! Why a picture that a player hands in gives no board. `play` has other advice for the game's live picture.

use std::fmt::{self, Display, Formatter};

use crate::games::Refusal;
use crate::imaging::Frame;
use crate::messages::Explain;
use crate::problem::{Fix, Problem};

const WAIT: &str = "Wait until the board is still, and take another screenshot.";
const UNCOVER: &str = "Take a larger or sharper screenshot, with nothing over the board.";
const NO_PHOTOS: &str = "For the 15-Puzzle and the Torus, only screenshots work, and no photos.";

impl Refusal {
    /// The problem with this very picture. A photo of square tiles is refused for many reasons, and never recognised as
    /// one, so any picture with a photo's grain is told that those do not work.
    pub(crate) fn problem_with(&self, picture: &Frame) -> Problem {
        let problem = self.problem();
        let may_be_squares = matches!(
            self,
            Self::NoBoard
                | Self::Covered
                | Self::Crowded
                | Self::Sideways
                | Self::UnclearPhoto
                | Self::UnclearNumbers
                | Self::UnsureOfNumber { .. }
                | Self::Sliding
                | Self::Misnumbered
                | Self::OddOrder
        );
        if !may_be_squares || picture.is_mostly_flat() {
            return problem;
        }
        Problem { advice: format!("{} {NO_PHOTOS}", problem.advice), ..problem }
    }
}

impl Explain for Refusal {
    fn problem(&self) -> Problem {
        let other_minigame = |what: &dyn Display| {
            Problem::new(what, "Open the minigame that you asked for.").with_fix("Or", Fix::Set("game", "any"))
        };
        match self {
            Self::Blank => Problem::new("the picture is blank", "Take another while the puzzle is on the screen."),
            Self::NoBoard => Problem::new(
                "no board is in the picture",
                "In Exponential Idle, tap the gift icon, then a minigame and a difficulty, and take a sharp, \
                 full-size screenshot.",
            ),
            Self::NoBoardInRegion => Problem::new(
                "no board is in the part of the picture that your profile names",
                "Take `region` out of the profile.",
            )
            .with_fix("Or", Fix::Set("profile", "none")),
            Self::OtherGame => other_minigame(&"the board is of the 15-Puzzle or the Torus"),
            Self::Unwanted { name, .. } => other_minigame(&format!("the board is of the {name}")),
            Self::OtherDifficulty(asked) => {
                Problem::new(format!("the board is not {asked}"), format!("Open {asked} in the game."))
                    .with_fix("Or", Fix::Set("difficulty", "auto"))
            }
            Self::LacksDifficulty { name, asked } => {
                Problem::new(format!("the board is of the {name}, which has no {asked}"), "Only the Arrow Puzzle has.")
                    .with_fix("To take it as it is,", Fix::Set("difficulty", "auto"))
            }
            Self::Covered => Problem::new(
                "part of the board is hidden or cut off",
                "Close any dialog, and show the whole board with a little room round it.",
            ),
            Self::SeveralBoards => {
                Problem::new("the picture shows more than one board", "Crop it to the one that you want.")
            }
            Self::Crowded => {
                Problem::new("the picture is too full of text or circles to search", "Crop it to the game.")
            }
            Self::Sideways => Problem::new(
                "it is unclear which way is up",
                "Take a picture that shows the times above the board and the button below it.",
            ),
            Self::Mirrored => Problem::new(
                "the picture is mirrored, so its moves would be wrong",
                "Flip it left to right, or take it again with no mirror or front camera.",
            ),
            Self::MaybeMirrored => Problem::new(
                "the gear is left of the button, so the picture may be mirrored, and its moves wrong",
                "Flip it left to right, or include the times above the board.",
            )
            .with_fix("If the game itself has the gear there,", Fix::Set("gear_on_left", "true")),
            Self::UnclearPhoto => Problem::new(
                "some tiles cannot be made out",
                "Take a screenshot with all the tiles showing. For a photo, go closer, hold the camera straight, and keep \
                 lamps from shining on the screen.",
            ),
            Self::UnknownLook => {
                Problem::new("the signs on the tiles are unfamiliar", "Switch the game between Arrows and Numbers.")
                    .with_fix("Or", Fix::Calibrate)
            }
            Self::Unsure { place } => Problem::new(format!("the tile at {place} is unclear"), UNCOVER)
                .with_fix("If nothing is over it,", Fix::Calibrate),
            Self::UnsureOfNumber { place } => Problem::new(format!("the number at {place} is unclear"), UNCOVER),
            Self::UnclearNumbers => Problem::new("the tiles' numbers cannot be made out", UNCOVER),
            Self::Turning => Problem::new("arrows are still turning", WAIT),
            Self::Sliding => Problem::new("tiles are still sliding", WAIT),
            Self::Misnumbered => Problem::new(
                "some numbers show twice or not at all",
                "The board is cut off or was misread. Take another screenshot of all of it.",
            ),
            Self::OddOrder => Problem::new(
                "no moves can put these numbers in order",
                "Two were misread, or caught moving. Take another screenshot.",
            ),
            Self::Unsolvable(board) => Problem::new(
                "no taps can solve the board as it was read",
                "A tile was misread, or caught turning. Take another screenshot.",
            )
            .with_details([format!("It was read as {}.", board.as_shown())]),
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        self.problem().fmt(formatter)
    }
}

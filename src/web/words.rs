//! A refusal for a player who has only a phone. The usual words name commands, pixels and profiles.

use serde::Serialize;

use crate::games::Refusal;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Explanation {
    pub(super) reason: String,
    pub(super) next_step: String,
}

const WAIT: &str = "Wait until the board is still, and take another screenshot.";
const SHOW_ALL: &str = "Close any dialog, and take a screenshot of the whole board, without cropping it.";

/// `can_be_corrected` says whether the page has a part of the board to offer.
pub(super) fn explain(refusal: &Refusal, can_be_corrected: bool) -> Explanation {
    let unclear_tile;
    let (reason, next_step) = match refusal {
        Refusal::Blank => ("The picture is blank", "Take another screenshot while the puzzle is on the screen."),
        // The last four come only of settings, which the page does not have.
        Refusal::NoBoard
        | Refusal::NoBoardInRegion
        | Refusal::OtherGame
        | Refusal::OtherDifficulty(_)
        | Refusal::Unwanted { .. } => (
            "No board was found",
            "Open the Arrow Puzzle, the 15-Puzzle or the Torus, choose a difficulty, and take a screenshot of its \
             tiles. Only the Arrow Puzzle can be read from a photo.",
        ),
        Refusal::UnclearPhoto => (
            "No whole board can be made out",
            "Take a screenshot with all the tiles showing. For a photo, go closer, hold the camera straight, and keep \
             lamps from shining on the screen.",
        ),
        Refusal::Covered => ("Part of the board is hidden", SHOW_ALL),
        Refusal::Misnumbered => ("Some numbers show twice, or not at all", SHOW_ALL),
        Refusal::UnclearNumbers => ("The numbers cannot be made out", SHOW_ALL),
        Refusal::SeveralBoards => ("The picture shows more than one board", "Crop it to the one that you want."),
        Refusal::Crowded => ("The picture is too busy to search", "Crop it to the game, and choose it again."),
        Refusal::Sideways => (
            "It is unclear which way is up",
            "Take a picture that shows the times above the board and the button below it.",
        ),
        Refusal::Mirrored => {
            ("The picture is mirrored", "Its moves would be wrong. Take a screenshot, or a photo with the back camera.")
        }
        Refusal::UnknownLook => (
            "The signs on the tiles are not known",
            "Try the game's other display mode, Arrows or Numbers, or enter the board by hand.",
        ),
        Refusal::Turning => ("Arrows are still turning", WAIT),
        Refusal::Sliding => ("Tiles are still sliding", WAIT),
        Refusal::Unsure { place } | Refusal::UnsureOfNumber { place } => {
            unclear_tile = format!("The tile at {place} is unclear");
            (unclear_tile.as_str(), "Take another screenshot, with nothing over the board.")
        }
        Refusal::Unsolvable(_) | Refusal::OddOrder => (
            "The board cannot be solved as it was read",
            "A tile was misread, or caught moving. Take another screenshot.",
        ),
    };
    let other_way = if can_be_corrected { " Or correct it by hand." } else { "" };
    Explanation { reason: reason.to_owned(), next_step: format!("{next_step}{other_way}") }
}

//! Why a frame was not read.

use super::Minigame;
use super::arrow::{Board, Difficulty};
use crate::vision::NotFound;

/// The reason that a frame gave no board. Its text is for the player, and names the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The frame is one flat shade.
    #[error("the picture is blank; make sure that the game is on screen")]
    Blank,
    /// There is no lattice of tiles.
    #[error("no board is in the picture; open the puzzle, and show it with tiles at least 40 pixels wide")]
    NoBoard,
    /// There is no lattice of tiles in the part of the frame that a profile pins.
    #[error("no board is in the profile's region of the picture; calibrate again, or take `region` out")]
    NoBoardInRegion,
    /// The tiles are squares.
    #[error(
        "the tiles are square, so this is the 15-Puzzle or the Torus; add `--game any`, or put `game = \"any\"` in your settings"
    )]
    OtherGame,
    /// Only some of a board's tiles show.
    #[error(
        "part of the board is hidden or cut off; close any dialog, and show the whole board with a little room round it"
    )]
    Covered,
    /// There is more than one board.
    #[error("the picture shows more than one board; crop it to the one that you want")]
    SeveralBoards,
    /// The board is turned or mirrored, and no button shows which way is up.
    #[error(
        "the board is not upright, or is mirrored, and no button shows which way is up; turn the picture upright, or show the button too"
    )]
    Sideways,
    /// No known look fits the glyphs.
    #[error("the tiles show signs that arrowbot does not know; it can learn them with `arrowbot calibrate`")]
    UnknownLook,
    /// An arrow points between two directions.
    #[error("arrows are still turning; take the picture once they have stopped")]
    Turning,
    /// A tile could not be read.
    #[error("unsure of the tile at {place}; take a clearer picture with nothing over it, or use `arrowbot calibrate`")]
    #[non_exhaustive]
    Unsure {
        /// The first such tile's place, in words.
        place: String,
    },
    /// The reading fails the hexagon's checksum.
    #[error(
        "the board reads as {}, which no taps can solve, so a tile was misread or caught turning; take another picture",
        .0.as_shown()
    )]
    Unsolvable(Board),
    /// The board is not of the difficulty asked for.
    #[error("the board is not {0}; leave out --difficulty, or open that difficulty in the game")]
    OtherDifficulty(Difficulty),
    /// The picture is certainly a mirror image.
    #[error(
        "the picture is mirrored, so its taps would be wrong; flip it left to right, or take it again with no mirror or front camera"
    )]
    Mirrored,
    /// A photo shows a board, but not plainly enough.
    #[error(
        "some tiles cannot be made out; take a screenshot, or a closer and straighter photo of the whole board, with no glare"
    )]
    UnclearPhoto,
    /// There are too many look-alikes of tiles to search them all.
    #[error("the picture is too full of text or circles to search; crop it to the game")]
    Crowded,
    /// The board is of a minigame that was not asked for.
    #[error("the board is of the {name}; add `--game {code}` or `--game any`, or open the minigame that you asked for")]
    #[non_exhaustive]
    Unwanted {
        /// The minigame's name.
        name: String,
        /// Its word for `--game`.
        code: &'static str,
    },
    /// A square tile is between two cells.
    #[error("tiles are still sliding; take the picture once they have stopped")]
    Sliding,
    /// Most square tiles show no number that can be read.
    #[error("the tiles' numbers cannot be made out; close any dialog, and take a larger or sharper screenshot")]
    UnclearNumbers,
    /// A cell shows neither a number nor the gap for sure.
    #[error("unsure of the number at {place}; take a larger or sharper screenshot, with nothing over that tile")]
    #[non_exhaustive]
    UnsureOfNumber {
        /// The first such cell's place, in words.
        place: String,
    },
    /// The numbers do not each show once.
    #[error(
        "some numbers show twice or not at all, so the board is cut off or misread; take another screenshot of all of it"
    )]
    Misnumbered,
    /// The numbers are in an order that no moves can solve.
    #[error(
        "no moves can put these numbers in order, so two were misread or the picture is torn; take another screenshot"
    )]
    OddOrder,
}

impl Refusal {
    pub(super) fn unwanted(minigame: Minigame) -> Self {
        Self::Unwanted { name: minigame.to_string(), code: minigame.code() }
    }

    /// Whether it comes of a picture that was taken in mid-move. Digits show no angle, so they only fail the checksum.
    pub(crate) fn shows_motion(&self) -> bool {
        matches!(self, Self::Turning | Self::Sliding | Self::Unsolvable(_))
    }
}

impl From<NotFound> for Refusal {
    fn from(not_found: NotFound) -> Self {
        match not_found {
            NotFound::Blank => Self::Blank,
            NotFound::NoBoard => Self::NoBoard,
            NotFound::NoBoardInRegion => Self::NoBoardInRegion,
            NotFound::SquareTiles => Self::OtherGame,
            NotFound::RoundTiles => Self::unwanted(Minigame::Arrow),
            NotFound::Covered => Self::Covered,
            NotFound::SeveralBoards => Self::SeveralBoards,
            NotFound::Crowded => Self::Crowded,
            NotFound::Sideways => Self::Sideways,
        }
    }
}

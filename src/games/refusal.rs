//! Why a frame was not read, or a board that a player gave cannot be solved.

use super::Minigame;
use super::arrow::{Board, Difficulty};
use crate::vision::NotFound;

/// The reason that a frame gave no board. Its text is for the player, and names the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The frame is one flat shade.
    Blank,
    /// There is no lattice of tiles.
    NoBoard,
    /// There is no lattice of tiles in the part of the frame that a profile pins.
    NoBoardInRegion,
    /// The tiles are squares, and only the Arrow Puzzle was asked for.
    OtherGame,
    /// Only some of a board's tiles show.
    Covered,
    /// There is more than one board.
    SeveralBoards,
    /// The board is turned or mirrored, and no button shows which way is up.
    Sideways,
    /// No known look fits the glyphs.
    UnknownLook,
    /// An arrow points between two directions.
    Turning,
    /// A tile could not be read.
    #[non_exhaustive]
    Unsure {
        /// The first such tile's place, in words.
        place: String,
    },
    /// The reading fails the hexagon's checksum.
    Unsolvable(Board),
    /// The board is not of the difficulty asked for.
    OtherDifficulty(Difficulty),
    /// The board is of a minigame that lacks the difficulty asked for.
    #[non_exhaustive]
    LacksDifficulty {
        /// The minigame's name.
        name: String,
        /// The difficulty that was asked for.
        asked: Difficulty,
    },
    /// The picture is certainly a mirror image.
    Mirrored,
    /// The gear is on the left, as in a mirror image, and nothing shows that the picture is the right way round.
    MaybeMirrored,
    /// A photo shows a board, but not plainly enough.
    UnclearPhoto,
    /// There are too many look-alikes of tiles to search them all.
    Crowded,
    /// The board is of a minigame that was not asked for.
    #[non_exhaustive]
    Unwanted {
        /// The minigame's name.
        name: String,
        /// Its word for `--game`.
        code: &'static str,
    },
    /// A square tile is between two cells.
    Sliding,
    /// Most square tiles show no number that can be read.
    UnclearNumbers,
    /// A cell shows neither a number nor the gap for sure.
    #[non_exhaustive]
    UnsureOfNumber {
        /// The first such cell's place, in words.
        place: String,
    },
    /// The numbers do not each show once.
    Misnumbered,
    /// The numbers are in an order that no moves can solve.
    OddOrder,
}

/// What is wrong with a board that a player has entered, or asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(test), allow(dead_code, reason = "each front end makes only some"))]
pub(crate) enum Mistake {
    /// The number of tiles that have no value yet.
    Unfilled(usize),
    Repeated,
    UnsolvableNumbers,
    /// `has_suspects` says whether changing a single tile would make the board solvable.
    UnsolvableArrows {
        has_suspects: bool,
    },
    /// The board is of this minigame, and another was asked for.
    OtherMinigame(Minigame),
    /// The minigame that was asked for lacks this difficulty.
    NoSuchLevel(Difficulty),
}

impl std::error::Error for Refusal {}

impl Refusal {
    pub(super) fn unwanted(minigame: Minigame) -> Self {
        Self::Unwanted { name: minigame.to_string(), code: minigame.code() }
    }

    /// Whether the board is of a minigame that was not asked for.
    pub(crate) fn is_other_minigame(&self) -> bool {
        matches!(self, Self::OtherGame | Self::Unwanted { .. })
    }

    /// Whether the screen is neither blank nor that of a board which somebody could play.
    pub(crate) fn may_show_step(&self) -> bool {
        !self.is_other_minigame()
            && !matches!(self, Self::Blank | Self::OtherDifficulty(_) | Self::LacksDifficulty { .. })
    }

    /// Whether the refusal suggests a picture taken in mid-move. Digits do not rotate, so with them that shows only as
    /// a failed checksum.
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

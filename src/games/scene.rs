//! What a frame shows of a board, in terms that hold for every minigame.

use super::arrow::Candidates;
use super::{AnyBoard, KnownTiles, Refusal, numbered};
use crate::imaging::Frame;
use crate::vision::taught::Recognition;
use crate::vision::{Caption, Layout};

/// The most tiles that a pointer can cover: on one tile, it can reach into a second.
pub(super) const UNDER_A_POINTER: usize = 2;

/// Turns frames into scenes. The long simulations have one of their own, which skips the pixels.
pub(crate) trait SceneReader: Sync {
    /// Finds the board in a frame, trying first where it was `known` to be. Only solvable boards give a reading.
    fn read(&self, frame: &Frame, known: Option<&Layout>) -> Result<Scene, Refusal>;

    /// Whether the player has taught any step of the way back.
    fn has_steps(&self) -> bool {
        false
    }

    /// Looks for those steps in a frame that shows no playable board.
    fn find_step(&self, _frame: &Frame) -> Recognition {
        Recognition::Nothing
    }
}

/// What a frame shows of a board that is in plain view.
pub(crate) struct Scene<R = AnyTiles> {
    pub(crate) layout: Layout,
    /// `None` when the button does not show.
    pub(crate) caption: Option<Caption>,
    pub(crate) tiles: TileState<R>,
}

pub(crate) enum TileState<R = AnyTiles> {
    Read {
        reading: R,
        strength: Option<GlyphStrength>,
    },
    /// The tiles are in mid-move, with nothing over them.
    Changing(Refusal, KnownTiles),
    /// Something no larger than a pointer hides a few tiles.
    Occluded(Refusal, KnownTiles),
    Unreadable(Refusal),
}

/// What a picture's tiles show. On a hexagon that may fit more than one board.
#[derive(Clone, Copy)]
pub(crate) enum AnyTiles {
    Arrow(Candidates),
    Numbered(numbered::Board),
}

impl<R> Scene<R> {
    /// Whether the button shows, and all tiles or nearly all. No taught step counts on such a screen.
    pub(crate) fn is_playable(&self) -> bool {
        match &self.tiles {
            TileState::Unreadable(refusal) => !refusal.may_show_step(),
            _ => self.caption.is_some(),
        }
    }

    /// Whether a search of the whole frame could add nothing: the button shows, and the tiles are read or on the move.
    pub(super) fn is_plain(&self) -> bool {
        self.caption.is_some()
            && match &self.tiles {
                TileState::Read { .. } => true,
                // Search again, since these may be the digits of round tiles that have replaced the square ones.
                TileState::Changing(refusal, _) => *refusal != Refusal::Misnumbered,
                TileState::Occluded(..) | TileState::Unreadable(_) => false,
            }
    }

    pub(super) fn map<T>(self, change: fn(R) -> T) -> Scene<T> {
        let tiles = match self.tiles {
            TileState::Read { reading, strength } => TileState::Read { reading: change(reading), strength },
            TileState::Changing(refusal, part) => TileState::Changing(refusal, part),
            TileState::Occluded(refusal, part) => TileState::Occluded(refusal, part),
            TileState::Unreadable(refusal) => TileState::Unreadable(refusal),
        };
        Scene { layout: self.layout, caption: self.caption, tiles }
    }
}

impl AnyTiles {
    /// The likeliest board, when nothing else is known.
    pub(crate) fn board(&self) -> AnyBoard {
        match self {
            Self::Arrow(candidates) => candidates.likeliest().into(),
            Self::Numbered(board) => (*board).into(),
        }
    }

    /// The board as a later position of `in_play`, or `None` if it cannot be one.
    pub(crate) fn following(&self, in_play: &AnyBoard) -> Option<AnyBoard> {
        match (self, in_play) {
            (Self::Arrow(candidates), AnyBoard::Arrow(in_play)) => candidates.following(in_play).map(Into::into),
            (Self::Arrow(_), AnyBoard::Numbered(_)) => None,
            (Self::Numbered(_), _) => Some(self.board()).filter(|shown| shown.puzzle() == in_play.puzzle()),
        }
    }

    /// The tiles of just this board. `None` for an Arrow board that cannot be solved.
    #[cfg(test)]
    pub(crate) fn of(board: AnyBoard) -> Option<Self> {
        match board {
            AnyBoard::Arrow(board) => Candidates::among([board]).map(Self::Arrow),
            AnyBoard::Numbered(board) => Some(Self::Numbered(board)),
        }
    }
}

/// The contrast of a board's glyphs, as a share of the caption's. The game dims a board when it is solved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlyphStrength {
    pub(crate) measured: f32,
    /// The value that the look expects on an unsolved board.
    pub(crate) usual: f32,
}

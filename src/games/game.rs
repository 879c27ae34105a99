//! The seam between a minigame and the loop that plays it.

use std::fmt::Debug;

use super::{Minigame, Part, Refusal, Scene};
use crate::imaging::{Frame, Gesture, Pixel};
use crate::vision::Layout;

/// All that the bot needs to know of a minigame. Frames are read on several threads.
pub(crate) trait Game: Sync {
    /// A position.
    type Board: Clone + Debug + PartialEq;
    type Move: Clone;
    /// What a picture's tiles show. It may fit more than one board.
    type Reading: Send;

    /// Finds the board in a frame, trying first where it was `known` to be. Only solvable boards give a reading.
    fn read(&self, frame: &Frame, known: Option<&Layout>) -> Result<Scene<Self::Reading>, Refusal>;

    /// The board that a reading most likely shows, when nothing else is known.
    fn board(reading: &Self::Reading) -> Self::Board;

    /// The board that a reading shows if it is a later position of `in_play`, or `None` if it cannot be one.
    fn board_following(reading: &Self::Reading, in_play: &Self::Board) -> Option<Self::Board>;

    /// Whether a picture of `shown` could be of this position, or of a move to it or from it that is under way.
    fn could_show(shown: &Self::Board, position: &Self::Board) -> bool {
        shown == position
    }

    /// Whether a position has the tiles that could be read in a picture.
    fn has_part(_position: &Self::Board, _part: &Part) -> bool {
        true
    }

    fn is_solved(board: &Self::Board) -> bool;

    /// The moves that solve a board that was read, in the order to make them.
    fn plan(&self, board: &Self::Board, effort: Effort) -> Vec<Self::Move>;

    /// A move that the game would ignore does nothing.
    fn apply(board: &mut Self::Board, next: &Self::Move);

    /// The move that takes `next` back, once that has been made on `board`. `None` if it changed nothing. Only a board
    /// whose moves do not commute needs it.
    fn undoing(_board: &Self::Board, _next: &Self::Move) -> Option<Self::Move> {
        None
    }

    /// Whether the order of a board's moves is free. If it is not, one lost move spoils all that follow.
    fn moves_commute(board: &Self::Board) -> bool;

    /// How a move is made, given the centres of the tiles.
    fn gesture(next: &Self::Move, tiles: &[Pixel]) -> Gesture;

    fn level(board: &Self::Board) -> Level;

    /// All that the player can choose from.
    fn levels() -> Vec<Level>;
}

/// How hard to search for a short plan, where the fewest moves are out of reach. Each is a fixed amount of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effort {
    Least,
    Middling,
    Most,
}

/// One of a minigame's difficulties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    pub(crate) minigame: Minigame,
    pub(crate) name: &'static str,
    /// The reward for a board, before the player's multipliers.
    pub(crate) base_stars: u32,
    /// The mean length of a new board's plan.
    pub(crate) usual_moves: f64,
    pub(crate) checksum: Checksum,
    /// Whether no plan could be shorter than those that are made.
    pub(crate) plans_are_fewest: bool,
}

/// What it says of a reading that its board can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checksum {
    None,
    /// A torn picture passes so rarely that its repair costs less than a second picture of every board.
    Weak,
    /// A second picture would add nothing.
    Strong,
}

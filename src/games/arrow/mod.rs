//! The puzzle itself: difficulties as data, boards, their text form and the solver. No pixels, no I/O.

mod board;
mod difficulty;
mod modular;
mod solver;
pub(crate) mod typed;

pub use board::{Board, InvalidBoard};
pub use difficulty::Difficulty;
pub use solver::{Solution, Unsolvable};

/// The tiles of the largest board.
const MOST_TILES: usize = 37;

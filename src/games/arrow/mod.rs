//! The Arrow Puzzle: its rules, solver and text form, and how its boards are read and learnt from pictures.

mod board;
mod candidates;
mod difficulty;
pub(crate) mod labels;
pub(crate) mod learn;
mod modular;
pub(crate) mod overlay;
mod picture;
mod reader;
mod reading;
mod solver;
#[cfg(test)]
mod tests;
pub(crate) mod typed;

pub use board::{Board, InvalidBoard};
pub(crate) use candidates::Candidates;
pub use difficulty::Difficulty;
pub use reader::Reader;
pub(crate) use reading::Inspection;
pub use reading::Reading;
pub use solver::{Solution, Unsolvable};

/// The tiles of the largest board.
const MOST_TILES: usize = 37;

//! What the 15-Puzzle and the Torus share: a square of numbers to put in order, its text form, and how it is read.
//!
//! Their moves and their solvers are in `fifteen` and `torus`.

mod board;
pub(crate) mod overlay;
mod reader;
mod solver;
mod steps;
#[cfg(test)]
mod tests;
pub(crate) mod typed;
mod variant;

pub(crate) use board::Board;
pub(crate) use reader::{Reader, Reading, is_mirrored, read_part};
pub(crate) use steps::steps;
pub(crate) use variant::{Kind, Variant};

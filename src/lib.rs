//! Reads and solves the Arrow Puzzle of Exponential Idle.

mod cli;
mod clock;
mod device;
mod frame;
mod puzzle;
#[cfg(test)]
mod testing;

pub use cli::run;
pub use frame::{Frame, Pixel};
pub use puzzle::{Board, Difficulty, InvalidBoard, Solution, Unsolvable};

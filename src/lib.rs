//! Reads and solves the Arrow Puzzle of Exponential Idle.
//!
//! A [`Reader`] turns a [`Frame`] into a [`Reading`] or a [`Refusal`], and a [`Board`] gives its [`Solution`].
//!
//! ```
//! use arrowbot::{Frame, Reader};
//!
//! let frame = Frame::open("tests/fixtures/expert-arrows-standard.png")?;
//! let reading = Reader::new().read(&frame)?;
//! let mut board = reading.board();
//! for (tile, &taps) in board.solve()?.taps().iter().enumerate() {
//!     println!("tap {:?} {taps} times", reading.tiles()[tile]);
//!     (0..taps).for_each(|_| board.tap(tile));
//! }
//! assert!(board.is_solved());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![warn(missing_docs)]

mod bot;
mod cli;
mod device;
mod extras;
mod games;
mod imaging;
mod practice;
mod runner;
mod store;
#[cfg(test)]
mod testing;
mod vision;

pub use cli::run;
pub use games::Refusal;
pub use games::arrow::{Board, Difficulty, InvalidBoard, Reader, Reading, Solution, Unsolvable};
pub use imaging::{Frame, Pixel};
pub use store::pictures::PictureError;

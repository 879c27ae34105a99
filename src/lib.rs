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
mod clock;
mod device;
mod extras;
mod files;
mod frame;
mod paint;
mod picture;
mod practice;
mod puzzle;
mod settings;
#[cfg(test)]
mod testing;
mod toml_file;
mod vision;

pub use cli::run;
pub use frame::{Frame, Pixel};
pub use picture::PictureError;
pub use puzzle::{Board, Difficulty, InvalidBoard, Solution, Unsolvable};
pub use vision::{Reader, Reading, Refusal};

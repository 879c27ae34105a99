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
//!
//! For WebAssembly, only the readers and solvers are built: nothing there opens a file or a device.
#![warn(missing_docs)]
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports, reason = "much is there for the other modules"))]

mod english;
mod games;
mod imaging;
mod messages;
mod problem;
mod vision;

#[cfg(not(target_family = "wasm"))]
mod app;
#[cfg(not(target_family = "wasm"))]
mod bot;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod device;
#[cfg(not(target_family = "wasm"))]
mod extras;
#[cfg(all(feature = "gui", not(target_family = "wasm")))]
mod gui;
#[cfg(not(target_family = "wasm"))]
mod practice;
#[cfg(not(target_family = "wasm"))]
mod store;
#[cfg(test)]
mod testing;
#[cfg(any(test, all(feature = "web", target_family = "wasm")))]
mod web;

#[cfg(not(target_family = "wasm"))]
pub use cli::run;
pub use games::Refusal;
pub use games::arrow::{Board, Difficulty, InvalidBoard, Reader, Reading, Solution, Unsolvable};
pub use imaging::{Frame, Pixel};
#[cfg(not(target_family = "wasm"))]
pub use store::pictures::PictureError;

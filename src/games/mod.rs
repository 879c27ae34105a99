//! The minigames, each with its rules, solver, text form and reading.
//!
//! They know no devices and no time, and do no I/O.

mod any;
pub(crate) mod arrow;
mod assumption;
mod course;
mod fifteen;
mod legend;
mod level;
mod minigame;
mod moves;
pub(crate) mod numbered;
mod pasted;
mod refusal;
mod scene;
mod stars;
#[cfg(test)]
mod tests;
mod torus;

pub(crate) use any::{AnyBoard, AnyReading, KnownTiles, Minigames, PartialReading, Puzzle};
pub(crate) use assumption::Assumption;
pub(crate) use course::Course;
pub(crate) use level::{Checksum, Effort, Level};
pub(crate) use minigame::{Minigame, Wanted};
pub(crate) use moves::{Move, Slide};
pub(crate) use refusal::Mistake;
pub use refusal::Refusal;
use scene::UNDER_A_POINTER;
pub(crate) use scene::{AnyTiles, GlyphStrength, Scene, SceneReader, TileState};
pub(crate) use stars::{Estimator, Stars};

//! The words for every problem. Each kind is an enum in the part that finds it, and gets its `Explain` here.
//!
//! Nothing here names a flag, a command or a page. A step that needs one is a `Fix`, and each front end has its way to it.

mod boards;
#[cfg(not(target_family = "wasm"))]
mod calibration;
#[cfg(not(target_family = "wasm"))]
mod devices;
#[cfg(not(target_family = "wasm"))]
mod downloads;
#[cfg(not(target_family = "wasm"))]
mod files;
#[cfg(not(target_family = "wasm"))]
mod notifications;
#[cfg(not(target_family = "wasm"))]
mod play;
#[cfg(not(target_family = "wasm"))]
mod readiness;
mod refusals;
#[cfg(not(target_family = "wasm"))]
mod targets;
#[cfg(not(target_family = "wasm"))]
mod teaching;
#[cfg(all(test, feature = "gui"))]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod wording;

#[cfg(not(target_family = "wasm"))]
pub(crate) use teaching::TEACH_NOTHING_COSTLY;
#[cfg(not(target_family = "wasm"))]
pub(crate) use wording::WORDS;

use crate::problem::Problem;

/// Anything that a player may have to be told of.
pub(crate) trait Explain {
    fn problem(&self) -> Problem;
}

impl Explain for Problem {
    fn problem(&self) -> Problem {
        self.clone()
    }
}

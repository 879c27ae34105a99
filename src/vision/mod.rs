//! A frame becomes a reading or a reasoned refusal. No devices, no time, no files.

mod button;
mod fills;
mod grid;
mod lattice;
pub(crate) mod learn;
mod look;
mod marks;
mod numeric;
pub(crate) mod overlay;
mod patch;
mod profile;
mod reader;
mod refusal;
mod rims;
mod search;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use button::Label;
pub(crate) use profile::{Profile, Share};
pub(crate) use reader::Layout;
pub use reader::{Reader, Reading};
pub use refusal::Refusal;

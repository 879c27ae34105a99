//! What all the minigames share: finding a lattice of tiles and the popup's button, and matching glyphs.
//!
//! It knows no game's rules, no devices, no time and no files.

mod block;
mod button;
mod caption;
mod clock;
mod fills;
mod grid;
mod lattice;
mod layout;
mod learn;
mod look;
mod marks;
pub(crate) mod mirror;
mod number;
pub(crate) mod numerals;
mod numeric;
mod occluded;
mod orientation;
mod patch;
mod photo;
pub(crate) mod profile;
mod rims;
mod search;
mod sides;
mod surroundings;
mod text;
pub(crate) mod tiles;

pub(crate) use caption::Caption;
#[cfg(test)]
pub(crate) use caption::Cover;
pub(crate) use grid::{Grid, Outline};
pub(crate) use layout::{GearSide, Layout};
pub(crate) use learn::{GlyphSamples, TileInk};
pub(crate) use look::Matcher;
pub(crate) use numeric::median;
pub(crate) use photo::Photo;
pub(crate) use profile::{Look, Pins, Profile};
pub(crate) use search::{NotFound, Sought};

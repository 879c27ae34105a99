//! What all the minigames share: finding a lattice of tiles and the popup's button, and matching glyphs.
//!
//! It knows no game's rules, no devices, no time and no files.
//!
//! A screenshot is read in these steps. While a board stays in place, only its rims are checked before step 4.
//!
//! 1. `marks` finds small shapes that stand alone, as a glyph does on its tile.
//! 2. `search` grows lattices from them. `rims` refines each on round tiles' edges, and `sides` on square ones'.
//! 3. `button` looks on each side of the board for a wide box with centred text. That side is down.
//! 4. `patch` cuts out each tile's ink, and `look` correlates it with templates. `numerals` does so digit by digit.
//! 5. `tiles` compares each match with the board's other tiles, and with what `fills` learns from the board itself.
//!
//! The readers in `games` then apply the checksums. If a picture that a player hands in fails, `photo` is tried.
//! On a screen with no board, `taught` looks for the steps that the player has shown.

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
pub(crate) mod taught;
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

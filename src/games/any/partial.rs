//! What can be kept of a picture that was refused for a few of its tiles, so that a player need only fill those in.

use super::{Minigames, Puzzle};
use crate::games::{Assumption, Refusal, numbered};
use crate::imaging::{Frame, Perspective};
use crate::vision::Outline;

pub(crate) struct PartialReading {
    /// The puzzles that the sure tiles fit. There is one, or two if they show neither the gap nor a Torus's highest
    /// number.
    pub(crate) puzzles: Vec<Puzzle>,
    /// `None` for a tile that is unclear or has something on it, since part of a board has no checksum.
    pub(crate) values: Vec<Option<u8>>,
    #[cfg_attr(not(test), allow(dead_code, reason = "only the web page needs it"))]
    pub(crate) shows_arrows: bool,
    /// They hold for the corrected board too.
    pub(crate) assumptions: Vec<Assumption>,
    #[cfg_attr(not(test), allow(dead_code, reason = "only the web page needs it"))]
    pub(crate) perspective: Perspective,
}

impl Minigames {
    /// Reads the sure tiles of a refused picture. `None` where filling in the rest would not help, as when the tiles
    /// were moving or the board is cut off.
    pub(crate) fn read_part(&self, picture: &Frame, refusal: &Refusal) -> Option<PartialReading> {
        let is_about_tiles = matches!(
            refusal,
            Refusal::Unsure { .. }
                | Refusal::Unsolvable(_)
                | Refusal::UnsureOfNumber { .. }
                | Refusal::Misnumbered
                | Refusal::OddOrder
        );
        if !is_about_tiles {
            return None;
        }
        let layout = self.locate(picture).ok()?;
        match layout.grid.outline {
            Outline::Round => self.arrow.read_part(picture, layout),
            Outline::Square => numbered::read_part(picture, layout),
        }
    }
}

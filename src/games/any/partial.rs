//! What can be kept of a picture that was refused for a few of its tiles, so that a player need only fill those in.

use super::{Minigames, Puzzle};
use crate::games::{Refusal, numbered};
use crate::imaging::{Frame, Perspective};
use crate::vision::Outline;

#[cfg_attr(not(test), allow(dead_code, reason = "only the web page needs it"))]
pub(crate) struct PartialReading {
    /// The puzzles that the sure tiles fit. There is one, or two if they show neither the gap nor a Torus's highest
    /// number.
    pub(crate) puzzles: Vec<Puzzle>,
    /// `None` for a tile that is not sure.
    pub(crate) values: Vec<Option<u8>>,
    pub(crate) shows_arrows: bool,
    pub(crate) perspective: Perspective,
}

impl Minigames {
    /// Reads the sure tiles of a refused picture. `None` where filling in the rest would not help, as when the tiles
    /// were moving or the board is cut off.
    #[cfg_attr(not(test), allow(dead_code, reason = "only the web page needs it"))]
    pub(crate) fn read_part(&self, picture: &Frame, refusal: &Refusal) -> Option<PartialReading> {
        let is_about_tiles = matches!(
            refusal,
            Refusal::Unsure { .. } | Refusal::Unsolvable(_) | Refusal::UnsureOfNumber { .. } | Refusal::OddOrder
        );
        let layout = is_about_tiles.then(|| self.locate(picture).ok())??;
        match layout.grid.outline {
            Outline::Round => self.arrow.read_part(picture, layout),
            Outline::Square => numbered::read_part(picture, &layout),
        }
    }
}

//! The results of reading a frame.

use super::candidates::Candidates;
use super::{Board, Difficulty};
use crate::games::{GlyphStrength, KnownTiles, Refusal, Scene, TileState, UNDER_A_POINTER};
use crate::imaging::{Perspective, Pixel};
use crate::vision::tiles::Tiles;
use crate::vision::{Caption, Layout};

/// A board as read from a frame, with every tile sure.
#[derive(Clone, Debug)]
pub struct Reading {
    pub(crate) candidates: Candidates,
    pub(crate) layout: Layout,
    /// Where the board lies in a photo. The layout is then that of a straightened copy.
    pub(super) photo: Option<Perspective>,
    pub(super) confidences: Vec<f32>,
    /// The tiles that were read through something that lies on them.
    pub(crate) occluded: Vec<usize>,
    /// `None` when there is no caption to measure against.
    pub(crate) strength: Option<GlyphStrength>,
    pub(super) caption: Option<Caption>,
    /// The name of the look that fitted.
    pub(crate) look: String,
    pub(crate) shows_arrows: bool,
}

/// All that was found out about a board in plain view, whether or not its tiles could be read.
#[derive(Clone, Debug)]
pub(crate) struct Inspection {
    pub(crate) layout: Layout,
    pub(crate) caption: Option<Caption>,
    /// `None` when no look fits.
    pub(crate) tiles: Option<Tiles>,
    pub(crate) reading: Result<Reading, Refusal>,
}

/// The sure tiles of a board, as values of the easiest difficulty that fits them all.
pub(super) struct SureTiles {
    pub(super) difficulty: Difficulty,
    /// `None` for a tile that is not sure.
    pub(super) values: Vec<Option<u8>>,
    pub(super) shows_arrows: bool,
}

impl Reading {
    /// The board, upright however the frame lay.
    pub fn board(&self) -> Board {
        self.candidates.likeliest()
    }

    /// Each tile's centre in the frame, in the board's tile order.
    pub fn tiles(&self) -> Vec<Pixel> {
        self.layout.grid.tiles().into_iter().map(|centre| self.in_frame(centre)).collect()
    }

    /// The centre of the button under the board, unless it is cropped away.
    pub fn button(&self) -> Option<Pixel> {
        self.layout.button_area().map(|area| self.in_frame(area.centre()))
    }

    /// The stars that the Claim button offers. `None` on an unsolved board, and for a number that is not read for sure.
    ///
    /// The first call takes a few milliseconds.
    pub fn reward(&self) -> Option<u64> {
        self.caption.as_ref().filter(|_| self.board().is_solved())?.number()
    }

    /// How sure the reader is of each tile, from 0.5 to 1.
    pub fn confidences(&self) -> &[f32] {
        &self.confidences
    }

    /// Where the board lies in the frame.
    pub(crate) fn perspective(&self) -> Perspective {
        self.photo.unwrap_or_else(|| self.layout.grid.perspective())
    }

    fn in_frame(&self, in_layout: Pixel) -> Pixel {
        self.photo.map_or(in_layout, |photo| photo.pixel(self.layout.grid.place(in_layout)))
    }
}

impl Inspection {
    pub(crate) fn into_scene(self) -> Scene<Candidates> {
        let (is_changing, is_occluded) = (self.is_changing(), self.is_occluded());
        let known = || KnownTiles(self.tiles.as_ref().map(Tiles::clear_values).unwrap_or_default());
        let tiles = match self.reading {
            Ok(reading) => TileState::Read { reading: reading.candidates, strength: reading.strength },
            Err(refusal) if is_changing => TileState::Changing(refusal, known()),
            Err(refusal) if is_occluded => TileState::Occluded(refusal, known()),
            Err(refusal) => TileState::Unreadable(refusal),
        };
        Scene { layout: self.layout, caption: self.caption, tiles }
    }

    /// Whether some tiles are unsure, but no more than a pointer could cover.
    pub(crate) fn is_occluded(&self) -> bool {
        let unsure = self.tiles.iter().flat_map(|tiles| &tiles.each).filter(|tile| !tile.is_sure());
        (1..=UNDER_A_POINTER).contains(&unsure.count())
    }

    /// Whether the reading failed only because the board is in mid-move, and not because something covers it.
    pub(crate) fn is_changing(&self) -> bool {
        match self.reading {
            Err(Refusal::Turning | Refusal::Unsolvable(_)) => true,
            Err(Refusal::Unsure { .. }) => {
                self.tiles.iter().flat_map(|tiles| &tiles.each).all(|tile| tile.is_sure() || tile.has_odd_fill)
            }
            _ => false,
        }
    }
}

//! Detects a picture that is mirrored, or rotated by a whole step. Its arrows would read as a solvable board, but the
//! taps for that board would be wrong.
//!
//! The gear on the left proves nothing, since a right-to-left language may move it.

use image::imageops;

use super::clock;
use super::fills::Fills;
use super::grid::{Grid, Turn};
use super::layout::Layout;
use super::rims::Disc;
use crate::imaging::{Frame, Scale};

/// Whether the times run backwards. `None` when they cannot be made out.
pub(crate) fn shows_in_times(frame: &Frame, layout: &Layout) -> Option<bool> {
    clock::runs_backwards(frame, &layout.grid)
}

/// What the order of the fills says about a picture's orientation. The game shades arrow tiles in order, clockwise from
/// up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FillOrder {
    Usual,
    /// The shading starts at value 1. A mirror causes that, since it swaps the first step with the last, and so does a
    /// rotation by one step.
    MirroredOrTurned,
    Turned,
    /// The fills are all alike, or too few differ to tell.
    Unknown,
}

/// `values` has `None` for a tile that could not be read.
pub(crate) fn fill_order(frame: &Frame, layout: &Layout, values: &[Option<u8>], states: u8) -> FillOrder {
    let fill = |centre| f32::from(Disc::new(frame, centre, layout.grid.scale).fill());
    let tiles = values.iter().zip(layout.grid.tiles());
    let tiles: Vec<(u8, f32)> = tiles.filter_map(|(&value, centre)| Some((value?, fill(centre)))).collect();
    let starts = Fills::learn(&tiles, states).map(|fills| fills.starts(states)).unwrap_or_default();
    match starts[..] {
        [] | [0, 1, ..] => FillOrder::Unknown,
        [0, ..] => FillOrder::Usual,
        [1, ..] => FillOrder::MirroredOrTurned,
        _ => FillOrder::Turned,
    }
}

/// The board cut out, turned upright and flipped left to right, with its layout.
pub(crate) fn image_of(frame: &Frame, layout: &Layout) -> Option<(Frame, Layout)> {
    let grid = &layout.grid;
    let board = grid.cut_upright(frame, -grid.corner(), grid.corner())?;
    let scale = Scale { x: board.width() as f32 / grid.width(), y: board.height() as f32 / grid.shape.size().y };
    let grid = Grid { centre: board.area().centre(), scale, turn: Turn::Upright, ..*grid };
    let mirrored = Frame::new(imageops::flip_horizontal(board.image()));
    let layout = Layout::with_button_at(&mirrored, grid, None);
    Some((mirrored, layout))
}

//! What the idle game's numbers behind the popup say about the picture. They tick all the time, but not every screen
//! shows them.

mod freeze;
mod meter;

pub(super) use freeze::FreezeDetector;
pub(super) use meter::TickMeter;

use crate::imaging::{Frame, Pitches};
use crate::vision::Layout;

/// The numbers are looked for from so many board widths above the board, clear of the puzzle's own clock.
const CLEARANCE: f32 = 0.42;
/// The fewest pixels that a tick changes, and the least change of their grey.
const FEWEST_PIXELS: usize = 4;
const FAINTEST_TICK: u8 = 20;

fn clearance_line(layout: &Layout) -> f32 {
    -layout.grid.half_height() - CLEARANCE * layout.grid.width()
}

/// The part of a frame where the numbers may be, with its rows running across the game.
fn numbers_in(frame: &Frame, layout: &Layout) -> Option<Frame> {
    let grid = &layout.grid;
    let half_width = grid.width() / 2.0;
    let beyond_frame = frame.width().max(frame.height()) as f32 / grid.pitch();
    grid.cut_upright(frame, Pitches::new(-half_width, -beyond_frame), Pitches::new(half_width, clearance_line(layout)))
}

fn differences<'a>(before: &'a [u8], after: &'a [u8]) -> impl Iterator<Item = u8> {
    before.iter().zip(after).map(|(old, new)| old.abs_diff(*new))
}

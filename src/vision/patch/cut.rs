//! Cuts a tile's ink out of a frame.
//!
//! A tile can be 320 pixels wide, and far fewer are needed to recognise a glyph, so each cell of the patch is the mean
//! of a square block of pixels. That also averages noise away.

use std::ops::Range;

use imageproc::definitions::Image;

use super::Patch;
use crate::imaging::{Frame, Pitches, Pixel};
use crate::vision::grid::Grid;

/// Blocks are sized so that a patch has from this many cells a side to twice as many, which keeps a digit's thin
/// strokes apart.
const LEAST_CELLS: f32 = 26.0;
/// The largest side of a block, in pixels, so that the sum of a column of greys fits 16 bits.
const LARGEST_BLOCK: usize = 256;

/// How the blocks lie along one axis of the frame.
struct Blocks {
    first_pixel: usize,
    count: usize,
    /// The middle of the first block, in pitches from the tile's centre.
    origin: f32,
    /// From one block to the next, in pitches.
    step: f32,
}

impl Blocks {
    /// The whole blocks within `reach` pitches of the pixel `middle`, as far as the frame's length allows.
    fn around(middle: f32, reach: f32, pixels_per_pitch: f32, block: usize, frame_length: u32) -> Self {
        let frame_length = frame_length as usize;
        let first_pixel = ((middle - reach * pixels_per_pitch).round() as usize).min(frame_length);
        let pixels = ((2.0 * reach * pixels_per_pitch).round() as usize).min(frame_length - first_pixel);
        Self {
            first_pixel,
            count: pixels / block,
            origin: (first_pixel as f32 + block as f32 / 2.0 - middle) / pixels_per_pitch,
            step: block as f32 / pixels_per_pitch,
        }
    }

    /// The blocks whose middles are within `distance` pitches of the tile's centre.
    fn within(&self, distance: f32) -> Range<usize> {
        let first_after = |place: f32| (((place - self.origin) / self.step + 1.0) as usize).min(self.count);
        first_after(-distance)..first_after(distance)
    }
}

impl Patch {
    /// Cuts out the disc within `reach` pitches of a tile's centre, subtracts the fill, and rotates it upright.
    pub(in crate::vision) fn cut(frame: &Frame, grid: &Grid, centre: Pixel, reach: f32, fill: u8) -> Self {
        let block = ((2.0 * reach * grid.scale.smaller() / LEAST_CELLS) as usize).clamp(1, LARGEST_BLOCK);
        let columns = Blocks::around(centre.x, reach, grid.scale.x, block, frame.width());
        let rows = Blocks::around(centre.y, reach, grid.scale.y, block, frame.height());

        let mut ink = Image::new(columns.count as u32, rows.count as u32);
        let mut column_sums = vec![0_u16; columns.count * block];
        for (row, cells) in ink.chunks_exact_mut(columns.count.max(1)).enumerate() {
            // Only the disc is taken, since the square's corners come near the rim.
            let y = rows.origin + row as f32 * rows.step;
            let in_disc = columns.within((reach * reach - y * y).max(0.0).sqrt());
            let (left, top) = (columns.first_pixel + in_disc.start * block, rows.first_pixel + row * block);

            // Each block is summed down its columns first, since that adds whole rows of pixels at a time.
            let column_sums = &mut column_sums[..in_disc.len() * block];
            column_sums.fill(0);
            for greys in (top..top + block).map(|y| &frame.row(y)[left..]) {
                column_sums.iter_mut().zip(greys).for_each(|(total, &grey)| *total += u16::from(grey));
            }
            average_blocks(&mut cells[in_disc], column_sums, block, fill);
        }
        let (origin, step) = (Pitches::new(columns.origin, rows.origin), Pitches::new(columns.step, rows.step));
        Self { ink, origin, step }.turned(grid.turn.inverse())
    }
}

/// Sets each cell to the mean grey of its block, less the fill.
fn average_blocks(cells: &mut [f32], column_sums: &[u16], block: usize, fill: u8) {
    #[inline(always)]
    fn average(cells: &mut [f32], column_sums: &[u16], block: usize, fill: u8) {
        let share = 1.0 / (block * block) as f32;
        for (cell, sums) in cells.iter_mut().zip(column_sums.chunks_exact(block)) {
            *cell = sums.iter().copied().map(i32::from).sum::<i32>() as f32 * share - f32::from(fill);
        }
    }
    // The loop vectorises only for a constant block size, so specialise it for those that windows and phones give.
    match block {
        1 => average(cells, column_sums, 1, fill),
        2 => average(cells, column_sums, 2, fill),
        3 => average(cells, column_sums, 3, fill),
        4 => average(cells, column_sums, 4, fill),
        _ => average(cells, column_sums, block, fill),
    }
}

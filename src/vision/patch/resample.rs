//! Moves, scales and blurs a patch in one step, so that a glyph of any place and size fills a fixed square.
//!
//! Each new cell is a weighted mean of the old ones near it, by a triangle filter. That filter is separable, so it is
//! applied down and then across.
//!
//! imageproc's `warp` only samples, so it would need a blur first, and the two exceed the time budget for a reading.

use super::Patch;
use crate::imaging::Pitches;

impl Patch {
    /// A square patch of `width` cells a side around `centre`, each an average over `softness` pitches each way.
    pub(in crate::vision) fn resampled(&self, centre: Pitches, reach: f32, width: usize, softness: f32) -> Self {
        let new_step = 2.0 * reach / width as f32;
        let filter = |centre: f32, old_origin: f32, old_step: f32| RowFilter {
            first: (centre - reach + new_step / 2.0 - old_origin) / old_step,
            step: new_step / old_step,
            count: width,
            // With a radius under one row, a new row could fall between two old ones and get nothing.
            radius: (softness / old_step).max(1.0),
        };
        // Adding whole rows vectorises, so the pass across is made as a second pass down, on the transpose.
        let new_rows = filter(centre.y, self.origin.y, self.step.y).apply(&self.ink, self.width());
        let old_columns = transposed(&new_rows, self.width());
        let new_columns = filter(centre.x, self.origin.x, self.step.x).apply(&old_columns, width);
        Self::square(width, reach, transposed(&new_columns, width))
    }
}

/// Makes new rows from old ones. Places and lengths are counted in old rows.
struct RowFilter {
    /// Where the first new row lies, and the step to the next.
    first: f32,
    step: f32,
    count: usize,
    /// An old row this far from a new one has no weight in it.
    radius: f32,
}

impl RowFilter {
    fn apply(&self, old: &[f32], row_length: usize) -> Vec<f32> {
        let mut new = vec![0.0; self.count * row_length];
        let Some(old_rows) = old.len().checked_div(row_length) else { return new };
        for (index, new_row) in new.chunks_exact_mut(row_length).enumerate() {
            let place = self.first + index as f32 * self.step;
            let weight = |row: i32| 1.0 - (row as f32 - place).abs() / self.radius;
            let near = ceiling(place - self.radius)..ceiling(place + self.radius);
            // Rows beyond the patch have no ink, but they keep their weight, so that ink fades at the edge.
            let to_share = 1.0 / near.clone().map(weight).sum::<f32>();
            for row in near.start.max(0)..near.end.min(old_rows as i32) {
                let (share, old_row) = (weight(row) * to_share, &old[row as usize * row_length..][..row_length]);
                new_row.iter_mut().zip(old_row).for_each(|(total, ink)| *total += share * ink);
            }
        }
        new
    }
}

fn transposed(cells: &[f32], row_length: usize) -> Vec<f32> {
    let mut columns = vec![0.0; cells.len()];
    let Some(rows) = cells.len().checked_div(row_length) else { return columns };
    for (y, row) in cells.chunks_exact(row_length).enumerate() {
        columns.chunks_exact_mut(rows).zip(row).for_each(|(column, &ink)| column[y] = ink);
    }
    columns
}

/// `f32::ceil` is a library call on baseline x86-64, and too slow here.
fn ceiling(value: f32) -> i32 {
    let whole = value as i32;
    whole + i32::from((whole as f32) < value)
}

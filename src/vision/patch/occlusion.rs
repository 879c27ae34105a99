//! Takes out of a patch what a pointer, a touch dot or a pen has added to its glyph.

use image::Luma;
use imageproc::definitions::Image;

use super::Patch;
use crate::imaging::Pitches;
use crate::vision::numeric::sum;

impl Patch {
    /// Keeps only what stands out from its surroundings and is narrower than `width` pitches: a white top-hat.
    ///
    /// That takes away a pointer's body, and a translucent dot from under the strokes that show through it. imageproc's
    /// morphology takes only whole greys with no sign.
    pub(in crate::vision) fn only_thin(mut self, width: f32) -> Self {
        let reach = (width / self.step.x / 2.0).round().max(1.0) as u32;
        let opened = filtered(&filtered(&self.ink, reach, f32::min), reach, f32::max);
        self.ink.iter_mut().zip(opened.iter()).for_each(|(ink, broad)| *ink -= broad);
        self
    }

    /// Keeps only the ink within `margin` pitches of some strokes.
    pub(in crate::vision) fn only_near(&self, strokes: impl Iterator<Item = Pitches>, margin: f32) -> Self {
        let mut near = Self { ink: Image::new(self.ink.width(), self.ink.height()), ..*self };
        let cells = |middle: f32, step: f32, count: u32| {
            ((middle - margin) / step + 1.0) as u32..(((middle + margin) / step + 1.0) as u32).min(count)
        };
        for point in strokes.map(|point| point - self.origin) {
            for y in cells(point.y, self.step.y, self.ink.height()) {
                for x in cells(point.x, self.step.x, self.ink.width()) {
                    let (across, down) = (x as f32 * self.step.x - point.x, y as f32 * self.step.y - point.y);
                    if across * across + down * down <= margin * margin {
                        near.ink[(x, y)] = self.ink[(x, y)];
                    }
                }
            }
        }
        near
    }

    /// The sum of the ink in all cells.
    pub(in crate::vision) fn total(&self) -> f32 {
        sum(&self.ink)
    }

    /// The places of the cells that have a third of the strongest ink or more.
    pub(in crate::vision) fn strokes(&self) -> Vec<Pitches> {
        let least = self.peak() / 3.0;
        let place = |x: u32, y: u32| self.origin + Pitches::new(x as f32 * self.step.x, y as f32 * self.step.y);
        self.ink.enumerate_pixels().filter(|(.., ink)| ink[0] >= least).map(|(x, y, _)| place(x, y)).collect()
    }
}

/// Each cell becomes the least or the most of those within `reach` cells across and down.
fn filtered(ink: &Image<Luma<f32>>, reach: u32, pick: fn(f32, f32) -> f32) -> Image<Luma<f32>> {
    let along_rows_and_transposed = |ink: &Image<Luma<f32>>| {
        Image::from_fn(ink.height(), ink.width(), |row, column| {
            let near = column.saturating_sub(reach)..(column + reach + 1).min(ink.width());
            Luma([near.map(|other| ink[(other, row)][0]).fold(ink[(column, row)][0], pick)])
        })
    };
    along_rows_and_transposed(&along_rows_and_transposed(ink))
}

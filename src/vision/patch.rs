//! The ink on a tile, as a small picture measured in pitches.

use image::Luma;
use imageproc::definitions::Image;
use imageproc::geometric_transformations::{Border, Interpolation, rotate};

use super::grid::Turn;
use super::numeric::sum;
use crate::imaging::{Frame, Pitches, Pixel, Scale};

/// A tile's pixels are averaged down until the patch is between this and twice this wide.
const LEAST_WIDTH: f32 = 26.0;
/// Ink below this share of the strongest is noise.
const NOISE_SHARE: f32 = 0.12;

/// Amounts of ink on a grid of cells. Places are in pitches from the tile's centre.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Patch {
    width: usize,
    ink: Vec<f32>,
    /// The middle of the first cell.
    origin: Pitches,
    step: Pitches,
}

/// Whether ink is lighter or darker than the fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Light,
    Dark,
}

/// Where a patch's ink is, how far it spreads (root mean square) and how much there is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    pub(super) centre: Pitches,
    pub(super) radius: f32,
    pub(super) mass: f32,
}

impl Patch {
    /// A square patch that reaches `reach` each way from the tile's centre.
    pub(super) fn square(width: usize, reach: f32, ink: Vec<f32>) -> Self {
        let step = 2.0 * reach / width as f32;
        Self {
            width,
            ink,
            origin: Pitches::new(step / 2.0 - reach, step / 2.0 - reach),
            step: Pitches::new(step, step),
        }
    }

    /// How far the greys within `reach` of a tile's centre lie above its fill, with the game upright.
    pub(super) fn cut(frame: &Frame, centre: Pixel, scale: Scale, turn: Turn, reach: f32, fill: u8) -> Self {
        let block = ((2.0 * reach * scale.x.min(scale.y) / LEAST_WIDTH) as usize).clamp(1, 256);
        let span = |middle: f32, scale: f32, limit: u32| {
            let first = ((middle - reach * scale).round() as usize).min(limit as usize);
            (first, ((2.0 * reach * scale).round() as usize).min(limit as usize - first) / block)
        };
        let ((left, width), (top, height)) =
            (span(centre.x, scale.x, frame.width()), span(centre.y, scale.y, frame.height()));
        let first_middle = |first: usize, middle: f32, scale: f32| (first as f32 + block as f32 / 2.0 - middle) / scale;
        let origin = Pitches::new(first_middle(left, centre.x, scale.x), first_middle(top, centre.y, scale.y));
        let step = Pitches::new(block as f32 / scale.x, block as f32 / scale.y);

        let mut ink = vec![0.0; width * height];
        let mut columns = vec![0_u16; width * block];
        for (row, cells) in ink.chunks_exact_mut(width.max(1)).enumerate() {
            // Only the disc is taken, since the square's corners come near the rim.
            let half_chord = (reach * reach - (origin.y + row as f32 * step.y).powi(2)).max(0.0).sqrt();
            let column = |x: f32| (((x - origin.x) / step.x + 1.0) as usize).min(width);
            let (first, end) = (column(-half_chord), column(half_chord));
            let columns = &mut columns[..(end - first) * block];
            columns.fill(0);
            for y in top + row * block..top + (row + 1) * block {
                let greys = &frame.row(y)[left + first * block..];
                columns.iter_mut().zip(greys).for_each(|(total, &grey)| *total += u16::from(grey));
            }
            average_blocks(&mut cells[first..end], columns, block, fill);
        }
        Self { width, ink, origin, step }.upright(turn)
    }

    fn height(&self) -> usize {
        self.ink.len() / self.width.max(1)
    }

    pub(super) fn into_cells(self) -> Vec<f32> {
        self.ink
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.ink.chunks_exact(self.width.max(1))
    }

    fn upright(self, turn: Turn) -> Self {
        (0..turn as u8).fold(self, |patch, _| {
            // A quarter turn anticlockwise: the last column becomes the first row.
            let ink = (0..patch.width).rev().flat_map(|x| patch.rows().map(move |row| row[x])).collect();
            let last_x = patch.origin.x + (patch.width as f32 - 1.0) * patch.step.x;
            Self {
                width: patch.height(),
                ink,
                origin: Pitches::new(patch.origin.y, -last_x),
                step: Pitches::new(patch.step.y, patch.step.x),
            }
        })
    }

    /// The side of the fill that most of the ink is on.
    pub(super) fn polarity(&self) -> Polarity {
        if sum(&self.ink) >= 0.0 { Polarity::Light } else { Polarity::Dark }
    }

    /// Makes the ink of one polarity positive.
    pub(super) fn signed(mut self, polarity: Polarity) -> Self {
        if polarity == Polarity::Dark {
            self.ink.iter_mut().for_each(|ink| *ink = -*ink);
        }
        self
    }

    /// Keeps the positive ink, less the noise.
    pub(super) fn cleaned(mut self) -> Self {
        let noise = NOISE_SHARE * self.peak();
        self.ink.iter_mut().for_each(|ink| *ink = (*ink - noise).max(0.0));
        self
    }

    pub(super) fn peak(&self) -> f32 {
        // Positive floats sort as their bits do, and a maximum of integers vectorises.
        f32::from_bits(self.ink.iter().map(|ink| ink.to_bits().cast_signed()).fold(0, i32::max).cast_unsigned())
    }

    /// `None` for a patch with no ink.
    pub(super) fn extent(&self) -> Option<Extent> {
        let mut columns = vec![0.0; self.width];
        self.rows().for_each(|row| columns.iter_mut().zip(row).for_each(|(total, ink)| *total += ink));
        let rows: Vec<f32> = self.rows().map(sum).collect();
        let total = Some(sum(&rows)).filter(|&total| total > 0.0)?;
        let moments = |totals: &[f32], origin: f32, step: f32| {
            let places = totals.iter().enumerate().map(|(index, ink)| (origin + index as f32 * step, ink / total));
            let (mean, square) =
                places.fold((0.0, 0.0), |sum, (at, share)| (sum.0 + at * share, sum.1 + at * at * share));
            (mean, square - mean * mean)
        };
        let (x, y) = (moments(&columns, self.origin.x, self.step.x), moments(&rows, self.origin.y, self.step.y));
        let radius = (x.1 + y.1).max(self.step.x * self.step.y).sqrt();
        Some(Extent { centre: Pitches::new(x.0, y.0), radius, mass: total * self.step.x * self.step.y })
    }

    /// A square patch around `centre`, in which each cell is an average over `softness` pitches each way.
    pub(super) fn resampled(&self, centre: Pitches, reach: f32, width: usize, softness: f32) -> Self {
        let mut result = Self::square(width, reach, vec![0.0; width * width]);
        let (first, step) = (result.origin.x, result.step.x);
        // The second pass runs over the first one's transpose, so that both add whole rows.
        let blend = |source: &[f32], length: usize, middle: f32, origin: f32, source_step: f32| {
            let mut blended = vec![0.0; width * length];
            let radius = (softness / source_step).max(1.0);
            for (index, target) in blended.chunks_exact_mut(length.max(1)).enumerate() {
                let at = (middle + first + index as f32 * step - origin) / source_step;
                let weight = |row: i32| 1.0 - (row as f32 - at).abs() / radius;
                let near = ceiling(at - radius)..ceiling(at + radius);
                let scale = 1.0 / near.clone().map(weight).sum::<f32>();
                for row in near.start.max(0)..near.end.min((source.len() / length.max(1)) as i32) {
                    let (share, inks) = (weight(row) * scale, &source[row as usize * length..][..length]);
                    target.iter_mut().zip(inks).for_each(|(total, ink)| *total += share * ink);
                }
            }
            let mut transposed = vec![0.0; blended.len()];
            for (row, inks) in blended.chunks_exact(length.max(1)).enumerate() {
                transposed.chunks_exact_mut(width).zip(inks).for_each(|(column, &ink)| column[row] = ink);
            }
            transposed
        };
        let columns = blend(&self.ink, self.width, centre.y, self.origin.y, self.step.y);
        result.ink = blend(&columns, width, centre.x, self.origin.x, self.step.x);
        result
    }

    /// The patch turned clockwise about the tile's centre.
    pub(super) fn rotated(&self, degrees: f32) -> Self {
        let image = Image::from_raw(self.width as u32, self.height() as u32, self.ink.clone()).expect("rows are whole");
        let centre = (-self.origin.x / self.step.x, -self.origin.y / self.step.y);
        let turned =
            rotate(&image, centre, degrees.to_radians(), Interpolation::Bilinear, Border::Constant(Luma([0.0])));
        Self { ink: turned.into_raw(), ..*self }
    }
}

/// Sets each cell to the mean of `block` columns of `block` greys, less the fill.
fn average_blocks(cells: &mut [f32], columns: &[u16], block: usize, fill: u8) {
    #[inline(always)]
    fn average(cells: &mut [f32], columns: &[u16], block: usize, fill: u8) {
        let share = 1.0 / (block * block) as f32;
        for (cell, totals) in cells.iter_mut().zip(columns.chunks_exact(block)) {
            *cell = totals.iter().copied().map(i32::from).sum::<i32>() as f32 * share - f32::from(fill);
        }
    }
    // The loop vectorises only for a constant size, and these are the sizes of windows and phones.
    match block {
        1 => average(cells, columns, 1, fill),
        2 => average(cells, columns, 2, fill),
        3 => average(cells, columns, 3, fill),
        4 => average(cells, columns, 4, fill),
        _ => average(cells, columns, block, fill),
    }
}

/// `f32::ceil` is a library call on baseline x86-64.
fn ceiling(value: f32) -> i32 {
    let whole = value as i32;
    whole + i32::from((whole as f32) < value)
}

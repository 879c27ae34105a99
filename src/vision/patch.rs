//! The ink on a tile, as a small picture measured in pitches.
//!
//! Ink is the distance in grey from the tile's fill. Working with ink, in pitches, takes the theme and the window's
//! size out of a glyph before it is compared with anything.

mod cut;
mod occlusion;
mod resample;

use std::cmp::Ordering;

use image::Luma;
use imageproc::definitions::Image;
use imageproc::geometric_transformations::{Border, Interpolation, rotate};

use super::grid::Turn;
use super::numeric::sum;
use crate::imaging::Pitches;

/// Ink below this fraction of the strongest is treated as JPEG ringing or video noise.
const NOISE_SHARE: f32 = 0.12;

/// Amounts of ink on a grid of cells. Places are measured from the tile's centre.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Patch {
    ink: Image<Luma<f32>>,
    /// The middle of the top left cell.
    origin: Pitches,
    /// The width and height of a cell.
    step: Pitches,
}

/// Whether ink is lighter or darker than the fill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Polarity {
    Light,
    Dark,
}

/// Where a patch's ink is, and how much there is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent {
    /// The centre of mass.
    pub(super) centre: Pitches,
    /// The root mean square distance of the ink from that centre, in pitches.
    pub(super) radius: f32,
    /// The ink times the area that it covers.
    pub(super) mass: f32,
}

impl Patch {
    /// A square patch, `width` cells a side, that reaches `reach` pitches each way from the tile's centre.
    pub(super) fn square(width: usize, reach: f32, ink: Vec<f32>) -> Self {
        let step = 2.0 * reach / width as f32;
        let first_middle = step / 2.0 - reach;
        Self {
            ink: Image::from_raw(width as u32, width as u32, ink).expect("the ink fills the square"),
            origin: Pitches::new(first_middle, first_middle),
            step: Pitches::new(step, step),
        }
    }

    /// The ink, row by row.
    pub(super) fn into_cells(self) -> Vec<f32> {
        self.ink.into_raw()
    }

    fn width(&self) -> usize {
        self.ink.width() as usize
    }

    fn rows(&self) -> impl Iterator<Item = &[f32]> {
        // A tile that the frame cuts off can have no cells at all.
        self.ink.chunks_exact(self.width().max(1))
    }

    /// The patch rotated losslessly about the tile's centre, by a multiple of 90°.
    fn turned(self, turn: Turn) -> Self {
        if turn == Turn::Upright {
            return self;
        }
        let (columns, rows) = (self.ink.width() as f32, self.ink.height() as f32);
        let last_cell = self.origin + Pitches::new((columns - 1.0) * self.step.x, (rows - 1.0) * self.step.y);
        // The first and last cells are opposite corners before and after, so they give the new top left.
        let (first, last, step) = (turn.apply(self.origin), turn.apply(last_cell), turn.apply(self.step));
        Self {
            ink: turn.apply_to_image(self.ink),
            origin: Pitches::new(first.x.min(last.x), first.y.min(last.y)),
            step: Pitches::new(step.x.abs(), step.y.abs()),
        }
    }

    /// The patch turned clockwise about the tile's centre.
    pub(super) fn rotated(&self, degrees: f32) -> Self {
        let centre = (-self.origin.x / self.step.x, -self.origin.y / self.step.y);
        let no_ink = Border::Constant(Luma([0.0]));
        Self { ink: rotate(&self.ink, centre, degrees.to_radians(), Interpolation::Bilinear, no_ink), ..*self }
    }

    /// Splits a two-digit number at the column with the least ink between the digits. Each half is shifted to the
    /// centre by half of `apart`, the distance between the digits in pitches.
    pub(super) fn halves(&self, apart: f32) -> Option<[Self; 2]> {
        let totals = self.column_totals();
        let most = totals.iter().copied().fold(0.0, f32::max);
        let is_inked = |total: &f32| *total > most / 40.0;
        let middle = (totals.iter().position(is_inked)? + totals.iter().rposition(is_inked)?) as f32 / 2.0;
        // Penalise distance from the middle, because the inside of a 0 has nearly as little ink as the gap.
        let cost =
            |&column: &usize| totals[column] / most + (2.0 * (column as f32 - middle) * self.step.x / apart).powi(2);
        let valley = (0..totals.len()).min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
        Some([Ordering::Less, Ordering::Greater].map(|kept| {
            let mut half =
                Self { origin: self.origin - Pitches::new(kept as i8 as f32 * apart / 2.0, 0.0), ..self.clone() };
            for (column, _, Luma([ink])) in half.ink.enumerate_pixels_mut() {
                match (column as usize).cmp(&valley) {
                    Ordering::Equal => *ink /= 2.0,
                    side if side != kept => *ink = 0.0,
                    _ => {}
                }
            }
            half
        }))
    }

    fn column_totals(&self) -> Vec<f32> {
        let mut totals = vec![0.0; self.width()];
        for row in self.rows() {
            totals.iter_mut().zip(row).for_each(|(total, ink)| *total += ink);
        }
        totals
    }

    /// Whether most of the ink is lighter or darker than the fill.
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

    /// Subtracts the noise level, and sets negative ink to 0.
    pub(super) fn cleaned(mut self) -> Self {
        let noise = NOISE_SHARE * self.peak();
        self.ink.iter_mut().for_each(|ink| *ink = (*ink - noise).max(0.0));
        self
    }

    /// The strongest positive ink, or 0.
    pub(super) fn peak(&self) -> f32 {
        // A maximum of floats does not vectorise, because of NaN, and one of integers does. Positive floats sort as
        // their bits do, and negative ones have the bits of negative integers, so the answer is the same.
        let highest_bits = self.ink.iter().map(|ink| ink.to_bits().cast_signed()).fold(0, i32::max);
        f32::from_bits(highest_bits.cast_unsigned())
    }

    /// `None` for a patch with no ink.
    pub(super) fn extent(&self) -> Option<Extent> {
        let row_totals: Vec<f32> = self.rows().map(sum).collect();
        let total = Some(sum(&row_totals)).filter(|&total| total > 0.0)?;
        let x = Spread::of(&self.column_totals(), total, self.origin.x, self.step.x);
        let y = Spread::of(&row_totals, total, self.origin.y, self.step.y);
        // Ink in a single cell still has that cell's size, and callers divide by the radius.
        let cell_area = self.step.x * self.step.y;
        let radius = (x.variance + y.variance).max(cell_area).sqrt();
        Some(Extent { centre: Pitches::new(x.mean, y.mean), radius, mass: total * cell_area })
    }
}

/// The mean and variance of the ink's position along one axis.
struct Spread {
    mean: f32,
    variance: f32,
}

impl Spread {
    /// Takes the ink in each row or column, their sum, the first one's place, and the step to the next.
    fn of(inks: &[f32], total: f32, origin: f32, step: f32) -> Self {
        let (mut mean, mut mean_square) = (0.0, 0.0);
        for (index, ink) in inks.iter().enumerate() {
            let (place, share) = (origin + index as f32 * step, ink / total);
            mean += place * share;
            mean_square += place * place * share;
        }
        Self { mean, variance: mean_square - mean * mean }
    }
}

//! Compares a taught landmark with a part of a frame, whatever its size and brightness.
//!
//! Both are averaged into the same grid of cells. imageproc's `match_template` would have to try every place at every
//! size, which takes seconds, and its one score for the whole cannot tell "Play Arrow Puzzle" from "Play Torus Puzzle".

use super::MOST_STRETCH;
use crate::imaging::{Area, Frame};
use crate::vision::numeric::{dot, standardise, sum};

/// The screen's height in cells. A caption is then about a dozen high, which the smallest window still resolves.
const CELLS_DOWN_SCREEN: f32 = 800.0;
/// The most cells down a landmark. A large icon has larger cells.
const MOST_ROWS: f32 = 32.0;
/// The side of the pieces that are judged one by one, in cells: about two letters.
const PIECE: usize = 12;
/// The least correlation at which it is worth aligning the two more finely.
const WORTH_ALIGNING: f32 = 0.6;
/// The steps by which the edges are moved for that, in cells, and the most rounds with each.
const ALIGNMENT_STEPS: [f32; 3] = [1.0, 0.5, 0.25];
const MOST_ROUNDS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Template {
    columns: usize,
    rows: usize,
    cells: Cells,
    /// The landmark's width over its height.
    proportions: f32,
}

#[derive(Clone, Debug, PartialEq)]
struct Cells {
    /// Row by row, standardised.
    shape: Vec<f32>,
    /// The mean and the length that they had before that.
    mean: f32,
    contrast: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fit {
    pub(super) area: Area,
    /// How much the worst piece differs, as a share of the landmark's contrast.
    pub(super) difference: f32,
    /// A taught grey shows as so many times itself, plus the offset.
    pub(super) gain: f32,
    pub(super) offset: f32,
}

impl Template {
    /// `screen_height` is in the picture's pixels.
    pub(super) fn of(picture: &Frame, area: Area, screen_height: f32) -> Self {
        let cell = (screen_height / CELLS_DOWN_SCREEN).max(area.height() / MOST_ROWS).max(1.0);
        let count = |length: f32| ((length / cell).round() as usize).max(2);
        let (columns, rows) = (count(area.width()), count(area.height()));
        let cells = Integral::round(picture, area).cells(area, columns, rows);
        Self { columns, rows, cells, proportions: area.width() / area.height() }
    }

    /// Aligns it with what lies at about `area`. `None` if that is nothing like it.
    pub(super) fn fit(&self, frame: &Frame, mut area: Area) -> Option<Fit> {
        let stretch = area.width() / area.height() / self.proportions;
        if !(1.0 / MOST_STRETCH..=MOST_STRETCH).contains(&stretch) {
            return None;
        }
        let integral = Integral::round(frame, area);
        let correlation_at = |area: Area| dot(&integral.cells(area, self.columns, self.rows).shape, &self.cells.shape);
        let mut best = correlation_at(area);
        if best < WORTH_ALIGNING {
            return None;
        }
        let cell = area.height() / self.rows as f32;
        for step in ALIGNMENT_STEPS {
            for _ in 0..MOST_ROUNDS {
                let before = best;
                for edge in 0..4 {
                    for moved in [step, -step].map(|cells| with_edge_moved(area, edge, cells * cell)) {
                        let correlation = correlation_at(moved);
                        if correlation > best {
                            best = correlation;
                            area = moved;
                            break;
                        }
                    }
                }
                if best == before {
                    break;
                }
            }
        }
        let cells = integral.cells(area, self.columns, self.rows);
        let gain = cells.contrast / self.cells.contrast.max(f32::EPSILON);
        let offset = cells.mean - gain * self.cells.mean;
        Some(Fit { area, difference: self.worst_difference(&cells.shape), gain, offset })
    }

    fn worst_difference(&self, cells: &[f32]) -> f32 {
        let (width, height) = (self.columns + 1, self.rows + 1);
        let errors: Vec<f32> = self.cells.shape.iter().zip(cells).map(|(own, other)| (own - other).powi(2)).collect();
        // The pieces overlap by two thirds, and the last lies at the very end.
        let pieces = |length: usize| {
            let (side, last) = (PIECE.min(length), length.saturating_sub(PIECE));
            (0..last).step_by(PIECE / 3).chain([last]).map(move |start| start..start + side)
        };
        let mut worst: f32 = 0.0;
        for rows in pieces(height) {
            for columns in pieces(width) {
                let total: f32 = rows.clone().map(|row| sum(&errors[row * width..][columns.clone()])).sum();
                worst = worst.max(total / (rows.len() * columns.len()) as f32);
            }
        }
        (worst * errors.len() as f32).sqrt()
    }
}

fn with_edge_moved(mut area: Area, edge: usize, by: f32) -> Area {
    *[&mut area.left, &mut area.right, &mut area.top, &mut area.bottom][edge] += by;
    area
}

/// The integral image of a part of a frame, which gives the mean of any rectangle in four look-ups.
struct Integral {
    left: f32,
    top: f32,
    width: usize,
    /// One more each way than there are pixels.
    sums: Vec<f32>,
    /// The grey that is subtracted from each pixel, to keep the sums small.
    ground: f32,
}

impl Integral {
    /// With room to align in. Beyond the frame, its edge is repeated.
    fn round(frame: &Frame, area: Area) -> Self {
        let room = area.grown(0.4 * area.height() + 2.0);
        let (left, top) = (room.left.floor(), room.top.floor());
        let (width, height) = (room.width() as usize + 3, room.height() as usize + 3);
        let within =
            |start: f32, offset: usize, length: u32| ((start + offset as f32) as usize).min(length as usize - 1);
        let ground = f32::from(frame.row(within(top, 0, frame.height()))[within(left, 0, frame.width())]);
        let mut sums = vec![0.0; width * height];
        for y in 1..height {
            let row = frame.row(within(top, y - 1, frame.height()));
            let mut in_row = 0.0;
            for x in 1..width {
                in_row += f32::from(row[within(left, x - 1, frame.width())]) - ground;
                sums[y * width + x] = sums[(y - 1) * width + x] + in_row;
            }
        }
        Self { left, top, width, sums, ground }
    }

    /// Divides an area into a grid, and averages the four cells round each of its corners. That blurs away what a size or
    /// a compression changes.
    fn cells(&self, area: Area, columns: usize, rows: usize) -> Cells {
        let lines = |start: f32, length: f32, count: usize, limit: usize| -> Vec<(usize, f32)> {
            let line = |index: usize| {
                let place = (start + (index as f32 - 1.0) * length / count as f32).clamp(0.0, limit as f32 - 1.001);
                (place as usize, place.fract())
            };
            (0..count + 3).map(line).collect()
        };
        let across = lines(area.left - self.left, area.width(), columns, self.width);
        let down = lines(area.top - self.top, area.height(), rows, self.sums.len() / self.width);
        let mut corners = Vec::with_capacity(across.len() * down.len());
        for &(y, lower_share) in &down {
            let (upper, lower) = self.sums[y * self.width..].split_at(self.width);
            corners.extend(across.iter().map(|&(x, right_share)| {
                let between = |row: &[f32]| row[x] + right_share * (row[x + 1] - row[x]);
                between(upper) + lower_share * (between(lower) - between(upper))
            }));
        }
        let per_pixel = (columns * rows) as f32 / (4.0 * area.width() * area.height());
        let mut cells = Vec::with_capacity((columns + 1) * (rows + 1));
        for (upper, lower) in corners.chunks_exact(across.len()).zip(corners.chunks_exact(across.len()).skip(2)) {
            cells.extend((0..=columns).map(|x| (lower[x + 2] - lower[x] - upper[x + 2] + upper[x]) * per_pixel));
        }
        let mut shape = cells.clone();
        standardise(&mut shape);
        Cells { mean: self.ground + sum(&cells) / cells.len() as f32, contrast: dot(&cells, &shape), shape }
    }
}

//! Endless lattices of touching circles, and how to fit one to points.

use super::grid::{Grid, Turn};
use crate::imaging::{Pixel, Shape};

const HALF_ROOT_THREE: f32 = 0.866_025_4;

/// A point of a lattice, counted along its two axes.
pub(super) type Cell = (i32, i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Packing {
    /// Staggered columns, as on an upright hexagon.
    Columns,
    /// Staggered rows, as on a hexagon lying on its side.
    Rows,
    Square,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Lattice {
    pub(super) packing: Packing,
    pub(super) origin: Pixel,
    /// Pixels per pitch along the frame's axes.
    pub(super) scale: (f32, f32),
}

impl Packing {
    pub(super) fn of(grid: &Grid) -> Self {
        match grid.shape {
            Shape::Square(_) => Self::Square,
            Shape::Hexagon(_) if grid.turn.is_sideways() => Self::Rows,
            Shape::Hexagon(_) => Self::Columns,
        }
    }

    /// A cell's distance from the origin in pitches, along the frame's axes.
    pub(super) fn offset(self, (a, b): Cell) -> (f32, f32) {
        let (a, b) = (a as f32, b as f32);
        match self {
            Self::Columns => (a * HALF_ROOT_THREE, b + a / 2.0),
            Self::Rows => (a + b / 2.0, b * HALF_ROOT_THREE),
            Self::Square => (a, b),
        }
    }

    pub(super) fn touching(self, (a, b): Cell) -> impl Iterator<Item = Cell> {
        let count = if self == Self::Square { 4 } else { 6 };
        [(a + 1, b), (a, b + 1), (a - 1, b), (a, b - 1), (a + 1, b - 1), (a - 1, b + 1)].into_iter().take(count)
    }

    /// The boards that have this packing, each with its cells.
    pub(super) fn boards(self) -> Vec<(Shape, Vec<Cell>)> {
        let block = |side: i32| (0..side).flat_map(move |a| (0..side).map(move |b| (a, b)));
        match self {
            Self::Square => vec![(Shape::Square(3), block(3).collect()), (Shape::Square(4), block(4).collect())],
            _ => vec![(Shape::Hexagon(4), block(7).filter(|(a, b)| (3..=9).contains(&(a + b))).collect())],
        }
    }
}

impl Lattice {
    pub(super) fn pixel(&self, cell: Cell) -> Pixel {
        let (x, y) = self.packing.offset(cell);
        Pixel::new(self.origin.x + x * self.scale.0, self.origin.y + y * self.scale.1)
    }

    pub(super) fn pitch(&self) -> f32 {
        (self.scale.0 + self.scale.1) / 2.0
    }

    /// The least-squares lattice through two or more points. `roundness` pulls its two scales together.
    pub(super) fn fit(packing: Packing, points: &[(Cell, Pixel)], roundness: f32) -> Self {
        let axis = |pick: fn((f32, f32)) -> f32| {
            let pairs = points.iter().map(|&(cell, at)| (pick(packing.offset(cell)), pick((at.x, at.y))));
            let count = points.len() as f32;
            let means = pairs.clone().fold((0.0, 0.0), |sum, (step, at)| (sum.0 + step / count, sum.1 + at / count));
            let centred = pairs.map(|(step, at)| (step - means.0, at - means.1));
            let (variance, covariance) =
                centred.fold((0.0, 0.0), |sum, (step, at)| (sum.0 + step * step, sum.1 + step * at));
            (means, variance, covariance)
        };
        let axes = [axis(|point| point.0), axis(|point| point.1)];
        let pitch = (axes[0].2 + axes[1].2) / (axes[0].1 + axes[1].1);
        let [x, y] = axes.map(|((mean_step, mean_at), variance, covariance)| {
            let scale = (covariance + roundness * pitch) / (variance + roundness);
            (mean_at - scale * mean_step, scale)
        });
        Self { packing, origin: Pixel::new(x.0, y.0), scale: (x.1, y.1) }
    }

    /// The board made of these cells. Which way is up is left for the button to settle.
    pub(super) fn grid(&self, shape: Shape, cells: &[Cell]) -> Grid {
        let count = cells.len() as f32;
        let places = cells.iter().map(|&cell| self.pixel(cell));
        let centre = places.fold(Pixel::default(), |sum, at| Pixel::new(sum.x + at.x / count, sum.y + at.y / count));
        Grid { shape, centre, scale: self.scale, turn: Turn(u8::from(self.packing == Packing::Rows)) }
    }
}

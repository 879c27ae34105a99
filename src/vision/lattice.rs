//! Infinite lattices of touching tiles, and how to fit one to points.

use super::grid::{Grid, Outline, Turn};
use crate::imaging::{COLUMN_SPACING, Direction, Pitches, Pixel, Scale, Shape};

/// The most cells that a lattice is grown to. It is more than any board has, and limits the work on a wallpaper of
/// dots.
pub(super) const MOST_CELLS: usize = 48;
/// The weight that pulls a lattice's x and y scales together, in a fit to marks. It is high because glyphs are off
/// their tiles' centres, so a few of them say little about a stretch.
pub(super) const ISOTROPY_FOR_MARKS: f32 = 2.0;
/// The same in a fit to rims. Those are exact, so it only matters when all the tiles lie in one line.
pub(super) const ISOTROPY_FOR_RIMS: f32 = 0.01;

/// A point of a lattice, counted along its two axes. In a staggered lattice they are 60° apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) across: i32,
    pub(super) down: i32,
}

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
    pub(super) scale: Scale,
}

impl Cell {
    pub(super) const ORIGIN: Self = Self { across: 0, down: 0 };

    pub(super) fn moved(self, across: i32, down: i32) -> Self {
        Self { across: self.across + across, down: self.down + down }
    }
}

impl Packing {
    pub(super) const ALL: [Self; 3] = [Self::Columns, Self::Square, Self::Rows];

    pub(super) fn of(grid: &Grid) -> Self {
        match grid.shape {
            Shape::Square(_) => Self::Square,
            Shape::Hexagon(_) if grid.turn.is_sideways() => Self::Rows,
            Shape::Hexagon(_) => Self::Columns,
        }
    }

    /// A cell's place from the origin, along the frame's axes.
    pub(super) fn offset(self, cell: Cell) -> Pitches {
        let (across, down) = (cell.across as f32, cell.down as f32);
        match self {
            Self::Columns => Pitches::new(across * COLUMN_SPACING, down + across / 2.0),
            Self::Rows => Pitches::new(across + down / 2.0, down * COLUMN_SPACING),
            Self::Square => Pitches::new(across, down),
        }
    }

    /// The axis of the frame along which tiles touch, and the origin's neighbour that way.
    pub(super) fn straight_line(self) -> (Direction, Cell) {
        match self {
            Self::Columns => (Direction::DOWN, Cell::ORIGIN.moved(0, 1)),
            Self::Rows | Self::Square => (Direction::RIGHT, Cell::ORIGIN.moved(1, 0)),
        }
    }

    pub(super) fn touching(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let along_axes = [(1, 0), (0, 1), (-1, 0), (0, -1)];
        let staggered = [(1, -1), (-1, 1)].into_iter().filter(move |_| self != Self::Square);
        along_axes.into_iter().chain(staggered).map(move |(across, down)| cell.moved(across, down))
    }

    /// The cells of a board of some shape, unless that shape has another packing.
    pub(super) fn cells_of(self, shape: Shape) -> Option<Vec<Cell>> {
        let block = |side: i32| (0..side).flat_map(move |across| (0..side).map(move |down| Cell { across, down }));
        match (self, shape) {
            (Self::Square, Shape::Square(side)) => Some(block(side as i32).collect()),
            (Self::Columns | Self::Rows, Shape::Hexagon(side)) => {
                // A block of staggered cells is a rhombus. With its two sharp corners cut off, it is a hexagon.
                let radius = side as i32 - 1;
                let is_kept = |cell: &Cell| (cell.across + cell.down - 2 * radius).abs() <= radius;
                Some(block(2 * radius + 1).filter(is_kept).collect())
            }
            _ => None,
        }
    }
}

impl Lattice {
    pub(super) fn pixel(&self, cell: Cell) -> Pixel {
        self.origin.moved(self.scale.to_pixels(self.packing.offset(cell)))
    }

    /// The least-squares lattice through two or more points. `isotropy` is the weight that pulls its two scales
    /// together.
    pub(super) fn fit(packing: Packing, points: &[(Cell, Pixel)], isotropy: f32) -> Self {
        let x = AxisSums::of(points.iter().map(|&(cell, at)| (packing.offset(cell).x, at.x)));
        let y = AxisSums::of(points.iter().map(|&(cell, at)| (packing.offset(cell).y, at.y)));
        let unstretched = (x.covariance + y.covariance) / (x.variance + y.variance);
        let scale_along = |axis: &AxisSums| (axis.covariance + isotropy * unstretched) / (axis.variance + isotropy);
        let scale = Scale { x: scale_along(&x), y: scale_along(&y) };
        let origin = Pixel::new(x.mean_pixels - scale.x * x.mean_pitches, y.mean_pixels - scale.y * y.mean_pitches);
        Self { packing, origin, scale }
    }

    /// The grid of the board made of these cells. Its rotation is provisional until the button is found.
    pub(super) fn grid(&self, shape: Shape, outline: Outline, cells: &[Cell]) -> Grid {
        let count = cells.len() as f32;
        let places = cells.iter().map(|&cell| self.pixel(cell));
        let centre = places.fold(Pixel::default(), |sum, at| Pixel::new(sum.x + at.x / count, sum.y + at.y / count));
        let turn = if self.packing == Packing::Rows { Turn::Clockwise } else { Turn::Upright };
        Grid { shape, outline, centre, scale: self.scale, turn }
    }
}

/// The sums for a linear regression of pixels on pitches, along one axis of the frame.
#[derive(Default)]
struct AxisSums {
    mean_pitches: f32,
    mean_pixels: f32,
    variance: f32,
    covariance: f32,
}

impl AxisSums {
    /// Takes each point's place in pitches and in pixels.
    fn of(points: impl ExactSizeIterator<Item = (f32, f32)> + Clone) -> Self {
        let (mut sums, count) = (Self::default(), points.len() as f32);
        for (pitches, pixels) in points.clone() {
            sums.mean_pitches += pitches / count;
            sums.mean_pixels += pixels / count;
        }
        for (pitches, pixels) in points {
            let from_mean = pitches - sums.mean_pitches;
            sums.variance += from_mean * from_mean;
            sums.covariance += from_mean * (pixels - sums.mean_pixels);
        }
        sums
    }
}

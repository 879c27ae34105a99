//! Whether a cell has no rim of its own, although its neighbours' rims run along it.

use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::{evenly_spaced, mean, median};
use crate::vision::sides::{Seam, Square};

/// The width of a rim and the radius of a tile's corner, in board widths, as measured on the game.
const RIM_WIDTH: f32 = 0.003;
const CORNER_RADIUS: f32 = 0.023;
/// Where the scan along a cell's diagonal starts, in pitches from the centre along each axis.
const DIAGONAL_START: f32 = 0.4;
/// Where it ends, in corner radii short of the cell's corner. A tile's own rim crosses the diagonal at 0.3, and its
/// neighbours' rims never do.
const DIAGONAL_END: f32 = 0.12;
/// The least contrast that counts as a rim, as a fraction of a typical rim's. Blur and video artefacts have less.
const FAINTEST_RIM: f32 = 0.4;
/// A seam has one rim instead of two if its strength is under this fraction of the thickest seams' strength.
const ONE_RIM: f32 = 0.72;
/// It has one too if its strength is under this multiple of the board's outer rim: halfway from one rim to two. On a
/// small board most pairs of rims fall on the same pixels, and then even the thickest seams are no guide.
const ONE_OUTER_RIM: f32 = 1.5;
/// A seam has no rim if its strength is under this fraction of the median. Something then covers the neighbours' rims
/// too.
const NO_RIM: f32 = 0.22;
/// The thickest seams are measured one sixth of the way down the sorted list. Seams vary because tiles are drawn on
/// whole pixels, so some rims overlap.
const THICKEST_ONE_IN: usize = 6;
/// How far a tile may be drawn from its cell. That adds an error to a seam: this width times the difference between the
/// tile's fill and the background.
const SNAP_PIXELS: f32 = 1.0;

pub(super) struct Cells<'a> {
    frame: &'a Frame,
    grid: &'a Grid,
    centres: Vec<Pitches>,
    squares: Vec<Square<'a>>,
}

impl<'a> Cells<'a> {
    pub(super) fn of(frame: &'a Frame, grid: &'a Grid) -> Self {
        let squares = grid.tiles().into_iter().map(|centre| Square::new(frame, centre, grid.scale)).collect();
        Self { frame, grid, centres: grid.shape.centres(), squares }
    }

    /// Whether a cell has no rim of its own. Its corners are checked because a rim shows best there, and its seams in
    /// case something covers the corners.
    pub(super) fn is_rimless(&self, cell: usize, ground: f32) -> bool {
        let rim = median((0..self.squares.len()).map(|tile| self.corner_contrast(tile))).unwrap_or_default();
        let is_as_beside_a_gap = |side: Direction| match self.neighbour(cell, side) {
            Some(_) => self.squares[cell].shows(side),
            None => self.squares[cell].contrast(side) < FAINTEST_RIM * rim,
        };
        self.corner_contrast(cell) < FAINTEST_RIM * rim
            && Direction::ALONG_AXES.into_iter().all(is_as_beside_a_gap)
            && self.has_single_seams(cell, ground).unwrap_or(false)
    }

    /// The cell next to `cell`. `side` is a direction in the frame, not on the upright board.
    fn neighbour(&self, cell: usize, side: Direction) -> Option<usize> {
        let beside = self.centres[cell] + self.grid.turn.inverse().apply(side.pitches(1.0));
        self.centres.iter().position(|&centre| (centre - beside).longer_side() < 0.5)
    }

    /// How much the greys in a cell's corners differ from its fill. It takes the second highest of the four, since a
    /// pointer may lie in one.
    fn corner_contrast(&self, cell: usize) -> f32 {
        let end = 0.5 - DIAGONAL_END * CORNER_RADIUS * self.grid.width();
        let contrast = |(x, y): (f32, f32)| {
            let steps = evenly_spaced(DIAGONAL_START, end, ((end - DIAGONAL_START) * 2.0 * self.grid.pitch()) as usize);
            let greys =
                steps.map(|step| self.frame.grey(self.grid.pixel(self.centres[cell] + Pitches::new(x, y) * step)));
            f32::from(greys.map(|grey| grey.abs_diff(self.squares[cell].fill)).fold(0, u8::max))
        };
        median([(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(contrast)).unwrap_or_default()
    }

    /// The strength of the seam on one side of a cell. A rim stands out less from a light fill, so the result is
    /// corrected as if both fills were the background.
    fn seam(&self, cell: usize, side: Direction, ground: f32, own_part: fn(&Seam) -> f32) -> Option<f32> {
        let other_fill = self.squares[self.neighbour(cell, side)?].fill;
        Some(self.seam_against(other_fill, cell, side, ground, own_part))
    }

    fn seam_against(
        &self,
        other_fill: u8,
        cell: usize,
        side: Direction,
        ground: f32,
        own_part: fn(&Seam) -> f32,
    ) -> f32 {
        let own = &self.squares[cell];
        let (seam, fills) = (own.seam(side, other_fill), f32::from(own.fill) + f32::from(other_fill) - 2.0 * ground);
        own_part(&seam) + seam.other + RIM_WIDTH * self.grid.width() * fills
    }

    /// The usual strength of a single rim, from the outer sides of the tiles other than `cell`.
    fn outer_rim(&self, cell: usize, ground: f32) -> Option<f32> {
        let tiles = (0..self.squares.len()).filter(|&tile| tile != cell);
        let sides = tiles.flat_map(|tile| Direction::ALONG_AXES.map(|side| (tile, side)));
        let outer = sides.filter(|&(tile, side)| self.neighbour(tile, side).is_none());
        median(outer.map(|(tile, side)| self.seam_against(ground as u8, tile, side, ground, all_of_own)))
    }

    fn has_single_seams(&self, cell: usize, ground: f32) -> Option<bool> {
        let sides = (0..self.squares.len()).flat_map(|tile| [(tile, Direction::RIGHT), (tile, Direction::DOWN)]);
        let elsewhere = sides.filter(|&(tile, side)| tile != cell && self.neighbour(tile, side) != Some(cell));
        let mut seams: Vec<f32> =
            elsewhere.filter_map(|(tile, side)| self.seam(tile, side, ground, all_of_own)).collect();
        seams.sort_by(|one, other| other.abs().total_cmp(&one.abs()));
        let (thickest, usual) = (*seams.get(seams.len() / THICKEST_ONE_IN)?, seams[seams.len() / 2]);

        // Count only differences with a rim's sign, so that a strip of fill beside a cover cannot cancel out the rim.
        let like_a_rim: fn(&Seam) -> f32 = if usual > 0.0 { |seam| seam.own_lighter } else { |seam| seam.own_darker };
        let own = mean(Direction::ALONG_AXES.into_iter().filter_map(|side| self.seam(cell, side, ground, like_a_rim)))?;
        let neighbours = Direction::ALONG_AXES.into_iter().filter_map(|side| self.neighbour(cell, side));
        let step = mean(neighbours.map(|other| (f32::from(self.squares[other].fill) - ground).abs()))?;
        let (own, error) = (own * usual.signum(), SNAP_PIXELS / self.grid.pitch() * step);
        let outer_rim = self.outer_rim(cell, ground)? * usual.signum();
        let most = (ONE_RIM * thickest.abs()).max(ONE_OUTER_RIM * outer_rim);
        Some(own + error >= NO_RIM * usual.abs() && own - error / 2.0 < most)
    }
}

fn all_of_own(seam: &Seam) -> f32 {
    seam.own_lighter + seam.own_darker
}

//! Finds the board of square tiles on a lattice: the square block of cells whose sides show best.

use std::ops::RangeInclusive;

use super::grid::{Grid, Outline};
use super::lattice::{Cell, ISOTROPY_FOR_RIMS, Lattice, Packing};
use super::numeric::evenly_spaced;
use super::rims::Disc;
use super::sides::Square;
use crate::imaging::{Direction, Frame, Pitches, Shape};

/// The board sizes that the game has, in cells a side.
const SIDES: RangeInclusive<i32> = 3..=6;
/// The fewest cells of a block that must look like tiles. The smallest board has eight, and three may be sliding.
const FEWEST_TILES: usize = 5;
/// A cell adds its number of visible sides, less this, to a block's score. A cell outside the board shows one side, a
/// gap or a sliding tile two or more, and a tile whose rims are clipped three.
const BASELINE_SIDES: f32 = 2.2;
/// The most rays that may find a circle's rim on a square tile. On a clean square none does, since the rays point into
/// its corners, but a pointer may cause some hits.
const MOST_ROUND_HITS: usize = 5;
/// How far outside a block to look for further tiles, in board widths: past their round corners, but short of the
/// popup's edge and text.
const PAST_CORNERS: f32 = 0.035;
/// The least difference, in grey levels, between a seam there and the ground on both sides of it.
const FAINTEST_SEAM: u8 = 8;
/// How far to each side of the seam that ground is sampled, in pitches.
const BESIDE_SEAM: f32 = 0.15;

pub(super) enum SquareBlock {
    Whole(Grid),
    /// Tiles continue beyond the best square, so the board is cut off, covered, or of a size that the game lacks.
    Part,
}

/// Finds the board, given a rough lattice and those of its cells that have a mark. `None` if the tiles are not square.
pub(super) fn find(frame: &Frame, rough: Lattice, marked: &[Cell]) -> Option<SquareBlock> {
    let (lattice, tiles) = refine(frame, rough, marked).and_then(|(better, _)| refine(frame, better, marked))?;
    let counts = SideCounts::around(frame, &lattice, &tiles);
    let (corner, side) = counts.best_block()?;
    let cells: Vec<Cell> = block(corner, side).collect();
    if cells.iter().filter(|&&cell| counts.is_tile(cell)).count() < FEWEST_TILES {
        return None;
    }
    let lattice = refine(frame, lattice, &cells).map_or(lattice, |(sharp, _)| sharp);
    let grid = lattice.grid(Shape::Square(side as usize), Outline::Square, &cells);
    let is_in_frame = grid.tiles().into_iter().all(|centre| frame.area().contains(centre));
    Some(if is_in_frame && !goes_on_beyond(frame, &grid) { SquareBlock::Whole(grid) } else { SquareBlock::Part })
}

/// Refits the lattice to those of `cells` that show all four sides, and returns those cells too.
fn refine(frame: &Frame, lattice: Lattice, cells: &[Cell]) -> Option<(Lattice, Vec<Cell>)> {
    let centre = |&cell: &Cell| {
        let centre = Square::new(frame, lattice.pixel(cell), lattice.scale).true_centre()?;
        (Disc::new(frame, centre, lattice.scale).hits(Packing::Square) <= MOST_ROUND_HITS).then_some((cell, centre))
    };
    let centres: Vec<_> = cells.iter().filter_map(centre).collect();
    let fitted = || Lattice::fit(Packing::Square, &centres, ISOTROPY_FOR_RIMS);
    (centres.len() >= 3).then(|| (fitted(), centres.iter().map(|&(cell, _)| cell).collect()))
}

fn block(corner: Cell, side: i32) -> impl Iterator<Item = Cell> {
    (0..side).flat_map(move |down| (0..side).map(move |across| corner.moved(across, down)))
}

/// The number of visible sides of each cell that could be on the same board as the tile `middle`.
struct SideCounts {
    middle: Cell,
    sides_shown: Vec<usize>,
}

impl SideCounts {
    const REACH: i32 = *SIDES.end() - 1;
    const WIDTH: i32 = 2 * Self::REACH + 1;

    fn around(frame: &Frame, lattice: &Lattice, tiles: &[Cell]) -> Self {
        let middle = tiles[0];
        let sides_shown = |cell: Cell| {
            let centre = Some(lattice.pixel(cell)).filter(|&centre| frame.area().contains(centre));
            centre.map_or(0, |centre| Square::new(frame, centre, lattice.scale).sides_shown())
        };
        Self {
            middle,
            sides_shown: block(middle.moved(-Self::REACH, -Self::REACH), Self::WIDTH).map(sides_shown).collect(),
        }
    }

    fn sides_shown(&self, cell: Cell) -> usize {
        let Cell { across, down } = cell.moved(Self::REACH - self.middle.across, Self::REACH - self.middle.down);
        self.sides_shown[(down * Self::WIDTH + across) as usize]
    }

    fn is_tile(&self, cell: Cell) -> bool {
        self.sides_shown(cell) >= 3
    }

    /// The top left cell and the side of the best block that holds the middle tile.
    fn best_block(&self) -> Option<(Cell, i32)> {
        let worth = |&(corner, side): &(Cell, i32)| {
            block(corner, side).map(|cell| self.sides_shown(cell) as f32 - BASELINE_SIDES).sum::<f32>()
        };
        let blocks =
            SIDES.flat_map(|side| block(self.middle.moved(1 - side, 1 - side), side).map(move |corner| (corner, side)));
        blocks.max_by(|one, other| worth(one).total_cmp(&worth(other)))
    }
}

/// Whether the seams between a block's tiles run on past one of its borders. Round a whole board the ground is bare.
fn goes_on_beyond(frame: &Frame, grid: &Grid) -> bool {
    let (half, seams) = (grid.half_height(), grid.width() as usize - 1);
    Direction::ALONG_AXES.into_iter().any(|outward| {
        let grey = |along: f32| {
            let at = grid.pixel(
                outward.pitches(half + PAST_CORNERS * grid.width()) + Pitches::new(outward.y, outward.x) * along,
            );
            frame.area().contains(at).then(|| frame.grey(at))
        };
        let runs_on = |&seam: &f32| {
            let beside = [seam - BESIDE_SEAM, seam + BESIDE_SEAM].map(grey);
            let stands_out = |on_seam: u8| {
                beside.iter().all(|other| other.is_some_and(|other| other.abs_diff(on_seam) >= FAINTEST_SEAM))
            };
            [-1.0, 0.0, 1.0].into_iter().filter_map(|pixels| grey(seam + pixels / grid.pitch())).any(stands_out)
        };
        2 * evenly_spaced(0.5 - half, half - 0.5, seams).filter(runs_on).count() > seams
    })
}

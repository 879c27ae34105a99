//! Tells cells that are unread because their line is sliding from those that something covers.

use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::evenly_spaced;
use crate::vision::sides::Square;
use crate::vision::tiles::Tile;

/// How many positions per pitch are tried along a line. The step is well within the range of the search for sides.
const TRIES_PER_PITCH: usize = 10;
/// A tile is between cells if it is more than this many pitches, plus one pixel, from every cell. That is less than the
/// tolerance for a number at rest, so every slide is caught by one test or the other.
const LEAST_SHIFT: f32 = 0.03;

/// Flags as moving each unread cell that a sliding tile overlaps. A cover could have a tile's outline, so the tile must
/// show a number too: `number_near` returns the position of one near a given point.
pub(super) fn mark(frame: &Frame, grid: &Grid, number_near: &dyn Fn(Pitches) -> Option<Pitches>, each: &mut [Tile]) {
    let (side, centres) = (grid.width() as usize, grid.shape.centres());
    // If most cells are unread, the whole board has moved and has to be found again.
    if 3 * each.iter().filter(|tile| tile.is_sure()).count() < each.len() {
        return;
    }
    let is_between_cells = |place: &Pitches| {
        centres.iter().all(|&centre| (centre - *place).longer_side() > LEAST_SHIFT + 1.0 / grid.pitch())
    };
    for line in 0..side {
        for (first, stride, way) in [(line * side, 1, Pitches::new(1.0, 0.0)), (line, side, Pitches::new(0.0, 1.0))] {
            let unread: Vec<usize> =
                (0..side).map(|step| first + step * stride).filter(|&cell| !each[cell].is_sure()).collect();
            if unread.is_empty() {
                continue;
            }
            let outlines = outlines_along(frame, grid, centres[first], way);
            for place in outlines.into_iter().filter(is_between_cells).filter_map(number_near).filter(is_between_cells)
            {
                unread.iter().for_each(|&cell| each[cell].is_moving |= (centres[cell] - place).longer_side() < 1.0);
            }
        }
    }
}

/// The centres of all tile outlines, with four sides each, along a row or column.
fn outlines_along(frame: &Frame, grid: &Grid, first: Pitches, way: Pitches) -> Vec<Pitches> {
    let Pitches { x, y } = grid.turn.apply(way);
    let (along, across, length) = (Direction { x, y }, Direction { x: y, y: x }, grid.width() - 1.0);
    let outline_near = |distance: f32| {
        let square = Square::new(frame, grid.pixel(first + way * distance), grid.scale);
        let shift = square.shift_along(along)?;
        square.shift_along(across).map(|_| first + way * (distance + shift))
    };
    let mut found: Vec<Pitches> =
        evenly_spaced(0.0, length, length as usize * TRIES_PER_PITCH).filter_map(outline_near).collect();
    found.dedup_by(|later, earlier| (*later - *earlier).longer_side() < 0.5);
    found
}

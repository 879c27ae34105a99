//! Tells cells that are unread because their line is sliding from those that something covers.

use crate::imaging::{Direction, Frame, Pitches};
use crate::vision::grid::Grid;
use crate::vision::numeric::spread;
use crate::vision::sides::Square;
use crate::vision::tiles::Tile;

/// A tile is looked for so often in each pitch of a line, which is well within what its sides' search takes in.
const TRIES_PER_PITCH: usize = 10;
/// In pitches, and a pixel more. It is under what a number at rest is allowed, so that no slide falls between the two.
const LEAST_SHIFT: f32 = 0.03;

/// Marks the unread cells that a tile between two cells lies on. A cover can have the outline of one, but not its number
/// too: `number_near` says where one stands.
pub(super) fn mark(frame: &Frame, grid: &Grid, number_near: &dyn Fn(Pitches) -> Option<Pitches>, each: &mut [Tile]) {
    let (side, centres) = (grid.width() as usize, grid.shape.centres());
    // With most cells unread it is the board that has moved, and it has to be found again.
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

/// The centres of all that has a tile's four sides in a line.
fn outlines_along(frame: &Frame, grid: &Grid, first: Pitches, way: Pitches) -> Vec<Pitches> {
    let Pitches { x, y } = grid.turn.apply(way);
    let (along, across, length) = (Direction { x, y }, Direction { x: y, y: x }, grid.width() - 1.0);
    let outline_near = |distance: f32| {
        let square = Square::new(frame, grid.pixel(first + way * distance), grid.scale);
        let shift = square.shift_along(along)?;
        square.shift_along(across).map(|_| first + way * (distance + shift))
    };
    let mut found: Vec<Pitches> =
        spread(0.0, length, length as usize * TRIES_PER_PITCH).filter_map(outline_near).collect();
    found.dedup_by(|later, earlier| (*later - *earlier).longer_side() < 0.5);
    found
}

//! Tells cells that are unread because their line is sliding from those that something covers.

use crate::imaging::{Direction, Frame, Pitches, Pixel};
use crate::vision::grid::Grid;
use crate::vision::numeric::spread;
use crate::vision::sides::Square;
use crate::vision::tiles::Tile;

/// A tile is looked for so often in each pitch of a line, which is well within what its sides' search takes in.
const TRIES_PER_PITCH: usize = 10;
/// In pitches. The numbers of a line that is nearer to rest are still read, and show their own shift.
const LEAST_SHIFT: f32 = 0.05;

/// Marks the unread cells of each row and column that has a whole tile between two cells. A cover can have the
/// outline of one, but not its number too.
pub(super) fn mark(frame: &Frame, grid: &Grid, has_number: &dyn Fn(Pixel) -> bool, each: &mut [Tile]) {
    let (side, centres) = (grid.width() as usize, grid.shape.centres());
    // With most cells unread it is the board that has moved, and it has to be found again.
    if 3 * each.iter().filter(|tile| tile.is_sure()).count() < each.len() {
        return;
    }
    for line in 0..side {
        for (first, stride, way) in [(line * side, 1, Pitches::new(1.0, 0.0)), (line, side, Pitches::new(0.0, 1.0))] {
            let unread: Vec<usize> =
                (0..side).map(|step| first + step * stride).filter(|&cell| !each[cell].is_sure()).collect();
            if !unread.is_empty() && places_between_cells(frame, grid, centres[first], way).any(has_number) {
                unread.into_iter().for_each(|cell| each[cell].is_moving = true);
            }
        }
    }
}

/// The centres of all that has a tile's four sides and is off the cells of a line.
fn places_between_cells(frame: &Frame, grid: &Grid, first: Pitches, way: Pitches) -> impl Iterator<Item = Pixel> {
    let Pitches { x, y } = grid.turn.apply(way);
    let (along, across, length) = (Direction { x, y }, Direction { x: y, y: x }, grid.width() - 1.0);
    spread(0.0, length, length as usize * TRIES_PER_PITCH).filter_map(move |tried| {
        let square = Square::new(frame, grid.pixel(first + way * tried), grid.scale);
        let distance = tried + square.shift_along(along)?;
        let is_off = (distance - distance.round()).abs() > LEAST_SHIFT + 1.0 / grid.pitch();
        (is_off && square.shift_along(across).is_some()).then(|| grid.pixel(first + way * distance))
    })
}

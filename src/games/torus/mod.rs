//! The Torus: a drag along a row or a column shifts that whole line, and what leaves one end enters at the other.

mod last_lines;
mod node;
mod shift;
mod solver;
mod stage;

pub(super) use solver::solve;

use super::{Move, Slide};

/// The cells of the largest board.
pub(super) const MOST_CELLS: usize = 36;

/// The line that a drag shifts. `None` for a tap, and for a drag that is not straight.
pub(super) fn slide(side: usize, drag: Move) -> Option<Slide> {
    let dragged = Slide::between(side, drag.from, drag.to)?;
    let behind = |way: isize, place: usize| match way {
        0 => place,
        1 => 0,
        _ => side - 1,
    };
    let first_cell = behind(dragged.down, drag.from / side) * side + behind(dragged.right, drag.from % side);
    Some(Slide { first_cell, length: side, steps: dragged.length - 1, ..dragged })
}

/// One drag for each way that the board can change.
pub(super) fn moves(side: usize) -> Vec<Move> {
    shift::Shift::outside(side, shift::SolvedBlock::NONE).into_iter().map(|shift| shift.drag(side)).collect()
}

/// Whether a permutation of this parity can be solved. With an odd side every shift is an even permutation, so only
/// even ones can. With an even side, all can.
pub(super) fn is_solvable(side: usize, is_order_even: bool) -> bool {
    is_order_even || side.is_multiple_of(2)
}

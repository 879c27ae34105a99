//! A probe: a few moves, chosen at random, that are made to see whether the picture follows them.
//!
//! At the start, and after a click of the player's, a late picture may show a board that has since been solved and
//! claimed. The bot would take that for its own work, and press Give Up. Nobody else makes just the probe's moves, so a
//! picture that shows them is past everything that came before.

use crate::games::{AnyBoard, Move};

/// The moves in a probe.
pub(super) const PROBE_MOVES: usize = 4;

/// A plan that solves the board and begins with a probe. `plan` is the best one, and `solve` finds another.
pub(super) fn begin_with_probe(
    board: AnyBoard,
    mut plan: Vec<Move>,
    solve: impl FnOnce(&AnyBoard) -> Vec<Move>,
    random: &mut fastrand::Rng,
) -> Vec<Move> {
    // Where the order is free, the plan's own moves will do if there are enough to choose from. That wastes none.
    if board.moves_commute() && plan.len() >= 2 * PROBE_MOVES {
        random.shuffle(&mut plan);
        return plan;
    }
    let mut moves = board.random_moves(PROBE_MOVES, random);
    moves.extend(solve(&board.after(&moves)));
    moves
}

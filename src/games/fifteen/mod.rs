//! The 15-Puzzle: a tap on any tile in line with the gap slides that tile, and those between, towards the gap.

mod beam;
mod one_by_one;

use super::{Effort, Move, Slide};

/// What the gap's cell holds.
pub(crate) const GAP: u8 = 0;
/// The cells of the largest board.
const MOST_CELLS: usize = 25;

pub(super) fn gap_in(numbers: &[u8]) -> usize {
    numbers.iter().position(|&number| number == GAP).expect("the board has a gap")
}

/// The tiles that a tap slides. `None` for a drag, and for a tap that is not in line with the gap.
pub(super) fn slide(side: usize, numbers: &[u8], tap: Move) -> Option<Slide> {
    Slide::between(side, tap.from, gap_in(numbers)).filter(|_| tap.is_tap())
}

/// Every tap that does something.
pub(super) fn moves(side: usize, numbers: &[u8]) -> Vec<Move> {
    let gap = gap_in(numbers);
    (0..side * side).filter(|&cell| Slide::between(side, cell, gap).is_some()).map(Move::tap).collect()
}

/// Whether the permutation's parity equals that of the gap's distance from home. Each step of the gap swaps it with a
/// tile, which flips both.
pub(super) fn is_solvable(side: usize, numbers: &[u8], is_order_even: bool) -> bool {
    let gap = gap_in(numbers);
    is_order_even == (gap / side + gap % side).is_multiple_of(2)
}

/// Solves a solvable board of any size, in few taps but seldom the fewest.
pub(super) fn solve(side: usize, numbers: &[u8], effort: Effort) -> Vec<Move> {
    let width = match effort {
        Effort::Least => 1000,
        Effort::Middling => 2500,
        Effort::Most => 6000,
    };
    solve_with_beam(side, numbers, width)
}

fn solve_with_beam(side: usize, numbers: &[u8], width: usize) -> Vec<Move> {
    let (mut taps, reached) = beam::search(side, numbers, width);
    taps.extend(one_by_one::solve(side, &reached));
    taps.into_iter().map(Move::tap).collect()
}

#[test]
fn a_beam_that_loses_its_way_still_ends_with_a_solved_board() {
    use super::numbered::{Board, Kind, Variant};

    for (side, seed) in [4, 5].into_iter().flat_map(|side| (0..15).map(move |seed| (side, seed))) {
        let mut board =
            Board::scrambled(Variant::of(Kind::Fifteen, side).unwrap(), &mut fastrand::Rng::with_seed(seed));
        solve_with_beam(side, board.numbers(), 1).into_iter().for_each(|tap| board.apply(tap));
        assert!(board.is_solved());
    }
}

//! Keeps a plan in step with a board that somebody else is playing.
//!
//! A new search after every move could give another plan each time, which no finger can follow. So the old plan is kept
//! for as long as it is the shortest one known.

use super::{AnyBoard, Effort, Move};

/// The most moves made between two pictures that are recognised out of order, on a board whose moves commute.
const MOST_BETWEEN_PICTURES: usize = 3;

/// A board, and the moves that solve it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Course {
    pub(crate) board: AnyBoard,
    pub(crate) moves: Vec<Move>,
}

impl Course {
    /// Plans a course. Panics if the board cannot be solved.
    pub(crate) fn of(board: AnyBoard) -> Self {
        Self { board, moves: board.solve(Effort::Most).expect("only solvable boards are read") }
    }

    /// The rest of the course, if some of its moves lead to `shown`.
    pub(crate) fn rest_at(&self, shown: AnyBoard) -> Option<Self> {
        let in_any_order = || left_over(self.board, &self.moves, shown, MOST_BETWEEN_PICTURES);
        let is_order_free = self.board.moves_commute();
        let moves = self.rest_in_order(shown).map(<[Move]>::to_vec).or_else(|| is_order_free.then(in_any_order)?)?;
        Some(Self { board: shown, moves })
    }

    /// The course from any later position. After a wrong move, it undoes that move and resumes the old plan, unless a
    /// new plan is shorter.
    pub(crate) fn mended_at(&self, shown: AnyBoard) -> Self {
        self.rest_at(shown).unwrap_or_else(|| {
            let cells = 0..shown.values().len();
            let every_move = cells.clone().flat_map(|from| cells.clone().map(move |to| Move { from, to }));
            let way_back = |back: Move| Some([&[back], self.rest_in_order(shown.after(&[back]))?].concat());
            let plans = every_move.filter_map(way_back).chain([Self::of(shown).moves]);
            Self { board: shown, moves: plans.min_by_key(Vec::len).unwrap_or_default() }
        })
    }

    fn rest_in_order(&self, shown: AnyBoard) -> Option<&[Move]> {
        let mut board = self.board;
        for (made, &next) in self.moves.iter().enumerate() {
            if board == shown {
                return Some(&self.moves[made..]);
            }
            board.apply(next);
        }
        (board == shown).then_some(&[])
    }
}

/// The moves that remain, if at most `most` of them, in any order, lead from `board` to `shown`.
fn left_over(board: AnyBoard, moves: &[Move], shown: AnyBoard, most: usize) -> Option<Vec<Move>> {
    if board == shown {
        return Some(moves.to_vec());
    }
    let fewer = most.checked_sub(1)?;
    (0..moves.len()).find_map(|made| {
        let later = left_over(board.after(&moves[made..=made]), &moves[made + 1..], shown, fewer)?;
        Some([&moves[..made], &later].concat())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Puzzle;
    use crate::games::arrow::Difficulty;

    #[test]
    fn taps_in_any_order_only_ever_shorten_the_plan_that_was_shown() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut course = Course::of(Puzzle::Arrow(Difficulty::Expert).scrambled(&mut random));
        while course.moves.len() > 1 {
            let mut left = course.moves.clone();
            let shown = (0..2).fold(course.board, |board, _| board.after(&[left.remove(random.usize(..left.len()))]));
            course = course.mended_at(shown);
            let sorted = |mut moves: Vec<Move>| (moves.sort_by_key(|tap| tap.from), moves).1;
            assert_eq!(sorted(course.moves.clone()), sorted(left));
        }
    }

    #[test]
    fn a_slip_is_mended_and_costs_a_sliding_puzzle_one_move_at_most() {
        let mut random = fastrand::Rng::with_seed(2);
        for puzzle in Puzzle::all() {
            let course = Course::of(puzzle.scrambled(&mut random));
            let cells = course.board.values().len();
            let tries = std::iter::repeat_with(|| Move { from: random.usize(..cells), to: random.usize(..cells) });
            let shown = tries.map(|slip| course.board.after(&[slip])).find(|&shown| course.rest_at(shown).is_none());
            let mended = course.mended_at(shown.unwrap());
            assert!(mended.board.after(&mended.moves).is_solved(), "{puzzle:?}");
            let most = if let Puzzle::Arrow(level) = puzzle { usize::from(level.states()) - 1 } else { 1 };
            assert!(mended.moves.len() <= course.moves.len() + most, "{puzzle:?}");
        }
    }
}

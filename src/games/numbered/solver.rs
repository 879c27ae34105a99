//! Chooses a board's solver. A 3×3 gets the fewest moves, from a table of all its positions that is made on first use.

use std::collections::VecDeque;
use std::sync::OnceLock;

use super::{Board, Kind};
use crate::games::{Effort, Move, fifteen, torus};

/// The number of permutations of nine cells, of which half can be solved.
const PERMUTATIONS: usize = 362_880;
const UNREACHED: u8 = u8::MAX;

impl Board {
    /// The same moves every time, and on a 3×3 the fewest. `None` if the board cannot be solved.
    pub(crate) fn solve(&self, effort: Effort) -> Option<Vec<Move>> {
        self.is_solvable().then(|| match (self.variant().kind, self.variant().side) {
            (_, 3) => solve_exactly(*self),
            (Kind::Fifteen, side) => fifteen::solve(side, self.numbers(), effort),
            (Kind::Torus, side) => torus::solve(side, self.numbers(), effort),
        })
    }
}

/// An optimal solution of a solvable 3×3.
fn solve_exactly(mut board: Board) -> Vec<Move> {
    static TABLES: [OnceLock<Vec<u8>>; 2] = [const { OnceLock::new() }; 2];
    let distances =
        TABLES[board.variant().kind as usize].get_or_init(|| distance_table(Board::solved(board.variant())));
    let mut moves = Vec::new();
    while !board.is_solved() {
        let nearest = neighbours(board).min_by_key(|(_, next)| distances[rank(next)]);
        let (next, after) = nearest.expect("every board has moves");
        moves.push(next);
        board = after;
    }
    moves
}

/// Each position's distance to the goal, by breadth-first search from the goal. Every move has an inverse, so the
/// distance is the same both ways.
fn distance_table(goal: Board) -> Vec<u8> {
    let (mut distances, mut queue) = (vec![UNREACHED; PERMUTATIONS], VecDeque::from([(goal, 0)]));
    distances[rank(&goal)] = 0;
    while let Some((board, distance)) = queue.pop_front() {
        for (_, next) in neighbours(board) {
            let entry = &mut distances[rank(&next)];
            if *entry == UNREACHED {
                *entry = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    distances
}

fn neighbours(board: Board) -> impl Iterator<Item = (Move, Board)> {
    board.moves().into_iter().map(move |next| {
        let mut after = board;
        after.apply(next);
        (next, after)
    })
}

/// The board's lexicographic rank among all permutations.
fn rank(board: &Board) -> usize {
    let numbers: &[u8; 9] = board.numbers().try_into().expect("the board is a 3×3");
    let later_and_lower = |cell: usize| numbers[cell + 1..].iter().filter(|&&later| later < numbers[cell]).count();
    (0..9).fold(0, |rank, cell| rank * (9 - cell) + later_and_lower(cell))
}

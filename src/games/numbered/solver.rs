//! Chooses a board's solver. A 3×3 gets the fewest moves, by bidirectional breadth-first search.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Board, Kind};
use crate::games::{Effort, Move, fifteen, torus};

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

/// Takes a solvable 3×3. Every move can be taken back by one, so the search from the goal uses the same moves.
fn solve_exactly(board: Board) -> Vec<Move> {
    let mut searches = [board, Board::solved(board.variant())].map(BreadthFirst::new);
    let mut newest = 0;
    let meeting = loop {
        let other = &searches[1 - newest].parents;
        if let Some(&meeting) = searches[newest].frontier.iter().find(|&board| other.contains_key(board)) {
            break meeting;
        }
        newest = 1 - newest;
        searches[newest].add_layer();
        assert!(!searches[newest].frontier.is_empty(), "the board is solvable");
    };
    let mut path = searches[0].path_back(meeting);
    path.reverse();
    path.extend(&searches[1].path_back(meeting)[1..]);
    let step =
        |&[from, to]: &[Board; 2]| neighbours(from).find(|&(_, after)| after == to).expect("they are neighbours").0;
    path.array_windows().map(step).collect()
}

/// One half of the search.
struct BreadthFirst {
    /// Each board that was reached, and the one from which.
    parents: FxHashMap<Board, Option<Board>>,
    frontier: Vec<Board>,
}

impl BreadthFirst {
    fn new(start: Board) -> Self {
        Self { parents: FxHashMap::from_iter([(start, None)]), frontier: vec![start] }
    }

    fn add_layer(&mut self) {
        for parent in std::mem::take(&mut self.frontier) {
            for (_, board) in neighbours(parent) {
                if let Entry::Vacant(entry) = self.parents.entry(board) {
                    entry.insert(Some(parent));
                    self.frontier.push(board);
                }
            }
        }
    }

    /// The boards from one that was reached back to the start, both included.
    fn path_back(&self, board: Board) -> Vec<Board> {
        std::iter::successors(Some(board), |board| self.parents[board]).collect()
    }
}

fn neighbours(board: Board) -> impl Iterator<Item = (Move, Board)> {
    board.moves().into_iter().map(move |next| {
        let mut after = board;
        after.apply(next);
        (next, after)
    })
}

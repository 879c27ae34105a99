//! The tiles that can be read in a picture that gives no whole board, and the moves that they allow.

use crate::games::fifteen::GAP;
use crate::games::{Minigame, Move};
use crate::vision::{Grid, Outline};

/// A value for each tile that is at rest and clear, and `None` for the others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct KnownTiles(pub(crate) Vec<Option<u8>>);

impl KnownTiles {
    pub(crate) fn unknown(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&tile| self.0[tile].is_none())
    }

    /// A move that touches only clear tiles, and is likely to change what cannot be read.
    ///
    /// `likely` tells the Torus from the 15-Puzzle where the tiles do not. Each `turn` aims at the next unknown tile,
    /// since any of them may be the 15-Puzzle's gap.
    pub(crate) fn nudge(&self, grid: &Grid, likely: Minigame, turn: usize, random: &mut fastrand::Rng) -> Option<Move> {
        let cells = self.0.len();
        let (side, gap) = (cells.isqrt(), self.0.iter().position(|&value| value == Some(GAP)));
        let is_torus = self.0.contains(&Some(cells as u8)) || gap.is_none() && likely == Minigame::Torus;
        let are_in_line =
            |one: usize, other: usize| one != other && (one / side == other / side || one % side == other % side);
        let clear: Vec<usize> = (0..cells).filter(|&tile| self.0[tile].is_some()).collect();
        let unknown: Vec<usize> = self.unknown().collect();
        // If every tile is read but the board makes no sense, any of them may be the misread one.
        let suspect = if unknown.is_empty() { random.choice(0..cells)? } else { unknown[turn % unknown.len()] };

        let choices: Vec<Move> = if grid.outline == Outline::Round {
            let neighbours = grid.shape.neighbours().swap_remove(suspect);
            clear.into_iter().filter(|tile| neighbours.contains(tile)).map(Move::tap).collect()
        } else if is_torus {
            let in_line: Vec<usize> = clear.into_iter().filter(|&tile| are_in_line(tile, suspect)).collect();
            let drags = in_line.iter().flat_map(|&from| in_line.iter().map(move |&to| Move { from, to }));
            drags.filter(|drag| are_in_line(drag.from, drag.to)).collect()
        } else {
            // With no gap in view, the gap is what cannot be read.
            clear.into_iter().filter(|&tile| are_in_line(tile, gap.unwrap_or(suspect))).map(Move::tap).collect()
        };
        random.choice(choices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Minigames, Puzzle};
    use crate::practice::{Painter, Style, View};

    #[test]
    fn a_nudge_changes_the_board_and_keeps_off_the_hidden_tile() {
        let random = &mut fastrand::Rng::with_seed(1);
        for puzzle in Puzzle::all() {
            let board = puzzle.scrambled(random);
            let frame = Painter::new(Style::default()).draw(&View::of(&board));
            let grid = Minigames::default().locate(&frame).unwrap().grid;
            for hidden in 0..board.values().len() {
                let mut known = KnownTiles(board.values().iter().copied().map(Some).collect());
                known.0[hidden] = None;
                let nudge = known.nudge(&grid, puzzle.minigame(), 0, random).unwrap();
                assert!(nudge.from != hidden && nudge.to != hidden, "{puzzle}: {nudge:?}");
                assert_ne!(board.after(&[nudge]), board, "{puzzle}: {nudge:?} with {hidden} hidden");
            }
        }
    }

    #[test]
    fn of_two_turns_one_moves_a_hidden_gap_whatever_else_is_hidden() {
        let random = &mut fastrand::Rng::with_seed(1);
        for puzzle in Puzzle::all().filter(|puzzle| puzzle.minigame() == Minigame::Fifteen) {
            let board = puzzle.scrambled(random);
            let frame = Painter::new(Style::default()).draw(&View::of(&board));
            let grid = Minigames::default().locate(&frame).unwrap().grid;
            for hidden in 0..board.values().len() {
                let mut known =
                    KnownTiles(board.values().iter().map(|&value| (value != GAP).then_some(value)).collect());
                known.0[hidden] = None;
                let nudges = [0, 1].map(|turn| known.nudge(&grid, Minigame::Fifteen, turn, random).unwrap());
                assert!(nudges.iter().any(|&nudge| board.after(&[nudge]) != board), "{puzzle}: {hidden} hidden");
            }
        }
    }
}

//! Solves the larger boards: a solved block grows a line at a time, and then the last row and column are put in order.
//!
//! Each step is exact, but its shortest ways may leave the next step a long one. So many positions are carried along.

use std::sync::LazyLock;

use super::growth::Growth;
use super::last_lines::LastLines;
use super::shift::{self, Block, Places, Shift};
use crate::games::{Effort, Move};

/// The block's rows and columns after each step. No step brings home more tiles than a small table can hold.
const BLOCKS: [(usize, usize); 7] = [(1, 3), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)];

static TABLES: [LazyLock<Tables>; 2] = [LazyLock::new(|| Tables::new(5)), LazyLock::new(|| Tables::new(6))];

struct Tables {
    growths: Vec<Growth>,
    last_lines: LastLines,
}

impl Tables {
    fn new(side: usize) -> Self {
        let blocks = BLOCKS.into_iter().map(|(rows, columns)| Block { rows, columns });
        let blocks: Vec<Block> = [Block::NONE].into_iter().chain(blocks.filter(|block| block.columns < side)).collect();
        let growths = blocks.array_windows().map(|&[old, new]| Growth::new(side, old, new)).collect();
        Self { growths, last_lines: LastLines::new(side) }
    }
}

/// A position on the way, and the shifts that led to it.
pub(super) struct Candidate {
    pub(super) places: Places,
    pub(super) shifts: Vec<Shift>,
    pub(super) outlook: Outlook,
}

/// A way to look at the board. A torus has no edge, so any cell will do as the block's corner, and rows as columns.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    corner: usize,
    is_transposed: bool,
}

impl Outlook {
    /// What a cell of the board is called in it.
    fn cell(self, side: usize, cell: usize) -> usize {
        let row = (cell / side + side - self.corner / side) % side;
        let column = (cell % side + side - self.corner % side) % side;
        if self.is_transposed { column * side + row } else { row * side + column }
    }

    fn on_board(self, side: usize, shift: Shift) -> Shift {
        let is_row = shift.is_row != self.is_transposed;
        let first_line = if is_row { self.corner / side } else { self.corner % side };
        Shift { is_row, line: (shift.line + first_line as u8) % side as u8, ..shift }
    }

    fn start(self, side: usize, numbers: &[u8]) -> Candidate {
        let mut places: Places = std::array::from_fn(|cell| cell as u8);
        for (cell, &number) in numbers.iter().enumerate() {
            places[self.cell(side, usize::from(number - 1))] = self.cell(side, cell) as u8;
        }
        Candidate { places, shifts: Vec::new(), outlook: self }
    }
}

/// Solves a solvable 5×5 or 6×6, in few drags but seldom the fewest.
pub(in crate::games) fn solve(side: usize, numbers: &[u8], effort: Effort) -> Vec<Move> {
    let carried = match effort {
        Effort::Least => 200,
        Effort::Middling => 1500,
        Effort::Most => 5000,
    };
    let tables = &*TABLES[side - 5];
    let outlooks =
        (0..side * side).flat_map(|corner| [false, true].map(|is_transposed| Outlook { corner, is_transposed }));
    let starts: Vec<Candidate> = outlooks.map(|outlook| outlook.start(side, numbers)).collect();
    let candidates = tables.growths.iter().fold(starts, |candidates, growth| growth.advance(&candidates, carried));
    let Candidate { shifts, outlook, .. } = tables.last_lines.finish(candidates);

    let mut plan = Vec::new();
    shifts.into_iter().for_each(|shift| shift::add_to_plan(&mut plan, side, outlook.on_board(side, shift)));
    plan.into_iter().map(|shift| shift.drag(side)).collect()
}

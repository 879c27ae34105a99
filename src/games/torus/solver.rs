//! Solves the larger boards: a solved block grows a line at a time, and then the last row and column are put in order.
//!
//! Each stage is solved optimally, but its shortest path may leave the next stage a long one. So many positions are
//! kept from stage to stage, as in a beam search.

use std::sync::LazyLock;

use super::candidate::{Candidate, Outlook};
use super::growth::Growth;
use super::last_lines::LastLines;
use super::shift::{self, Block};
use crate::games::{Effort, Move};

/// The block's rows and columns after each stage. Each stage adds few enough tiles for its distance table to be small.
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

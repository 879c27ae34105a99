//! Solves the larger boards: a solved block grows a line at a time, and then the last row and column are put in order.
//!
//! Each stage is solved optimally, but its shortest path may leave the next stage a long one. The solver therefore
//! keeps many positions from stage to stage, as in a beam search.

use std::sync::LazyLock;

use super::last_lines::LastLines;
use super::node::{Node, Symmetry};
use super::shift::{self, SolvedBlock};
use super::stage::Stage;
use crate::games::{Effort, Move};

/// The block's rows and columns after each stage. Each stage adds few enough tiles for its distance table to be small.
const BLOCKS: [(usize, usize); 7] = [(1, 3), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5)];

static TABLES: [LazyLock<StageTables>; 2] =
    [LazyLock::new(|| StageTables::new(5)), LazyLock::new(|| StageTables::new(6))];

struct StageTables {
    stages: Vec<Stage>,
    last_lines: LastLines,
}

impl StageTables {
    fn new(side: usize) -> Self {
        let blocks = BLOCKS.into_iter().map(|(rows, columns)| SolvedBlock { rows, columns });
        let blocks: Vec<SolvedBlock> =
            [SolvedBlock::NONE].into_iter().chain(blocks.filter(|block| block.columns < side)).collect();
        let stages = blocks.array_windows().map(|&[old, new]| Stage::new(side, old, new)).collect();
        Self { stages, last_lines: LastLines::new(side) }
    }
}

/// Solves a solvable 5×5 or 6×6, in few drags but seldom the fewest.
pub(in crate::games) fn solve(side: usize, numbers: &[u8], effort: Effort) -> Vec<Move> {
    let beam_width = match effort {
        Effort::Least => 200,
        Effort::Middling => 1500,
        Effort::Most => 5000,
    };
    let tables = &*TABLES[side - 5];
    let symmetries =
        (0..side * side).flat_map(|corner| [false, true].map(|is_transposed| Symmetry { corner, is_transposed }));
    let starts: Vec<Node> = symmetries.map(|symmetry| symmetry.start(side, numbers)).collect();
    let nodes = tables.stages.iter().fold(starts, |nodes, stage| stage.advance(&nodes, beam_width));
    let Node { shifts, symmetry, .. } = tables.last_lines.finish(nodes);

    let mut plan = Vec::new();
    shifts.into_iter().for_each(|shift| shift::add_to_plan(&mut plan, side, symmetry.on_board(side, shift)));
    plan.into_iter().map(|shift| shift.drag(side)).collect()
}

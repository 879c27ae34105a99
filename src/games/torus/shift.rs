//! The solver's own form of a move.

use super::MOST_CELLS;
use crate::games::Move;

/// The cell of each tile. Tiles are named by their home cells.
pub(super) type TileCells = [u8; MOST_CELLS];

/// The solved rectangle at the top left. Its tiles are home, so none of its rows or columns may be shifted.
#[derive(Clone, Copy)]
pub(super) struct SolvedBlock {
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl SolvedBlock {
    pub(super) const NONE: Self = Self { rows: 0, columns: 0 };

    pub(super) fn contains(self, side: usize, cell: usize) -> bool {
        cell / side < self.rows && cell % side < self.columns
    }
}

/// A row goes right, or a column down, by 1 to `side - 1` steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shift {
    pub(super) is_row: bool,
    pub(super) line: u8,
    pub(super) steps: u8,
}

impl Shift {
    /// All shifts that do not disturb `block`.
    pub(super) fn outside(side: usize, block: SolvedBlock) -> Vec<Self> {
        let lines =
            (block.rows..side).map(|row| (true, row)).chain((block.columns..side).map(|column| (false, column)));
        lines
            .flat_map(|(is_row, line)| (1..side as u8).map(move |steps| Self { is_row, line: line as u8, steps }))
            .collect()
    }

    /// Where it takes the tile in each cell.
    pub(super) fn destinations(self, side: usize) -> TileCells {
        let (line, steps) = (usize::from(self.line), usize::from(self.steps));
        std::array::from_fn(|cell| match (cell / side, cell % side) {
            (row, _) if row >= side => cell as u8,
            (row, column) if self.is_row && row == line => (row * side + (column + steps) % side) as u8,
            (row, column) if !self.is_row && column == line => ((row + steps) % side * side + column) as u8,
            _ => cell as u8,
        })
    }

    /// Whether the search may try this shift after `earlier`. Parallel shifts commute, so they are tried only in
    /// ascending order of line.
    pub(super) fn may_follow(self, earlier: Self) -> bool {
        self.is_row != earlier.is_row || self.line > earlier.line
    }

    /// The drag that makes this shift. It goes the shorter way round, in the middle of its line, to keep well clear of
    /// the board's edge.
    pub(super) fn drag(self, side: usize) -> Move {
        let (line, steps) = (usize::from(self.line), usize::from(self.steps));
        let length = steps.min(side - steps);
        let near = (side - 1 - length) / 2;
        let cell = |place: usize| if self.is_row { line * side + place } else { place * side + line };
        let (first, last) = (cell(near), cell(near + length));
        if length == steps { Move { from: first, to: last } } else { Move { from: last, to: first } }
    }
}

/// Appends a shift to a plan. It is merged with an earlier shift of the same line if only parallel ones lie between.
pub(super) fn add_to_plan(plan: &mut Vec<Shift>, side: usize, shift: Shift) {
    let parallel_from = plan.iter().rposition(|earlier| earlier.is_row != shift.is_row).map_or(0, |index| index + 1);
    let same_line = (parallel_from..plan.len()).find(|&index| plan[index].line == shift.line);
    let steps = (shift.steps + same_line.map_or(0, |index| plan.remove(index).steps)) % side as u8;
    plan.extend((steps > 0).then_some(Shift { steps, ..shift }));
}

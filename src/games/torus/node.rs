//! The nodes of the solver's search, and the symmetries that it starts from.

use super::shift::{Shift, TileCells};

/// A partly solved position, and the shifts that led to it.
pub(super) struct Node {
    pub(super) places: TileCells,
    pub(super) shifts: Vec<Shift>,
    pub(super) symmetry: Symmetry,
}

/// A symmetry of the board: a translation, and perhaps a transposition. A torus has no edge, so any cell can be the
/// corner of the solved block, and rows can serve as columns.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    pub(super) corner: usize,
    pub(super) is_transposed: bool,
}

impl Symmetry {
    /// Maps a cell of the real board to its index under this symmetry.
    fn cell(self, side: usize, cell: usize) -> usize {
        let row = (cell / side + side - self.corner / side) % side;
        let column = (cell % side + side - self.corner % side) % side;
        if self.is_transposed { column * side + row } else { row * side + column }
    }

    pub(super) fn on_board(self, side: usize, shift: Shift) -> Shift {
        let is_row = shift.is_row != self.is_transposed;
        let first_line = if is_row { self.corner / side } else { self.corner % side };
        Shift { is_row, line: (shift.line + first_line as u8) % side as u8, ..shift }
    }

    pub(super) fn start(self, side: usize, numbers: &[u8]) -> Node {
        let mut places: TileCells = std::array::from_fn(|cell| cell as u8);
        for (cell, &number) in numbers.iter().enumerate() {
            places[self.cell(side, usize::from(number - 1))] = self.cell(side, cell) as u8;
        }
        Node { places, shifts: Vec::new(), symmetry: self }
    }
}

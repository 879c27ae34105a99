//! A move on any board, and what it does to tiles that slide.

use serde::{Deserialize, Serialize};

use crate::imaging::{Gesture, Pixel};

/// A finger goes down on one cell and comes up on another. Cells are counted in the board's tile order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Move {
    pub(crate) from: usize,
    pub(crate) to: usize,
}

impl Move {
    pub(crate) fn tap(cell: usize) -> Self {
        Self { from: cell, to: cell }
    }

    pub(crate) fn is_tap(self) -> bool {
        self.from == self.to
    }

    /// The gesture that makes this move, given the centres of the tiles.
    pub(crate) fn gesture(self, tiles: &[Pixel]) -> Gesture {
        let (from, to) = (tiles[self.from], tiles[self.to]);
        if self.is_tap() { Gesture::Tap(from) } else { Gesture::Drag { from, to } }
    }
}

/// A cyclic shift of a straight line of cells: their contents move along by `steps`, wrapping from the last to the
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slide {
    pub(super) first_cell: usize,
    pub(super) length: usize,
    /// With `down`, the line's direction from its first cell. One of the two is 0, and the other 1 or -1.
    pub(crate) right: isize,
    pub(crate) down: isize,
    pub(crate) steps: usize,
}

impl Slide {
    /// The line from one cell to another, both included, on a square board. `None` unless they share just one line.
    pub(super) fn between(side: usize, from: usize, to: usize) -> Option<Self> {
        let apart = |part: fn(usize, usize) -> usize| part(to, side) as isize - part(from, side) as isize;
        let (right, down) = (apart(|cell, side| cell % side), apart(|cell, side| cell / side));
        ((right == 0) != (down == 0)).then(|| Self {
            first_cell: from,
            length: (right + down).unsigned_abs() + 1,
            right: right.signum(),
            down: down.signum(),
            steps: 1,
        })
    }

    pub(crate) fn cells(self, side: usize) -> impl DoubleEndedIterator<Item = usize> + Clone {
        let stride = self.right + self.down * side as isize;
        (0..self.length as isize).map(move |step| self.first_cell.wrapping_add_signed(step * stride))
    }

    pub(super) fn apply(self, side: usize, numbers: &mut [u8]) {
        for _ in 0..self.steps {
            self.cells(side).skip(1).for_each(|cell| numbers.swap(self.first_cell, cell));
        }
    }
}

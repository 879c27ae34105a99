//! A position of either minigame, and what a move does to it.

use std::fmt;

use super::{Kind, Variant};
use crate::games::fifteen::{self, GAP};
use crate::games::torus::{self, MOST_CELLS};
use crate::games::{Move, Slide};

/// Each of a variant's numbers once, row by row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    variant: Variant,
    numbers: [u8; MOST_CELLS],
}

impl Board {
    /// `None` unless each of the variant's numbers is there once, with 0 for a gap.
    pub(crate) fn new(variant: Variant, numbers: &[u8]) -> Option<Self> {
        let mut board = Self::solved(variant);
        let is_whole = numbers.len() == variant.cell_count() && board.numbers().iter().all(|one| numbers.contains(one));
        is_whole.then(|| {
            board.numbers[..numbers.len()].copy_from_slice(numbers);
            board
        })
    }

    pub(crate) fn solved(variant: Variant) -> Self {
        let number = |cell: usize| if cell < variant.highest_number().into() { cell as u8 + 1 } else { GAP };
        Self { variant, numbers: std::array::from_fn(number) }
    }

    /// A uniformly random board among those that can be solved and are not yet.
    pub(crate) fn scrambled(variant: Variant, random: &mut fastrand::Rng) -> Self {
        let mut board = Self::solved(variant);
        while board.is_solved() || !board.is_solvable() {
            random.shuffle(&mut board.numbers[..variant.cell_count()]);
        }
        board
    }

    pub(crate) fn variant(&self) -> Variant {
        self.variant
    }

    pub(crate) fn numbers(&self) -> &[u8] {
        &self.numbers[..self.variant.cell_count()]
    }

    pub(crate) fn is_solved(&self) -> bool {
        *self == Self::solved(self.variant)
    }

    pub(crate) fn is_solvable(&self) -> bool {
        // Subtracting 1 wraps the gap's 0 round to the highest rank, since the gap belongs last.
        let ranks: Vec<u8> = self.numbers().iter().map(|number| number.wrapping_sub(1)).collect();
        let earlier_and_higher = |cell: usize| ranks[..cell].iter().filter(|&&rank| rank > ranks[cell]).count();
        let is_order_even = (0..ranks.len()).map(earlier_and_higher).sum::<usize>().is_multiple_of(2);
        match self.variant.kind {
            Kind::Fifteen => fifteen::is_solvable(self.variant.side, self.numbers(), is_order_even),
            Kind::Torus => torus::is_solvable(self.variant.side, is_order_even),
        }
    }

    /// What a move would do, if anything.
    pub(crate) fn slide(&self, next: Move) -> Option<Slide> {
        match self.variant.kind {
            Kind::Fifteen => fifteen::slide(self.variant.side, self.numbers(), next),
            Kind::Torus => torus::slide(self.variant.side, next),
        }
    }

    /// A move that the game would ignore does nothing.
    pub(crate) fn apply(&mut self, next: Move) {
        if let Some(slide) = self.slide(next) {
            slide.apply(self.variant.side, &mut self.numbers);
        }
    }

    /// The move that would take `next` back, if that does anything.
    pub(crate) fn undoing(&self, next: Move) -> Option<Move> {
        self.slide(next).map(|_| match self.variant.kind {
            Kind::Fifteen => Move::tap(fifteen::gap_in(self.numbers())),
            Kind::Torus => Move { from: next.to, to: next.from },
        })
    }

    /// Whether all the cells in which two boards differ lie in one row or in one column.
    pub(crate) fn differs_in_one_line_at_most(&self, other: &Self) -> bool {
        let side = self.variant.side;
        let differing = || (0..MOST_CELLS).filter(|&cell| self.numbers[cell] != other.numbers[cell]);
        let first = differing().next().unwrap_or(0);
        let is_one_row = differing().all(|cell| cell / side == first / side);
        self.variant == other.variant && (is_one_row || differing().all(|cell| cell % side == first % side))
    }

    /// One move for each board that can follow.
    pub(crate) fn moves(&self) -> Vec<Move> {
        match self.variant.kind {
            Kind::Fifteen => fifteen::moves(self.variant.side, self.numbers()),
            Kind::Torus => torus::moves(self.variant.side),
        }
    }
}

/// The numbers with 0 for the gap, and a slash between the rows.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |numbers: &[u8]| numbers.iter().map(u8::to_string).collect::<Vec<String>>().join(" ");
        formatter.write_str(&self.numbers().chunks(self.variant.side).map(row).collect::<Vec<String>>().join(" / "))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {self}", self.variant)
    }
}

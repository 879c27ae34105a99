//! The three difficulties of each of the two minigames, as data.

use std::fmt;

use crate::games::arrow::Difficulty;
use crate::games::{Checksum, Level, Minigame};
use crate::imaging::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Fifteen,
    Torus,
}

impl Kind {
    pub(crate) fn minigame(self) -> Minigame {
        match self {
            Self::Fifteen => Minigame::Fifteen,
            Self::Torus => Minigame::Torus,
        }
    }
}

/// One minigame at one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) kind: Kind,
    pub(crate) difficulty: Difficulty,
    pub(crate) side: usize,
    base_stars: u32,
    /// The mean length of a plan, from docs/figures.md.
    usual_moves: u8,
}

impl Variant {
    pub(crate) const ALL: [Self; 6] = [
        Self { kind: Kind::Fifteen, difficulty: Difficulty::Easy, side: 3, base_stars: 1, usual_moves: 17 },
        Self { kind: Kind::Fifteen, difficulty: Difficulty::Medium, side: 4, base_stars: 3, usual_moves: 34 },
        Self { kind: Kind::Fifteen, difficulty: Difficulty::Hard, side: 5, base_stars: 6, usual_moves: 62 },
        Self { kind: Kind::Torus, difficulty: Difficulty::Easy, side: 3, base_stars: 1, usual_moves: 6 },
        Self { kind: Kind::Torus, difficulty: Difficulty::Medium, side: 5, base_stars: 8, usual_moves: 25 },
        Self { kind: Kind::Torus, difficulty: Difficulty::Hard, side: 6, base_stars: 14, usual_moves: 41 },
    ];

    pub(crate) fn of(kind: Kind, side: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| (variant.kind, variant.side) == (kind, side))
    }

    pub(crate) fn cell_count(self) -> usize {
        self.side * self.side
    }

    pub(crate) fn highest_number(self) -> u8 {
        self.cell_count() as u8 - u8::from(self.kind == Kind::Fifteen)
    }

    pub(crate) fn shape(self) -> Shape {
        Shape::Square(self.side)
    }

    pub(crate) fn level(self) -> Level {
        Level {
            minigame: self.kind.minigame(),
            name: self.difficulty.name(),
            base_stars: self.base_stars,
            usual_moves: self.usual_moves.into(),
            // Every number has to show once.
            checksum: Checksum::Strong,
            plans_are_fewest: self.side == 3,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.kind.minigame(), self.difficulty)
    }
}

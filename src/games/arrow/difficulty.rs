//! The game's four difficulties, as data.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::games::{Checksum, Level, Minigame};
use crate::imaging::Shape;

/// A level of the Arrow Puzzle: a board's shape and the number of ways that an arrow can point.
///
/// The other two minigames use its names too, but its methods answer for the Arrow Puzzle alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// 3×3 tiles with 4 states.
    Easy,
    /// 4×4 tiles with 4 states.
    Medium,
    /// A hexagon of 37 tiles with 2 states.
    Hard,
    /// A hexagon of 37 tiles with 6 states.
    Expert,
}

struct Rules {
    name: &'static str,
    shape: Shape,
    states: u8,
    base_stars: u32,
}

impl Difficulty {
    /// Every difficulty, easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// Every shape that a board can have.
    pub(crate) const SHAPES: [Shape; 3] = [Self::Easy.shape(), Self::Medium.shape(), Self::Expert.shape()];

    const fn rules(self) -> Rules {
        let (name, shape, states, base_stars) = match self {
            Self::Easy => ("Easy", Shape::Square(3), 4, 1),
            Self::Medium => ("Medium", Shape::Square(4), 4, 8),
            Self::Hard => ("Hard", Shape::Hexagon(4), 2, 14),
            Self::Expert => ("Expert", Shape::Hexagon(4), 6, 25),
        };
        Rules { name, shape, states, base_stars }
    }

    /// How many ways an arrow can point: the modulus of the puzzle's arithmetic.
    pub fn states(self) -> u8 {
        self.rules().states
    }

    /// How many tiles the board has.
    pub fn tile_count(self) -> usize {
        self.shape().tile_count()
    }

    pub(crate) const fn shape(self) -> Shape {
        self.rules().shape
    }

    pub(crate) fn name(self) -> &'static str {
        self.rules().name
    }

    pub(crate) fn level(self) -> Level {
        let Rules { name, base_stars, .. } = self.rules();
        // Every square position is solvable, but only 1 Hard position in 16, and 1 Expert position in 3,888.
        let (usual_moves, checksum) = match self {
            Self::Easy => (13.5, Checksum::None),
            Self::Medium => (24.0, Checksum::None),
            Self::Hard => (13.2, Checksum::Weak),
            Self::Expert => (58.3, Checksum::Strong),
        };
        Level { minigame: Minigame::Arrow, name, base_stars, usual_moves, checksum, plans_are_fewest: true }
    }

    /// The shape of the boards that have this number of tiles.
    pub(super) fn shape_with(tiles: usize) -> Option<Shape> {
        Self::SHAPES.into_iter().find(|shape| shape.tile_count() == tiles)
    }

    /// The difficulties played on a shape, fewest states first.
    pub(crate) fn on(shape: Shape) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(move |difficulty| difficulty.shape() == shape)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.rules().name)
    }
}

impl FromStr for Difficulty {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::ALL
            .into_iter()
            .find(|difficulty| difficulty.rules().name.eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| "the difficulties are easy, medium, hard and expert".to_owned())
    }
}

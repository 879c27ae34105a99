//! A puzzle and a board of any of the three minigames.

use std::fmt;

use crate::games::arrow::{self, Difficulty};
use crate::games::numbered::{self, Variant};
use crate::games::{Effort, KnownTiles, Level, Minigame, Move};
use crate::imaging::Shape;

/// One minigame at one difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Puzzle {
    Arrow(Difficulty),
    Numbered(Variant),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum AnyBoard {
    Arrow(arrow::Board),
    Numbered(numbered::Board),
}

impl Puzzle {
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        Difficulty::ALL.map(Self::Arrow).into_iter().chain(Variant::ALL.map(Self::Numbered))
    }

    pub(crate) fn level(self) -> Level {
        match self {
            Self::Arrow(difficulty) => difficulty.level(),
            Self::Numbered(variant) => variant.level(),
        }
    }

    pub(crate) fn minigame(self) -> Minigame {
        self.level().minigame
    }

    pub(crate) fn difficulty(self) -> Difficulty {
        let (Self::Arrow(difficulty) | Self::Numbered(Variant { difficulty, .. })) = self;
        difficulty
    }

    /// What a player calls one of its moves.
    pub(crate) fn word_for_move(self) -> &'static str {
        if self.minigame() == Minigame::Torus { "drag" } else { "tap" }
    }

    /// Whether a plan of this length from the puzzle's solver is known to be optimal.
    pub(crate) fn is_fewest(self, moves: usize) -> bool {
        self.level().plans_are_fewest || moves <= 1
    }

    pub(crate) fn shape(self) -> Shape {
        match self {
            Self::Arrow(difficulty) => difficulty.shape(),
            Self::Numbered(variant) => variant.shape(),
        }
    }

    pub(crate) fn scrambled(self, random: &mut fastrand::Rng) -> AnyBoard {
        match self {
            Self::Arrow(difficulty) => arrow::Board::scrambled(difficulty, random).into(),
            Self::Numbered(variant) => numbered::Board::scrambled(variant, random).into(),
        }
    }
}

impl AnyBoard {
    pub(crate) fn puzzle(&self) -> Puzzle {
        match self {
            Self::Arrow(board) => Puzzle::Arrow(board.difficulty()),
            Self::Numbered(board) => Puzzle::Numbered(board.variant()),
        }
    }

    /// Each arrow's steps from up, or each cell's number.
    pub(crate) fn values(&self) -> &[u8] {
        match self {
            Self::Arrow(board) => board.values(),
            Self::Numbered(board) => board.numbers(),
        }
    }

    pub(crate) fn is_solved(&self) -> bool {
        match self {
            Self::Arrow(board) => board.is_solved(),
            Self::Numbered(board) => board.is_solved(),
        }
    }

    /// The moves that solve the board, or `None` if it cannot be solved.
    pub(crate) fn solve(&self, effort: Effort) -> Option<Vec<Move>> {
        match self {
            Self::Arrow(board) => Some(board.solve().ok()?.sequence().into_iter().map(Move::tap).collect()),
            Self::Numbered(board) => board.solve(effort),
        }
    }

    pub(crate) fn level(&self) -> Level {
        self.puzzle().level()
    }

    /// Whether its moves can be made in any order. If not, one lost move spoils all that follow.
    pub(crate) fn moves_commute(&self) -> bool {
        matches!(self, Self::Arrow(_))
    }

    /// The move that takes `next` back, on a board whose moves do not commute. `None` if `next` changes nothing.
    pub(crate) fn undoing(&self, next: Move) -> Option<Move> {
        if let Self::Numbered(board) = self { board.undoing(next) } else { None }
    }

    /// Whether a picture of this board could be of `position`, or of a move to it or from it that is under way.
    pub(crate) fn could_show(&self, position: &Self) -> bool {
        match (self, position) {
            // A line that slides by several cells looks at rest as it passes each one, so it may differ.
            (Self::Numbered(shown), Self::Numbered(position)) => shown.differs_in_one_line_at_most(position),
            _ => self == position,
        }
    }

    /// Whether the board agrees with every tile that could be read in a picture.
    pub(crate) fn agrees_with(&self, KnownTiles(shown): &KnownTiles) -> bool {
        shown.iter().zip(self.values()).all(|(shown, value)| shown.is_none_or(|shown| shown == *value))
    }

    /// Up to `count` random moves that each change the board, never solve it, and repeat no position.
    pub(crate) fn random_moves(self, count: usize, random: &mut fastrand::Rng) -> Vec<Move> {
        let (mut passed, mut moves) = (vec![self], Vec::new());
        for _ in 0..count {
            let board = passed[moves.len()];
            let mut choices = match board {
                Self::Arrow(_) => (0..board.values().len()).map(Move::tap).collect(),
                Self::Numbered(board) => board.moves(),
            };
            choices.retain(|&next| !board.after(&[next]).is_solved() && !passed.contains(&board.after(&[next])));
            let Some(next) = random.choice(choices) else { break };
            passed.push(board.after(&[next]));
            moves.push(next);
        }
        moves
    }

    pub(crate) fn after(mut self, moves: &[Move]) -> Self {
        moves.iter().for_each(|&next| self.apply(next));
        self
    }

    pub(crate) fn apply(&mut self, next: Move) {
        match self {
            Self::Arrow(board) if next.is_tap() => board.tap(next.from),
            Self::Arrow(_) => {}
            Self::Numbered(board) => board.apply(next),
        }
    }
}

impl From<Difficulty> for Puzzle {
    fn from(difficulty: Difficulty) -> Self {
        Self::Arrow(difficulty)
    }
}

impl From<Variant> for Puzzle {
    fn from(variant: Variant) -> Self {
        Self::Numbered(variant)
    }
}

impl From<arrow::Board> for AnyBoard {
    fn from(board: arrow::Board) -> Self {
        Self::Arrow(board)
    }
}

impl From<numbered::Board> for AnyBoard {
    fn from(board: numbered::Board) -> Self {
        Self::Numbered(board)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}, {}", self.minigame(), self.difficulty())
    }
}

impl fmt::Display for AnyBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(board) => board.fmt(formatter),
            Self::Numbered(board) => board.fmt(formatter),
        }
    }
}

impl fmt::Debug for AnyBoard {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Arrow(board) => board.fmt(formatter),
            Self::Numbered(board) => board.fmt(formatter),
        }
    }
}

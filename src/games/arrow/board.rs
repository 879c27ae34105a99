//! A position of the puzzle, and what a tap does to it.

use std::fmt;
use std::sync::LazyLock;

use super::{Difficulty, MOST_TILES};

/// For each difficulty and tile, the tiles that a tap on it turns, itself included.
static TURNED: LazyLock<[Vec<Vec<usize>>; 4]> = LazyLock::new(|| {
    Difficulty::ALL.map(|difficulty| {
        let mut turned = difficulty.shape().neighbours();
        turned.iter_mut().enumerate().for_each(|(tile, around)| around.push(tile));
        turned
    })
});

/// A position: each tile's clockwise steps from up.
///
/// Squares go row by row. A hexagon goes column by column from the left, each from the top.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    difficulty: Difficulty,
    values: [u8; MOST_TILES],
}

/// Values that do not make a board of the difficulty given.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} takes {tiles} values from 0 to {top}", tiles = .0.tile_count(), top = .0.states() - 1)]
pub struct InvalidBoard(Difficulty);

impl Board {
    /// Makes a board from one value a tile, with 0 as up.
    ///
    /// # Errors
    /// When the number of values, or one of them, does not fit the difficulty.
    pub fn new(difficulty: Difficulty, values: &[u8]) -> Result<Self, InvalidBoard> {
        if values.len() != difficulty.tile_count() || values.iter().any(|&value| value >= difficulty.states()) {
            return Err(InvalidBoard(difficulty));
        }
        let mut board = Self::solved(difficulty);
        board.values[..values.len()].copy_from_slice(values);
        Ok(board)
    }

    pub(crate) fn solved(difficulty: Difficulty) -> Self {
        Self { difficulty, values: [0; MOST_TILES] }
    }

    /// A uniformly random board among those that can be solved and are not yet.
    pub(crate) fn scrambled(difficulty: Difficulty, random: &mut fastrand::Rng) -> Self {
        let mut board = Self::solved(difficulty);
        while board.is_solved() {
            for tile in 0..difficulty.tile_count() {
                (0..random.u8(..difficulty.states())).for_each(|_| board.tap(tile));
            }
        }
        board
    }

    /// The board's difficulty.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// Each tile's value, with 0 as up.
    pub fn values(&self) -> &[u8] {
        &self.values[..self.difficulty.tile_count()]
    }

    /// Whether every arrow points up.
    pub fn is_solved(&self) -> bool {
        self.values == [0; MOST_TILES]
    }

    /// Turns a tile and those around it one step clockwise.
    ///
    /// # Panics
    /// When the board has no such tile.
    pub fn tap(&mut self, tile: usize) {
        let states = self.difficulty.states();
        for &turned in turned_by(self.difficulty, tile) {
            let next = self.values[turned] + 1;
            self.values[turned] = if next == states { 0 } else { next };
        }
    }

    /// The board as the game's numbers, for a player to check. The text adds "(1 is up)", so that it can be typed back
    /// in.
    pub(crate) fn as_shown(&self) -> String {
        format!("{} (1 is up)", self.digits(1))
    }

    fn digits(&self, up: u8) -> String {
        let mut digits = self.values.iter().map(|&value| char::from(b'0' + up + value));
        let lines = self.difficulty.shape().lines();
        let groups: Vec<String> = lines.into_iter().map(|length| digits.by_ref().take(length).collect()).collect();
        groups.join(" ")
    }

    /// A tile's value as an arrow character.
    pub(crate) fn arrow(&self, tile: usize) -> char {
        super::typed::arrow_at(u16::from(self.values[tile]) * 360 / u16::from(self.difficulty.states()))
    }
}

/// A row of the matrix A: the tiles that a tap on `tile` turns.
pub(super) fn turned_by(difficulty: Difficulty, tile: usize) -> &'static [usize] {
    &TURNED[difficulty as usize][tile]
}

/// The digits in tile order with 0 as up, a group for each row or column.
impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.digits(0))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {self}", self.difficulty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tap_turns_the_tile_and_its_neighbours() {
        let mut board = Board::new(Difficulty::Easy, &[3, 0, 0, 0, 1, 0, 0, 0, 2]).unwrap();
        board.tap(0);
        assert_eq!(board.to_string(), "010 120 002");
    }

    #[test]
    fn values_must_fit_the_difficulty() {
        assert!(Board::new(Difficulty::Easy, &[0; 8]).is_err());
        let error = Board::new(Difficulty::Hard, &[2; 37]).unwrap_err();
        assert_eq!(error.to_string(), "Hard takes 37 values from 0 to 1");
    }
}

//! Decides between Hard and Expert. Both are played on the same hexagon, and one picture or typed board can fit both.
//!
//! An Expert board that shows only up and down, or only 1 and 2, looks like Hard. The game almost never deals one, but
//! play can pass through one. So such a board is taken as Hard, unless the board in play was Expert.

use super::{Board, Difficulty};

/// The solvable boards that some tiles could mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidates {
    likeliest: Board,
    /// The same tiles as an Expert board, when the likeliest is Hard.
    as_expert: Option<Board>,
}

/// Converts values from the states of the difficulty `counted_in` to a board of `level`. `None` if they do not fit.
pub(super) fn recounted(values: &[u8], counted_in: Difficulty, are_arrows: bool, level: Difficulty) -> Option<Board> {
    // Hard's down arrow is three steps of Expert's, but its digit 2 is Expert's 2.
    let step = if are_arrows { counted_in.states() / level.states() } else { 1 };
    let values = values.iter().map(|value| value.is_multiple_of(step).then_some(value / step));
    Board::new(level, &values.collect::<Option<Vec<u8>>>()?).ok()
}

impl Candidates {
    /// Keeps the solvable ones among all interpretations of some tiles. `None` if there are none.
    pub(in crate::games) fn among(boards: impl IntoIterator<Item = Board>) -> Option<Self> {
        let solvable: Vec<Board> = boards.into_iter().filter(Board::is_solvable).collect();
        let likeliest = *solvable.iter().min_by_key(|board| board.difficulty().states())?;
        let as_expert = solvable.into_iter().rfind(|board| board.difficulty() != likeliest.difficulty());
        Some(Self { likeliest, as_expert })
    }

    /// The board to take when nothing else is known.
    pub(crate) fn likeliest(&self) -> Board {
        self.likeliest
    }

    /// Whether the likeliest board is Hard, but Expert would fit too.
    pub(crate) fn could_be_expert(&self) -> bool {
        self.as_expert.is_some()
    }

    /// The board to take while `in_play` is being played. `None` if none can be a later position of it.
    pub(crate) fn following(&self, in_play: &Board) -> Option<Board> {
        match (in_play.difficulty(), self.likeliest.difficulty()) {
            (Difficulty::Expert, Difficulty::Hard) => self.as_expert,
            // The board in play was Expert all along: it looked like Hard until the taps brought out a third value.
            (Difficulty::Hard, Difficulty::Expert) => Some(self.likeliest),
            (earlier, later) => (earlier == later).then_some(self.likeliest),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_taps_on_the_centre(difficulty: Difficulty, taps: usize) -> Board {
        let mut board = Board::solved(difficulty);
        (0..taps).for_each(|_| board.tap(18));
        board
    }

    #[test]
    fn a_board_that_fits_both_is_hard_unless_expert_is_in_play() {
        let (hard, expert) =
            (after_taps_on_the_centre(Difficulty::Hard, 1), after_taps_on_the_centre(Difficulty::Expert, 3));
        assert_eq!(recounted(expert.values(), Difficulty::Expert, true, Difficulty::Hard), Some(hard));
        assert_eq!(recounted(expert.values(), Difficulty::Expert, false, Difficulty::Hard), None);
        for order in [[hard, expert], [expert, hard]] {
            let both = Candidates::among(order).unwrap();
            assert_eq!((both.likeliest(), both.could_be_expert()), (hard, true));
            assert_eq!([hard, expert].map(|in_play| both.following(&in_play)), [Some(hard), Some(expert)]);
        }
    }

    #[test]
    fn only_hard_can_turn_out_to_be_another_difficulty() {
        for (earlier, later) in Difficulty::ALL.into_iter().flat_map(|a| Difficulty::ALL.map(|b| (a, b))) {
            let follows = Candidates::among([Board::solved(later)]).unwrap().following(&Board::solved(earlier));
            assert_eq!(
                follows.is_some(),
                earlier == later || (earlier, later) == (Difficulty::Hard, Difficulty::Expert)
            );
        }
    }
}

//! The pool rack: swap balls of different colours until the rack matches a goal.

mod longest;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub(crate) use longest::{MOST_BALLS, MOST_STATES};

pub(crate) const USUAL_GOAL: &str = "RYRRBYYRYRRYRYY";
const LETTERS: [char; 3] = ['R', 'Y', 'B'];

/// Two positions, the lower first.
pub(crate) type Swap = (usize, usize);

/// Each ball's colour, as an index into `LETTERS`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rack(Vec<u8>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RackError {
    #[error("the start has {} but the goal has {}; swaps cannot change that, so correct it or give a --target", describe(.0), describe(.1))]
    OtherBalls([usize; 3], [usize; 3]),
    #[error("--longest takes racks of up to {MOST_STATES} states and {MOST_BALLS} balls; use a smaller one")]
    TooLarge,
    #[error("no path through every state was found, so none can be called the longest")]
    Uncertain,
}

fn describe(counts: &[usize; 3]) -> String {
    format!("{} R, {} Y and {} B", counts[0], counts[1], counts[2])
}

fn counts(balls: impl IntoIterator<Item = u8>) -> [usize; 3] {
    let mut counts = [0; 3];
    balls.into_iter().for_each(|colour| counts[usize::from(colour)] += 1);
    counts
}

fn ordered(a: usize, b: usize) -> Swap {
    (a.min(b), a.max(b))
}

impl FromStr for Rack {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let colour = |letter: char| {
            let index = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter));
            index.map(|index| index as u8).ok_or_else(|| format!("{letter:?} is no ball; use R, Y and B"))
        };
        let balls: Vec<u8> =
            text.chars().filter(|letter| !letter.is_whitespace()).map(colour).collect::<Result<_, _>>()?;
        if balls.is_empty() {
            Err("the rack is empty; give its balls as R, Y and B".to_owned())
        } else {
            Ok(Self(balls))
        }
    }
}

impl Rack {
    fn check_against(&self, goal: &Self) -> Result<(), RackError> {
        let (own, wanted) = (counts(self.0.iter().copied()), counts(goal.0.iter().copied()));
        if own == wanted { Ok(()) } else { Err(RackError::OtherBalls(own, wanted)) }
    }

    /// The fewest swaps that reach the goal. Those that fix two balls at once come first. With three colours the
    /// remaining balls form cycles of three, which take two swaps each.
    pub(crate) fn fewest_swaps(&self, goal: &Self) -> Result<Vec<Swap>, RackError> {
        self.check_against(goal)?;
        // The positions that hold one colour and want another.
        let mut misplaced: [[Vec<usize>; 3]; 3] = Default::default();
        for (position, (&has, &wants)) in self.0.iter().zip(&goal.0).enumerate().rev() {
            misplaced[usize::from(has)][usize::from(wants)].push(position);
        }
        let mut swaps = Vec::new();
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            for _ in 0..misplaced[a][b].len().min(misplaced[b][a].len()) {
                swaps.extend(misplaced[a][b].pop().zip(misplaced[b][a].pop()).map(|(one, other)| ordered(one, other)));
            }
        }
        for (a, b, c) in [(0, 1, 2), (0, 2, 1)] {
            for ((&first, &second), &third) in misplaced[a][b].iter().zip(&misplaced[b][c]).zip(&misplaced[c][a]) {
                swaps.extend([ordered(first, second), ordered(second, third)]);
            }
        }
        Ok(swaps)
    }

    /// The most swaps that reach the goal and repeat no state.
    pub(crate) fn longest_swaps(&self, goal: &Self) -> Result<Vec<Swap>, RackError> {
        self.check_against(goal)?;
        longest::path(&self.0, &goal.0)
    }
}

//! A minigame's difficulties, and how hard to search for a plan.

use super::Minigame;

/// How hard to search for a short plan, where an optimal one would take too long. Each is a fixed amount of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effort {
    Least,
    Middling,
    Most,
}

/// One of a minigame's difficulties.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Level {
    pub(crate) minigame: Minigame,
    pub(crate) name: &'static str,
    /// The reward for a board, before the player's multipliers.
    pub(crate) base_stars: u32,
    /// The mean length of a new board's plan.
    pub(crate) usual_moves: f64,
    pub(crate) checksum: Checksum,
    /// Whether the solver's plans are always optimal.
    pub(crate) plans_are_fewest: bool,
}

/// How well the check that a board is solvable guards against a misread.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Checksum {
    None,
    /// A torn picture passes so rarely that recovering from it costs less than taking a second picture of every board.
    Weak,
    /// A misread almost never passes, so a second picture would add nothing.
    Strong,
}

//! What the latest taps of one button have led to. The button is Claim or a taught step.
//!
//! A crash may come just before a tap or just after it. So a screen shows that the tap has landed only if it is the one
//! that the tap usually leads to.

use std::collections::VecDeque;

/// Enough that crashes never outnumber the usual outcome, and few enough to follow a change of the game's setting.
const REMEMBERED: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    NewBoard,
    Step(u32),
}

#[derive(Default)]
pub(super) struct Outcomes {
    /// Newest first.
    latest: VecDeque<Outcome>,
}

impl Outcomes {
    pub(super) fn add(&mut self, outcome: Outcome) {
        self.latest.push_front(outcome);
        self.latest.truncate(REMEMBERED);
    }

    /// Whether it has come more often than any other. At first that is so of any.
    pub(super) fn is_usual(&self, outcome: Outcome) -> bool {
        let count = |wanted: Outcome| self.latest.iter().filter(|&&earlier| earlier == wanted).count();
        self.latest.iter().all(|&other| other == outcome || count(other) < count(outcome))
    }

    pub(super) fn are_known(&self) -> bool {
        !self.latest.is_empty()
    }

    pub(super) fn are_last_two_alike(&self) -> bool {
        self.latest.len() > 1 && self.latest[0] == self.latest[1]
    }
}

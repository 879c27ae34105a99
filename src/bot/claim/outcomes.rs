//! What the latest presses of Claim have led to: a new board in place, or a taught screen.
//!
//! A crash may come just before a press or just after it. So a taught screen shows that the stars were claimed only if it
//! is the one that Claim usually leads to.

use std::collections::VecDeque;

/// Enough that crashes never outnumber the usual outcome, and few enough to follow a change of the game's setting.
const REMEMBERED: usize = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::bot) enum ClaimOutcome {
    NewBoard,
    Step(u32),
}

#[derive(Default)]
pub(in crate::bot) struct ClaimOutcomes {
    /// Newest first.
    latest: VecDeque<ClaimOutcome>,
    has_restarted: bool,
    has_given_tip: bool,
}

impl ClaimOutcomes {
    pub(in crate::bot) fn add(&mut self, outcome: ClaimOutcome) {
        self.latest.push_front(outcome);
        self.latest.truncate(REMEMBERED);
        self.has_restarted |= outcome == ClaimOutcome::NewBoard;
    }

    /// Whether it has come more often than any other. At first that is so of any.
    pub(in crate::bot) fn is_usual(&self, outcome: ClaimOutcome) -> bool {
        let count = |wanted: ClaimOutcome| self.latest.iter().filter(|&&earlier| earlier == wanted).count();
        self.latest.iter().all(|&other| other == outcome || count(other) < count(outcome))
    }

    pub(in crate::bot) fn are_known(&self) -> bool {
        !self.latest.is_empty()
    }

    /// Whether a new board has ever followed Claim by itself, which shows that Restart on Claim is on.
    pub(in crate::bot) fn has_restarted(&self) -> bool {
        self.has_restarted
    }

    /// True once in a run, when two Claims in a row have led to the same menu.
    pub(in crate::bot) fn is_time_for_tip(&mut self) -> bool {
        let is_time = !self.has_given_tip && self.latest.len() > 1 && self.latest[0] == self.latest[1];
        self.has_given_tip |= is_time;
        is_time
    }
}

//! Finds the press and the gap that give the most boards a minute. What is said here of taps holds for drags too.
//!
//! The two are shortened in turn: `survey` tries shorter ones on a few taps of a board, and `search` checks the best of
//! those in whole runs. The pace slows for two reasons:
//!
//! - A slower one has been seen to lose significantly fewer taps, and would finish a board sooner. Loss that is the
//!   same at every pace therefore costs no speed. Where nothing is known of the slower ones, one is given a trial.
//! - Runs have long brought the board no nearer. Then comparing is no use, since every pace tried may fail alike, or
//!   every run may have been disturbed. So it starts over from a slower pace.

mod by_gesture;
mod ladder;
mod losses;
mod search;
mod survey;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use by_gesture::ByGesture;
pub(super) use by_gesture::Pacers;
pub(crate) use ladder::Pace;
use losses::BoardCost;
use search::Search;

use super::latency::LONG_WAIT;

/// Runs that fail for so long are failing by no chance, and not by a picture that is merely late.
const LONGEST_FAILING: Duration = LONG_WAIT.saturating_mul(2);
/// A firm press takes a thousandth of what a lost one can cost, so it pays unless fewer than one tap in so many is lost.
const TAPS_TO_PROVE: usize = 1000;
/// After so many boards, experiments only refine the pace.
const BOARDS_TO_COME_NEAR: u64 = 15;

/// How the pace is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pacing {
    /// The player's own gap between taps.
    Fixed { gap: Duration },
    /// Found in play, starting from the pace that an earlier run found, or else from a safe one.
    Adaptive { remembered: ByGesture<Option<Pace>> },
}

/// What came of a run of taps.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunOutcome {
    pub(super) sent: usize,
    /// `None` if a dialog, the player or the window got in the way, since then lost taps say nothing of the pace.
    pub(super) lost: Option<usize>,
    /// Whether the board is nearer to solved than it has ever been.
    pub(super) came_nearer: bool,
    pub(super) time: Duration,
}

pub(super) struct Pacer {
    fixed: Option<Pace>,
    search: Search,
    boards: u64,
    taps_per_board: f64,
    moves_commute: bool,
    /// Only a board's first undisturbed run has probes, so that a repair does not call for another.
    may_probe: bool,
    /// The time spent on runs since one last brought a board nearer.
    failing_for: Duration,
    taps_since_a_loss: usize,
    has_lost_a_claim: bool,
}

impl Pacer {
    fn fixed(gap: Duration) -> Self {
        Self { fixed: Some(Pace { press: gap.min(Pace::safe().press), gap }), ..Self::adaptive(None) }
    }

    fn adaptive(first: Option<Pace>) -> Self {
        Self {
            fixed: None,
            search: Search::starting_at(first.unwrap_or_else(Pace::safe)),
            boards: 0,
            taps_per_board: 0.0,
            moves_commute: true,
            may_probe: false,
            failing_for: Duration::ZERO,
            taps_since_a_loss: 0,
            has_lost_a_claim: false,
        }
    }

    fn pace(&self) -> Pace {
        self.fixed.unwrap_or_else(|| self.search.pace_in_use())
    }

    /// The pace of each tap of a run that is about to be made.
    pub(super) fn begin_run(&mut self, taps: usize) -> Vec<Pace> {
        self.fixed.map_or_else(|| self.search.begin_run(taps, self.may_probe), |fixed| vec![fixed; taps])
    }

    /// Whether the open run is at about the pace that play will keep to.
    pub(super) fn is_steady(&self) -> bool {
        self.fixed.is_some() || self.search.is_steady() || self.boards >= BOARDS_TO_COME_NEAR
    }

    /// A lost Claim can cost a minute, so its press is firm unless a long run of taps shows that none get lost.
    fn pace_for_claim(&mut self, is_repeat: bool) -> Pace {
        self.has_lost_a_claim |= is_repeat;
        let is_proved = !self.has_lost_a_claim && self.taps_since_a_loss >= TAPS_TO_PROVE;
        if is_proved { self.pace() } else { self.pace().firm() }
    }

    /// The pace worth starting from next time.
    fn found(&self) -> Option<Pace> {
        (self.fixed.is_none() && self.boards > 0 && self.search.is_useful()).then(|| self.search.settled())
    }

    pub(super) fn board_begins(&mut self, taps: usize, moves_commute: bool) {
        self.moves_commute = moves_commute;
        self.taps_per_board = taps as f64;
        self.may_probe = true;
    }

    pub(super) fn board_ends(&mut self) {
        self.boards += 1;
        self.search.board_ends();
    }

    /// Takes a run's outcome, and what a repair costs in waiting.
    pub(super) fn record(&mut self, run: RunOutcome, repair_time: Duration) {
        if let Some(lost) = run.lost {
            self.may_probe = false;
            let (pace, was_trying_faster) = (self.pace(), self.search.is_trying_faster());
            let cost = BoardCost {
                taps: self.taps_per_board,
                moves_commute: self.moves_commute,
                repair_seconds: repair_time.as_secs_f64(),
            };
            self.search.record(run.sent, lost, cost);
            // A faster pace has to prove itself anew, and its failure says nothing against this one.
            if lost > 0 && !was_trying_faster || self.pace().period() < pace.period() {
                self.taps_since_a_loss = 0;
            } else if lost == 0 {
                self.taps_since_a_loss += run.sent;
            }
        }
        self.failing_for = if run.came_nearer { Duration::ZERO } else { self.failing_for + run.time };
        if self.failing_for >= LONGEST_FAILING {
            self.search.start_over();
            self.failing_for = Duration::ZERO;
        }
    }
}

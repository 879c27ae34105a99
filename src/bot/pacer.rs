//! Finds the pace that gives the most boards a minute.
//!
//! The paces form a ladder. After each board the pacer steps down to a faster rung. It goes back up for two reasons:
//!
//! - A slower rung has been seen to lose significantly fewer taps, and would finish a board sooner. Loss that is the
//!   same on every rung therefore costs no speed. Where nothing is known of the slower rungs, one is given a trial.
//! - Runs have long brought the board no nearer. Then comparing is no use, since every rung tried may fail alike, or
//!   every run may have been disturbed. So it starts over from a slower rung.

mod ladder;
mod losses;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub(crate) use ladder::Pace;
use ladder::{RUNGS, SAFE_RUNG, TOP_RUNG};
use losses::{BoardCost, Losses, Tally};

use super::latency::LONG_WAIT;

/// Rungs stepped down at once while none has failed. From the safe rung, that reaches the bottom in six boards.
const LONGEST_STRIDE: usize = 8;
/// Boards before a failed rung is tried again. The wait doubles with each failure, up to the longest, since each costs
/// a repair.
const FIRST_HOLD: u32 = 12;
const LONGEST_HOLD: u32 = 768;
/// Boards between two trials of a slower rung, so that loss which no pace mends costs few slow boards.
const TRIAL_REST: u32 = 48;
/// Fewer taps than this, less than a long board's, are no evidence that a rung is sound.
const ENOUGH_TAPS: f64 = 40.0;
/// A rung that loses more than this share of its taps is not worth remembering.
const USELESS_LOSS: f64 = 0.5;
/// Runs that fail for so long are failing by no chance, and not by a picture that is merely late.
const LONGEST_FAILING: Duration = LONG_WAIT.saturating_mul(2);
/// Starting over goes up at least so many rungs, to about half as long again from tap to tap.
const START_OVER_STRIDE: usize = 4;
/// A firm press takes a thousandth of what a lost one can cost, so it pays unless fewer than one tap in so many is lost.
const TAPS_TO_PROVE: usize = 1000;

/// How the pace is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pacing {
    /// The player's own gap between taps.
    Fixed { gap: Duration },
    /// Found in play, starting from the time from tap to tap that an earlier run found, or else from a safe one.
    Adaptive { remembered: Option<Duration> },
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
    taps_per_board: f64,
    /// The time spent on runs since one last brought a board nearer.
    failing_for: Duration,
    taps_since_a_loss: usize,
    has_lost_a_claim: bool,
}

/// Where the pacer is on the ladder, and what it has learnt on the way.
struct Search {
    rung: usize,
    /// A slower rung that is in use for now, to see whether it loses fewer taps than `rung`.
    on_trial: Option<usize>,
    boards_until_next_trial: u32,
    losses: Losses,
    last_failed: Option<usize>,
    /// Boards left before it steps down again, and how many the next failure will cost.
    hold: u32,
    next_hold: u32,
}

impl Pacer {
    pub(super) fn new(pacing: Pacing) -> Self {
        let (fixed, rung) = match pacing {
            Pacing::Fixed { gap } => (Some(Pace { press: gap.min(Pace::safe().press), gap }), SAFE_RUNG),
            Pacing::Adaptive { remembered } => (None, remembered.and_then(ladder::rung_for).unwrap_or(SAFE_RUNG)),
        };
        let search = Search::starting_at(rung);
        Self {
            fixed,
            search,
            taps_per_board: 0.0,
            failing_for: Duration::ZERO,
            taps_since_a_loss: 0,
            has_lost_a_claim: false,
        }
    }

    pub(super) fn pace(&self) -> Pace {
        self.fixed.unwrap_or_else(|| Pace::at(self.search.rung_in_use()))
    }

    /// A lost Claim can cost a minute, so its press is firm unless a long run of taps shows that none get lost.
    pub(super) fn pace_for_claim(&mut self, is_repeat: bool) -> Pace {
        self.has_lost_a_claim |= is_repeat;
        let is_proved = !self.has_lost_a_claim && self.taps_since_a_loss >= TAPS_TO_PROVE;
        if is_proved { self.pace() } else { self.pace().firm() }
    }

    /// The time from tap to tap worth starting from next time: that of the fastest rung that was tried and kept.
    pub(super) fn found(&self) -> Option<Duration> {
        let Search { rung, losses, .. } = &self.search;
        let kept = (*rung..RUNGS).find(|&rung| losses.was_tried(rung))?;
        let is_useful = self.fixed.is_none() && losses.at(kept).loss() < USELESS_LOSS;
        is_useful.then(|| Duration::from_secs_f64(ladder::period(kept)))
    }

    pub(super) fn board_begins(&mut self, taps: usize) {
        self.taps_per_board = taps as f64;
    }

    pub(super) fn board_ends(&mut self) {
        self.search.board_ends();
    }

    /// Takes a run's outcome, and what a repair costs in waiting.
    pub(super) fn record(&mut self, run: RunOutcome, repair_time: Duration) {
        if let Some(lost) = run.lost {
            self.taps_since_a_loss = if lost == 0 { self.taps_since_a_loss + run.sent } else { 0 };
            let tally = Tally { sent: run.sent as f64, lost: lost.min(run.sent) as f64 };
            self.search
                .weigh(tally, BoardCost { taps: self.taps_per_board, repair_seconds: repair_time.as_secs_f64() });
        }
        self.failing_for = if run.came_nearer { Duration::ZERO } else { self.failing_for + run.time };
        if self.failing_for >= LONGEST_FAILING {
            self.search.start_over();
            self.failing_for = Duration::ZERO;
        }
    }
}

impl Search {
    fn starting_at(rung: usize) -> Self {
        Self {
            rung,
            on_trial: None,
            boards_until_next_trial: 0,
            losses: Losses::none(),
            last_failed: None,
            hold: 0,
            next_hold: FIRST_HOLD,
        }
    }

    fn rung_in_use(&self) -> usize {
        self.on_trial.unwrap_or(self.rung)
    }

    /// Adds a run to the evidence, and asks whether `rung` is still the one to be on.
    fn weigh(&mut self, run: Tally, cost: BoardCost) {
        self.losses.add(self.rung_in_use(), run);
        let is_beaten = self.is_beaten_by_a_slower_rung(cost);
        match self.on_trial {
            Some(slower) if is_beaten => {
                self.last_failed = Some(self.rung);
                self.rung = slower;
                self.on_trial = None;
            }
            Some(slower) => {
                let has_not_helped = run.loss() >= self.losses.at(self.rung).loss() / 2.0;
                if has_not_helped || self.losses.at(slower).sent >= ENOUGH_TAPS {
                    self.on_trial = None;
                }
            }
            None if is_beaten => self.back_off(),
            None if run.lost > 0.0 && self.boards_until_next_trial == 0 => self.begin_trial(cost),
            None => {}
        }
    }

    fn seconds_per_board(&self, cost: BoardCost) -> f64 {
        cost.seconds(self.rung, self.losses.at(self.rung).loss())
    }

    fn is_beaten_by_a_slower_rung(&self, cost: BoardCost) -> bool {
        let (own, own_seconds) = (self.losses.at(self.rung), self.seconds_per_board(cost));
        (self.rung + 1..RUNGS).any(|slower| {
            let theirs = self.losses.at_and_above(slower);
            theirs.sent >= 1.0 && own.is_worse_than(theirs) && cost.seconds(slower, theirs.loss()) < own_seconds
        })
    }

    /// Tries the slowest rung that could still win, as the one most likely to lose nothing, unless it is known already.
    fn begin_trial(&mut self, cost: BoardCost) {
        let own_seconds = self.seconds_per_board(cost);
        let slowest = (self.rung + 1..RUNGS).take_while(|&slower| cost.seconds(slower, 0.0) < own_seconds).last();
        self.on_trial = slowest.filter(|&slower| self.losses.at_and_above(slower).sent < ENOUGH_TAPS);
        if self.on_trial.is_some() {
            self.boards_until_next_trial = TRIAL_REST;
        }
    }

    /// Leaves a rung that has failed, and stays above it for a while.
    fn back_off(&mut self) {
        if self.hold == 0 {
            self.hold = self.next_hold;
            self.next_hold = (2 * self.next_hold).min(LONGEST_HOLD);
        }
        self.last_failed = Some(self.rung);
        // Each failure costs a repair, so untried rungs are climbed two at a time.
        let step = if self.losses.was_tried(self.rung + 1) { 1 } else { 2 };
        self.rung = (self.rung + step).min(TOP_RUNG);
    }

    /// Drops the evidence, which failing runs have spoilt, and keeps only where they failed.
    fn start_over(&mut self) {
        let slower = (self.rung + START_OVER_STRIDE).clamp(SAFE_RUNG, TOP_RUNG);
        *self = Self { last_failed: Some(self.rung), ..Self::starting_at(slower) };
    }

    fn board_ends(&mut self) {
        self.losses.fade();
        self.hold = self.hold.saturating_sub(1);
        self.boards_until_next_trial = self.boards_until_next_trial.saturating_sub(1);
        if self.hold == 0 && self.on_trial.is_none() && self.rung > 0 && self.losses.was_tried(self.rung) {
            self.step_down();
        }
    }

    fn step_down(&mut self) {
        if self.last_failed.is_some_and(|failed| self.rung + 2 < failed) {
            // Rungs well below the one that failed work now, so the machine has changed.
            self.last_failed = None;
            self.next_hold = FIRST_HOLD;
        }
        // Halving the way to a rung that has failed never strides past it, which would cost a climb back.
        let stride = self.last_failed.map_or(LONGEST_STRIDE, |failed| self.rung.saturating_sub(failed) / 2);
        self.rung = self.rung.saturating_sub(stride.clamp(1, LONGEST_STRIDE));
        self.losses.clear(self.rung);
    }
}

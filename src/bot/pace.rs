//! Finds the pace that gives the most boards a minute.
//!
//! The paces form a ladder. The pacer steps down it after each board, and back up only when a slower rung has
//! been seen to lose significantly fewer taps and would finish a board sooner. Loss that is the same on every
//! rung therefore costs no speed.

use std::time::Duration;

use crate::device::Batching;

const RUNGS: usize = 62;
/// Rung 0 has no pauses. From rung 1, each takes this much longer from tap to tap than the one before.
const RUNG_RATIO: f64 = 1.118;
const FIRST_PERIOD: f64 = 0.0005;
/// About 55 ms from tap to tap, which window managers and emulators take.
const SAFE_RUNG: usize = 43;
const LONGEST_PRESS: Duration = Duration::from_millis(60);
/// Rungs stepped down at once until one has failed.
const FIRST_STRIDE: usize = 8;
/// Boards before a failed rung is tried again. The wait doubles with each failure.
const HOLDS: std::ops::RangeInclusive<u32> = 12..=768;
/// Boards between two tries of whether slowing down helps.
const TRIAL_REST: u32 = 48;
/// Each board, old evidence fades by this factor.
const FADE: f64 = 0.97;
/// Fewer taps than this are no evidence.
const ENOUGH_TAPS: f64 = 40.0;
/// Standard errors by which a loss has to exceed another.
const SIGNIFICANT: f64 = 2.2;

/// How fast to tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How long the finger stays down.
    pub(crate) press: Duration,
    /// The rest between lifting it and the next gesture.
    pub(crate) gap: Duration,
}

impl Pace {
    /// How many gestures a slow device has to make in each call, to come near this pace.
    pub(super) fn batch_size(self, Batching { most_at_once, call_time }: Batching) -> usize {
        (call_time.div_duration_f32(self.press + self.gap).ceil() as usize).clamp(1, most_at_once)
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    sent: f64,
    lost: f64,
}

impl Tally {
    fn plus(self, other: Self) -> Self {
        Self { sent: self.sent + other.sent, lost: self.lost + other.lost }
    }

    fn loss(self) -> f64 {
        self.lost / self.sent.max(f64::MIN_POSITIVE)
    }

    fn is_worse_than(self, other: Self) -> bool {
        let pooled = self.plus(other).loss();
        let variance = pooled * (1.0 - pooled) * (1.0 / self.sent + 1.0 / other.sent);
        self.loss() - other.loss() > SIGNIFICANT * variance.sqrt()
    }
}

pub(crate) struct Pacer {
    fixed: Option<Pace>,
    rung: usize,
    tallies: [Tally; RUNGS],
    /// The last rung that failed.
    failed: Option<usize>,
    hold: u32,
    next_hold: u32,
    /// The rung to return to unless a slower one, now on trial, proves better.
    trial_from: Option<usize>,
    trial_rest: u32,
    taps_per_board: f64,
}

fn period(rung: usize) -> f64 {
    if rung == 0 { 0.0 } else { FIRST_PERIOD * RUNG_RATIO.powi(rung as i32 - 1) }
}

fn pace_at(rung: usize) -> Pace {
    let period = Duration::from_secs_f64(period(rung));
    let press = (period / 2).min(LONGEST_PRESS);
    Pace { press, gap: period - press }
}

impl Pacer {
    /// Starts from the time from tap to tap that an earlier run found, or else from a safe one.
    pub(crate) fn adaptive(remembered: Option<Duration>) -> Self {
        let reaches = |start: Duration| (0..RUNGS).find(|&rung| period(rung) >= 0.99 * start.as_secs_f64());
        Self {
            fixed: None,
            rung: remembered.and_then(reaches).unwrap_or(SAFE_RUNG),
            tallies: [Tally::default(); RUNGS],
            failed: None,
            hold: 0,
            next_hold: *HOLDS.start(),
            trial_from: None,
            trial_rest: 0,
            taps_per_board: 0.0,
        }
    }

    pub(crate) fn fixed(gap: Duration) -> Self {
        Self { fixed: Some(Pace { press: gap.min(Self::safe().press), gap }), ..Self::adaptive(None) }
    }

    pub(super) fn safe() -> Pace {
        pace_at(SAFE_RUNG)
    }

    pub(crate) fn pace(&self) -> Pace {
        self.fixed.unwrap_or_else(|| pace_at(self.rung))
    }

    /// The time from tap to tap worth starting from next time: the fastest rung that has been tried and kept.
    pub(crate) fn found(&self) -> Option<Duration> {
        let tried = (self.trial_from.unwrap_or(self.rung)..RUNGS).find(|&rung| self.tallies[rung].sent > 0.0)?;
        let is_useful = self.fixed.is_none() && self.tallies[tried].loss() < 0.5;
        is_useful.then(|| Duration::from_secs_f64(period(tried)))
    }

    /// Starts afresh, for another way of tapping.
    pub(super) fn forget(&mut self) {
        *self = Self { fixed: self.fixed, ..Self::adaptive(None) };
    }

    /// Starts afresh from a slower rung, for when every rung tried fails alike and so none looks better.
    pub(super) fn retreat(&mut self) {
        let rung = (self.rung + FIRST_STRIDE / 2).clamp(SAFE_RUNG, RUNGS - 1);
        *self = Self { fixed: self.fixed, rung, taps_per_board: self.taps_per_board, ..Self::adaptive(None) };
    }

    pub(super) fn board_begins(&mut self, taps: usize) {
        self.taps_per_board = taps as f64;
    }

    /// Takes an undisturbed run: the taps sent, how many of them went missing, and what a repair costs in waiting.
    pub(super) fn record(&mut self, sent: usize, lost: usize, repair_time: Duration) {
        let run = Tally { sent: sent as f64, lost: lost.min(sent) as f64 };
        self.tallies[self.rung] = self.tallies[self.rung].plus(run);
        let cost = |rung: usize, loss: f64| self.seconds_per_board(rung, loss, repair_time.as_secs_f64());
        let judged = self.trial_from.unwrap_or(self.rung);
        let (tally, current_cost) = (self.tallies[judged], cost(judged, self.tallies[judged].loss()));
        let is_better = |slower: usize| {
            let pool = self.pool(slower);
            pool.sent >= 1.0 && tally.is_worse_than(pool) && cost(slower, pool.loss()) < current_cost
        };
        if (judged + 1..RUNGS).any(is_better) {
            // After a trial, the way down is found again from the rung that worked.
            self.back_off(judged);
        } else if let Some(origin) = self.trial_from {
            if self.tallies[self.rung].sent >= ENOUGH_TAPS || run.loss() >= tally.loss() / 2.0 {
                (self.rung, self.trial_from) = (origin, None);
            }
        } else if run.lost > 0.0 && self.trial_rest == 0 {
            // The slowest rung that could still win is the one most likely to lose nothing.
            let slowest = (judged + 1..RUNGS).take_while(|&rung| cost(rung, 0.0) < current_cost).last();
            if let Some(rung) = slowest.filter(|&rung| self.pool(rung).sent < ENOUGH_TAPS) {
                (self.trial_from, self.rung, self.trial_rest) = (Some(judged), rung, TRIAL_REST);
            }
        }
    }

    fn back_off(&mut self, failed: usize) {
        if self.trial_from.take().is_some() {
            self.failed = None;
            return;
        }
        if self.hold == 0 {
            self.hold = self.next_hold;
            self.next_hold = (2 * self.next_hold).min(*HOLDS.end());
        }
        // Each failure costs a repair, so untried rungs are climbed two at a time.
        let step = if self.tallies[failed + 1].sent > 0.0 { 1 } else { 2 };
        (self.rung, self.failed) = ((failed + step).min(RUNGS - 1), Some(failed));
    }

    pub(super) fn board_ends(&mut self) {
        self.tallies.iter_mut().for_each(|tally| *tally = Tally { sent: tally.sent * FADE, lost: tally.lost * FADE });
        (self.hold, self.trial_rest) = (self.hold.saturating_sub(1), self.trial_rest.saturating_sub(1));
        let was_tried = self.tallies[self.rung].sent > 0.0;
        if self.hold > 0 || self.trial_from.is_some() || self.rung == 0 || !was_tried {
            return;
        }
        if self.failed.is_some_and(|failed| self.rung + 2 < failed) {
            // What failed before works now, so the machine has changed.
            (self.failed, self.next_hold) = (None, *HOLDS.start());
        }
        self.rung = self.rung.saturating_sub(if self.failed.is_some() { 1 } else { FIRST_STRIDE });
        self.tallies[self.rung] = Tally::default();
    }

    /// All that is known of a rung and the slower ones.
    fn pool(&self, rung: usize) -> Tally {
        self.tallies[rung..].iter().copied().fold(Tally::default(), Tally::plus)
    }

    /// Tapping, and a wait for each repair that the loss makes likely.
    fn seconds_per_board(&self, rung: usize, loss: f64, repair_time: f64) -> f64 {
        let (taps, loss) = (self.taps_per_board, loss.min(0.99));
        let repairs: f64 =
            (1..=200).map(|round| 1.0 - (-taps * loss.powi(round)).exp()).take_while(|&chance| chance > 1e-4).sum();
        taps * period(rung) / (1.0 - loss) + repairs * repair_time
    }
}

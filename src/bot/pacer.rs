//! Finds the fastest pace that the device takes.
//!
//! A pace is one number, the period from tap to tap, of which the press is half. The pacer keeps a good period and a bad
//! one. The last few taps of each board try the period halfway between, which then becomes the good or the bad one,
//! until the two are close. Now and then the bad one is tried again, in case the device has become quicker. When the good
//! one loses taps, the pacer backs off. If a far slower period loses as many, the loss is random, and it speeds up again.

#[cfg(test)]
mod tests;

use std::time::Duration;

/// The period to start from, which window managers and emulators take.
const SAFE_PERIOD: Duration = Duration::from_millis(55);
/// Beyond the 0.25 s that another bot is reported to need.
const LONGEST_PERIOD: Duration = Duration::from_millis(400);
/// Several frames of any emulator. A longer press gains nothing.
pub(super) const LONGEST_PRESS: Duration = Duration::from_millis(60);
/// Claim's press on a device that takes clicks of no length. One that samples the mouse each frame never gets that pace.
const SHORTEST_FIRM_PRESS: Duration = Duration::from_millis(8);
/// The search ends when the two periods differ by less than this share, and a millisecond.
const CLOSE_ENOUGH: f64 = 0.05;
/// The most taps of a board that try another period. Each that is lost has to be made again.
const TRIAL_TAPS: usize = 16;
/// The taps that it takes to judge a period.
const SAMPLE_TAPS: usize = 60;
/// The share of taps that any device is allowed to lose by chance.
const LEAST_CHANCE: f64 = 0.01;
/// A greater loss is never put down to chance.
const MOST_CHANCE: f64 = 0.4;
/// Boards until the bad period is tried again. The wait doubles with each trial that fails, since that costs a repair.
const RETRY_BOARDS: std::ops::RangeInclusive<u32> = 5..=640;

/// How fast to tap. The default has no pauses at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How long the finger stays down.
    pub(crate) press: Duration,
    /// The rest between lifting it and pressing again.
    pub(crate) gap: Duration,
}

impl Pace {
    pub(crate) fn safe() -> Self {
        Self::of(SAFE_PERIOD)
    }

    /// The pace of a single move that no device may lose for being too quick.
    pub(crate) fn sure() -> Self {
        Self::of(2 * LONGEST_PRESS)
    }

    fn of(period: Duration) -> Self {
        let press = (period / 2).min(LONGEST_PRESS);
        Self { press, gap: period - press }
    }

    pub(crate) fn period(self) -> Duration {
        self.press.saturating_add(self.gap)
    }

    /// The pace for a Claim whose loss would cost only seconds: half as long a press again as taps need.
    pub(super) fn light(self) -> Self {
        Self { press: self.press * 3 / 2, ..self }
    }

    /// The pace for a Claim whose loss can cost the rest of the night: over three times the press that taps need.
    pub(super) fn firm(self) -> Self {
        Self { press: 3 * self.press + SHORTEST_FIRM_PRESS, ..self }
    }
}

/// A device may take quick taps and only slow drags, or the other way round, so each has its own pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ByGesture<T> {
    pub(crate) taps: T,
    pub(crate) drags: T,
}

/// How the pace is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pacing {
    /// The player's own gap between taps.
    Fixed { gap: Duration },
    /// Found in play, starting from the pace that an earlier run found, or else from a safe one.
    Adaptive { remembered: ByGesture<Option<Pace>> },
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) sent: usize,
    pub(super) lost: usize,
}

impl Tally {
    fn loss(self) -> f64 {
        self.lost as f64 / self.sent as f64
    }

    /// The taps lost beyond what chance explains, which is its mean and two standard deviations.
    fn excess(self, chance: f64) -> usize {
        let mean = chance * self.sent as f64;
        self.lost.saturating_sub((mean + 2.0 * mean.sqrt()) as usize)
    }
}

/// The period that the open batch tries from one of its taps on.
#[derive(Clone)]
struct Trial {
    period: Duration,
    from_tap: usize,
}

/// The period that began to lose taps, and its loss, until a slower one is found that does not.
#[derive(Clone, Copy)]
struct Retreat {
    from: Duration,
    loss: f64,
}

impl Retreat {
    fn far_slower(self) -> Duration {
        (2 * self.from).clamp(SAFE_PERIOD, LONGEST_PERIOD)
    }
}

#[derive(Clone)]
pub(super) struct Pacer {
    fixed: Option<Pace>,
    good: Duration,
    bad: Option<Duration>,
    trial: Option<Trial>,
    /// The taps at the good period since it was last judged.
    sample: Tally,
    /// The share of taps that is lost at any pace.
    chance: f64,
    retreat: Option<Retreat>,
    /// The good period from before most taps were lost. It gets the next trial, since such trouble often passes.
    before_heavy_loss: Option<Duration>,
    boards_until_retry: u32,
    retry_every: u32,
    /// A bad period that has passed a later trial. If it fails in play again, that trial was only lucky.
    forgiven: Option<Duration>,
    has_finished_a_board: bool,
}

impl Pacer {
    pub(super) fn for_each_gesture(pacing: Pacing) -> ByGesture<Self> {
        let [taps, drags] = match pacing {
            Pacing::Fixed { gap } => [Self::fixed(gap), Self::fixed(gap)],
            Pacing::Adaptive { remembered } => [remembered.taps, remembered.drags].map(Self::starting_at),
        };
        ByGesture { taps, drags }
    }

    fn fixed(gap: Duration) -> Self {
        Self { fixed: Some(Pace { press: gap.min(Pace::safe().press), gap }), ..Self::starting_at(None) }
    }

    fn starting_at(remembered: Option<Pace>) -> Self {
        let remembered = remembered.map(|pace| pace.period().min(LONGEST_PERIOD));
        Self {
            fixed: None,
            good: remembered.unwrap_or(SAFE_PERIOD),
            bad: remembered.map(|period| period.mul_f64(1.0 - 2.0 * CLOSE_ENOUGH)),
            trial: None,
            sample: Tally::default(),
            chance: LEAST_CHANCE,
            retreat: None,
            before_heavy_loss: None,
            boards_until_retry: *RETRY_BOARDS.start(),
            retry_every: *RETRY_BOARDS.start(),
            forgiven: None,
            has_finished_a_board: false,
        }
    }

    pub(super) fn pace(&self) -> Pace {
        self.fixed.unwrap_or(Pace::of(self.good))
    }

    /// The pace worth starting from next time.
    pub(super) fn found(&self) -> Option<Pace> {
        (self.fixed.is_none() && self.has_finished_a_board)
            .then(|| Pace::of(self.before_heavy_loss.unwrap_or(self.good)))
    }

    /// Whether the open batch is all at the pace that play will keep to.
    pub(super) fn is_steady(&self) -> bool {
        self.trial.is_none() && self.retreat.is_none()
    }

    /// The pace of each tap of a batch. Only a board's first batch has a trial, so that a repair does not call for another.
    pub(super) fn begin_batch(&mut self, taps: usize, is_first_of_board: bool) -> Vec<Pace> {
        let from_tap = taps - (taps / 2).min(TRIAL_TAPS);
        let period = self.period_to_try().filter(|_| is_first_of_board && from_tap < taps);
        self.trial = period.map(|period| Trial { period, from_tap });
        (0..taps).map(|tap| period.filter(|_| tap >= from_tap).map_or(self.pace(), Pace::of)).collect()
    }

    fn period_to_try(&self) -> Option<Duration> {
        if self.fixed.is_some() || self.good.is_zero() || self.retreat.is_some() {
            return None;
        }
        let is_close = |bad: Duration| self.good <= bad.mul_f64(1.0 + CLOSE_ENOUGH) + Duration::from_millis(1);
        self.before_heavy_loss.or(match self.bad {
            None => Some(Duration::ZERO),
            Some(bad) if !is_close(bad) => Some((self.good + bad) / 2),
            Some(bad) => (self.boards_until_retry == 0).then_some(bad),
        })
    }

    /// Takes the outcome of the open batch, if nothing but the pace can have lost its taps.
    pub(super) fn record(&mut self, batch: Tally) {
        match self.trial.take().filter(|trial| batch.sent > trial.from_tap) {
            _ if self.fixed.is_some() => {}
            Some(trial) if batch.excess(self.chance) <= batch.sent - trial.from_tap => {
                self.judge_trial(trial.period, batch)
            }
            _ => self.judge_good_period(batch),
        }
    }

    fn judge_trial(&mut self, period: Duration, batch: Tally) {
        self.before_heavy_loss = None;
        let has_failed = batch.excess(self.chance) > 0;
        if has_failed || self.bad == Some(period) {
            self.retry_every = (2 * self.retry_every).min(*RETRY_BOARDS.end());
            self.boards_until_retry = self.retry_every;
        }
        if has_failed {
            log::debug!("pace: a trial of {period:.1?} lost moves");
            self.bad = Some(period);
        } else {
            self.set_good(period, "a trial went well");
            self.forgiven = self.bad.take_if(|bad| *bad >= period);
        }
    }

    fn judge_good_period(&mut self, batch: Tally) {
        if batch.loss() > 0.5 && batch.excess(self.chance) > 3 {
            return self.on_heavy_loss(batch.lost >= batch.sent);
        }
        self.sample = Tally { sent: self.sample.sent + batch.sent, lost: self.sample.lost + batch.lost };
        let (loss, is_complete) = (self.sample.loss(), self.sample.sent >= SAMPLE_TAPS);
        let is_too_fast = Tally { sent: self.sample.sent.max(SAMPLE_TAPS), ..self.sample }.excess(self.chance) > 0;
        match self.retreat {
            None if is_too_fast => {
                self.retreat = Some(Retreat { from: self.good, loss });
                self.slow_down(self.good.mul_f64(1.0 + 3.0 * CLOSE_ENOUGH) + Duration::from_millis(1));
            }
            Some(retreat)
                if is_too_fast
                    && self.good >= retreat.far_slower()
                    && (retreat.loss / 2.0..MOST_CHANCE).contains(&loss) =>
            {
                self.chance = loss.min(retreat.loss);
                self.set_good(retreat.from, "moves are lost by chance at any pace");
                self.retreat = None;
                self.bad = None;
            }
            Some(retreat) if is_too_fast => self.slow_down(retreat.far_slower().max(self.good * 3 / 2)),
            _ if is_complete => {
                self.chance = self.chance.midpoint(loss).max(LEAST_CHANCE);
                self.retreat = None;
                self.sample = Tally::default();
            }
            _ => {}
        }
    }

    fn set_good(&mut self, period: Duration, reason: &str) {
        let (old, new) = (self.good, period.min(LONGEST_PERIOD));
        if new != old && self.fixed.is_none() {
            log::info!("pace: a move every {new:.1?}, from {old:.1?}, as {reason}");
        }
        self.good = new;
        self.sample = Tally::default();
    }

    fn slow_down(&mut self, period: Duration) {
        self.bad = Some(self.good);
        if self.forgiven != self.bad {
            self.retry_every = *RETRY_BOARDS.start();
        }
        self.boards_until_retry = self.retry_every;
        self.set_good(period, "too many moves were lost");
    }

    /// Takes a batch in which most taps were lost. If all were, only a longer press can help, and not a longer gap.
    fn on_heavy_loss(&mut self, were_all_lost: bool) {
        self.before_heavy_loss.get_or_insert(self.good);
        self.retreat = None;
        let longest = if were_all_lost { 2 * LONGEST_PRESS } else { LONGEST_PERIOD };
        self.set_good((2 * self.good).clamp(SAFE_PERIOD, longest).max(self.good), "most moves were lost");
    }

    /// Takes several batches that got nowhere. A loss that does that cannot be put up with, whatever its cause.
    pub(super) fn on_no_progress(&mut self, were_all_lost: bool) {
        self.chance = LEAST_CHANCE;
        self.on_heavy_loss(were_all_lost);
    }

    pub(super) fn board_ends(&mut self) {
        self.has_finished_a_board = true;
        self.boards_until_retry = self.boards_until_retry.saturating_sub(1);
    }
}

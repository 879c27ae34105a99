//! What has been seen of lost taps on each rung, and what such loss costs.

use super::ladder::{RUNGS, period};

/// Each board, old evidence fades by this factor. It halves in 23 boards, so the pacer follows a machine that changes.
const FADE: f64 = 0.97;
/// Standard errors by which one loss has to exceed another. Chance does that about once in seventy times.
const SIGNIFICANT: f64 = 2.2;
/// At a loss of 1 no board is ever finished, and every such pace would cost the same infinity.
const HIGHEST_LOSS: f64 = 0.99;
/// Repairs less likely than this add nothing to a board's time that could change a choice.
const NEGLIGIBLE_CHANCE: f64 = 1e-4;
const MOST_REPAIRS: i32 = 200;
/// Where moves do not commute, each lost one takes a repair. Until a picture shows it, more are made for about half this
/// long and one move, and those have to be taken back.
const SPOILT_SECONDS: f64 = 0.3;

/// Taps sent and taps lost. The counts fade, so they are not whole.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) sent: f64,
    pub(super) lost: f64,
}

impl Tally {
    pub(super) fn of(sent: usize, lost: usize) -> Self {
        Self { sent: sent as f64, lost: lost.min(sent) as f64 }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self { sent: self.sent + other.sent, lost: self.lost + other.lost }
    }

    /// The share of taps lost, or 0 of none.
    pub(super) fn loss(self) -> f64 {
        self.lost / self.sent.max(f64::MIN_POSITIVE)
    }

    /// The most that such loss usually takes of so many taps: the mean and one standard deviation.
    pub(super) fn most_lost_of(self, taps: f64) -> usize {
        let mean = self.loss() * taps;
        (mean + mean.sqrt()) as usize
    }

    /// Whether its loss is higher by more than chance explains: the usual z-test for two proportions.
    pub(super) fn is_worse_than(self, other: Self) -> bool {
        let pooled = self.plus(other).loss();
        let variance = pooled * (1.0 - pooled) * (1.0 / self.sent + 1.0 / other.sent);
        self.loss() - other.loss() > SIGNIFICANT * variance.sqrt()
    }
}

/// A tally for each rung.
pub(super) struct Losses([Tally; RUNGS]);

impl Losses {
    pub(super) fn none() -> Self {
        Self([Tally::default(); RUNGS])
    }

    pub(super) fn at(&self, rung: usize) -> Tally {
        self.0[rung]
    }

    /// All that is known of a rung and the slower ones, which are taken to lose no more than it does.
    pub(super) fn at_and_above(&self, rung: usize) -> Tally {
        self.0[rung..].iter().copied().fold(Tally::default(), Tally::plus)
    }

    pub(super) fn was_tried(&self, rung: usize) -> bool {
        self.0[rung].sent > 0.0
    }

    pub(super) fn add(&mut self, rung: usize, run: Tally) {
        self.0[rung] = self.0[rung].plus(run);
    }

    pub(super) fn clear(&mut self, rung: usize) {
        self.0[rung] = Tally::default();
    }

    pub(super) fn fade(&mut self) {
        self.0 = self.0.map(|tally| Tally { sent: tally.sent * FADE, lost: tally.lost * FADE });
    }
}

/// What a board costs, apart from the pace.
#[derive(Clone, Copy)]
pub(super) struct BoardCost {
    pub(super) taps: f64,
    pub(super) moves_commute: bool,
    /// The wait for the picture before each repair.
    pub(super) repair_seconds: f64,
}

impl BoardCost {
    /// The expected time for a board on a rung that loses a share of its taps.
    pub(super) fn seconds(self, rung: usize, loss: f64) -> f64 {
        let loss = loss.min(HIGHEST_LOSS);
        let tapping = self.taps * period(rung) / (1.0 - loss);
        if !self.moves_commute {
            return tapping
                + self.taps * loss / (1.0 - loss) * (self.repair_seconds + SPOILT_SECONDS + 2.0 * period(rung));
        }
        // The nth repair is needed if some tap is lost n times running. Such taps are rare, so Poisson's law holds.
        let chance_of_repair = |nth: i32| 1.0 - (-self.taps * loss.powi(nth)).exp();
        let repairs: f64 =
            (1..=MOST_REPAIRS).map(chance_of_repair).take_while(|&chance| chance > NEGLIGIBLE_CHANCE).sum();
        tapping + repairs * self.repair_seconds
    }
}

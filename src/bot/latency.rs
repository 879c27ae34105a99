//! How long the picture takes to show what a tap did.

use std::collections::VecDeque;
use std::time::Duration;

use super::timers::{GAME_REACTS, JITTER, LONG_LAG, UNKNOWN_LAG};

/// A few boards' worth of delays, so that one slow picture is soon forgotten.
const REMEMBERED: usize = 8;
/// Pictures that come within this are prompt. Their delays differ by chance, or by the game's animation.
const PROMPT: Duration = Duration::from_millis(250);
/// Delays that are more than this many times as long as the latest were freezes, or a lag that has passed.
const OUTDATED_RATIO: u32 = 4;

/// The latest delays seen. Until there is one, a long one is assumed.
#[derive(Default)]
pub(super) struct Latency(VecDeque<Duration>);

impl Latency {
    /// A delay beyond any believable lag was a freeze, and waiting as long again would be time lost.
    pub(super) fn record(&mut self, delay: Duration) {
        self.forget_longer_than(delay);
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(delay.min(UNKNOWN_LAG));
    }

    /// Takes a delay that the lag cannot exceed now. It is recorded only if nothing better is known.
    pub(super) fn record_bound(&mut self, bound: Duration) {
        self.forget_longer_than(bound);
        if !self.is_known() {
            self.record(bound);
        }
    }

    fn forget_longer_than(&mut self, delay: Duration) {
        self.0.retain(|&earlier| earlier <= PROMPT.max(OUTDATED_RATIO * delay));
    }

    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    fn lag(&self) -> Duration {
        self.0.iter().copied().max().unwrap_or(LONG_LAG * 4 / 5)
    }

    /// How long to wait for the expected picture before believing another.
    pub(super) fn patience(&self) -> Duration {
        patience_for(self.lag())
    }

    /// Whether a new board or screen that came so long after a tap came in the usual time.
    pub(super) fn is_prompt(&self, delay: Duration) -> bool {
        delay <= self.patience() + GAME_REACTS
    }

    /// How soon after a gesture a look is worth its cost. It errs early, so that a lag that has passed is seen at once.
    pub(super) fn first_look(&self) -> Duration {
        let shortest = self.0.iter().copied().min().unwrap_or_default();
        (shortest * 3 / 4).min(PROMPT)
    }
}

/// A lag, and a quarter to spare.
pub(super) fn patience_for(lag: Duration) -> Duration {
    lag * 5 / 4 + JITTER
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    #[test]
    fn a_long_lag_is_remembered_until_an_answer_is_prompt() {
        let lag_after = |delays: [u64; 3]| {
            let mut latency = Latency::default();
            delays.into_iter().for_each(|delay| latency.record(ms(delay)));
            latency.lag()
        };
        assert_eq!([[50, 9000, 8000], [50, 9000, 40], [900, 300, 250]].map(lag_after), [9000, 50, 900].map(ms));
        assert_eq!([[2000, 2000, 40], [200, 10, 10]].map(lag_after), [40, 200].map(ms));
    }
}

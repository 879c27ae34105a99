//! How long the picture takes to show what a tap did.

use std::collections::VecDeque;
use std::time::Duration;

use super::timers::{JITTER, LONG_LAG, UNKNOWN_LAG};

/// A few boards' worth of delays, so that one slow picture is soon forgotten.
const REMEMBERED: usize = 8;

/// The latest delays seen. Until there is one, a long one is assumed.
#[derive(Default)]
pub(super) struct Latency(VecDeque<Duration>);

impl Latency {
    /// A delay beyond any believable lag was a freeze, and waiting as long again would be time lost.
    pub(super) fn record(&mut self, delay: Duration) {
        self.forget_freezes(delay);
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(delay.min(UNKNOWN_LAG));
    }

    /// Takes a delay that the lag cannot exceed now. Far longer ones were freezes, or a lag that has passed.
    pub(super) fn forget_freezes(&mut self, delay: Duration) {
        self.0.retain(|&earlier| earlier <= LONG_LAG.max(4 * delay));
    }

    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn lag(&self) -> Duration {
        self.0.iter().copied().max().unwrap_or(LONG_LAG * 4 / 5)
    }

    /// How long to wait for the expected picture before believing another: the lag, and a quarter to spare.
    pub(super) fn patience(&self) -> Duration {
        self.lag() * 5 / 4 + JITTER
    }

    /// How soon after a gesture a look is worth its cost. It errs early, so that it can follow a lag that shrinks.
    pub(super) fn first_look(&self) -> Duration {
        self.0.iter().copied().min().filter(|&shortest| shortest <= LONG_LAG).unwrap_or_default() * 3 / 4
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    #[test]
    fn a_long_lag_is_remembered_and_a_freeze_is_not() {
        let lag_after = |delays: [u64; 3]| {
            let mut latency = Latency::default();
            delays.into_iter().for_each(|delay| latency.record(ms(delay)));
            latency.lag()
        };
        assert_eq!([[50, 9000, 8000], [50, 9000, 40], [900, 50, 40]].map(lag_after), [9000, 50, 900].map(ms));
    }
}

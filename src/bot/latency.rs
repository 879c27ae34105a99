//! How long the picture takes to show what a tap did.

use std::collections::VecDeque;
use std::time::Duration;

/// The lag that is reckoned with until one has been measured. Mirrors are reported to lag by seconds.
const ASSUMED_LAG: Duration = Duration::from_secs(2);
/// That lag, and time for tiles to come to rest.
pub(super) const LONG_WAIT: Duration = Duration::from_millis(2500);
/// The most that the picture may fall behind, by lag, a freeze or a hang, for the promises of docs/safety.md to hold.
pub(super) const LONGEST_STALL: Duration = Duration::from_secs(25);
/// Two frames of a display, for a picture that is late by chance.
const JITTER: Duration = Duration::from_millis(35);
/// A few boards' worth of delays, so that one slow picture is soon forgotten.
const REMEMBERED: usize = 8;

/// The latest delays seen. Until there is one, a long one is assumed.
#[derive(Default)]
pub(super) struct Latency(VecDeque<Duration>);

impl Latency {
    pub(super) fn record(&mut self, delay: Duration) {
        // A long delay that a far shorter one follows was a freeze, and not the lag.
        self.0.retain(|&earlier| earlier <= ASSUMED_LAG.max(4 * delay));
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(delay);
    }

    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn lag(&self) -> Duration {
        self.0.iter().max().map_or(ASSUMED_LAG, |&longest| longest.min(LONGEST_STALL))
    }

    /// How long to wait for the expected picture before believing another: the lag, and a quarter to spare.
    pub(super) fn patience(&self) -> Duration {
        self.lag() * 5 / 4 + JITTER
    }

    /// No look sooner than this is worth its cost. It errs early, so that it can follow a delay that shrinks.
    pub(super) fn first_look(&self) -> Duration {
        self.0.iter().min().map_or(Duration::ZERO, |&shortest| shortest.min(ASSUMED_LAG) * 3 / 4)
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

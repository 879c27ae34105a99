//! How long the picture takes to show what a tap did.

use std::collections::VecDeque;
use std::time::Duration;

/// The most that a picture is taken to run behind the game. Mirrors are reported to lag by seconds.
const LONGEST_LAG: Duration = Duration::from_secs(2);
/// That lag, and time for tiles to come to rest.
pub(super) const LONGEST_WAIT: Duration = Duration::from_millis(2500);
/// Two frames of a display, for a picture that is late by chance.
const JITTER: Duration = Duration::from_millis(35);
/// A few boards' worth of delays, so that one slow picture is soon forgotten.
const REMEMBERED: usize = 8;

/// The latest delays seen. Until there is one, the worst is assumed.
#[derive(Default)]
pub(super) struct Latency(VecDeque<Duration>);

impl Latency {
    pub(super) fn record(&mut self, delay: Duration) {
        if self.0.len() == REMEMBERED {
            self.0.pop_front();
        }
        self.0.push_back(delay);
    }

    pub(super) fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    pub(super) fn lag(&self) -> Duration {
        self.0.iter().max().map_or(LONGEST_LAG, |&longest| longest.min(LONGEST_LAG))
    }

    /// How long to wait for the expected picture before believing another: the lag, and a quarter to spare.
    pub(super) fn patience(&self) -> Duration {
        (self.lag() * 5 / 4 + JITTER).min(LONGEST_WAIT)
    }

    /// No look sooner than this is worth its cost. It errs early, so that it can follow a delay that shrinks.
    pub(super) fn first_look(&self) -> Duration {
        self.0.iter().min().map_or(Duration::ZERO, |&shortest| shortest.min(LONGEST_LAG) * 3 / 4)
    }
}

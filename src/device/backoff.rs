//! The one rule for trying again: each failure lengthens the wait, and a success resets it.

use std::time::Duration;

/// The factor by which a failure lengthens the wait. Doubling would be too much for tries that fail by chance.
const GROWTH: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Backoff {
    failures: i32,
}

impl Backoff {
    pub(crate) fn on_failure(&mut self) {
        self.failures = self.failures.saturating_add(1);
    }

    pub(crate) fn on_success(&mut self) {
        self.failures = 0;
    }

    /// Whether the latest try failed.
    pub(crate) fn is_failing(self) -> bool {
        self.failures > 0
    }

    /// The wait before the next try. It is `first` if nothing has failed.
    pub(crate) fn delay(self, first: Duration, longest: Duration) -> Duration {
        let seconds = first.as_secs_f64() * GROWTH.powi(self.failures);
        Duration::try_from_secs_f64(seconds).map_or(longest, |delay| delay.min(longest))
    }
}

#[test]
fn failures_lengthen_the_wait_up_to_a_limit_and_a_success_resets_it() {
    let mut backoff = Backoff::default();
    let seconds = |backoff: Backoff| backoff.delay(Duration::from_secs(4), Duration::from_secs(60)).as_secs();
    let mut waits = Vec::new();
    for _ in 0..5000 {
        waits.push(seconds(backoff));
        backoff.on_failure();
    }
    assert_eq!((&waits[..3], waits[4999]), (&[4, 6, 9][..], 60));
    backoff.on_success();
    assert_eq!(seconds(backoff), 4);
}

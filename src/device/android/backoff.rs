//! When to try again something that has failed: at once the first time, and then after ever longer rests.

use std::time::{Duration, Instant};

const FIRST_REST: Duration = Duration::from_secs(30);
const LONGEST_REST: Duration = Duration::from_secs(1800);

#[derive(Default)]
pub(super) struct Backoff {
    failures: u32,
    rests_until: Option<Instant>,
}

impl Backoff {
    /// Says whether the first rest begins now, which is when the player should be told.
    pub(super) fn note_failure(&mut self, now: Instant) -> bool {
        let rest = |doublings: u32| FIRST_REST.saturating_mul(2_u32.saturating_pow(doublings)).min(LONGEST_REST);
        self.rests_until = self.failures.checked_sub(1).map(|doublings| now + rest(doublings));
        self.failures += 1;
        self.failures == 2
    }

    pub(super) fn note_success(&mut self) {
        *self = Self::default();
    }

    pub(super) fn is_resting(&self, now: Instant) -> bool {
        self.rests_until.is_some_and(|until| now < until)
    }
}

#[test]
fn rests_double_up_to_half_an_hour_and_a_success_ends_them() {
    let (mut backoff, now) = (Backoff::default(), Instant::now());
    let mut fail = || (backoff.note_failure(now), backoff.rests_until.map(|until| (until - now).as_secs()));
    assert_eq!([fail(), fail(), fail()], [(false, None), (true, Some(30)), (false, Some(60))]);
    assert_eq!(std::iter::repeat_with(fail).nth(40), Some((false, Some(1800))));
    backoff.note_success();
    assert!(!backoff.is_resting(now));
}

//! How long a quick way of tapping or of getting pictures is left alone after it has failed.

use std::time::{Duration, Instant};

use crate::device::Backoff;

/// The first rest after a failure that is likely to come again. The player is told of a rest that is this long.
const LONG_REST: Duration = Duration::from_secs(30);
/// The first rest after one that may have been a passing trouble.
const SHORT_REST: Duration = Duration::from_secs(1);
const LONGEST_REST: Duration = Duration::from_secs(1800);

#[derive(Clone, Default)]
pub(super) struct Cooldown {
    backoff: Backoff,
    /// `None` if nothing has failed.
    rests_until: Option<Instant>,
    has_rested_long: bool,
}

impl Cooldown {
    /// Says whether the player should be told.
    pub(super) fn on_failure(&mut self, now: Instant) -> bool {
        self.rest(LONG_REST, now)
    }

    /// The same for a failure that the cable or the game may have caused.
    pub(super) fn on_doubtful_failure(&mut self, now: Instant) -> bool {
        self.rest(SHORT_REST, now)
    }

    /// The first failure gets no rest, so that one mishap costs nothing.
    fn rest(&mut self, first: Duration, now: Instant) -> bool {
        if self.rests_until.is_none() {
            self.rests_until = Some(now);
            return false;
        }
        let rest = self.backoff.delay(first, LONGEST_REST);
        self.backoff.on_failure();
        self.rests_until = Some(now + rest);
        let is_first_long_rest = rest >= LONG_REST && !self.has_rested_long;
        self.has_rested_long |= is_first_long_rest;
        is_first_long_rest
    }

    pub(super) fn on_success(&mut self) {
        *self = Self::default();
    }

    pub(super) fn is_resting(&self, now: Instant) -> bool {
        self.rests_until.is_some_and(|until| now < until)
    }
}

#[test]
fn rests_grow_up_to_half_an_hour_and_a_success_ends_them() {
    let (mut cooldown, now) = (Cooldown::default(), Instant::now());
    let mut fail = || (cooldown.on_failure(now), (cooldown.rests_until.unwrap() - now).as_secs());
    assert_eq!([fail(), fail(), fail()], [(false, 0), (true, 30), (false, 45)]);
    assert_eq!(std::iter::repeat_with(fail).nth(40), Some((false, 1800)));
    cooldown.on_success();
    assert!(!cooldown.is_resting(now));
}

//! Spaces out a job that is done again and again, so that it takes a set share of the time.

use std::time::{Duration, Instant};

/// Four jobs at this rate come to well under 2% of a core.
const REST_PER_WORK: u32 = 300;
const REST_PER_WORK_IN_A_HURRY: u32 = 3;
const SHORTEST_REST: Duration = Duration::from_secs(1);

pub(super) struct Throttle {
    longest_rest: Duration,
    /// When the job last ended, and what it took.
    last: Option<(Instant, Duration)>,
    is_hurried: bool,
}

impl Throttle {
    pub(super) fn new(longest_rest: Duration) -> Self {
        Self { longest_rest, last: None, is_hurried: false }
    }

    pub(super) fn hurry(&mut self) {
        self.is_hurried = true;
    }

    fn rest_after(&self, took: Duration) -> Duration {
        let rest =
            if self.is_hurried { took * REST_PER_WORK_IN_A_HURRY } else { (took * REST_PER_WORK).max(SHORTEST_REST) };
        rest.min(self.longest_rest)
    }

    pub(super) fn time_left(&self) -> Duration {
        self.last.map_or(Duration::ZERO, |(ended, took)| self.rest_after(took).saturating_sub(ended.elapsed()))
    }

    /// The time now, if the job is due.
    pub(super) fn begin(&self) -> Option<Instant> {
        self.time_left().is_zero().then(Instant::now)
    }

    pub(super) fn end(&mut self, began: Instant) {
        self.last = Some((Instant::now(), began.elapsed()));
        self.is_hurried = false;
    }
}

#[test]
fn a_longer_job_gets_a_longer_rest_unless_somebody_is_waiting() {
    let mut throttle = Throttle::new(Duration::from_secs(30));
    let rests =
        |throttle: &Throttle| [1, 50, 20_000].map(|took| throttle.rest_after(Duration::from_millis(took)).as_millis());
    assert_eq!(rests(&throttle), [1000, 15_000, 30_000]);
    throttle.hurry();
    assert_eq!(rests(&throttle), [3, 150, 30_000]);
}

//! How old a picture may be when a gesture lands on it.

use std::collections::VecDeque;
use std::time::Duration;

/// No gesture lands on a picture older than this, which leaves a margin under the promised 0.25 s.
const FRESH_FOR: Duration = Duration::from_millis(220);
/// Where every capture takes most of that itself, gestures may follow it for this long, or none could ever be made.
const AFTER_SLOW_CAPTURE: Duration = Duration::from_millis(100);
/// Enough captures for their median to pass over two that were held up.
const REMEMBERED: usize = 5;

/// When a capture began, and when it had been read.
#[derive(Clone, Copy, Default)]
pub(super) struct CaptureTimes {
    pub(super) began: Duration,
    pub(super) ended: Duration,
    /// The clock's count of suspensions when it began.
    pub(super) suspensions: u32,
}

#[derive(Default)]
pub(super) struct Freshness {
    pub(super) latest: CaptureTimes,
    /// How long the captures before it took.
    earlier: VecDeque<Duration>,
    /// Their median.
    usual_capture_time: Duration,
    /// What the latest gesture on the latest picture took besides its press.
    gesture_time: Duration,
}

impl Freshness {
    pub(super) fn note_capture(&mut self, capture: CaptureTimes) {
        if self.earlier.len() == REMEMBERED {
            self.earlier.pop_front();
        }
        self.earlier.push_back(self.latest.ended - self.latest.began);
        let mut times = Vec::from(self.earlier.clone());
        times.sort_unstable();
        self.usual_capture_time = times[times.len() / 2];
        self.latest = capture;
        self.gesture_time = Duration::ZERO;
    }

    pub(super) fn note_gesture(&mut self, time_besides_press: Duration) {
        self.gesture_time = time_besides_press;
    }

    /// Whether a gesture begun now would land on too old a picture, where a fresher one can be had.
    pub(super) fn is_stale(&self, now: Duration, press: Duration) -> bool {
        let CaptureTimes { began, ended, .. } = self.latest;
        // One slow capture among quick ones was held up on its way, and the next will do better.
        let arrived = ended.min(began + self.usual_capture_time * 3 / 2);
        now + press + self.gesture_time > (began + FRESH_FOR).max(arrived + AFTER_SLOW_CAPTURE)
    }

    /// By this moment, moves begun earlier should have shown in the latest picture, were it not for the lag.
    pub(super) fn previous_look(&self) -> Duration {
        self.latest.began.saturating_sub(FRESH_FOR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    /// Takes captures of these lengths one after another, and returns when the last has arrived.
    fn after(lengths: &[u64]) -> (Freshness, Duration) {
        let (mut freshness, mut now) = (Freshness::default(), Duration::ZERO);
        for &length in lengths {
            freshness.note_capture(CaptureTimes { began: now, ended: now + ms(length), suspensions: 0 });
            now += ms(length);
        }
        (freshness, now)
    }

    #[test]
    fn a_slow_picture_is_tapped_on_only_where_all_are_slow() {
        let is_stale = |lengths: &[u64]| {
            let (freshness, now) = after(lengths);
            freshness.is_stale(now, ms(60))
        };
        assert!(is_stale(&[1500]) && is_stale(&[40, 40, 40, 1500]) && is_stale(&[400, 400, 400, 400, 1500, 1500]));
        assert!(!is_stale(&[40]) && !is_stale(&[1500, 1500]) && !is_stale(&[700, 900, 600, 800]));
    }

    #[test]
    fn a_tap_that_is_slow_to_land_gets_a_picture_of_its_own() {
        let (mut freshness, now) = after(&[10, 10]);
        freshness.note_gesture(ms(150));
        assert!(freshness.is_stale(now + ms(150), ms(0)));
        freshness.note_gesture(ms(1));
        assert!(!freshness.is_stale(now + ms(150), ms(0)));
    }
}

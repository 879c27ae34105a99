//! How old a picture may be when a gesture lands on it, and so when the next has to be begun.

use std::collections::VecDeque;
use std::time::Duration;

use super::median::median;
use crate::device::Clock;

/// No gesture lands on a picture older than this, which leaves a margin under the promised 0.25 s.
const FRESH_FOR: Duration = Duration::from_millis(220);
/// Where every capture takes most of that itself, gestures may follow it for this long, or none could ever be made.
const AFTER_SLOW_CAPTURE: Duration = Duration::from_millis(100);
/// Enough captures for their median to pass over two that were held up.
const REMEMBERED: usize = 5;
/// A capture is begun so much sooner than it is needed, since none takes just the usual time.
const MARGIN: Duration = Duration::from_millis(20);
/// Slow captures overlap, so that each arrives before the last has grown old. So many cover a capture of 0.3 s.
const MOST_AT_ONCE: u32 = 4;
/// Where they have held each other up, one more is tried after so many were on time.
const ON_TIME_TO_RETRY: u32 = 200;

/// When a capture began, and when it had been read.
#[derive(Clone, Copy, Default)]
pub(super) struct CaptureTimes {
    pub(super) began: Duration,
    pub(super) ended: Duration,
    /// The clock's count of suspensions when it began.
    pub(super) suspensions: u32,
    /// Whether another was under way meanwhile.
    pub(super) had_company: bool,
}

impl CaptureTimes {
    pub(super) fn beginning(clock: &dyn Clock) -> Self {
        let (suspensions, began) = (clock.suspensions(), clock.now());
        Self { began, ended: began, suspensions, had_company: false }
    }
}

/// The captures that have been begun, and have not arrived.
#[derive(Clone, Copy)]
pub(super) struct UnderWay {
    pub(super) count: u32,
    pub(super) latest_began: Duration,
}

/// The gestures of a run that are still to be made.
#[derive(Clone, Copy)]
pub(super) struct RestOfRun {
    /// When the next may begin, and its press.
    pub(super) next_at: Duration,
    pub(super) press: Duration,
    pub(super) gestures: u32,
    /// All their presses and gaps.
    pub(super) paced_time: Duration,
}

#[derive(Default)]
pub(super) struct Freshness {
    pub(super) latest: CaptureTimes,
    /// How long the captures before it took, of those that had the device to themselves.
    earlier: VecDeque<Duration>,
    /// Their median.
    usual_capture_time: Duration,
    /// What the latest gesture took besides its press, unless the latest picture was begun after it.
    gesture_time: Duration,
    gesture_ended: Duration,
    /// How many fewer captures may overlap than `MOST_AT_ONCE`, and the count of those on time since that changed.
    cutback: u32,
    on_time: u32,
}

impl Freshness {
    pub(super) fn note_capture(&mut self, capture: CaptureTimes) {
        if !self.latest.had_company {
            self.remember(self.latest.ended - self.latest.began);
        }
        self.latest = capture;
        if capture.began >= self.gesture_ended {
            self.gesture_time = Duration::ZERO;
        }
        self.on_time += 1;
        if capture.had_company && capture.ended > self.latest_arrival() {
            self.cutback = (self.cutback + 1).min(MOST_AT_ONCE - 1);
            self.on_time = 0;
        } else if self.on_time >= ON_TIME_TO_RETRY {
            self.cutback = self.cutback.saturating_sub(1);
            self.on_time = 0;
        }
    }

    fn remember(&mut self, capture_time: Duration) {
        if self.earlier.len() == REMEMBERED {
            self.earlier.pop_front();
        }
        self.earlier.push_back(capture_time);
        self.usual_capture_time = median(self.earlier.iter().copied());
    }

    pub(super) fn note_gesture(&mut self, time_besides_press: Duration, ended: Duration) {
        self.gesture_time = time_besides_press;
        self.gesture_ended = ended;
    }

    /// One slow capture among quick ones was held up on its way, and counts as if it had come sooner.
    fn latest_arrival(&self) -> Duration {
        self.latest.ended.min(self.latest.began + self.usual_capture_time * 3 / 2)
    }

    /// Whether a gesture begun now would land on too old a picture, where a fresher one can be had.
    pub(super) fn is_stale(&self, now: Duration, press: Duration) -> bool {
        now + press + self.gesture_time
            > (self.latest.began + FRESH_FOR).max(self.latest_arrival() + AFTER_SLOW_CAPTURE)
    }

    /// Whether to begin a capture now, so that it arrives as the newest one grows old, and only if the run needs it.
    pub(super) fn is_capture_due(&self, now: Duration, under_way: Option<UnderWay>, run: RestOfRun) -> bool {
        let usual = self.usual_capture_time;
        let lifetime = FRESH_FOR.max(usual + AFTER_SLOW_CAPTURE);
        if under_way.is_none() && self.is_stale(now.max(run.next_at), run.press) {
            return run.next_at + run.press + MARGIN <= now + lifetime;
        }
        // A gesture has to end in time, and the chance to begin a capture comes only between two.
        let interval = lifetime.saturating_sub(usual + 2 * (run.press + self.gesture_time) + MARGIN);
        let at_once = MOST_AT_ONCE - self.cutback;
        let began = under_way.map_or(self.latest.began, |under_way| under_way.latest_began);
        let has_room = under_way.is_none_or(|under_way| under_way.count < at_once && now >= began + usual / at_once);
        let ends_at = now.max(run.next_at) + run.paced_time + self.gesture_time * run.gestures;
        has_room && now >= began + interval && ends_at > began + lifetime && run.next_at <= now + lifetime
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
            freshness.note_capture(CaptureTimes { began: now, ended: now + ms(length), ..CaptureTimes::default() });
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
    fn captures_do_not_pile_up_on_a_device_that_has_stalled() {
        let (freshness, now) = after(&[300, 300, 300]);
        let run = RestOfRun { next_at: now, press: ms(10), gestures: 50, paced_time: ms(1000) };
        let is_due = |count| freshness.is_capture_due(now + ms(900), Some(UnderWay { count, latest_began: now }), run);
        assert_eq!([1, 3, 4].map(is_due), [true, true, false]);
    }

    #[test]
    fn a_tap_that_is_slow_to_land_gets_a_picture_of_its_own() {
        let (mut freshness, now) = after(&[10, 10]);
        freshness.note_gesture(ms(150), now + ms(150));
        assert!(freshness.is_stale(now + ms(150), ms(0)));
        freshness.note_capture(CaptureTimes { began: now, ended: now + ms(10), ..CaptureTimes::default() });
        assert!(freshness.is_stale(now + ms(150), ms(0)), "one that was begun before the last tap will not do");
        freshness.note_gesture(ms(1), now + ms(150));
        assert!(!freshness.is_stale(now + ms(150), ms(0)));
    }
}

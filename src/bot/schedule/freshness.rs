//! How long a picture may be tapped on, and so when the next one has to be requested.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::bot::median;
use crate::bot::pacer::LONGEST_PRESS;
use crate::bot::timers::{FRESH_AFTER_SLOW_CAPTURE, FRESH_FOR, JITTER, OVERLAP_AGAIN_AFTER};

/// Enough captures for their median to ignore two slow ones.
const REMEMBERED: usize = 5;
/// The most slow captures that are taken at once. That keeps taps going on a phone whose screenshots take 0.3 s.
pub(super) const MOST_AT_ONCE: usize = 4;

#[derive(Default)]
pub(super) struct Freshness {
    /// The last moment at which a gesture may land on the latest picture.
    expires_at: Duration,
    /// The times of the latest captures that were taken alone.
    capture_times: VecDeque<Duration>,
    /// Their median.
    pub(super) usual_capture_time: Duration,
    /// How long the latest gesture took to send, and when it ended. Android's `input` program takes 0.1 s or more.
    sending_time: Duration,
    gesture_ended: Duration,
    /// When the latest capture ended, and from when captures may overlap.
    capture_ended: Duration,
    overlap_from: Duration,
}

impl Freshness {
    /// `is_overlapped` says whether the next capture began before this one had ended.
    pub(super) fn on_picture(&mut self, began: Duration, took: Duration, is_overlapped: bool) {
        // One slow capture among quick ones was held up on its way, and gets no extra time for that.
        let longest_usual = self.usual_capture_time * 3 / 2;
        self.expires_at = expiry(began, took.min(longest_usual));
        // No picture could be fresher than one begun after the last gesture, however slowly the next is sent.
        if began >= self.gesture_ended {
            self.sending_time = Duration::ZERO;
        }
        let was_alone = !is_overlapped && began >= self.capture_ended;
        self.capture_ended = began + took;
        if !was_alone {
            if took > longest_usual {
                log::debug!("captures hold each other up, so they are taken one by one");
                self.overlap_from = began + OVERLAP_AGAIN_AFTER;
            }
            return;
        }
        if self.capture_times.len() == REMEMBERED {
            self.capture_times.pop_front();
        }
        self.capture_times.push_back(took);
        self.usual_capture_time = median(self.capture_times.iter().copied());
    }

    pub(super) fn on_gesture(&mut self, sending_time: Duration, ended: Duration) {
        self.sending_time = sending_time;
        self.gesture_ended = ended;
    }

    /// The last moment at which a gesture with this press may begin. A long press's target is fixed at touch-down.
    pub(super) fn deadline(&self, press: Duration) -> Duration {
        self.expires_at.saturating_sub(press.min(LONGEST_PRESS) + self.sending_time)
    }

    /// When to request the next picture, for it to arrive just as it is needed. `next_at` is when the next gesture is due.
    pub(super) fn refresh_at(&self, next_at: Duration, press: Duration) -> Duration {
        // A request can only be made between two gestures, so it may come one press late.
        let needed_at = self.deadline(press).saturating_sub(press).max(next_at);
        needed_at.saturating_sub(self.usual_capture_time + JITTER)
    }

    /// When to take another picture, if the one that is under way since `newest` will be stale before the gestures that
    /// are `due` have all begun.
    pub(super) fn overlap_at(
        &self,
        newest: Duration,
        due: RangeInclusive<Duration>,
        press: Duration,
    ) -> Option<Duration> {
        let usual = self.usual_capture_time;
        let deadline = expiry(newest, usual).saturating_sub(press.min(LONGEST_PRESS));
        if newest < self.overlap_from || *due.end() + JITTER / 2 <= deadline {
            return None;
        }
        let just_in_time = deadline.max(*due.start()).saturating_sub(usual + JITTER / 4);
        let take_at = just_in_time.max(newest + usual / MOST_AT_ONCE as u32);
        (take_at < newest + usual).then_some(take_at)
    }
}

/// The last moment at which a gesture may land on a picture.
fn expiry(began: Duration, took: Duration) -> Duration {
    (began + FRESH_FOR).max(began + took + FRESH_AFTER_SLOW_CAPTURE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    /// Takes captures of these lengths one after another, and returns when the last has arrived.
    fn after(lengths: &[u64]) -> (Freshness, Duration) {
        let (mut freshness, mut now) = (Freshness::default(), Duration::ZERO);
        for &length in lengths {
            freshness.on_picture(now, ms(length), false);
            now += ms(length);
        }
        (freshness, now)
    }

    #[test]
    fn a_slow_picture_is_tapped_on_only_where_all_are_slow() {
        let is_stale = |lengths: &[u64]| {
            let (freshness, now) = after(lengths);
            now > freshness.deadline(ms(60))
        };
        assert!(is_stale(&[1500]) && is_stale(&[40, 40, 40, 1500]) && is_stale(&[400, 400, 400, 400, 1500, 1500]));
        assert!(!is_stale(&[40]) && !is_stale(&[1500, 1500]) && !is_stale(&[700, 900, 600, 800]));
    }

    #[test]
    fn a_tap_that_is_slow_to_send_gets_a_picture_of_its_own() {
        let (mut freshness, now) = after(&[10, 10]);
        let ended = now + ms(150);
        freshness.on_gesture(ms(150), ended);
        freshness.on_picture(now, ms(10), false);
        assert!(ended > freshness.deadline(ms(0)), "one that was begun before the last tap will not do");
        freshness.on_picture(ended, ms(10), false);
        assert!(ended + ms(10) <= freshness.deadline(ms(0)));
    }
}

//! How long a picture may be tapped on, and so when the next one has to be requested.

use std::collections::VecDeque;
use std::time::Duration;

use super::median;
use super::pacer::LONGEST_PRESS;
use super::timers::{FRESH_AFTER_SLOW_CAPTURE, FRESH_FOR, JITTER};

/// Enough captures for their median to ignore two slow ones.
const REMEMBERED: usize = 5;

#[derive(Default)]
pub(super) struct Freshness {
    /// The last moment at which a gesture may land on the latest picture.
    expires_at: Duration,
    capture_times: VecDeque<Duration>,
    /// Their median.
    pub(super) usual_capture_time: Duration,
    /// How long the latest gesture took to send, and when it ended. Android's `input` program takes 0.1 s or more.
    sending_time: Duration,
    gesture_ended: Duration,
}

impl Freshness {
    pub(super) fn note_picture(&mut self, began: Duration, took: Duration) {
        // One slow capture among quick ones was held up on its way, and gets no extra time for that.
        let arrived = began + took.min(self.usual_capture_time * 3 / 2);
        self.expires_at = (began + FRESH_FOR).max(arrived + FRESH_AFTER_SLOW_CAPTURE);
        // No picture could be fresher than one begun after the last gesture, however slowly the next is sent.
        if began >= self.gesture_ended {
            self.sending_time = Duration::ZERO;
        }
        if self.capture_times.len() == REMEMBERED {
            self.capture_times.pop_front();
        }
        self.capture_times.push_back(took);
        self.usual_capture_time = median(self.capture_times.iter().copied());
    }

    pub(super) fn note_gesture(&mut self, sending_time: Duration, ended: Duration) {
        self.sending_time = sending_time;
        self.gesture_ended = ended;
    }

    /// The last moment at which a gesture with this press may begin. What a longer one touches is settled as it begins.
    pub(super) fn deadline(&self, press: Duration) -> Duration {
        self.expires_at.saturating_sub(press.min(LONGEST_PRESS) + self.sending_time)
    }

    /// When to request the next picture, for it to arrive just as it is needed. `next_at` is when the next gesture is due.
    pub(super) fn refresh_at(&self, next_at: Duration, press: Duration) -> Duration {
        // A request can only be made between two gestures, so it may come one press late.
        let needed_at = self.deadline(press).saturating_sub(press).max(next_at);
        needed_at.saturating_sub(self.usual_capture_time + JITTER)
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
            freshness.note_picture(now, ms(length));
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
        freshness.note_gesture(ms(150), ended);
        freshness.note_picture(now, ms(10));
        assert!(ended > freshness.deadline(ms(0)), "one that was begun before the last tap will not do");
        freshness.note_picture(ended, ms(10));
        assert!(ended + ms(10) <= freshness.deadline(ms(0)));
    }
}

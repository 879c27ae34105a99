//! The glow test: hold a finger on the button, slide it off onto the board, and lift it, which clicks nothing.
//!
//! If the button lights and goes dark in step with that, the picture is current. A late picture may still show the glows
//! of earlier touches, and they can be in step by chance. So the test needs one glow more in a row than those could give.

use std::time::Duration;

use crate::bot::timers::{GLOW_FADES, LONG_LAG, retry_delay};

/// The fewest glows in a row that pass. A single one may come of somebody's press, or of a frozen lit frame that thaws.
const FEWEST_GLOWS: u32 = 2;
/// The least change of the button's grey that is a glow. Android's usual highlight is over 20, and a video's noise under 4.
const FAINTEST_GLOW: f32 = 8.0;

#[derive(Default)]
pub(super) struct GlowTest {
    hold: Option<Hold>,
    /// When the first hold since the latest press began.
    first_hold_at: Option<Duration>,
    glows_in_a_row: u32,
    /// The touches of the button whose glow has not been seen: now, and as of the latest press.
    unseen: u32,
    unseen_at_press: u32,
    /// When the first test failed, and when the next may begin.
    failing_since: Option<Duration>,
    retry_at: Duration,
}

/// A hold whose glow has not been seen through yet.
struct Hold {
    /// The button's grey before it.
    unlit: f32,
    began: Duration,
    lifted: Duration,
    has_lit: bool,
}

impl GlowTest {
    pub(super) fn is_due(&self, now: Duration) -> bool {
        self.hold.is_none() && now >= self.retry_at
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failing_since.is_some()
    }

    /// Starts over after anybody's press.
    pub(super) fn note_press(&mut self) {
        *self = Self { unseen: self.unseen + 1, unseen_at_press: self.unseen + 1, ..Self::default() };
    }

    pub(super) fn note_hold(&mut self, unlit: f32, began: Duration, lifted: Duration) {
        self.hold = Some(Hold { unlit, began, lifted, has_lit: false });
        self.first_hold_at.get_or_insert(began);
        self.unseen += 1;
    }

    /// Takes the button's grey in a picture from `now`, if it shows. Once the test has passed, returns a moment after the
    /// latest press that the picture has reached.
    pub(super) fn observe(&mut self, grey: Option<f32>, now: Duration, patience: Duration) -> Option<Duration> {
        let hold = self.hold.as_mut().filter(|hold| now >= hold.began)?;
        if now > hold.lifted + patience.min(LONG_LAG) + GLOW_FADES {
            log::debug!("the button did not light up and go dark with the finger");
            let failing_since = *self.failing_since.get_or_insert(now);
            (self.hold, self.glows_in_a_row, self.retry_at) = (None, 0, now + retry_delay(now - failing_since));
            return None;
        }
        let is_lit = (grey? - hold.unlit).abs() >= FAINTEST_GLOW;
        hold.has_lit |= is_lit;
        self.hold.take_if(|hold| hold.has_lit && !is_lit && now >= hold.lifted)?;
        (self.glows_in_a_row, self.unseen) = (self.glows_in_a_row + 1, self.unseen - 1);
        log::debug!("the button lit up and went dark with the finger, {} in a row", self.glows_in_a_row);
        self.first_hold_at.filter(|_| self.glows_in_a_row >= FEWEST_GLOWS.max(self.unseen_at_press + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    /// Holds for 600 ms whenever a test is due, for a minute. `is_lit` takes the time, and when each hold so far began.
    fn passes(is_lit: fn(u64, &[u64]) -> bool) -> bool {
        let (mut test, mut holds) = (GlowTest::default(), Vec::new());
        (0..60_000).step_by(50).any(|now| {
            let grey = if is_lit(now, &holds) { 90.0 } else { 47.0 };
            let has_passed = test.observe(Some(grey), ms(now), ms(200)).is_some();
            if test.is_due(ms(now)) {
                test.note_hold(grey, ms(now), ms(now + 600));
                holds.push(now);
            }
            has_passed
        })
    }

    #[test]
    fn only_a_glow_that_follows_the_finger_passes() {
        assert!(passes(|now, holds| holds.iter().any(|hold| (hold + 150..hold + 750).contains(&now))));
        assert!(!passes(|_, _| false), "no pressed look");
        assert!(!passes(|_, _| true), "a frozen lit frame");
        assert!(!passes(|now, _| now < 300), "a lit frame that thaws");
        assert!(!passes(|now, _| (100..700).contains(&now)), "the late glow of an earlier press");
        assert!(
            !passes(|now, holds| holds.iter().any(|hold| (hold + 9000..hold + 9600).contains(&now))),
            "a late picture"
        );
    }

    #[test]
    fn each_earlier_touch_whose_glow_may_be_on_its_way_calls_for_one_more() {
        let glows_needed = |failed_holds: u64| {
            let mut test = GlowTest::default();
            (0..failed_holds).for_each(|_| test.note_hold(47.0, ms(0), ms(600)));
            test.note_press();
            let passes = |&hold: &u64| {
                test.note_hold(47.0, ms(1000 * hold), ms(1000 * hold + 600));
                test.observe(Some(90.0), ms(1000 * hold + 450), ms(200));
                test.observe(Some(47.0), ms(1000 * hold + 700), ms(200)).is_some()
            };
            (1..10).find(passes)
        };
        assert_eq!([0, 3].map(glows_needed), [Some(2), Some(5)]);
    }
}

//! The hold test: rest a finger on the button, slide it off onto the board, and lift it, which clicks nothing.
//!
//! If the button looks pressed in step with that, the picture is current. A late picture may still show earlier touches,
//! and they can be in step by chance. So the test needs one hold more in a row to show than those could account for.

use std::ops::Range;
use std::time::Duration;

use crate::bot::timers::{GLOW_FADES, RETRY_AT_LATEST, RETRY_SOON};
use crate::device::Backoff;
use crate::games::Scene;
use crate::vision::Caption;

/// The fewest holds in a row that have to show. A single one may be somebody's press, or a frozen lit frame that thaws.
const FEWEST_SHOWN: u32 = 2;
/// The least change of the button's grey that is a glow. Android's usual highlight is over 20, and a video's noise under 4.
const FAINTEST_GLOW: f32 = 8.0;
/// A caption with less than this share of its contrast has faded. An iPhone leaves about a fifth.
const FADED: f32 = 0.7;

/// What a finger can change about the button.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::bot) struct ButtonLook {
    fill: f32,
    contrast: f32,
}

impl ButtonLook {
    pub(in crate::bot) fn of(caption: &Caption) -> Self {
        Self { fill: caption.fill, contrast: caption.contrast }
    }

    /// A caption may fade until it cannot be found, which leaves it no contrast.
    pub(in crate::bot) fn in_scene(scene: &Scene) -> Self {
        scene.caption.as_ref().map(Self::of).unwrap_or_default()
    }

    /// On Android the fill glows, and on an iPhone only the text fades.
    fn is_pressed(self, before: Self) -> bool {
        (self.fill - before.fill).abs() >= FAINTEST_GLOW || self.contrast < FADED * before.contrast
    }
}

/// One hold, and what the pictures have shown of it.
pub(super) struct Hold {
    before: ButtonLook,
    began: Duration,
    pub(super) lifted: Duration,
    /// When it has to have shown, and the button to look as before.
    deadline: Duration,
    has_lit: bool,
    /// Whether the button looked pressed after the deadline, which the finger cannot explain.
    pub(super) is_out_of_step: bool,
    /// Whether the button has looked as before again, after it lit up and the finger lifted.
    has_gone_dark: bool,
}

impl Hold {
    /// `patience` is how long a gesture may take to show.
    pub(super) fn new(before: ButtonLook, time: Range<Duration>, patience: Duration) -> Self {
        Self {
            before,
            began: time.start,
            lifted: time.end,
            deadline: time.end + patience + GLOW_FADES,
            has_lit: false,
            is_out_of_step: false,
            has_gone_dark: false,
        }
    }

    pub(super) fn on_picture(&mut self, button: Option<ButtonLook>, taken_at: Duration) {
        let Some(button) = button else { return };
        if taken_at < self.began {
            return;
        }
        if button.is_pressed(self.before) {
            self.has_lit = true;
            self.is_out_of_step |= taken_at > self.deadline;
        } else if self.has_lit && taken_at >= self.lifted {
            self.has_gone_dark = true;
        }
    }

    pub(super) fn is_lit(&self) -> bool {
        self.has_lit && !self.has_gone_dark
    }

    pub(super) fn has_shown(&self) -> bool {
        self.has_gone_dark
    }
}

/// It lasts for one board.
#[derive(Default)]
pub(super) struct HoldTest {
    hold: Option<Hold>,
    /// When the first hold since the latest press began.
    first_hold_at: Option<Duration>,
    shown_in_a_row: u32,
    /// The touches of the button that have not been seen: now, and as of the latest press.
    unseen: u32,
    unseen_at_press: u32,
    backoff: Backoff,
    retry_at: Duration,
}

impl HoldTest {
    pub(super) fn is_due(&self, now: Duration) -> bool {
        self.hold.is_none() && now >= self.retry_at
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.hold.is_some()
    }

    pub(super) fn is_failing(&self) -> bool {
        self.backoff.is_failing()
    }

    /// Starts over after anybody's press.
    pub(super) fn on_press(&mut self) {
        let unseen = self.unseen + 1;
        *self = Self { unseen, unseen_at_press: unseen, ..Self::default() };
    }

    pub(super) fn on_hold(&mut self, hold: Hold) {
        self.first_hold_at.get_or_insert(hold.began);
        self.hold = Some(hold);
        self.unseen += 1;
    }

    pub(super) fn on_failure(&mut self, now: Duration) {
        self.hold = None;
        self.shown_in_a_row = 0;
        self.retry_at = now + self.backoff.delay(RETRY_SOON, RETRY_AT_LATEST);
        self.backoff.on_failure();
    }

    /// Once the test has passed, returns a moment after the latest press that the picture has reached.
    pub(super) fn on_picture(&mut self, button: Option<ButtonLook>, taken_at: Duration) -> Option<Duration> {
        let hold = self.hold.as_mut()?;
        if taken_at > hold.deadline {
            log::debug!("the button did not light up and go dark with the finger");
            self.on_failure(taken_at);
            return None;
        }
        hold.on_picture(button, taken_at);
        if !hold.has_shown() {
            return None;
        }
        self.hold = None;
        self.backoff.on_success();
        self.shown_in_a_row += 1;
        self.unseen -= 1;
        log::debug!("the button lit up and went dark with the finger, {} in a row", self.shown_in_a_row);
        if self.shown_in_a_row < FEWEST_SHOWN.max(self.unseen_at_press + 1) {
            return None;
        }
        self.first_hold_at
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    const PLAIN: ButtonLook = ButtonLook { fill: 47.0, contrast: 208.0 };
    const GLOWING: ButtonLook = ButtonLook { fill: 90.0, contrast: 165.0 };
    const FADED_TEXT: ButtonLook = ButtonLook { fill: 47.0, contrast: 42.0 };

    /// Holds for 600 ms whenever a test is due, for a minute. `is_lit` takes the time, and when each hold so far began.
    fn passes(pressed: ButtonLook, is_lit: fn(u64, &[u64]) -> bool) -> bool {
        let (mut test, mut holds) = (HoldTest::default(), Vec::new());
        (0..60_000).step_by(50).any(|now| {
            let look = if is_lit(now, &holds) { pressed } else { PLAIN };
            let has_passed = test.on_picture(Some(look), ms(now)).is_some();
            if test.is_due(ms(now)) {
                test.on_hold(Hold::new(look, ms(now)..ms(now + 600), ms(200)));
                holds.push(now);
            }
            has_passed
        })
    }

    #[test]
    fn only_a_look_that_follows_the_finger_passes() {
        for look in [GLOWING, FADED_TEXT] {
            assert!(passes(look, |now, holds| holds.iter().any(|hold| (hold + 150..hold + 750).contains(&now))));
            assert!(!passes(look, |_, _| false), "no pressed look");
            assert!(!passes(look, |_, _| true), "a frozen lit frame");
            assert!(!passes(look, |now, _| now < 300), "a lit frame that thaws");
            assert!(!passes(look, |now, _| (100..700).contains(&now)), "the late glow of an earlier press");
            let is_late = |now, holds: &[u64]| holds.iter().any(|hold| (hold + 9000..hold + 9600).contains(&now));
            assert!(!passes(look, is_late), "a late picture");
        }
    }

    #[test]
    fn each_earlier_touch_whose_glow_may_be_on_its_way_calls_for_one_more() {
        let glows_needed = |failed_holds: u64| {
            let mut test = HoldTest::default();
            (0..failed_holds).for_each(|_| test.on_hold(Hold::new(PLAIN, ms(0)..ms(600), ms(200))));
            test.on_press();
            let passes = |&hold: &u64| {
                test.on_hold(Hold::new(PLAIN, ms(1000 * hold)..ms(1000 * hold + 600), ms(200)));
                test.on_picture(Some(GLOWING), ms(1000 * hold + 450));
                test.on_picture(Some(PLAIN), ms(1000 * hold + 700)).is_some()
            };
            (1..10).find(passes)
        };
        assert_eq!([0, 3].map(glows_needed), [Some(2), Some(5)]);
    }
}

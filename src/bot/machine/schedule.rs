//! When each gesture and each capture is due. A gesture waits for its gap, and for a picture that is fresh enough.

use std::collections::VecDeque;
use std::time::Duration;

use crate::bot::events::Ending;
use crate::bot::freshness::Freshness;
use crate::bot::pacer::Pace;
use crate::bot::timers::{JITTER, OVERDUE};
use crate::imaging::Gesture;

#[derive(Debug, PartialEq)]
pub(crate) enum Action {
    /// Make a gesture with this press, and report it as `Observation::Performed`.
    Perform(Gesture, Duration),
    /// Have a picture taken after this delay, without waiting for it. Report it as `Observation::Picture` when it comes.
    Capture(Duration),
    AwaitPicture,
    /// Ask again at this moment, or sooner.
    RestUntil(Duration),
    Stop(Ending),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Move,
    Press,
    TestGlow,
    RestPointer,
}

/// A gesture that is waiting for its turn.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    purpose: Purpose,
    gesture: Gesture,
    pace: Pace,
}

impl Touch {
    pub(super) fn new(purpose: Purpose, gesture: Gesture, pace: Pace) -> Self {
        Self { purpose, gesture, pace }
    }

    /// How long the finger is down.
    fn length(self) -> Duration {
        if matches!(self.gesture, Gesture::Drag { .. }) { 2 * self.pace.press } else { self.pace.press }
    }
}

pub(super) struct Schedule {
    queue: VecDeque<Touch>,
    /// The touch that is being made, and when it began.
    performing: Option<(Touch, Duration)>,
    pub(super) last_gesture_at: Duration,
    is_pointer_at_rest: bool,
    /// When to look next, once the queue is empty.
    look_at: Duration,
    /// When the picture that is under way was to be taken.
    capturing_since: Option<Duration>,
    /// Pictures from before this moment are ignored.
    valid_from: Duration,
    freshness: Freshness,
}

impl Schedule {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            queue: VecDeque::new(),
            performing: None,
            last_gesture_at: now,
            is_pointer_at_rest: false,
            look_at: now,
            capturing_since: None,
            valid_from: now,
            freshness: Freshness::default(),
        }
    }

    pub(super) fn next_action(&mut self, now: Duration) -> Action {
        let Some(&touch) = self.queue.front() else {
            return match self.capturing_since {
                Some(_) => Action::AwaitPicture,
                None if now < self.look_at => Action::RestUntil(self.look_at),
                None => self.capture(now, Duration::ZERO),
            };
        };
        let due_at = now.max(self.last_gesture_at + touch.pace.gap);
        let deadline = self.freshness.deadline(touch.length());
        let is_capturing = self.capturing_since.is_some();
        let refresh_at = self.freshness.refresh_at(due_at, touch.length());
        let queue_length: Duration = self.queue.iter().skip(1).map(|later| later.pace.gap + later.length()).sum();
        if !is_capturing && now >= refresh_at && due_at + queue_length > deadline {
            self.capture(now, Duration::ZERO)
        } else if now < due_at {
            Action::RestUntil(due_at.min(now + JITTER / 2))
        } else if now > deadline {
            Action::AwaitPicture
        } else if touch.purpose == Purpose::TestGlow && !is_capturing {
            // The glow has to be caught while the finger is down.
            self.capture(now, touch.pace.press * 3 / 4)
        } else {
            self.performing = self.queue.pop_front().map(|touch| (touch, now));
            Action::Perform(touch.gesture, touch.pace.press)
        }
    }

    fn capture(&mut self, now: Duration, delay: Duration) -> Action {
        self.capturing_since = Some(now + delay);
        Action::Capture(delay)
    }

    /// Takes the picture that was under way, and says whether it may be used.
    pub(super) fn note_picture(&mut self, began: Duration, took: Duration) -> bool {
        self.capturing_since = None;
        self.freshness.note_picture(began, took);
        began >= self.valid_from
    }

    /// Takes the end of the gesture that was being made, and returns what it was for and when it began.
    pub(super) fn note_gesture(
        &mut self,
        may_have_landed: bool,
        first_look: Duration,
        now: Duration,
    ) -> Option<(Purpose, Duration)> {
        let (touch, began) = self.performing.take()?;
        self.is_pointer_at_rest = touch.purpose == Purpose::RestPointer && may_have_landed;
        if may_have_landed && touch.purpose != Purpose::RestPointer {
            self.freshness.note_gesture((now - began).saturating_sub(touch.length()), now);
            self.last_gesture_at = now;
            self.look_at = if touch.purpose == Purpose::TestGlow { now } else { now + first_look };
        }
        Some((touch.purpose, began))
    }

    /// Replaces any touches that are left by these.
    pub(super) fn make(&mut self, touches: Vec<Touch>) {
        self.queue = touches.into();
    }

    /// Drops any touches that are left, and looks again no sooner than this.
    pub(super) fn wait_until(&mut self, look_at: Duration) {
        self.queue.clear();
        self.look_at = self.look_at.max(look_at);
    }

    pub(super) fn start_afresh(&mut self, now: Duration) {
        self.queue.clear();
        self.is_pointer_at_rest = false;
        (self.look_at, self.valid_from) = (now, now);
    }

    pub(super) fn is_making_moves(&self) -> bool {
        self.queue.front().is_some_and(|touch| touch.purpose == Purpose::Move)
    }

    /// Whether the pointer is still where the last gesture left it, `delay` or more ago, and the picture is fresh.
    pub(super) fn may_rest_pointer(&self, delay: Duration, now: Duration) -> bool {
        !self.is_pointer_at_rest
            && now >= self.last_gesture_at + delay
            && now <= self.freshness.deadline(Duration::ZERO)
    }

    pub(super) fn is_capture_stuck(&self, now: Duration) -> bool {
        self.capturing_since.is_some_and(|since| now >= since + 2 * OVERDUE)
    }

    pub(super) fn capture_time(&self) -> Duration {
        self.freshness.usual_capture_time
    }
}

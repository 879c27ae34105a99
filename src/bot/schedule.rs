//! When each gesture and each capture is due. A gesture waits for its gap, and for a picture that is fresh enough.

mod first_look;
mod freshness;

use std::collections::VecDeque;
use std::time::Duration;

use first_look::FirstLook;
use freshness::Freshness;

use super::events::Ending;
use super::pacer::Pace;
use super::timers::{JITTER, OVERDUE};
use crate::device::DeviceError;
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
    /// One of a plan's moves.
    Move,
    /// A single move, to see whether the game takes touches again.
    Retry,
    /// A single move on a board that cannot be read.
    Nudge,
    Press,
    Hold,
    /// A taught step's tap.
    Step,
    RestPointer,
}

impl Purpose {
    pub(super) fn is_on_board(self) -> bool {
        matches!(self, Self::Move | Self::Retry | Self::Nudge)
    }
}

/// A gesture that the device has made, or has tried to.
pub(super) struct Made {
    pub(super) purpose: Purpose,
    pub(super) began: Duration,
    pub(super) ended: Duration,
    pub(super) outcome: Result<(), DeviceError>,
}

impl Made {
    pub(super) fn may_have_landed(&self) -> bool {
        matches!(self.outcome, Ok(()) | Err(DeviceError::Unconfirmed(_)))
    }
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
    /// When each picture that is under way was to be taken, oldest first.
    captures: VecDeque<Duration>,
    /// Pictures from before this moment are ignored.
    valid_from: Duration,
    freshness: Freshness,
    /// The latest gesture's purpose, and the pictures that have been taken since.
    last_purpose: Purpose,
    looks: u32,
    after_moves: FirstLook,
    after_press: FirstLook,
}

impl Schedule {
    pub(super) fn new(now: Duration) -> Self {
        Self {
            queue: VecDeque::new(),
            performing: None,
            last_gesture_at: now,
            is_pointer_at_rest: false,
            look_at: now,
            captures: VecDeque::new(),
            valid_from: now,
            freshness: Freshness::default(),
            last_purpose: Purpose::RestPointer,
            looks: 0,
            after_moves: FirstLook::default(),
            after_press: FirstLook::default(),
        }
    }

    pub(super) fn next_action(&mut self, can_overlap: bool, now: Duration) -> Action {
        let Some(&touch) = self.queue.front() else {
            return if !self.captures.is_empty() {
                Action::AwaitPicture
            } else if now < self.look_at {
                Action::RestUntil(self.look_at)
            } else {
                self.capture(now, Duration::ZERO)
            };
        };
        let due_at = now.max(self.last_gesture_at + touch.pace.gap);
        let next_capture_at = self.next_capture_at(touch, due_at, can_overlap, now);
        // A request can only be made between two gestures, so it is made ahead of time.
        if let Some(take_at) = next_capture_at
            && take_at <= now + touch.length() + JITTER / 2
        {
            return self.capture(now, take_at.saturating_sub(now));
        }
        if now < due_at {
            return Action::RestUntil(due_at.min(now + JITTER / 2));
        }
        if now > self.freshness.deadline(touch.length()) {
            // The next capture may fall due before the one that is awaited arrives.
            return next_capture_at.map_or(Action::AwaitPicture, Action::RestUntil);
        }
        // The pressed look has to be caught while the finger is down.
        if touch.purpose == Purpose::Hold {
            match self.captures.back() {
                None => return self.capture(now, touch.pace.press * 3 / 4),
                Some(&taken_at) if taken_at <= now => return Action::AwaitPicture,
                Some(_) => {}
            }
        }
        self.performing = self.queue.pop_front().map(|touch| (touch, now));
        Action::Perform(touch.gesture, touch.pace.press)
    }

    /// When another picture has to be taken, for the queue's touches to have fresh ones.
    fn next_capture_at(&self, next: Touch, due_at: Duration, can_overlap: bool, now: Duration) -> Option<Duration> {
        let later: Duration = self.queue.iter().skip(1).map(|later| later.pace.gap + later.length()).sum();
        let last_due_at = due_at + later;
        let Some(&newest) = self.captures.back() else {
            let is_needed = last_due_at > self.freshness.deadline(next.length());
            let is_due = now >= self.freshness.refresh_at(due_at, next.length());
            return (is_needed && is_due).then_some(now);
        };
        if !can_overlap || self.captures.len() > freshness::MOST_AT_ONCE {
            return None;
        }
        self.freshness.overlap_at(newest, due_at..=last_due_at, next.length())
    }

    fn capture(&mut self, now: Duration, delay: Duration) -> Action {
        self.captures.push_back(now + delay);
        Action::Capture(delay)
    }

    /// Takes the oldest picture that was under way, and says whether it may be used.
    pub(super) fn on_picture(&mut self, began: Duration, took: Duration) -> bool {
        self.captures.pop_front();
        let is_overlapped = self.captures.front().is_some_and(|&next| next < began + took);
        self.freshness.on_picture(began, took, is_overlapped);
        self.looks = self.looks.saturating_add(u32::from(began >= self.last_gesture_at));
        began >= self.valid_from
    }

    /// Takes the end of the gesture that was being made.
    pub(super) fn on_gesture(
        &mut self,
        outcome: Result<(), DeviceError>,
        first_look: Duration,
        now: Duration,
    ) -> Option<Made> {
        let (touch, began) = self.performing.take()?;
        let made = Made { purpose: touch.purpose, began, ended: now, outcome };
        self.is_pointer_at_rest = touch.purpose == Purpose::RestPointer && made.may_have_landed();
        if made.may_have_landed() && touch.purpose != Purpose::RestPointer {
            self.freshness.on_gesture((now - began).saturating_sub(touch.length()), now);
            self.last_gesture_at = now;
            self.learn_first_look(touch.purpose);
            let delay = match touch.purpose {
                Purpose::Hold => Duration::ZERO,
                Purpose::Move => first_look.max(self.after_moves.delay),
                Purpose::Press => first_look.max(self.after_press.delay),
                _ => first_look,
            };
            self.look_at = now + delay;
        }
        Some(made)
    }

    /// Only the two usual turns of a board count: from its moves to Claim, and from there to the next one's moves.
    fn learn_first_look(&mut self, purpose: Purpose) {
        let (looks, capture_time) = (std::mem::take(&mut self.looks), self.capture_time());
        match (std::mem::replace(&mut self.last_purpose, purpose), purpose) {
            (Purpose::Move, Purpose::Press) => self.after_moves.on_outcome(looks, capture_time),
            (Purpose::Press, Purpose::Move) => self.after_press.on_outcome(looks, capture_time),
            _ => {}
        }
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
        self.look_at = now;
        self.valid_from = now;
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
        self.captures.front().is_some_and(|&since| now >= since + 2 * OVERDUE)
    }

    pub(super) fn capture_time(&self) -> Duration {
        self.freshness.usual_capture_time
    }
}

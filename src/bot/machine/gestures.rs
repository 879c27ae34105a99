//! The only code that touches the game while playing: runs of moves, the press of Claim, and resting the pointer.

use std::time::Duration;

use super::{Bot, OrEnding, Then};
use crate::bot::claim_gate::{CLICK_IN_FLIGHT, ClaimGate};
use crate::bot::events::{Ending, Obstacle, PauseCause, WaitReason};
use crate::bot::pacer::Pace;
use crate::bot::round::Round;
use crate::bot::watcher::VisibleBoard;
use crate::device::{DeviceError, suspension};
use crate::games::Refusal;
use crate::imaging::{Gesture, Pixel};

/// A picture that is read, but is not the one expected after so long, may be misread under the pointer.
const POINTER_MAY_MISLEAD: Duration = Duration::from_millis(400);
/// A whole plan, as a rule. It is checked and sent in about 2 ms, in which the window or the player can hardly move.
const MOST_AT_ONCE: usize = 80;

/// How an attempt to make a gesture went.
struct Attempt {
    /// Whether it may have reached the game.
    may_have_landed: bool,
    /// What has to happen before any more are made, if it failed.
    interruption: Option<Then>,
}

impl Bot<'_> {
    /// Makes a plan's gestures, for as long as the board stays fit for them.
    pub(super) fn make_moves(
        &mut self,
        round: &mut Round,
        planned_on: &VisibleBoard,
        gestures: &[Gesture],
    ) -> OrEnding<Then> {
        let paces = self.pacers.in_use().begin_run(gestures.len());
        if !self.pacers.in_use().is_steady() {
            round.note_experiment();
        }
        let as_timed = |(gesture, &pace): (&Gesture, &Pace)| match gesture {
            Gesture::Tap(_) => pace,
            Gesture::Drag { .. } => pace.of_drag(),
        };
        let timings: Vec<Pace> = gestures.iter().zip(&paces).map(as_timed).collect();
        let mut index = 0;
        while let Some(&pace) = timings.get(index) {
            if let Some(then) = self.wait_for_turn(round, planned_on, &timings[index..])? {
                return Ok(then);
            }
            let _not_suspended = suspension::hold_off();
            // The process may have been held up even in that short time.
            if self.is_picture_stale(pace) {
                return Ok(Then::Wait(WaitReason::BoardUnsettled));
            }
            let began = self.now();
            let (count, outcome) = self.send_next(&gestures[index..], &paces[index..]);
            let attempt = self.note_attempt(outcome, began, pace)?;
            index += count;
            for _ in (0..count).filter(|_| attempt.may_have_landed) {
                round.note_move(planned_on, began, self.last_gesture_at);
                self.moves.note_move(began, self.last_gesture_at);
            }
            if let Some(then) = attempt.interruption {
                round.note_disturbance();
                return Ok(then);
            }
        }
        self.watcher.break_stillness();
        Ok(Then::Rest(self.latency.first_look()))
    }

    /// Presses the button, unless the picture that allowed it has grown old meanwhile.
    pub(super) fn press_claim(&mut self, gate: &mut ClaimGate, button: Pixel) -> OrEnding<Then> {
        let pace = self.pacers.pace_for_claim(gate.pressed_at().is_some());
        if self.is_picture_stale(pace) {
            return Ok(Then::Wait(WaitReason::BoardUnsettled));
        }
        if let Some(cause) = self.wait_out_gap(pace)? {
            return Ok(Then::Pause(cause));
        }
        let _not_suspended = suspension::hold_off();
        if self.is_picture_stale(pace) {
            return Ok(Then::Rest(Duration::ZERO));
        }
        let began = self.now();
        let outcome = self.world.device.perform(Gesture::Tap(button), pace.press);
        let attempt = self.note_attempt(outcome, began, pace)?;
        if attempt.may_have_landed {
            gate.note_press(self.last_gesture_at);
            // The gate sets its own limit to the presses on one board.
            self.watchdog.progressed();
        }
        // Reading the reward has taken some of the time that the picture needs.
        let until_first_look = (self.last_gesture_at + self.latency.first_look()).saturating_sub(self.now());
        Ok(attempt.interruption.unwrap_or(Then::Rest(until_first_look)))
    }

    /// Moves the pointer off the board and the button once a wait drags on, since a capture can show it.
    pub(super) fn rest_pointer(&mut self, reason: &WaitReason) {
        let delay = match reason {
            WaitReason::Obstacle(Obstacle::Refused(_) | Obstacle::NoButton) => CLICK_IN_FLIGHT,
            WaitReason::Obstacle(Obstacle::Device(_)) => return,
            _ => POINTER_MAY_MISLEAD,
        };
        let is_due =
            !self.is_pointer_at_rest && !self.world.options.dry_run && self.now() >= self.last_gesture_at + delay;
        if let Some(place) = self.watcher.pointer_rest().filter(|_| is_due) {
            // Whatever is in the way shows again at the next capture or gesture.
            let has_pointer = self.world.device.aim(place);
            self.is_pointer_at_rest = has_pointer.is_ok();
            if has_pointer == Ok(true)
                && matches!(
                    reason,
                    WaitReason::Obstacle(Obstacle::Refused(Refusal::Unsure { .. } | Refusal::UnsureOfNumber { .. }))
                )
            {
                self.watcher.expect_pointer();
            }
        }
    }

    /// Sends the first gesture, or several taps that have no pauses between them. Returns how many it tried.
    fn send_next(&mut self, gestures: &[Gesture], paces: &[Pace]) -> (usize, Result<(), DeviceError>) {
        let tap_with_no_pause = |(&gesture, pace): (&Gesture, &Pace)| match gesture {
            Gesture::Tap(place) if pace.period().is_zero() => Some(place),
            _ => None,
        };
        let places: Vec<Pixel> = gestures.iter().zip(paces).take(MOST_AT_ONCE).map_while(tap_with_no_pause).collect();
        let at_once = (places.len() > 1).then(|| self.world.device.tap_at_once(&places)).flatten();
        at_once.map_or_else(
            || (1, self.world.device.perform(gestures[0], paces[0].press)),
            |outcome| (places.len(), outcome),
        )
    }

    fn note_attempt(&mut self, outcome: Result<(), DeviceError>, began: Duration, pace: Pace) -> OrEnding<Attempt> {
        self.is_pointer_at_rest = false;
        self.watcher.freshness.note_gesture((self.now() - began).saturating_sub(pace.press), self.now());
        let may_have_landed = matches!(outcome, Ok(()) | Err(DeviceError::Unconfirmed(_)));
        if may_have_landed {
            self.last_gesture_at = self.now();
        }
        let interruption = match outcome {
            Ok(()) => {
                self.end_blockage();
                None
            }
            Err(DeviceError::Failed(trouble)) => return Err(Ending::DeviceFailed(trouble)),
            Err(DeviceError::PlayerActive(activity)) => Some(Then::Pause(PauseCause::PlayerActive(activity))),
            Err(passing) => Some(Then::wait_for(Obstacle::Device(passing))),
        };
        Ok(Attempt { may_have_landed, interruption })
    }
}

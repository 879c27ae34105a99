//! The only code that touches the game while playing: runs of moves, the press of Claim, and resting the pointer.

use std::time::Duration;

use super::{Bot, OrEnding, Then};
use crate::bot::claim_gate::{CLICK_IN_FLIGHT, ClaimGate};
use crate::bot::controls::REST_SLICE;
use crate::bot::events::{Ending, Obstacle, PauseCause, WaitReason};
use crate::bot::freshness::RestOfRun;
use crate::bot::pacer::Pace;
use crate::bot::round::Round;
use crate::bot::watcher::{Observation, VisibleBoard};
use crate::device::{DeviceError, suspension};
use crate::games::{Game, Refusal};
use crate::imaging::{Gesture, Pixel};

/// A picture that is read, but is not the one expected after so long, may be misread under the pointer.
const POINTER_MAY_MISLEAD: Duration = Duration::from_millis(400);
/// How often the pictures are seen to during a gap, and while a gesture waits for one.
const GAP_SLICE: Duration = Duration::from_millis(10);
const ARRIVAL_POLL: Duration = Duration::from_millis(1);
/// A whole plan, as a rule. It is checked and sent in about 2 ms, in which the window or the player can hardly move.
const MOST_AT_ONCE: usize = 80;

/// How an attempt to make a gesture went.
struct Attempt {
    /// Whether it may have reached the game.
    may_have_landed: bool,
    /// What has to happen before any more are made, if it failed.
    interruption: Option<Then>,
}

impl<G: Game> Bot<'_, G> {
    /// Makes a plan's gestures, for as long as the board stays fit for them.
    pub(super) fn make_moves(
        &mut self,
        round: &mut Round<G>,
        planned_on: &VisibleBoard<G>,
        gestures: &[Gesture],
    ) -> OrEnding<Then> {
        let paces = self.pacer.begin_run(gestures.len());
        if !self.pacer.is_steady() {
            round.note_experiment();
        }
        let mut index = 0;
        while let Some(&pace) = paces.get(index) {
            if let Some(then) = self.wait_for_turn(round, planned_on, &paces[index..])? {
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
        let pace = self.pacer.pace_for_claim(gate.pressed_at().is_some());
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
                && matches!(reason, WaitReason::Obstacle(Obstacle::Refused(Refusal::Unsure { .. })))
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

    /// Waits until the first of these paces lets a gesture be made, on a fresh picture. Pictures are begun and checked
    /// meanwhile. Returns what to do instead, if the run has to end.
    fn wait_for_turn(
        &mut self,
        round: &mut Round<G>,
        planned_on: &VisibleBoard<G>,
        paces: &[Pace],
    ) -> OrEnding<Option<Then>> {
        let (pace, paced_time) = (paces[0], paces.iter().map(|pace| pace.period()).sum::<Duration>());
        let next_at = self.now().max(self.last_gesture_at + pace.gap);
        let run =
            RestOfRun { next_at, press: pace.press, gestures: paces.len() as u32, paced_time: paced_time - pace.gap };
        loop {
            self.check_limits(None)?;
            if self.world.controls.is_paused() {
                return Ok(Some(Then::Pause(PauseCause::Asked)));
            }
            if self.watcher.was_suspended_since_looking(self.world.clock) {
                return Ok(Some(Then::Wait(WaitReason::BoardUnsettled)));
            }
            while let Some(observation) = self.watcher.arrived(self.world.device, self.world.clock) {
                if !self.is_still_playable(round, planned_on, &observation) {
                    return Ok(Some(Then::Rest(Duration::ZERO)));
                } else if self.watcher.looked_at() >= next_at && self.is_picture_stale(pace) {
                    // It came too late, and waiting here for one that does not could go on for ever.
                    return Ok(Some(Then::Wait(WaitReason::BoardUnsettled)));
                }
            }
            self.watcher.look_ahead(self.world.device, self.world.clock, run);
            match next_at.saturating_sub(self.now()) {
                Duration::ZERO if !self.is_picture_stale(pace) => return Ok(None),
                Duration::ZERO => self.world.clock.sleep(ARRIVAL_POLL),
                left => self.world.clock.sleep(left.min(GAP_SLICE)),
            }
        }
    }

    /// Ends early if a pause is asked for. The player is not looked for, since the device does that with each gesture.
    fn wait_out_gap(&self, pace: Pace) -> OrEnding<Option<PauseCause>> {
        loop {
            self.check_limits(None)?;
            if self.world.controls.is_paused() {
                return Ok(Some(PauseCause::Asked));
            }
            match (self.last_gesture_at + pace.gap).saturating_sub(self.now()) {
                Duration::ZERO => return Ok(None),
                left => self.world.clock.sleep(left.min(REST_SLICE)),
            }
        }
    }

    /// Whether the last picture would be too old by the time that a gesture landed.
    fn is_picture_stale(&self, pace: Pace) -> bool {
        self.watcher.freshness.is_stale(self.now(), pace.press)
            || self.watcher.was_suspended_since_looking(self.world.clock)
    }

    /// The check in the middle of a run: the board is where it was, uncovered, unsolved and answering.
    fn is_still_playable(
        &mut self,
        round: &mut Round<G>,
        planned_on: &VisibleBoard<G>,
        observation: &Observation<G>,
    ) -> bool {
        self.learn_from(observation);
        self.note_observation(round, observation);
        let (layout, are_moves_wasted) = match observation {
            Observation::Board(visible) => {
                let is_spoilt = !G::moves_commute(&planned_on.board) && !round.is_on_plan(visible);
                (Some(&visible.layout), is_spoilt || G::is_solved(&visible.board))
            }
            Observation::Changing { layout, .. } => (Some(layout), false),
            Observation::Blocked(_) => (None, true),
        };
        let is_in_place = layout.is_some_and(|layout| layout.matches(&planned_on.layout));
        let overdue = self.watcher.freshness.previous_look().saturating_sub(self.latency.patience());
        is_in_place && !are_moves_wasted && !round.is_unanswered_since(overdue)
    }
}

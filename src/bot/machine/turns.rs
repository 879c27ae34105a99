//! When a gesture may be made: once its gap is over, on a fresh picture of a board that is still fit for it.

use std::time::Duration;

use super::{Bot, OrEnding, Then};
use crate::bot::controls::REST_SLICE;
use crate::bot::events::{PauseCause, WaitReason};
use crate::bot::freshness::RestOfRun;
use crate::bot::pacer::Pace;
use crate::bot::round::Round;
use crate::bot::watcher::{Observation, VisibleBoard};

/// How often the pictures are seen to during a gap, and while a gesture waits for one.
const GAP_SLICE: Duration = Duration::from_millis(10);
const ARRIVAL_POLL: Duration = Duration::from_millis(1);

impl Bot<'_> {
    /// Waits until the first of these paces lets a gesture be made, on a fresh picture. Pictures are begun and checked
    /// meanwhile. Returns what to do instead, if the run has to end.
    pub(super) fn wait_for_turn(
        &mut self,
        round: &mut Round,
        planned_on: &VisibleBoard,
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
    pub(super) fn wait_out_gap(&self, pace: Pace) -> OrEnding<Option<PauseCause>> {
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
    pub(super) fn is_picture_stale(&self, pace: Pace) -> bool {
        self.watcher.freshness.is_stale(self.now(), pace.press)
            || self.watcher.was_suspended_since_looking(self.world.clock)
    }

    /// The check in the middle of a run: the board is where it was, uncovered, unsolved, answering and on its plan.
    fn is_still_playable(&mut self, round: &mut Round, planned_on: &VisibleBoard, observation: &Observation) -> bool {
        self.learn_from(observation);
        self.note_observation(round, observation);
        let (layout, are_moves_wasted) = match observation {
            Observation::Board(visible) => {
                let is_spoilt = !round.is_on_plan(|position| visible.board.could_show(position));
                (Some(&visible.layout), is_spoilt || visible.board.is_solved())
            }
            Observation::Changing { layout, part, .. } => {
                (Some(layout), !round.is_on_plan(|position| position.has_part(part)))
            }
            Observation::Blocked(_) => (None, true),
        };
        let is_in_place = layout.is_some_and(|layout| layout.matches(&planned_on.layout));
        let overdue = self.watcher.freshness.previous_look().saturating_sub(self.latency.patience());
        is_in_place && !are_moves_wasted && !round.is_unanswered_since(overdue)
    }
}

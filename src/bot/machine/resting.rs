//! How time passes between two observations: rests, waits and pauses, with an ear for the limits and the player.

use std::time::Duration;

use super::{Bot, OrEnding, Step, Then};
use crate::bot::controls::REST_SLICE;
use crate::bot::events::{Ending, Event, PauseCause, WaitReason};
use crate::bot::latency::LONG_WAIT;
use crate::bot::phase::{Pause, Phase};
use crate::device::{Activity, Player};

/// Until the bot idles, each rest is this part of the wait so far, so a change is noticed at most an eighth late.
const WAIT_PER_REST: u32 = 8;
/// While a gesture's outcome is due, any delay in seeing it adds to every board.
const WAIT_PER_REST_WHEN_DUE: u32 = 32;
/// The shortest rest lets the game draw, and the longest keeps the bot prompt when a short wait ends.
const SHORTEST_REST: Duration = Duration::from_micros(500);
const LONGEST_REST: Duration = Duration::from_millis(250);
const LONGEST_REST_AFTER_PRESS: Duration = Duration::from_millis(25);
/// After so long with nothing to do, observing may take only one part in `IDLE_RATIO` of the time, so that a bot left
/// waiting does not keep a core busy with searches of a large screen.
const IDLE_AFTER: Duration = Duration::from_secs(2);
const IDLE_RATIO: u32 = 30;
const LONGEST_IDLE_REST: Duration = Duration::from_secs(4);
/// A picture that stays unreadable for so long may be too coarse, as when the board has shrunk. Toasts pass sooner.
const FULL_DETAIL_AFTER: Duration = Duration::from_secs(4);
/// A shorter wait is over before the player could read of it.
const WORTH_TELLING: Duration = Duration::from_millis(700);
/// The gate's usual waits, for a lone sign or to repeat a lost press, are shorter than this.
const WORTH_TELLING_OF_CLAIM: Duration = Duration::from_secs(5);

/// A time in which the bot has only waited, and made no gesture.
pub(super) struct Blockage {
    since: Duration,
    /// The reason that the listener was last told of.
    told: Option<WaitReason>,
}

impl Bot<'_> {
    /// Does what a step asks for, and returns the phase for the next one.
    pub(super) fn follow(&mut self, Step(phase, then): Step) -> OrEnding<Phase> {
        let pause_cause = match then {
            Then::Rest(length) => self.rest(length, &phase)?,
            Then::Wait(reason) => self.wait(reason, &phase)?,
            Then::Pause(cause) => Some(cause),
        };
        Ok(match pause_cause {
            Some(cause) => self.pause(phase, cause),
            None => phase,
        })
    }

    /// Ends early, with the cause, if the bot has to pause.
    fn rest(&mut self, length: Duration, phase: &Phase) -> OrEnding<Option<PauseCause>> {
        let mut left = length;
        loop {
            let slice = left.min(REST_SLICE);
            self.world.clock.sleep(slice);
            left -= slice;
            self.check_limits(phase.claim_pressed_at())?;
            if let Some(activity) = self.player_activity()? {
                return Ok(Some(PauseCause::PlayerActive(activity)));
            } else if self.world.controls.is_paused() {
                return Ok(Some(PauseCause::Asked));
            } else if left.is_zero() {
                return Ok(None);
            }
        }
    }

    fn wait(&mut self, reason: WaitReason, phase: &Phase) -> OrEnding<Option<PauseCause>> {
        let blocked_for = self.note_blockage(&reason);
        let waited = match &reason {
            WaitReason::Obstacle(_) => blocked_for,
            _ => self.now() - self.watcher.changed_at().max(self.last_gesture_at),
        };
        let is_outcome_due = self.latency.is_known() && self.now() < self.last_gesture_at + self.latency.patience();
        let wait_per_rest = if is_outcome_due { WAIT_PER_REST_WHEN_DUE } else { WAIT_PER_REST };
        let mut length = (waited / wait_per_rest).clamp(SHORTEST_REST, LONGEST_REST);
        if phase.claim_pressed_at().is_some() {
            // The gate counts the ticks that it sees.
            length = length.min(LONGEST_REST_AFTER_PRESS);
        } else if waited >= IDLE_AFTER {
            let capture = self.watcher.freshness.latest;
            length = length.max(((capture.ended - capture.began) * IDLE_RATIO).min(LONGEST_IDLE_REST));
        }
        let pause_cause = self.rest(length, phase)?;
        if pause_cause.is_none() {
            self.rest_pointer(&reason);
        }
        if self.watcher.unreadable_for() >= FULL_DETAIL_AFTER {
            self.world.device.need_full_detail();
        }
        self.watchdog.wasted(self.now() - self.watcher.looked_at());
        // Moves that have just been made get the time to show, since they may have solved the board.
        let are_moves_due = matches!(phase, Phase::Playing(round) if round.is_outcome_due(self.now()));
        if pause_cause.is_none() && !are_moves_due {
            self.check_stall(reason)?;
        }
        Ok(pause_cause)
    }

    pub(super) fn check_stall(&self, waiting_for: WaitReason) -> OrEnding<()> {
        let after = self.world.options.stall_after;
        if self.watchdog.is_stalled() { Err(Ending::Stalled { after, waiting_for }) } else { Ok(()) }
    }

    /// Returns how long the bot has been blocked, and tells the listener once that is long enough to matter.
    fn note_blockage(&mut self, reason: &WaitReason) -> Duration {
        let now = self.now();
        let blockage = self.blockage.get_or_insert(Blockage { since: now, told: None });
        let blocked_for = now - blockage.since;
        let is_worth_telling = match reason {
            WaitReason::Obstacle(_) => blocked_for >= WORTH_TELLING,
            WaitReason::NoSignOfClaim | WaitReason::ClaimUnconfirmed | WaitReason::AfterRepeatedPress => {
                blocked_for >= WORTH_TELLING_OF_CLAIM
            }
            WaitReason::BoardUnsettled | WaitReason::MovesNotShown => false,
        };
        if is_worth_telling && blockage.told.as_ref() != Some(reason) {
            blockage.told = Some(reason.clone());
            self.tell(Event::Waiting(reason.clone()));
        }
        blocked_for
    }

    pub(super) fn end_blockage(&mut self) {
        if self.blockage.take().is_some_and(|blockage| blockage.told.is_some()) {
            self.tell(Event::Playing);
        }
    }

    fn pause(&mut self, mut interrupted: Phase, cause: PauseCause) -> Phase {
        self.tell(Event::Paused(cause));
        interrupted.note_player();
        self.unsolved.forget();
        self.moves.note_player();
        self.is_pointer_at_rest = false;
        self.watcher.break_stillness();
        let player = match cause {
            PauseCause::PlayerActive(activity) => Some((activity, self.now())),
            PauseCause::Asked => None,
        };
        Phase::Paused(Pause { cause, player, interrupted: Box::new(interrupted) })
    }

    /// A pause lasts while the controls ask for it, and until the player has been away for long enough.
    pub(super) fn stay_paused(&mut self, mut pause: Pause) -> OrEnding<Phase> {
        self.world.clock.sleep(REST_SLICE);
        self.check_limits(pause.interrupted.claim_pressed_at())?;
        pause.player = self.player_activity()?.map(|activity| (activity, self.now())).or(pause.player);
        let player = pause.player.filter(|&(_, seen_at)| self.now() < seen_at + self.world.options.resume_after);
        let cause = match (player, pause.cause) {
            _ if self.world.controls.is_paused() => PauseCause::Asked,
            // Going from the mouse to the keyboard is no news.
            (Some(_), told @ PauseCause::PlayerActive(_)) => told,
            (Some((activity, _)), PauseCause::Asked) => PauseCause::PlayerActive(activity),
            (None, _) => {
                self.watchdog.progressed();
                self.blockage = None;
                self.tell(Event::Playing);
                return Ok(*pause.interrupted);
            }
        };
        if cause != pause.cause {
            self.tell(Event::Paused(cause));
        }
        Ok(Phase::Paused(Pause { cause, ..pause }))
    }

    /// An ending waits for a press of Claim that is about to show, so that the summary and the ledger count it.
    pub(super) fn check_limits(&self, claim_pressed_at: Option<Duration>) -> OrEnding<()> {
        let now = self.now();
        let is_claim_due = |longest_wait: Duration| {
            claim_pressed_at.is_some_and(|pressed_at| now < pressed_at + self.latency.patience().min(longest_wait))
        };
        let is_time_up = self.world.options.time_limit.is_some_and(|limit| now >= self.world.started_at + limit);
        if self.world.controls.is_stopped() && !is_claim_due(LONGEST_REST) {
            Err(Ending::Interrupted)
        } else if is_time_up && !is_claim_due(LONG_WAIT) {
            Err(Ending::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// A dry run leaves the mouse alone, so there the player is free to use it.
    fn player_activity(&mut self) -> OrEnding<Option<Activity>> {
        match self.world.device.player() {
            Player::InCorner if self.world.options.stop_in_corner => Err(Ending::Corner),
            _ if self.world.options.dry_run => Ok(None),
            Player::Idle => Ok(None),
            Player::InCorner => Ok(Some(Activity::MovingMouse)),
            Player::Active(activity) => Ok(Some(activity)),
        }
    }
}

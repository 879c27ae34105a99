//! The state machine. `observe` takes what has happened, and `next_action` says what to do now.
//!
//! Each picture goes through `decide`, which is the table of phases and sights. It yields gestures to make, or a reason to
//! wait. `schedule` turns those into timed actions. `solving` and `claiming` hold the two halves of a board.

mod claiming;
mod schedule;
mod solving;

use std::time::Duration;

pub(crate) use schedule::Action;
use schedule::{Purpose, Schedule, Touch};

use super::claim::Claim;
use super::events::{Ending, Event, Obstacle, Totals, WaitReason};
use super::latency::Latency;
use super::limits::Limits;
use super::options::Options;
use super::pacer::{ByGesture, Pace, Pacer};
use super::proof::Proof;
use super::round::Round;
use super::sight::{Interpreter, Picture, Sight};
use super::signs::UnsolvedLook;
use super::ticker::TickMeter;
use super::timers::{
    CLICK_IN_FLIGHT, IDLE_AFTER, LONG_LAG, LONG_SUSPENSION, LONGEST_TICK, NO_GAME_AT_START, OVERDUE,
    POINTER_MAY_MISLEAD, SETTLED, TICK,
};
use super::waiting::Waiting;
use crate::device::{Detail, DeviceError, Trouble};
use crate::games::{AnyBoard, Estimator, Refusal};
use crate::imaging::Gesture;

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Observation<'a> {
    /// The answer to `Action::Capture`.
    Picture(Picture<'a>),
    /// The answer to `Action::Perform`.
    Performed(Result<(), DeviceError>),
    /// The latest picture can no longer be tapped on, since the device has changed its kind of pictures.
    PictureOutdated,
    /// The process was suspended for this long, while the game went on.
    Suspended(Duration),
    /// A pause has ended, in which the player may have clicked on the game.
    Resumed { player_clicked: bool },
}

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Phase {
    /// No board has been taken up.
    #[default]
    Seeking,
    Solving(Round),
    /// The board's tiles are in order.
    Claiming(Round, Claim),
}

/// What a picture calls for.
enum Next {
    Make(Vec<Touch>),
    /// Go on with the moves that are being made.
    CarryOn,
    Wait(WaitReason),
    Stop(Ending),
}

/// What belongs to one board is in its `Phase`. All else here lasts for the run.
pub(crate) struct Bot {
    options: Options,
    has_pointer: bool,
    started_at: Duration,
    phase: Phase,
    schedule: Schedule,
    waiting: Waiting,
    interpreter: Interpreter,
    /// What the latest picture showed, and when a picture last showed a board.
    latest: Result<AnyBoard, Obstacle>,
    board_seen_at: Option<Duration>,
    /// Whether the last picture that came was too old to be looked at.
    has_ignored_picture: bool,
    unsolved: UnsolvedLook,
    proof: Proof,
    tick_meter: TickMeter,
    latency: Latency,
    pacers: ByGesture<Pacer>,
    /// What a move took in the latest run, with its gap.
    move_time: Duration,
    /// Whether a new board has followed Claim by itself, which shows that Restart on Claim is on.
    has_restarted: bool,
    totals: Totals,
    estimator: Estimator,
    events: Vec<Event>,
    ending: Option<Ending>,
}

impl Bot {
    pub(crate) fn new(options: Options, has_pointer: bool, now: Duration) -> Self {
        Self {
            options,
            has_pointer,
            started_at: now,
            phase: Phase::Seeking,
            schedule: Schedule::new(now),
            waiting: Waiting::new(now),
            interpreter: Interpreter::default(),
            latest: Err(Obstacle::Refused(Refusal::NoBoard)),
            board_seen_at: None,
            has_ignored_picture: false,
            unsolved: UnsolvedLook::default(),
            proof: Proof::new(now),
            tick_meter: TickMeter::default(),
            latency: Latency::default(),
            pacers: Pacer::for_each_gesture(options.pacing),
            move_time: Pace::safe().period(),
            has_restarted: false,
            totals: Totals::default(),
            estimator: Estimator::default(),
            events: Vec::new(),
            ending: None,
        }
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.options.limits = limits;
    }

    pub(crate) fn next_action(&mut self, now: Duration) -> Action {
        if self.schedule.is_capture_stuck(now) {
            self.wait(WaitReason::Obstacle(Obstacle::Frozen), now);
        }
        self.ending.clone().map_or_else(|| self.schedule.next_action(now), Action::Stop)
    }

    pub(crate) fn observe(&mut self, observation: Observation<'_>, now: Duration) {
        match observation {
            Observation::Picture(picture) => self.see(picture, now),
            Observation::Performed(outcome) => self.note_gesture(outcome, now),
            Observation::PictureOutdated => self.start_afresh(now),
            Observation::Suspended(length) if length < LONG_SUSPENSION => self.start_afresh(now),
            Observation::Suspended(_) => self.note_absence(true, now),
            Observation::Resumed { player_clicked } => {
                self.waiting = Waiting::new(now);
                self.note_absence(player_clicked, now);
            }
        }
    }

    fn see(&mut self, picture: Picture<'_>, now: Duration) {
        self.has_ignored_picture = !self.schedule.note_picture(picture.began, picture.took);
        if self.has_ignored_picture {
            return;
        }
        let (frame, began) = (picture.frame, picture.began);
        let button_grey = picture.scene.as_ref().ok().and_then(|scene| Some(scene.caption.as_ref()?.fill));
        let sight = self.interpreter.interpret(picture);
        self.latest = sight.board();
        self.board_seen_at = self.latest.is_ok().then_some(began).or(self.board_seen_at);
        self.gather_proof(frame, &sight, button_grey, began);
        self.follow_run(&sight, began);

        let phase = std::mem::take(&mut self.phase);
        let next;
        (self.phase, next) = self.decide(phase, sight, now);
        match next {
            Next::CarryOn => {}
            Next::Make(touches) => self.schedule.make(touches),
            Next::Wait(reason) => self.wait(reason, now),
            Next::Stop(ending) => self.ending = Some(ending),
        }
    }

    /// The table of phases and sights.
    fn decide(&mut self, phase: Phase, sight: Sight, now: Duration) -> (Phase, Next) {
        let unsettled = Next::Wait(WaitReason::BoardUnsettled);
        match (phase, sight) {
            (Phase::Solving(round), sight) if self.is_run_going_well(&round, &sight) => {
                (Phase::Solving(round), Next::CarryOn)
            }
            (Phase::Claiming(round, claim), Sight::Blocked(obstacle)) => {
                self.await_new_board(round, claim, obstacle, now)
            }
            (phase, Sight::Blocked(obstacle)) => (phase, Next::Wait(WaitReason::Obstacle(obstacle))),
            (phase, Sight::Changing { refusal, .. }) => {
                (phase, Next::Wait(WaitReason::Obstacle(Obstacle::Refused(refusal))))
            }

            (Phase::Seeking, Sight::Board(visible))
                if self.options.dry_run && self.interpreter.has_settled(&visible) =>
            {
                (Phase::Seeking, self.end_dry_run(visible.board))
            }
            (Phase::Seeking, Sight::Board(_)) if self.options.dry_run => (Phase::Seeking, unsettled),
            (Phase::Seeking, Sight::Board(visible)) if visible.board.is_solved() => {
                self.begin_claim(Round::new(&visible), visible, now)
            }
            (Phase::Solving(round), Sight::Board(visible)) if visible.board.is_solved() => {
                self.begin_claim(round, visible, now)
            }
            (phase, Sight::Board(visible)) if !visible.board.is_solved() && !self.interpreter.has_settled(&visible) => {
                (phase, unsettled)
            }

            (Phase::Seeking, Sight::Board(visible)) => self.solve(Round::new(&visible), visible.board, &visible, now),
            // Moves may still be landing, so even a reading with a checksum has to stay.
            (phase @ Phase::Solving(_), Sight::Board(visible)) if visible.still_for() < SETTLED => (phase, unsettled),
            (Phase::Solving(round), Sight::Board(visible)) => self.repair(round, &visible, now),
            (Phase::Claiming(round, claim), Sight::Board(visible)) => self.continue_claim(round, claim, visible, now),
        }
    }

    fn note_gesture(&mut self, outcome: Result<(), DeviceError>, now: Duration) {
        let may_have_landed = matches!(outcome, Ok(()) | Err(DeviceError::Unconfirmed(_)));
        let Some((purpose, began)) = self.schedule.note_gesture(may_have_landed, self.latency.first_look(), now) else {
            return;
        };
        if let (Purpose::Move, Phase::Solving(round)) = (purpose, &mut self.phase) {
            round.device_error = outcome.clone().err().filter(|error| matches!(error, DeviceError::Unavailable(_)));
        }
        match (purpose, &mut self.phase) {
            // Whatever is in the pointer's way shows again at the next capture.
            (Purpose::RestPointer, _) => return,
            _ if !may_have_landed => {}
            (Purpose::Move, Phase::Solving(round)) => {
                round.note_move(began, now);
                self.proof.note_move(began);
                self.interpreter.break_stillness();
                // A new try of moves that have had no effect is still part of the wait.
                if outcome.is_ok() && round.unanswered_for(began) < LONG_LAG {
                    self.events.extend(self.waiting.end());
                }
            }
            (Purpose::Press, Phase::Claiming(_, claim)) => {
                if claim.pressed_at().is_none() {
                    self.waiting.note_progress(now);
                    self.events.extend(self.waiting.end());
                }
                claim.note_press(&mut self.proof, now);
            }
            (Purpose::TestGlow, Phase::Claiming(_, claim)) => claim.note_hold(began, now),
            (Purpose::Move | Purpose::Press | Purpose::TestGlow, _) => unreachable!("a change of phase cancels them"),
        }
        if let Err(error) = outcome {
            if let Phase::Solving(round) = &mut self.phase {
                round.note_disturbance();
            }
            self.wait(WaitReason::Obstacle(Obstacle::Device(error)), now);
        }
    }

    /// Cancels any gestures, and sets the time of the next look.
    fn wait(&mut self, reason: WaitReason, now: Duration) {
        if !matches!(reason, WaitReason::Obstacle(Obstacle::Device(DeviceError::PlayerActive(_)))) {
            self.events.extend(self.waiting.note(&reason, now));
        }
        // Moves that have just been made get the time to show, since they may have solved the board.
        let run = if let Phase::Solving(round) = &self.phase { round.run.as_ref() } else { None };
        if run.is_none_or(|run| now >= run.last_move_at + LONG_LAG) {
            let moving = run.map_or(Duration::ZERO, |run| run.length());
            self.ending = self.ending.take().or_else(|| self.stall(&reason, moving, now));
        }

        let gesture_at = self.schedule.last_gesture_at;
        let quiet_for = now.saturating_sub(gesture_at.max(self.interpreter.changed_at));
        let is_outcome_due = self.latency.is_known() && now < gesture_at + self.latency.patience().min(LONG_LAG);
        let mut rest = self.waiting.rest(quiet_for, is_outcome_due, self.schedule.capture_time(), now);
        if self.is_counting_ticks(LONGEST_TICK, now) {
            rest = rest.min(TICK / 4);
        }
        self.schedule.wait_until(now + rest);
        self.rest_pointer(&reason, now);
    }

    fn stall(&self, reason: &WaitReason, moving: Duration, now: Duration) -> Option<Ending> {
        let closed = WaitReason::Obstacle(Obstacle::Device(DeviceError::Unavailable(Trouble::WindowClosed)));
        let limit = match self.board_seen_at {
            Some(_) => self.options.stall_after,
            // A run that has never seen a board has not begun.
            None if *reason == closed => Some(Duration::ZERO),
            None => self.options.stall_after.or(Some(NO_GAME_AT_START)),
        };
        self.waiting.stall(reason, limit, moving, now)
    }

    /// Moves the pointer off the board and the button once a wait drags on, since a capture can show it.
    fn rest_pointer(&mut self, reason: &WaitReason, now: Duration) {
        let delay = match reason {
            WaitReason::Obstacle(Obstacle::Device(_)) => return,
            WaitReason::Obstacle(Obstacle::Refused(_) | Obstacle::NoButton) => CLICK_IN_FLIGHT,
            _ => POINTER_MAY_MISLEAD,
        };
        let is_due = self.has_pointer && !self.options.dry_run && self.schedule.may_rest_pointer(delay, now);
        if let Some(layout) = self.interpreter.layout.filter(|_| is_due) {
            self.schedule.make(vec![Touch::new(
                Purpose::RestPointer,
                Gesture::Point(layout.pointer_rest()),
                Pace::default(),
            )]);
            self.interpreter.shows_pointer |= matches!(
                reason,
                WaitReason::Obstacle(Obstacle::Refused(Refusal::Unsure { .. } | Refusal::UnsureOfNumber { .. }))
            );
        }
    }

    /// Drops the gestures that were planned, and any picture from before now.
    fn start_afresh(&mut self, now: Duration) {
        self.schedule.start_afresh(now);
        self.interpreter.break_stillness();
        match &mut self.phase {
            Phase::Seeking => {}
            Phase::Solving(round) => round.note_disturbance(),
            Phase::Claiming(_, claim) => claim.note_pause(),
        }
    }

    /// Takes the end of a time in which the bot did not look at the game.
    fn note_absence(&mut self, player_clicked: bool, now: Duration) {
        self.start_afresh(now);
        if let Phase::Solving(round) | Phase::Claiming(round, _) = &mut self.phase {
            round.note_pause();
        }
        if player_clicked {
            self.proof.note_players_click(now);
            self.unsolved.forget();
            if let Phase::Claiming(_, claim) = &mut self.phase {
                claim.note_players_click();
            }
        }
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// What the last picture showed, unless it was ignored.
    pub(crate) fn latest(&self) -> Option<Result<AnyBoard, Obstacle>> {
        (!self.has_ignored_picture).then(|| self.latest.clone())
    }

    /// The detail that the next pictures need, or `None` for no change.
    pub(crate) fn detail_needed(&self, now: Duration) -> Option<Detail> {
        // A picture that stays unreadable may be too coarse, as when the board has shrunk.
        let is_unreadable = matches!(self.latest, Err(Obstacle::Refused(_) | Obstacle::NoButton))
            && self.board_seen_at.is_some_and(|seen_at| now >= seen_at + OVERDUE);
        if is_unreadable || self.waiting.is_idle(now) && !self.is_counting_ticks(IDLE_AFTER, now) {
            return Some(Detail::Full);
        }
        let layout = self.interpreter.layout.filter(|_| self.latest.is_ok() && !self.options.dry_run)?;
        Some(Detail::Scaled(layout.scale_needed()))
    }

    pub(crate) fn totals(&self, now: Duration) -> Totals {
        Totals { time: now - self.started_at, ..self.totals }
    }

    /// The paces that are worth starting from next time.
    pub(crate) fn paces_found(&self) -> ByGesture<Option<Pace>> {
        ByGesture { taps: self.pacers.taps.found(), drags: self.pacers.drags.found() }
    }
}

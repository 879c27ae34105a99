//! The state machine. `observe` takes what has happened, and `next_action` says what to do now.
//!
//! Each picture is interpreted, shown to `Proof`, and given to the phase. That answers with gestures to make or with a
//! reason to wait, which `Schedule` turns into timed actions.

use std::time::Duration;

use super::context::Context;
use super::events::{Ending, Event, Obstacle, Totals, WaitReason, WayBack};
use super::limits::Limits;
use super::nudger::Nudger;
use super::options::Options;
use super::pacer::{ByGesture, Pace};
use super::phase::{Next, Phase, Situation};
use super::proof::{ButtonLook, Pulse};
use super::schedule::{Action, Made, Purpose, Schedule, Touch};
use super::sight::{Picture, Sight};
use super::timers::{
    CLICK_IN_FLIGHT, LONG_LAG, LONG_SUSPENSION, NO_GAME_AT_START, OVERDUE, POINTER_MAY_MISLEAD, RETRY_SOON,
    SCREEN_SETTLED, SHORTEST_REST,
};
use super::waiting::Waiting;
use crate::device::{Detail, DeviceError, Trouble};
use crate::games::{AnyBoard, Refusal};
use crate::imaging::Gesture;
use crate::vision::taught::{Recognition, StepDoubt};

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(crate) enum Observation<'a> {
    /// The answer to `Action::Capture`. Answers come in the order of their requests.
    Picture(Picture<'a>),
    /// The answer to `Action::Perform`.
    Performed(Result<(), DeviceError>),
    /// The latest picture can no longer be tapped on, since the device has changed its kind of pictures.
    PictureOutdated,
    /// The process was suspended for this long, while the game went on.
    Suspended(Duration),
    /// A pause has ended, in which the player may have clicked on the game.
    Resumed { player_clicked: bool },
    /// The player has taught a step on the screen that is in view, and expects its tap.
    StepTaught,
}

pub(crate) struct Bot {
    phase: Phase,
    context: Context,
    schedule: Schedule,
    waiting: Waiting,
    has_pointer: bool,
    /// What the latest picture showed, and when a picture last showed a board.
    latest: Result<AnyBoard, Obstacle>,
    board_seen_at: Option<Duration>,
    latest_steps: Recognition,
    /// Whether the last picture that came was too old to be looked at.
    has_ignored_picture: bool,
    ending: Option<Ending>,
}

impl Bot {
    pub(crate) fn new(options: Options, has_pointer: bool, now: Duration) -> Self {
        Self {
            phase: Phase::Seeking,
            context: Context::new(options, now),
            schedule: Schedule::new(now),
            waiting: Waiting::default(),
            has_pointer,
            latest: Err(Obstacle::Refused(Refusal::NoBoard)),
            board_seen_at: None,
            latest_steps: Recognition::Nothing,
            has_ignored_picture: false,
            ending: None,
        }
    }

    pub(crate) fn set_limits(&mut self, limits: Limits) {
        self.context.options.limits = limits;
    }

    /// `can_overlap` says whether the screen takes a request for a picture while another is under way.
    pub(crate) fn next_action(&mut self, can_overlap: bool, now: Duration) -> Action {
        if self.schedule.is_capture_stuck(now) {
            self.wait(WaitReason::Obstacle(Obstacle::Frozen), now);
        }
        match &self.ending {
            Some(ending) => Action::Stop(ending.clone()),
            None => self.schedule.next_action(can_overlap, now),
        }
    }

    pub(crate) fn observe(&mut self, observation: Observation<'_>, now: Duration) {
        match observation {
            Observation::Picture(picture) => self.on_picture(picture, now),
            Observation::Performed(outcome) => self.on_gesture(outcome, now),
            Observation::StepTaught => self.on_step_taught(now),
            Observation::PictureOutdated => self.start_afresh(now),
            Observation::Suspended(length) if length < LONG_SUSPENSION => self.start_afresh(now),
            Observation::Suspended(_) => self.on_absence(true, now),
            Observation::Resumed { player_clicked } => {
                self.waiting.on_resumed();
                self.context.progress_at = now;
                self.on_absence(player_clicked, now);
            }
        }
    }

    fn on_picture(&mut self, picture: Picture<'_>, now: Duration) {
        self.has_ignored_picture = !self.schedule.on_picture(picture.began, picture.took);
        if self.has_ignored_picture {
            return;
        }
        let Picture { frame, steps, began: taken_at, .. } = picture;
        let button = picture.scene.as_ref().ok().map(ButtonLook::in_scene);
        let context = &mut self.context;
        let sight = context.interpreter.interpret(picture);
        context.proof.on_picture(frame, &sight, button, taken_at, context.latency.patience());
        self.latest_steps = steps.unwrap_or_default();
        let taught = context.interpreter.interpret_steps(self.latest_steps, taken_at);
        if let (Some(frame), Some(_)) = (frame, steps) {
            context.proof.on_picture_for_steps(frame, &sight, context.interpreter.taught.as_ref(), taken_at);
        }
        self.latest = sight.board();
        if matches!(sight, Sight::Board(_)) {
            self.board_seen_at = Some(taken_at);
            context.nudger = Nudger::default();
        }

        let situation = Situation {
            sight,
            taught,
            board_seen_at: self.board_seen_at,
            taken_at,
            now,
            is_making_moves: self.schedule.is_making_moves(),
        };
        while self.step(&situation) {}
        self.pass_on_verdict();
    }

    /// Lets the phase decide, and carries that out. Says whether a new phase has yet to look at the same picture.
    fn step(&mut self, situation: &Situation) -> bool {
        let now = situation.now;
        let (phase, next) = std::mem::take(&mut self.phase).step(situation, &mut self.context);
        self.phase = phase;
        if let Some(ending) = self.context.options.limits.reached_by(&self.context.totals(now)) {
            self.ending = Some(ending);
            return false;
        }
        match next {
            Next::HandOver => return true,
            Next::CarryOn => {}
            Next::Make(touches) => {
                if let Phase::Solving(solving) = &self.phase {
                    self.check_for_stall(&solving.why_unsolved(&self.context, now), now);
                }
                self.schedule.make(touches);
            }
            Next::Wait(reason) => self.wait(self.in_view_of_steps(reason), now),
            Next::Stop(ending) => self.ending = Some(ending),
        }
        false
    }

    /// A screen that shows a step, or nearly one, is a better reason to give than that it shows no board.
    fn in_view_of_steps(&self, reason: WaitReason) -> WaitReason {
        match (self.latest_steps, &reason) {
            (_, WaitReason::Obstacle(Obstacle::Frozen)) => reason,
            (Recognition::Step(_), WaitReason::Obstacle(_) | WaitReason::PopupClosed) => match self.waiting.reason() {
                // The screen is settling after a break in the pictures, which changes nothing.
                Some(earlier) if earlier.is_at_taught_screen() => earlier.clone(),
                _ => WaitReason::WayBack(WayBack::OnTheWay),
            },
            (Recognition::Unsure(StepDoubt::Dimmed(_)), _) if !reason.is_other_screen() => reason,
            (Recognition::Unsure(doubt), WaitReason::Obstacle(_) | WaitReason::PopupClosed) => {
                WaitReason::WayBack(WayBack::Unsure(doubt))
            }
            _ => reason,
        }
    }

    fn on_gesture(&mut self, outcome: Result<(), DeviceError>, now: Duration) {
        let Some(made) = self.schedule.on_gesture(outcome, self.context.latency.first_look(), now) else { return };
        // Whatever is in the pointer's way shows again at the next capture.
        if made.purpose == Purpose::RestPointer {
            return;
        }
        if made.purpose.is_on_board() && made.may_have_landed() {
            self.context.proof.on_move(made.began);
            self.context.interpreter.break_stillness();
        }
        let is_playing = self.phase.on_gesture(&made, &mut self.context);
        if is_playing {
            self.context.events.extend(self.waiting.end());
        }
        self.pass_on_verdict();
        if let Made { outcome: Err(error), .. } = made {
            self.wait(WaitReason::Obstacle(Obstacle::Device(error)), now);
        }
    }

    fn pass_on_verdict(&mut self) {
        if let Some(rehearsed) = self.context.proof.take_verdict() {
            self.context.events.push(Event::Rehearsed(rehearsed));
        }
    }

    /// Cancels any gestures, and sets the time of the next look.
    fn wait(&mut self, reason: WaitReason, now: Duration) {
        if !matches!(reason, WaitReason::Obstacle(Obstacle::Device(DeviceError::PlayerActive(_)))) {
            self.context.events.extend(self.waiting.on_reason(&reason, now));
        }
        self.check_for_stall(&reason, now);
        self.schedule.wait_until(self.next_look(now));
        self.rest_pointer(&reason, now);
    }

    fn next_look(&self, now: Duration) -> Duration {
        let Context { interpreter, latency, proof, .. } = &self.context;
        let gesture_at = self.schedule.last_gesture_at;
        let quiet_for = now.saturating_sub(gesture_at.max(interpreter.changed_at));
        let is_outcome_due = latency.is_known() && now < gesture_at + latency.patience().min(LONG_LAG);
        let mut look_at = now + self.waiting.rest(quiet_for, is_outcome_due, self.schedule.capture_time(), now);
        if let (Phase::Claiming(_), Some(tick_at)) = (&self.phase, proof.next_tick_at(now)) {
            look_at = look_at.min(tick_at.max(now + SHORTEST_REST));
        }
        if let (Phase::Returning(_), Some(tick_at)) = (&self.phase, proof.next_menu_tick_at(now)) {
            look_at = look_at.min(tick_at.max(now + SHORTEST_REST));
        }
        if let Some(screen) = &interpreter.taught {
            let settled_at = screen.since + SCREEN_SETTLED;
            if screen.at < settled_at {
                look_at = look_at.min(settled_at);
            } else if let Phase::Returning(returning) = &self.phase
                && let Some(ends_at) = returning.stay_ends_at(screen, &self.context)
            {
                look_at = look_at.min(ends_at);
            }
        }
        if let Phase::Solving(solving) = &self.phase
            && let Some(try_at) = solving.next_try_at(&self.context)
            && self.latest.is_ok()
            && self.board_seen_at.is_some_and(|seen_at| seen_at < try_at)
        {
            look_at = look_at.min(try_at);
        }
        look_at
    }

    /// Ends the run if there has been no progress for as long as the player allows.
    fn check_for_stall(&mut self, reason: &WaitReason, now: Duration) {
        if matches!(reason, WaitReason::WayBack(WayBack::Staying { .. })) {
            return;
        }
        let closed = WaitReason::Obstacle(Obstacle::Device(DeviceError::Unavailable(Trouble::WindowClosed)));
        let stall_after = self.context.options.stall_after;
        let limit = match self.board_seen_at {
            Some(_) => stall_after,
            // A run that has never seen a board has not begun.
            None if *reason == closed => Some(Duration::ZERO),
            None => stall_after.or(Some(NO_GAME_AT_START)),
        };
        let Some(limit) = limit else { return };
        let mut deadline = self.context.progress_at.saturating_add(limit);
        if let Phase::Solving(solving) = &self.phase
            && let Some(moves) = solving.time_of_moves()
        {
            // Time spent moving does not count, and the last moves get the time to show: they may have solved the board.
            deadline = deadline.saturating_add(moves.end - moves.start).max(moves.end + LONG_LAG);
        }
        if now > deadline && self.ending.is_none() {
            self.ending = Some(Ending::of_wait(reason.clone(), limit));
        }
    }

    /// Moves the pointer off the board and the button once a wait drags on, since a capture can show it.
    fn rest_pointer(&mut self, reason: &WaitReason, now: Duration) {
        let delay = match reason {
            WaitReason::Obstacle(Obstacle::Device(_)) => return,
            WaitReason::Obstacle(Obstacle::Refused(_) | Obstacle::NoButton) | WaitReason::WayBack(_) => CLICK_IN_FLIGHT,
            _ => POINTER_MAY_MISLEAD,
        };
        if !self.has_pointer || self.context.options.dry_run || !self.schedule.may_rest_pointer(delay, now) {
            return;
        }
        if self.context.interpreter.layout.is_some() || matches!(self.phase, Phase::Returning(_)) {
            let gesture = Gesture::Point(self.context.interpreter.pointer_rest());
            self.schedule.make(vec![Touch::new(Purpose::RestPointer, gesture, Pace::default())]);
        }
    }

    /// Drops the gestures that were planned, and any picture from before now.
    fn start_afresh(&mut self, now: Duration) {
        self.schedule.start_afresh(now);
        self.context.interpreter.break_stillness();
        self.context.proof.on_interruption();
        self.phase.on_interruption();
    }

    fn on_step_taught(&mut self, now: Duration) {
        self.context.taught_at = Some(now);
        self.context.progress_at = now;
        self.context.step_outcomes.clear();
        self.context.proof.on_step_taught();
        if let Phase::Returning(returning) = &mut self.phase {
            returning.on_step_taught();
        }
        self.start_afresh(now);
    }

    /// Called after a pause or a long suspension.
    fn on_absence(&mut self, player_clicked: bool, now: Duration) {
        self.start_afresh(now);
        self.phase.on_absence(player_clicked);
        if player_clicked {
            self.context.proof.on_players_click(now);
            self.context.unsolved.forget();
        }
    }

    /// Called once, when the run ends.
    pub(crate) fn on_end(&mut self, now: Duration) {
        if let Phase::Claiming(claiming) = &mut self.phase {
            claiming.on_end(&mut self.context, now);
        }
        self.context.count_unconfirmed(now);
    }

    pub(crate) fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.context.events)
    }

    /// What the last picture showed, unless it was ignored.
    pub(crate) fn latest(&self) -> Option<Result<AnyBoard, Obstacle>> {
        (!self.has_ignored_picture).then(|| self.latest.clone())
    }

    /// Whether no board has been read for `length`, although pictures come.
    fn is_unreadable_for(&self, length: Duration, now: Duration) -> bool {
        matches!(self.latest, Err(Obstacle::Refused(_) | Obstacle::NoButton))
            && self.board_seen_at.is_some_and(|seen_at| now >= seen_at + length)
    }

    /// Whether the next picture has to be searched whole, as a fresh run would. Where the board was may mislead.
    pub(crate) fn needs_fresh_search(&self, now: Duration) -> bool {
        self.is_unreadable_for(RETRY_SOON, now) && !self.schedule.is_making_moves()
    }

    /// The detail that the next pictures need, or `None` for no change.
    pub(crate) fn detail_needed(&self, now: Duration) -> Option<Detail> {
        // A picture that stays unreadable may be too coarse, as when the board has shrunk.
        if self.is_unreadable_for(OVERDUE, now) && self.context.interpreter.taught.is_none() {
            return Some(Detail::Full);
        }
        let is_live = self.latest.is_ok() && self.context.proof.pulse() == Pulse::Ticking;
        if self.waiting.is_idle(now) && !is_live {
            return Some(Detail::Full);
        }
        if self.latest.is_err() || self.context.options.dry_run {
            return None;
        }
        Some(Detail::Scaled(self.context.interpreter.layout?.scale_needed()))
    }

    /// Whether Claim was pressed so lately that its outcome is still to come. It is waited for `at_most`.
    pub(crate) fn is_claim_due(&self, at_most: Duration, now: Duration) -> bool {
        let Phase::Claiming(claiming) = &self.phase else { return false };
        claiming.pressed_at().is_some_and(|pressed_at| now < pressed_at + self.context.latency.patience().min(at_most))
    }

    pub(crate) fn totals(&self, now: Duration) -> Totals {
        self.context.totals(now)
    }

    /// The paces that are worth starting from next time.
    pub(crate) fn paces_found(&self) -> ByGesture<Option<Pace>> {
        ByGesture { taps: self.context.pacers.taps.found(), drags: self.context.pacers.drags.found() }
    }

    /// What it is waiting for, however briefly, and whether it has yet to prove that the picture is current.
    #[cfg(test)]
    pub(crate) fn state(&self) -> (Option<&WaitReason>, bool) {
        (self.waiting.reason(), !self.context.proof.is_current())
    }
}

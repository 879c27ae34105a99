//! The second half of a board: carries out what `Claim` decides, and counts the stars.

use std::time::Duration;

use super::returning::LastClaim;
use super::{Next, Phase, Situation, Solving, nudge_or_wait};
use crate::bot::claim::{Claim, Decision};
use crate::bot::context::Context;
use crate::bot::events::{ClaimedBoard, Obstacle, WaitReason};
use crate::bot::outcomes::Outcome;
use crate::bot::pacer::Pace;
use crate::bot::schedule::{Made, Purpose, Touch};
use crate::bot::sight::{PartialBoard, Sight, TaughtScreen, VisibleBoard};
use crate::bot::timers::{CLICK_IN_FLIGHT, HOLD};
use crate::device::{DeviceError, Trouble};
use crate::games::AnyBoard;
use crate::imaging::{Gesture, Pixel};

pub(in crate::bot) struct Claiming {
    /// How the board was solved. Play goes back to it if the tiles were in order only in passing.
    solving: Solving,
    solved: AnyBoard,
    claim: Claim,
    /// Whether the stars have been counted. They are when the popup closes, and the next board must not count them again.
    is_counted: bool,
    /// When the latest picture was looked at, and whether the rehearsal has gone on since.
    looked_at: Duration,
    is_rehearsing: bool,
}

impl Claiming {
    pub(super) fn begin(solving: Solving, visible: &VisibleBoard, context: &mut Context, now: Duration) -> Self {
        context.proof.on_solved(now);
        let claim = Claim::new(visible.signs.clone(), context.unsolved.signs(), context.options.claim_again_after)
            .after_caption_of(context.unsolved.claim_length());
        Self { solving, solved: visible.board, claim, is_counted: false, looked_at: now, is_rehearsing: false }
    }

    pub(super) fn step(mut self, situation: &Situation, context: &mut Context) -> (Phase, Next) {
        let now = situation.now;
        self.solving.follow(situation, context);
        let since_last_look = now - std::mem::replace(&mut self.looked_at, now);
        // The rehearsal is no stall, and no part of the board's time.
        if self.is_rehearsing && matches!(situation.sight, Sight::Board(_)) {
            context.progress_at = now;
            self.solving.leave_out(since_last_look);
        }
        self.is_rehearsing = context.proof.is_rehearsing();
        let visible = match &situation.sight {
            Sight::Board(visible) => visible,
            Sight::Blocked(obstacle) => {
                let reason = self.on_obstacle(obstacle, context, now);
                return (Phase::Claiming(self), Next::Wait(reason));
            }
            Sight::Partial(partial) if self.may_hide_another_screen(partial) => {
                return (Phase::Claiming(self), Next::Wait(WaitReason::Obstacle(partial.obstacle())));
            }
            Sight::Partial(partial) => return (Phase::Claiming(self), nudge_or_wait(partial, None, context)),
        };
        let decision = if visible.board.is_solved() {
            self.claim.on_solved(visible, &context.proof)
        } else if context.interpreter.has_settled(visible) {
            self.claim.on_scrambled(visible, &mut context.proof, &context.latency)
        } else {
            return (Phase::Claiming(self), Next::Wait(WaitReason::BoardUnsettled));
        };
        self.claim.log(&decision, visible, &context.proof);
        if self.claim.pressed_at().is_some() && decision == Decision::Wait(WaitReason::ClaimNeedsPlayer) {
            context.has_lost_a_claim = true;
        }

        let next = match decision {
            Decision::Wait(reason) => Next::Wait(reason),
            Decision::Press(button) => {
                context.unsolved.on_press(&visible.signs);
                self.solving.finish(visible, context, now);
                touch_button(Purpose::Press, Gesture::Tap(button), self.pace_of_press(context), context)
            }
            Decision::Hold(button) => {
                self.solving.finish(visible, context, now);
                let gesture = Gesture::SlideOff { from: button, to: farthest_tile(visible, button) };
                touch_button(Purpose::Hold, gesture, Pace { press: HOLD, gap: Duration::ZERO }, context)
            }
            Decision::NotSolvedAfterAll => return (Phase::Solving(self.solving), Next::HandOver),
            Decision::NewBoard { lag } => {
                let was_answered = lag.is_some_and(|lag| context.latency.is_prompt(lag));
                if let Some(lag) = lag {
                    context.latency.record(lag);
                }
                if self.claim.was_answered_in_place() {
                    context.has_restarted = true;
                    context.on_claim_outcome(Outcome::NewBoard, now);
                }
                context.proof.on_new_board(was_answered);
                if self.claim.is_a_sign_left(visible)
                    && context.interpreter.expected_level == Some(visible.board.level())
                {
                    context.unsolved.on_fading_in();
                }
                context.interpreter.board_ends();
                self.count(context, now);
                return (Phase::Seeking, Next::HandOver);
            }
        };
        (Phase::Claiming(self), next)
    }

    /// Whether a press may have led to a menu or to the Give Up question, which this picture is too late to show.
    fn may_hide_another_screen(&self, partial: &PartialBoard) -> bool {
        let agrees = |(known, solved): (&Option<u8>, &u8)| known.is_none_or(|value| value == *solved);
        let may_be_same_board = partial.known.0.iter().zip(self.solved.values()).all(agrees);
        self.claim.pressed_at().is_some() && may_be_same_board
            || self.claim.may_have_opened_question(partial.at - partial.since)
    }

    /// A lost press is the costliest of all faults. So the usual one is light only where its loss could be proved, and
    /// until one has been lost. Any other is slow whatever the pace.
    fn pace_of_press(&self, context: &Context) -> Pace {
        let is_usual = self.claim.pressed_at().is_none() && self.solving.has_made_moves();
        let pacer = &context.pacers.taps;
        let pace = pacer.pace();
        if is_usual && context.proof.has_a_source() && pacer.is_steady() && !context.has_lost_a_claim {
            pace.light()
        } else if is_usual || pace.press > Pace::safe().press {
            pace.firm()
        } else {
            Pace::safe().firm()
        }
    }

    /// Takes a picture in which the solved board cannot be seen.
    fn on_obstacle(&mut self, obstacle: &Obstacle, context: &mut Context, now: Duration) -> WaitReason {
        // A caption that fades under the finger looks like either of these.
        if context.proof.is_holding() && matches!(obstacle, Obstacle::DimmedByDialog | Obstacle::NoButton) {
            return WaitReason::ProvingClaim;
        }
        self.claim.on_obstacle(obstacle, now);
        // Once a board has restarted, what hides the puzzle is another screen, and it says nothing about the press.
        if self.claim.is_popup_gone(now) && !context.has_restarted {
            // Once it is known which menu Claim leads to, this is not that one.
            if !context.claim_outcomes.are_known() {
                self.count(context, now);
            }
            return WaitReason::PopupClosed;
        }
        WaitReason::Obstacle(obstacle.clone())
    }

    /// Ends the board, since the screen of a taught step has taken its place. `None` unless the bot's press came last.
    pub(super) fn end_at_step(
        mut self,
        screen: &TaughtScreen,
        context: &mut Context,
        now: Duration,
    ) -> Option<LastClaim> {
        let pressed_at = self.claim.pressed_at()?;
        let outcome = Outcome::Step(screen.step.number);
        let is_first = !context.claim_outcomes.are_known();
        // A screen that comes late may follow a game that hung, and then crashed. It sets no example.
        let is_prompt = context.latency.is_prompt(screen.since.saturating_sub(pressed_at));
        let led_here_as_usual = if is_first { is_prompt } else { context.claim_outcomes.is_usual(outcome) };
        if is_prompt {
            context.on_claim_outcome(outcome, now);
        }
        if is_prompt && led_here_as_usual {
            context.latency.record(screen.since.saturating_sub(pressed_at));
        }
        if led_here_as_usual && let Some(claimed) = self.take_earned(now) {
            if is_first {
                context.on_claimed_or_crashed(claimed, now);
            } else {
                context.on_claimed(claimed, now);
            }
        }
        if self.claim.has_player_clicked_since_press() {
            return None;
        }
        Some(LastClaim { pressed_at, led_here_as_usual, is_prompt })
    }

    /// No picture will tell any more what came of a press. One that another screen followed has most likely landed.
    pub(in crate::bot) fn on_end(&mut self, context: &mut Context, now: Duration) {
        if self.claim.has_gone() {
            self.count(context, now);
        }
    }

    /// Counts the board, if the bot's press earned its stars.
    fn count(&mut self, context: &mut Context, now: Duration) {
        if let Some(claimed) = self.take_earned(now) {
            context.on_claimed(claimed, now);
        }
    }

    /// The board's report, once, if the bot's press earned its stars.
    fn take_earned(&mut self, now: Duration) -> Option<ClaimedBoard> {
        if !self.claim.has_earned() || self.is_counted {
            return None;
        }
        self.is_counted = true;
        Some(self.solving.report(self.claim.reward(), now))
    }

    /// Says whether the gesture ends a wait.
    pub(super) fn on_gesture(&mut self, made: &Made, context: &mut Context) -> bool {
        match (made.purpose, &made.outcome) {
            (Purpose::Hold, outcome) if made.may_have_landed() => {
                self.claim.on_hold(&context.proof);
                context.proof.on_hold(self.claim.button_look(), made.began, made.ended);
                if outcome.is_err() {
                    context.proof.on_interruption();
                }
                self.is_rehearsing = context.proof.is_rehearsing();
            }
            (Purpose::Hold, Err(DeviceError::Unavailable(Trouble::CannotSlideOff))) => {
                context.proof.on_hold_refused(made.ended)
            }
            (Purpose::Press, _) if made.may_have_landed() => {
                let is_first = self.claim.pressed_at().is_none();
                if is_first {
                    context.progress_at = made.ended;
                } else {
                    context.has_lost_a_claim = true;
                }
                self.claim.on_press(&mut context.proof, made.ended);
                return is_first;
            }
            (Purpose::Nudge, _) => self.on_interruption(),
            _ => {}
        }
        false
    }

    pub(super) fn on_interruption(&mut self) {
        self.solving.on_interruption();
        self.claim.on_interruption();
    }

    pub(super) fn on_absence(&mut self, player_clicked: bool) {
        self.solving.on_absence();
        if player_clicked {
            self.claim.on_players_click();
        }
    }

    pub(in crate::bot) fn pressed_at(&self) -> Option<Duration> {
        self.claim.pressed_at()
    }
}

fn touch_button(purpose: Purpose, gesture: Gesture, pace: Pace, context: &Context) -> Next {
    // A tap that is still on its way would land on the button, if the pointer went there now.
    let gap = if context.proof.has_spare_moves() { pace.gap.max(CLICK_IN_FLIGHT) } else { pace.gap };
    Next::Make(vec![Touch::new(purpose, gesture, Pace { gap, ..pace })])
}

fn farthest_tile(visible: &VisibleBoard, button: Pixel) -> Pixel {
    let tiles = visible.layout.grid.tiles().into_iter();
    tiles.max_by(|one, other| one.distance(button).total_cmp(&other.distance(button))).expect("a board has tiles")
}

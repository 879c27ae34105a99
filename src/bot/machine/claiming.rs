//! The second half of a board: carries out what `Claim` decides, and counts the stars.

use std::time::Duration;

use super::schedule::{Purpose, Touch};
use super::{Bot, Next, Phase};
use crate::bot::claim::{Claim, Decision};
use crate::bot::events::{Ending, Event, Obstacle, WaitReason};
use crate::bot::pacer::Pace;
use crate::bot::round::Round;
use crate::bot::sight::{Sight, VisibleBoard};
use crate::bot::timers::{CLICK_IN_FLIGHT, HOLD};
use crate::imaging::{Frame, Gesture, Pixel};

impl Bot {
    /// Looks in a picture for the two proofs that it is current: ticking numbers, and the glow of the button.
    pub(super) fn gather_proof(
        &mut self,
        frame: Option<&Frame>,
        sight: &Sight,
        button_grey: Option<f32>,
        taken_at: Duration,
    ) {
        let Phase::Claiming(_, claim) = &mut self.phase else { return };
        claim.see_button(button_grey, taken_at, &mut self.proof, &self.latency);
        if let (Some(frame), Sight::Board(visible)) = (frame, sight)
            && visible.board.is_solved()
            && !self.proof.holds()
        {
            self.proof.note_ticking(self.tick_meter.measure(frame, &visible.layout, taken_at), taken_at);
        }
    }

    /// Whether proof is needed and the numbers have changed `within` the last while, so that they may be ticking.
    pub(super) fn is_counting_ticks(&self, within: Duration, now: Duration) -> bool {
        matches!(self.phase, Phase::Claiming(..)) && !self.proof.holds() && self.tick_meter.has_changed(within, now)
    }

    /// Whether Claim was pressed so lately that its outcome is still to come. It is waited for `at_most`.
    pub(crate) fn is_claim_due(&self, at_most: Duration, now: Duration) -> bool {
        let pressed_at = if let Phase::Claiming(_, claim) = &self.phase { claim.pressed_at() } else { None };
        pressed_at.is_some_and(|pressed_at| now < pressed_at + self.latency.patience().min(at_most))
    }

    pub(super) fn begin_claim(&mut self, round: Round, visible: VisibleBoard, now: Duration) -> (Phase, Next) {
        self.proof.note_solved(now);
        let claim = Claim::new(visible.signs.clone(), self.unsolved.signs(), self.options.claim_again_after);
        self.continue_claim(round, claim, visible, now)
    }

    pub(super) fn continue_claim(
        &mut self,
        mut round: Round,
        mut claim: Claim,
        visible: VisibleBoard,
        now: Duration,
    ) -> (Phase, Next) {
        let is_ticking = self.tick_meter.is_ticking(visible.since, now);
        let decision = if visible.board.is_solved() {
            claim.see_solved(&visible, &self.proof, is_ticking)
        } else {
            claim.see_scrambled(&visible, &mut self.proof, &self.latency)
        };
        claim.log(&decision, &visible, &self.proof, is_ticking);
        let next = match decision {
            Decision::Wait(reason) => Next::Wait(reason),
            Decision::Press(button) => {
                // A lost press is the costliest of all faults, so any but the usual one is slow whatever the pace.
                let is_usual = claim.pressed_at().is_none() && round.runs() > 0;
                self.review(&mut round, &visible.board, 0, None, now);
                let pace = self.pacers.taps.pace();
                let pace = if is_usual || pace.press > Pace::safe().press { pace } else { Pace::safe() };
                self.touch_button(Purpose::Press, Gesture::Tap(button), pace.firm())
            }
            Decision::TestGlow(button) => {
                let gesture = Gesture::SlideOff { from: button, to: farthest_tile(&visible, button) };
                self.touch_button(Purpose::TestGlow, gesture, Pace { press: HOLD, gap: Duration::ZERO })
            }
            Decision::NotSolvedAfterAll => return self.decide(Phase::Solving(round), Sight::Board(visible), now),
            Decision::NewBoard { lag } => {
                lag.into_iter().for_each(|lag| self.latency.record(lag));
                self.has_restarted |= claim.was_answered_in_place();
                self.proof.note_new_board();
                self.interpreter.board_ends();
                return match self.count(&mut round, &claim, now) {
                    Some(ending) => (Phase::Seeking, Next::Stop(ending)),
                    None => self.decide(Phase::Seeking, Sight::Board(visible), now),
                };
            }
        };
        (Phase::Claiming(round, claim), next)
    }

    fn touch_button(&self, purpose: Purpose, gesture: Gesture, pace: Pace) -> Next {
        // A tap that is still on its way would land on the button, if the pointer went there now.
        let gap = if self.proof.has_spare_moves() { pace.gap.max(CLICK_IN_FLIGHT) } else { pace.gap };
        Next::Make(vec![Touch::new(purpose, gesture, Pace { gap, ..pace })])
    }

    /// Takes a picture in which the solved board cannot be seen.
    pub(super) fn await_new_board(
        &mut self,
        mut round: Round,
        mut claim: Claim,
        obstacle: Obstacle,
        now: Duration,
    ) -> (Phase, Next) {
        claim.see_obstacle(&obstacle, now);
        // Once a board has restarted, what hides the puzzle is another screen, and it says nothing about the press.
        let next = if claim.is_popup_gone(now) && !self.has_restarted {
            self.count(&mut round, &claim, now).map_or(Next::Wait(WaitReason::PopupClosed), Next::Stop)
        } else {
            Next::Wait(WaitReason::Obstacle(obstacle))
        };
        (Phase::Claiming(round, claim), next)
    }

    /// Counts a board if the bot's press earned its stars. Returns the ending, if that reaches a limit.
    fn count(&mut self, round: &mut Round, claim: &Claim, now: Duration) -> Option<Ending> {
        let claimed = claim.has_earned().then(|| round.count(claim.reward(), now))??;
        self.totals.add(&claimed, &mut self.estimator);
        self.waiting.note_progress(now);
        self.pacer_for(&claimed.board).board_ends();
        self.events.push(Event::Claimed { claimed, totals: self.totals(now) });
        self.options.limits.reached_by(&self.totals)
    }
}

fn farthest_tile(visible: &VisibleBoard, button: Pixel) -> Pixel {
    let tiles = visible.layout.grid.tiles().into_iter();
    tiles.max_by(|one, other| one.distance(button).total_cmp(&other.distance(button))).expect("a board has tiles")
}

//! Carries out the claim gate's decisions. It makes none of its own.

use super::{Bot, OrEnding, Step, Then};
use crate::bot::claim_gate::{ClaimGate, Decision, Evidence};
use crate::bot::events::{Ending, Event};
use crate::bot::phase::Phase;
use crate::bot::round::Round;
use crate::bot::watcher::{Observation, VisibleBoard};
use crate::games::Game;

impl<G: Game> Bot<'_, G> {
    pub(super) fn begin_claiming(&mut self, round: Round<G>, visible: Box<VisibleBoard<G>>) -> OrEnding<Step<G>> {
        let gate = round.claim_gate(&visible.signs, self.last_gesture_at);
        self.claim(round, gate, Observation::Board(visible))
    }

    pub(super) fn claim(
        &mut self,
        mut round: Round<G>,
        mut gate: ClaimGate,
        observation: Observation<G>,
    ) -> OrEnding<Step<G>> {
        self.note_observation(&mut round, &observation);
        let then = match gate.observe(self.evidence_in(&observation), self.watcher.last_capture.began, &self.latency) {
            Decision::Wait(reason) => Then::Wait(reason),
            Decision::LetTapsLand(time) => Then::Rest(time),
            Decision::Press(button) => {
                self.review(&mut round, 0);
                self.press_claim(&mut gate, button)?
            }
            Decision::Claimed { delay } => {
                delay.into_iter().for_each(|delay| self.latency.record(delay));
                self.count_claim(round)?;
                return self.seek(observation);
            }
            Decision::ClaimedAndClosed => return self.count_claim(round).and(Err(Ending::PopupClosed)),
            Decision::ClaimedByPlayer => return self.seek(observation),
            Decision::NotSolvedAfterAll => return self.continue_round(round, observation),
            Decision::PressesIgnored => return Err(Ending::ClaimIgnored),
        };
        Ok(Step(Phase::Claiming(round, gate), then))
    }

    fn evidence_in<'a>(&self, observation: &'a Observation<G>) -> Evidence<'a> {
        match observation {
            Observation::Board(visible) if G::is_solved(&visible.board) => {
                Evidence::InOrder { signs: &visible.signs, since: visible.since, button: visible.button }
            }
            Observation::Board(visible) => {
                let has_settled = self.has_new_board_settled(visible);
                Evidence::Scrambled { signs: &visible.signs, since: visible.since, has_settled }
            }
            Observation::Changing { refusal, .. } => Evidence::Changing(refusal),
            Observation::Blocked(obstacle) => Evidence::Blocked(obstacle),
        }
    }

    fn count_claim(&mut self, round: Round<G>) -> OrEnding<()> {
        let now = self.now();
        let claimed = round.into_claimed(now);
        self.totals.add(&claimed);
        self.totals.time = now - self.world.started_at;
        self.watchdog.progressed();
        self.pacer.board_ends();
        self.settling.board_ends();
        self.tell(Event::Claimed { claimed, totals: self.totals });
        if self.world.options.boards.is_some_and(|limit| self.totals.boards >= limit) {
            return Err(Ending::BoardLimit);
        }
        self.check_limits(None)
    }
}

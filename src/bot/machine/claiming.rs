//! Carries out the claim gate's decisions. It makes none of its own.

use super::{Bot, OrEnding, Step, Then};
use crate::bot::claim_gate::{ClaimGate, Decision, Evidence};
use crate::bot::events::{Ending, Event, Obstacle, WaitReason};
use crate::bot::phase::Phase;
use crate::bot::round::Round;
use crate::bot::watcher::{Observation, VisibleBoard};
use crate::games::Game;

impl<G: Game> Bot<'_, G> {
    pub(super) fn begin_claiming(&mut self, round: Round<G>, visible: Box<VisibleBoard<G>>) -> OrEnding<Step<G>> {
        let gate = round.claim_gate(self.last_gesture_at);
        self.claim(round, gate, Observation::Board(visible))
    }

    pub(super) fn claim(
        &mut self,
        mut round: Round<G>,
        mut gate: ClaimGate,
        observation: Observation<G>,
    ) -> OrEnding<Step<G>> {
        self.note_observation(&mut round, &observation);
        let decision = self.ask(&mut gate, &observation);
        let then = match (decision, observation) {
            (Decision::Wait(reason), _) => Then::Wait(reason),
            (Decision::LetTapsLand(time), _) => Then::Rest(time),
            (Decision::Press, Observation::Board(visible)) => {
                self.review(&mut round, 0, &visible);
                self.press_claim(&mut gate, &visible)?
            }
            (Decision::Press, _) => unreachable!("the gate allows a press only on a board that is in view"),
            (Decision::Claimed { delay }, observation) => {
                delay.into_iter().for_each(|delay| self.latency.record(delay));
                self.count_claim(round)?;
                return self.seek(observation);
            }
            (Decision::ClaimedAndClosed, _) => return self.count_claim(round).and(Err(Ending::PopupClosed)),
            (Decision::ClaimedByPlayer, observation) => return self.seek(observation),
            (Decision::PressesIgnored, _) => return Err(Ending::ClaimIgnored),
        };
        Ok(Step(Phase::Claiming(round, gate), then))
    }

    /// A board that is still changing is no evidence, so the gate is not shown it.
    fn ask(&self, gate: &mut ClaimGate, observation: &Observation<G>) -> Decision {
        let evidence = match observation {
            Observation::Blocked(obstacle) => Evidence::Blocked(obstacle),
            Observation::Board(visible) if G::is_solved(&visible.board) => {
                Evidence::InOrder { signs: &visible.signs, since: visible.since }
            }
            Observation::Board(visible) if self.has_new_board_settled(visible) => {
                Evidence::Scrambled { signs: &visible.signs, since: visible.since }
            }
            Observation::Board(_) => return Decision::Wait(WaitReason::BoardUnsettled),
            Observation::Changing { refusal, .. } => {
                return Decision::Wait(WaitReason::Obstacle(Obstacle::Refused(refusal.clone())));
            }
        };
        gate.observe(evidence, self.watcher.last_capture.began, &self.latency)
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

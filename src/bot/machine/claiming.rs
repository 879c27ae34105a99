//! Carries out the claim gate's decisions. It makes none of its own.

use std::time::Duration;

use super::{Bot, OrEnding, Step, Then};
use crate::bot::claim_gate::{ClaimGate, Decision, Evidence, MovesSinceClaim, Picture};
use crate::bot::events::{Ending, Event, WaitReason};
use crate::bot::phase::Phase;
use crate::bot::round::Round;
use crate::bot::watcher::{Observation, VisibleBoard};
use crate::games::Puzzle;

impl Bot<'_> {
    pub(super) fn begin_claiming(&mut self, round: Round, visible: Box<VisibleBoard>) -> OrEnding<Step> {
        let gate = ClaimGate::open(visible.signs.clone(), self.unsolved.signs(), self.moves.finish(visible.at));
        self.claim(round, gate, Observation::Board(visible))
    }

    pub(super) fn claim(&mut self, mut round: Round, mut gate: ClaimGate, observation: Observation) -> OrEnding<Step> {
        self.note_observation(&mut round, &observation);
        let then = match gate.observe(self.evidence_in(&observation), self.watcher.looked_at(), &self.latency) {
            Decision::Wait(reason) => Then::Wait(reason),
            Decision::LetTapsLand(time) => Then::Rest(time),
            Decision::Press(button) => {
                self.review(&mut round, 0, None);
                self.press_claim(&mut gate, button)?
            }
            Decision::Claimed { delay, hold_off_until } => {
                delay.into_iter().for_each(|delay| self.latency.record(delay));
                self.moves = MovesSinceClaim::dealt_after(gate.first_pressed_at().unwrap_or_default());
                self.count_claim(round, gate.reward())?;
                return self.hold_off(hold_off_until.unwrap_or_default(), observation);
            }
            Decision::ClaimedAndClosed => return self.count_claim(round, gate.reward()).and(Err(Ending::PopupClosed)),
            Decision::ClaimedByPlayer => return self.seek(observation),
            Decision::NotSolvedAfterAll => return self.continue_round(round, observation),
            Decision::PressesIgnored => return Err(Ending::ClaimIgnored),
        };
        Ok(Step(Phase::Claiming(round, gate), then))
    }

    pub(super) fn hold_off(&mut self, until: Duration, observation: Observation) -> OrEnding<Step> {
        let then = match observation {
            _ if self.watcher.looked_at() >= until => return self.seek(observation),
            Observation::Blocked(obstacle) => Then::wait_for(obstacle),
            _ => Then::Wait(WaitReason::AfterRepeatedPress),
        };
        Ok(Step(Phase::HoldingOff { until }, then))
    }

    fn evidence_in<'a>(&self, observation: &'a Observation) -> Evidence<'a> {
        let alive_for = self.watcher.alive_for();
        let picture = |visible: &'a VisibleBoard| Picture { signs: &visible.signs, since: visible.since, alive_for };
        match observation {
            Observation::Board(visible) if visible.board.is_solved() => {
                Evidence::InOrder { picture: picture(visible), button: visible.button }
            }
            Observation::Board(visible) => {
                let has_settled = self.has_new_board_settled(visible);
                Evidence::Scrambled { picture: picture(visible), has_settled }
            }
            Observation::Changing { refusal, .. } => Evidence::Changing(refusal),
            Observation::Blocked(obstacle) => Evidence::Blocked(obstacle),
        }
    }

    fn count_claim(&mut self, round: Round, reward: Option<u64>) -> OrEnding<()> {
        let now = self.now();
        let advice = round
            .timed(now)
            .and_then(|timed| self.adviser.note(timed, &Puzzle::all().map(Puzzle::level).collect::<Vec<_>>()));
        let claimed = round.into_claimed(reward, now);
        self.totals.add(&claimed, &mut self.estimator);
        self.totals.time = now - self.world.started_at;
        self.watchdog.progressed();
        self.pacers.in_use().board_ends();
        self.settling.board_ends();
        self.tell(Event::Claimed { claimed, totals: self.totals });
        advice.into_iter().for_each(|advice| self.tell(Event::Advice(advice)));
        if self.world.options.boards.is_some_and(|limit| self.totals.boards >= limit) {
            return Err(Ending::BoardLimit);
        }
        if self.world.options.stars.is_some_and(|goal| self.totals.stars.total() >= goal) {
            return Err(Ending::StarLimit);
        }
        self.check_limits(None)
    }
}

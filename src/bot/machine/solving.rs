//! The first half of a board: planning its moves, following them in the picture, and repairing what was lost.

use std::time::Duration;

use super::schedule::{Purpose, Touch};
use super::{Bot, Next, Phase};
use crate::bot::events::{Ending, Event, Obstacle, WaitReason};
use crate::bot::pacer::Pacer;
use crate::bot::probe::{PROBE_MOVES, begin_with_probe};
use crate::bot::retrace::Retraced;
use crate::bot::round::{Identity, Round};
use crate::bot::sight::{Sight, VisibleBoard};
use crate::bot::timers::{FRESH_FOR, LONG_LAG, OVERDUE};
use crate::games::{AnyBoard, Effort, Minigame, Move};

impl Bot {
    /// Notes what a picture says about the open run, and learns the lag from it.
    pub(super) fn follow_run(&mut self, sight: &Sight, taken_at: Duration) {
        let (Phase::Solving(round) | Phase::Claiming(round, _)) = &mut self.phase else { return };
        let (visible, layout) = match sight {
            Sight::Board(visible) => (Some(visible), &visible.layout),
            Sight::Changing { layout, .. } => (None, layout),
            Sight::Blocked(_) => return round.note_disturbance(),
        };
        let unsolved = visible.filter(|visible| !visible.board.is_solved());
        unsolved.into_iter().for_each(|visible| self.unsolved.note_passing(&visible.signs));

        let is_first_effect = round.note_picture(visible.map(|visible| visible.board), layout);
        let Some(run) = round.run.as_ref().filter(|run| taken_at > run.first_move_at) else { return };
        if is_first_effect && round.runs() == 1 {
            // This overstates the lag, but by far less than what is assumed until something is known.
            self.latency.forget_freezes(taken_at - run.first_move_at);
            if !self.latency.is_known() && !run.is_disturbed {
                self.latency.record(taken_at - run.first_move_at);
            }
        }
        // Moves that are still showing one by one after the lag prove that it has grown. One jump is a freeze ending.
        let delay = taken_at.saturating_sub(run.last_move_at);
        if !is_first_effect
            && !run.is_disturbed
            && unsolved.is_some_and(|visible| visible.has_changed)
            && delay > self.latency.lag()
        {
            self.latency.record(delay);
        }
    }

    /// Whether moves are being made, and a picture gives no reason to stop them.
    pub(super) fn is_run_going_well(&self, round: &Round, sight: &Sight) -> bool {
        let overdue = self.schedule.last_gesture_at.saturating_sub(self.latency.patience() + FRESH_FOR);
        self.schedule.is_making_moves()
            && match sight {
                Sight::Board(VisibleBoard { board, layout, .. }) => {
                    !board.is_solved() && round.may_go_on(layout, |position| board.could_show(position), overdue)
                }
                Sight::Changing { layout, part, .. } => {
                    round.may_go_on(layout, |position| position.agrees_with(part), overdue)
                }
                Sight::Blocked(_) => false,
            }
    }

    pub(super) fn end_dry_run(&mut self, board: AnyBoard) -> Next {
        self.events.push(Event::Planned { board, moves: board.solve(Effort::Most).unwrap_or_default() });
        Next::Stop(Ending::DryRun)
    }

    /// Takes a settled picture that is not solved, after a run.
    pub(super) fn repair(&mut self, round: Round, visible: &VisibleBoard, now: Duration) -> (Phase, Next) {
        let identity =
            if round.may_be_late(visible, &self.latency) { Identity::Unsure } else { round.identify(visible) };
        match identity {
            Identity::SameBoard(board) => self.solve(round, board, visible, now),
            Identity::OtherBoard => self.solve(Round::new(visible), visible.board, visible, now),
            Identity::Unsure => {
                let reason = why_unsolved(&round, now);
                (Phase::Solving(round), Next::Wait(reason))
            }
        }
    }

    /// Plans the next run from a position that is believed.
    pub(super) fn solve(
        &mut self,
        mut round: Round,
        board: AnyBoard,
        visible: &VisibleBoard,
        now: Duration,
    ) -> (Phase, Next) {
        if let Some(probe) = round.probe_shown_by(board) {
            self.proof.note_gesture_shown(probe.first_move_at);
            if !probe.is_disturbed {
                self.latency.record(visible.since.saturating_sub(probe.last_move_at));
            }
        }
        let retraced = round.retrace(&board);
        let plan = self.plan(&board, retraced.as_ref());
        let came_nearer = self.review(&mut round, &board, plan.len(), retraced.as_ref(), now);
        if let Some(ending) = self.stall(&why_unsolved(&round, now), Duration::ZERO, now) {
            return (Phase::Solving(round), Next::Stop(ending));
        }
        if round.unanswered_for(now) >= OVERDUE {
            self.events.push(Event::MovesIgnored);
        }
        if round.runs() == 0 && came_nearer {
            round.note_first_plan(plan.len());
            self.events.push(Event::Planned { board, moves: plan.clone() });
        }
        if round.is_fresh() {
            self.interpreter.begin_board(visible);
            self.unsolved.begin_board(&visible.signs);
        } else {
            self.unsolved.note_settled(&visible.signs);
        }

        let is_probe = !self.proof.holds();
        let (plan, length) = if is_probe {
            log::debug!("beginning with {PROBE_MOVES} random moves, to prove that the picture is current");
            let random = &mut fastrand::Rng::with_seed(now.as_nanos() as u64);
            (begin_with_probe(board, plan, |later| self.plan(later, None), random), PROBE_MOVES)
        } else {
            self.proof.note_plan(plan.len());
            let length = plan.len().min(round.longest_run);
            (plan, length)
        };
        let (tiles, pacer) = (visible.layout.grid.tiles(), self.pacer_for(&board));
        let paces = pacer.begin_run(length, round.has_only_probed() && !is_probe);
        if !pacer.is_steady() || is_probe {
            round.note_trial();
        }
        let touches =
            plan.iter().zip(paces).map(|(next, pace)| Touch::new(Purpose::Move, next.gesture(&tiles), pace)).collect();
        round.adopt(visible, board, plan, is_probe);
        (Phase::Solving(round), Next::Make(touches))
    }

    /// A new plan, unless the way back to the old one is shorter.
    fn plan(&self, board: &AnyBoard, retraced: Option<&Retraced>) -> Vec<Move> {
        // A longer search pays only where the moves that it saves take longer than it does.
        let effort = match self.move_time.as_millis() {
            ..2 => Effort::Least,
            2..12 => Effort::Middling,
            12.. => Effort::Most,
        };
        let new_plan = || board.solve(effort.min(self.options.most_effort)).expect("only solvable boards are read");
        match retraced {
            None => new_plan(),
            Some(retraced) if !retraced.has_left_plan => retraced.plan.clone(),
            Some(retraced) => std::cmp::min_by_key(retraced.plan.clone(), new_plan(), Vec::len),
        }
    }

    /// Closes the open run at a picture that has `left` moves to go, and learns from it.
    /// Says whether the board is nearer to solved than it has ever been.
    pub(super) fn review(
        &mut self,
        round: &mut Round,
        shown: &AnyBoard,
        left: usize,
        retraced: Option<&Retraced>,
        now: Duration,
    ) -> bool {
        let came_nearer = round.comes_nearer(left, retraced);
        if came_nearer {
            self.waiting.note_progress(now);
        }
        let Some((run, tally)) = round.close_run(shown, left, retraced, came_nearer) else { return came_nearer };
        if left > 0 {
            let outcome = match (run.had_effect, run.is_disturbed) {
                (false, _) => "the picture never changed",
                (true, true) => "something got in the way",
                (true, false) => "the picture has settled",
            };
            log::debug!("{} moves were sent and {outcome}: about {} lost, {left} to go", run.sent, tally.lost);
        }
        if !run.had_effect {
            // A long lag has been waited out and did not explain it.
            self.latency.forget_freezes(Duration::ZERO);
        }
        if run.sent > 1 {
            self.move_time = run.length() / run.sent as u32;
        }
        if !run.is_disturbed {
            if left == 0 {
                self.latency.record(self.interpreter.changed_at.saturating_sub(run.last_move_at));
            }
            self.pacer_for(&round.board).record(tally);
        }
        // Short or disturbed runs say nothing of the pace one by one, but they do when none gets anywhere.
        if round.is_stuck() {
            self.pacer_for(&round.board).note_no_progress(!run.had_effect);
        }
        came_nearer
    }

    pub(super) fn pacer_for(&mut self, board: &AnyBoard) -> &mut Pacer {
        if board.level().minigame == Minigame::Torus { &mut self.pacers.drags } else { &mut self.pacers.taps }
    }
}

fn why_unsolved(round: &Round, now: Duration) -> WaitReason {
    match &round.device_error {
        Some(error) => WaitReason::Obstacle(Obstacle::Device(error.clone())),
        None if round.unanswered_for(now) >= LONG_LAG => WaitReason::NoEffect,
        None => WaitReason::MovesNotShown,
    }
}

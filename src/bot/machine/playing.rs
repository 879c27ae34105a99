//! Seeking a board, and solving it.

use std::time::Duration;

use super::{Bot, OrEnding, Step, Then};
use crate::bot::events::{Ending, Event, Obstacle, WaitReason};
use crate::bot::phase::Phase;
use crate::bot::round::{Identity, Round, retrace::Retraced};
use crate::bot::settling;
use crate::bot::watcher::{Observation, VisibleBoard};
use crate::games::{AnyBoard, Effort, Move};

/// From these times for a move on, the moves that a longer search saves take longer than that search.
const WORTH_SOME_SEARCH: Duration = Duration::from_millis(2);
const WORTH_MOST_SEARCH: Duration = Duration::from_millis(12);

impl Bot<'_> {
    pub(super) fn seek(&mut self, observation: Observation) -> OrEnding<Step> {
        let then = match observation {
            Observation::Blocked(obstacle) => Then::wait_for(obstacle),
            Observation::Changing { refusal, .. } => Then::wait_for(Obstacle::Refused(refusal)),
            Observation::Board(visible) if visible.board.is_solved() || self.has_new_board_settled(&visible) => {
                return self.take_up(visible);
            }
            Observation::Board(_) => Then::Wait(WaitReason::BoardUnsettled),
        };
        Ok(Step(Phase::Seeking, then))
    }

    pub(super) fn has_new_board_settled(&self, visible: &VisibleBoard) -> bool {
        visible.still_for() >= self.settling.time_needed(visible.board.level())
    }

    /// Begins a round with a board that is believed.
    fn take_up(&mut self, visible: Box<VisibleBoard>) -> OrEnding<Step> {
        let (round, board) = (Round::new(&visible), visible.board);
        if self.world.options.dry_run {
            let moves = board.solve(Effort::Most).unwrap_or_default();
            self.tell(Event::Planned { board, moves });
            Err(Ending::DryRun)
        } else if board.is_solved() {
            self.begin_claiming(round, visible)
        } else if self.world.device.need_only(visible.layout.scale_needed()) {
            self.watcher.break_stillness();
            Ok(Step(Phase::Seeking, Then::Rest(Duration::ZERO)))
        } else {
            self.solve(round, board, &visible)
        }
    }

    pub(super) fn continue_round(&mut self, mut round: Round, observation: Observation) -> OrEnding<Step> {
        self.note_observation(&mut round, &observation);
        let then = match observation {
            Observation::Blocked(obstacle) => Then::wait_for(obstacle),
            Observation::Changing { refusal, .. } => Then::wait_for(Obstacle::Refused(refusal)),
            Observation::Board(visible) if visible.board.is_solved() => return self.begin_claiming(round, visible),
            Observation::Board(visible)
                if visible.still_for() < self.settling.time_needed_after_moves(visible.board.level()) =>
            {
                Then::Wait(WaitReason::BoardUnsettled)
            }
            Observation::Board(visible) if round.may_be_late(&visible, &self.latency) => {
                Then::Wait(WaitReason::MovesNotShown)
            }
            Observation::Board(visible) => match round.identify(&visible) {
                Identity::SameBoard(board) => return self.solve(round, board, &visible),
                Identity::OtherBoard => return self.take_up(visible),
                Identity::Unsure => Then::Wait(WaitReason::MovesNotShown),
            },
        };
        Ok(Step(Phase::Playing(round), then))
    }

    /// Notes what an observation says about the open run: that it has had an effect, or has been disturbed.
    pub(super) fn note_observation(&mut self, round: &mut Round, observation: &Observation) {
        let (shown, layout) = match observation {
            Observation::Board(visible) => (Some(&visible.board), &visible.layout),
            Observation::Changing { layout, .. } => (None, layout),
            Observation::Blocked(_) => return round.note_disturbance(),
        };
        round.note_place(layout);
        if let Observation::Board(visible) = observation
            && !visible.board.is_solved()
        {
            self.unsolved.note_passing(&visible.signs);
            // Moves that are still showing after the lag prove that it has grown.
            let delay =
                round.time_since_moves(visible.at).filter(|&delay| visible.has_changed && delay > self.latency.lag());
            delay.into_iter().for_each(|delay| self.latency.record(delay));
        }
        if let Some(run) = round.note_picture(shown) {
            self.watchdog.trust_input();
            // This overstates the lag, but by far less than what is assumed until something is known.
            if !self.latency.is_known() && !run.is_disturbed && self.watcher.looked_at() > run.first_move_at {
                self.latency.record(self.watcher.looked_at() - run.first_move_at);
            }
        }
    }

    /// Plans from a position that is believed, and makes the moves.
    fn solve(&mut self, mut round: Round, board: AnyBoard, visible: &VisibleBoard) -> OrEnding<Step> {
        let retraced = round.retrace(&board);
        let plan = self.plan(&board, retraced.as_ref());
        let came_nearer = self.review(&mut round, plan.len(), retraced.as_ref());
        if self.watchdog.suspects_input()
            && let Some(spare) = self.world.device.spare_input()
        {
            self.world.device.switch_to(spare);
            self.watchdog.trust_input();
            self.tell(Event::SwitchedInput(spare));
            return Ok(Step(Phase::Playing(round), Then::Rest(Duration::ZERO)));
        }
        if self.watchdog.is_input_hopeless() {
            return Err(Ending::NoEffect);
        }
        self.check_stall(WaitReason::MovesNotShown)?;

        let tiles = visible.layout.grid.tiles();
        let gestures: Vec<_> = plan.iter().take(round.limit.longest).map(|next| next.gesture(&tiles)).collect();
        if let Some(&gesture) = gestures.first() {
            self.pacers.choose_for(gesture);
        }
        if came_nearer && round.is_untouched() {
            self.pacers.in_use().board_begins(plan.len(), board.moves_commute());
            self.tell(Event::Planned { board: board, moves: plan.clone() });
        }
        if round.is_fresh() {
            self.watcher.take_as_undimmed(visible);
            self.unsolved.begin_board(&visible.signs);
        } else {
            self.unsolved.note_settled(&visible.signs);
        }
        self.moves.note_plan(plan.len());
        self.settling.expect(board.level());
        round.adopt(board, plan);
        let then = self.make_moves(&mut round, visible, &gestures)?;
        Ok(Step(Phase::Playing(round), then))
    }

    /// A new plan, unless the way back to the old one is shorter.
    fn plan(&self, board: &AnyBoard, retraced: Option<&Retraced<Move>>) -> Vec<Move> {
        let effort = match self.move_time {
            time if time < WORTH_SOME_SEARCH => Effort::Least,
            time if time < WORTH_MOST_SEARCH => Effort::Middling,
            _ => Effort::Most,
        };
        let new_plan = || board.solve(effort).unwrap_or_default();
        match retraced {
            None => new_plan(),
            Some(retraced) if !retraced.has_left_plan => retraced.plan.clone(),
            Some(retraced) => std::cmp::min_by_key(retraced.plan.clone(), new_plan(), Vec::len),
        }
    }

    /// Closes the open run at the latest picture, which has `left` moves to go, and lets each part learn from how it went.
    /// Says whether the board is nearer to solved than it has ever been.
    pub(super) fn review(&mut self, round: &mut Round, left: usize, retraced: Option<&Retraced<Move>>) -> bool {
        let review = round.review(left, retraced, self.watcher.looked_at());
        if let Some((run, outcome)) = review.closed {
            if !review.came_nearer {
                self.watchdog.wasted(run.last_move_at - run.first_move_at);
            }
            if !run.had_effect {
                self.watchdog.run_had_no_effect(outcome.time);
            }
            if left == 0 && !run.is_disturbed {
                self.latency.record(self.watcher.changed_at().saturating_sub(run.last_move_at));
            }
            if run.sent > 1 {
                self.move_time = (run.last_move_at - run.first_move_at) / run.sent as u32;
            }
            self.pacers.in_use().record(outcome, self.latency.patience() + settling::WITHOUT_ANIMATION);
        }
        if review.came_nearer {
            self.watchdog.progressed();
        }
        review.came_nearer
    }
}

//! The first half of a board: planning its moves, following them in the picture, and repairing what was lost.
//!
//! A board is played in batches. A batch makes the moves of one plan, and is closed by the next picture that is believed.
//! If that is not solved, the next batch is a repair. Believing a late picture costs only moves, since a solved board
//! takes no more, so nothing here bears on the safety of Claim but what is told to `Proof`.

mod batch;
mod figures;
mod probe;
mod progress;
mod retrace;
mod review;

use std::ops::Range;
use std::time::Duration;

use batch::MoveBatch;
use figures::Figures;
use probe::{PROBE_MOVES, begin_with_probe};
use progress::Progress;
use retrace::Retraced;
#[cfg(test)]
pub(in crate::bot) use retrace::retrace;

use super::{Claiming, Next, Phase, Situation, nudge_or_wait};
use crate::bot::context::Context;
use crate::bot::events::{ClaimedBoard, Event, Obstacle, WaitReason};
use crate::bot::latency::patience_for;
use crate::bot::pacer::{Pace, Pacer};
use crate::bot::proof::Pulse;
use crate::bot::schedule::{Made, Purpose, Touch};
use crate::bot::sight::{PartialBoard, Sight, VisibleBoard};
use crate::bot::timers::{CAUGHT_UP, FRESH_FOR, LONG_LAG, LONGEST_PROOF, OVERDUE, SETTLED, TOUCH_DOT_FADES};
use crate::device::DeviceError;
use crate::games::{AnyBoard, Effort, Move};

/// Fewer moves than this can all be lost by chance.
const TOO_MANY_TO_LOSE: usize = 4;

pub(in crate::bot) struct Solving {
    batch: MoveBatch,
    progress: Progress,
    figures: Figures,
    unanswered: Option<Unanswered>,
    /// The pacer as it was before this board, until an outage has put it back so.
    pacer_before: Option<Pacer>,
    /// Why the device did not take the latest move, if it did not.
    device_error: Option<DeviceError>,
    /// Whether the bot has been paused since the batch was planned.
    was_paused: bool,
}

/// The moves, of one batch or several, that have still not changed the picture.
struct Unanswered {
    since: Duration,
    moves: usize,
    /// When the caller was last told of them, or else when they began.
    told_at: Duration,
}

impl Solving {
    pub(super) fn new(visible: &VisibleBoard, context: &mut Context) -> Self {
        Self {
            batch: MoveBatch::new(visible.board, visible, Vec::new(), false),
            progress: Progress::new(),
            figures: Figures { began: visible.since, ..Figures::default() },
            unanswered: None,
            pacer_before: Some(context.pacer_for(&visible.board).clone()),
            device_error: None,
            was_paused: false,
        }
    }

    pub(super) fn step(mut self, situation: &Situation, context: &mut Context) -> (Phase, Next) {
        self.follow(situation, context);
        let next = match &situation.sight {
            Sight::Blocked(obstacle) => Next::Wait(WaitReason::Obstacle(obstacle.clone())),
            Sight::Partial(partial) if situation.is_making_moves && self.may_tap_on(partial, context) => Next::CarryOn,
            Sight::Partial(partial) => {
                // In a pause the player may have opened another minigame.
                let in_play = (!self.was_paused).then(|| self.batch.start.level().minigame);
                nudge_or_wait(partial, in_play, context)
            }
            Sight::Board(visible) if visible.board.is_solved() => {
                return (Phase::Claiming(Claiming::begin(self, visible, context, situation.now)), Next::HandOver);
            }
            Sight::Board(visible) if situation.is_making_moves && self.is_going_well(visible, context) => Next::CarryOn,
            // Moves may still be landing, so even a reading with a checksum has to stay.
            Sight::Board(visible) if visible.still_for() < SETTLED || !context.interpreter.has_settled(visible) => {
                Next::Wait(WaitReason::BoardUnsettled)
            }
            Sight::Board(visible) if self.is_ignored() => self.retry(visible, context, situation.now),
            Sight::Board(visible) if self.may_be_late(visible, context) => {
                Next::Wait(self.why_unsolved(context, situation.now))
            }
            Sight::Board(visible) => match self.identify(visible) {
                Identity::SameBoard(board) => self.begin_batch(board, visible, context, situation.now),
                Identity::OtherBoard => return (Phase::Seeking, Next::HandOver),
                Identity::Unsure => Next::Wait(self.why_unsolved(context, situation.now)),
            },
        };
        (Phase::Solving(self), next)
    }

    /// Takes what a picture says about the batch, and learns the lag from it.
    pub(super) fn follow(&mut self, situation: &Situation, context: &mut Context) {
        let is_first_effect = match &situation.sight {
            Sight::Blocked(_) => return self.batch.on_disturbance(),
            Sight::Partial(partial) => {
                if self.is_covered(partial, context) {
                    self.batch.on_disturbance();
                }
                self.batch.on_partial(partial)
            }
            Sight::Board(visible) => {
                if !visible.board.is_solved() {
                    context.unsolved.on_passing(&visible.signs);
                }
                self.batch.on_board(visible)
            }
        };
        if !is_first_effect {
            return;
        }
        self.unanswered = None;
        // In a later batch, what shows may be an earlier one's move.
        if let Some(moves) = self.batch.time_of_moves()
            && self.figures.batches == 1
            && situation.taken_at > moves.start
            && !self.batch.is_disturbed
        {
            context.latency.record_bound(situation.taken_at - moves.start);
        }
    }

    /// Whether something other than the bot's own pointer or finger hides a tile.
    fn is_covered(&self, partial: &PartialBoard, context: &Context) -> bool {
        let since = partial.at.saturating_sub(context.latency.patience() + TOUCH_DOT_FADES);
        !partial.is_changing && !self.batch.are_hidden_by_own_touches(partial, since)
    }

    fn may_tap_on(&self, partial: &PartialBoard, context: &Context) -> bool {
        self.batch.may_be_on_course(partial) && !self.is_covered(partial, context)
    }

    fn is_going_well(&self, visible: &VisibleBoard, context: &Context) -> bool {
        let is_overdue = !self.batch.had_effect
            && self.batch.moves_sent() >= TOO_MANY_TO_LOSE
            && self.batch.unchanged_for() >= context.latency.patience() + FRESH_FOR;
        self.batch.is_on_course(visible) && !is_overdue
    }

    /// Whether more moves have had no effect than chance explains, with nothing in their way.
    fn is_ignored(&self) -> bool {
        self.batch.moves_sent() > 0
            && !self.batch.is_disturbed
            && self.unanswered.as_ref().is_some_and(|unanswered| unanswered.moves >= TOO_MANY_TO_LOSE)
    }

    /// When the next single move is due, if moves are being ignored.
    fn retry_at(&self, context: &Context) -> Option<Duration> {
        if !self.is_ignored() {
            return None;
        }
        Some(self.batch.last_touch_at()? + context.retry_delay(self.batch.retry_backoff()))
    }

    /// Tries one slow move at a time. That is the least that can land on a screen which a frozen picture hides.
    fn retry(&mut self, visible: &VisibleBoard, context: &mut Context, now: Duration) -> Next {
        if self.retry_at(context).is_some_and(|retry_at| visible.at < retry_at) {
            return Next::Wait(self.why_unsolved(context, now));
        }
        if let Some(unanswered) = &mut self.unanswered
            && now >= unanswered.told_at + OVERDUE
        {
            unanswered.told_at = now;
            context.events.push(Event::MovesIgnored);
        }
        if self.batch.retry_count() == 0 {
            log::debug!("{} moves were sent and the picture never changed, so one is tried", self.batch.moves_sent());
        }
        let gesture = self.batch.move_to_retry(now).gesture(&visible.layout.grid.tiles());
        Next::Make(vec![Touch::new(Purpose::Retry, gesture, Pace::sure())])
    }

    /// Whether an unsolved picture may just not show all the moves yet.
    fn may_be_late(&self, visible: &VisibleBoard, context: &Context) -> bool {
        let is_explained =
            self.batch.is_surely_shown_by(visible.board) || self.batch.are_only_retries_shown_by(visible.board);
        !is_explained && self.believed_at(visible.since, context).is_some_and(|believed_at| visible.at < believed_at)
    }

    /// When a position is believed although it is not the expected one, if it has shown from `still_since` on.
    fn believed_at(&self, still_since: Duration, context: &Context) -> Option<Duration> {
        let last_touch_at = self.batch.last_touch_at()?;
        let (usual, setbacks) = (context.latency.patience(), self.progress.setbacks);
        // A probe has to outwait any lag, or each would be judged by the one before. It is part of the proof for Claim.
        // One that something was in the way of, and that has changed nothing, may never have landed.
        let may_have_missed = self.batch.is_disturbed && !self.batch.had_effect;
        if self.batch.is_probe && setbacks.is_failing() && !may_have_missed {
            return Some(last_touch_at + setbacks.delay(usual, LONGEST_PROOF));
        }
        let patience = if self.batch.is_disturbed {
            usual.min(LONG_LAG)
        } else if self.batch.had_effect {
            usual.max(patience_for(self.batch.unchanged_for()))
        } else {
            usual
        };
        let wait = setbacks.delay(patience, patience.max(LONG_LAG));
        Some((last_touch_at + wait).min(still_since + CAUGHT_UP))
    }

    /// When the same picture as the latest would call for a move.
    pub(in crate::bot) fn next_try_at(&self, context: &Context) -> Option<Duration> {
        self.retry_at(context).or_else(|| self.believed_at(context.interpreter.changed_at, context))
    }

    /// Whether a settled picture, which is not merely late, still shows this board.
    fn identify(&self, visible: &VisibleBoard) -> Identity {
        match visible.tiles.following(&self.batch.start) {
            Some(board) if !self.was_paused => Identity::SameBoard(board),
            // In a pause the player may have claimed the board, and only the plan can tell the next one from it.
            Some(board) if self.batch.is_near_plan(board, self.figures.planned) => Identity::SameBoard(board),
            None if !self.was_paused && visible.still_for() < LONG_LAG => Identity::Unsure,
            _ => Identity::OtherBoard,
        }
    }

    /// Closes the open batch at a position that is believed, and plans the next from there.
    pub(super) fn begin_batch(
        &mut self,
        board: AnyBoard,
        visible: &VisibleBoard,
        context: &mut Context,
        now: Duration,
    ) -> Next {
        let retraced = self.batch.retrace(&board);
        let plan = plan(&board, retraced.as_ref(), context);
        let came_nearer = self.close_batch(board, plan.len(), retraced.as_ref(), visible, context, now);
        if self.figures.batches == 0 && came_nearer {
            self.figures.planned = plan.len() as u64;
            context.events.push(Event::Planned { board, moves: plan.clone() });
        }
        // The game's look may have changed since a plan was last made.
        if self.figures.batches == 0 || self.was_paused {
            context.interpreter.begin_board(visible);
            context.unsolved.begin_board(&visible.signs);
        } else {
            context.unsolved.on_settled(&visible.signs);
        }
        self.was_paused = false;

        let is_probe = !context.proof.is_current();
        let (plan, length) = if is_probe {
            log::debug!("beginning with {PROBE_MOVES} random moves, to prove that the picture is current");
            let random = &mut fastrand::Rng::with_seed(now.as_nanos() as u64);
            (begin_with_probe(board, plan, |later| self::plan(later, None, context), random), PROBE_MOVES)
        } else {
            context.proof.on_plan(plan.len());
            let length = plan.len().min(self.progress.longest_batch);
            (plan, length)
        };
        let pacer = context.pacer_for(&board);
        let paces = pacer.begin_batch(length, !is_probe && self.figures.batches == self.figures.probes);
        self.figures.is_untypical |= is_probe || !pacer.is_steady();

        let tiles = visible.layout.grid.tiles();
        let touch = |(next, pace): (&Move, Pace)| Touch::new(Purpose::Move, next.gesture(&tiles), pace);
        let touches = plan.iter().zip(paces).map(touch).collect();
        self.batch = MoveBatch::new(board, visible, plan, is_probe);
        Next::Make(touches)
    }

    /// Closes the last batch, at a picture that says Claim. It does nothing the second time.
    pub(super) fn finish(&mut self, visible: &VisibleBoard, context: &mut Context, now: Duration) {
        self.close_batch(visible.board, 0, None, visible, context, now);
        self.batch = MoveBatch::new(self.batch.start, visible, Vec::new(), false);
    }

    /// Says whether the gesture ends a wait.
    pub(super) fn on_gesture(&mut self, made: &Made) -> bool {
        self.device_error = match &made.outcome {
            Err(error @ DeviceError::Unavailable(_)) => Some(error.clone()),
            _ => None,
        };
        if made.may_have_landed() {
            self.figures.moves += 1;
            match made.purpose {
                Purpose::Move => self.on_move(made),
                Purpose::Retry => self.batch.on_retry(made.ended),
                _ => self.batch.on_disturbance(),
            }
        }
        if made.outcome.is_err() {
            self.batch.on_disturbance();
            return false;
        }
        made.purpose == Purpose::Move && self.unanswered_for(made.began) < LONG_LAG
    }

    fn on_move(&mut self, made: &Made) {
        if self.batch.moves_sent() == 0 {
            self.figures.batches += 1;
            self.figures.probes += u64::from(self.batch.is_probe);
        }
        self.batch.on_move(made.began..made.ended);
        if !self.batch.had_effect {
            self.unanswered.get_or_insert(Unanswered { since: made.began, moves: 0, told_at: made.began }).moves += 1;
        }
    }

    pub(super) fn on_interruption(&mut self) {
        self.batch.on_disturbance();
    }

    pub(super) fn on_absence(&mut self) {
        self.was_paused = true;
        self.unanswered = None;
    }

    /// How long moves have been made without any change in the picture.
    fn unanswered_for(&self, now: Duration) -> Duration {
        self.unanswered.as_ref().map_or(Duration::ZERO, |unanswered| now.saturating_sub(unanswered.since))
    }

    pub(in crate::bot) fn why_unsolved(&self, context: &Context, now: Duration) -> WaitReason {
        if let Some(error) = &self.device_error
            && !self.batch.had_effect
        {
            WaitReason::Obstacle(Obstacle::Device(error.clone()))
        } else if self.unanswered_for(now) < LONG_LAG {
            WaitReason::MovesNotShown
        } else if context.proof.pulse() == Pulse::Stopped {
            WaitReason::Obstacle(Obstacle::Frozen)
        } else {
            WaitReason::NoEffect
        }
    }

    /// From the open batch's first move to its latest.
    pub(in crate::bot) fn time_of_moves(&self) -> Option<Range<Duration>> {
        self.batch.time_of_moves()
    }

    pub(super) fn has_made_moves(&self) -> bool {
        self.figures.batches > 0
    }

    /// Takes a time that is not to count as the board's.
    pub(super) fn leave_out(&mut self, length: Duration) {
        self.figures.began += length;
    }

    pub(super) fn report(&self, reward: Option<u64>, now: Duration) -> ClaimedBoard {
        self.figures.report(self.batch.start, reward, now)
    }
}

enum Identity {
    /// The board in play, in this position.
    SameBoard(AnyBoard),
    OtherBoard,
    /// It cannot be the board in play, but tiles in mid-change can look so for a moment.
    Unsure,
}

/// A new plan, unless the way back to the old one is shorter.
fn plan(board: &AnyBoard, retraced: Option<&Retraced>, context: &Context) -> Vec<Move> {
    // A longer search pays only where the moves that it saves take longer than it does.
    let effort = match context.move_time.as_millis() {
        ..2 => Effort::Least,
        2..12 => Effort::Middling,
        12.. => Effort::Most,
    };
    let new_plan = || board.solve(effort.min(context.options.most_effort)).expect("only solvable boards are read");
    match retraced {
        None => new_plan(),
        Some(retraced) if !retraced.has_left_plan => retraced.plan.clone(),
        Some(retraced) => std::cmp::min_by_key(retraced.plan.clone(), new_plan(), Vec::len),
    }
}

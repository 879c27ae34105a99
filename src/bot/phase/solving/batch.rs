//! The moves that are made from one believed position, and what pictures say of them until the next is believed.

use std::ops::Range;
use std::time::Duration;

use super::probe::PROBE_MOVES;
use super::retrace::{MOST_LOST, Retraced, retrace};
use crate::bot::pacer::Tally;
use crate::bot::sight::{PartialBoard, VisibleBoard};
use crate::device::Backoff;
use crate::games::{AnyBoard, Effort, Move, Refusal};
use crate::vision::Layout;

/// How far from a touched tile a pointer can hide another, or the tap can turn it, in pitches. That takes in a diagonal.
const TOUCH_REACH: f32 = 1.5;
/// The most times that a move can be repeated before the board is as it was: an Expert arrow, or a line of six.
const LONGEST_CYCLE: usize = 6;

pub(super) struct MoveBatch {
    /// The position that the plan starts from, what the picture showed of it, and where.
    pub(super) start: AnyBoard,
    shown: AnyBoard,
    layout: Layout,
    /// It solves the board. A batch may make only the first of its moves.
    plan: Vec<Move>,
    pub(super) is_probe: bool,
    /// When each move that has been sent began and ended.
    sent: Vec<Range<Duration>>,
    retries: Option<Retries>,
    /// Whether any picture since the first move has differed from the one that the batch was planned on.
    pub(super) had_effect: bool,
    /// When the last picture was taken that did not.
    unchanged_at: Duration,
    /// A dialog, the player or the window got in the way, so the batch says nothing about the pace or the lag.
    pub(super) is_disturbed: bool,
}

/// One move, which is made again and again while the batch has no effect.
///
/// It is always the same, so that a screen which a frozen picture hides is touched in one place only. It is not the
/// plan's first, so that the picture tells a game that has taken only this move from a batch that is late.
struct Retries {
    next: Move,
    count: usize,
    backoff: Backoff,
    last_at: Duration,
}

impl MoveBatch {
    pub(super) fn new(start: AnyBoard, visible: &VisibleBoard, plan: Vec<Move>, is_probe: bool) -> Self {
        Self {
            start,
            shown: visible.board,
            layout: visible.layout,
            plan,
            is_probe,
            sent: Vec::new(),
            retries: None,
            had_effect: false,
            unchanged_at: Duration::ZERO,
            is_disturbed: false,
        }
    }

    pub(super) fn on_move(&mut self, time: Range<Duration>) {
        self.sent.push(time);
    }

    /// Something has got in the way. It matters only once there are moves that it can have spoilt.
    pub(super) fn on_disturbance(&mut self) {
        self.is_disturbed |= !self.sent.is_empty();
    }

    /// Takes a whole board. Says whether it is the batch's first effect.
    pub(super) fn on_board(&mut self, visible: &VisibleBoard) -> bool {
        if visible.board == self.shown && !self.had_effect {
            self.unchanged_at = visible.at;
        }
        self.on_picture(&visible.layout, visible.board != self.shown)
    }

    /// The same for a board that cannot be read whole.
    pub(super) fn on_partial(&mut self, partial: &PartialBoard) -> bool {
        // An arrow's known value is not counted in its board's steps, so it cannot be compared.
        let has_moved = !self.start.moves_commute() && !self.shown.agrees_with(&partial.known);
        self.on_picture(&partial.layout, partial.is_changing || has_moved)
    }

    fn on_picture(&mut self, layout: &Layout, has_changed: bool) -> bool {
        // Moves are lost as a window is resized or a screen turns, at any pace.
        if !layout.matches(&self.layout) {
            self.on_disturbance();
        }
        let is_first_effect = has_changed && !self.had_effect && !self.sent.is_empty();
        self.had_effect |= is_first_effect;
        is_first_effect
    }

    /// The move to try while the batch has no effect. The caller says with `on_retry` when it has been made.
    pub(super) fn move_to_retry(&mut self, now: Duration) -> Move {
        let retries = self.retries.get_or_insert_with(|| {
            let random = &mut fastrand::Rng::with_seed(now.as_nanos() as u64);
            let after_first = self.start.after(&self.plan[..1]);
            let mut choices = (0..16).flat_map(|_| self.start.random_moves(1, random));
            let next = choices.find(|&next| self.start.after(&[next]) != after_first).unwrap_or(self.plan[0]);
            Retries { next, count: 0, backoff: Backoff::default(), last_at: Duration::ZERO }
        });
        retries.next
    }

    pub(super) fn on_retry(&mut self, ended: Duration) {
        if let Some(retries) = &mut self.retries {
            retries.count += 1;
            retries.backoff.on_failure();
            retries.last_at = ended;
        }
    }

    pub(super) fn retry_count(&self) -> usize {
        self.retries.as_ref().map_or(0, |retries| retries.count)
    }

    pub(super) fn retry_backoff(&self) -> Backoff {
        self.retries.as_ref().map_or_else(Backoff::default, |retries| retries.backoff)
    }

    pub(super) fn moves_sent(&self) -> usize {
        self.sent.len()
    }

    /// From the start of the first of the plan's moves to the end of the latest.
    pub(super) fn time_of_moves(&self) -> Option<Range<Duration>> {
        Some(self.sent.first()?.start..self.sent.last()?.end)
    }

    /// When the latest move or retry ended.
    pub(super) fn last_touch_at(&self) -> Option<Duration> {
        let retried_at = self.retries.as_ref().map_or(Duration::ZERO, |retries| retries.last_at);
        Some(self.sent.last()?.end.max(retried_at))
    }

    /// How long after the first move the picture was last seen not to show it.
    pub(super) fn unchanged_for(&self) -> Duration {
        self.sent.first().map_or(Duration::ZERO, |first| self.unchanged_at.saturating_sub(first.start))
    }

    /// The positions that the plan passes through, from its start on.
    fn positions(&self) -> impl Iterator<Item = AnyBoard> {
        let later = self.plan.iter().scan(self.start, |board, &next| {
            board.apply(next);
            Some(*board)
        });
        [self.start].into_iter().chain(later)
    }

    fn after_retries(&self, board: AnyBoard, count: usize) -> AnyBoard {
        self.retries.as_ref().map_or(board, |retries| board.after(&vec![retries.next; count]))
    }

    fn after_all_but(&self, retries_left: usize) -> AnyBoard {
        self.after_retries(self.start.after(&self.plan[..self.sent.len()]), self.retry_count() - retries_left)
    }

    /// Whether a position is the one that all that was sent leads to.
    pub(super) fn is_all_shown_by(&self, board: AnyBoard) -> bool {
        board == self.after_all_but(0) && board != self.start
    }

    /// The same, unless retries that are still on their way could spoil the next plan. A line of the Torus comes round
    /// again, so a late picture can show just that position.
    pub(super) fn is_surely_shown_by(&self, board: AnyBoard) -> bool {
        let earlier = (1..=self.retry_count().min(LONGEST_CYCLE)).map(|retries_left| self.after_all_but(retries_left));
        let has_come_round = !board.moves_commute() && earlier.skip_while(|&same| same == board).any(|it| it == board);
        self.is_all_shown_by(board) && !has_come_round
    }

    /// Whether a position shows that the game ignored the plan's moves, and has begun to take the retries.
    pub(super) fn are_only_retries_shown_by(&self, board: AnyBoard) -> bool {
        let mut counts = 1..=self.retry_count().min(LONGEST_CYCLE);
        counts.any(|count| self.after_retries(self.start, count) == board)
            && !self.positions().take(self.sent.len() + 1).any(|position| position == board)
    }

    pub(super) fn is_probe_shown_by(&self, board: AnyBoard) -> bool {
        self.is_probe && self.sent.len() == PROBE_MOVES && self.is_all_shown_by(board)
    }

    /// Whether the moves may go on after a picture of a whole board: it is where it was, and on the plan.
    pub(super) fn is_on_course(&self, visible: &VisibleBoard) -> bool {
        visible.layout.matches(&self.layout)
            && (self.start.moves_commute() || self.positions().any(|position| visible.board.could_show(&position)))
    }

    /// The same for a board that cannot be read whole.
    pub(super) fn may_be_on_course(&self, partial: &PartialBoard) -> bool {
        // A torn picture is of two positions at once.
        let is_torn = matches!(partial.refusal, Refusal::Misnumbered | Refusal::OddOrder);
        partial.layout.matches(&self.layout)
            && (self.start.moves_commute()
                || is_torn
                || self.positions().any(|position| position.agrees_with(&partial.known)))
    }

    /// Whether the bot's own touches explain each tile that is not known: it is on the move, or under the pointer or
    /// Android's dot. Only the latest touch counts, and those that ended after `since`. Anything else might take a tap.
    pub(super) fn are_hidden_by_own_touches(&self, partial: &PartialBoard, since: Duration) -> bool {
        let recent = self.sent.iter().rev().skip(1).take_while(|time| time.end >= since).count() + 1;
        let touched = &self.plan[self.sent.len().saturating_sub(recent)..self.sent.len()];
        let centres = partial.layout.grid.shape.centres();
        let is_reached = |tile: usize, touched: usize| {
            let Some(&touched) = centres.get(touched) else { return false };
            let apart = centres[tile] - touched;
            let may_slide = !self.start.moves_commute() && (apart.x.abs() < 0.5 || apart.y.abs() < 0.5);
            may_slide || apart.length() <= TOUCH_REACH
        };
        let is_explained = |tile| touched.iter().any(|next| is_reached(tile, next.from) || is_reached(tile, next.to));
        partial.known.unknown().all(is_explained)
    }

    /// Whether a position lies on the plan, or near enough that lost moves explain it.
    ///
    /// After the moves that were not sent, at most half of a board's `usual_moves` would then be left, where a new board
    /// would need about all of them. That tells nothing where one lost move spoils the rest.
    pub(super) fn is_near_plan(&self, board: AnyBoard, usual_moves: u64) -> bool {
        if self.positions().any(|position| position == board) {
            return true;
        }
        if self.sent.is_empty() || !board.moves_commute() {
            return false;
        }
        let left = board.after(&self.plan[self.sent.len()..]).solve(Effort::Least);
        left.is_some_and(|left| 2 * left.len() as u64 <= usual_moves)
    }

    /// Where moves do not commute: how the batch came to a position, if a few lost moves explain it.
    pub(super) fn retrace(&self, board: &AnyBoard) -> Option<Retraced> {
        if board.moves_commute() || self.plan.is_empty() {
            return None;
        }
        retrace(&self.start, &self.plan, self.sent.len(), board)
    }

    /// How many of the moves were lost, if they led to a position from which `left` more solve the board.
    pub(super) fn tally(&self, board: AnyBoard, left: usize, retraced: Option<&Retraced>) -> Tally {
        let sent = self.sent.len();
        let lost = if !self.had_effect {
            sent
        } else if self.is_all_shown_by(board) {
            0
        } else if left == 0 || board.moves_commute() {
            left.saturating_sub(self.plan.len() - sent)
        } else if let Some(retraced) = retraced {
            retraced.lost
        } else {
            // Unless all were lost from some move on, a higher guess would make chance look like a pace that is too fast.
            let made = self.positions().position(|position| position == board);
            made.map_or(MOST_LOST + 1, |made| sent.saturating_sub(made))
        };
        Tally { sent, lost: lost.min(sent) }
    }
}

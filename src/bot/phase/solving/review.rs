//! What a batch teaches once its outcome is believed: the progress made, the lag, the pace, and what `Proof` may count.

use std::time::Duration;

use super::Solving;
use super::batch::MoveBatch;
use super::retrace::Retraced;
use crate::bot::context::Context;
use crate::bot::pacer::{Pacer, Tally};
use crate::bot::sight::VisibleBoard;
use crate::games::AnyBoard;

impl Solving {
    /// Learns from the open batch, which has led to a position with `left` moves to go. Says whether the board is nearer
    /// to solved than it has ever been.
    pub(super) fn close_batch(
        &mut self,
        board: AnyBoard,
        left: usize,
        retraced: Option<&Retraced>,
        visible: &VisibleBoard,
        context: &mut Context,
        now: Duration,
    ) -> bool {
        let came_nearer = self.progress.comes_nearer(left);
        if came_nearer {
            context.progress_at = now;
        }
        let batch = &self.batch;
        let Some((moves, last_touch_at)) = batch.time_of_moves().zip(batch.last_touch_at()) else { return came_nearer };
        let tally = batch.tally(board, left, retraced);
        log_outcome(batch, tally, left);

        let is_probe_shown = batch.is_probe_shown_by(board);
        if is_probe_shown {
            context.proof.on_gesture_shown(moves.start);
        }
        let is_success = if batch.is_probe { is_probe_shown } else { came_nearer };
        let lag_may_explain = if batch.is_probe {
            !batch.is_disturbed
        } else {
            retraced.is_none_or(|retraced| retraced.lost > 0 && !retraced.has_left_plan)
        };
        if is_success {
            self.progress.setbacks.on_success();
        } else if batch.had_effect && lag_may_explain {
            self.progress.setbacks.on_failure();
        }
        if !batch.is_disturbed && (left == 0 || batch.is_all_shown_by(board)) {
            // A solved board may have ignored the retries, so it is timed from the plan's last move.
            let cause_at = if left == 0 { moves.end } else { last_touch_at };
            context.latency.record(visible.since.saturating_sub(cause_at));
        }
        if tally.sent > 1 {
            context.move_time = (moves.end - moves.start) / tally.sent as u32;
        }
        self.figures.moving += moves.end - moves.start;
        self.figures.is_untypical |= batch.is_disturbed || batch.retry_count() > 0;
        self.progress.on_batch(tally, came_nearer, board.moves_commute());
        self.judge_pace(board, tally, context.pacer_for(&board));
        came_nearer
    }

    fn judge_pace(&mut self, board: AnyBoard, tally: Tally, pacer: &mut Pacer) {
        if self.batch.are_only_retries_shown_by(board) {
            // A slow move was taken where the batch was not. The pace is to blame only if no time had to pass first, or if
            // it happens again. Otherwise it was an outage, and the moves that were lost as it began are forgiven too.
            let before = self.pacer_before.take();
            let is_outage = before.is_some() && self.batch.retry_count() > 1;
            if let Some(before) = before {
                *pacer = before;
            }
            if !is_outage {
                pacer.on_no_progress(true);
            }
            return;
        }
        if !self.batch.is_disturbed {
            pacer.record(tally);
        }
        // Short or disturbed batches say nothing of the pace one by one, but they do when none gets anywhere.
        if self.progress.is_stuck() {
            pacer.on_no_progress(!self.batch.had_effect);
        }
    }
}

fn log_outcome(batch: &MoveBatch, tally: Tally, left: usize) {
    if left == 0 {
        return;
    }
    let outcome = if !batch.had_effect {
        "the picture never changed"
    } else if batch.is_disturbed {
        "something got in the way"
    } else {
        "the picture has settled"
    };
    log::debug!("{} moves were sent and {outcome}: about {} lost, {left} to go", tally.sent, tally.lost);
}

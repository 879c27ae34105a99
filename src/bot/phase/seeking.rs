//! Before a board: waits until one has settled, and takes it up.

use super::{Claiming, Next, Phase, Situation, Solving, nudge_or_wait};
use crate::bot::context::Context;
use crate::bot::events::{Ending, Event, WaitReason};
use crate::bot::sight::Sight;
use crate::games::Effort;

pub(super) fn step(situation: &Situation, context: &mut Context) -> (Phase, Next) {
    let visible = match &situation.sight {
        Sight::Blocked(obstacle) => return (Phase::Seeking, Next::Wait(WaitReason::Obstacle(obstacle.clone()))),
        Sight::Partial(partial) => return (Phase::Seeking, nudge_or_wait(partial, None, context)),
        Sight::Board(visible) => visible,
    };
    if context.options.only_returns {
        return (Phase::Seeking, Next::Stop(Ending::DryRun));
    }
    let board = visible.board;
    if board.is_solved() && !context.options.dry_run {
        let claiming = Claiming::begin(Solving::new(visible, context), visible, context, situation.now);
        return (Phase::Claiming(claiming), Next::HandOver);
    }
    if !context.interpreter.has_settled(visible) {
        return (Phase::Seeking, Next::Wait(WaitReason::BoardUnsettled));
    }
    if context.options.dry_run {
        context.events.push(Event::Planned { board, moves: board.solve(Effort::Most).unwrap_or_default() });
        return (Phase::Seeking, Next::Stop(Ending::DryRun));
    }
    let mut solving = Solving::new(visible, context);
    let next = solving.begin_batch(board, visible, context, situation.now);
    (Phase::Solving(solving), next)
}

//! Works out which moves of a batch were lost, where each one spoils all that follow.
//!
//! That gives the pacer a true count, and a way back to the plan that is often shorter than a new plan.

use crate::games::{AnyBoard, Move};

/// The most lost moves to search for. Each one more takes twenty times as long, and a batch stops soon after its first.
pub(super) const MOST_LOST: usize = 2;

pub(in crate::bot) struct Retraced {
    pub(in crate::bot) lost: usize,
    /// A plan that takes back what followed the first lost move, and goes on from that one.
    pub(in crate::bot) plan: Vec<Move>,
    /// Whether moves came through after a lost one. If not, the picture may only be late.
    pub(in crate::bot) has_left_plan: bool,
}

/// `None` if a few lost moves do not explain how the first `sent` of a plan led from `start` to `shown`.
pub(in crate::bot) fn retrace(start: &AnyBoard, plan: &[Move], sent: usize, shown: &AnyBoard) -> Option<Retraced> {
    let lost = (0..=MOST_LOST).find_map(|count| lost_among(start, &plan[..sent], 0, count, shown))?;
    let first_lost = lost.first().copied().unwrap_or(sent);
    let (mut board, mut way_back) = (*start, Vec::new());
    for (index, next) in plan[..sent].iter().enumerate().filter(|(index, _)| !lost.contains(index)) {
        way_back.extend(board.undoing(*next).filter(|_| index > first_lost));
        board.apply(*next);
    }
    let has_left_plan = !way_back.is_empty();
    let plan: Vec<Move> = way_back.into_iter().rev().chain(plan[first_lost..].iter().copied()).collect();
    board.after(&plan).is_solved().then_some(Retraced { lost: lost.len(), plan, has_left_plan })
}

/// Just `count` of the moves from `from` on, without which they lead from `board` to `shown`. Of several
/// answers it gives the latest, which leaves the least to take back.
fn lost_among(board: &AnyBoard, moves: &[Move], from: usize, count: usize, shown: &AnyBoard) -> Option<Vec<usize>> {
    let mut board = *board;
    let Some(fewer) = count.checked_sub(1) else {
        moves[from..].iter().for_each(|next| board.apply(*next));
        return (board == *shown).then(Vec::new);
    };
    let mut latest = None;
    for (index, next) in moves.iter().enumerate().skip(from) {
        let others = lost_among(&board, moves, index + 1, fewer, shown);
        latest = others.map(|others| [vec![index], others].concat()).or(latest);
        board.apply(*next);
    }
    latest
}

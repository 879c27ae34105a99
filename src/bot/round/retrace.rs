//! Works out which moves of a run were lost, where each one spoils all that follow.
//!
//! That gives the pacer a true count, and a way back to the plan that is often shorter than a new plan.

use crate::games::Game;

/// Each one more takes about twenty times as long to search for, and a run is cut short soon after its first.
pub(super) const MOST_LOST: usize = 2;

pub(in crate::bot) struct Retraced<M> {
    pub(in crate::bot) lost: usize,
    /// It takes back what followed the first lost move, and goes on from that one.
    pub(in crate::bot) plan: Vec<M>,
    /// Whether moves came through after a lost one. If not, the picture may only be late.
    pub(in crate::bot) has_left_plan: bool,
}

/// `None` if a few lost moves do not explain how the first `sent` of a plan led from `start` to `shown`.
pub(in crate::bot) fn retrace<G: Game>(
    start: &G::Board,
    plan: &[G::Move],
    sent: usize,
    shown: &G::Board,
) -> Option<Retraced<G::Move>> {
    let lost = (0..=MOST_LOST).find_map(|count| lost_among::<G>(start, &plan[..sent], 0, count, shown))?;
    let first_lost = lost.first().copied().unwrap_or(sent);
    let (mut board, mut way_back) = (start.clone(), Vec::new());
    for (index, next) in plan[..sent].iter().enumerate().filter(|(index, _)| !lost.contains(index)) {
        way_back.extend(G::undoing(&board, next).filter(|_| index > first_lost));
        G::apply(&mut board, next);
    }
    let has_left_plan = !way_back.is_empty();
    let plan: Vec<G::Move> = way_back.into_iter().rev().chain(plan[first_lost..].iter().cloned()).collect();
    plan.iter().for_each(|next| G::apply(&mut board, next));
    G::is_solved(&board).then_some(Retraced { lost: lost.len(), plan, has_left_plan })
}

/// Just `count` of the moves from `from` on, without which they lead from `board` to `shown`. Of several
/// answers it gives the latest, which leaves the least to take back.
fn lost_among<G: Game>(
    board: &G::Board,
    moves: &[G::Move],
    from: usize,
    count: usize,
    shown: &G::Board,
) -> Option<Vec<usize>> {
    let mut board = board.clone();
    let Some(fewer) = count.checked_sub(1) else {
        moves[from..].iter().for_each(|next| G::apply(&mut board, next));
        return (board == *shown).then(Vec::new);
    };
    let mut latest = None;
    for (index, next) in moves.iter().enumerate().skip(from) {
        let others = lost_among::<G>(&board, moves, index + 1, fewer, shown);
        latest = others.map(|others| [vec![index], others].concat()).or(latest);
        G::apply(&mut board, next);
    }
    latest
}

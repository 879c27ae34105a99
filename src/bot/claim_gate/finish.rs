//! What the bot's own moves say about a solved board: how late its picture can be, and what may still be on its way.
//!
//! It is kept from claim to claim, and not for a round, since a late picture can make one board look like two.

use std::time::Duration;

use crate::bot::latency::LONGEST_STALL;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::bot) struct Finish {
    /// The board cannot have been solved any sooner, so a picture of it solved shows this moment or a later one.
    pub(super) earliest: Duration,
    /// How much earlier still that moment may be. A board that was found solved says nothing of the picture's lag.
    pub(super) doubt: Duration,
    /// How long moves that were sent needlessly may yet keep a slow game from a press.
    pub(super) backlog: Duration,
    /// When the last tap was sent, unless the solved board shows that every tap has landed.
    pub(super) unaccounted_tap: Option<Duration>,
}

#[derive(Default)]
pub(in crate::bot) struct MovesSinceClaim {
    /// The fewest moves in all that a plan has needed. A repair may find a shorter way than the first plan did.
    needed: Option<u32>,
    sent: u32,
    first_began: Option<Duration>,
    last_ended: Duration,
    unsolved_at: Duration,
    /// Whether the plan was made again, and whether the player may have helped.
    was_repaired: bool,
    player_was_here: bool,
}

impl MovesSinceClaim {
    /// For a board that was dealt at this moment or later.
    pub(in crate::bot) fn dealt_after(moment: Duration) -> Self {
        Self { unsolved_at: moment, ..Self::default() }
    }

    pub(in crate::bot) fn note_plan(&mut self, moves: usize) {
        if self.sent == 0 {
            self.needed = Some(moves as u32);
        } else {
            self.needed = self.needed.map(|needed| needed.min(self.sent + moves as u32));
            self.was_repaired = true;
        }
    }

    pub(in crate::bot) fn note_move(&mut self, began: Duration, ended: Duration) {
        if self.needed.is_some_and(|needed| self.sent < needed) && !self.player_was_here {
            self.unsolved_at = began;
        }
        self.sent += 1;
        self.first_began.get_or_insert(began);
        self.last_ended = ended;
    }

    pub(in crate::bot) fn note_player(&mut self) {
        self.player_was_here = true;
    }

    /// Now that a picture from `now` has the tiles in order.
    pub(in crate::bot) fn finish(&self, now: Duration) -> Finish {
        // The game got through the moves that were needed in this time, so it takes the others at least as fast.
        let backlog = self.needed.zip(self.first_began).map_or(Duration::ZERO, |(needed, first)| {
            now.saturating_sub(first) * self.sent.saturating_sub(needed) / needed.max(1)
        });
        let doubt = if self.sent == 0 { LONGEST_STALL } else { Duration::ZERO };
        // If one whole plan solved the board, every move of it has landed.
        let was_clean = self.needed == Some(self.sent) && !self.was_repaired;
        Finish { earliest: self.unsolved_at, doubt, backlog, unaccounted_tap: (!was_clean).then_some(self.last_ended) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    /// Each plan is made whole, at a move a second from 10 s on. The player comes after so many moves.
    fn finish_after(plans: &[usize], player_after: Option<u32>) -> Finish {
        let mut moves = MovesSinceClaim::dealt_after(ms(9000));
        for &plan in plans {
            moves.note_plan(plan);
            for _ in 0..plan {
                player_after.filter(|&after| after == moves.sent).into_iter().for_each(|_| moves.note_player());
                let began = ms(1000) * (10 + moves.sent);
                moves.note_move(began, began);
            }
        }
        moves.finish(ms(30_000))
    }

    #[test]
    fn a_board_can_be_solved_once_its_first_plan_has_been_sent_or_the_player_has_come() {
        assert_eq!(finish_after(&[4], None), Finish { earliest: ms(13_000), ..Finish::default() });
        let repaired =
            Finish { earliest: ms(13_000), backlog: ms(10_000), unaccounted_tap: Some(ms(15_000)), doubt: ms(0) };
        assert_eq!(finish_after(&[4, 2], None), repaired);
        assert_eq!([0, 2].map(|after| finish_after(&[4], Some(after)).earliest), [ms(9000), ms(11_000)]);
    }

    #[test]
    fn a_repair_that_finds_a_shorter_way_can_have_solved_it_sooner() {
        let mut moves = MovesSinceClaim::dealt_after(ms(0));
        for (planned, sent) in [(10, 2), (3, 3), (2, 2)] {
            moves.note_plan(planned);
            (0..sent).for_each(|_| moves.note_move(ms(1000) * moves.sent, ms(1000) * moves.sent));
        }
        assert_eq!(moves.finish(ms(9000)).earliest, ms(4000));
    }
}

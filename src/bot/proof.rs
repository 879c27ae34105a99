//! The one rule for the button: press it only when the picture is known to show the game after the last press that anyone
//! may have made.
//!
//! A lost press, a frozen picture and a hung game all look alike, since the solved board stays. Only after a lost press is
//! another one safe. So this keeps the earliest moment of the game that the picture can be showing, and moves it on only
//! on evidence: one of the bot's own gestures shows, or the idle game's numbers tick.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::timers::{GAME_REACTS, LONGEST_BACKLOG, UNKNOWN_LAG};

pub(super) struct Proof {
    /// The picture shows the game at this moment or later, less `lag_at_start`.
    shown: Duration,
    /// How late the picture may have been at the start. It counts until one of the bot's gestures has shown.
    lag_at_start: Duration,
    unseen: Option<UnseenPress>,
    moves: OwnMoves,
}

/// The last press that anyone may have made, while the picture is not known to be past it.
#[derive(Clone, Copy, Default)]
struct UnseenPress {
    at: Duration,
    /// When the game has surely acted on it.
    acted_by: Duration,
}

/// The bot's moves since the last claim. They tell whether it solved a board itself, and how soon it can have.
#[derive(Default)]
struct OwnMoves {
    sent: u32,
    /// The count at which the first of its plans is complete.
    needed: Option<u32>,
    first_began: Option<Duration>,
    /// When the move that completed that plan began.
    finished_at: Option<Duration>,
}

impl Proof {
    pub(super) fn new(now: Duration) -> Self {
        // The player or an earlier run may have pressed just now.
        let unseen = Some(UnseenPress { at: now, acted_by: now + GAME_REACTS });
        Self { shown: now, lag_at_start: UNKNOWN_LAG, unseen, moves: OwnMoves::default() }
    }

    /// Whether the picture is known to be past every press.
    pub(super) fn holds(&self) -> bool {
        self.unseen.is_none()
    }

    /// How much longer the numbers have to be seen ticking.
    pub(super) fn ticking_needed(&self) -> Duration {
        self.unseen.map_or(Duration::ZERO, |press| (press.acted_by + self.lag_at_start).saturating_sub(self.shown))
    }

    fn add_press(&mut self, at: Duration, time_to_act: Duration) {
        let earlier = self.unseen.unwrap_or_default();
        self.unseen = Some(UnseenPress { at: earlier.at.max(at), acted_by: earlier.acted_by.max(at + time_to_act) });
    }

    pub(super) fn note_own_press(&mut self, now: Duration) {
        // A slow game may still be working through needless moves. It takes those as fast as it took the needed ones.
        let OwnMoves { sent, needed, first_began, .. } = std::mem::take(&mut self.moves);
        let backlog = needed.zip(first_began).map_or(Duration::ZERO, |(needed, first)| {
            now.saturating_sub(first) * sent.saturating_sub(needed) / needed.max(1)
        });
        self.add_press(now, backlog.min(LONGEST_BACKLOG) + GAME_REACTS);
    }

    /// The player's click may have been a move or a press, and the picture may not show it yet.
    pub(super) fn note_players_click(&mut self, now: Duration) {
        self.add_press(now, GAME_REACTS);
        if self.moves.finished_at.is_none() {
            self.moves.needed = None;
        }
    }

    /// Takes a plan that would solve the board.
    pub(super) fn note_plan(&mut self, length: usize) {
        let needed = self.moves.sent + length as u32;
        self.moves.needed = Some(self.moves.needed.map_or(needed, |earlier| earlier.min(needed)));
    }

    pub(super) fn note_move(&mut self, began: Duration) {
        self.moves.sent += 1;
        self.moves.first_began.get_or_insert(began);
        if self.moves.needed == Some(self.moves.sent) {
            self.moves.finished_at = Some(began);
        }
    }

    /// Whether a move may still be on its way: more were sent than the solved board accounts for.
    pub(super) fn has_spare_moves(&self) -> bool {
        self.moves.sent > self.moves.needed.unwrap_or(0)
    }

    /// Takes the first picture of a solved board. Whoever else solved it may have pressed the button too.
    pub(super) fn note_solved(&mut self, now: Duration) {
        match self.moves.finished_at {
            Some(finished_at) => self.note_gesture_shown(finished_at),
            None => self.add_press(now, GAME_REACTS),
        }
    }

    pub(super) fn note_new_board(&mut self) {
        self.moves = OwnMoves::default();
    }

    /// The picture shows one of the bot's own gestures. The game takes touches in order, so all earlier ones show too.
    pub(super) fn note_gesture_shown(&mut self, made_at: Duration) {
        self.shown = self.shown.saturating_sub(std::mem::take(&mut self.lag_at_start)).max(made_at);
        self.unseen.take_if(|press| press.at <= made_at);
    }

    /// The game has been seen running for this much longer.
    pub(super) fn note_ticking(&mut self, length: Duration, now: Duration) {
        self.shown = (self.shown + length).min(now + self.lag_at_start);
        if self.ticking_needed().is_zero() && self.unseen.take().is_some() {
            log::debug!("the idle game's numbers have ticked for long enough to prove that the picture is current");
        }
    }
}

/// For the log.
impl Display for Proof {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if self.holds() {
            return formatter.write_str("the picture is past every press");
        }
        let needed = self.ticking_needed();
        write!(
            formatter,
            "the last press may be lost or not shown yet, and proof needs {needed:.0?} of ticking numbers"
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::ms;

    /// Makes each plan whole, at a move a second from 10 s on, and sees the board solved at 20 s.
    fn after_plans(plans: &[usize], click_after_move: Option<u32>) -> Proof {
        let mut proof = Proof::new(ms(0));
        for &plan in plans {
            if proof.moves.sent == 0 {
                proof.note_gesture_shown(ms(9000));
            }
            proof.note_plan(plan);
            for _ in 0..plan {
                let began = ms(1000) * (10 + proof.moves.sent);
                proof.note_move(began);
                if click_after_move == Some(proof.moves.sent) {
                    proof.note_players_click(began + ms(500));
                }
            }
        }
        proof.note_solved(ms(20_000));
        proof
    }

    fn seconds_of_ticking_needed(mut proof: Proof) -> u64 {
        let mut seconds = 0;
        while !proof.holds() {
            proof.note_ticking(ms(1000), ms(1_000_000));
            seconds += 1;
        }
        seconds
    }

    #[test]
    fn a_board_needs_no_proof_only_if_the_bot_finished_it_and_the_player_has_not_clicked() {
        let cases = [(&[4][..], None), (&[4, 2], None), (&[], None), (&[4], Some(2)), (&[4], Some(4))];
        assert_eq!(cases.map(|(plans, click)| after_plans(plans, click).holds()), [true, true, false, false, false]);
    }

    #[test]
    fn after_a_press_the_numbers_must_tick_for_as_long_as_the_picture_can_be_late() {
        let pressed = |plans: &[usize]| {
            let mut proof = after_plans(plans, None);
            proof.note_own_press(ms(20_000));
            seconds_of_ticking_needed(proof)
        };
        // The board can have been solved at 13 s. Two needless moves may keep the game busy for 5 s more.
        assert_eq!([pressed(&[4]), pressed(&[4, 2])], [9, 14]);
        assert_eq!(seconds_of_ticking_needed(after_plans(&[], None)), 82);
    }

    #[test]
    fn moves_that_were_ignored_for_minutes_are_not_taken_for_hours_of_backlog() {
        let mut proof = after_plans(&[4; 25], None);
        proof.note_own_press(ms(600_000));
        assert_eq!(seconds_of_ticking_needed(proof), 600 - 13 + 60 + 2);
    }

    #[test]
    fn a_gesture_proves_only_the_presses_before_it() {
        let mut proof = after_plans(&[4], None);
        proof.note_players_click(ms(21_000));
        proof.note_gesture_shown(ms(20_999));
        assert!(!proof.holds());
        proof.note_gesture_shown(ms(21_001));
        assert!(proof.holds());
    }
}

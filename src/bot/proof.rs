//! The one rule for the button: press it only when the picture is known to show the game after the last press that anyone
//! may have made.
//!
//! A lost press, a frozen picture and a hung game all look alike, since the solved board stays. Only after a lost press is
//! another one safe. So this keeps the earliest moment of the game that the picture can be showing, and moves it on only
//! on evidence, of which there are two kinds:
//!
//! - One of the bot's own gestures shows: its moves, or a `hold` on the button.
//! - The idle game's numbers tick, as `ticker` measures. Something else may pass for them, so they count only where the
//!   `rehearsal` has not shown that a hold works.
//!
//! A second tap on a taught screen needs the same proof. There it can come only from the numbers.

mod hold;
mod rehearsal;
#[cfg(test)]
mod tests;
mod ticker;

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

pub(super) use hold::ButtonLook;
use hold::{Hold, HoldTest};
use rehearsal::Rehearsal;
pub(crate) use rehearsal::{HoldVerdict, Rehearsed};
pub(crate) use ticker::NumberWatch;
pub(super) use ticker::Pulse;
use ticker::Ticker;

use super::sight::{Sight, TaughtScreen, VisibleBoard};
use super::timers::{
    GAME_REACTS, LONG_LAG, LONGEST_BACKLOG, LONGEST_PROOF, LONGEST_REHEARSAL, OVERDUE, RETRY_SOON, UNKNOWN_LAG,
};
use crate::imaging::Frame;

pub(super) struct Proof {
    /// The picture shows the game at this moment or later, less `lag_at_start`.
    shown: Duration,
    /// How late the picture may have been at the start. It counts until one of the bot's gestures has shown.
    lag_at_start: Duration,
    unseen: Option<UnseenPress>,
    moves: OwnMoves,
    /// The most that the picture of the solved board was late, if the bot solved it.
    lag_when_solved: Option<Duration>,
    /// How long a gesture usually takes to show. It says when to look for evidence, and is none itself.
    patience: Duration,
    rehearsal: Rehearsal,
    hold_test: HoldTest,
    ticker: Ticker,
    /// The same for the taught screens, on which there is no board to find the numbers by.
    menu_ticker: Ticker,
}

/// How things stand for a button that says Claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Proved,
    /// The button is to be held now, for the rehearsal or for proof.
    NeedsHold,
    /// Evidence is on its way.
    Coming,
    /// There is none, or it would take too long.
    OutOfReach,
}

/// The last press that anyone may have made, while the picture is not known to be past it.
#[derive(Clone, Copy, Default)]
struct UnseenPress {
    at: Duration,
    /// When the game has surely acted on it.
    acted_by: Duration,
    /// Whether one of the bot's own presses or steps has not been seen either.
    includes_own: bool,
    /// Whether the player has clicked after that one.
    is_overtaken: bool,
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
        Self {
            shown: now,
            lag_at_start: UNKNOWN_LAG,
            // The player or an earlier run may have pressed just now.
            unseen: Some(UnseenPress { at: now, acted_by: now + GAME_REACTS, ..UnseenPress::default() }),
            moves: OwnMoves::default(),
            lag_when_solved: None,
            patience: Duration::ZERO,
            rehearsal: Rehearsal::default(),
            hold_test: HoldTest::default(),
            ticker: Ticker::default(),
            menu_ticker: Ticker::default(),
        }
    }

    #[cfg(test)]
    pub(super) fn rehearsed(verdict: HoldVerdict) -> Self {
        Self { rehearsal: Rehearsal::with_verdict(verdict), ..Self::new(Duration::ZERO) }
    }

    /// Whether the picture is known to be past every press.
    pub(super) fn is_current(&self) -> bool {
        self.unseen.is_none()
    }

    /// Whether the player has gone on while the picture had yet to show the bot's own touch. Whatever it shows next may
    /// then be long past.
    pub(super) fn is_overtaken(&self) -> bool {
        self.unseen.is_some_and(|press| press.is_overtaken)
    }

    pub(super) fn status(&self, visible: &VisibleBoard) -> Status {
        let now = visible.at;
        if self.rehearsal.is_under_way() {
            return Status::Coming;
        }
        // A toast over the button would hide its pressed look.
        let can_hold = !visible.signs.is_covered();
        let Some(press) = self.unseen else {
            let is_lag_short = self.lag_when_solved.is_some_and(|lag| lag <= LONGEST_REHEARSAL);
            return if self.rehearsal.is_due() && can_hold && is_lag_short {
                Status::NeedsHold
            } else {
                Status::Proved
            };
        };
        let is_coming = if self.rehearsal.has_passed() {
            !self.hold_test.is_failing()
        } else {
            self.ticker.is_counting() && self.ticking_needed() <= LONGEST_PROOF
        };
        let is_hold_due = if self.rehearsal.has_passed() {
            now >= press.at + self.patience.max(RETRY_SOON) && self.hold_test.is_due(now)
        } else {
            // A run that starts on a solved board has no other to rehearse on. With no numbers to go by, it rehearses
            // once the picture has said Claim for longer than it is assumed to be late.
            let is_at_start = !self.lag_at_start.is_zero();
            is_at_start && !is_coming && self.rehearsal.is_due() && now >= press.at + UNKNOWN_LAG
        };
        if is_hold_due && can_hold {
            Status::NeedsHold
        } else if is_coming || now < press.at + OVERDUE {
            Status::Coming
        } else {
            Status::OutOfReach
        }
    }

    /// Looks for evidence in a picture. `button` is `None` unless a board is in view.
    pub(super) fn on_picture(
        &mut self,
        frame: Option<&Frame>,
        sight: &Sight,
        button: Option<ButtonLook>,
        taken_at: Duration,
        patience: Duration,
    ) {
        self.patience = patience;
        if let Some(frame) = frame {
            let running_for = self.ticker.on_picture(frame, sight, taken_at);
            if !self.rehearsal.has_passed() {
                self.advance(running_for, taken_at);
            }
        }
        let is_solved = matches!(sight, Sight::Board(visible) if visible.board.is_solved());
        if let Some(lifted) = self.rehearsal.on_picture(button, is_solved, self.ticker.have_all_stopped(), taken_at) {
            self.add_press(lifted, GAME_REACTS);
        }
        if let Some(held_at) = self.hold_test.on_picture(button, taken_at) {
            self.on_gesture_shown(held_at);
        }
    }

    /// Takes the same picture, if the player has taught any steps.
    pub(super) fn on_picture_for_steps(
        &mut self,
        frame: &Frame,
        sight: &Sight,
        taught: Option<&TaughtScreen>,
        taken_at: Duration,
    ) {
        if let Some(screen) = taught {
            let were_numbers_seen = self.pulse() != Pulse::Unknown;
            let running_for = self.menu_ticker.on_taught_screen(frame, screen, were_numbers_seen);
            self.advance(running_for, taken_at);
        } else if sight.layout().is_some() {
            self.menu_ticker.learn_top_of_screen(frame, sight, taken_at);
        }
    }

    /// A taught screen has taken the puzzle's place. That is no evidence, since a crash before the press looks the same.
    pub(super) fn on_puzzle_gone(&mut self, was_answered: bool) {
        self.rehearsal.call_off();
        self.on_new_board(was_answered);
    }

    pub(super) fn on_step_taught(&mut self) {
        self.menu_ticker.forget_steps();
    }

    /// Takes the tap of a taught step.
    pub(super) fn on_step(&mut self, now: Duration) {
        self.add_own_press(now, GAME_REACTS);
    }

    /// Whether a taught screen may yet be proved current, or go.
    pub(super) fn is_coming_on_menu(&self, now: Duration) -> bool {
        let is_early = self.unseen.is_some_and(|press| now < press.at + OVERDUE);
        is_early || self.menu_ticker.is_counting() && self.ticking_needed() <= LONGEST_PROOF
    }

    /// Whether the picture of a taught screen has frozen, and someone may have left that screen since.
    pub(super) fn may_have_left(&self, step: u32) -> bool {
        !self.is_current() && self.menu_ticker.have_stopped_on(step)
    }

    /// When a picture of a taught screen is next worth taking for the numbers.
    pub(super) fn next_menu_tick_at(&self, now: Duration) -> Option<Duration> {
        if self.is_current() { None } else { self.menu_ticker.next_tick_at(now) }
    }

    /// The game has been seen running for this much longer.
    fn advance(&mut self, length: Duration, now: Duration) {
        if length.is_zero() {
            return;
        }
        self.shown = (self.shown + length).min(now + self.lag_at_start);
        if self.unseen.is_some() && self.ticking_needed().is_zero() {
            self.unseen = None;
            log::debug!("the idle game's numbers have ticked for long enough to prove that the picture is current");
        }
    }

    /// How much longer the numbers have to be seen ticking.
    fn ticking_needed(&self) -> Duration {
        self.unseen.map_or(Duration::ZERO, |press| (press.acted_by + self.lag_at_start).saturating_sub(self.shown))
    }

    /// The picture shows one of the bot's own gestures. The game takes touches in order, so all earlier ones show too.
    pub(super) fn on_gesture_shown(&mut self, made_at: Duration) {
        self.shown = self.shown.saturating_sub(self.lag_at_start).max(made_at);
        self.lag_at_start = Duration::ZERO;
        if self.unseen.is_some_and(|press| press.at <= made_at) {
            self.unseen = None;
        }
    }

    fn add_press(&mut self, at: Duration, time_to_act: Duration) {
        let earlier = self.unseen.unwrap_or_default();
        self.unseen =
            Some(UnseenPress { at: earlier.at.max(at), acted_by: earlier.acted_by.max(at + time_to_act), ..earlier });
        self.hold_test.on_press();
    }

    pub(super) fn on_own_press(&mut self, now: Duration) {
        // A slow game may still be working through needless moves. It takes those as fast as it took the needed ones.
        let OwnMoves { sent, needed, first_began, .. } = std::mem::take(&mut self.moves);
        let backlog = needed.zip(first_began).map_or(Duration::ZERO, |(needed, first)| {
            now.saturating_sub(first) * sent.saturating_sub(needed) / needed.max(1)
        });
        self.add_own_press(now, backlog.min(LONGEST_BACKLOG) + GAME_REACTS);
    }

    fn add_own_press(&mut self, at: Duration, time_to_act: Duration) {
        self.add_press(at, time_to_act);
        if let Some(press) = &mut self.unseen {
            press.includes_own = true;
        }
    }

    /// The player's click may have been a move or a press, and the picture may not show it yet.
    pub(super) fn on_players_click(&mut self, now: Duration) {
        // They have come because holds have stopped showing, perhaps in another theme.
        if self.hold_test.is_failing() {
            self.rehearsal = Rehearsal::default();
        }
        self.add_press(now, GAME_REACTS);
        if let Some(press) = &mut self.unseen {
            press.is_overtaken = press.includes_own;
        }
        self.rehearsal.call_off();
        self.lag_when_solved = None;
        if self.moves.finished_at.is_none() {
            self.moves.needed = None;
        }
    }

    /// Takes a hold on a button that looked like `before`.
    pub(super) fn on_hold(&mut self, before: ButtonLook, began: Duration, lifted: Duration) {
        let hold = Hold::new(before, began..lifted, self.patience);
        if self.rehearsal.has_passed() {
            self.hold_test.on_hold(hold);
            return;
        }
        self.rehearsal.on_hold(hold, self.lag_when_solved.unwrap_or(LONG_LAG));
        if !self.is_current() {
            // If it has clicked, a late picture may not show that in time.
            self.add_press(lifted, GAME_REACTS);
        }
    }

    /// The device cannot slide off a button. If it could before, it has fallen back to a slower way, and may return.
    pub(super) fn on_hold_refused(&mut self, now: Duration) {
        if self.rehearsal.has_passed() {
            self.hold_test.on_failure(now);
        } else {
            self.rehearsal.conclude(HoldVerdict::Impossible);
        }
    }

    /// The bot has not been looking, or the device has failed in mid-hold.
    pub(super) fn on_interruption(&mut self) {
        self.rehearsal.on_interruption();
    }

    /// Takes a plan that would solve the board.
    pub(super) fn on_plan(&mut self, length: usize) {
        let needed = self.moves.sent + length as u32;
        self.moves.needed = Some(self.moves.needed.map_or(needed, |earlier| earlier.min(needed)));
    }

    pub(super) fn on_move(&mut self, began: Duration) {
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
    pub(super) fn on_solved(&mut self, now: Duration) {
        self.lag_when_solved = self.moves.finished_at.map(|finished_at| now.saturating_sub(finished_at));
        match self.moves.finished_at {
            Some(finished_at) => self.on_gesture_shown(finished_at),
            None => self.add_press(now, GAME_REACTS),
        }
    }

    /// `was_answered` says whether the board came in the usual time after one press of the bot's.
    pub(super) fn on_new_board(&mut self, was_answered: bool) {
        self.moves = OwnMoves::default();
        self.hold_test = HoldTest::default();
        self.rehearsal.on_new_board(was_answered);
    }

    /// Whether a press that was lost now could be proved so.
    pub(super) fn has_a_source(&self) -> bool {
        self.rehearsal.has_passed() || self.ticker.could_prove()
    }

    pub(super) fn is_rehearsing(&self) -> bool {
        self.rehearsal.is_under_way()
    }

    /// Whether the picture may still be showing a finger on the button.
    pub(super) fn is_holding(&self) -> bool {
        self.rehearsal.is_under_way() || self.hold_test.is_under_way()
    }

    /// When a picture is next worth taking for the numbers, if proof is needed and may come from them.
    pub(super) fn next_tick_at(&self, now: Duration) -> Option<Duration> {
        if self.is_current() || self.rehearsal.has_passed() {
            return None;
        }
        self.ticker.next_tick_at(now)
    }

    pub(super) fn pulse(&self) -> Pulse {
        self.ticker.pulse()
    }

    /// What the rehearsal has shown, the first time that this is asked once it is known.
    pub(super) fn take_verdict(&mut self) -> Option<Rehearsed> {
        let hold = self.rehearsal.take_verdict()?;
        Some(Rehearsed { hold, numbers_tick: self.pulse() != Pulse::Unknown })
    }
}

/// For the log.
impl Display for Proof {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if self.is_current() {
            return formatter.write_str("the picture is past every press");
        }
        formatter.write_str("the last press may be lost or not shown yet, and proof needs ")?;
        if self.rehearsal.has_passed() {
            return formatter.write_str("the button to follow a hold");
        }
        let numbers = match self.pulse() {
            Pulse::Ticking => "tick",
            Pulse::Stopped => "have stopped",
            Pulse::Unknown => "are not seen ticking",
        };
        write!(formatter, "{:.0?} of ticking numbers, which {numbers}", self.ticking_needed())
    }
}

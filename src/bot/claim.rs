//! What to do about a solved board: whether its button means Claim, when to press it, and what came of a press.
//!
//! On any other board the button means "I Give Up!". So a press needs both the signs of Claim, from `signs`, and `Proof`
//! that the picture is not out of date. docs/safety.md states these rules for players.

mod glow;
mod logging;
mod look;
#[cfg(test)]
mod tests;

use std::time::Duration;

use glow::GlowTest;
use look::ClaimLook;

use super::events::{Obstacle, WaitReason};
use super::latency::Latency;
use super::proof::Proof;
use super::sight::VisibleBoard;
use super::signs::{Agreement, Signs};
use super::timers::{
    GAME_REACTS, LONE_SIGN, LONGEST_PROOF, NO_SIGN_OF_NEW_BOARD, POPUP_GONE, PROMPT_ANSWER, SECOND_SIGN, retry_delay,
};
use crate::games::Refusal;
use crate::imaging::Pixel;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Decision {
    Wait(WaitReason),
    /// The caller presses the button here, and says so with `note_press`.
    Press(Pixel),
    /// The caller holds the button here and slides off it, and says so with `note_hold`.
    TestGlow(Pixel),
    /// A new board has come, after a press of the bot's or of the player's. `lag` is how long the bot's took to show.
    NewBoard {
        lag: Option<Duration>,
    },
    /// The tiles were in order only in passing, or were misread.
    NotSolvedAfterAll,
}

/// It lasts from the first picture with the tiles in order until the next board.
pub(super) struct Claim {
    /// How the game last looked unsolved. `None` if it never was seen so, or the player has clicked since.
    unsolved: Option<Signs>,
    /// The signs of the latest picture with the tiles in order, and how long they had been so.
    solved: Signs,
    solved_for: Duration,
    /// When the first such picture was taken, since the player last clicked.
    first_seen_at: Option<Duration>,
    /// Since when every such picture has shown a sign of Claim.
    sign_since: Option<Duration>,
    presses: Option<Presses>,
    glow_test: GlowTest,
    /// The player's setting for one press with no proof, and whether that has been made.
    timed_press_after: Option<Duration>,
    has_pressed_blind: bool,
    /// Whether the stars are the bot's to count when the board goes.
    has_earned: bool,
    /// Since when there has been no trace of a board after a press.
    gone_since: Option<Duration>,
    /// The decision that was last logged.
    logged: Option<Decision>,
}

/// The bot's presses on this board.
struct Presses {
    look: ClaimLook,
    first_at: Duration,
    latest_at: Duration,
    /// How long a new board is left alone unless it comes promptly: the time that a Give Up question would take to show.
    hold_off: Duration,
    /// When a new board first showed, if no solved one has since.
    new_board_at: Option<Duration>,
    /// Whether the time until the next board measures the picture's lag.
    measures_lag: bool,
}

impl Claim {
    pub(super) fn new(solved: Signs, unsolved: Option<Signs>, timed_press_after: Option<Duration>) -> Self {
        Self {
            unsolved,
            solved,
            solved_for: Duration::ZERO,
            first_seen_at: None,
            sign_since: None,
            presses: None,
            glow_test: GlowTest::default(),
            timed_press_after,
            has_pressed_blind: false,
            has_earned: false,
            gone_since: None,
            logged: None,
        }
    }

    /// Takes the button's grey in any picture, if it shows.
    pub(super) fn see_button(&mut self, grey: Option<f32>, now: Duration, proof: &mut Proof, latency: &Latency) {
        if let Some(held_at) = self.glow_test.observe(grey, now, latency.patience()) {
            proof.note_gesture_shown(held_at);
        }
    }

    pub(super) fn see_solved(&mut self, visible: &VisibleBoard, proof: &Proof, is_ticking: bool) -> Decision {
        let now = visible.at;
        self.solved = visible.signs.clone();
        self.solved_for = visible.still_for();
        self.first_seen_at.get_or_insert(now);
        self.presses.iter_mut().for_each(|presses| presses.new_board_at = None);
        self.gone_since = None;
        if !self.says_claim(visible) {
            return Decision::Wait(WaitReason::NoSignOfClaim);
        }
        // What covers the button might take the click.
        let Some(button) = visible.signs.caption.cover.map_or(Some(visible.button), |cover| cover.clear_place) else {
            return Decision::Wait(WaitReason::Obstacle(Obstacle::ButtonCovered));
        };
        // Ticking that would have to go on for very long is no reason to leave the player unasked.
        let is_ticking = is_ticking && proof.ticking_needed() <= LONGEST_PROOF;
        if proof.holds() {
            let is_too_soon =
                |presses: &Presses| now < presses.latest_at + retry_delay(presses.latest_at - presses.first_at);
            if self.presses.as_ref().is_some_and(is_too_soon) {
                Decision::Wait(WaitReason::ProvingClaim)
            } else {
                Decision::Press(button)
            }
        } else if self.has_pressed_blind {
            // That press may have opened the Give Up question, which a finger must not go near.
            Decision::Wait(WaitReason::ClaimNeedsPlayer)
        } else if self.is_timed_press_due(visible) {
            Decision::Press(button)
        } else if self.is_glow_test_due(is_ticking, now) {
            Decision::TestGlow(button)
        } else if is_ticking || !self.glow_test.has_failed() {
            Decision::Wait(WaitReason::ProvingClaim)
        } else {
            Decision::Wait(WaitReason::ClaimNeedsPlayer)
        }
    }

    /// Before a press, both signs have to agree, or one has to last. After it, none may have changed back.
    fn says_claim(&mut self, VisibleBoard { signs, since, at: now, .. }: &VisibleBoard) -> bool {
        let agreement = signs.agreement(self.unsolved.as_ref());
        if let Some(Presses { look, .. }) = &mut self.presses {
            // A new board whose tiles have not begun to move yet looks solved too.
            let says_claim =
                agreement == Agreement::Both || agreement == Agreement::One && !look.has_a_sign_changed_back(signs);
            if says_claim {
                look.note(signs, self.unsolved.as_ref());
            }
            return says_claim;
        }
        let unbroken = self.sign_since.filter(|sign_since| sign_since >= since);
        self.sign_since = (agreement != Agreement::Neither).then(|| unbroken.unwrap_or(*now));
        agreement == Agreement::Both || self.sign_since.is_some_and(|sign_since| *now >= sign_since + LONE_SIGN)
    }

    /// Ticking numbers get their chance first, since they need no touch. A hold interrupts their count.
    fn is_glow_test_due(&self, is_ticking: bool, now: Duration) -> bool {
        let delay = if is_ticking { LONE_SIGN + GAME_REACTS } else { LONE_SIGN };
        self.first_seen_at.max(self.pressed_at()).is_some_and(|since| now >= since + delay)
            && self.glow_test.is_due(now)
            && !(is_ticking && self.glow_test.has_failed())
    }

    /// The solved board has to be in view for all of the player's time, without a break and without a press.
    fn is_timed_press_due(&self, visible: &VisibleBoard) -> bool {
        let since = visible.since.max(self.pressed_at().unwrap_or_default());
        self.timed_press_after.is_some_and(|after| visible.at >= since.saturating_add(after))
    }

    /// Takes a board whose tiles are out of order, and have settled.
    pub(super) fn see_scrambled(&mut self, visible: &VisibleBoard, proof: &mut Proof, latency: &Latency) -> Decision {
        let Some(presses) = &mut self.presses else { return self.see_scrambled_before_press(visible) };
        let has_changed_back = presses.look.has_a_sign_changed_back(&visible.signs);
        let time_needed = match presses.look.have_both_changed_back(&visible.signs, self.unsolved.as_ref()) {
            _ if !has_changed_back => NO_SIGN_OF_NEW_BOARD,
            false => SECOND_SIGN,
            true => Duration::ZERO,
        };
        let delay = visible.since.saturating_sub(presses.latest_at);
        // The question stays until it is answered, so a passing dialog need not start the hold-off again.
        let new_since =
            if has_changed_back { *presses.new_board_at.get_or_insert(visible.since) } else { visible.since };
        let is_prompt = latency.is_known() && delay <= latency.patience().min(PROMPT_ANSWER);
        if visible.still_for() < time_needed {
            return Decision::Wait(WaitReason::BoardUnsettled);
        } else if !is_prompt && visible.at - new_since < presses.hold_off {
            return Decision::Wait(WaitReason::AfterRepeatedPress);
        }
        if has_changed_back {
            proof.note_gesture_shown(presses.latest_at);
        }
        self.has_earned |= is_prompt && self.gone_since.is_none();
        Decision::NewBoard { lag: presses.measures_lag.then_some(delay) }
    }

    fn see_scrambled_before_press(&self, visible: &VisibleBoard) -> Decision {
        let signs = &visible.signs;
        if self.sign_since.is_none() && self.solved_for < LONE_SIGN {
            // With no sign, only a board that stayed in order was solved: the game locks it then.
            Decision::NotSolvedAfterAll
        } else if self.sign_since.is_none()
            || self.solved.is_dimmer_than(signs)
            || self.solved.has_other_caption_than(signs)
            || visible.still_for() >= LONE_SIGN
        {
            Decision::NewBoard { lag: None }
        } else {
            // No sign has changed back, so it could be the solved board misread.
            Decision::Wait(WaitReason::BoardUnsettled)
        }
    }

    pub(super) fn see_obstacle(&mut self, obstacle: &Obstacle, now: Duration) {
        let Some(presses) = &mut self.presses else { return };
        presses.measures_lag = false;
        let has_no_trace = matches!(obstacle, Obstacle::Refused(refusal)
            if matches!(refusal, Refusal::NoBoard | Refusal::NoBoardInRegion) || refusal.is_other_minigame());
        self.gone_since = has_no_trace.then(|| self.gone_since.unwrap_or(now));
    }

    /// Whether the puzzle has been gone for so long after a press that the game has probably closed it.
    pub(super) fn is_popup_gone(&self, now: Duration) -> bool {
        self.gone_since.is_some_and(|since| now >= since + POPUP_GONE)
    }

    /// Whether the bot has pressed, and the puzzle has stayed in view since.
    pub(super) fn was_answered_in_place(&self) -> bool {
        self.presses.is_some() && self.gone_since.is_none()
    }

    /// Takes a press that was sent, or may have been, on the latest picture.
    pub(super) fn note_press(&mut self, proof: &mut Proof, now: Duration) {
        let timed_wait = self.timed_press_after.filter(|_| !proof.holds());
        self.has_pressed_blind |= timed_wait.is_some();
        let is_usual = self.presses.is_none() && timed_wait.is_none();
        let (look, first_at) = match self.presses.take() {
            Some(Presses { look, first_at, .. }) => (look, first_at),
            None => (ClaimLook::of(&self.solved, self.unsolved.as_ref()), now),
        };
        // If an earlier press brought the new board, this one shows as long after that board as it was made after that press.
        let hold_off = if is_usual { Duration::ZERO } else { timed_wait.unwrap_or_default() + GAME_REACTS };
        self.presses =
            Some(Presses { look, first_at, latest_at: now, hold_off, new_board_at: None, measures_lag: is_usual });
        self.has_earned |= timed_wait.is_none();
        self.glow_test.note_press();
        proof.note_own_press(now);
    }

    /// Takes a hold for the glow test, which was made on the latest picture.
    pub(super) fn note_hold(&mut self, began: Duration, lifted: Duration) {
        self.glow_test.note_hold(self.solved.caption.fill, began, lifted);
    }

    /// The bot has not been looking.
    pub(super) fn note_pause(&mut self) {
        self.presses.iter_mut().for_each(|presses| presses.measures_lag = false);
    }

    /// The player may have changed the game's look. If the bot's press was overdue, the stars are now theirs to claim.
    pub(super) fn note_players_click(&mut self) {
        self.has_earned &= !self.glow_test.has_failed();
        self.unsolved = None;
        (self.first_seen_at, self.sign_since) = (None, None);
        self.glow_test.note_press();
    }

    /// When the latest press was made.
    pub(super) fn pressed_at(&self) -> Option<Duration> {
        self.presses.as_ref().map(|presses| presses.latest_at)
    }

    pub(super) fn has_earned(&self) -> bool {
        self.has_earned
    }

    /// The number on the button that was pressed.
    pub(super) fn reward(&self) -> Option<u64> {
        self.presses.as_ref()?.look.reward
    }
}

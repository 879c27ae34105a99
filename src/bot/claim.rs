//! What to do about a solved board: whether its button means Claim, when to press it, and what came of a press.
//!
//! On any other board the button means "I Give Up!". So a press needs both the signs of Claim, from `signs`, and `Proof`
//! that the picture is not out of date. docs/safety.md states these rules for players.

mod logging;
mod look;
#[cfg(test)]
mod tests;

use std::time::Duration;

use look::ClaimLook;

use super::events::{Obstacle, WaitReason};
use super::latency::Latency;
use super::proof::{ButtonLook, Proof, Status};
use super::sight::VisibleBoard;
use super::signs::{Agreement, Signs};
use super::timers::{GAME_REACTS, LONE_SIGN, POPUP_GONE, PROMPT_ANSWER, SECOND_SIGN};
use crate::games::Refusal;
use crate::imaging::Pixel;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Decision {
    Wait(WaitReason),
    /// The caller presses the button here, and says so with `on_press`.
    Press(Pixel),
    /// The caller holds the button here and slides off it, and says so with `on_hold`.
    Hold(Pixel),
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
    /// The length of the caption at the last board's press.
    last_claim_length: Option<usize>,
    /// The signs of the latest picture with the tiles in order, and how long they had been so.
    solved: Signs,
    solved_for: Duration,
    /// Since when every such picture has shown a sign of Claim.
    sign_since: Option<Duration>,
    presses: Option<Presses>,
    /// Whether a hold has been made on a picture that was proved current. If that clicked, it was Claim.
    has_rehearsed: bool,
    /// Whether the player has been asked to press. They may come late, when the bot has pressed again.
    has_asked_player: bool,
    /// The player's setting for one press with no proof, and whether that has been made.
    timed_press_after: Option<Duration>,
    has_pressed_blind: bool,
    /// Whether the stars are the bot's to count when the board goes.
    has_earned: bool,
    /// Since when there has been no trace of a board after a press.
    gone_since: Option<Duration>,
    /// Whether that has been so at any time since the solved board last showed.
    has_gone: bool,
    /// The decision that was last logged.
    logged: Option<Decision>,
}

/// The bot's presses on this board.
struct Presses {
    look: ClaimLook,
    /// Whether the player has clicked since, and so may have changed the theme or the language.
    is_look_outdated: bool,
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
            last_claim_length: None,
            solved,
            solved_for: Duration::ZERO,
            sign_since: None,
            presses: None,
            has_rehearsed: false,
            has_asked_player: false,
            timed_press_after,
            has_pressed_blind: false,
            has_earned: false,
            gone_since: None,
            has_gone: false,
            logged: None,
        }
    }

    pub(super) fn after_caption_of(self, last_claim_length: Option<usize>) -> Self {
        Self { last_claim_length, ..self }
    }

    /// Takes a board whose tiles are in order.
    pub(super) fn on_solved(&mut self, visible: &VisibleBoard, proof: &Proof) -> Decision {
        self.solved = visible.signs.clone();
        self.solved_for = visible.still_for();
        self.gone_since = None;
        self.has_gone = false;
        if let Some(presses) = &mut self.presses {
            presses.new_board_at = None;
        }
        if !self.says_claim(visible) {
            return Decision::Wait(WaitReason::NoSignOfClaim);
        }
        // What covers the button might take the click.
        let Some(button) = visible.signs.caption.cover.map_or(Some(visible.button), |cover| cover.clear_place) else {
            return Decision::Wait(WaitReason::Obstacle(Obstacle::ButtonCovered));
        };
        match proof.status(visible) {
            Status::Proved => Decision::Press(button),
            // That press may have opened the Give Up question, which a finger must not go near.
            _ if self.has_pressed_blind => self.ask_player(),
            _ if self.is_timed_press_due(visible) && !proof.is_holding() => Decision::Press(button),
            Status::NeedsHold => Decision::Hold(button),
            Status::Coming => Decision::Wait(WaitReason::ProvingClaim),
            Status::OutOfReach => self.ask_player(),
        }
    }

    fn ask_player(&mut self) -> Decision {
        self.has_asked_player = true;
        Decision::Wait(WaitReason::ClaimNeedsPlayer)
    }

    /// Before a press, both signs have to agree, or one has to last. After it, none may have changed back.
    fn says_claim(&mut self, VisibleBoard { signs, since, at: now, .. }: &VisibleBoard) -> bool {
        // A caption that is too short for Claim is Give Up, and so a better one to compare with.
        if let Some(unsolved) = &mut self.unsolved
            && self.presses.is_none()
            && self.last_claim_length.is_some_and(|length| signs.is_too_short_for_claim_of(length))
        {
            unsolved.caption = signs.caption.clone();
        }
        let agreement = signs.agreement(self.unsolved.as_ref());
        if let Some(Presses { look, is_look_outdated: false, .. }) = &mut self.presses {
            // A new board whose tiles have not begun to move yet looks solved too.
            let says_claim =
                agreement == Agreement::Both || agreement == Agreement::One && !look.has_a_sign_changed_back(signs);
            if says_claim {
                look.on_picture(signs, self.unsolved.as_ref());
            }
            return says_claim;
        }
        if agreement == Agreement::Neither {
            self.sign_since = None;
            // The unsolved picture may itself have had a sign of Claim. From now on it goes by what a fresh run would.
            if *now >= *since + LONE_SIGN {
                self.unsolved = None;
            }
        } else if self.sign_since.is_none_or(|sign_since| sign_since < *since) {
            self.sign_since = Some(*now);
        }
        agreement == Agreement::Both || self.sign_since.is_some_and(|sign_since| *now >= sign_since + LONE_SIGN)
    }

    /// The solved board has to be in view for all of the player's time, without a break and without a press.
    fn is_timed_press_due(&self, visible: &VisibleBoard) -> bool {
        let since = visible.since.max(self.pressed_at().unwrap_or_default());
        self.timed_press_after.is_some_and(|after| visible.at >= since.saturating_add(after))
    }

    /// Takes a board whose tiles are out of order, and have settled.
    pub(super) fn on_scrambled(&mut self, visible: &VisibleBoard, proof: &mut Proof, latency: &Latency) -> Decision {
        let Some(presses) = &mut self.presses else { return self.on_scrambled_before_press(visible) };
        let has_changed_back = presses.look.has_a_sign_changed_back(&visible.signs);
        let time_needed = if !has_changed_back {
            // Until then it may be the solved board, misread.
            LONE_SIGN
        } else if presses.look.have_both_changed_back(&visible.signs, self.unsolved.as_ref()) {
            Duration::ZERO
        } else {
            SECOND_SIGN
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
            proof.on_gesture_shown(presses.latest_at);
        }
        self.has_earned |= is_prompt && self.gone_since.is_none();
        Decision::NewBoard { lag: presses.measures_lag.then_some(delay) }
    }

    fn on_scrambled_before_press(&mut self, visible: &VisibleBoard) -> Decision {
        let signs = &visible.signs;
        if self.sign_since.is_none() && self.solved_for < LONE_SIGN {
            // With no sign, only a board that stayed in order was solved: the game locks it then.
            Decision::NotSolvedAfterAll
        } else if self.sign_since.is_none()
            || self.solved.is_dimmer_than(signs)
            || self.solved.has_other_caption_than(signs)
            || visible.still_for() >= LONE_SIGN
        {
            self.has_earned |= self.has_rehearsed;
            Decision::NewBoard { lag: None }
        } else {
            // No sign has changed back, so it could be the solved board misread.
            Decision::Wait(WaitReason::BoardUnsettled)
        }
    }

    pub(super) fn on_obstacle(&mut self, obstacle: &Obstacle, now: Duration) {
        let Some(presses) = &mut self.presses else { return };
        presses.measures_lag = false;
        let has_no_trace = matches!(obstacle, Obstacle::Refused(refusal)
            if matches!(refusal, Refusal::NoBoard | Refusal::NoBoardInRegion) || refusal.is_other_minigame());
        self.gone_since = has_no_trace.then(|| self.gone_since.unwrap_or(now));
        self.has_gone |= has_no_trace;
    }

    /// Whether another screen has followed a press.
    pub(super) fn has_gone(&self) -> bool {
        self.has_gone
    }

    /// Whether the puzzle has been gone for so long after a press that the game has probably closed it.
    pub(super) fn is_popup_gone(&self, now: Duration) -> bool {
        self.gone_since.is_some_and(|since| now >= since + POPUP_GONE)
    }

    /// Whether a new board still shows one of the signs that the bot pressed on.
    pub(super) fn is_a_sign_left(&self, visible: &VisibleBoard) -> bool {
        self.presses.as_ref().is_some_and(|presses| presses.look.is_a_sign_left(&visible.signs))
    }

    /// Whether a press may have been Give Up, whose question a picture that has been still for `still_for` may not show yet.
    pub(super) fn may_have_opened_question(&self, still_for: Duration) -> bool {
        self.presses.as_ref().is_some_and(|presses| still_for < presses.hold_off)
    }

    /// Whether the bot has pressed, and the puzzle has stayed in view since.
    pub(super) fn was_answered_in_place(&self) -> bool {
        self.presses.is_some() && self.gone_since.is_none()
    }

    /// Takes a press that was sent, or may have been, on the latest picture.
    pub(super) fn on_press(&mut self, proof: &mut Proof, now: Duration) {
        let timed_wait = if proof.is_current() { None } else { self.timed_press_after };
        self.has_pressed_blind |= timed_wait.is_some();
        let is_usual = self.presses.is_none() && timed_wait.is_none();
        let look = match self.presses.take() {
            Some(presses) if !presses.is_look_outdated => presses.look,
            _ => ClaimLook::of(&self.solved, self.unsolved.as_ref()),
        };
        // Wait until an accidental Give Up dialog would be visible.
        let hold_off = if is_usual { Duration::ZERO } else { timed_wait.unwrap_or_default() + GAME_REACTS };
        self.presses = Some(Presses {
            look,
            is_look_outdated: false,
            latest_at: now,
            hold_off,
            new_board_at: None,
            measures_lag: is_usual,
        });
        self.has_earned |= timed_wait.is_none();
        proof.on_own_press(now);
    }

    /// Takes a hold that was made on the latest picture.
    pub(super) fn on_hold(&mut self, proof: &Proof) {
        self.has_rehearsed |= proof.is_current();
    }

    /// How the button looked in the latest picture of the solved board.
    pub(super) fn button_look(&self) -> ButtonLook {
        ButtonLook::of(&self.solved.caption)
    }

    /// The bot has not been looking.
    pub(super) fn on_interruption(&mut self) {
        if let Some(presses) = &mut self.presses {
            presses.measures_lag = false;
        }
    }

    /// The player may have changed the game's look. If the bot's press was overdue, the stars are now theirs to claim.
    pub(super) fn on_players_click(&mut self) {
        self.has_earned &= !self.has_asked_player;
        self.has_rehearsed = false;
        if let Some(presses) = &mut self.presses {
            presses.is_look_outdated = true;
        }
        self.unsolved = None;
        self.sign_since = None;
    }

    /// Whether the player has clicked since the bot's latest press.
    pub(super) fn has_player_clicked_since_press(&self) -> bool {
        self.presses.as_ref().is_some_and(|presses| presses.is_look_outdated)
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
        match &self.presses {
            Some(presses) => presses.look.reward,
            None => self.solved.caption.number(),
        }
    }
}

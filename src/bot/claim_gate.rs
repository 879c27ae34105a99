//! Decides when the button may be pressed, and what came of a press. On any board but a solved one it means "I Give Up!".
//!
//! The gate opens when a board is first seen with its tiles in order, and lasts until the next board. It has no device
//! and no clock: evidence and the time go in, and a decision comes out. docs/safety.md states its rules for players.
//!
//! A solved board stays solved until it is claimed, so the first press is safe however late the picture is. This file
//! decides that one. Any further press is safe only if the earlier ones were lost, and `presses` decides those.

mod claim_look;
mod finish;
mod presses;
#[cfg(test)]
mod tests;

use std::time::Duration;

use claim_look::ClaimLook;
use finish::Finish;
pub(super) use finish::MovesSinceClaim;
use presses::Presses;

use super::events::{Obstacle, WaitReason};
use super::latency::Latency;
use super::signs::{Agreement, Signs};
use crate::games::Refusal;
use crate::imaging::Pixel;

/// One sign alone has to stand for so long. By then a finished board has long stopped meaning Give Up.
const LONE_SIGN: Duration = Duration::from_secs(3);
/// A window manager may hold a click this long, and then deliver it wherever the pointer has gone.
pub(super) const CLICK_IN_FLIGHT: Duration = Duration::from_millis(100);

/// A picture of a whole board.
#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    pub(super) signs: &'a Signs,
    /// When its board began to show without a break.
    pub(super) since: Duration,
    /// For how long in all the game has been seen running. Only differences mean anything.
    pub(super) alive_for: Duration,
}

/// What one capture showed.
#[derive(Clone, Copy)]
pub(super) enum Evidence<'a> {
    InOrder { picture: Picture<'a>, button: Pixel },
    Scrambled { picture: Picture<'a>, has_settled: bool },
    Changing(&'a Refusal),
    Blocked(&'a Obstacle),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Decision {
    Wait(WaitReason),
    /// The last tap may still be on its way. If the pointer went to the button now, that tap could land there.
    LetTapsLand(Duration),
    /// The caller presses the button here, and says so with `note_press`.
    Press(Pixel),
    /// A new board has followed the press.
    Claimed {
        /// How long it took to show, if nothing got in the way.
        delay: Option<Duration>,
        /// Until then, a press may yet turn out to have been Give Up, and a tap could answer its question.
        hold_off_until: Option<Duration>,
    },
    /// The press was taken, and the game has gone.
    ClaimedAndClosed,
    /// A new board has come though the bot has not pressed, so the player has.
    ClaimedByPlayer,
    /// The tiles were in order only in passing, or were misread.
    NotSolvedAfterAll,
    /// Every press allowed has been made, with no effect.
    PressesIgnored,
}

pub(super) struct ClaimGate {
    /// How the game last looked unsolved. `None` if it never was seen so, or the player has had the mouse since.
    unsolved: Option<Signs>,
    finish: Finish,
    /// The signs of the latest picture with the tiles in order, and how long they had been so.
    in_order: Signs,
    in_order_for: Duration,
    alive_for: Duration,
    /// Since when every such picture has shown a sign of Claim.
    sign_since: Option<Duration>,
    presses: Option<Presses>,
}

impl ClaimGate {
    pub(super) fn open(in_order: Signs, unsolved: Option<Signs>, finish: Finish) -> Self {
        let none = Duration::ZERO;
        Self { unsolved, finish, in_order, in_order_for: none, alive_for: none, sign_since: None, presses: None }
    }

    /// Takes a picture whose capture began at `now`.
    pub(super) fn observe(&mut self, evidence: Evidence<'_>, now: Duration, latency: &Latency) -> Decision {
        let unsolved = self.unsolved.as_ref();
        match (evidence, &mut self.presses) {
            (Evidence::InOrder { picture, button }, _) => self.see_in_order(picture, button, now, latency),
            (Evidence::Scrambled { has_settled: false, .. }, _) => Decision::Wait(WaitReason::BoardUnsettled),
            (Evidence::Scrambled { picture, .. }, Some(presses)) => {
                presses.see_scrambled(picture, unsolved, now, latency)
            }
            (Evidence::Scrambled { picture, .. }, None) => self.see_scrambled_unpressed(picture, now),
            (Evidence::Changing(refusal), _) => wait_for(&Obstacle::Refused(refusal.clone())),
            (Evidence::Blocked(obstacle), Some(presses)) => presses.see_blocked(obstacle, now),
            (Evidence::Blocked(obstacle), None) => wait_for(obstacle),
        }
    }

    fn see_in_order(&mut self, picture: Picture<'_>, button: Pixel, now: Duration, latency: &Latency) -> Decision {
        self.in_order = picture.signs.clone();
        self.in_order_for = now - picture.since;
        self.alive_for = picture.alive_for;
        let objection = match &mut self.presses {
            None => self.objection_to_first_press(picture, now),
            Some(presses) => presses.objection_to_another(picture, self.unsolved.as_ref(), now, latency),
        };
        // What covers the button might take the click.
        let place = picture.signs.caption.cover.map_or(Some(button), |cover| cover.clear_place);
        objection.or(place.map(Decision::Press)).unwrap_or_else(|| wait_for(&Obstacle::ButtonCovered))
    }

    /// What to do in place of the first press, if it may not be made yet.
    fn objection_to_first_press(&mut self, picture: Picture<'_>, now: Duration) -> Option<Decision> {
        let agreement = picture.signs.agreement(self.unsolved.as_ref());
        let unbroken = self.sign_since.filter(|&since| since >= picture.since);
        self.sign_since = (agreement != Agreement::Neither).then(|| unbroken.unwrap_or(now));
        let taps_landed_at = self.finish.unaccounted_tap.map_or(Duration::ZERO, |sent_at| sent_at + CLICK_IN_FLIGHT);
        if agreement != Agreement::Both && self.sign_since.is_none_or(|since| now < since + LONE_SIGN) {
            Some(Decision::Wait(WaitReason::NoSignOfClaim))
        } else {
            (now < taps_landed_at).then(|| Decision::LetTapsLand(taps_landed_at - now))
        }
    }

    fn see_scrambled_unpressed(&self, Picture { signs, since, .. }: Picture<'_>, now: Duration) -> Decision {
        if self.sign_since.is_none() {
            // With no sign, only a board that stayed in order was solved: the game locks it then.
            return if self.in_order_for >= LONE_SIGN {
                Decision::ClaimedByPlayer
            } else {
                Decision::NotSolvedAfterAll
            };
        }
        // It could be the solved board misread, unless a sign has changed back too, or it stays.
        let has_changed_back = self.in_order.is_dimmer_than(signs) || self.in_order.has_other_caption_than(signs);
        if has_changed_back || now >= since + LONE_SIGN {
            Decision::ClaimedByPlayer
        } else {
            Decision::Wait(WaitReason::BoardUnsettled)
        }
    }

    /// Takes a press that was sent, or may have been, on the latest picture.
    pub(super) fn note_press(&mut self, now: Duration) {
        if let Some(presses) = &mut self.presses {
            return presses.note_another(now);
        }
        let claim = ClaimLook::of(&self.in_order, self.unsolved.as_ref());
        self.presses = Some(Presses::first(claim, self.alive_for, self.finish, now));
    }

    /// The player may have changed the game's look, or pressed the button too, so all waiting starts again.
    pub(super) fn note_player(&mut self) {
        self.unsolved = None;
        self.sign_since = None;
        self.presses.iter_mut().for_each(Presses::note_player);
    }

    /// When the latest press was made.
    pub(super) fn pressed_at(&self) -> Option<Duration> {
        self.presses.as_ref().map(|presses| presses.latest_at)
    }

    pub(super) fn first_pressed_at(&self) -> Option<Duration> {
        self.presses.as_ref().map(|presses| presses.first_at)
    }

    /// The number on the button that was pressed.
    pub(super) fn reward(&self) -> Option<u64> {
        self.presses.as_ref()?.reward()
    }
}

fn wait_for(obstacle: &Obstacle) -> Decision {
    Decision::Wait(WaitReason::Obstacle(obstacle.clone()))
}

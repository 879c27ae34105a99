//! Decides when the button may be pressed, and what came of a press. On any board but a solved one it means "I Give Up!".
//!
//! The gate opens when a board is first seen with its tiles in order, and lasts until the next board. It has no device
//! and no clock: evidence and the time go in, and a decision comes out. docs/safety.md states its rules for players.

use std::time::Duration;

use super::events::{Obstacle, WaitReason};
use super::latency::Latency;
use crate::games::{GlyphStrength, Refusal};
use crate::imaging::Pixel;
use crate::vision::Caption;

/// A picture that stays the same for this long is not merely late, since none is taken to lag by more than 2 s.
const BEYOND_ANY_LAG: Duration = Duration::from_secs(3);
/// The wait before the last press is longer, since two lost presses in a row are less likely than a frozen picture.
const BEFORE_LAST_PRESS: Duration = Duration::from_secs(6);
/// A third press that is ignored is no chance, and each further one would risk giving up a board.
const MOST_PRESSES: u32 = 3;
/// Added to the wait each time that a dialog may have swallowed a press, so that presses do not keep step with it.
const STAGGER: Duration = Duration::from_millis(600);
/// A window manager may hold a click this long, and then deliver it wherever the pointer has gone.
const CLICK_IN_FLIGHT: Duration = Duration::from_millis(100);
/// Solved glyphs keep about 0.73 of their strength, and this is halfway from there to all of it.
const DIMMED: f32 = 0.86;
/// With no trace of a board for so long after a press, the popup has closed. A passing screen is gone sooner.
const POPUP_GONE: Duration = Duration::from_secs(10);

/// The two signs that tell a solved board from an unsolved one, apart from its tiles.
#[derive(Clone)]
pub(super) struct Signs {
    pub(super) caption: Caption,
    pub(super) strength: Option<GlyphStrength>,
}

impl Signs {
    /// Whether the caption has changed or the board has dimmed between an unsolved picture and this one.
    fn show_solved_since(&self, unsolved: &Self) -> bool {
        let strengths = self.strength.zip(unsolved.strength);
        let has_dimmed = strengths.is_some_and(|(now, before)| now.measured < DIMMED * before.measured);
        has_dimmed || self.caption.differs_from(&unsolved.caption)
    }

    fn are_dimmer_than_usual(&self) -> bool {
        self.strength.is_some_and(|strength| strength.measured < DIMMED * strength.usual)
    }
}

/// What one picture showed. `since` is when its board began to show without a break.
#[derive(Clone, Copy)]
pub(super) enum Evidence<'a> {
    InOrder { signs: &'a Signs, since: Duration, button: Pixel },
    Scrambled { signs: &'a Signs, since: Duration, has_settled: bool },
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
    /// A new board has followed the press. `delay` is how long it took to show, if nothing got in the way.
    Claimed {
        delay: Option<Duration>,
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
    /// The signs of the latest picture with the tiles in order, and how long they had been so.
    in_order: Signs,
    in_order_for: Duration,
    stage: Stage,
}

enum Stage {
    BeforePress(BeforePress),
    AfterPress(Press),
}

struct BeforePress {
    /// How the board looked unsolved. `None` if it never was seen so, or the player has had the mouse since.
    unsolved: Option<Signs>,
    taps_landed_at: Duration,
}

/// A press that the picture has not confirmed yet.
pub(super) struct Press {
    /// Those of the solved picture that it was made on.
    signs: Signs,
    at: Duration,
    /// Presses so far, less those that a dialog may have swallowed.
    count: u32,
    may_be_swallowed: bool,
    stagger: Duration,
    /// The time since the press in which the picture was seen to be solved. Time out of sight does not count.
    solved_for: Duration,
    last_seen_solved: Option<Duration>,
    no_trace_since: Option<Duration>,
    /// Whether the time until the next board says anything about the picture's lag.
    is_undisturbed: bool,
}

impl ClaimGate {
    /// `unaccounted_tap` is when the last tap was sent, unless the solved board shows that every tap has landed.
    pub(super) fn open(in_order: Signs, unsolved: Option<Signs>, unaccounted_tap: Option<Duration>) -> Self {
        let taps_landed_at = unaccounted_tap.map_or(Duration::ZERO, |sent_at| sent_at + CLICK_IN_FLIGHT);
        Self {
            in_order,
            in_order_for: Duration::ZERO,
            stage: Stage::BeforePress(BeforePress { unsolved, taps_landed_at }),
        }
    }

    /// Takes a picture whose capture began at `now`.
    pub(super) fn observe(&mut self, evidence: Evidence<'_>, now: Duration, latency: &Latency) -> Decision {
        match evidence {
            Evidence::InOrder { signs, since, button } => {
                self.in_order = signs.clone();
                self.in_order_for = now - since;
                let objection = match &mut self.stage {
                    Stage::BeforePress(before) => before.objection(signs, since, now),
                    Stage::AfterPress(press) => press.objection_to_another(signs, since, now, latency),
                };
                objection.unwrap_or(Decision::Press(button))
            }
            Evidence::Scrambled { has_settled: false, .. } => Decision::Wait(WaitReason::BoardUnsettled),
            Evidence::Scrambled { signs, since, .. } => self.scrambled(signs, since, now),
            Evidence::Changing(refusal) => wait_for(&Obstacle::Refused(refusal.clone())),
            Evidence::Blocked(obstacle) => match &mut self.stage {
                Stage::BeforePress(_) => wait_for(obstacle),
                Stage::AfterPress(press) => press.blocked(obstacle, now, latency),
            },
        }
    }

    fn scrambled(&self, signs: &Signs, since: Duration, now: Duration) -> Decision {
        // It could be the solved board misread, unless the signs have changed back too, or it stays.
        let is_new_board = |solved: &Signs| solved.show_solved_since(signs) || now >= since + BEYOND_ANY_LAG;
        match &self.stage {
            Stage::AfterPress(press) if is_new_board(&press.signs) => {
                Decision::Claimed { delay: press.is_undisturbed.then(|| since.saturating_sub(press.at)) }
            }
            // With no sign, only a board that stayed in order was solved: the game locks it then.
            Stage::BeforePress(before)
                if !before.sees_change(&self.in_order) && !self.in_order.are_dimmer_than_usual() =>
            {
                if self.in_order_for >= BEYOND_ANY_LAG {
                    Decision::ClaimedByPlayer
                } else {
                    Decision::NotSolvedAfterAll
                }
            }
            Stage::BeforePress(_) if is_new_board(&self.in_order) => Decision::ClaimedByPlayer,
            _ => Decision::Wait(WaitReason::BoardUnsettled),
        }
    }

    /// Takes a press that was sent, or may have been, on the latest picture.
    pub(super) fn note_press(&mut self, now: Duration) {
        let (count, stagger) = match &self.stage {
            Stage::BeforePress(_) => (1, Duration::ZERO),
            Stage::AfterPress(earlier) if earlier.may_be_swallowed => (earlier.count, earlier.stagger + STAGGER),
            Stage::AfterPress(earlier) => (earlier.count + 1, Duration::ZERO),
        };
        self.stage = Stage::AfterPress(Press {
            signs: self.in_order.clone(),
            at: now,
            count,
            may_be_swallowed: false,
            stagger,
            solved_for: Duration::ZERO,
            last_seen_solved: None,
            no_trace_since: None,
            is_undisturbed: self.pressed_at().is_none(),
        });
    }

    /// The player may have changed the game's look, or pressed the button too, so all waiting starts again.
    pub(super) fn note_player(&mut self) {
        match &mut self.stage {
            Stage::BeforePress(before) => before.unsolved = None,
            Stage::AfterPress(press) => {
                press.solved_for = Duration::ZERO;
                press.is_undisturbed = false;
            }
        }
    }

    /// When the latest press was made.
    pub(super) fn pressed_at(&self) -> Option<Duration> {
        match &self.stage {
            Stage::BeforePress(_) => None,
            Stage::AfterPress(press) => Some(press.at),
        }
    }
}

fn wait_for(obstacle: &Obstacle) -> Decision {
    Decision::Wait(WaitReason::Obstacle(obstacle.clone()))
}

impl BeforePress {
    fn sees_change(&self, signs: &Signs) -> bool {
        self.unsolved.as_ref().is_some_and(|unsolved| signs.show_solved_since(unsolved))
    }

    /// What to do in place of the first press, if it may not be made yet.
    fn objection(&self, signs: &Signs, since: Duration, now: Duration) -> Option<Decision> {
        let was_left_solved = signs.are_dimmer_than_usual() && now >= since + BEYOND_ANY_LAG;
        if !self.sees_change(signs) && !was_left_solved {
            return Some(Decision::Wait(WaitReason::NoSignOfClaim));
        }
        (now < self.taps_landed_at).then(|| Decision::LetTapsLand(self.taps_landed_at - now))
    }
}

impl Press {
    /// What to do in place of pressing again, now that the tiles are still in order.
    fn objection_to_another(
        &mut self,
        signs: &Signs,
        since: Duration,
        now: Duration,
        latency: &Latency,
    ) -> Option<Decision> {
        self.no_trace_since = None;
        if self.signs.show_solved_since(signs) {
            // It looks unsolved again, so this is a new board whose tiles have not begun to move yet.
            self.last_seen_solved = None;
            return Some(Decision::Wait(WaitReason::ClaimUnconfirmed));
        }
        if let Some(last) = self.last_seen_solved.replace(now).filter(|&last| last >= since) {
            self.solved_for += now - last;
        }
        // Until the lag has passed, the picture shows the time before the press.
        let wait = if self.count + 1 == MOST_PRESSES { BEFORE_LAST_PRESS } else { BEYOND_ANY_LAG };
        if self.solved_for < latency.lag() + wait + self.stagger {
            Some(Decision::Wait(WaitReason::ClaimUnconfirmed))
        } else if self.count < MOST_PRESSES || self.may_be_swallowed {
            None
        } else {
            Some(Decision::PressesIgnored)
        }
    }

    fn blocked(&mut self, obstacle: &Obstacle, now: Duration, latency: &Latency) -> Decision {
        self.is_undisturbed = false;
        let is_dialog = matches!(obstacle, Obstacle::DimmedByDialog | Obstacle::Refused(Refusal::Covered));
        // A dialog that shows before the press could have, was there when the press arrived.
        self.may_be_swallowed |= is_dialog && now <= self.at + latency.patience();

        let has_no_trace =
            matches!(obstacle, Obstacle::Refused(Refusal::NoBoard | Refusal::NoBoardInRegion | Refusal::OtherGame));
        self.no_trace_since = has_no_trace.then(|| self.no_trace_since.unwrap_or(now));
        match self.no_trace_since {
            Some(since) if now >= since + POPUP_GONE => Decision::ClaimedAndClosed,
            _ => wait_for(obstacle),
        }
    }
}

#[cfg(test)]
mod tests;

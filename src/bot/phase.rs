//! The three phases of a board, and the way back to one. Each owns its state, and has one `step` that returns the next
//! phase and what to do.

mod claiming;
mod returning;
mod seeking;
mod solving;

use std::time::Duration;

use claiming::Claiming;
use returning::Returning;
use solving::Solving;
#[cfg(test)]
pub(super) use solving::retrace;

use super::context::Context;
use super::events::{Ending, WaitReason};
use super::nudger::Nudger;
use super::pacer::Pace;
use super::schedule::{Made, Purpose, Touch};
use super::sight::{PartialBoard, Sight, TaughtScreen};
use crate::games::Minigame;

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
pub(super) enum Phase {
    /// No board has been taken up.
    #[default]
    Seeking,
    Solving(Solving),
    /// The board's tiles are in order.
    Claiming(Claiming),
    /// A screen that the player has taught has taken the puzzle's place.
    Returning(Returning),
}

/// What a phase decides on.
pub(super) struct Situation {
    pub(super) sight: Sight,
    /// The taught screen that is in view, once it has settled.
    pub(super) taught: Option<TaughtScreen>,
    pub(super) board_seen_at: Option<Duration>,
    pub(super) taken_at: Duration,
    pub(super) now: Duration,
    /// Whether some of a plan's moves have yet to be made.
    pub(super) is_making_moves: bool,
}

/// What a picture calls for.
pub(super) enum Next {
    Make(Vec<Touch>),
    /// Go on with the moves that are being made.
    CarryOn,
    Wait(WaitReason),
    /// The phase has changed, and the new one decides on the same picture.
    HandOver,
    Stop(Ending),
}

impl Phase {
    pub(super) fn step(self, situation: &Situation, context: &mut Context) -> (Self, Next) {
        match (self, &situation.taught) {
            (Self::Returning(returning), _) => returning.step(situation, context),
            (other, Some(screen)) => (other.leave_for(screen, situation, context), Next::HandOver),
            (Self::Seeking, None) => seeking::step(situation, context),
            (Self::Solving(solving), None) => solving.step(situation, context),
            (Self::Claiming(claiming), None) => claiming.step(situation, context),
        }
    }

    /// Drops the board in hand. If it comes back, as it does after a story, it is taken up afresh.
    fn leave_for(self, screen: &TaughtScreen, situation: &Situation, context: &mut Context) -> Self {
        let claim = match self {
            Self::Claiming(claiming) => claiming.end_at_step(screen, context, situation.now),
            _ => None,
        };
        let since = situation.board_seen_at.unwrap_or(screen.since);
        Self::Returning(Returning::begin(screen.step.number, claim, since, context))
    }

    /// Says whether the gesture ends a wait. A new try of what has had no effect is still part of one.
    pub(super) fn on_gesture(&mut self, made: &Made, context: &mut Context) -> bool {
        match self {
            Self::Seeking => false,
            Self::Solving(solving) => solving.on_gesture(made),
            Self::Claiming(claiming) => claiming.on_gesture(made, context),
            Self::Returning(returning) => {
                returning.on_gesture(made, context);
                false
            }
        }
    }

    /// The gestures that were planned have been dropped, and the next picture is the first for a while.
    pub(super) fn on_interruption(&mut self) {
        match self {
            Self::Seeking | Self::Returning(_) => {}
            Self::Solving(solving) => solving.on_interruption(),
            Self::Claiming(claiming) => claiming.on_interruption(),
        }
    }

    /// Called after a pause or a long suspension.
    pub(super) fn on_absence(&mut self, player_clicked: bool) {
        match self {
            Self::Returning(returning) if player_clicked => returning.on_players_click(),
            Self::Seeking | Self::Returning(_) => {}
            Self::Solving(solving) => solving.on_absence(),
            Self::Claiming(claiming) => claiming.on_absence(player_clicked),
        }
    }
}

/// What a board that cannot be read whole calls for, once no moves are being made on it.
fn nudge_or_wait(partial: &PartialBoard, in_play: Option<Minigame>, context: &mut Context) -> Next {
    match Nudger::next_move(context, partial, in_play) {
        Some(next) => {
            let gesture = next.gesture(&partial.layout.grid.tiles());
            Next::Make(vec![Touch::new(Purpose::Nudge, gesture, Pace::sure())])
        }
        None => Next::Wait(WaitReason::Obstacle(partial.obstacle())),
    }
}

//! Where frames come from and taps go. A device knows nothing of the puzzle.

pub(crate) mod android;
mod clock;
#[cfg(feature = "desktop")]
pub(crate) mod desktop;

use std::time::Duration;

pub(crate) use clock::{Clock, RealClock, VirtualClock};

use crate::imaging::{Frame, Pixel};

/// How fast to tap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pace {
    /// How long the finger stays down.
    pub(crate) press: Duration,
    /// The rest between lifting it and the next tap. The caller waits this out.
    pub(crate) gap: Duration,
}

/// Why a capture or a tap did not happen. The texts are for the player, and name the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DeviceError {
    /// It may pass: the window is minimised, moved or covered, or the connection dropped.
    #[error("{0}")]
    Unavailable(String),
    /// The connection dropped while taps were on their way, so they may have landed.
    #[error("{0}")]
    Unconfirmed(String),
    /// It will not pass: the window is closed, or taps are refused.
    #[error("{0}")]
    Failed(String),
    /// The player moved the mouse, so nothing was tapped.
    #[error("you moved the mouse")]
    PlayerActive,
}

/// What the player did with a mouse that the device shares with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Idle,
    Moved,
    /// Moved it into a corner of the screen, which asks the bot to stop.
    InCorner,
}

/// A screen that shows the game and takes taps.
pub(crate) trait Device {
    /// A name for the target and the way of tapping it that stays the same from run to run.
    fn name(&self) -> String;

    /// Takes a fresh picture.
    fn capture(&mut self) -> Result<Frame, DeviceError>;

    /// Taps places in the latest frame, no more of them than `taps_at_once`, and returns with the finger up.
    ///
    /// A tap that may have been sent is never sent again: a second Claim would give up a board.
    fn tap(&mut self, places: &[Pixel], press: Duration) -> Result<(), DeviceError>;

    /// How many taps one call of `tap` should get, to come near a pace.
    fn taps_at_once(&self, _pace: Pace) -> usize {
        1
    }

    /// What the player has done since the last call.
    fn player(&mut self) -> Player {
        Player::Idle
    }

    /// Whether a tap on a place in the latest frame would reach the game, and not a window over it.
    fn check_reach(&self, _place: Pixel) -> Result<(), DeviceError> {
        Ok(())
    }

    /// Points at a place in the latest frame and checks that the pointer is there, with no click.
    /// `false` if the device has no pointer.
    fn aim(&mut self, _place: Pixel) -> Result<bool, DeviceError> {
        Ok(false)
    }

    /// Changes to another way of tapping because taps have had no effect, if there is one, and says which.
    fn fall_back(&mut self) -> Option<String> {
        None
    }
}

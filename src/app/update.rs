//! What a run tells its front end. All of it is owned data, so that it can cross threads.

use super::{LiveFrame, TargetError};
use crate::bot::{Event, Obstacle};
use crate::device::{Activity, Description, Hotkeys, Warning};
use crate::games::Course;
use crate::store::StoreError;

pub(crate) enum Update {
    /// These keys now work. It comes first.
    Listening(Hotkeys),
    /// The game is being waited for, and this is why it has not been found.
    Searching(TargetError),
    /// A pause in that wait is over.
    SearchingAgain,
    Started(Description),
    /// The window is a new one, or the device has fallen back to a slower way or returned from it.
    DeviceChanged(Description),
    /// What the run sees, if the options ask for it.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window shows pictures"))]
    Saw(Box<LiveFrame>),
    Paused(PauseCause),
    Resumed,
    Play(Event),
    Hint(Hint),
    Warning(Warning),
    /// The ledger cannot be written, and why. Play goes on, and so do the attempts.
    LedgerFailing(StoreError),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PauseCause {
    /// Play resumes once the player has left the mouse and the keyboard alone.
    PlayerActive(Activity),
    /// The controls asked for it. Play resumes when they say.
    Asked,
}

/// For a player who taps for themselves.
pub(crate) enum Hint {
    /// The board is in a new position, with these moves left.
    MovesLeft(Course),
    Blocked(Obstacle),
    Unblocked,
}

//! What a run tells its front end. All of it is owned data, so that it can cross threads.

use std::sync::Arc;
use std::time::Duration;

use super::notify::Kind;
use super::{Advice, LiveFrame, TargetError};
use crate::bot::{Event, Obstacle};
use crate::device::{Activity, Description, Hotkeys, Warning};
use crate::games::Course;
use crate::problem::{Explain, Problem};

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
    Saw(Arc<LiveFrame>),
    /// The last few frames that differed, oldest first. They come before each wait and at the end, for the journal alone.
    LastFrames(Vec<Arc<LiveFrame>>),
    Paused(PauseCause),
    /// What is left of a pause that ends by itself, each time that changes by a second.
    ResumesIn(Duration),
    /// A player who is in another window has only so long left.
    AboutToResume(Duration),
    Resumed,
    /// It is given once in a run.
    Tip(Tip),
    /// Another level would earn more. It is given once, and is the player's to act on.
    Advice(Advice),
    Play(Event),
    Hint(Hint),
    Warning(Warning),
    /// A file cannot be written, or a notification sent. Play goes on, and so do the attempts.
    Failing(Problem),
    /// The player is being sent a notification.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window can ask for attention"))]
    Notified(Kind),
}

impl Update {
    pub(super) fn log(&self) {
        let public = |cause: &dyn Explain| cause.problem().public().what;
        match self {
            Self::Searching(error) => log::info!("waiting for the game: {}", error.for_log()),
            Self::Started(device) | Self::DeviceChanged(device) => log::info!("playing on {}", public(device)),
            Self::Paused(cause) => log::info!("paused: {cause:?}"),
            Self::Resumed | Self::SearchingAgain => log::info!("the pause is over"),
            Self::Warning(warning) => log::warn!("{}", public(warning)),
            Self::Failing(problem) => log::warn!("{}", public(problem)),
            Self::Play(Event::Planned { board, moves }) => log::debug!("read {board:?}, {} moves", moves.len()),
            Self::Play(Event::Claimed { claimed, totals }) => log::debug!(
                "board {} took {:.2?} and {} moves, reward {}",
                totals.boards,
                claimed.time,
                claimed.moves,
                claimed.reward.map_or("unread".to_owned(), |stars| stars.to_string()),
            ),
            Self::Play(Event::Waiting(reason)) => log::info!("waiting: {}", public(reason)),
            Self::Play(Event::Rehearsed(rehearsed)) => log::info!("rehearsed: {}", public(rehearsed)),
            Self::Play(Event::Playing) => log::info!("the wait is over"),
            Self::Play(Event::LongWait) => log::info!("the wait has lasted so long that the computer may sleep"),
            _ => {}
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PauseCause {
    /// Play resumes once the player has left the mouse and the keyboard alone.
    PlayerActive(Activity),
    /// The same, but only after this long, since they have gone to another window.
    OtherWindow(Duration),
    /// The controls asked for it. Play resumes when they say.
    Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tip {
    /// The player keeps needing the mouse.
    AdbLeavesMouseFree,
}

/// For a player who taps for themselves.
pub(crate) enum Hint {
    /// The board is in a new position, with these moves left.
    MovesLeft(Course),
    Blocked(Obstacle),
    Unblocked,
}

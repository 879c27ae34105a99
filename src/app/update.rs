//! What the thread that plays tells of. Only `RunState` interprets it.

use std::sync::Arc;
use std::time::Duration;

use super::{Advice, LiveFrame, Target, TargetError, Words};
use crate::bot::{ByGesture, Event, Pace};
use crate::device::{Activity, Description, Hotkeys, Warning};

pub(crate) enum Update {
    /// This game is looked for, and these keys now work. It comes first.
    Seeking(Target, Hotkeys),
    /// The game is being waited for, and this is why it has not been found.
    Searching(TargetError),
    /// Play has begun on this device, or goes on in another window, under another serial or in another way.
    Device(Description),
    /// What the run sees, if the options ask for it.
    Saw(Arc<LiveFrame>),
    /// The last few frames that differed, oldest first. They come before and during each wait, and at the end.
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
    Warning(Warning),
    /// The paces that are worth starting from next time on this device.
    Paces(Description, ByGesture<Option<Pace>>),
}

impl Update {
    pub(super) fn log(&self, words: Words) {
        match self {
            Self::Searching(error) => log::info!("waiting for the game: {}", error.for_log(words)),
            Self::Device(device) => log::info!("playing on {}", words.of(device).public().what),
            Self::Paused(cause) => log::info!("paused: {cause:?}"),
            Self::Resumed => log::info!("the pause is over"),
            Self::Warning(warning) => log::warn!("{}", words.of(warning).public().what),
            Self::Play(Event::Planned { board, moves }) => log::debug!("read {board:?}, {} moves", moves.len()),
            Self::Play(Event::Claimed { claimed, totals }) => log::debug!(
                "board {} took {:.2?} and {} moves, reward {}",
                totals.boards,
                claimed.time,
                claimed.moves,
                claimed.reward.map_or("unread".to_owned(), |stars| stars.to_string()),
            ),
            Self::Play(Event::Waiting(reason)) => log::info!("waiting: {}", words.of(reason).public().what),
            Self::Play(Event::Rehearsed(rehearsed)) => log::info!("rehearsed: {}", words.of(rehearsed).what),
            Self::Play(Event::Playing) => log::info!("the wait is over"),
            Self::Play(Event::Returned { after }) => log::info!("found the way back, after {after:.1?}"),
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
    /// Claim leads through the menus.
    RestartIsFaster,
}

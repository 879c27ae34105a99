//! Which window or adb device the player asks for, and why it may not open.

use super::Words;
use crate::bot::Obstacle;
use crate::device::Trouble;
#[cfg(feature = "desktop")]
use crate::device::WindowName;
use crate::device::android::ChoiceError;
#[cfg(feature = "desktop")]
use crate::device::desktop::{Miss, SearchError};
#[cfg(feature = "desktop")]
use crate::games::Refusal;
use crate::store::locks::Holder;
use crate::store::settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// The window with this text in its name, or else the one that shows a board.
    Window(Option<String>),
    /// The device with this serial, or else the only one.
    Adb(Option<String>),
}

impl Target {
    pub(crate) fn usual(settings: &Settings) -> Self {
        if settings.adb { Self::Adb(settings.serial.clone()) } else { Self::Window(settings.window.clone()) }
    }

    #[cfg(feature = "desktop")]
    pub(crate) fn window_with_id(id: u32) -> Self {
        Self::Window(Some(format!("id:{id}")))
    }

    #[cfg(feature = "desktop")]
    pub(crate) fn window_id(&self) -> Option<u32> {
        let Self::Window(Some(text)) = self else { return None };
        text.strip_prefix("id:")?.parse().ok()
    }
}

/// Why a target could not be opened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TargetError {
    /// The display, the mouse or adb cannot be used at all.
    Unusable(Trouble),
    NoDevice(ChoiceError),
    /// The target fits all of these games. Each has a line that describes it, and a target that leads to it alone.
    Several(Vec<(String, Target)>),
    /// Another arrowbot has the device with this serial, or else the mouse.
    InUse {
        serial: Option<String>,
        holder: Holder,
    },
    /// `caveat` is a reason that windows may be missing from the list.
    #[cfg(feature = "desktop")]
    NoWindow {
        error: SearchError<Refusal>,
        caveat: Option<Trouble>,
    },
    /// With no board to go by, none of these windows has the name of an emulator or a mirror.
    #[cfg(feature = "desktop")]
    NoLikelyWindow(Vec<WindowName>),
    /// Another arrowbot plays an emulator, through its window if this one wants adb, or the other way round.
    #[cfg(feature = "desktop")]
    EmulatorInUse(Holder),
    /// No device shows the same board as an emulator's window.
    #[cfg(feature = "gui")]
    NotOverAdb,
    /// It is open, but shows no board.
    NoBoard(Obstacle),
    /// The wait for the game ran out, with this as the last finding.
    WaitedInVain(Box<Self>),
    /// The run's thread panicked.
    Crashed,
    #[cfg(not(feature = "desktop"))]
    BuiltWithoutDesktop,
}

impl TargetError {
    /// Whether a setting or an environment variable is wrong.
    pub(crate) fn is_bad_setup(&self) -> bool {
        matches!(self, Self::Unusable(Trouble::BadAdbPort { .. }))
    }

    /// The same without the windows that have nothing to do with the game, which come and go during a wait.
    pub(super) fn without_other_windows(self) -> Self {
        match self {
            #[cfg(feature = "desktop")]
            Self::NoWindow { error: SearchError::NoBoard(mut misses), caveat } => {
                misses.retain(|miss| miss.may_be_the_game);
                Self::NoWindow { error: SearchError::NoBoard(misses), caveat }
            }
            other => other,
        }
    }

    /// With what was seen in each window that may be the game. Those are named by their programs, and not their titles.
    pub(super) fn for_log(&self, words: Words) -> String {
        let what = words.of(self).public().what;
        match self {
            #[cfg(feature = "desktop")]
            Self::NoWindow { error: SearchError::NoBoard(misses), .. } => {
                let seen = misses.iter().filter(|miss| miss.may_be_the_game).map(|passed| match &passed.miss {
                    Miss::NoBoard(refusal) | Miss::Traces(refusal) => format!("{}: {refusal:?}", passed.window.program),
                    Miss::NotCaptured(error) | Miss::Unreachable(error) => {
                        format!("{}: {}", passed.window.program, words.of(error).public().what)
                    }
                });
                format!("{what}; likely windows: [{}]", seen.collect::<Vec<String>>().join(", "))
            }
            _ => what,
        }
    }

    /// Whether the player can mend it by opening the game, with arrowbot left running.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::NoDevice(error) => !matches!(error, ChoiceError::NoServer(_)),
            #[cfg(feature = "desktop")]
            Self::NoWindow { error, .. } => matches!(error, SearchError::NoSuchName { .. } | SearchError::NoBoard(_)),
            Self::NoBoard(_) => true,
            // The thread of a run that was stopped on a hung device has yet to let go of it.
            Self::InUse { holder, .. } => holder.is_this_process(),
            #[cfg(feature = "desktop")]
            Self::EmulatorInUse(holder) => holder.is_this_process(),
            _ => false,
        }
    }
}

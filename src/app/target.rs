//! Which window or adb device the player asks for, and why it may not open.

use crate::bot::Obstacle;
use crate::device::android::ChoiceError;
#[cfg(feature = "desktop")]
use crate::device::desktop::SearchError;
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

/// Why a target could not be opened. The texts name the next step.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TargetError {
    /// A setting or an environment variable is wrong.
    BadSetup(String),
    /// The display or the mouse cannot be used.
    #[cfg(feature = "desktop")]
    Unreachable(String),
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
        caveat: Option<&'static str>,
    },
    /// It is open, but shows no board.
    NoBoard(Obstacle),
    /// The wait for the game ran out, with this as the last finding.
    WaitedInVain(Box<Self>),
    #[cfg(not(feature = "desktop"))]
    BuiltWithoutDesktop,
}

impl TargetError {
    /// Whether the player can mend it by opening the game, with arrowbot left running.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::NoDevice(error) => !matches!(error, ChoiceError::NoServer(_)),
            #[cfg(feature = "desktop")]
            Self::NoWindow { error, .. } => matches!(error, SearchError::NoSuchName { .. } | SearchError::NoBoard(_)),
            Self::NoBoard(_) => true,
            _ => false,
        }
    }
}

//! Opens the window or the adb device that the player asked for.

use super::discovery;
use super::keys::Keys;
use super::reservation::Reservation;
use crate::bot::Obstacle;
use crate::device::android::ChoiceError;
#[cfg(feature = "desktop")]
use crate::device::desktop::{Desktop, SearchError, WindowSearch};
use crate::device::{Connection, Warning};
#[cfg(feature = "desktop")]
use crate::device::{DeviceError, Trouble};
#[cfg(feature = "desktop")]
use crate::games::Refusal;
use crate::games::SceneReader;
use crate::store::locks::{self, Holder};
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

/// What a target is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Looking,
    /// No other arrowbot may tap it meanwhile.
    Tapping,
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

/// Opens a target. It can be tried again and again, while the player opens the game.
///
/// It holds the keys and the target's locks, so it has to outlive the tapping.
pub(crate) struct Opener<'a> {
    target: Target,
    settings: &'a Settings,
    keys: Keys,
    #[cfg(feature = "desktop")]
    search: WindowSearch,
    purpose: Purpose,
    reservation: Reservation,
    is_played_by_another: bool,
}

impl<'a> Opener<'a> {
    pub(crate) fn new(target: Target, settings: &'a Settings, keys: Keys, purpose: Purpose) -> Self {
        Self {
            target,
            settings,
            keys,
            #[cfg(feature = "desktop")]
            search: WindowSearch::default(),
            purpose,
            reservation: Reservation::default(),
            is_played_by_another: false,
        }
    }

    /// What came up in opening, apart from what the device itself has to say.
    pub(super) fn warnings(&self) -> impl Iterator<Item = &Warning> {
        self.reservation.failure.iter().chain(&self.keys.failure)
    }

    /// From now on a window has to show a board to be taken, since an emulator that is starting has other windows first.
    pub(super) fn insist_on_a_board(&mut self) {
        #[cfg(feature = "desktop")]
        self.search.insist_on_a_board();
    }

    pub(crate) fn open(&mut self, game: &dyn SceneReader) -> Result<Box<dyn Connection>, TargetError> {
        match self.target.clone() {
            Target::Adb(serial) => self.open_android(serial.as_deref()),
            Target::Window(text) => self.open_window(text.as_deref(), game),
        }
    }

    /// Whether another arrowbot is playing the target, which only an opener for looking gets to learn.
    pub(crate) fn is_played_by_another(&self) -> bool {
        self.is_played_by_another
    }

    /// Says whether it takes over from a bot that crashed.
    fn reserve(&mut self, names: Vec<String>) -> Result<bool, Holder> {
        if self.purpose == Purpose::Tapping {
            return self.reservation.hold(names);
        }
        self.is_played_by_another = names.iter().any(|name| locks::is_taken(&locks::folder(), name));
        Ok(false)
    }

    fn open_android(&mut self, serial: Option<&str>) -> Result<Box<dyn Connection>, TargetError> {
        let mut adb = discovery::adb(self.settings)?;
        adb.connect(serial).map_err(TargetError::NoDevice)?;
        let found = discovery::choose_one(&discovery::devices(&mut adb, serial)?, &self.target)?;
        let serial = serial.or(found.serials().next()).unwrap_or_default();
        let in_use = |holder| TargetError::InUse { serial: Some(serial.to_owned()), holder };
        self.reserve(adb.lock_names(found.serials())).map_err(in_use)?;
        Ok(Box::new(adb.open(serial).map_err(|trouble| TargetError::NoDevice(ChoiceError::NotReady(trouble)))?))
    }

    #[cfg(feature = "desktop")]
    fn open_window(&mut self, text: Option<&str>, game: &dyn SceneReader) -> Result<Box<dyn Connection>, TargetError> {
        let desktop = Desktop::connect().map_err(TargetError::Unreachable)?;
        if self.purpose == Purpose::Tapping {
            desktop.check_clicks_are_safe(self.settings.allow_xwayland).map_err(TargetError::Unreachable)?;
        }
        // Before the search, which may raise a window over the other bot's game.
        let reserved = self.reserve(vec![desktop.mouse_name()]);
        if reserved.map_err(|holder| TargetError::InUse { serial: None, holder })? {
            desktop.lift_abandoned_button();
        }
        if self.is_played_by_another {
            self.search.leave_windows_alone();
        }
        let found = discovery::choose_one(&discovery::windows(&desktop, &mut self.search, text, game)?, &self.target)?;
        let window = found.target.window_id().and_then(|id| desktop.window_with_id(id));
        let window =
            window.ok_or(TargetError::NoBoard(Obstacle::Device(DeviceError::Unavailable(Trouble::WindowClosed))))?;
        Ok(Box::new(desktop.open(window, self.keys.presence()).map_err(TargetError::Unreachable)?))
    }

    #[cfg(not(feature = "desktop"))]
    fn open_window(
        &mut self,
        _text: Option<&str>,
        _game: &dyn SceneReader,
    ) -> Result<Box<dyn Connection>, TargetError> {
        Err(TargetError::BuiltWithoutDesktop)
    }
}

//! Opens the window or the adb device that the player asked for.

use super::keys::Keys;
use crate::bot::Obstacle;
use crate::device::Device;
use crate::device::android::{self, ChoiceError, Setup};
#[cfg(feature = "desktop")]
use crate::device::desktop::{Desktop, Miss, SearchError, WindowSearch};
use crate::games::Game;
#[cfg(feature = "desktop")]
use crate::games::Refusal;
use crate::store::settings::Settings;

#[derive(Clone, Debug)]
pub(crate) enum Target {
    /// The window with this text in its name, or else the one that shows a board.
    Window(Option<String>),
    /// The device with this serial, or else the only one.
    Adb(Option<String>),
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
    /// `caveat` is a reason that windows may be missing from the list.
    #[cfg(feature = "desktop")]
    NoWindow {
        error: SearchError<Refusal>,
        caveat: Option<&'static str>,
    },
    /// It is open, and has shown no board in all the time that one was waited for.
    NoBoard(Obstacle),
    #[cfg(not(feature = "desktop"))]
    BuiltWithoutDesktop,
}

impl TargetError {
    /// Whether the player can mend it by opening the game, with arrowbot left running.
    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::NoDevice(error) => !matches!(error, ChoiceError::Several(_)),
            #[cfg(feature = "desktop")]
            Self::NoWindow { error, .. } => matches!(error, SearchError::NoSuchName { .. } | SearchError::NoBoard(_)),
            Self::NoBoard(_) => true,
            _ => false,
        }
    }
}

/// Opens a target. It can be tried again and again, while the player opens the game.
pub(crate) struct Opener<'a> {
    target: &'a Target,
    settings: &'a Settings,
    #[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only a window minds the player's typing"))]
    keys: &'a Keys,
    #[cfg(feature = "desktop")]
    search: WindowSearch,
}

impl<'a> Opener<'a> {
    pub(crate) fn new(target: &'a Target, settings: &'a Settings, keys: &'a Keys) -> Self {
        Self {
            target,
            settings,
            keys,
            #[cfg(feature = "desktop")]
            search: WindowSearch::default(),
        }
    }

    /// From now on a window has to show a board to be taken, since an emulator that is starting has other windows first.
    pub(super) fn insist_on_a_board(&mut self) {
        #[cfg(feature = "desktop")]
        self.search.insist_on_a_board();
    }

    pub(crate) fn open(&mut self, game: &impl Game) -> Result<Box<dyn Device>, TargetError> {
        match self.target {
            Target::Adb(serial) => self.open_android(serial.as_deref()),
            Target::Window(text) => self.open_window(text.as_deref(), game),
        }
    }

    fn open_android(&mut self, serial: Option<&str>) -> Result<Box<dyn Device>, TargetError> {
        let Settings { adb_program, scrcpy_server, emulator_ports, .. } = self.settings.clone();
        let setup = Setup::find(adb_program, scrcpy_server, emulator_ports).map_err(TargetError::BadSetup)?;
        let found = android::find(serial, setup).map_err(TargetError::NoDevice)?;
        Ok(Box::new(found.open().map_err(|trouble| TargetError::NoDevice(ChoiceError::NotReady(trouble)))?))
    }

    #[cfg(feature = "desktop")]
    fn open_window(&mut self, text: Option<&str>, game: &impl Game) -> Result<Box<dyn Device>, TargetError> {
        let desktop = Desktop::connect().map_err(TargetError::Unreachable)?;
        let find_board = |frame: &crate::imaging::Frame| match game.read(frame, None) {
            Ok(scene) => Ok(scene.layout.grid.centre),
            Err(refusal @ (Refusal::Blank | Refusal::NoBoard | Refusal::NoBoardInRegion)) => {
                Err(Miss::NoBoard(refusal))
            }
            Err(refusal) => Err(Miss::Traces(refusal)),
        };
        let window = desktop
            .find_window(&mut self.search, text, &find_board)
            .map_err(|error| TargetError::NoWindow { error, caveat: desktop.caveat() })?;
        Ok(Box::new(desktop.open(window, self.keys.typing()).map_err(TargetError::Unreachable)?))
    }

    #[cfg(not(feature = "desktop"))]
    fn open_window(&mut self, _text: Option<&str>, _game: &impl Game) -> Result<Box<dyn Device>, TargetError> {
        Err(TargetError::BuiltWithoutDesktop)
    }
}

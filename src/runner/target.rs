//! Opens the window or the adb device that the player asked for.

use super::keys::Keys;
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
#[derive(Debug)]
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
    #[cfg(not(feature = "desktop"))]
    BuiltWithoutDesktop,
}

impl Target {
    pub(crate) fn open(
        &self,
        settings: &Settings,
        game: &impl Game,
        keys: &Keys,
    ) -> Result<Box<dyn Device>, TargetError> {
        match self {
            Self::Adb(serial) => {
                let Settings { adb_program, scrcpy_server, emulator_ports, .. } = settings.clone();
                let setup = Setup::find(adb_program, scrcpy_server, emulator_ports).map_err(TargetError::BadSetup)?;
                let found = android::find(serial.as_deref(), setup).map_err(TargetError::NoDevice)?;
                Ok(Box::new(found.open().map_err(|trouble| TargetError::NoDevice(ChoiceError::NotReady(trouble)))?))
            }
            Self::Window(text) => open_window(text.as_deref(), game, keys),
        }
    }
}

#[cfg(feature = "desktop")]
fn open_window(text: Option<&str>, game: &impl Game, keys: &Keys) -> Result<Box<dyn Device>, TargetError> {
    let desktop = Desktop::connect().map_err(TargetError::Unreachable)?;
    let find_board = |frame: &crate::imaging::Frame| match game.read(frame, None) {
        Ok(scene) => Ok(scene.layout.grid.centre),
        Err(refusal @ (Refusal::Blank | Refusal::NoBoard | Refusal::NoBoardInRegion)) => Err(Miss::NoBoard(refusal)),
        Err(refusal) => Err(Miss::Traces(refusal)),
    };
    let window = desktop
        .find_window(&mut WindowSearch::new(text.map(str::to_owned), true), &find_board)
        .map_err(|error| TargetError::NoWindow { error, caveat: desktop.caveat() })?;
    Ok(Box::new(desktop.open(window, keys.typing()).map_err(TargetError::Unreachable)?))
}

#[cfg(not(feature = "desktop"))]
fn open_window(_text: Option<&str>, _game: &impl Game, _keys: &Keys) -> Result<Box<dyn Device>, TargetError> {
    Err(TargetError::BuiltWithoutDesktop)
}

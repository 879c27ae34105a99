//! Which window or adb device a command works on.

use clap::Args;

use super::failure::Failure;
use crate::device::Device;
use crate::device::android::{Android, Setup};
use crate::games::arrow::Reader;
use crate::store::settings::Settings;

#[cfg(feature = "desktop")]
pub(super) mod window;

#[cfg(not(feature = "desktop"))]
pub(super) const NO_DESKTOP: &str =
    "this arrowbot was built without its `desktop` feature; use --adb, or install the full one";

#[derive(Args)]
pub(super) struct TargetArguments {
    /// Part of the window's title or program name [default: look through all windows]
    #[arg(long, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    window: Option<String>,
    /// Use Android's debug bridge, with a serial or HOST:PORT if one is needed
    #[arg(long, value_name = "SERIAL", conflicts_with = "window")]
    adb: Option<Option<String>>,
}

pub(super) enum Target {
    Window(Option<String>),
    Adb(Option<String>),
}

/// A device, and its description for the player.
pub(super) type Opened = (Box<dyn Device>, String);

impl TargetArguments {
    pub(super) fn target(&self, settings: &Settings) -> Target {
        match (&self.window, &self.adb) {
            (Some(text), _) => Target::Window(Some(text.clone())),
            (None, Some(serial)) => Target::Adb(serial.clone().or(settings.serial.clone())),
            (None, None) if settings.adb => Target::Adb(settings.serial.clone()),
            (None, None) => Target::Window(settings.window.clone()),
        }
    }

    pub(super) fn open(&self, settings: &Settings, reader: &Reader) -> Result<Opened, Failure> {
        match self.target(settings) {
            Target::Adb(serial) => open_adb(serial.as_deref(), settings),
            Target::Window(text) => open_window(text.as_deref(), reader),
        }
    }
}

pub(super) fn open_adb(serial: Option<&str>, settings: &Settings) -> Result<Opened, Failure> {
    let setup =
        Setup::find(settings.adb_program.clone(), settings.scrcpy_server.clone()).map_err(Failure::bad_input)?;
    let android = Android::open(serial, setup).map_err(Failure::no_answer)?;
    let description = android.describe().to_string();
    Ok((Box::new(android), description))
}

#[cfg(feature = "desktop")]
fn open_window(text: Option<&str>, reader: &Reader) -> Result<Opened, Failure> {
    window::open(crate::device::desktop::Desktop::connect().map_err(Failure::no_answer)?, text, reader)
}

#[cfg(not(feature = "desktop"))]
fn open_window(_text: Option<&str>, _reader: &Reader) -> Result<Opened, Failure> {
    Err(Failure::no_answer(NO_DESKTOP))
}

//! What the window keeps from one opening to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{StoreError, files};

const HEADER: &str = "# How arrowbot's window was left. It is safe to delete this file.\n";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WindowState {
    /// Its top left corner and its inner size, in the desktop's points.
    pub(crate) place: Option<[i16; 2]>,
    pub(crate) size: Option<[u16; 2]>,
    pub(crate) zoom_percent: Option<u16>,
    pub(crate) limits: TypedLimits,
}

/// The limits of time, of the time of day, of boards and of stars. An empty text is no limit.
///
/// They are kept out of the settings, where they would also end every run in a terminal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct TypedLimits {
    pub(crate) typed: [String; 4],
    /// What the settings had when these were typed. If that has changed since, the settings count.
    pub(crate) of_settings: [String; 4],
}

/// In the state folder.
pub(crate) fn path(state: &Path) -> PathBuf {
    state.join("window.toml")
}

/// A missing or damaged file gives the window as it is at first.
pub(crate) fn read(path: &Path) -> WindowState {
    files::read_text_file(path).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
}

pub(crate) fn write(path: &Path, state: &WindowState) -> Result<(), StoreError> {
    let table = toml::to_string(state).expect("texts and numbers are TOML");
    files::write_with_folder(path, format!("{HEADER}{table}").as_bytes())
}

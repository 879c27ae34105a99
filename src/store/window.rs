//! What the window keeps from one opening to the next.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::locks::{self, Lock, LockError};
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

/// By their settings' keys. They are kept out of the settings, where they would also end every run in a terminal.
pub(crate) type TypedLimits = BTreeMap<String, TypedLimit>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct TypedLimit {
    /// Empty for no limit.
    pub(crate) text: String,
    /// What the settings had when it was typed. If that has changed since, the settings count.
    pub(crate) in_settings: String,
}

/// The file of one window. Each window that is open at the same time gets its own, so that it keeps its own place.
pub(crate) struct WindowFile {
    path: PathBuf,
    _lock: Option<Lock>,
}

impl WindowFile {
    /// The first in the state folder that no other window has.
    pub(crate) fn take(state: &Path) -> Self {
        // If it cannot be made, writing says so.
        let _ = fs::create_dir_all(state);
        let free = |number: u32| {
            let name = if number > 1 { format!("window{number}") } else { "window".to_owned() };
            let lock = locks::take(state, &name);
            (!matches!(lock, Err(LockError::Taken(_))))
                .then(|| Self { path: state.join(name + ".toml"), _lock: lock.ok() })
        };
        (1..).find_map(free).expect("only so many windows can be open")
    }

    /// A missing or damaged file gives the window as it is at first.
    pub(crate) fn read(&self) -> WindowState {
        files::read_text_file(&self.path).ok().and_then(|text| toml::from_str(&text).ok()).unwrap_or_default()
    }

    pub(crate) fn write(&self, state: &WindowState) -> Result<(), StoreError> {
        let table = toml::to_string(state).expect("texts and numbers are TOML");
        files::write_with_folder(&self.path, format!("{HEADER}{table}").as_bytes())
    }
}

#[test]
fn two_windows_each_get_back_their_own_state() {
    let folder = tempfile::tempdir().unwrap();
    let open_both = || [(); 2].map(|()| WindowFile::take(&folder.path().join("state")));
    let states = [1, 2].map(|x| WindowState { place: Some([x, 0]), ..WindowState::default() });
    open_both().iter().zip(&states).for_each(|(file, state)| file.write(state).unwrap());
    assert_eq!(open_both().map(|file| file.read()), states);
}

//! The player's settings and profile, as the window holds and changes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml_edit::Value;

use super::Launch;
use crate::games::{Minigames, Wanted};
use crate::problem::{Explain, Problem};
use crate::store::settings::Settings;
use crate::store::{StoreError, profiles, settings_file};
use crate::vision::Profile;

pub(super) struct Preferences {
    pub(super) config: Option<PathBuf>,
    adb_port: Option<u16>,
    /// The defaults, if the file cannot be read.
    pub(super) settings: Settings,
    pub(super) profile: Profile,
    pub(super) game: Arc<Minigames>,
    /// What is wrong with the file or its profile. Nothing is played until that is mended.
    pub(super) fault: Option<Problem>,
    /// Whether they have been read again since this was last cleared.
    pub(super) are_new: bool,
}

impl Preferences {
    pub(super) fn load(launch: &Launch) -> Self {
        Self::read(launch.config.clone(), launch.adb_port)
    }

    fn read(config: Option<PathBuf>, adb_port: Option<u16>) -> Self {
        let mut fault = None;
        let mut note = |error: StoreError| fault = Some(error.problem());
        let mut settings = Settings::load(config.as_deref()).map_err(&mut note).unwrap_or_default();
        settings.adb_port = adb_port;
        let profile = settings.profile.as_deref().and_then(|path| profiles::load(path).map_err(note).ok());
        let profile = profile.unwrap_or_default();
        let game = Arc::new(Minigames::new(Wanted::Any, profile.clone(), settings.difficulty));
        Self { config, adb_port, settings, profile, game, fault, are_new: true }
    }

    pub(super) fn reload(&mut self) {
        *self = Self::read(self.config.take(), self.adb_port);
    }

    /// A reader of its own for another thread. The window takes whichever minigame is open.
    pub(super) fn new_game(&self) -> Minigames {
        Minigames::new(Wanted::Any, self.profile.clone(), self.settings.difficulty)
    }

    pub(super) fn file(&self) -> Result<PathBuf, StoreError> {
        settings_file::path(self.config.as_deref())
    }

    pub(super) fn set(&mut self, key: &str, value: Value) -> Result<(), StoreError> {
        settings_file::set(&self.file()?, key, value)?;
        self.reload();
        Ok(())
    }

    pub(super) fn set_path(&mut self, key: &str, path: &Path) -> Result<(), StoreError> {
        self.set(key, settings_file::path_value(path)?)
    }
}

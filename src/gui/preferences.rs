//! The player's settings and profile, as the window holds and changes them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::app;
use crate::app::teaching::Way;
use crate::games::{Minigames, Wanted};
use crate::messages::Explain;
use crate::problem::Problem;
use crate::store::settings::{Change, Settings};
use crate::store::settings_file::{Choices, SettingsFile};
use crate::store::{StoreError, profiles, settings_file};
use crate::vision::Profile;

pub(super) struct Preferences {
    pub(super) config: Option<PathBuf>,
    saved: SettingsFile,
    /// Those of `--set`, which lie over the file's.
    overrides: Vec<Change>,
    pub(super) choices: Choices,
    /// The defaults, if the file cannot be read.
    pub(super) settings: Settings,
    pub(super) profile: Profile,
    pub(super) way: Way,
    pub(super) game: Arc<Minigames>,
    /// What is wrong with the file or its profile. Nothing is played until that is mended.
    pub(super) fault: Option<Problem>,
    /// Whether they have been read again since this was last cleared.
    pub(super) are_new: bool,
}

impl Preferences {
    pub(super) fn load(config: Option<PathBuf>, overrides: Vec<Change>) -> Self {
        let way = Way::open(config.as_deref());
        Self::load_with(config, overrides, way)
    }

    fn load_with(config: Option<PathBuf>, overrides: Vec<Change>, way: Way) -> Self {
        let mut fault = None;
        let mut note = |error: StoreError| fault = Some(error.problem());
        let saved = SettingsFile::open(config.as_deref()).map_err(&mut note).unwrap_or_default();
        let settings = saved.settings(&overrides).map_err(&mut note).unwrap_or_default();
        let profile = settings.profile.as_deref().and_then(|path| profiles::load(path).map_err(note).ok());
        let profile = profile.unwrap_or_default();
        let game = Arc::new(app::reader(Wanted::Any, profile.clone(), &settings).with_steps(way.steps.clone()));
        let choices = saved.choices(&overrides);
        Self { config, saved, overrides, choices, settings, profile, way, game, fault, are_new: true }
    }

    pub(super) fn reload(&mut self) {
        // A run that is going on shares the steps, so they are kept.
        *self = Self::load_with(self.config.take(), std::mem::take(&mut self.overrides), self.way.clone());
    }

    /// Some settings have no field, and are edited in the file while the window is open.
    pub(super) fn reload_if_edited(&mut self) {
        if SettingsFile::open(self.config.as_deref()).is_ok_and(|file| file != self.saved) {
            self.reload();
        }
    }

    /// The settings with some changes for one run. `None` if they cannot be used.
    pub(super) fn settings_with(&self, changes: &[Change]) -> Option<Settings> {
        if self.fault.is_some() {
            return None;
        }
        self.saved.settings(&[&self.overrides, changes].concat()).ok()
    }

    pub(super) fn is_of_another_version(&self) -> bool {
        self.saved.is_of_another_version()
    }

    /// A reader of its own for another thread. The window takes whichever minigame is open.
    pub(super) fn new_game(&self) -> Minigames {
        app::reader(Wanted::Any, self.profile.clone(), &self.settings).with_steps(self.way.steps.clone())
    }

    pub(super) fn file(&self) -> Result<PathBuf, StoreError> {
        settings_file::path(self.config.as_deref())
    }

    /// Saves a setting as it was typed. No text leaves it to its default.
    pub(super) fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        let change = (!text.is_empty()).then(|| Change::new(key, text)).transpose();
        let change = change.map_err(|fix| Problem::fact(format!("not saved: {fix}")))?;
        self.edit(Some(key), |file| {
            change.map_or_else(|| settings_file::unset(file, key), |change| settings_file::set(file, &change))
        })
    }

    pub(super) fn set_path(&mut self, key: &str, path: &Path) -> Result<(), Problem> {
        self.edit(Some(key), |file| settings_file::set_path(file, key, path))
    }

    pub(super) fn reset(&mut self) -> Result<(), Problem> {
        self.edit(None, settings_file::reset)
    }

    /// `key` is that of the setting that it changes, if it is only one.
    fn edit(&mut self, key: Option<&str>, write: impl FnOnce(&Path) -> Result<(), StoreError>) -> Result<(), Problem> {
        self.file().and_then(|file| write(&file)).map_err(|error| error.problem())?;
        self.overrides.retain(|change| key.is_some_and(|key| change.key() != key));
        self.reload();
        Ok(())
    }
}

//! The flags that change a setting for one run. Each is read as the setting's line in the file would be.

use std::path::Path;

use clap::Args;

use super::common::puzzles_of;
use super::failure::Failure;
use crate::store::settings::{Change, Settings};
use crate::store::settings_file::SettingsFile;

/// A parser for the flag that stands for a setting.
pub(super) fn setting(key: &'static str) -> impl Fn(&str) -> Result<Change, String> + Clone {
    // Nothing at all is likelier a script's unset variable than a way to say "no limit".
    move |text| if text.trim().is_empty() { Err("give it a value".to_owned()) } else { Change::new(key, text) }
}

/// A change that a flag implies.
pub(super) fn implied(key: &str, text: &str) -> Change {
    Change::new(key, text).expect("the program's own values are valid")
}

pub(super) fn any_setting(text: &str) -> Result<Change, String> {
    let (key, value) = text.split_once('=').ok_or("give a setting and its value, as in keep_awake=false")?;
    Change::new(&key.trim().replace('-', "_"), value.trim())
}

#[derive(Args)]
pub(super) struct ReadingFlags {
    /// Accept only this difficulty: easy, medium, hard or expert; or auto for the one that is there
    #[arg(long, value_name = "LEVEL", value_parser = setting("difficulty"))]
    difficulty: Option<Change>,
    /// Use a profile written by `arrowbot calibrate`, or none
    #[arg(long, value_name = "FILE", value_parser = setting("profile"), value_hint = clap::ValueHint::FilePath)]
    profile: Option<Change>,
    /// Change any setting for this run, as in keep_awake=false
    #[arg(long, value_name = "KEY=VALUE", value_parser = any_setting, display_order = 99)]
    set: Vec<Change>,
}

impl ReadingFlags {
    /// The saved settings, changed by the command's other flags and then by these.
    pub(super) fn settings(&self, config: Option<&Path>, mut changes: Vec<Change>) -> Result<Settings, Failure> {
        changes.extend(self.difficulty.iter().chain(&self.profile).chain(&self.set).cloned());
        Ok(SettingsFile::open(config)?.settings(&changes)?)
    }
}

/// The same with a choice of minigame.
#[derive(Args)]
pub(super) struct MinigameFlags {
    /// The minigame: arrow, fifteen (the 15-Puzzle), torus, or any for the one that is there [default: any]
    #[arg(long, value_name = "NAME", value_parser = setting("game"))]
    game: Option<Change>,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl MinigameFlags {
    pub(super) fn settings(&self, config: Option<&Path>, mut changes: Vec<Change>) -> Result<Settings, Failure> {
        changes.extend(self.game.clone());
        let settings = self.reading.settings(config, changes)?;
        settings.difficulty.map(|difficulty| puzzles_of(settings.game, difficulty)).transpose()?;
        Ok(settings)
    }
}

#[derive(Args)]
pub(super) struct TargetFlags {
    /// Part of the window's title or program name; or nothing, to look through all windows [default]
    #[arg(long, value_name = "TEXT", value_parser = setting("window"))]
    window: Option<Option<Change>>,
    /// Use Android's debug bridge, with a serial or HOST:PORT if one is needed; any sets a saved one aside
    #[arg(long, value_name = "SERIAL", value_parser = setting("serial"), conflicts_with = "window")]
    adb: Option<Option<Change>>,
}

impl TargetFlags {
    pub(super) fn changes(&self) -> Vec<Change> {
        match (self.window.clone(), self.adb.clone()) {
            (Some(name), _) => vec![implied("adb", "false"), name.unwrap_or_else(|| implied("window", ""))],
            (None, Some(serial)) => [implied("adb", "true")].into_iter().chain(serial).collect(),
            (None, None) => Vec::new(),
        }
    }
}
